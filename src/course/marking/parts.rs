//! The three marks, each from the same runs.

use super::evidence::Evidence;
use super::tally::{Part, case};
use super::wording::Wording;
use super::{Dialect, ReferenceGames, Requirement};
use crate::grade::Selection;
use crate::grade::explain::no_prompt;
use crate::grade::report::marksheet::{CaseResult, Verdict};
use crate::grade::submission::Language;

/// A mark's name, and the name of its case if it has just one.
pub(super) const WORDING: (&str, &str) = ("wording", "The wording");
pub(super) const DISPLAY: (&str, &str) = ("display", "The window");

pub(super) struct Parts<'a> {
    pub reference: &'a ReferenceGames,
    pub weights: [f64; 3],
}

impl Parts<'_> {
    pub(super) fn rules_part(&self, cases: Vec<CaseResult>, reason: Option<String>) -> Part {
        Part {
            name: "rules",
            weight: self.weights[0],
            cases,
            reason,
        }
    }

    /// A mark that is one case.
    pub(super) fn lone_part(
        &self,
        names: (&'static str, &str),
        (verdict, score): (Verdict, f64),
        message: String,
        reason: Option<String>,
    ) -> Part {
        Part {
            name: names.0,
            weight: self.weights[if names == WORDING { 1 } else { 2 }],
            cases: vec![case(names.1, verdict, message, score)],
            reason,
        }
    }

    pub(super) fn rules(&self, evidence: &Evidence, selection: &Selection) -> Part {
        let is_close_up = !selection.cases.is_empty();
        let cases = self
            .reference
            .scripts
            .iter()
            .enumerate()
            .map(|(index, script)| {
                let account = evidence.account(index);
                let score = f64::from(account.verdict() == Verdict::Pass);
                case(
                    &script.name,
                    account.verdict(),
                    account.message(is_close_up),
                    score,
                )
            });
        self.rules_part(cases.collect(), evidence.reason())
    }

    pub(super) fn wording(
        &self,
        evidence: &Evidence,
        dialect: Option<&Dialect>,
        language: Language,
        selection: &Selection,
    ) -> Part {
        let Evidence {
            runs, judgement, ..
        } = evidence;
        let was_cut_short = runs.iter().any(|run| run.last().has_failed());
        if let Some(obstacle) = judgement
            .reading
            .obstacle
            .as_ref()
            .filter(|_| was_cut_short)
        {
            return self.unmarked(WORDING, obstacle);
        }
        let mode = selection.match_mode.unwrap_or_default();
        let mut wording = Wording::of(self.reference, runs, judgement, mode);
        if let Some(dialect) = dialect {
            wording.add_extra(format!(
                "The program {}, which the handout does not.",
                dialect.habit
            ));
        }
        let (share, mut messages) = wording.verdict();
        let reason = match messages.len() {
            1 => "1 difference from the handout".to_owned(),
            count => format!("{count} differences from the handout"),
        };
        let verdict = match messages.len() {
            0 => Verdict::Pass,
            _ if wording.lacks_prompt => {
                messages.insert(0, no_prompt(language));
                Verdict::NoPrompt
            }
            _ => Verdict::WrongOutput,
        };
        self.lone_part(
            WORDING,
            (verdict, share),
            messages.join("\n\n"),
            Some(reason),
        )
    }

    pub(super) fn display(&self, requirements: &Result<Vec<Requirement>, String>) -> Part {
        let requirements = match requirements {
            Ok(requirements) => requirements,
            Err(why) => return self.unmarked(DISPLAY, why),
        };
        let unmet = requirements
            .iter()
            .filter(|requirement| requirement.problem.is_some());
        let share = 1.0
            - unmet
                .clone()
                .map(|requirement| requirement.share)
                .sum::<f64>();
        let problems: Vec<&str> = unmet
            .filter_map(|requirement| requirement.problem.as_deref())
            .collect();
        let verdict = if problems.is_empty() {
            Verdict::Pass
        } else {
            Verdict::WrongOutput
        };
        let message = problems.join("\n");
        let reason = message.lines().next().map(str::to_owned);
        self.lone_part(DISPLAY, (verdict, share.max(0.0)), message, reason)
    }

    fn unmarked(&self, names: (&'static str, &str), why: &str) -> Part {
        let reason = format!("A person must mark this, because {why}.");
        self.lone_part(
            names,
            (Verdict::NeedsReview, 0.0),
            reason.clone(),
            Some(reason),
        )
    }
}
