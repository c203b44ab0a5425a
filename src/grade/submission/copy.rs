//! Copying a submission, within limits and without following its links.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::PrepareError;
use crate::grade::run::disk;
use crate::grade::run::{MIB, open_plain_file};

/// The most entries and bytes in a submission, and in what its build leaves.
const SUBMITTED: (usize, u64) = (5_000, 64 * MIB);
const BUILT: (usize, u64) = (20_000, 512 * MIB);

/// Copies a file or folder into the new folder `to`, leaving out clutter and what is `private`.
pub(super) fn submission(from: &Path, to: &Path, private: &[PathBuf]) -> Result<(), PrepareError> {
    let real = fs::canonicalize(from)
        .map_err(|error| PrepareError::NoProgram(format!("{}: {error}", from.display())))?;
    fs::create_dir(to)?;
    let wanted =
        |entry: &DirEntry| !is_clutter(entry) && !private.iter().any(|path| path == entry.path());
    let to = match real.is_dir() {
        true => to.to_owned(),
        false => to.join(from.file_name().unwrap_or_default()),
    };
    copy(&real, &to, SUBMITTED, wanted).map_err(|error| match error.kind() {
        io::ErrorKind::FileTooLarge => PrepareError::NoProgram(format!("the submission {error}")),
        _ => PrepareError::Machine(format!("the submission could not be copied: {error}")),
    })
}

/// Copies a built submission into an empty folder.
pub(super) fn built(from: &Path, to: &Path) -> Result<(), PrepareError> {
    copy(from, to, BUILT, |_| true).map_err(|error| match error.kind() {
        io::ErrorKind::FileTooLarge => {
            PrepareError::BuildFailed(format!("what the build made {error}"))
        }
        _ => error.into(),
    })
}

fn copy(
    from: &Path,
    to: &Path,
    (most_entries, most_bytes): (usize, u64),
    wanted: impl Fn(&DirEntry) -> bool,
) -> io::Result<()> {
    // A build could have swapped its whole folder for a link to something private.
    let entries = WalkDir::new(from).follow_root_links(false).into_iter();
    let mut bytes = 0;
    for (count, entry) in entries
        .filter_entry(|entry| entry.depth() == 0 || wanted(entry))
        .enumerate()
    {
        let entry = entry?;
        let within = entry.path().strip_prefix(from).map_err(io::Error::other)?;
        let target: PathBuf = to.join(within).components().collect();
        let details = fs::symlink_metadata(entry.path())?;
        bytes += if details.is_file() { details.len() } else { 0 };
        if count > most_entries || bytes > most_bytes {
            let why = format!("is over {} MiB or {most_entries} files", most_bytes / MIB);
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, why));
        }
        if details.is_file() {
            let contents = open_plain_file(entry.path())?.take(details.len());
            disk::write(&target, contents, disk::is_executable(&details))?;
        } else if details.is_dir() && entry.depth() > 0 {
            fs::create_dir(&target)?;
        } else if details.is_symlink() && entry.depth() > 0 {
            copy_link(entry.path(), &target, from)?;
        }
    }
    Ok(())
}

/// Only a link that stays within the submission is kept.
fn copy_link(link: &Path, target: &Path, root: &Path) -> io::Result<()> {
    let destination = fs::read_link(link)?;
    if destination.is_relative() && fs::canonicalize(link).is_ok_and(|real| real.starts_with(root))
    {
        disk::link(&destination, target)?;
    }
    Ok(())
}

/// What editors, archivers and earlier builds leave behind.
fn is_clutter(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    let path = entry.path();
    matches!(&*name, ".git" | "__MACOSX" | "__pycache__")
        || name.starts_with("._")
        || (name == "target" && path.with_file_name("Cargo.toml").exists())
        || (entry.file_type().is_dir() && path.join("pyvenv.cfg").exists())
}
