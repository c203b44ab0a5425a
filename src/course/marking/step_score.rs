//! How much of one step a program has done: the weighted share of the step's checks that hold.

use super::evidence::Evidence;
use super::findings::{CheckOutcome, Observation};
use super::sheet::Earned;
use super::step::CheckRole;
use super::{Check, Step};
use crate::grade::report::marksheet::StepStatus;

pub(super) struct StepScore<'a> {
    pub step: &'static Step,
    pub status: StepStatus,
    pub earned: Earned,
    /// For each check that fails or needs review, the place that shows it soonest. Failures come
    /// before doubts, and a crash before other failures.
    pub problems: Vec<&'a Observation>,
}

/// What all the games together show of one check. Where they disagree, the earlier in this list
/// decides: one failure outweighs any number of passes, and one pass any number of unread replies.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum CheckState {
    Fails,
    Doubted,
    Holds,
    /// The program's reply could not be understood.
    Unread,
    /// No game came to a point that exercises the check.
    NeverArose,
}

fn state(seen: &Observation) -> CheckState {
    match seen.outcome {
        CheckOutcome::Right => CheckState::Holds,
        CheckOutcome::Wrong(_) => CheckState::Fails,
        CheckOutcome::Unread => CheckState::Unread,
        _ => CheckState::Doubted,
    }
}

impl<'a> StepScore<'a> {
    pub(super) fn of(step: &'static Step, evidence: &'a Evidence) -> Self {
        let mut observations = Vec::from_iter(evidence.of_step(step));
        // A passive check earns nothing alone, so one that could not be read is not sent for review.
        observations.retain(|seen| {
            seen.check.role != CheckRole::Passive || seen.outcome != CheckOutcome::Unread
        });

        let (mut checks, mut problems) = (Vec::new(), Vec::new());
        for &check in step.checks {
            let deciding = deciding_observation(check, &observations, evidence);
            problems.extend(deciding.filter(|seen| state(seen) != CheckState::Holds));
            if check.role != CheckRole::WholeGame {
                checks.push((check, deciding.map_or(CheckState::NeverArose, state)));
            }
        }
        problems.sort_by_key(|seen| (state(seen), !seen.is_crash()));
        // If only whole games could be judged, every observation counts as a check of its own.
        if observations
            .iter()
            .any(|seen| seen.check.role == CheckRole::WholeGame)
        {
            checks = Vec::from_iter(observations.iter().map(|seen| (seen.check, state(seen))));
        }

        // A check that never arose is forgiven if the rest are in order, and is left to a person if
        // a doubt may have kept it from arising. Otherwise it earns nothing.
        if can_omit_checks_that_never_arose(&checks) {
            checks.retain(|&(_, state)| state != CheckState::NeverArose);
        } else if let Some(doubt) = evidence.blocking_doubt() {
            for (_, state) in &mut checks {
                if *state == CheckState::NeverArose {
                    *state = CheckState::Unread;
                    problems.push(doubt);
                }
            }
        }

        let earned = Earned {
            at_least: share(&checks, |state| state == CheckState::Holds),
            at_most: share(&checks, |state| {
                !matches!(state, CheckState::Fails | CheckState::NeverArose)
            }),
        };
        let status = match problems.first().map(|seen| state(seen)) {
            Some(CheckState::Fails) => StepStatus::Wrong,
            _ if earned.is_in_doubt() => StepStatus::NeedsReview,
            _ if earned.at_least < 1.0 => StepStatus::NotReached,
            _ => StepStatus::Done,
        };
        StepScore {
            step,
            status,
            earned,
            problems,
        }
    }

    /// The observation that keeps the step from having a single score, if there is one.
    pub(super) fn doubt(&self) -> Option<&'a Observation> {
        let mut problems = self.problems.iter().copied();
        let doubt = problems.find(|seen| state(seen) != CheckState::Fails);
        doubt.filter(|_| self.earned.is_in_doubt())
    }
}

/// The observation that settles a check's state, and is the best example of it.
fn deciding_observation<'a>(
    check: Check,
    observations: &[&'a Observation],
    evidence: &Evidence,
) -> Option<&'a Observation> {
    let own = observations
        .iter()
        .copied()
        .filter(|seen| seen.check == check);
    let holds = |seen: &&Observation| state(seen) == CheckState::Holds;
    let holds_often_enough = own.clone().filter(holds).count() >= check.fewest_times;
    own.filter(|seen| holds_often_enough || !holds(seen))
        .min_by_key(|seen| (state(seen), evidence.example_rank(seen)))
}

/// Whether the step can be scored without the checks that no game exercised. It can if no check
/// failed, every `Needed` one arose, and at least one that arose is not `Passive`.
fn can_omit_checks_that_never_arose(checks: &[(Check, CheckState)]) -> bool {
    let is_lacking = |&(check, state): &(Check, CheckState)| {
        state == CheckState::Fails
            || (check.role == CheckRole::Needed && state == CheckState::NeverArose)
    };
    has_active_check(checks, |state| state != CheckState::NeverArose)
        && !checks.iter().any(is_lacking)
}

/// Whether `counts` is true of the state of any check that is not `Passive`.
fn has_active_check(checks: &[(Check, CheckState)], counts: fn(CheckState) -> bool) -> bool {
    let mut active = checks
        .iter()
        .filter(|(check, _)| check.role != CheckRole::Passive);
    active.any(|&(_, state)| counts(state))
}

/// The share of the checks' weight whose state `counts`. Passive checks alone earn nothing.
fn share(checks: &[(Check, CheckState)], counts: fn(CheckState) -> bool) -> f64 {
    if !has_active_check(checks, counts) {
        return 0.0;
    }
    let total: f64 = checks.iter().map(|(check, _)| check.weight).sum();
    let counted = checks.iter().filter(|&&(_, state)| counts(state));
    counted.map(|(check, _)| check.weight).sum::<f64>() / total
}
