//! Running all of a program's cases: in which order, how many at once, and for how long.
//!
//! Hidden cases run last. A program can leave a note that outlives its run, so a case that the
//! student sees must never follow one that is hidden.
//!
//! A program that hangs should be marked soon, and yet fail no case that it could have passed. So
//! until it has finished one case, a run may be stopped early where earlier runs [timed
//! out](super::run::KnownTimeouts). And once it has passed the limit on sleeping, its remaining
//! cases run on extra threads, so that they all sleep at the same time.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use super::parallel;
use super::run::{Limit, State};
use super::submission::PrepareError;

/// How many cases of a sleeping program run at once for each job. Should they all turn out to need
/// the processor, the wall-clock limit is still long enough for this many to share one.
const SLEEPERS_PER_JOB: usize = 5;

/// What the schedule must know of a case.
#[derive(Clone, Copy, Default)]
pub(crate) struct Terms {
    /// Whether its details are kept from the student.
    pub is_hidden: bool,
}

/// Runs cases on `jobs` threads, and returns their results in the order of `cases`.
///
/// `run` is given a case, and whether that run may be stopped early where earlier ones timed out.
/// It returns the case's result, and how the run ended.
pub(crate) fn run_cases<Case: Sync, Done: Send>(
    cases: &[Case],
    jobs: usize,
    terms: impl Fn(&Case) -> Terms,
    run: impl Fn(&Case, bool) -> Result<(Done, State), PrepareError> + Sync,
) -> Result<Vec<Done>, PrepareError> {
    let is_hidden = |case: &Case| terms(case).is_hidden;
    let has_finished_one = AtomicBool::new(false);
    let has_overslept = AtomicBool::new(false);
    let run_one = |case: &&Case| {
        let (result, ending) = run(case, !has_finished_one.load(SeqCst))?;
        has_finished_one.fetch_or(!ending.is_timeout(), SeqCst);
        has_overslept.fetch_or(matches!(ending, State::Stopped(Limit::Sleep(_))), SeqCst);
        Ok(result)
    };
    // Asking for one job is asking that no two runs overlap.
    let should_postpone = || jobs > 1 && has_overslept.load(SeqCst);

    let (hidden, shown): (Vec<&Case>, Vec<&Case>) = cases.iter().partition(|case| is_hidden(case));
    let mut shown_results = run_group(&shown, jobs, should_postpone, run_one)?.into_iter();
    let mut hidden_results = run_group(&hidden, jobs, should_postpone, run_one)?.into_iter();
    let result_of = |case| match is_hidden(case) {
        true => hidden_results.next(),
        false => shown_results.next(),
    };
    Ok(cases.iter().filter_map(result_of).collect())
}

/// Runs cases on the usual threads until `should_postpone`, and then the rest on extra threads.
/// The results are in the order of `cases`.
fn run_group<Case: Sync, Done: Send>(
    cases: &[Case],
    jobs: usize,
    should_postpone: impl Fn() -> bool + Sync,
    run: impl Fn(&Case) -> Result<Done, PrepareError> + Sync,
) -> Result<Vec<Done>, PrepareError> {
    let mut results = parallel::map(cases, jobs, |case| (!should_postpone()).then(|| run(case)));
    let postponed = Vec::from_iter((0..cases.len()).filter(|&index| results[index].is_none()));
    let run_at = |&index: &usize| run(&cases[index]);
    let late_results = parallel::map_on_extra_threads(&postponed, jobs * SLEEPERS_PER_JOB, run_at);
    for (index, result) in postponed.into_iter().zip(late_results) {
        results[index] = Some(result);
    }
    results.into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use std::sync::{Condvar, Mutex};
    use std::time::Duration;

    use super::*;

    const ASLEEP: State = State::Stopped(Limit::Sleep(Duration::ZERO));

    /// Each letter is a case: `q` is quick and `s` sleeps. A capital is a hidden case.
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
