//! Reading a zip without trusting the names in it.

use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use zip::ZipArchive;
use zip::result::{ZipError, ZipResult};

use super::export::{Item, Kind};
use super::unpack::{Unpacker, is_clutter, refuse_link};
use crate::grade::submission::PrepareError;

pub(super) struct Archive {
    zip: Mutex<ZipArchive<BufReader<File>>>,
    /// In order of path, so that a folder's entries are together.
    entries: Vec<Entry>,
}

struct Entry {
    item: Item,
    index: usize,
    is_link: bool,
}

impl Archive {
    pub(super) fn open(path: &Path) -> ZipResult<Self> {
        let zip = ZipArchive::new(BufReader::new(File::open(path)?))?;
        let mut entries = Vec::new();
        for index in 0..zip.len() {
            let entry = zip.by_index_data(index)?;
            // macOS writes UTF-8 names without saying so.
            let item = match str::from_utf8(entry.name_raw()) {
                Ok(name) => item_named(name),
                Err(_) => item_named(&entry.name()?),
            };
            entries.push(Entry {
                item,
                index,
                is_link: entry.is_symlink(),
            });
        }
        entries.sort_by(|first, second| first.item.cmp(&second.item));
        Ok(Archive {
            zip: Mutex::new(zip),
            entries,
        })
    }

    /// Each entry at or below `path`, with the rest of its own path.
    fn below<'a>(&'a self, path: &'a Path) -> impl Iterator<Item = (&'a Entry, &'a Path)> {
        let first = (self.entries).partition_point(|entry| entry.item.path.as_path() < path);
        (self.entries[first..].iter())
            .map_while(move |entry| Some((entry, entry.item.path.strip_prefix(path).ok()?)))
    }

    /// What is directly inside `folder`, with repeats. A zip need not list its folders.
    pub(super) fn list(&self, folder: &Path) -> Vec<Item> {
        let child = |(entry, rest): (&Entry, &Path)| {
            let path = folder.join(rest.iter().next()?);
            let kind = if path == entry.item.path {
                entry.item.kind
            } else {
                Kind::Folder
            };
            Some(Item { path, kind })
        };
        self.below(folder).filter_map(child).collect()
    }

    /// Copies everything at or below `path` to `name` in a student's folder.
    pub(super) fn copy(
        &self,
        path: &Path,
        name: &Path,
        unpacker: &mut Unpacker,
    ) -> Result<(), PrepareError> {
        let mut zip = self.zip.lock().unwrap_or_else(PoisonError::into_inner);
        for (entry, rest) in self
            .below(path)
            .filter(|(_, rest)| !rest.iter().any(is_clutter))
        {
            let target: PathBuf = name.iter().chain(rest).collect();
            unpacker.count_entry()?;
            match entry.item.kind {
                Kind::Stray => {
                    let name = target.display();
                    return Err(PrepareError::NoProgram(format!(
                        "{name} points outside the submission"
                    )));
                }
                _ if entry.is_link => return Err(refuse_link(&target)),
                Kind::Folder => {}
                Kind::File => {
                    let mut file = zip.by_index(entry.index).map_err(blame_zip)?;
                    let is_executable = file.unix_mode().is_some_and(|mode| mode & 0o100 != 0);
                    unpacker.write(&target, &mut file, is_executable)?;
                }
            }
        }
        Ok(())
    }
}

/// An entry's place. From the first step that would leave the zip, the rest of the name becomes one
/// harmless file name, so that the entry still belongs to the student whose folder it starts in.
fn item_named(name: &str) -> Item {
    // Some Windows programs write backslashes.
    let name = name.replace('\\', "/");
    let steps: Vec<&str> = name.trim_end_matches('/').split('/').collect();
    let mut path = PathBuf::new();
    for (index, &step) in steps.iter().enumerate() {
        let is_drive = step.as_bytes().get(1) == Some(&b':') && (cfg!(windows) || step.len() == 2);
        if step == ".." || is_drive || (index == 0 && step.is_empty() && steps.len() > 1) {
            path.push(steps[index..].join("∕").replace(':', "∶"));
            return Item {
                path,
                kind: Kind::Stray,
            };
        }
        path.extend(Some(step).filter(|step| !matches!(*step, "" | ".")));
    }
    let kind = if name.ends_with('/') {
        Kind::Folder
    } else {
        Kind::File
    };
    Item { path, kind }
}

/// Whose fault an unreadable zip is.
pub(super) fn blame_zip(error: ZipError) -> PrepareError {
    match error {
        ZipError::InvalidArchive(_) | ZipError::Io(_) => {
            PrepareError::NoProgram(format!("the zip is damaged: {error}"))
        }
        // A password or an unusual method says nothing about the work inside.
        _ => PrepareError::Machine(format!("unpack this zip by hand: {error}")),
    }
}
