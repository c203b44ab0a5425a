//! Noticing that the temporary folder is full, which can make a right program fail in any way.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use super::system;

/// How many times the temporary folder has been found full, by any thread.
static TIMES_FOUND_FULL: AtomicUsize = AtomicUsize::new(0);

/// Tells whether the temporary folder has been found full since this was started.
pub(crate) struct FullDiskWatch(usize);

impl FullDiskWatch {
    pub(crate) fn start() -> Self {
        FullDiskWatch(TIMES_FOUND_FULL.load(SeqCst))
    }

    pub(crate) fn saw_it_full(&self) -> bool {
        TIMES_FOUND_FULL.load(SeqCst) != self.0
    }
}

/// Whether an error message reports a full disk. That can be the only sign, since a compiler that
/// gives up deletes its files before the grader can look.
pub(crate) fn is_reported_in(message: &str) -> bool {
    [
        "No space left on device",
        "Disk quota exceeded",
        "not enough space on the disk",
    ]
    .iter()
    .any(|words| message.contains(words))
}

/// Records whether the disk that holds `folder` is full. Call it before the folder is deleted.
pub(super) fn record_if_full(folder: &Path) {
    const LEAST_BYTES: u64 = 64 << 10;
    TIMES_FOUND_FULL.fetch_add(usize::from(system::is_full(folder, LEAST_BYTES)), SeqCst);
}
