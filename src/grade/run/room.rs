//! Noticing that the temporary folder is full, which can make a right program fail in any way.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use super::system;

/// How often it has been seen full.
static SIGHTINGS: AtomicUsize = AtomicUsize::new(0);

/// Covers the time since it was started.
pub(crate) struct Watch(usize);

impl Watch {
    pub(crate) fn start() -> Self {
        Watch(SIGHTINGS.load(SeqCst))
    }

    pub(crate) fn saw_it_full(&self) -> bool {
        SIGHTINGS.load(SeqCst) != self.0
    }
}

/// Whether a message says so. A compiler that gives up deletes its files before we can look.
pub(crate) fn is_complaint(message: &str) -> bool {
    [
        "No space left on device",
        "Disk quota exceeded",
        "not enough space on the disk",
    ]
    .iter()
    .any(|words| message.contains(words))
}

/// Call this before a folder is emptied.
pub(super) fn look(folder: &Path) {
    const LEAST_BYTES: u64 = 64 << 10;
    SIGHTINGS.fetch_add(usize::from(system::is_full(folder, LEAST_BYTES)), SeqCst);
}
