//! A lock that keeps the start of a process apart from the writing of an executable.
//!
//! A file cannot be executed while any process has it open for writing, and a fork in one thread
//! briefly shares every file that is open in another. So forks and such writes take turns.

use std::sync::{PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

static FORKS: RwLock<()> = RwLock::new(());

/// Hold this while starting a process.
pub(crate) fn forking() -> RwLockReadGuard<'static, ()> {
    FORKS.read().unwrap_or_else(PoisonError::into_inner)
}

/// Hold this while an executable is open for writing.
pub(crate) fn no_forking() -> RwLockWriteGuard<'static, ()> {
    FORKS.write().unwrap_or_else(PoisonError::into_inner)
}
