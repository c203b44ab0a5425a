//! Remembering where a program has timed out, so that the grader need not wait out the whole limit
//! there again and again.
//!
//! A program that hangs before its first question does so in every case. Once two runs have timed
//! out after exactly the same input and output, a third that gets there is stopped early. A run
//! with any other history always has its full time.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::limits::{Limit, State};

/// How many runs must time out at the same point before another is stopped early. One could be bad
/// luck.
const TIMEOUTS_TO_TRUST: usize = 2;

/// The time limits that one program has exceeded, by the hash of the [`RunHistory`] that led there.
/// Clones share one table.
#[derive(Clone, Default)]
pub(crate) struct KnownTimeouts(Arc<Mutex<HashMap<u64, Vec<Limit>>>>);

/// A hash of one run so far: how it was started, and all that was printed and typed.
#[derive(Default)]
pub(crate) struct RunHistory {
    known_timeouts: KnownTimeouts,
    hash: DefaultHasher,
    /// Whether this run may be stopped early. It adds to what is known either way.
    may_stop_early: bool,
}

impl KnownTimeouts {
    /// The history of a new run. `start` is all that could change what it does, such as its
    /// arguments.
    pub(crate) fn start_run(&self, start: impl Hash, may_stop_early: bool) -> RunHistory {
        let mut history = RunHistory {
            known_timeouts: self.clone(),
            hash: DefaultHasher::new(),
            may_stop_early,
        };
        history.extend(start);
        history
    }

    fn lock_table(&self) -> MutexGuard<'_, HashMap<u64, Vec<Limit>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl RunHistory {
    /// Adds something that was printed or typed.
    pub(super) fn extend(&mut self, step: impl Hash) {
        step.hash(&mut self.hash);
    }

    /// Records how the turn that follows this history ended, if it ran out of time.
    pub(super) fn record_if_timed_out(&self, state: State) {
        if let State::Stopped(limit @ (Limit::Cpu(_) | Limit::Sleep(_))) = state {
            let mut known = self.known_timeouts.lock_table();
            known.entry(self.hash.finish()).or_default().push(limit);
        }
    }

    /// The limit at which to stop this run now, before it has really reached it. Earlier runs with
    /// the same history must have timed out, and this one must have used a tenth of that limit,
    /// and at least half a second of processor time or a second of sleep.
    pub(super) fn predicted_timeout(&self, cpu: Duration, slept: Duration) -> Option<Limit> {
        let known = self.known_timeouts.lock_table();
        let timeouts = known.get(&self.hash.finish())?;
        if !self.may_stop_early || timeouts.len() < TIMEOUTS_TO_TRUST {
            return None;
        }
        let limit = timeouts[TIMEOUTS_TO_TRUST - 1];
        // However low the limit, there is time for an interpreter to start, and for a short nap.
        let has_waited_long_enough = match limit {
            Limit::Cpu(time) => cpu > (time / 10).max(Duration::from_millis(500)),
            Limit::Sleep(time) => slept > (time / 10).max(Duration::from_secs(1)),
            _ => false,
        };
        has_waited_long_enough.then_some(limit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_history_that_has_timed_out_twice_is_cut_short() {
        let (known_timeouts, limit) = (
            KnownTimeouts::default(),
            Limit::Cpu(Duration::from_secs(20)),
        );
        let history = |start, answer, may_stop_early| {
            let mut history = known_timeouts.start_run(start, may_stop_early);
            history.extend(answer);
            history
        };
        let after = |seconds, history: RunHistory| {
            history.predicted_timeout(Duration::from_secs(seconds), Duration::MAX)
        };

        history("args", "1", true).record_if_timed_out(State::Stopped(limit));
        history("args", "1", true).record_if_timed_out(State::Exited(0));
        assert_eq!(after(3, history("args", "1", true)), None);
        history("args", "1", false).record_if_timed_out(State::Stopped(limit));
        assert_eq!(after(3, history("args", "1", true)), Some(limit));

        assert_eq!(after(2, history("args", "1", true)), None);
        assert_eq!(after(3, history("args", "1", false)), None);
        assert_eq!(after(3, history("args", "2", true)), None);
        assert_eq!(after(3, history("other", "1", true)), None);
    }
}
