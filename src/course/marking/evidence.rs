//! All that is known about one program.

use super::message::FailureMessage;
use super::{Judgement, Outcome, Run};
use crate::grade::report::marksheet::Verdict;

/// One program's runs, one for each script, and what was made of them.
pub(super) struct Evidence {
    pub runs: Vec<Run>,
    pub judgement: Judgement,
}

impl Evidence {
    pub(super) fn account(&self, index: usize) -> FailureMessage<'_> {
        FailureMessage {
            run: &self.runs[index],
            finding: &self.judgement.findings[index],
            judgement: &self.judgement,
        }
    }

    /// Whether half of the games are right, or known mistakes explain the rest.
    pub(super) fn makes_sense(&self) -> bool {
        let findings = self.judgement.findings.iter();
        let right = findings.filter(|finding| finding.outcome == Outcome::Right);
        right.count() * 2 >= self.runs.len() || !self.judgement.faults.is_empty()
    }

    /// In one line, why the rules mark is withheld or is not full.
    pub(super) fn reason(&self) -> Option<String> {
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
