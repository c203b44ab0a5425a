//! Which of a student's attempts counts.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::entry::{DownloadContext, Entry};
use super::layout::{DownloadLayout, NamingScheme};
use super::metadata::is_receipt;
use super::student::{Identity, Student};
use crate::grade::submission::is_litter;
use crate::grade::submission::tree::Kind;

/// Attempts are compared by at most this many of their files and folders.
const MOST_COMPARED: usize = 5_000;

/// A student and their last attempt, from all of their entries. If that may be the wrong attempt,
/// or only part of their program, their identity says so in its `doubt`.
pub(super) fn latest(
    mut entries: Vec<Entry>,
    system: &NamingScheme,
    context: &DownloadContext,
) -> Option<Student> {
    let order = |entry: &Entry| (system.order)(&entry.attempt);
    entries.sort_by_cached_key(|entry| (order(entry), entry.attempt.clone(), entry.upload));
    let attempts = BTreeSet::from_iter(entries.iter().map(|entry| &entry.attempt)).len();
    let is_unordered = attempts > 1 && entries.iter().any(|entry| order(entry).is_none());
    let is_late = entries.iter().any(|entry| entry.is_late);
    let attempt = entries.last()?.attempt.clone();
    let (mut entries, earlier): (Vec<Entry>, Vec<Entry>) =
        (entries.into_iter()).partition(|entry| entry.attempt == attempt);
    let doubt = match is_unordered {
        true => Some(format!(
            "the dates of {attempts} attempts cannot be read; this one is {attempt}"
        )),
        false => left_behind(&earlier, &entries, context).map(|file| {
            format!(
                "an earlier attempt has {}, which the last lacks",
                file.display()
            )
        }),
    };
    let last = entries.last()?;
    let who = Identity {
        id: last.id.clone(),
        layout: system.layout,
        people: last.people.clone(),
        is_late,
        upload: last.upload,
        earlier_attempts: attempts - 1,
        doubt,
        is_doubt_decisive: is_unordered,
        file_prefix: (system.layout == DownloadLayout::Blackboard).then(|| last.owner.clone()),
        ..Identity::named(&last.name)
    };
    // Only two downloads that were unpacked together can give two files one name.
    let mut names = BTreeSet::new();
    entries.reverse();
    entries.retain(|entry| entry.file.is_empty() || names.insert(entry.file.clone()));
    let part = |entry: Entry| (entry.item, entry.file.into());
    let parts = entries.into_iter().map(part).collect();
    Some(Student { who, parts })
}

/// A file that only an earlier attempt has. Some students hand in a program one file at a time.
fn left_behind(earlier: &[Entry], last: &[Entry], context: &DownloadContext) -> Option<PathBuf> {
    if earlier.is_empty() {
        return None;
    }
    let [earlier, last] = [earlier, last].map(|entries| file_names(entries, context));
    earlier.difference(&last).next().cloned()
}

/// The names of the files in these entries, and in any folders among them.
fn file_names(entries: &[Entry], context: &DownloadContext) -> BTreeSet<PathBuf> {
    let part = |entry: &Entry| (entry.item.clone(), Path::new(&entry.file).to_owned());
    let mut parts = Vec::from_iter(entries.iter().map(part));
    let mut names = BTreeSet::new();
    for _ in 0..MOST_COMPARED {
        let Some((item, name)) = parts.pop() else {
            break;
        };
        if item.kind == Kind::Folder {
            let inside = context.tree.list(&item.path).unwrap_or_default();
            for item in inside.into_iter().filter(|item| !is_litter(item)) {
                let name = name.join(item.path.file_name().unwrap_or_default());
                parts.push((item, name));
            }
        } else if !is_receipt(&name) {
            names.insert(name);
        }
    }
    names
}
