//! A student, and what they handed in.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::layout::DownloadLayout;
use crate::grade::submission::is_archive;
use crate::grade::submission::tree::{Item, Kind};

/// All that the download says about a student or a group.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Identity {
    /// Two students in one download can have the same name only if they have ids.
    pub name: String,
    /// What the system of this `layout` knows them by.
    pub id: Option<String>,
    pub layout: DownloadLayout,
    /// For each person who handed it in, the names and accounts that they are known by, the surest
    /// first.
    pub people: Vec<Vec<String>>,
    pub is_late: bool,
    /// Canvas's number for one of their files.
    pub upload: Option<u64>,
    pub earlier_attempts: usize,
    /// Why these may not be the right files, in which case a lost mark would be a guess.
    pub doubt: Option<String>,
    /// Whether even full marks would be a guess, as when we cannot tell which attempt is the last.
    #[serde(default)]
    pub is_doubt_decisive: bool,
    /// Blackboard's `TITLE_USERNAME`, with which the names of their files start.
    #[serde(default)]
    pub file_prefix: Option<String>,
}

impl Identity {
    /// Someone of whom only the name is known.
    pub(crate) fn named(name: &str) -> Self {
        Identity {
            name: name.to_owned(),
            id: None,
            layout: DownloadLayout::Plain,
            people: vec![vec![name.to_owned()]],
            is_late: false,
            upload: None,
            earlier_attempts: 0,
            doubt: None,
            is_doubt_decisive: false,
            file_prefix: None,
        }
    }
}

/// A student in the download, and where their work is in it.
pub(crate) struct Student {
    pub who: Identity,
    /// Each file or folder, and its name within the submission.
    pub(super) parts: Vec<(Item, PathBuf)>,
}

impl Student {
    /// What the student would call their program on a command line.
    pub(crate) fn program_name(&self) -> String {
        match self.parts.as_slice() {
            [(item, name)] if item.kind == Kind::File && !is_archive(name) => {
                Path::new(".").join(name).display().to_string()
            }
            _ => ".".to_owned(),
        }
    }
}
