//! The three marks, each from the same runs.

use super::tally::{Part, case};
use super::wording::Wording;
use super::{BuiltinSuite, Evidence};
use crate::games::marking::{Dialect, Outcome, Requirement};
use crate::grade::judge::no_prompt;
use crate::grade::marksheet::{CaseResult, Verdict};
use crate::grade::options::Options;
use crate::grade::program::Language;

/// A mark's name, and the name of its case if it has just one.
pub(super) const WORDING: (&str, &str) = ("wording", "The wording");
pub(super) const DISPLAY: (&str, &str) = ("display", "The window");

impl BuiltinSuite {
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

    pub(super) fn rules(&self, evidence: &Evidence, options: &Options) -> Part {
        let is_close_up = !options.cases.is_empty() || options.builtin.replay.is_some();
        let cases = self
            .syllabus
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
        options: &Options,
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
        let mode = options.match_mode.unwrap_or_default();
        let mut wording = Wording::of(&self.syllabus, runs, judgement, mode);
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

impl Evidence {
    /// In one line, why the rules mark is withheld or is not full.
    fn reason(&self) -> Option<String> {
        let accounts = || (0..self.runs.len()).map(|index| self.account(index));
        let first_line = |message: String| {
            message
                .lines()
                .next()
                .map(|line| line.replace(" Its output ended:", ""))
        };
        if let Some(unclear) = accounts().find(|account| account.verdict() == Verdict::NeedsReview)
        {
            return first_line(unclear.message(false));
        }
        let titles: Vec<&str> = self
            .judgement
            .faults
            .iter()
            .map(|fault| fault.title)
            .collect();
        if !titles.is_empty() {
            return Some(titles.join(". ") + ".");
        }
        let wrong = accounts().find(|account| account.finding.outcome != Outcome::Right)?;
        first_line(wrong.message(false))
    }
}
