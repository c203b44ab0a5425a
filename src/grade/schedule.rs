//! Running all of a program's cases: in which order, how many at once, and for how long.
//!
//! A program that hangs should soon be marked, and yet fail no case that it could have passed. So
//! until it finishes a case, it may be stopped early at its known dead ends. And once it has slept
//! through a limit, its other cases do their sleeping side by side.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use super::parallel;
use super::run::{Limit, State};
use super::submission::PrepareError;

/// Should they all turn out to need the processor, the wall-clock limit still allows for so many.
const SLEEPERS_PER_JOB: usize = 5;

/// What the schedule must know of a case.
#[derive(Clone, Copy, Default)]
pub(crate) struct Terms {
    /// A program can keep a note that outlives its run, so nothing shown follows a hidden case.
    pub is_hidden: bool,
}

/// A case's result, and how its run ended.
type Outcome<Done> = Result<(Done, State), PrepareError>;

/// Runs cases on `jobs` workers. `run` is told whether its limits are shortened at a dead end.
pub(crate) fn run_cases<Case: Sync, Done: Send>(
    cases: &[Case],
    jobs: usize,
    terms: impl Fn(&Case) -> Terms,
    run: impl Fn(&Case, bool) -> Outcome<Done> + Sync,
) -> Result<Vec<Done>, PrepareError> {
    let (has_finished, has_overslept) = (AtomicBool::new(false), AtomicBool::new(false));
    let attempt = |case: &&Case| {
        let (done, state) = run(case, !has_finished.load(SeqCst))?;
        has_finished.fetch_or(!state.is_timeout(), SeqCst);
        has_overslept.fetch_or(matches!(state, State::Stopped(Limit::Sleep(_))), SeqCst);
        Ok(done)
    };
    // One job is a promise that no two runs overlap.
    let is_put_off = || jobs > 1 && has_overslept.load(SeqCst);
    let batch = |is_hidden: bool| -> Result<Vec<Done>, PrepareError> {
        let chosen =
            Vec::from_iter((cases.iter()).filter(|case| terms(case).is_hidden == is_hidden));
        let early = parallel::map(&chosen, jobs, |case| (!is_put_off()).then(|| attempt(case)));
        let put_off = chosen.iter().zip(&early).filter(|(_, done)| done.is_none());
        let put_off = Vec::from_iter(put_off.map(|(case, _)| *case));
        let mut late = parallel::map_apart(&put_off, jobs * SLEEPERS_PER_JOB, attempt).into_iter();
        (early
            .into_iter()
            .filter_map(|done| done.or_else(|| late.next())))
        .collect()
    };
    let mut done = [batch(false)?, batch(true)?].map(Vec::into_iter);
    let next = |case| done[usize::from(terms(case).is_hidden)].next();
    Ok(cases.iter().filter_map(next).collect())
}

#[cfg(test)]
mod tests {
    use std::sync::{Condvar, Mutex};
    use std::time::Duration;

    use super::*;

    const ASLEEP: State = State::Stopped(Limit::Sleep(Duration::ZERO));

    /// A case is `q`uick or `s`leeps, and is hidden in capitals.
    #[test]
    fn hidden_cases_run_last_and_results_keep_their_order() {
        let cases = Vec::from_iter("sQqSsqQs".chars().enumerate());
        for jobs in [1, 2, 8] {
            let terms = |(_, case): &(usize, char)| Terms {
                is_hidden: case.is_uppercase(),
            };
            let order = Mutex::new(Vec::new());
            let run = |&(index, case): &(usize, char), _| {
                order.lock().unwrap().push(case.is_uppercase());
                let sleeps = case.eq_ignore_ascii_case(&'s');
                Ok((index, if sleeps { ASLEEP } else { State::Exited(0) }))
            };
            let results = run_cases(&cases, jobs, terms, run).unwrap();
            assert_eq!(results, Vec::from_iter(0..cases.len()));
            assert!(order.lock().unwrap().is_sorted());
        }
    }

    #[test]
    fn nothing_is_shortened_once_a_case_has_finished() {
        let cases = [ASLEEP, ASLEEP, State::Exited(1), ASLEEP];
        let run = |state: &State, is_shortened| Ok((is_shortened, *state));
        let shortened = run_cases(&cases, 1, |_| Terms::default(), run).unwrap();
        assert_eq!(shortened, [true, true, true, false]);
    }

    #[test]
    fn a_sleepers_later_cases_overlap() {
        let (started, changed) = (Mutex::new(0), Condvar::new());
        let run = |&case: &usize, _| {
            let mut started = started.lock().unwrap();
            *started += 1;
            changed.notify_all();
            let is_early = |started: &mut usize| case >= 2 && *started < 10;
            let waited = changed.wait_timeout_while(started, Duration::from_secs(5), is_early);
            Ok((waited.unwrap().1.timed_out(), ASLEEP))
        };
        let gave_up = run_cases(&Vec::from_iter(0..10), 2, |_| Terms::default(), run).unwrap();
        assert_eq!(gave_up, [false; 10]);
    }
}
