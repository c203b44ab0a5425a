//! A class as it was downloaded: a folder or a zip, which look alike from here.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::archive::Archive;
use super::unpack::{Unpacker, blame, is_clutter, is_litter, refuse_link};
use crate::grade::run::disk;
use crate::grade::submission::PrepareError;

pub(super) enum Export {
    Folder(PathBuf),
    Zip(Archive),
}

/// A file or folder, by its path within the export.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Item {
    pub path: PathBuf,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    File,
    Folder,
    /// A zip entry that names a place outside the zip.
    Stray,
}

impl Export {
    pub(super) fn open(path: &Path) -> Result<Self, String> {
        let found = fs::metadata(path).map_err(|error| error.to_string())?;
        if found.is_dir() {
            return Ok(Export::Folder(path.to_owned()));
        }
        let archive = found.is_file().then(|| Archive::open(path));
        match archive {
            Some(Ok(archive)) => Ok(Export::Zip(archive)),
            Some(Err(error)) => Err(format!("a class must be a folder or a zip ({error})")),
            None => Err("a class must be a folder or a zip".to_owned()),
        }
    }

    /// What is directly inside `folder`, in order and without litter.
    pub(super) fn list(&self, folder: &Path) -> io::Result<Vec<Item>> {
        let mut items = Vec::new();
        match self {
            Export::Zip(archive) => items = archive.list(folder),
            Export::Folder(root) => {
                for entry in fs::read_dir(root.join(folder))? {
                    let entry = entry?;
                    let kind = if entry.file_type()?.is_dir() {
                        Kind::Folder
                    } else {
                        Kind::File
                    };
                    items.push(Item {
                        path: folder.join(entry.file_name()),
                        kind,
                    });
                }
            }
        }
        items.retain(|item| !item.path.file_name().is_some_and(is_litter));
        items.sort();
        items.dedup();
        Ok(items)
    }

    /// Copies an item, and everything in it, to `name` in a student's folder.
    pub(super) fn copy(
        &self,
        item: &Item,
        name: &Path,
        unpacker: &mut Unpacker,
    ) -> Result<(), PrepareError> {
        match self {
            Export::Zip(archive) => archive.copy(&item.path, name, unpacker),
            Export::Folder(root) => copy_tree(&root.join(&item.path), name, unpacker),
        }
    }
}

fn copy_tree(source: &Path, name: &Path, unpacker: &mut Unpacker) -> Result<(), PrepareError> {
    let walk = WalkDir::new(source)
        .follow_root_links(false)
        .sort_by_file_name();
    for entry in walk
        .into_iter()
        .filter_entry(|entry| entry.depth() == 0 || !is_clutter(entry.file_name()))
    {
        let entry = entry.map_err(|error| blame(error.into()))?;
        let inner = entry.path().strip_prefix(source).unwrap_or(entry.path());
        let target: PathBuf = name.iter().chain(inner).collect();
        unpacker.count_entry()?;
        if entry.file_type().is_file() {
            let mut file = File::open(entry.path()).map_err(blame)?;
            let is_executable = disk::is_executable(&file.metadata()?);
            unpacker.write(&target, &mut file, is_executable)?;
        } else if !entry.file_type().is_dir() {
            return Err(refuse_link(&target));
        }
    }
    Ok(())
}
