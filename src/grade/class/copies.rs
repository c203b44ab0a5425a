//! `submissions/NAME/`: each student's work as it was marked, and how to tell it from other work.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::intake::is_receipt;
use crate::files::real_path;
use crate::grade::run::MIB;
use crate::grade::submission::tree::{Item, Kind};
use crate::grade::submission::{
    Fingerprint, Listing, RunOptions, Submission, is_archive, is_litter,
};

/// The most that is kept of an archive that cannot be unpacked.
const MOST_BYTES: u64 = 64 * MIB;

/// Fingerprints of one piece of work, as far as each could be taken.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct WorkFingerprint {
    /// Of the bytes in the download.
    pub handed_in: Option<String>,
    /// Of the files' names and contents, which stay the same however they are packed.
    pub unpacked: Option<String>,
    /// Of its source code alone, which is all that the first release kept.
    text: Option<String>,
}

impl WorkFingerprint {
    /// Only the fingerprint of the source code. The caller adds the others if it has them.
    pub(super) fn of_text(listing: &Listing) -> Self {
        WorkFingerprint {
            handed_in: None,
            unpacked: None,
            text: listing.likeness.clone(),
        }
    }

    /// Whether it is the same work, by the best fingerprints that both have.
    pub(super) fn is_same_as(&self, other: &WorkFingerprint) -> bool {
        let same =
            |one: &Option<String>, other: &Option<String>| Some(one.as_ref()? == other.as_ref()?);
        match (
            same(&self.handed_in, &other.handed_in),
            same(&self.unpacked, &other.unpacked),
        ) {
            (None, None) => self.text == other.text,
            (packed, unpacked) => packed == Some(true) || unpacked == Some(true),
        }
    }

    /// Whether a folder still holds this work, and nothing else.
    pub(super) fn is_in(&self, folder: &Path) -> bool {
        self.unpacked.is_some() && self.unpacked == fingerprint(folder).ok()
    }
}

/// Unpacks work into a new folder, and returns its fingerprint unless it could not all be unpacked.
pub(super) fn make(
    work: &Submission,
    folder: &Path,
    running: &RunOptions,
) -> io::Result<Option<String>> {
    let folder = real_path(folder)?;
    if work.unpack(&folder, running).is_ok() {
        return fingerprint(&folder).map(Some);
    }
    fs::create_dir_all(&folder)?;
    // The instructor will want to try a damaged archive themselves. The marksheet has the cause.
    if fs::read_dir(&folder)?.next().is_none()
        && let Some((archive, name)) = first_archive(work)
    {
        let copy = folder.join(name);
        _ = work.tree.read(&archive.path, &mut |contents, _| {
            io::copy(&mut contents.take(MOST_BYTES), &mut File::create(&copy)?).map(drop)
        });
    }
    Ok(None)
}

/// An archive that was handed in by itself or at the top of a folder, and its name.
fn first_archive(work: &Submission) -> Option<(Item, std::ffi::OsString)> {
    let mut files = Vec::new();
    for (item, name) in &work.parts {
        match item.kind {
            Kind::Folder => {
                let inside = work.tree.list(&item.path).unwrap_or_default().into_iter();
                files.extend(inside.map(|item| (item.clone(), item.path)));
            }
            _ => files.push((item.clone(), name.clone())),
        }
    }
    let mut files = files.into_iter();
    let (item, name) = files.find(|(item, name)| item.kind == Kind::File && is_archive(name))?;
    Some((item, name.file_name()?.to_owned()))
}

/// The fingerprint of the names and contents of the files in a copy.
fn fingerprint(folder: &Path) -> io::Result<String> {
    // Running a copy by hand leaves litter such as `__pycache__`.
    let is_work = |entry: &walkdir::DirEntry| {
        let path = entry.path().to_owned();
        let kind = Kind::File;
        entry.depth() == 0 || !is_litter(&Item { path, kind })
    };
    let mut print = Fingerprint::default();
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
    for entry in entries.filter_entry(is_work) {
        let entry = entry?;
        if !entry.file_type().is_file() {
            continue;
        }
        for step in entry.path().strip_prefix(folder).into_iter().flatten() {
            print.add(step.as_encoded_bytes());
        }
        // A receipt states the current grade, so it changes when we upload one.
        if !is_receipt(entry.path()) {
            print.add_stream(File::open(entry.path())?)?;
        }
    }
    Ok(print.finish())
}
