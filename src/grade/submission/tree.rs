//! One way to read files, whether they are in a folder or in an archive.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::PrepareError;
use crate::grade::run::{disk, open_plain_file};

/// Somewhere that submitted files are kept. It is only ever read, and no link is followed.
pub(crate) trait Tree: Sync {
    /// What is directly inside `folder`, in order of name.
    fn list(&self, folder: &Path) -> io::Result<Vec<Item>>;

    /// Opens a file, and passes it to `receive`.
    fn read(&self, file: &Path, receive: Receiver) -> Result<(), PrepareError>;

    /// The path that a link holds.
    fn destination(&self, link: &Path) -> Option<PathBuf>;
}

/// Takes a file's contents, and whether it is executable.
pub(crate) type Receiver<'a> = &'a mut dyn FnMut(&mut dyn Read, bool) -> io::Result<()>;

/// A file, folder or link in a [`Tree`].
#[derive(Clone, Debug)]
pub(crate) struct Item {
    pub path: PathBuf,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    File,
    Folder,
    Link,
    /// An entry that names a place outside its archive.
    Stray,
}

impl Item {
    /// The item at a path. `None` for a device or a pipe.
    pub(super) fn on_disk(path: PathBuf) -> io::Result<Option<Self>> {
        let kind = match fs::symlink_metadata(&path)? {
            found if found.is_file() => Kind::File,
            found if found.is_dir() => Kind::Folder,
            found if found.is_symlink() => Kind::Link,
            _ => return Ok(None),
        };
        Ok(Some(Item { path, kind }))
    }
}

/// This machine's files, by their real paths.
pub(crate) struct Disk;

impl Tree for Disk {
    fn list(&self, folder: &Path) -> io::Result<Vec<Item>> {
        let mut items = Vec::new();
        for entry in fs::read_dir(folder)? {
            items.extend(Item::on_disk(entry?.path())?);
        }
        items.sort_by(|first, second| first.path.cmp(&second.path));
        Ok(items)
    }

    fn read(&self, file: &Path, receive: Receiver) -> Result<(), PrepareError> {
        let mut file = open_plain_file(file).map_err(PrepareError::copying)?;
        let is_executable = disk::is_executable(&file.metadata()?);
        receive(&mut file, is_executable).map_err(PrepareError::copying)
    }

    fn destination(&self, link: &Path) -> Option<PathBuf> {
        fs::read_link(link).ok()
    }
}
