//! Which known faults explain each step.

use super::evidence::Evidence;
use super::findings::Outcome;
use super::{Fault, Step, fewest_faults};

/// What explains one step.
pub(super) struct Cause {
    pub step: &'static Step,
    /// Every smallest set of faults that predicts all that the step was seen to do.
    pub explanations: Vec<Vec<Fault>>,
    /// The other steps' faults, by which it was judged.
    supposed: Option<Vec<Fault>>,
}

impl Cause {
    /// Where several explanations are equally good, only what they all share is sure.
    pub(super) fn sure(&self) -> impl Iterator<Item = Fault> {
        let first = self.explanations.first().into_iter().flatten().copied();
        first.filter(|fault| self.explanations.iter().all(|other| other.contains(fault)))
    }
}

pub(super) fn named(causes: &[Cause]) -> Vec<Fault> {
    causes.iter().flat_map(Cause::sure).collect()
}

/// Explains each step, and has it judged by the rules as the other steps' faults have them.
pub(super) fn explain(evidence: &mut Evidence) -> Vec<Cause> {
    let never_starts = evidence.runs.iter().all(|run| run.exchanges.len() == 1);
    if evidence.is_no_attempt || never_starts {
        return Vec::new();
    }
    let steps = evidence.reference.marker.steps().iter();
    let mut causes = Vec::from_iter(steps.filter(|step| !step.is_display()).map(|step| Cause {
        step,
        explanations: Vec::new(),
        supposed: None,
    }));
    // Twice, since it can take a later step's fault to tell an earlier one's.
    for index in (0..causes.len()).chain(0..causes.len()) {
        let others = [named(&causes[..index]), named(&causes[index + 1..])].concat();
        let cause = &mut causes[index];
        if cause.supposed.as_ref() != Some(&others) {
            evidence.judge_again(cause.step, &others);
            cause.explanations = explanations(evidence, cause.step, &others);
            cause.supposed = Some(others);
        }
    }
    causes
}

fn explanations(evidence: &Evidence, step: &Step, others: &[Fault]) -> Vec<Vec<Fault>> {
    if !evidence.of_step(step).any(|seen| seen.is_wrong()) {
        return vec![Vec::new()];
    }
    fewest_faults(step.faults, |faults| {
        let supposed = evidence.supposing(step, &[others, faults].concat());
        !(supposed.iter()).any(|seen| seen.is_wrong() || seen.outcome == Outcome::Doubted)
    })
}
