//! Who is in this run's gradebook: the students to mark, and those whose earlier result is kept.

use std::collections::{BTreeMap, HashSet};

use super::flags::ClassFlags;
use super::intake::{Class, Identity};
use super::ledger::{Basis, PublishedMark};
use super::names::{self, Names};
use super::pairing;
use super::sheets::Gradebook;
use super::store::Store;

/// One student's place in this run.
pub(super) struct Seat {
    pub who: Identity,
    pub names: Names,
    /// The name of their stored result.
    pub result: String,
    /// The name of their feedback page, without its ending, and of the copy of their work.
    pub file_name: String,
    /// Their place in the download, if they are in it.
    pub student: Option<usize>,
    pub earlier: Option<PublishedMark>,
    /// Whether only their name ties them to that earlier mark.
    pub is_paired_by_name: bool,
    /// Whether the gradebook calls them late, if the download does not.
    pub is_late: bool,
    /// Whether `--student` names only others, so that nothing about this one may change.
    pub is_left_alone: bool,
}

impl Seat {
    /// Whether their earlier work counts, and not any in this download.
    pub(super) fn is_kept(&self) -> bool {
        self.student.is_none() || self.is_left_alone
    }
}

pub(super) struct Roll {
    /// In order of name.
    pub seats: Vec<Seat>,
    /// Those in the download who were not asked for, and have no result yet.
    pub passed_over: Vec<Seat>,
    /// Those in the gradebook who handed in nothing.
    absent: Vec<Names>,
    /// Those who had a mark and no longer have a seat, by the name of their stored result.
    pub dropped: BTreeMap<String, PublishedMark>,
}

/// A student, before they have their names.
struct Arrival {
    who: Identity,
    student: Option<usize>,
    earlier: Option<(String, PublishedMark)>,
    is_paired_by_name: bool,
}

impl Roll {
    /// `run` describes this run's suite and download. The error is a usage message.
    pub(super) fn call(
        class: &Class,
        marks: BTreeMap<String, PublishedMark>,
        gradebook: Option<&Gradebook>,
        run: &Basis,
        flags: &ClassFlags,
    ) -> Result<Self, String> {
        let mut taken = HashSet::from_iter(marks.keys().cloned());
        let (mut arrivals, others) = pair_up(class, marks, gradebook);
        let mut dropped = BTreeMap::new();
        for (result, mark) in others {
            // Another download for the same assignment, such as of late work, adds to the class.
            let is_same_assignment = mark.basis.suite == run.suite || mark.basis.title == run.title;
            let is_added_to = mark.basis.origin != run.origin && is_same_assignment && !flags.fresh;
            if flags.students.is_empty() && !is_added_to {
                dropped.insert(result, mark);
                continue;
            }
            arrivals.push(Arrival {
                who: mark.who.clone(),
                student: None,
                earlier: Some((result, mark)),
                is_paired_by_name: false,
            });
        }

        let everyone = Vec::from_iter(arrivals.iter().map(|arrival| &arrival.who));
        let mut names = names::of_everyone(&everyone, gradebook);
        let chosen = choose(&flags.students, &names, class.students.len())?;
        let absent = names.split_off(arrivals.len());
        let mut seats = Vec::new();
        for (place, (arrival, names)) in arrivals.into_iter().zip(names).enumerate() {
            let is_left_alone = !chosen.is_empty() && !chosen.contains(&place);
            let (result, earlier) = arrival.earlier.unzip();
            let who = match &earlier {
                Some(mark) if is_left_alone => mark.who.clone(),
                _ => arrival.who,
            };
            seats.push(Seat {
                result: result
                    .unwrap_or_else(|| names::claim(&Store::name_for(&who), "_", &mut taken)),
                file_name: String::new(),
                student: arrival.student,
                is_paired_by_name: arrival.is_paired_by_name,
                is_late: who.is_late || gradebook.is_some_and(|book| book.calls_late(&who)),
                who,
                names,
                earlier,
                is_left_alone,
            });
        }
        seats.sort_by_cached_key(|it| (it.names.shown.to_lowercase(), it.names.shown.clone()));
        let has_result = |seat: &Seat| !seat.is_left_alone || seat.earlier.is_some();
        let (mut seats, passed_over): (Vec<_>, _) = seats.into_iter().partition(has_result);
        name_files(&mut seats);
        Ok(Roll {
            seats,
            passed_over,
            absent,
            dropped,
        })
    }

    /// The student that a line of `overrides.csv` is for. The error is a usage message.
    pub(super) fn find(&self, typed: &str) -> Result<&Seat, String> {
        let seats = Vec::from_iter(self.seats.iter().chain(&self.passed_over));
        // A line stays with its student even when a namesake turns up.
        let had_line = |seat: &&&Seat| {
            let line = seat.earlier.as_ref().map(|mark| &mark.decisions.by_hand);
            matches!(line, Some(Some(line)) if line.student == typed)
        };
        if let Some(seat) = seats.iter().find(had_line) {
            return Ok(seat);
        }
        let everyone = seats.iter().map(|seat| &seat.names).chain(&self.absent);
        Ok(seats[names::find(typed, &Vec::from_iter(everyone))?])
    }
}

/// The students in the download, in its order, and the earlier marks that are none of theirs.
fn pair_up(
    class: &Class,
    marks: BTreeMap<String, PublishedMark>,
    gradebook: Option<&Gradebook>,
) -> (Vec<Arrival>, Vec<(String, PublishedMark)>) {
    let download = Vec::from_iter(class.students.iter().map(|student| &student.who));
    let earlier = Vec::from_iter(marks.values().map(|mark| &mark.who));
    let pairs = pairing::find(&download, &earlier, gradebook);
    let mut marks = Vec::from_iter(marks.into_iter().map(Some));
    let arrive = |(place, pair): (usize, Option<pairing::Pair>)| Arrival {
        who: download[place].clone(),
        student: Some(place),
        earlier: pair.and_then(|pair| marks[pair.earlier].take()),
        is_paired_by_name: pair.is_some_and(|pair| pair.is_by_name),
    };
    let arrivals = pairs.into_iter().enumerate().map(arrive).collect();
    (arrivals, marks.into_iter().flatten().collect())
}

/// The places of the students that `--student` names. Of namesakes, it means the one in the
/// download, whose students are the first of `everyone`.
fn choose(typed: &[String], everyone: &[Names], downloaded: usize) -> Result<Vec<usize>, String> {
    let everyone = Vec::from_iter(everyone);
    let find = |name: &String| {
        let in_download = |error| names::find(name, &everyone[..downloaded]).or(Err(error));
        names::find(name, &everyone).or_else(in_download)
    };
    typed.iter().map(find).collect()
}

/// A student keeps the file name that they have, so that no link or copy has to move.
fn name_files(seats: &mut [Seat]) {
    let kept = |seat: &Seat| seat.earlier.as_ref()?.file_name.clone();
    let mut taken = names::reserved_file_names();
    taken.extend(seats.iter().filter_map(kept));
    for seat in seats {
        let wanted = names::file_name(&seat.names.download);
        seat.file_name = kept(seat).unwrap_or_else(|| names::claim(&wanted, "_", &mut taken));
    }
}
