//! Making and removing files in folders that other people's programs use.

use std::fs;
use std::io::{self, Read};
use std::path::Path;

use super::system;
pub(crate) use super::system::{forking, is_executable, link};

/// Deletes a folder with all that is in it, even if a program has made that hard.
pub(crate) fn remove(folder: &Path) {
    if fs::remove_dir_all(folder).is_err() && folder.exists() {
        system::force_remove(folder);
    }
}

/// Makes a new file. It never writes through a link.
pub(crate) fn write(path: &Path, mut contents: impl Read, executable: bool) -> io::Result<()> {
    let _no_forks = executable.then(system::no_forking);
    io::copy(&mut contents, &mut system::create_file(path, executable)?)?;
    Ok(())
}

/// Like [`write()`], but first deletes any file, link or folder that has the name.
pub(crate) fn replace(path: &Path, contents: &[u8], executable: bool) -> io::Result<()> {
    _ = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
    write(path, contents, executable)
}
