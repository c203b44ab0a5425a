//! Making and removing files in folders that other people's programs use.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::sync::{PoisonError, RwLock, RwLockReadGuard};

pub(crate) fn remove(folder: &Path) {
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
pub(crate) fn forking() -> RwLockReadGuard<'static, ()> {
    FORKS.read().unwrap_or_else(PoisonError::into_inner)
}

/// Makes a new file. It never writes through a link.
pub(crate) fn write(path: &Path, mut contents: impl Read, executable: bool) -> io::Result<()> {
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
pub(crate) fn replace(path: &Path, contents: &[u8], executable: bool) -> io::Result<()> {
    _ = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
    write(path, contents, executable)
}

pub(crate) fn link(target: &Path, path: &Path) -> io::Result<()> {
    #[cfg(unix)]
    return std::os::unix::fs::symlink(target, path);
    #[cfg(not(unix))]
    return fs::hard_link(target, path);
}

/// Gives a folder to a user, with what is in it down to `depth`. It follows no link.
#[cfg_attr(
    not(unix),
    expect(unused_variables, reason = "nothing can be run there")
)]
pub(crate) fn hand_over(folder: &Path, user: u32, depth: usize) -> io::Result<()> {
    let entries = walkdir::WalkDir::new(folder).follow_root_links(false);
    for entry in entries.max_depth(depth) {
        #[cfg(unix)]
        std::os::unix::fs::lchown(entry?.path(), Some(user), Some(user))
            .map_err(|error| io::Error::other(format!("--user needs root: {error}")))?;
    }
    Ok(())
}

pub(crate) fn is_executable(file: &fs::Metadata) -> bool {
    #[cfg(unix)]
    return file.is_file() && std::os::unix::fs::MetadataExt::mode(file) & 0o111 != 0;
    #[cfg(not(unix))]
    return file.is_file();
}
