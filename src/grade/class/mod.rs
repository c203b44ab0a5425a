//! Marking a whole class.

mod adjust;
mod cause;
mod flags;
mod folder;
mod intake;
mod losses;
mod reports;
mod roll;
mod row;
mod sheets;
mod store;

use std::io;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub(crate) use flags::ClassFlags;
use folder::{Folder, OVERRIDES, UPLOAD};
pub(crate) use intake::Class;
use intake::Student;
use reports::Reports;
use roll::{Roll, Seat};
pub(crate) use row::Row;
use sheets::{Gradebook, Overrides};
use store::{Record, Store};

use super::submission::{Listing, Program};
use super::{Grader, parallel};
use crate::files::real_path;

/// One run of a suite over a class.
pub(crate) struct Marking<'run> {
    class: &'run Class,
    grader: &'run Grader,
    flags: &'run ClassFlags,
    gradebook: Option<Gradebook>,
    store: Store,
    roll: Roll<'run>,
    overrides: Overrides,
    reports: Reports,
    reused: AtomicUsize,
}

impl<'run> Marking<'run> {
    /// Reads and checks all that the instructor gave, so that nothing of theirs fails after the
    /// wait. `title` heads the reports. The error is a usage message.
    pub(crate) fn prepare(
        class: &'run Class,
        grader: &'run Grader,
        flags: &'run ClassFlags,
        title: &str,
    ) -> Result<Self, String> {
        let out = &flags.out;
        let open = |file: &std::path::PathBuf| {
            if real_path(file).ok() == real_path(&out.join(UPLOAD)).ok() {
                return Err(format!(
                    "--gradebook takes the file you downloaded, not {UPLOAD}"
                ));
            }
            Gradebook::open(file, flags.column.as_deref(), class.layout())
        };
        let gradebook = flags.gradebook.as_ref().map(open).transpose()?;
        let unwritable = |why: io::Error| flags.unwritable(why);
        let folder = Folder::open(out).map_err(unwritable)?;
        let store = Store::new(folder.own("results"), grader).map_err(unwritable)?;
        let roll = Roll::call(class, &store, flags)?;
        let most = grader.suite.outline().total.max_score;
        Ok(Marking {
            overrides: Overrides::read(&out.join(OVERRIDES), &roll.everyone(), most)?,
            reports: Reports::new(folder, title).map_err(unwritable)?,
            reused: AtomicUsize::new(0),
            class,
            grader,
            flags,
            gradebook,
            store,
            roll,
        })
    }

    pub(crate) fn students(&self) -> usize {
        self.roll.seats.len()
    }

    /// How many stored results still held.
    pub(crate) fn reused(&self) -> usize {
        self.reused.load(Relaxed)
    }

    /// Marks every student and drafts their pages, calling `on_marked` after each.
    pub(crate) fn mark(&self, jobs: usize, on_marked: impl Fn() + Sync) -> io::Result<Vec<Row>> {
        let seats = &self.roll.seats;
        let rows = parallel::map(seats, jobs, |seat| {
            let mut record = match seat.student {
                Some(student) => self.result(seat, student, jobs)?,
                None => Store::load(&seat.file).ok_or(io::ErrorKind::NotFound)?,
            };
            let (by_hand, penalty) = (self.overrides.of(&seat.who), self.flags.late_penalty);
            let adjustment = adjust::apply(&mut record.sheet, &seat.who, by_hand, penalty);
            let row = Row::new(seat, &record, adjustment);
            self.reports.draft(&row, &record)?;
            on_marked();
            Ok(row)
        });
        rows.into_iter().collect()
    }

    /// The stored result if it is a mark and still holds, and otherwise a new one, now stored.
    fn result(&self, seat: &Seat, student: &Student, jobs: usize) -> io::Result<Record> {
        let (work, running) = (self.class.work_of(student), &self.grader.running);
        let (key, origin) = (self.store.key(&work), self.class.origin());
        let holds = |old: &Record| {
            !self.flags.fresh && key.is_some() && old.key == key && old.sheet.total.score.is_some()
        };
        let (sheet, listing) = match Store::load(&seat.file).filter(holds) {
            Some(old) => {
                self.reused.fetch_add(1, Relaxed);
                if old.origin == origin && old.who == seat.who {
                    return Ok(old);
                }
                (old.sheet, old.listing)
            }
            None => {
                let listing = Listing::of(&work, running).unwrap_or_default();
                let program = Program::prepare(&work, running);
                let (sheet, _) = self.grader.mark(program, &[student.program_name()], jobs);
                (sheet, listing)
            }
        };
        let record = Record {
            format: store::FORMAT,
            suite: self.store.suite.clone(),
            who: seat.who.clone(),
            key,
            origin,
            sheet,
            listing,
        };
        self.store.save(&record)?;
        Ok(record)
    }

    /// Replaces the reports, and returns what the instructor should know.
    pub(crate) fn publish(&self, rows: &[Row]) -> io::Result<Vec<String>> {
        let mut notices = self.roll.notices();
        if self.flags.late_penalty.is_some() && !rows.iter().any(|row| row.who.is_late) {
            notices.push("No penalty was taken: the download calls nobody late.".to_owned());
        }
        let marked = rows.iter().map(|row| (&row.who, Some(&row.sheet.total)));
        let passed_over = self.roll.passed_over.iter().map(|who| (*who, None));
        let students: Vec<_> = marked.chain(passed_over).collect();
        let filled = self.gradebook.as_ref().map(|book| book.fill(&students));
        let filled = filled.transpose()?;
        notices.extend(filled.iter().flat_map(|filled| filled.notices.clone()));

        let shown = [std::slice::from_ref(&self.class.account), &notices].concat();
        self.reports
            .draft_summaries(rows, filled.as_ref(), &shown)?;
        notices.extend(self.reports.folder.publish(!self.roll.dropped.is_empty())?);
        let unmarked = rows.iter().filter(|row| row.needs_review());
        Overrides::start(
            &self.flags.out.join(OVERRIDES),
            unmarked.map(|row| &row.who),
        )?;

        let current = self.roll.seats.iter().map(|seat| seat.file.clone());
        let stale = self.store.files_besides(&current.collect())?;
        stale.into_iter().try_for_each(std::fs::remove_file)?;
        Ok(notices)
    }
}
