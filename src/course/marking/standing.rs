//! How much of one step a program has done.

use super::evidence::Evidence;
use super::findings::{Observation, Outcome};
use super::step::Role;
use super::{Check, Step};
use crate::grade::report::marksheet::StepStatus;

pub(super) struct Standing<'a> {
    pub step: &'static Step,
    pub status: StepStatus,
    /// The share that is earned, and the share if every doubt goes the student's way.
    pub shares: [f64; 2],
    /// For each check that fails or needs review, the place that shows it soonest. A crash comes first.
    pub problems: Vec<&'a Observation>,
}

/// What is known of one check. Of two findings, the earlier in this list decides.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum State {
    Fails,
    Doubted,
    Holds,
    Unread,
    NeverArose,
}

fn state(seen: &Observation) -> State {
    match seen.outcome {
        Outcome::Right => State::Holds,
        Outcome::Wrong(_) => State::Fails,
        Outcome::Unread => State::Unread,
        _ => State::Doubted,
    }
}

impl<'a> Standing<'a> {
    pub(super) fn of(step: &'static Step, evidence: &'a Evidence) -> Self {
        // What could not be read is not worth a person's time if it can earn nothing alone.
        let matters = |seen: &&Observation| {
            (seen.check.role, seen.outcome) != (Role::Restraint, Outcome::Unread)
        };
        let all = evidence.of_step(step).filter(matters);
        let decisive = |check: &Check| {
            let own = all.clone().filter(|seen| seen.check == *check);
            let holds = |seen: &&Observation| state(seen) == State::Holds;
            let is_proven = own.clone().filter(holds).count() >= check.fewest_times;
            let own = own.filter(|seen| is_proven || !holds(seen));
            (
                *check,
                own.min_by_key(|seen| (state(seen), evidence.rank(seen))),
            )
        };
        let mut checks: Vec<(Check, Option<&Observation>)> =
            step.checks.iter().map(decisive).collect();
        let mut problems: Vec<&Observation> = checks.iter().filter_map(|(_, seen)| *seen).collect();
        problems.retain(|seen| state(seen) != State::Holds);
        problems.sort_by_key(|seen| (state(seen), !seen.is_crash()));
        match all.clone().any(|seen| seen.check.role == Role::WholeGame) {
            true => checks = all.map(|seen| (seen.check, Some(seen))).collect(),
            false => checks.retain(|(check, _)| check.role != Role::WholeGame),
        }
        let states = checks
            .iter()
            .map(|(check, seen)| (*check, seen.map_or(State::NeverArose, state)));
        let mut states: Vec<(Check, State)> = states.collect();

        let does_something = |states: &[(Check, State)], counts: &dyn Fn(State) -> bool| {
            (states.iter()).any(|(check, state)| counts(*state) && check.role != Role::Restraint)
        };
        let is_whole = does_something(&states, &|state| state != State::NeverArose)
            && !(states.iter()).any(|&(check, state)| {
                state == State::Fails || (check.role, state) == (Role::Needed, State::NeverArose)
            });
        if is_whole {
            states.retain(|(_, state)| *state != State::NeverArose);
        } else if let Some(lost) = evidence.obstacle() {
            for (_, state) in states
                .iter_mut()
                .filter(|(_, state)| *state == State::NeverArose)
            {
                *state = State::Unread;
                problems.push(lost);
            }
        }
        let share = |counts: &dyn Fn(State) -> bool| {
            let earned = states.iter().filter(|(_, state)| counts(*state));
            let total: f64 = states.iter().map(|(check, _)| check.weight).sum();
            let earned: f64 = earned.map(|(check, _)| check.weight).sum();
            if does_something(&states, counts) {
                earned / total
            } else {
                0.0
            }
        };
        let shares = [
            share(&|state| state == State::Holds),
            share(&|state| !matches!(state, State::Fails | State::NeverArose)),
        ];
        let status = match problems.first().map(|seen| state(seen)) {
            Some(State::Fails) => StepStatus::Wrong,
            _ if shares[0] < shares[1] => StepStatus::NeedsReview,
            _ if shares[0] < 1.0 => StepStatus::NotReached,
            _ => StepStatus::Done,
        };
        Standing {
            step,
            status,
            shares,
            problems,
        }
    }

    /// A finding that keeps the step from having a score, if there is one.
    pub(super) fn doubt(&self) -> Option<&'a Observation> {
        let doubt = self
            .problems
            .iter()
            .find(|seen| state(seen) != State::Fails);
        doubt.copied().filter(|_| self.shares[0] < self.shares[1])
    }
}
