//! One file or folder at the top of a download, and what its name says.

use std::io::Read;
use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use crate::files;
use crate::grade::submission::RunOptions;
use crate::grade::submission::tree::{Item, Tree};

/// One file or folder at the top of a download, with the parts of its name.
pub(super) struct Entry {
    pub item: Item,
    /// The same for all of one student's entries, and for nobody else's.
    pub owner: String,
    /// The student's name, as the system wrote it.
    pub name: String,
    pub id: Option<String>,
    /// For each person who handed it in, the names and accounts that they are known by, the surest
    /// first.
    pub people: Vec<Vec<String>>,
    pub is_late: bool,
    /// When it was handed in, as the system wrote it.
    pub attempt: String,
    /// Canvas's number for the file.
    pub upload: Option<u64>,
    /// Its name in the submission. It is empty for a folder that is the submission.
    pub file: String,
}

/// The download that the entries are in, and how its programs will be run.
pub(super) struct DownloadContext<'a> {
    pub tree: &'a dyn Tree,
    pub folder: &'a Path,
    pub running: &'a RunOptions,
}

impl DownloadContext<'_> {
    /// The start of a file, if it can be read.
    pub(super) fn text(&self, file: &Path, most_bytes: u64) -> Option<String> {
        let mut bytes = Vec::new();
        let read = self.tree.read(file, &mut |contents, _| {
            contents.take(most_bytes).read_to_end(&mut bytes).map(drop)
        });
        read.ok().map(|()| files::decode(&bytes))
    }
}

/// An item's name, with each accent joined to its letter, since macOS spells one as two characters.
pub(super) fn file_name(item: &Item) -> String {
    let name = item.path.file_name().unwrap_or_default();
    name.to_string_lossy().nfc().collect()
}

/// Whether a name can be given to a file without moving it out of its folder.
pub(super) fn is_plain_name(name: &str) -> bool {
    Path::new(name).file_name().is_some_and(|last| last == name)
}
