//! The ledger: the marks that the last run published, and all that each depended on.
//!
//! It is replaced in the same step as the reports, so it always describes the marks that the
//! instructor has seen. It is stored as JSON, so its fields' names must not change.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

use serde::{Deserialize, Serialize};

use super::adjust::Decisions;
use super::copies::WorkFingerprint;
use super::intake::{DownloadLayout, Identity};
use super::sheets::Uploads;
use crate::files;

/// Raise this, and migrate, when an older ledger would be misread.
const FORMAT: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Ledger {
    format: u32,
    /// By the name of the student's stored result.
    pub marks: BTreeMap<String, PublishedMark>,
    /// The `--late-penalty` of the last run over a whole download, which `--student` falls back on.
    pub late_penalty: Option<f64>,
    /// The system and the column's heading of the last gradebook, a copy of which is kept.
    pub gradebook: Option<(DownloadLayout, String)>,
    pub uploads: Uploads,
    /// The changes of each run that made any, oldest first.
    pub history: Vec<Vec<Change>>,
}

/// One student's mark, as the reports showed it.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct PublishedMark {
    pub who: Identity,
    /// What the reports called them.
    pub name: String,
    /// The name of their page and of the copy of their work. It is kept for the whole term.
    pub file_name: Option<String>,
    pub basis: MarkBasis,
    pub decisions: Decisions,
    /// The score that the suite gave.
    pub automatic: Option<f64>,
    /// The score that counts.
    pub score: Option<f64>,
    pub max_score: f64,
    /// A score and its maximum that went into an `upload.csv` before there was a ledger.
    pub uploaded: Option<[f64; 2]>,
}

/// What an automatic score came from. Parts are `None` if the ledger was rebuilt from a folder that
/// had none.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct MarkBasis {
    /// The path of the download.
    pub origin: String,
    pub work: Option<WorkFingerprint>,
    /// The suite's fingerprint.
    pub suite: Option<String>,
    /// The suite's title, by which we know that it is the same assignment after an edit.
    pub title: Option<String>,
    /// The flags that can change a result.
    pub flags: Option<Vec<String>>,
}

/// A mark that a run changed, in words.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Change {
    pub name: String,
    pub from: String,
    pub to: String,
    pub why: String,
}

impl Ledger {
    /// `None` if there is none, or it is damaged. The error is a usage message.
    pub(super) fn load(file: &Path) -> Result<Option<Self>, String> {
        #[derive(Deserialize)]
        struct Header {
            format: u32,
        }
        let bytes = match fs::read(file) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            read => read.map_err(|error| format!("{}: {error}", file.display()))?,
        };
        if serde_json::from_slice(&bytes).is_ok_and(|header: Header| header.format > FORMAT) {
            return Err(format!("{} is from a newer parlour", file.display()));
        }
        Ok(serde_json::from_slice(&bytes).ok())
    }

    pub(super) fn save(&mut self, file: &Path) -> io::Result<()> {
        self.format = FORMAT;
        files::write_atomically(file, &serde_json::to_vec(self)?)
    }
}

impl PublishedMark {
    /// Whether the two marks are known to be for different work.
    pub(super) fn has_other_work_than(&self, other: &PublishedMark) -> bool {
        let works = self.basis.work.as_ref().zip(other.basis.work.as_ref());
        works.is_some_and(|(one, other)| !one.is_same_as(other))
    }

    /// Whether their line in `overrides.csv` was written for other work than was marked.
    pub(super) fn has_outdated_line(&self) -> bool {
        self.decisions.is_outdated(self.basis.work.as_ref())
    }
}
