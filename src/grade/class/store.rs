//! Each student's result, kept as it is finished. One that cannot be read is simply made again.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::intake::Identity;
use crate::files;
use crate::grade::Grader;
use crate::grade::report::marksheet::Marksheet;
use crate::grade::submission::{Fingerprint, Listing, Submission, fingerprint_of};

/// Raise this when an older record would be misread.
pub(super) const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
pub(super) struct Record {
    pub format: u32,
    /// The fingerprint of all that the result depends on, if the submission has one.
    pub key: Option<String>,
    /// The fingerprint of the suite alone.
    pub suite: String,
    /// The download that the work was in.
    pub origin: String,
    pub who: Identity,
    /// Before any penalty or override.
    pub sheet: Marksheet,
    pub listing: Listing,
}

pub(super) struct Store {
    folder: PathBuf,
    pub suite: String,
    /// The fingerprint of the suite, the flags and this program.
    basis: String,
}

impl Store {
    pub(super) fn new(folder: PathBuf, grader: &Grader) -> io::Result<Self> {
        fs::create_dir_all(&folder)?;
        let suite = suite_fingerprint(grader)?;
        let mut basis = Fingerprint::default();
        basis.add(&suite);
        basis.add(env!("CARGO_PKG_VERSION"));
        grader.words().for_each(|word| basis.add(word));
        basis.add(format!("{:?}", grader.running.user));
        // Two builds with one version number can mark differently.
        let us = std::env::current_exe().ok();
        for path in us.iter().chain(&grader.running.allow_read) {
            for entry in WalkDir::new(path).sort_by_file_name().into_iter().flatten() {
                let stamp = entry.metadata().map(|file| (file.len(), file.modified()));
                basis.add(format!("{:?} {stamp:?}", entry.file_name()));
            }
        }
        let basis = basis.finish();
        Ok(Store {
            folder,
            suite,
            basis,
        })
    }

    pub(super) fn key(&self, work: &Submission) -> Option<String> {
        Some(Fingerprint::of([&self.basis, &fingerprint_of(work)?]))
    }

    pub(super) fn file_of(&self, who: &Identity) -> PathBuf {
        let name = Fingerprint::of([&who.name, who.id.as_deref().unwrap_or_default()]);
        self.folder.join(format!("{}.json", &name[..32]))
    }

    pub(super) fn load(file: &Path) -> Option<Record> {
        let record: Record = serde_json::from_slice(&fs::read(file).ok()?).ok()?;
        (record.format == FORMAT).then_some(record)
    }

    pub(super) fn save(&self, record: &Record) -> io::Result<()> {
        let (file, text) = (self.file_of(&record.who), serde_json::to_vec(record)?);
        // Only an earlier result is worth a wait for the disk, since its download may be gone.
        match file.exists() {
            true => files::write_atomically(&file, &text),
            false => fs::write(file, text),
        }
    }

    /// The files in the store other than these, in order.
    pub(super) fn files_besides(&self, known: &HashSet<PathBuf>) -> io::Result<Vec<PathBuf>> {
        let files = fs::read_dir(&self.folder)?.map(|entry| Ok(entry?.path()));
        let mut files = files.collect::<io::Result<Vec<_>>>()?;
        files.retain(|file| !known.contains(file));
        files.sort();
        Ok(files)
    }
}

fn suite_fingerprint(grader: &Grader) -> io::Result<String> {
    let mut print = Fingerprint::default();
    print.add(serde_json::to_vec(&grader.suite.outline())?);
    let paths = grader.suite.private_files();
    // The folder that holds the pages may hold anything else as well, even the reports.
    let holds_others =
        |path: &PathBuf| (paths.iter()).any(|other| other != path && other.starts_with(path));
    for path in paths.iter().filter(|path| !holds_others(path)) {
        for entry in WalkDir::new(path).sort_by_file_name().into_iter().flatten() {
            if entry.path().is_file() {
                print.add_stream(File::open(entry.path())?)?;
            }
        }
    }
    Ok(print.finish())
}
