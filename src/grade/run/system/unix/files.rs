//! Files, links and their owners on Unix.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt};
use std::path::Path;

use rustix::fs::{Mode, OFlags};

use crate::grade::run::system::fork_lock::forking;

/// Opens an ordinary file, and refuses a link or a pipe that a program has put in its place.
pub(crate) fn open_plain_file(path: &Path) -> io::Result<File> {
    let flags = OFlags::RDONLY | OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::CLOEXEC;
    let file = File::from(rustix::fs::open(path, flags, Mode::empty())?);
    match file.metadata()?.is_file() {
        true => Ok(file),
        false => Err(io::Error::other("this is not a file")),
    }
}

/// Makes a new file. It fails if anything has this name already, even a link.
pub(crate) fn create_file(path: &Path, executable: bool) -> io::Result<File> {
    let mode = if executable { 0o755 } else { 0o644 };
    (File::options().write(true).create_new(true).mode(mode)).open(path)
}

pub(crate) fn create_private_folder(path: &Path) -> io::Result<()> {
    fs::DirBuilder::new().mode(0o700).create(path)
}

/// Removes a folder that could not be removed in the usual way.
pub(crate) fn force_remove(folder: &Path) {
    // A program can lock its folders, or nest them deeper than we can hold open.
    // These tools cope with both, and follow no links.
    let _forking = forking();
    for command in [["chmod", "-R", "u+rwx"], ["rm", "-r", "-f"]] {
        let mut tool = std::process::Command::new(command[0]);
        _ = tool.args(&command[1..]).arg(folder).output();
    }
}

/// Makes `path` lead to `target`.
pub(crate) fn link(target: &Path, path: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, path)
}

/// Gives a folder to a user, with what is in it down to `depth`. It follows no link.
pub(crate) fn hand_over(folder: &Path, user: u32, depth: usize) -> io::Result<()> {
    let entries = walkdir::WalkDir::new(folder).follow_root_links(false);
    for entry in entries.max_depth(depth) {
        std::os::unix::fs::lchown(entry?.path(), Some(user), Some(user))
            .map_err(|error| io::Error::other(format!("--user needs root: {error}")))?;
    }
    Ok(())
}

pub(crate) fn is_executable(file: &fs::Metadata) -> bool {
    file.is_file() && file.mode() & 0o111 != 0
}

/// Whether the disk that holds a folder has room for fewer than `bytes`, or for no more files.
pub(crate) fn is_full(folder: &Path, bytes: u64) -> bool {
    rustix::fs::statvfs(folder).is_ok_and(|disk| {
        // Root may use the blocks that are kept back from others.
        let is_root = rustix::process::geteuid().is_root();
        let free = if is_root { disk.f_bfree } else { disk.f_bavail };
        // A file system with no limit reports a total of zero.
        (disk.f_blocks > 0 && free.saturating_mul(disk.f_frsize) < bytes)
            || (disk.f_files > 0 && disk.f_favail == 0)
    })
}
