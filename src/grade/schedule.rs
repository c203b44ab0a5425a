//! Running all of a program's cases: in which order, and for how long.
//!
//! After a timeout, cases get short limits, so that a program which always hangs is soon marked.
//! Those verdicts stand only if it finishes no case at all, though three had their whole time.
//! Otherwise each case that was cut short runs again.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use super::parallel;
use super::run::{Limit, State};
use super::submission::PrepareError;

/// What the schedule must know of a case.
#[derive(Clone, Copy, Default)]
pub(crate) struct Terms {
    /// A program can keep a note that outlives its run, so nothing shown follows a hidden case.
    pub is_hidden: bool,
    /// It always gets that time, and running out of it says nothing about the other cases.
    pub has_own_time: bool,
}

/// A case's result, and how its run ended.
type Outcome<Done> = Result<(Done, State), PrepareError>;

/// Runs up to `jobs` cases at once. `run` is told whether to shorten the limits.
pub(crate) fn run_cases<Case: Sync, Done: Send>(
    cases: &[Case],
    jobs: usize,
    terms: impl Fn(&Case) -> Terms,
    run: impl Fn(&Case, bool) -> Outcome<Done> + Sync,
) -> Result<Vec<Done>, PrepareError> {
    let record = Record::default();
    let batch = |is_hidden: bool| {
        let chosen = cases
            .iter()
            .filter(|case| terms(case).is_hidden == is_hidden);
        let chosen = chosen.map(|case| (case, terms(case).has_own_time));
        record
            .run_batch(&Vec::from_iter(chosen), jobs, &run)
            .map(Vec::into_iter)
    };
    let mut done = [batch(false)?, batch(true)?];
    let next = |case| done[usize::from(terms(case).is_hidden)].next();
    Ok(cases.iter().filter_map(next).collect())
}

/// What the program has done so far.
#[derive(Default)]
struct Record {
    has_hung: AtomicBool,
    has_finished: AtomicBool,
}

impl Record {
    /// Each case comes with whether it has its own time.
    fn run_batch<Case: Sync, Done: Send>(
        &self,
        cases: &[(&Case, bool)],
        jobs: usize,
        run: &(impl Fn(&Case, bool) -> Outcome<Done> + Sync),
    ) -> Result<Vec<Done>, PrepareError> {
        let all = Vec::from_iter(0..cases.len());
        let usual = Vec::from_iter(all.iter().filter(|&&index| !cases[index].1));
        let trials = [usual.first(), usual.get(usual.len() / 2), usual.last()];
        let should_shorten = |index: usize| {
            let is_exempt = cases[index].1 || trials.contains(&Some(&&index));
            !is_exempt && self.has_hung.load(SeqCst) && !self.has_finished.load(SeqCst)
        };
        let attempt = |&index: &usize| {
            let ((case, has_own_time), is_short) = (cases[index], should_shorten(index));
            let (done, state) = run(case, is_short)?;
            self.has_hung
                .fetch_or(state.is_timeout() && !has_own_time, SeqCst);
            self.has_finished.fetch_or(!state.is_timeout(), SeqCst);
            Ok((done, state))
        };
        let attempts = |indexes: &[usize]| -> Result<Vec<_>, PrepareError> {
            parallel::map(indexes, jobs, attempt).into_iter().collect()
        };
        let mut results = attempts(&all)?;

        // Which cases were cut short depended on which ended first, and the report must not.
        let mut again = all.clone();
        again.retain(|&index| {
            (results[index].1 == State::Stopped(Limit::Shortened)) != should_shorten(index)
        });
        for (index, result) in again.iter().zip(attempts(&again)?) {
            results[*index] = result;
        }
        Ok(results.into_iter().map(|(done, _)| done).collect())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;
    use std::time::Duration;

    use super::*;

    /// A case is `q`uick, `s`low, slow with its `o`wn time, or `h`angs, and is hidden in capitals.
    /// It `p`asses, `t`imes out or is `c`ut short.
    fn results(cases: &str, jobs: usize) -> String {
        let terms = |case: &char| Terms {
            is_hidden: case.is_uppercase(),
            has_own_time: *case == 'o',
        };
        let order = Mutex::new(Vec::new());
        let run = |case: &char, is_short| {
            order.lock().unwrap().push(case.is_uppercase());
            Ok(match (case.to_ascii_lowercase(), is_short) {
                ('q', _) | ('s' | 'o', false) => ('p', State::Exited(0)),
                (_, false) => ('t', State::Stopped(Limit::Cpu(Duration::ZERO))),
                (_, true) => ('c', State::Stopped(Limit::Shortened)),
            })
        };
        let results = run_cases(&Vec::from_iter(cases.chars()), jobs, terms, run).unwrap();
        assert!(order.lock().unwrap().is_sorted());
        results.into_iter().collect()
    }

    #[test]
    fn only_a_program_that_finishes_nothing_is_cut_short() {
        for (cases, expected) in [
            ("hhhhhhh", "tcctcct"),
            ("hsh", "tpt"),
            ("hshhhqh", "tptttpt"),
            ("hshhhhs", "tpttttp"),
            ("hohhhhh", "tpttttt"),
            ("HSHHHqhs", "tptttptp"),
        ] {
            for jobs in [1, 2, 8] {
                assert_eq!(results(cases, jobs), expected, "{cases} on {jobs}");
            }
        }
    }
}
