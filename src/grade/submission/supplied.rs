//! The files that a suite puts in a program's working folder.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use crate::files::canonical;
use crate::grade::run::disk;
use crate::grade::run::scratch::Scratch;

/// A file that comes from the suite, such as a case's data or a module for the build.
#[derive(Clone, Debug, Hash)]
pub(crate) struct SuppliedFile {
    /// Its path within the working folder, with no `..`.
    pub name: PathBuf,
    pub contents: Arc<[u8]>,
    pub is_executable: bool,
}

/// Puts the files in a folder, in place of whatever has their names.
pub(super) fn put(files: &[SuppliedFile], folder: &Path) -> io::Result<()> {
    for file in files {
        let path = make_path_within(folder, &file.name)?;
        disk::replace(&path, &file.contents, file.is_executable)?;
    }
    Ok(())
}

/// Removes a file that the program is to write, so that an old copy earns nothing.
pub(super) fn clear(name: &Path, folder: &Path) {
    let path = folder.join(name);
    let parent = path.parent().and_then(|parent| canonical(parent).ok());
    if parent.is_some_and(|parent| parent.starts_with(folder)) {
        _ = fs::remove_file(path);
    }
}

/// Runs `build` with the files in a folder, and then puts back whatever they replaced. So no case
/// sees files that were meant for another.
pub(super) fn lend<T>(
    files: &[SuppliedFile],
    folder: &Path,
    build: impl FnOnce() -> T,
) -> io::Result<T> {
    if files.is_empty() {
        return Ok(build());
    }
    let displaced = Scratch::new()?;
    let backup = |index: usize| displaced.path().join(index.to_string());
    for (index, file) in files.iter().enumerate() {
        _ = fs::rename(make_path_within(folder, &file.name)?, backup(index));
    }
    put(files, folder)?;
    let built = build();
    // A build could have swapped the folder for a link to somewhere else.
    if canonical(folder)? == folder {
        for (index, file) in files.iter().enumerate() {
            let path = make_path_within(folder, &file.name)?;
            _ = fs::remove_file(&path);
            _ = fs::rename(backup(index), path);
        }
    }
    Ok(built)
}

/// Fills an empty folder with links to all that is in the current one.
pub(super) fn mirror_current_folder(folder: &Path) -> io::Result<()> {
    for entry in fs::read_dir(std::env::current_dir()?)? {
        let entry = entry?;
        disk::link(&entry.path(), &folder.join(entry.file_name()))?;
    }
    Ok(())
}

/// The path of `name` in `folder`. Each step on the way is first made a real folder, so that
/// nothing can be written through a link of the student's.
fn make_path_within(folder: &Path, name: &Path) -> io::Result<PathBuf> {
    let mut path = folder.to_owned();
    for step in name.parent().into_iter().flatten() {
        path.push(step);
        if !fs::symlink_metadata(&path).is_ok_and(|found| found.is_dir()) {
            _ = fs::remove_file(&path);
            fs::create_dir(&path)?;
        }
    }
    Ok(folder.join(name))
}
