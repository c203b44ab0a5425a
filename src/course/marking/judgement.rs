//! What was decided about one program.

use super::facts::Seen;
use super::prompts::KnownPrompts;
use super::{Expected, Facts, Fault, Mismatch, Reading};

/// All that was decided about one program.
pub(crate) struct Judgement {
    /// One for each run.
    pub findings: Vec<Finding>,
    /// The known faults that explain everything that the program did, if there are any.
    pub faults: Vec<Fault>,
    /// Whether the program printed nothing that has to do with the game.
    pub is_no_attempt: bool,
    /// Its facts have moved to the findings.
    pub reading: Reading,
    pub(super) prompts: KnownPrompts,
}

pub(crate) struct Finding {
    pub outcome: Outcome,
    /// How many steps were right, which is also the index of the one that was not.
    pub right_steps: usize,
    pub expected: Vec<Expected>,
    pub(super) seen: Vec<Seen>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Right,
    Wrong(Mismatch),
    /// Something differs, but it may be our reading. The text says why.
    Unclear(&'static str),
}

impl Finding {
    pub(crate) fn facts(&self, step: usize) -> &Facts {
        &self.seen[step].facts
    }

    /// The moves that the program's AI made.
    pub(crate) fn choices(&self) -> impl Iterator<Item = &String> {
        self.expected.iter().flat_map(|step| &step.choice)
    }
}

impl Judgement {
    /// Such a program is "right" in a game that is left unfinished only because it shows nothing.
    pub(super) fn fail_as_no_attempt(&mut self) {
        self.is_no_attempt = true;
        for finding in &mut self.findings {
            if finding.outcome == Outcome::Right {
                (finding.outcome, finding.right_steps) = (Outcome::Wrong(Mismatch::Question), 0);
            }
        }
    }

    /// What the program asked for at this step, if its prompt is known.
    pub(crate) fn question(&self, finding: &Finding, step: usize) -> Option<&'static str> {
        let asks_instead =
            |question| (self.prompts).asks_instead(&finding.seen[step].prompt, question);
        let ours = finding.expected[step].question();
        asks_instead(ours.unwrap_or_default()).or(ours)
    }
}

pub(super) fn difference(ours: &Expected, seen: &Seen, prompts: &KnownPrompts) -> Option<Mismatch> {
    let asks_instead = || prompts.asks_instead(&seen.prompt, ours.question()?);
    match ours.difference(seen) {
        None | Some(Mismatch::NoBoard) if asks_instead().is_some() => Some(Mismatch::Question),
        difference => difference,
    }
}
