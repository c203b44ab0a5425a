//! Each mistake, with a short game that shows it and the commands that replay it.

use std::collections::HashMap;

use super::Evidence;
use super::account::Account;
use super::sitting::{Attempt, Sitting};
use crate::games::marking::{Fault, Judgement, Outcome, Run, Script, Syllabus};
use crate::grade::marksheet::{Marksheet, Mistake};
use crate::grade::options::Options;
use crate::text::shell_line;

const UNKNOWN: Fault = Fault {
    id: "unknown",
    title: "A rule is wrong, and the cause is unknown",
    rule: "No mistake that we know of explains all that the program did.",
};

impl Marksheet {
    /// Ends each mistake's replay command with the program: a submission, or `--` and a command.
    pub(crate) fn name_program(&mut self, program: &[String]) {
        for mistake in &mut self.mistakes {
            mistake.message += &format!(" {}", shell_line(program));
        }
    }
}

pub(super) struct Diagnosis<'a> {
    pub syllabus: &'a Syllabus,
    pub sitting: &'a Sitting<'a>,
    pub evidence: &'a Evidence,
    pub options: &'a Options,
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
        let index = self.syllabus.example(fault, runs, judgement)?;
        let shorter = self.shorter(fault, index);
        let account = match &shorter {
            Some(((run, failure), judgement)) => Account {
                run,
                finding: judgement.findings.last()?,
                judgement,
                failure: failure.as_ref(),
            },
            None => self.evidence.account(index),
        };
        let story = account.message(true);
        Some(self.mistake(fault.unwrap_or(UNKNOWN), story, account, index))
    }

    /// A shorter game that goes wrong as run `index` does, unless looking is slow or pointless.
    fn shorter(&self, fault: Option<Fault>, index: usize) -> Option<(Attempt, Judgement)> {
        let Evidence {
            runs, judgement, ..
        } = self.evidence;
        let is_random = judgement.findings[index].choices().next().is_some();
        if self.options.builtin.no_diagnosis || runs[index].met_limit() || is_random {
            return None;
        }
        let mut failures = HashMap::new();
        let answers = |run: &Run| run.answers().collect::<Vec<_>>().join(",");
        let mut play = |script: &Script| {
            let (run, failure) = self.sitting.attempt(script, &[]).ok()?;
            failures.insert(answers(&run), failure);
            Some(run).filter(|run| !run.met_limit())
        };
        let (run, judgement) =
            (self.syllabus).shrink(fault, runs, (judgement, index), &mut play)?;
        let failure = failures.remove(&answers(&run))?;
        Some(((run, failure), judgement))
    }

    /// A known slip of wording, if every game that was played rightly to its end has it.
    fn slip(&self) -> Option<Mistake> {
        let accounts =
            (0..self.evidence.runs.len()).map(|index| (index, self.evidence.account(index)));
        let is_finished = |(_, account): &(usize, Account)| {
            let last = account.finding.expected.last();
            account.finding.outcome == Outcome::Right
                && last.is_some_and(|last| last.question().is_none())
        };
        let finished: Vec<_> = accounts.filter(is_finished).collect();
        let slip = |(_, account): &(usize, Account)| self.syllabus.marker.slip(account.run);
        let first = finished.first()?;
        let fault = slip(first).filter(|_| finished.iter().all(|game| slip(game).is_some()))?;
        Some(self.mistake(
            fault,
            "This costs only wording.".to_owned(),
            first.1,
            first.0,
        ))
    }

    fn mistake(&self, fault: Fault, story: String, account: Account, index: usize) -> Mistake {
        let answers = self.syllabus.as_typed(&account.answers());
        let name = self.syllabus.game.name();
        let owned = |words: &[&str]| {
            words
                .iter()
                .map(|&word| word.to_owned())
                .collect::<Vec<_>>()
        };
        let mut message = format!("{}\n{story}\n", fault.rule);
        let mut options = self.options.clone();
        // An AI would choose otherwise next time, so its games are repeated by name.
        let selection = if account.finding.choices().next().is_some() || answers.concat().is_empty()
        {
            owned(&["--case", &self.syllabus.scripts[index].name])
        } else {
            let words = [
                owned(&["parlour", "transcript", name]),
                options.builtin.game_words(),
                answers.clone(),
            ];
            message += &format!("The right game: {}\n", shell_line(words.concat()));
            options.builtin.replay = Some(answers.join(","));
            Vec::new()
        };
        let words = [
            owned(&["parlour", "check", name]),
            selection,
            options.words(),
        ];
        Mistake {
            id: fault.id,
            title: fault.title,
            message: message + "To replay: " + &shell_line(words.concat()),
            answers,
        }
    }
}
