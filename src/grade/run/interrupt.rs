//! Leaving no process or folder behind after Ctrl-C.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use super::disk;
use super::system::{dismiss, on_interrupt};

/// What must be cleaned up if we are interrupted now.
pub(super) struct Live {
    pub keepers: Vec<u32>,
    pub folders: Vec<PathBuf>,
}

static LIVE: Mutex<Live> = Mutex::new(Live {
    keepers: Vec::new(),
    folders: Vec::new(),
});

/// After an interrupt this never returns, so a run that was cut short cannot reach a report.
pub(super) fn live() -> MutexGuard<'static, Live> {
    static WATCH: Once = Once::new();
    WATCH.call_once(|| on_interrupt(clean_up));
    LIVE.lock().unwrap_or_else(PoisonError::into_inner)
}

fn clean_up() -> MutexGuard<'static, Live> {
    let live = live();
    dismiss(&live.keepers);
    live.folders.iter().for_each(|folder| disk::remove(folder));
    live
}
