//! Reading an archive without trusting the names in it. Each format is a [`Tree`].

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use zip::ZipArchive;
use zip::result::{ZipError, ZipResult};

use super::PrepareError;
use super::tree::{Item, Kind, Receiver, Tree};

pub(crate) fn is_archive(path: &Path) -> bool {
    path.extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("zip"))
}

/// The top folder of an archive is the empty path.
pub(crate) fn open_archive(file: File) -> Result<Box<dyn Tree>, PrepareError> {
    Ok(Box::new(Zip::open(file).map_err(blame_zip)?))
}

struct Zip {
    zip: Mutex<ZipArchive<BufReader<File>>>,
    /// With their numbers in the zip. They are in order of path, so a folder's are together.
    entries: Vec<(Item, usize)>,
}

impl Zip {
    fn open(file: File) -> ZipResult<Self> {
        let zip = ZipArchive::new(BufReader::new(file))?;
        let mut entries = Vec::new();
        for index in 0..zip.len() {
            let entry = zip.by_index_data(index)?;
            // macOS writes UTF-8 names without saying so.
            let mut item = match str::from_utf8(entry.name_raw()) {
                Ok(name) => item_named(name),
                Err(_) => item_named(&entry.name()?),
            };
            if entry.is_symlink() && item.kind == Kind::File {
                item.kind = Kind::Link;
            }
            entries.push((item, index));
        }
        entries.sort_by(|(first, _), (second, _)| first.path.cmp(&second.path));
        let zip = Mutex::new(zip);
        Ok(Zip { zip, entries })
    }

    /// Where the entries that come after `path` start.
    fn after(&self, path: &Path) -> usize {
        (self.entries).partition_point(|(item, _)| item.path.as_path() <= path)
    }
}

impl Tree for Zip {
    fn list(&self, folder: &Path) -> io::Result<Vec<Item>> {
        let mut items = Vec::new();
        let mut rest = &self.entries[self.after(folder)..];
        while let Some((next, _)) = rest.first()
            && let Ok(within) = next.path.strip_prefix(folder)
        {
            let path: PathBuf = folder.iter().chain(within.iter().take(1)).collect();
            let count = rest.partition_point(|(item, _)| item.path.starts_with(&path));
            // A zip need not list its folders.
            let kind = match &rest[count - 1] {
                (last, _) if last.path == path => last.kind,
                _ => Kind::Folder,
            };
            items.push(Item { path, kind });
            rest = &rest[count..];
        }
        Ok(items)
    }

    fn read(&self, file: &Path, receive: Receiver) -> Result<(), PrepareError> {
        let (_, index) = self.entries[self.after(file) - 1];
        let mut zip = self.zip.lock().unwrap_or_else(PoisonError::into_inner);
        let mut file = zip.by_index(index).map_err(blame_zip)?;
        let is_executable = file.unix_mode().is_some_and(|mode| mode & 0o111 != 0);
        receive(&mut file, is_executable).map_err(PrepareError::copying)
    }

    fn destination(&self, link: &Path) -> Option<PathBuf> {
        let mut path = String::new();
        let read = self.read(link, &mut |contents, _| {
            contents.take(4096).read_to_string(&mut path).map(drop)
        });
        read.ok().map(|()| path.into())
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
fn blame_zip(error: ZipError) -> PrepareError {
    match error {
        ZipError::InvalidArchive(_) | ZipError::Io(_) => {
            PrepareError::NoProgram(format!("the zip is damaged: {error}"))
        }
        // A password or an unusual method says nothing about the work inside.
        _ => PrepareError::Machine(format!("unpack this zip by hand: {error}")),
    }
}
