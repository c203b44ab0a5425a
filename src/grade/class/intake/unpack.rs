//! Filling one student's folder, within limits.

use std::ffi::OsStr;
use std::fs;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use super::archive::{Archive, blame_zip};
use crate::grade::run::disk;
use crate::grade::submission::PrepareError;

const MAX_MEBIBYTES: u64 = 64;
const MAX_ENTRIES: usize = 2000;
const MAX_ZIP_DEPTH: usize = 3;

/// What systems and editors leave in any folder. It is never a student.
const LITTER: &[&str] = &[
    "__MACOSX",
    ".DS_Store",
    "Thumbs.db",
    "desktop.ini",
    "submission_metadata.yml",
    ".git",
    ".gitignore",
    ".gitkeep",
    ".idea",
    ".vscode",
    "__pycache__",
];

/// Folders that tools fill, often with links and with more than the limits allow.
const GENERATED: &[&str] = &["target", "venv", ".venv", "node_modules"];

pub(super) fn is_litter(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b"._") || LITTER.iter().any(|litter| name == *litter)
}

/// Whether something inside a submission is no part of the student's work.
pub(super) fn is_clutter(name: &OsStr) -> bool {
    is_litter(name) || GENERATED.iter().any(|folder| name == *folder)
}

pub(super) fn is_zip(path: &Path) -> bool {
    path.extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("zip"))
}

fn is_source(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    ["py", "java", "c", "cc", "cpp", "rs", "js"]
        .iter()
        .any(|known| ending.eq_ignore_ascii_case(known))
}

pub(super) fn refuse_link(path: &Path) -> PrepareError {
    PrepareError::NoProgram(format!(
        "{} is a link or a device, not a file",
        path.display()
    ))
}

/// Whose fault a failed copy is.
pub(super) fn blame(error: io::Error) -> PrepareError {
    use ErrorKind::*;
    match error.kind() {
        // Names that clash or cannot exist, and contents that do not decompress.
        AlreadyExists | NotADirectory | IsADirectory | InvalidFilename | InvalidInput
        | InvalidData | UnexpectedEof => {
            PrepareError::NoProgram(format!("the submission is damaged: {error}"))
        }
        kind => PrepareError::Machine(format!("the submission could not be copied: {kind}")),
    }
}

pub(super) struct Unpacker<'a> {
    folder: &'a Path,
    files: Vec<PathBuf>,
    entries: usize,
    bytes_left: u64,
}

impl<'a> Unpacker<'a> {
    pub(super) fn new(folder: &'a Path) -> Self {
        Unpacker {
            folder,
            files: Vec::new(),
            entries: 0,
            bytes_left: (MAX_MEBIBYTES << 20) + 1,
        }
    }

    pub(super) fn count_entry(&mut self) -> Result<(), PrepareError> {
        self.entries += 1;
        if self.entries > MAX_ENTRIES {
            return Err(PrepareError::NoProgram(format!(
                "the submission has over {MAX_ENTRIES} files"
            )));
        }
        Ok(())
    }

    /// Counts the bytes as they come, since a zip can lie about its sizes.
    pub(super) fn write(
        &mut self,
        name: &Path,
        contents: &mut dyn Read,
        is_executable: bool,
    ) -> Result<(), PrepareError> {
        let path = self.folder.join(name);
        let mut contents = contents.take(self.bytes_left);
        (fs::create_dir_all(path.parent().unwrap_or(self.folder)))
            .and_then(|()| disk::write(&path, &mut contents, is_executable))
            .map_err(blame)?;
        self.bytes_left = contents.limit();
        if self.bytes_left == 0 {
            return Err(PrepareError::NoProgram(format!(
                "the submission is over {MAX_MEBIBYTES} MiB"
            )));
        }
        self.files.push(name.to_owned());
        Ok(())
    }

    /// Opens any zips that hold the work.
    pub(super) fn finish(mut self) -> Result<(), PrepareError> {
        // A zip beside a program is a backup, or data.
        for _ in 0..MAX_ZIP_DEPTH {
            if self.files.iter().any(|file| is_source(file)) {
                break;
            }
            let zips: Vec<PathBuf> = self.files.extract_if(.., |file| is_zip(file)).collect();
            for name in zips {
                let archive = Archive::open(&self.folder.join(&name)).map_err(blame_zip)?;
                fs::remove_file(self.folder.join(&name))?;
                archive.copy(Path::new(""), &name.with_extension(""), &mut self)?;
            }
        }
        if self.files.is_empty() {
            return Err(PrepareError::NoProgram(
                "the submission is empty".to_owned(),
            ));
        }
        Ok(())
    }
}
