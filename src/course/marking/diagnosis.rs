//! Each mistake, with a short game that shows it and the commands that replay it.

use super::evidence::Evidence;
use super::message::FailureMessage;
use super::runner::ScriptRunner;
use super::{Fault, Judgement, Outcome, ReferenceGames, Run, Script};
use crate::grade::report::marksheet::Mistake;
use crate::text::shell_line;

const UNKNOWN: Fault = Fault {
    id: "unknown",
    title: "A rule is wrong, and the cause is unknown",
    rule: "No mistake that we know of explains all that the program did.",
};

pub(super) struct Diagnosis<'a> {
    pub reference: &'a ReferenceGames,
    pub runner: &'a ScriptRunner<'a>,
    pub evidence: &'a Evidence,
    pub shortens: bool,
}

impl Diagnosis<'_> {
    pub(super) fn mistakes(&self) -> Vec<Mistake> {
        let judgement = &self.evidence.judgement;
        let is_unclear = (judgement.findings.iter())
            .any(|finding| matches!(finding.outcome, Outcome::Unclear(_)));
        let never_starts = (judgement.findings.iter())
            .all(|finding| finding.outcome != Outcome::Right && finding.right_steps == 0);
        if is_unclear || judgement.is_no_attempt || (never_starts && judgement.faults.is_empty()) {
            return Vec::new();
        }
        let unknown = judgement.faults.is_empty().then_some(None);
        let faults = judgement.faults.iter().copied().map(Some).chain(unknown);
        faults
            .filter_map(|fault| self.wrong_rule(fault))
            .chain(self.slip())
            .collect()
    }

    fn wrong_rule(&self, fault: Option<Fault>) -> Option<Mistake> {
        let Evidence {
            runs, judgement, ..
        } = self.evidence;
        let index = self.reference.example(fault, runs, judgement)?;
        let shorter = self.shorter(fault, index);
        let account = match &shorter {
            Some((run, judgement)) => FailureMessage {
                run,
                finding: judgement.findings.last()?,
                judgement,
            },
            None => self.evidence.account(index),
        };
        let story = account.message(true);
        Some(self.mistake(fault.unwrap_or(UNKNOWN), story, account, index))
    }

    /// A shorter game that goes wrong as run `index` does, unless looking is slow or pointless.
    fn shorter(&self, fault: Option<Fault>, index: usize) -> Option<(Run, Judgement)> {
        let Evidence {
            runs, judgement, ..
        } = self.evidence;
        let is_random = judgement.findings[index].choices().next().is_some();
        if !self.shortens || runs[index].met_limit() || is_random {
            return None;
        }
        let mut play = |script: &Script| {
            let run = self.runner.attempt(script, &[]).ok();
            run.filter(|run| !run.met_limit())
        };
        (self.reference).shrink(fault, runs, (judgement, index), &mut play)
    }

    /// A known slip of wording, if every game that was played rightly to its end has it.
    fn slip(&self) -> Option<Mistake> {
        let accounts =
            (0..self.evidence.runs.len()).map(|index| (index, self.evidence.account(index)));
        let is_finished = |(_, account): &(usize, FailureMessage)| {
            let last = account.finding.expected.last();
            account.finding.outcome == Outcome::Right
                && last.is_some_and(|last| last.question().is_none())
        };
        let finished: Vec<_> = accounts.filter(is_finished).collect();
        let slip = |(_, account): &(usize, FailureMessage)| self.reference.marker.slip(account.run);
        let first = finished.first()?;
        let fault = slip(first).filter(|_| finished.iter().all(|game| slip(game).is_some()))?;
        Some(self.mistake(
            fault,
            "This costs only wording.".to_owned(),
            first.1,
            first.0,
        ))
    }

    fn mistake(
        &self,
        fault: Fault,
        story: String,
        account: FailureMessage,
        index: usize,
    ) -> Mistake {
        let answers = self.reference.as_typed(&account.answers());
        let name = self.reference.game.name();
        let owned = |words: &[&str]| {
            words
                .iter()
                .map(|&word| word.to_owned())
                .collect::<Vec<_>>()
        };
        let mut message = format!("{}\n{story}\n", fault.rule);
        // An AI would choose otherwise next time, so its games are repeated by name.
        let replay_flags =
            if account.finding.choices().next().is_some() || answers.concat().is_empty() {
                owned(&["--case", &self.reference.scripts[index].name])
            } else {
                let words = [
                    owned(&["parlour", "transcript", name]),
                    self.reference.options.words(),
                    answers.clone(),
                ];
                message += &format!("The right game: {}\n", shell_line(words.concat()));
                owned(&["--replay", &answers.join(",")])
            };
        Mistake {
            step: None,
            id: fault.id.to_owned(),
            title: fault.title.to_owned(),
            message,
            replay_flags,
            answers,
        }
    }
}
