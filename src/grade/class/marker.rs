//! One student's part of a run: their result, the copy of their work, and the mark that counts.

use std::io;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::adjust::{self, Adjustment, Decisions};
use super::copies::{self, WorkPrint};
use super::flags::ClassFlags;
use super::folder::Folder;
use super::intake::Class;
use super::ledger::{Basis, PublishedMark};
use super::roll::Seat;
use super::sheets::Overrides;
use super::store::{self, Record, Store};
use crate::grade::Grader;
use crate::grade::submission::{Listing, Program, Submission, fingerprint_of};

pub(super) struct Marker<'run> {
    pub class: Class,
    pub grader: &'run Grader,
    pub flags: &'run ClassFlags,
    pub folder: Folder,
    pub store: Store,
    pub overrides: Overrides,
    /// This run's download, suite and flags.
    pub basis: Basis,
    /// The late penalty of the last run over a whole download.
    pub usual_penalty: Option<f64>,
    /// How many stored results still held.
    pub reused: AtomicUsize,
}

/// A student's result, after the adjustment, and what the ledger will say of it.
pub(super) struct Marked {
    pub record: Record,
    pub adjustment: Adjustment,
    pub mark: PublishedMark,
}

impl Marker<'_> {
    /// `None` for an earlier student of whom neither a result nor the work is left.
    pub(super) fn mark(&self, seat: &Seat, jobs: usize) -> io::Result<Option<Marked>> {
        let carried = match &seat.earlier {
            Some(earlier) if seat.is_kept() => self.carry_over(seat, earlier, jobs)?,
            _ => None,
        };
        let (mut record, basis) = match (carried, seat.student) {
            (Some(carried), _) => carried,
            (None, Some(place)) => self.mark_from_download(seat, place, jobs)?,
            (None, None) => return Ok(None),
        };
        let work = basis.work.as_ref();
        let decisions = self.decisions(seat, work);
        let adjustment = adjust::apply(&mut record.sheet, &seat.who, &decisions, work);
        let mark = PublishedMark {
            who: seat.who.clone(),
            name: seat.names.shown.clone(),
            file_name: Some(seat.file_name.clone()),
            basis,
            decisions,
            automatic: adjustment.automatic,
            score: record.sheet.total.score,
            max_score: record.sheet.total.max_score,
            uploaded: seat.earlier.as_ref().and_then(|earlier| earlier.uploaded),
        };
        Ok(Some(Marked {
            record,
            adjustment,
            mark,
        }))
    }

    fn mark_from_download(
        &self,
        seat: &Seat,
        place: usize,
        jobs: usize,
    ) -> io::Result<(Record, Basis)> {
        let student = &self.class.students[place];
        let work = self.class.work_of(student);
        let handed_in = fingerprint_of(&work);
        let source = (&work, &handed_in, &*self.basis.origin);
        let record = self.result(seat, source, student.program_name(), jobs)?;

        let before = seat.earlier.as_ref().and_then(|it| it.basis.work.as_ref());
        let before = before.filter(|it| handed_in.is_some() && it.handed_in == handed_in);
        let has_copy = !self.flags.fresh && self.folder.copy(&seat.file_name).is_dir();
        let mut print = WorkPrint::of_text(&record.listing);
        print.unpacked = match before.and_then(|it| it.unpacked.clone()) {
            Some(unpacked) if has_copy => Some(unpacked),
            _ => {
                let draft = self.folder.draft_copy(&seat.file_name);
                copies::make(&work, &draft, &self.grader.running)?
            }
        };
        print.handed_in = handed_in;
        let basis = Basis {
            work: Some(print),
            ..self.basis.clone()
        };
        Ok((record, basis))
    }

    /// A student who is not marked from this download keeps their result, unless the suite has
    /// changed or `--student` names them. Then our copy of their work is marked, if it is whole.
    fn carry_over(
        &self,
        seat: &Seat,
        earlier: &PublishedMark,
        jobs: usize,
    ) -> io::Result<Option<(Record, Basis)>> {
        let (stored, basis) = (self.store.published(&seat.result), &earlier.basis);
        let is_wanted = !self.flags.students.is_empty() || basis.suite != self.basis.suite;
        let copy = self.folder.copy(&seat.file_name);
        if (stored.is_none() || (is_wanted && !seat.is_left_alone))
            && let Some(print) = basis.work.as_ref().filter(|print| print.is_in(&copy))
            && let Ok(work) = Submission::at(&copy)
        {
            let program = stored.and_then(|record| record.program);
            let source = (&work, &print.handed_in, &*basis.origin);
            let record = self.result(seat, source, program.unwrap_or(".".into()), jobs)?;
            let basis = Basis {
                origin: basis.origin.clone(),
                work: basis.work.clone(),
                ..self.basis.clone()
            };
            return Ok(Some((record, basis)));
        }
        Ok(stored.map(|record| (record, basis.clone())))
    }

    /// The stored result if it is a mark and still holds, and otherwise a new one, now stored.
    fn result(
        &self,
        seat: &Seat,
        (work, fingerprint, origin): (&Submission, &Option<String>, &str),
        program_name: String,
        jobs: usize,
    ) -> io::Result<Record> {
        let key = fingerprint.as_deref().map(|print| self.store.key(print));
        let holds = |old: &Record| {
            !self.flags.fresh && key.is_some() && old.key == key && old.sheet.total.score.is_some()
        };
        let (sheet, listing) = match self.store.latest(&seat.result).filter(holds) {
            Some(old) => {
                self.reused.fetch_add(1, Relaxed);
                if old.origin == origin && old.who == seat.who {
                    self.store.confirm(&seat.result);
                    return Ok(old);
                }
                (old.sheet, old.listing)
            }
            None => {
                let running = &self.grader.running;
                let listing = Listing::of(work, running).unwrap_or_default();
                // Each report ends the commands with its own reader's name for the program.
                let (sheet, _) = self.grader.mark(Program::prepare(work, running), &[], jobs);
                (sheet, listing)
            }
        };
        let record = Record {
            format: store::FORMAT,
            suite: self.store.suite.clone(),
            who: seat.who.clone(),
            origin: origin.to_owned(),
            program: Some(program_name),
            key,
            sheet,
            listing,
        };
        self.store.save(&seat.result, &record)?;
        Ok(record)
    }

    fn decisions(&self, seat: &Seat, work: Option<&WorkPrint>) -> Decisions {
        let earlier = seat.earlier.as_ref();
        let before = earlier.map(|mark| &mark.decisions);
        if let Some(before) = before.filter(|_| seat.is_left_alone) {
            return before.clone();
        }
        let by_hand = self.overrides.of(&seat.names.download).cloned();
        let written_for = by_hand.as_ref().and_then(|line| {
            let old_line = before.and_then(|it| it.by_hand.as_ref());
            let then = match old_line.is_some_and(|old| old.says_the_same_as(line)) {
                true => before.and_then(|it| it.written_for.as_ref()),
                // A new line is about the work that was in the report when it was written.
                false => earlier.and_then(|mark| mark.basis.work.as_ref()),
            };
            let is_other = |then: &&WorkPrint| work.is_some_and(|now| !then.is(now));
            then.filter(is_other).or(work).cloned()
        });
        // Only a run over their whole download takes away a flag by leaving it off.
        let inherits = seat.student.is_none() || !self.flags.students.is_empty();
        let usual_penalty = before.map_or(self.usual_penalty, |it| it.late_penalty);
        Decisions {
            is_late: seat.is_late,
            late_penalty: (self.flags.late_penalty).or(usual_penalty.filter(|_| inherits)),
            shows_hidden: self.flags.show_hidden
                || (inherits && before.is_some_and(|it| it.shows_hidden)),
            by_hand,
            written_for,
        }
    }
}
