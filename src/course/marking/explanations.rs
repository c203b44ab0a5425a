//! Which known faults explain each step.
//!
//! A set of faults explains a step if nothing in it is wrong once the program is judged by the
//! rules as those faults have them.

use super::evidence::Evidence;
use super::findings::{CheckOutcome, Observation};
use super::{Fault, Step, smallest_explanations};

/// What explains one step.
pub(super) struct ExplainedStep {
    pub step: &'static Step,
    /// Every smallest set of faults that predicts all that the step was seen to do. A step that is
    /// right has one empty set, and a step with an unknown mistake has no set at all.
    pub explanations: Vec<Vec<Fault>>,
    /// The other steps' faults that were assumed when it was last judged.
    judged_with: Option<Vec<Fault>>,
}

impl ExplainedStep {
    /// Where several explanations are equally good, only the faults that they all share are sure.
    pub(super) fn sure_faults(&self) -> impl Iterator<Item = Fault> {
        let first = self.explanations.first().into_iter().flatten().copied();
        first.filter(|fault| self.explanations.iter().all(|other| other.contains(fault)))
    }
}

/// The faults that the program surely has in any of these steps.
pub(super) fn sure_faults(steps: &[ExplainedStep]) -> Vec<Fault> {
    steps.iter().flat_map(ExplainedStep::sure_faults).collect()
}

/// Explains each step, and has it judged again by the rules as the other steps' faults have them.
pub(super) fn explain_steps(evidence: &mut Evidence) -> Vec<ExplainedStep> {
    let never_starts = evidence.runs.iter().all(|run| run.exchanges.len() == 1);
    if evidence.is_no_attempt || never_starts {
        return Vec::new();
    }
    let steps = evidence.reference.marker.steps.iter();
    let mut steps =
        Vec::from_iter(
            steps
                .filter(|step| !step.is_display())
                .map(|step| ExplainedStep {
                    step,
                    explanations: Vec::new(),
                    judged_with: None,
                }),
        );
    // There are two passes, since it can take a later step's fault to tell an earlier one's.
    for index in (0..steps.len()).chain(0..steps.len()) {
        let others = [
            sure_faults(&steps[..index]),
            sure_faults(&steps[index + 1..]),
        ]
        .concat();
        let this = &mut steps[index];
        if this.judged_with.as_ref() != Some(&others) {
            evidence.judge_again(this.step, &others);
            this.explanations = explanations(evidence, this.step, &others);
            this.judged_with = Some(others);
        }
    }
    steps
}

/// The smallest sets of a step's own faults that explain it, given these faults of other steps.
fn explanations(evidence: &Evidence, step: &Step, others: &[Fault]) -> Vec<Vec<Fault>> {
    if !evidence.of_step(step).any(Observation::is_wrong) {
        return vec![Vec::new()];
    }
    smallest_explanations(step.faults, |faults| {
        let supposed = evidence.supposing(step, &[others, faults].concat());
        !(supposed.iter()).any(|seen| seen.is_wrong() || seen.outcome == CheckOutcome::Doubted)
    })
}
