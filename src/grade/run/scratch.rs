//! Temporary folders, and leaving no process or folder behind after Ctrl-C.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::{io, mem};

use super::{disk, full_disk, system};

/// A private temporary folder, which is deleted when this is dropped and on Ctrl-C.
#[derive(Debug)]
pub(crate) struct Scratch(PathBuf);

impl Scratch {
    pub(crate) fn new() -> io::Result<Self> {
        // A program prints its folder by its real name, which must be recognised in its output.
        let parent = crate::files::canonical(std::env::temp_dir())?;
        let mut folders = live_folders();
        let made = (tempfile::Builder::new().prefix("parlour-"))
            .disable_cleanup(true)
            .make_in(parent, system::create_private_folder)?;
        folders.push(made.path().to_owned());
        Ok(Scratch(made.path().to_owned()))
    }

    /// Makes a folder within this one. It can be dropped before its parent is.
    pub(super) fn subfolder(&self, name: &str) -> io::Result<Self> {
        let path = self.0.join(name);
        // Nothing more is made once an interrupt has begun to clean up.
        let _folders = live_folders();
        system::create_private_folder(&path)?;
        Ok(Scratch(path))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        // A full disk must be noticed before deleting this folder makes room again.
        full_disk::record_if_full(&self.0);
        disk::remove(&self.0);
        live_folders().retain(|folder| *folder != self.0);
    }
}

/// Locks the list of folders to delete if the grader is interrupted now. After an interrupt this
/// blocks for ever, so that a run which was cut short cannot reach a report.
fn live_folders() -> MutexGuard<'static, Vec<PathBuf>> {
    static FOLDERS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    // Every program has a folder before it starts, so the handler is in place before any program.
    static INSTALL_HANDLER: Once = Once::new();
    INSTALL_HANDLER.call_once(|| system::on_interrupt(clean_up));
    FOLDERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends every program and deletes every folder, when the grader is interrupted.
fn clean_up() {
    let folders = live_folders();
    system::end_all_programs();
    folders.iter().for_each(|folder| disk::remove(folder));
    // The lock is never released, so no other thread can go on to make a folder or a report.
    mem::forget(folders);
}
