//! Temporary folders, and putting files in them.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{PoisonError, RwLock, RwLockReadGuard};

use super::interrupt;

/// A private temporary folder, which is deleted when this is dropped and on Ctrl-C.
#[derive(Debug)]
pub(crate) struct Scratch(PathBuf);

impl Scratch {
    pub(crate) fn new() -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        // A program sees its folder by its real name, and we must recognise that in its output.
        let parent = fs::canonicalize(std::env::temp_dir())?;
        let mut live = interrupt::live();
        let path = builder.prefix("parlour-").tempdir_in(parent)?.keep();
        live.folders.push(path.clone());
        Ok(Scratch(path))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        remove(&self.0);
        interrupt::live().folders.retain(|folder| *folder != self.0);
    }
}

pub(super) fn remove(folder: &Path) {
    if fs::remove_dir_all(folder).is_err() && folder.exists() {
        // A program can lock its folders, or nest them deeper than we can hold open.
        // These tools cope with both, and follow no links.
        let _forking = forking();
        for command in [["chmod", "-R", "u+rwx"], ["rm", "-r", "-f"]] {
            let mut tool = std::process::Command::new(command[0]);
            _ = tool.args(&command[1..]).arg(folder).output();
        }
    }
}

/// A file cannot be executed while any process has it open for writing, and a fork in one thread
/// briefly shares every file that is open in another. So forks and such writes take turns.
static FORKS: RwLock<()> = RwLock::new(());

/// Hold this while starting a process.
pub(super) fn forking() -> RwLockReadGuard<'static, ()> {
    FORKS.read().unwrap_or_else(PoisonError::into_inner)
}

/// Makes a new file. It never writes through a link.
pub(super) fn write(path: &Path, mut contents: impl Read, executable: bool) -> io::Result<()> {
    let _no_forks = executable.then(|| FORKS.write().unwrap_or_else(PoisonError::into_inner));
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, if executable { 0o755 } else { 0o644 });
    io::copy(
        &mut contents,
        &mut options.write(true).create_new(true).open(path)?,
    )?;
    Ok(())
}

/// Like [`write()`], in place of whatever is there.
pub(super) fn replace(path: &Path, contents: &[u8], executable: bool) -> io::Result<()> {
    _ = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
    write(path, contents, executable)
}

pub(super) fn link(target: &Path, path: &Path) -> io::Result<()> {
    #[cfg(unix)]
    return std::os::unix::fs::symlink(target, path);
    #[cfg(not(unix))]
    return fs::hard_link(target, path);
}

pub(super) fn is_executable(file: &fs::Metadata) -> bool {
    #[cfg(unix)]
    return file.is_file() && std::os::unix::fs::MetadataExt::mode(file) & 0o111 != 0;
    #[cfg(not(unix))]
    return file.is_file();
}
