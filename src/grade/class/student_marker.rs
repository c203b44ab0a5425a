//! One student's part of a run: their result, the copy of their work, and the mark that counts.

use std::io;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::adjust::{self, Adjustment, Decisions};
use super::class_list::ListedStudent;
use super::copies::{self, WorkFingerprint};
use super::flags::ClassFlags;
use super::folder::ReportFolder;
use super::intake::Class;
use super::ledger::{MarkBasis, PublishedMark};
use super::sheets::{Override, Overrides};
use super::store::{self, Store, StoredResult};
use crate::grade::Grader;
use crate::grade::submission::{Listing, Program, Submission, fingerprint_of};

/// All that is needed to mark any one student of this run. Many threads use it at once.
pub(super) struct StudentMarker<'run> {
    pub class: Class,
    pub grader: &'run Grader,
    pub flags: &'run ClassFlags,
    pub folder: ReportFolder,
    pub store: Store,
    pub overrides: Overrides,
    /// This run's download, suite and flags.
    pub basis: MarkBasis,
    /// The late penalty of the last run over a whole download.
    pub usual_penalty: Option<f64>,
    /// How many stored results were still valid.
    pub reused: AtomicUsize,
}

/// A student's result, after the adjustment, and what the ledger will say of it.
pub(super) struct MarkedStudent {
    pub record: StoredResult,
    pub adjustment: Adjustment,
    pub mark: PublishedMark,
}

/// One student's work, whether it is in the download or is our copy of an earlier one.
struct WorkToMark<'a> {
    work: &'a Submission<'a>,
    /// Of the bytes that were handed in.
    fingerprint: Option<&'a str>,
    /// The download that it came in.
    origin: &'a str,
    program_name: String,
}

impl StudentMarker<'_> {
    /// Finds or makes a student's result, and works out their mark. `None` for a student of an
    /// earlier run of whom neither a result nor the work is left.
    pub(super) fn mark(
        &self,
        student: &ListedStudent,
        jobs: usize,
    ) -> io::Result<Option<MarkedStudent>> {
        let carried = match &student.earlier {
            Some(earlier) if student.keeps_earlier_work() => {
                self.carry_over(student, earlier, jobs)?
            }
            _ => None,
        };
        let (mut record, basis) = match (carried, student.download_index) {
            (Some(carried), _) => carried,
            (None, Some(place)) => self.mark_from_download(student, place, jobs)?,
            (None, None) => return Ok(None),
        };
        let work = basis.work.as_ref();
        let decisions = self.decisions(student, work);
        let adjustment = adjust::apply(&mut record.sheet, &student.who, &decisions, work);
        let mark = PublishedMark {
            who: student.who.clone(),
            name: student.names.shown.clone(),
            file_name: Some(student.file_name.clone()),
            basis,
            decisions,
            automatic: adjustment.automatic,
            score: record.sheet.total.score,
            max_score: record.sheet.total.max_score,
            uploaded: student
                .earlier
                .as_ref()
                .and_then(|earlier| earlier.uploaded),
        };
        Ok(Some(MarkedStudent {
            record,
            adjustment,
            mark,
        }))
    }

    /// The result for the student at this index of the download. Their work is copied into the
    /// draft, unless the folder already has a copy of the same work.
    fn mark_from_download(
        &self,
        student: &ListedStudent,
        place: usize,
        jobs: usize,
    ) -> io::Result<(StoredResult, MarkBasis)> {
        let downloaded = &self.class.students[place];
        let work = self.class.work_of(downloaded);
        let handed_in = fingerprint_of(&work);
        let source = WorkToMark {
            work: &work,
            fingerprint: handed_in.as_deref(),
            origin: &self.basis.origin,
            program_name: downloaded.program_name(),
        };
        let record = self.result(student, source, jobs)?;

        let before = student
            .earlier
            .as_ref()
            .and_then(|it| it.basis.work.as_ref());
        let before = before.filter(|it| handed_in.is_some() && it.handed_in == handed_in);
        let has_copy = !self.flags.fresh && self.folder.copy(&student.file_name).is_dir();
        let mut print = WorkFingerprint::of_text(&record.listing);
        print.unpacked = match before.and_then(|it| it.unpacked.clone()) {
            Some(unpacked) if has_copy => Some(unpacked),
            _ => {
                let draft = self.folder.draft_copy(&student.file_name);
                copies::make(&work, &draft, &self.grader.running)?
            }
        };
        print.handed_in = handed_in;
        let basis = MarkBasis {
            work: Some(print),
            ..self.basis.clone()
        };
        Ok((record, basis))
    }

    /// A student who is not marked from this download keeps their result, unless the suite has
    /// changed or `--student` names them. Then our copy of their work is marked, if it is whole.
    fn carry_over(
        &self,
        student: &ListedStudent,
        earlier: &PublishedMark,
        jobs: usize,
    ) -> io::Result<Option<(StoredResult, MarkBasis)>> {
        let (stored, basis) = (self.store.published(&student.result_name), &earlier.basis);
        let wants_new_result = !self.flags.students.is_empty() || basis.suite != self.basis.suite;
        let copy = self.folder.copy(&student.file_name);
        if (stored.is_none() || (wants_new_result && !student.is_left_alone))
            && let Some(print) = basis.work.as_ref().filter(|print| print.is_in(&copy))
            && let Ok(work) = Submission::at(&copy)
        {
            let program = stored.and_then(|record| record.program);
            let source = WorkToMark {
                work: &work,
                fingerprint: print.handed_in.as_deref(),
                origin: &basis.origin,
                program_name: program.unwrap_or(".".into()),
            };
            let record = self.result(student, source, jobs)?;
            let basis = MarkBasis {
                origin: basis.origin.clone(),
                work: basis.work.clone(),
                ..self.basis.clone()
            };
            return Ok(Some((record, basis)));
        }
        Ok(stored.map(|record| (record, basis.clone())))
    }

    /// The result for some work. A stored one is used if it has a score, and the work, suite and
    /// flags are unchanged. Otherwise the program is run, and the new result is stored.
    fn result(
        &self,
        student: &ListedStudent,
        source: WorkToMark,
        jobs: usize,
    ) -> io::Result<StoredResult> {
        let WorkToMark { work, origin, .. } = source;
        let key = source.fingerprint.map(|print| self.store.key(print));
        let is_still_valid = |old: &StoredResult| {
            !self.flags.fresh && key.is_some() && old.key == key && old.sheet.total.score.is_some()
        };
        let (sheet, listing) = match self
            .store
            .latest(&student.result_name)
            .filter(is_still_valid)
        {
            Some(old) => {
                self.reused.fetch_add(1, Relaxed);
                if old.origin == origin && old.who == student.who {
                    self.store.confirm(&student.result_name);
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
        let record = StoredResult {
            format: store::FORMAT,
            suite: self.store.suite.clone(),
            who: student.who.clone(),
            origin: origin.to_owned(),
            program: Some(source.program_name),
            key,
            sheet,
            listing,
        };
        self.store.save(&student.result_name, &record)?;
        Ok(record)
    }

    /// What the instructor has decided for this student, from the flags, `overrides.csv` and the
    /// last run. `work` is what was marked.
    fn decisions(&self, student: &ListedStudent, work: Option<&WorkFingerprint>) -> Decisions {
        let earlier = student.earlier.as_ref();
        let before = earlier.map(|mark| &mark.decisions);
        if let Some(before) = before.filter(|_| student.is_left_alone) {
            return before.clone();
        }
        let by_hand = self.overrides.of(&student.names.download).cloned();
        let written_for = (by_hand.as_ref()).and_then(|line| written_for(line, earlier, work));
        // Leaving off `--late-penalty` or `--show-hidden` undoes it only in a run over the
        // student's whole download. Any other run keeps what they had.
        let inherits = student.download_index.is_none() || !self.flags.students.is_empty();
        let usual_penalty = before.map_or(self.usual_penalty, |it| it.late_penalty);
        Decisions {
            is_late: student.is_late,
            late_penalty: (self.flags.late_penalty).or(usual_penalty.filter(|_| inherits)),
            shows_hidden: self.flags.show_hidden
                || (inherits && before.is_some_and(|it| it.shows_hidden)),
            by_hand,
            written_for,
        }
    }
}

/// The work that a line of `overrides.csv` was written for. That is the `work` that has just been
/// marked, unless the student's `earlier` mark shows that the line is about something else.
fn written_for(
    line: &Override,
    earlier: Option<&PublishedMark>,
    work: Option<&WorkFingerprint>,
) -> Option<WorkFingerprint> {
    let then = earlier.and_then(|earlier| match &earlier.decisions.by_hand {
        Some(old) if old.says_the_same_as(line) => earlier.decisions.written_for.as_ref(),
        // A new line is about the work that was in the report when it was written.
        _ => earlier.basis.work.as_ref(),
    });
    let is_other_work = |then: &&WorkFingerprint| work.is_some_and(|now| !then.is_same_as(now));
    then.filter(is_other_work).or(work).cloned()
}
