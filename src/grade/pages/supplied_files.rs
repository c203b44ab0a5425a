//! Reading the files that a page's `files=` gives to a program, and refusing any that it must not
//! have.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use walkdir::WalkDir;

use crate::files;
use crate::grade::run::{MIB, disk};
use crate::grade::submission::SuppliedFile;
use crate::transcript::{FormatError, Page, Settings};

const MAX_FILES: usize = 5_000;
const MAX_BYTES: u64 = 64 * MIB;

/// Reads the files that a suite supplies. Each is read once, however many cases have it.
pub(super) struct SuppliedFileReader {
    /// The suite's folder, with links followed.
    folder: PathBuf,
    /// The pages that have cases, which a program must never be given.
    pages_with_cases: Vec<PathBuf>,
    /// The files that have been read, by their real paths.
    read: HashMap<PathBuf, SuppliedFile>,
    /// Their total size.
    bytes: u64,
}

impl SuppliedFileReader {
    pub(super) fn new(folder: &Path, pages: &[Page]) -> io::Result<Self> {
        let with_cases = pages.iter().filter(|page| !page.cases.is_empty());
        Ok(SuppliedFileReader {
            folder: files::real_path(folder)?,
            pages_with_cases: with_cases
                .flat_map(|page| files::real_path(&page.file))
                .collect(),
            read: HashMap::new(),
            bytes: 0,
        })
    }

    /// The files that a case's `files=` names, each with its path on disk. A folder stands for all
    /// the files in it.
    pub(super) fn of(
        &mut self,
        page: &Path,
        settings: &Settings,
    ) -> Result<Vec<(PathBuf, SuppliedFile)>, FormatError> {
        let mut found = Vec::new();
        for name in &settings.files {
            self.add(folder_of(page), Path::new(name), &mut found)
                .map_err(|why| {
                    FormatError::new(
                        page,
                        Some(settings.files_line),
                        format!("cannot supply {name:?}: {why}"),
                    )
                })?;
        }
        Ok(found)
    }

    /// Adds the file with this name in the folder `beside`, or all the files below it.
    fn add(
        &mut self,
        beside: &Path,
        name: &Path,
        found: &mut Vec<(PathBuf, SuppliedFile)>,
    ) -> io::Result<()> {
        if name.has_root() {
            return Err(io::Error::other(
                "give its path from the page, inside the suite's folder",
            ));
        }
        self.checked_real_path(&beside.join(name))?;
        if name.as_os_str().is_empty() || !beside.join(name).exists() {
            return Err(io::Error::other(
                "no file or folder beside the page has this name",
            ));
        }
        let entries = WalkDir::new(beside.join(name))
            .follow_links(true)
            .sort_by_file_name();
        let is_wanted = |entry: &walkdir::DirEntry| {
            entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
        };
        for entry in entries.into_iter().filter_entry(is_wanted) {
            let path = entry?.into_path();
            let real = self.checked_real_path(&path)?;
            if !path.is_dir() {
                let name = working_name(path.strip_prefix(beside).unwrap_or(&path));
                let file = SuppliedFile {
                    name,
                    ..self.contents(real)?
                };
                found.push((path, file));
            }
        }
        Ok(())
    }

    /// A path with its links followed. It is an error if that is outside the suite's folder, or
    /// holds one of its pages.
    fn checked_real_path(&self, path: &Path) -> io::Result<PathBuf> {
        let real = files::real_path(path)?;
        if !real.starts_with(&self.folder) {
            return Err(io::Error::other("it leads outside the suite's folder"));
        }
        if self
            .pages_with_cases
            .iter()
            .any(|page| page.starts_with(&real))
        {
            return Err(io::Error::other(
                "that would give the program a page of the suite",
            ));
        }
        Ok(real)
    }

    /// The file at a real path, which the caller must name.
    fn contents(&mut self, real: PathBuf) -> io::Result<SuppliedFile> {
        if let Some(known) = self.read.get(&real) {
            return Ok(known.clone());
        }
        let about = fs::metadata(&real)?;
        self.bytes += about.len();
        if self.bytes > MAX_BYTES || self.read.len() == MAX_FILES {
            let most = MAX_BYTES / MIB;
            return Err(io::Error::other(format!(
                "a suite can supply at most {MAX_FILES} files and {most} MiB"
            )));
        }
        let file = SuppliedFile {
            name: PathBuf::new(),
            contents: files::read_bytes(&real, MAX_BYTES)?.into(),
            is_executable: disk::is_executable(&about),
        };
        Ok(self.read.entry(real).or_insert(file).clone())
    }
}

/// The folder that a file is in, which is `.` for a bare name.
pub(super) fn folder_of(file: &Path) -> &Path {
    let parent = file
        .parent()
        .filter(|parent| !parent.as_os_str().is_empty());
    parent.unwrap_or(Path::new("."))
}

/// A path without its steps upwards, so that `../data/a.csv` is supplied as `data/a.csv`.
fn working_name(path: &Path) -> PathBuf {
    let mut name = PathBuf::new();
    for step in path.components() {
        match step {
            Component::Normal(step) => name.push(step),
            Component::ParentDir => _ = name.pop(),
            _ => {}
        }
    }
    name
}
