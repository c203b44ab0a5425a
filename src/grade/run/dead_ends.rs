//! Where a program has run out of time, so that we need not wait there in full again and again.
//!
//! Nothing is inferred about input on which it has not had its whole time.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::limits::{Limit, State};

/// Once could be bad luck.
const SIGHTINGS: usize = 2;

/// The limits that one program has passed, by the fingerprint of all that came before.
#[derive(Clone, Default)]
pub(crate) struct DeadEnds(Arc<Mutex<HashMap<u64, Vec<Limit>>>>);

/// One run's way so far: how it was started, and all that was printed and typed.
#[derive(Default)]
pub(crate) struct Trail {
    dead_ends: DeadEnds,
    history: DefaultHasher,
    may_shorten: bool,
}

impl DeadEnds {
    pub(crate) fn trail(&self, start: impl Hash, may_shorten: bool) -> Trail {
        let mut trail = Trail {
            dead_ends: self.clone(),
            history: DefaultHasher::new(),
            may_shorten,
        };
        trail.extend(start);
        trail
    }

    fn known(&self) -> MutexGuard<'_, HashMap<u64, Vec<Limit>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Trail {
    pub(super) fn extend(&mut self, step: impl Hash) {
        step.hash(&mut self.history);
    }

    /// Notes how the turn that follows this history ended.
    pub(super) fn note(&self, state: State) {
        if let State::Stopped(limit @ (Limit::Cpu(_) | Limit::Sleep(_))) = state {
            let mut known = self.dead_ends.known();
            known.entry(self.history.finish()).or_default().push(limit);
        }
    }

    /// The limit that it is bound to pass: it has done so here before, and is a tenth of the way.
    pub(super) fn foregone(&self, cpu: Duration, slept: Duration) -> Option<Limit> {
        let known = self.dead_ends.known();
        let passed = known.get(&self.history.finish())?;
        let limit = *passed.get(SIGHTINGS - 1).filter(|_| self.may_shorten)?;
        // There is always time for an interpreter to start, and for a short nap.
        let is_on_its_way = match limit {
            Limit::Cpu(time) => cpu > (time / 10).max(Duration::from_millis(500)),
            Limit::Sleep(time) => slept > (time / 10).max(Duration::from_secs(1)),
            _ => false,
        };
        is_on_its_way.then_some(limit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_way_that_has_twice_run_out_of_time_is_cut_short() {
        let (dead_ends, limit) = (DeadEnds::default(), Limit::Cpu(Duration::from_secs(20)));
        let trail = |start, answer, may_shorten| {
            let mut trail = dead_ends.trail(start, may_shorten);
            trail.extend(answer);
            trail
        };
        let after =
            |seconds, trail: Trail| trail.foregone(Duration::from_secs(seconds), Duration::MAX);

        trail("args", "1", true).note(State::Stopped(limit));
        trail("args", "1", true).note(State::Exited(0));
        assert_eq!(after(3, trail("args", "1", true)), None);
        trail("args", "1", false).note(State::Stopped(limit));
        assert_eq!(after(3, trail("args", "1", true)), Some(limit));

        assert_eq!(after(2, trail("args", "1", true)), None);
        assert_eq!(after(3, trail("args", "1", false)), None);
        assert_eq!(after(3, trail("args", "2", true)), None);
        assert_eq!(after(3, trail("other", "1", true)), None);
    }
}
