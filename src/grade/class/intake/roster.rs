//! Deciding which course system a download came from, and so which files are whose.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use super::attempts;
use super::entry::{DownloadContext, Entry, file_name};
use super::layout::{DownloadLayout, NAMING_SCHEMES};
use super::student::{Identity, Student};
use crate::grade::submission::archive_stem;
use crate::grade::submission::tree::{Item, Kind};

/// The students in a download.
pub(super) struct Roster {
    /// In order of name.
    pub students: Vec<Student>,
    /// The layout, and anything that did not fit it, for the instructor.
    pub layout_notice: String,
}

/// The students who handed in these items. Unless a layout is `chosen`, the one that fits the most
/// names is used. An item that does not fit is a student by itself. The error is a usage message.
pub(super) fn find(
    mut items: Vec<Item>,
    chosen: Option<DownloadLayout>,
    context: &DownloadContext,
) -> Result<Roster, String> {
    let allowed = NAMING_SCHEMES.iter();
    let allowed = allowed.filter(|system| chosen.is_none_or(|layout| layout == system.layout));
    let candidates = allowed.map(|system| (system, system.read(&items)));
    let best = candidates.min_by_key(|(_, entries)| Reverse(entries.len()));
    let mut students = Vec::new();
    let mut layout_notice =
        "Layout: plain, with a file, folder or archive for each student.".to_owned();
    let mut doubted = BTreeSet::new();
    match (best.filter(|(_, entries)| !entries.is_empty()), chosen) {
        (None, None | Some(DownloadLayout::Plain)) => {}
        (None, Some(layout)) => return Err(format!("nothing in it is named as {layout} does it")),
        (Some((system, mut entries)), _) => {
            let (layout, fitting, all) = (system.layout, entries.len(), items.len());
            let is_sure = chosen.is_some()
                || !system.could_be_chance
                || is_clearly_from_system(&entries, all);
            if !is_sure {
                doubted = drop_ambiguous_entries(&mut entries, all);
            }
            let taken: BTreeSet<_> = entries.iter().map(|entry| &entry.item.path).collect();
            items.retain(|item| !taken.contains(&item.path));
            items.retain(|item| !system.extras.contains(&file_name(item).as_str()));
            layout_notice = match (is_sure, items.first().map(file_name)) {
                (true, None) => format!("Layout: {layout}."),
                (true, Some(first)) => format!(
                    "Layout: {layout}, but for {} that did not fit, such as {first}. \
                     Each is taken for a student.",
                    items.len()
                ),
                (false, _) => format!(
                    "Layout: ambiguous, so no files were put together. {fitting} of {all} names \
                     look like {layout}'s: choose with --layout {} or --layout plain.",
                    layout.to_string().to_lowercase()
                ),
            };
            (system.complete)(&mut entries, context)?;
            let owned = grouped_by(entries, |entry| entry.owner.clone()).into_values();
            students.extend(owned.filter_map(|entries| attempts::latest(entries, system, context)));
        }
    }
    for item in items {
        let doubt = "this may be one file of a larger program; choose a --layout";
        let doubt = doubted.contains(&item.path).then(|| doubt.to_owned());
        students.push(named_after(item, doubt));
    }
    tell_namesakes_apart(&mut students);
    students.sort_by_cached_key(|Student { who, .. }| (who.name.to_lowercase(), who.name.clone()));
    Ok(Roster {
        students,
        layout_notice,
    })
}

/// The entries, grouped by what `owner` gives for each.
fn grouped_by<E>(
    entries: impl IntoIterator<Item = E>,
    owner: impl Fn(&E) -> String,
) -> BTreeMap<String, Vec<E>> {
    let mut owned: BTreeMap<String, Vec<E>> = BTreeMap::new();
    for entry in entries {
        owned.entry(owner(&entry)).or_default().push(entry);
    }
    owned
}

/// Whether one id's entries have one name, and each its own upload.
fn could_be_one_student(entries: &[&Entry]) -> bool {
    let uploads: Vec<u64> = entries.iter().filter_map(|entry| entry.upload).collect();
    entries.iter().all(|entry| entry.name == entries[0].name)
        && BTreeSet::from_iter(&uploads).len() == uploads.len()
}

/// Whether names that students could have chosen for themselves came from a system after all. That
/// is so if most of the `all` items fit, they contradict nothing, and they do not all start with
/// one word, such as the course's name.
fn is_clearly_from_system(entries: &[Entry], all: usize) -> bool {
    let owned = grouped_by(entries, |entry| entry.owner.clone());
    entries.len() * 2 > all
        && (all == 1 || entries.iter().any(|entry| entry.name != entries[0].name))
        && owned.values().all(|entries| could_be_one_student(entries))
}

/// For a layout that is in doubt, leaves only entries that will not be put together with another:
/// those that share neither name nor id. It leaves none unless at least half of the `all` items are
/// like that. Returns the files that might have belonged together.
fn drop_ambiguous_entries(entries: &mut Vec<Entry>, all: usize) -> BTreeSet<PathBuf> {
    let owned = grouped_by(entries.iter(), |entry| entry.owner.clone());
    let named = grouped_by(entries.iter(), |entry| entry.name.clone());
    let is_alone = |entry: &Entry| owned[&entry.owner].len() == 1 && named[&entry.name].len() == 1;
    let alone: Vec<bool> = entries.iter().map(is_alone).collect();
    let together = owned.values();
    let together = together.filter(|group| group.len() > 1 && could_be_one_student(group));
    let doubted = together.flatten().map(|entry| entry.item.path.clone());
    let doubted = doubted.collect();
    let are_many = alone.iter().filter(|is_alone| **is_alone).count() * 2 >= all;
    let mut alone = alone.into_iter();
    entries.retain(|_| alone.next() == Some(true) && are_many);
    doubted
}

/// A student whose work is this one item, and who has its name.
fn named_after(item: Item, doubt: Option<String>) -> Student {
    let full_name = file_name(&item);
    let path = Path::new(&full_name);
    let (name, place) = match item.kind {
        Kind::Folder => (path.to_owned(), Path::new("")),
        Kind::Stray => (path.to_owned(), path),
        _ => (archive_stem(path).unwrap_or(path.with_extension("")), path),
    };
    let who = Identity {
        doubt,
        ..Identity::named(&name.display().to_string())
    };
    let parts = vec![(item, place.to_owned())];
    Student { who, parts }
}

/// Adds the name of their file to each student who shares a name and has no id.
fn tell_namesakes_apart(students: &mut [Student]) {
    let mut counts = HashMap::new();
    for Student { who, .. } in students.iter() {
        *counts.entry(who.name.clone()).or_insert(0) += 1;
    }
    for Student { who, parts } in students {
        if who.id.is_none() && counts[&who.name] > 1 {
            who.name = format!("{} ({})", who.name, file_name(&parts[0].0));
        }
    }
}
