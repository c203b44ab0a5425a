//! A student, and what they handed in.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::layout::Layout;
use crate::grade::submission::is_archive;
use crate::grade::submission::tree::{Item, Kind};

/// All that the download says about a student or a group.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Identity {
    /// Unique within the class.
    pub name: String,
    /// What the system of this `layout` knows them by.
    pub id: Option<String>,
    pub layout: Layout,
    /// Each person, by all that they are known by, the surest first.
    pub people: Vec<Vec<String>>,
    pub is_late: bool,
    /// Canvas's number for one of their files.
    pub upload: Option<u64>,
    pub earlier_attempts: usize,
    /// Why these may not be the right files, in which case a lost mark would be a guess.
    pub doubt: Option<String>,
}

impl Identity {
    /// Whether two downloads mean the same student.
    pub(crate) fn is(&self, other: &Identity) -> bool {
        match (&self.id, &other.id) {
            (Some(id), Some(its)) if self.layout == other.layout => id == its,
            _ => self.name == other.name,
        }
    }
}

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

/// The student that an instructor means by a name or an id. The error is a usage message.
pub(crate) fn find_named<'all>(
    typed: &str,
    class: &[&'all Identity],
) -> Result<&'all Identity, String> {
    // Our own files put a `'` before what looks like a formula, and a spreadsheet may keep it.
    let loose = |text: &str| {
        let text = crate::text::printable(text)
            .to_lowercase()
            .replace('\'', "");
        Vec::from_iter(text.split_whitespace())
            .join(" ")
            .nfc()
            .collect::<String>()
    };
    let wanted = loose(typed);
    let tests: [&dyn Fn(&Identity) -> bool; 3] = [
        &|who| who.name == typed,
        &|who| loose(&who.name) == wanted,
        &|who| who.id.as_deref().map(loose).as_ref() == Some(&wanted),
    ];
    for test in tests {
        match Vec::from_iter(class.iter().filter(|who| test(who)))[..] {
            [] => {}
            [only] => return Ok(only),
            [one, other, ..] => {
                let (one, other) = (&one.name, &other.name);
                return Err(format!("{typed:?} could be {one:?} or {other:?}"));
            }
        }
    }
    let likeness = |who: &Identity| strsim::jaro_winkler(&loose(&who.name), &wanted);
    let nearest = (class.iter()).max_by(|one, other| likeness(one).total_cmp(&likeness(other)));
    Err(match nearest.filter(|who| likeness(who) > 0.8) {
        Some(who) => format!(
            "no student is called {typed:?}; did you mean {:?}?",
            who.name
        ),
        None => format!("no student is called {typed:?}"),
    })
}
