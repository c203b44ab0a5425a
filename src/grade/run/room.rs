//! Noticing that the temporary folder is full, which can make a right program fail in any way.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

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
    ["No space left on device", "Disk quota exceeded"]
        .iter()
        .any(|words| message.contains(words))
}

/// Call this before a folder is emptied.
pub(super) fn look(folder: &Path) {
    SIGHTINGS.fetch_add(usize::from(is_full(folder)), SeqCst);
}

#[cfg(unix)]
fn is_full(folder: &Path) -> bool {
    const LEAST_BYTES: u64 = 64 << 10;
    rustix::fs::statvfs(folder).is_ok_and(|disk| {
        // Root may use the blocks that are kept back from others.
        let is_root = rustix::process::geteuid().is_root();
        let free = if is_root { disk.f_bfree } else { disk.f_bavail };
        // A file system with no limit reports a total of zero.
        (disk.f_blocks > 0 && free.saturating_mul(disk.f_frsize) < LEAST_BYTES)
            || (disk.f_files > 0 && disk.f_favail == 0)
    })
}

#[cfg(not(unix))]
fn is_full(_: &Path) -> bool {
    false
}
