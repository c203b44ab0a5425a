//! Stopping every run at once. `--watch` does this when a file changes in the middle of a check.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

static ARE_ABANDONED: AtomicBool = AtomicBool::new(false);

/// While this is on, each run in this process is stopped at once, and no other can start. Whatever
/// is made of those runs must be thrown away.
pub(crate) fn abandon_runs(is_on: bool) {
    ARE_ABANDONED.store(is_on, Relaxed);
}

pub(super) fn are_abandoned() -> bool {
    ARE_ABANDONED.load(Relaxed)
}
