//! Naming the wrong rule, but only when it explains all that a program did.

use super::judgement::difference;
use super::prompts::KnownPrompts;
use super::{AllowedDeviation, Fault, Finding, Judgement, Mismatch, Outcome, ReferenceGames, Run};

/// With more faults than this together, a match could be luck.
const MOST_FAULTS: usize = 3;

impl ReferenceGames {
    /// The fewest faults that explain every run. None, if two explanations are equally good.
    pub(super) fn blame(&self, runs: &[Run], judgement: &Judgement) -> Vec<Fault> {
        // The earliest failures rule out wrong explanations soonest.
        let mut order: Vec<usize> = (0..runs.len()).collect();
        order.sort_by_key(|&index| {
            let finding = &judgement.findings[index];
            (finding.outcome == Outcome::Right, finding.right_steps)
        });
        let explains_all = |faults: &Vec<Fault>| {
            (order.iter()).all(|&index| self.explains(faults, &runs[index], judgement, index))
        };
        for size in 1..=MOST_FAULTS {
            let mut explanations = combinations(self.marker.catalogue(), size);
            explanations.retain(explains_all);
            match explanations.len() {
                0 => {}
                1 => return explanations.remove(0),
                _ => break,
            }
        }
        Vec::new()
    }

    fn explains(&self, faults: &[Fault], run: &Run, judgement: &Judgement, index: usize) -> bool {
        let seen = &judgement.findings[index].seen;
        let mut steps = self.follow(run, seen, faults).zip(seen);
        let first = steps.find_map(|(predicted, seen)| {
            let difference = difference(&predicted, seen, &judgement.prompts)?;
            Some((predicted.deviation, difference))
        });
        first.is_none_or(|(deviation, difference)| is_allowed(deviation, difference))
    }

    /// Whether this fault accounts for the first thing that went wrong in a run.
    pub(super) fn is_cause(
        &self,
        fault: Fault,
        run: &Run,
        finding: &Finding,
        prompts: &KnownPrompts,
    ) -> bool {
        let step = finding.right_steps;
        let predicted = self.follow(run, &finding.seen, &[fault]).nth(step);
        predicted.is_some_and(|predicted| {
            difference(&predicted, &finding.seen[step], prompts)
                .is_none_or(|difference| is_allowed(predicted.deviation, difference))
        })
    }
}

fn is_allowed(deviation: AllowedDeviation, difference: Mismatch) -> bool {
    deviation == AllowedDeviation::Anything
        || (deviation, difference) == (AllowedDeviation::Failure, Mismatch::Failed)
}

fn combinations(faults: &[Fault], size: usize) -> Vec<Vec<Fault>> {
    if size == 0 {
        return vec![Vec::new()];
    }
    let ending_at = |last: usize| {
        let starts = combinations(&faults[..last], size - 1).into_iter();
        starts.map(move |start| [start, vec![faults[last]]].concat())
    };
    (0..faults.len()).flat_map(ending_at).collect()
}
