//! Who is in this run's gradebook: the students to mark, and those whose earlier result is kept.

use std::collections::HashSet;
use std::path::PathBuf;

use super::flags::ClassFlags;
use super::intake::{Class, Identity, Student, find_named};
use super::store::{Record, Store};

pub(super) struct Seat<'class> {
    pub who: Identity,
    /// Where their result is stored.
    pub file: PathBuf,
    /// `None` if that result is kept as it is.
    pub student: Option<&'class Student>,
    /// The name of their feedback page, without its ending.
    pub page: String,
}

pub(super) struct Roll<'class> {
    /// In order of name.
    pub seats: Vec<Seat<'class>>,
    /// Those in the download who were not asked for, and have no result yet.
    pub passed_over: Vec<&'class Identity>,
    /// Those who had a result, and no longer have a seat.
    pub dropped: Vec<String>,
    /// How many of the kept results are for another suite.
    outdated: usize,
}

impl<'class> Roll<'class> {
    /// The error is a usage message.
    pub(super) fn call(
        class: &'class Class,
        store: &Store,
        flags: &ClassFlags,
    ) -> Result<Self, String> {
        let everyone = Vec::from_iter(class.students.iter().map(|student| &student.who));
        let chosen = flags
            .students
            .iter()
            .map(|name| find_named(name, &everyone));
        let chosen = chosen.collect::<Result<Vec<_>, _>>()?;
        let seat = |student: &'class Student| Seat {
            who: student.who.clone(),
            file: store.file_of(&student.who),
            student: Some(student),
            page: String::new(),
        };
        let is_chosen = |student: &&Student| chosen.is_empty() || chosen.contains(&&student.who);
        let mut seats: Vec<Seat> = class.students.iter().filter(is_chosen).map(seat).collect();

        let (mut dropped, mut outdated) = (Vec::new(), 0);
        let taken = seats.iter().map(|seat| seat.file.clone()).collect();
        for file in store.files_besides(&taken).map_err(|why| why.to_string())? {
            let Some(Record {
                mut who,
                suite,
                origin,
                ..
            }) = Store::load(&file)
            else {
                continue;
            };
            if seats.iter().any(|seat| seat.who.is(&who)) {
                continue;
            }
            // Another download for the same suite, such as of late work, adds to the class.
            let is_added_to = origin != class.origin() && suite == store.suite && !flags.fresh;
            if chosen.is_empty() && !is_added_to {
                dropped.push(who.name);
                continue;
            }
            if seats.iter().any(|seat| seat.who.name == who.name) {
                who.name = format!("{} ({})", who.name, who.id.as_deref().unwrap_or_default());
            }
            outdated += usize::from(suite != store.suite);
            let (student, page) = (None, String::new());
            seats.push(Seat {
                who,
                file,
                student,
                page,
            });
        }
        seats.sort_by_cached_key(|Seat { who, .. }| (who.name.to_lowercase(), who.name.clone()));
        name_pages(&mut seats);
        dropped.sort();
        let has_no_seat = |who: &&Identity| !seats.iter().any(|seat| seat.who.is(who));
        Ok(Roll {
            passed_over: everyone.into_iter().filter(has_no_seat).collect(),
            seats,
            dropped,
            outdated,
        })
    }

    pub(super) fn everyone(&self) -> Vec<&Identity> {
        let seated = self.seats.iter().map(|seat| &seat.who);
        seated.chain(self.passed_over.iter().copied()).collect()
    }

    /// How the gradebook differs from the download.
    pub(super) fn notices(&self) -> Vec<String> {
        let kept = self.seats.iter().filter(|seat| seat.student.is_none());
        let counts = [
            (kept.count(), "Students kept from an earlier run"),
            (self.outdated, "Of those, marked with another suite"),
            (
                self.passed_over.len(),
                "In the download, but not marked yet",
            ),
        ];
        let counts = counts.iter().filter(|(count, _)| *count > 0);
        let mut notices = Vec::from_iter(counts.map(|(count, what)| format!("{what}: {count}")));
        if !self.dropped.is_empty() {
            let names = self.dropped.join("; ");
            notices.push(format!(
                "Dropped, since they are not in this download: {names}"
            ));
        }
        notices
    }
}

/// Gives each student a file name that is safe in a link and unique on any file system.
fn name_pages(seats: &mut [Seat]) {
    let mut taken = HashSet::new();
    for seat in seats {
        let lower_case: String = seat.who.name.to_lowercase().chars().take(48).collect();
        let words = lower_case.split(|character: char| !character.is_alphanumeric());
        let stem = match Vec::from_iter(words.filter(|word| !word.is_empty()))[..] {
            [] => "student".to_owned(),
            ref words => words.join("-"),
        };
        seat.page = stem.clone();
        for number in 2.. {
            if taken.insert(seat.page.clone()) {
                break;
            }
            seat.page = format!("{stem}_{number}");
        }
    }
}
