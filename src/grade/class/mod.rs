//! Marking a whole class, as often as a term needs.
//!
//! A run pairs the students in a download (`intake`) with the marks that it published before
//! (`ledger`) to make the `roll`. The `marker` gives each a result and a mark, and the `reports`
//! and the new ledger then replace the old ones together (`folder`).

mod adjust;
mod cause;
mod changes;
mod copies;
mod flags;
mod folder;
mod intake;
mod ledger;
mod losses;
mod marker;
mod names;
mod notices;
mod pairing;
mod rebuild;
mod reports;
mod roll;
mod row;
mod sheets;
mod store;

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{fs, io, mem};

pub(crate) use flags::ClassFlags;
use folder::{Folder, GRADEBOOK, LEDGER, OVERRIDES, UPLOAD};
pub(crate) use intake::Class;
use intake::Clues;
use ledger::{Basis, Change, Ledger};
use marker::Marker;
use reports::{Reports, Summary};
use roll::Roll;
pub(crate) use row::Row;
use sheets::{Filled, Gradebook, Overrides, Submitter};
use store::Store;

use super::{Grader, parallel};
use crate::files::real_path;

/// One run of a suite over a class.
pub(crate) struct Marking<'run> {
    marker: Marker<'run>,
    /// The one that was given, or else the last one, which still has the students' names.
    gradebook: Option<Gradebook>,
    ledger: Ledger,
    /// Whether no marks have been published in this folder before.
    is_first: bool,
    roll: Roll,
    reports: Reports,
}

impl<'run> Marking<'run> {
    /// Reads and checks all that the instructor gave, so that nothing of theirs fails after the
    /// wait. `title` heads the reports. The error is a usage message.
    pub(crate) fn prepare(
        mut class: Class,
        grader: &'run Grader,
        flags: &'run ClassFlags,
        title: &str,
    ) -> Result<Self, String> {
        let out = &flags.out;
        let unwritable = |why: io::Error| flags.unwritable(why);
        Folder::keep_apart(out, Path::new(&class.origin())).map_err(unwritable)?;
        let given = open_gradebook(flags, &class)?;
        let folder = Folder::open(out).map_err(unwritable)?;
        let store = Store::new(&folder, grader).map_err(unwritable)?;
        let outline = grader.suite.outline();
        let mut ledger = match Ledger::load(&folder.own(LEDGER))? {
            Some(ledger) => ledger,
            None => rebuild::ledger(out, &store, (&outline, title), class.layout())
                .map_err(unwritable)?,
        };
        if let Some((book, file)) = given.as_ref().zip(flags.gradebook.as_ref()) {
            let copy = fs::read(file).and_then(|it| fs::write(folder.draft_own(GRADEBOOK), it));
            copy.map_err(unwritable)?;
            ledger.gradebook = Some((book.layout(), book.heading().to_owned()));
        }
        let gradebook = given.or_else(|| {
            let (layout, heading) = ledger.gradebook.as_ref()?;
            Gradebook::open(&folder.own(GRADEBOOK), Some(heading), *layout).ok()
        });

        let marks = mem::take(&mut ledger.marks);
        class.settle_usernames(&Clues {
            column: gradebook.as_ref().map(Gradebook::title),
            is_username: &|name| gradebook.as_ref().is_some_and(|it| it.has_account(name)),
            earlier: marks.values().map(|mark| &mark.who).collect(),
        });
        let basis = Basis {
            origin: class.origin(),
            work: None,
            suite: Some(store.suite.clone()),
            title: Some(title.to_owned()),
            flags: Some(grader.words().skip(1).cloned().collect()),
        };
        let is_first = marks.is_empty();
        let roll = Roll::call(&class, marks, gradebook.as_ref(), &basis, flags)?;
        let overrides = Overrides::read(&out.join(OVERRIDES), &|typed| {
            let seat = roll.find(typed)?;
            let kept = seat.earlier.as_ref().filter(|_| seat.is_left_alone);
            let most = kept.map_or(outline.total.max_score, |mark| mark.max_score);
            Ok((seat.names.download.clone(), most))
        })?;
        Ok(Marking {
            reports: Reports::new(title).map_err(unwritable)?,
            marker: Marker {
                usual_penalty: ledger.late_penalty,
                reused: AtomicUsize::new(0),
                class,
                grader,
                flags,
                folder,
                store,
                overrides,
                basis,
            },
            gradebook,
            ledger,
            is_first,
            roll,
        })
    }

    /// The download's layout, and anything that did not fit it.
    pub(crate) fn account(&self) -> &str {
        &self.marker.class.account
    }

    pub(crate) fn students(&self) -> usize {
        self.roll.seats.len()
    }

    /// How many stored results still held.
    pub(crate) fn reused(&self) -> usize {
        self.marker.reused.load(Relaxed)
    }

    /// Marks every student and drafts their pages, calling `on_marked` after each.
    pub(crate) fn mark(
        &mut self,
        jobs: usize,
        on_marked: impl Fn() + Sync,
    ) -> io::Result<Vec<Row>> {
        let rows = parallel::map(&self.roll.seats, jobs, |seat| {
            let Some(marked) = self.marker.mark(seat, jobs)? else {
                return Ok(None);
            };
            let row = Row::new(seat, &marked.record, marked.adjustment, marked.mark);
            (self.reports).draft(&self.marker.folder, &row, &marked.record)?;
            on_marked();
            Ok(Some(row))
        });
        let rows = rows.into_iter().collect::<io::Result<Vec<_>>>()?;
        // From here on, the seats and the rows go in step.
        let mut has_row = rows.iter().map(Option::is_some);
        for seat in (self.roll.seats).extract_if(.., |_| has_row.next() == Some(false)) {
            (self.roll.dropped).extend(seat.earlier.map(|mark| (seat.result, mark)));
        }
        Ok(rows.into_iter().flatten().collect())
    }

    /// Replaces the reports, and returns what the instructor should know.
    pub(crate) fn publish(mut self, rows: &[Row]) -> io::Result<Vec<String>> {
        let changes = match self.is_first {
            true => Vec::new(),
            false => changes::all(&self.roll, rows),
        };
        let filled = self.fill_gradebook(rows)?;
        let Marking { marker, roll, .. } = &self;
        let (folder, flags) = (&marker.folder, marker.flags);
        // A regrade of one student must not take away what everyone else's marks are waiting in.
        let keeps_uploads = filled.is_none() && self.wants_upload();
        let mut notices = notices::about_students(marker, roll, rows);
        notices.extend(notices::about_upload(flags, filled.as_ref(), keeps_uploads));

        let summary = Summary {
            notices: &[&[self.account().to_owned()], &notices[..]].concat(),
            changes: &changes,
            history: &self.ledger.history,
            upload: filled.as_ref(),
        };
        self.reports.draft_summaries(folder, rows, &summary)?;
        let unseen = self.ledger.history.last();
        let unseen = unseen.filter(|_| folder.was_left_unfinished).cloned();
        let loses_rows =
            !roll.dropped.is_empty() || !notices::replaced_by_name(roll, rows).is_empty();
        self.draft_ledger(rows, &changes, filled.is_some())?;

        let Marking { marker, roll, .. } = &self;
        let folder = &marker.folder;
        marker.store.draft(folder)?;
        let results = roll.seats.iter().map(|seat| seat.result.as_str());
        let mut obsolete = marker.store.files_besides(&results.collect())?;
        let copies = roll.dropped.values().flat_map(|mark| &mark.file_name);
        obsolete.extend(copies.map(|name| folder.copy(name)));
        notices.extend(folder.publish(obsolete, loses_rows, keeps_uploads)?);
        let unmarked = rows.iter().filter(|row| row.needs_review());
        let unmarked = unmarked.map(|row| row.names.shown.as_str());
        Overrides::start(&flags.out.join(OVERRIDES), unmarked)?;

        if let Some(unseen) = unseen {
            let heading = "The last run was stopped as it published. The latest changes until now";
            notices.extend(notices::listing(heading, &unseen));
        }
        if !self.is_first {
            notices.extend(notices::listing("Marks changed", &changes));
        }
        Ok(notices)
    }

    fn wants_upload(&self) -> bool {
        let flags = self.marker.flags;
        flags.gradebook.is_some() || (!flags.students.is_empty() && flags.out.join(UPLOAD).exists())
    }

    fn fill_gradebook(&mut self, rows: &[Row]) -> io::Result<Option<Filled>> {
        let Some(gradebook) = self.gradebook.as_ref().filter(|_| self.wants_upload()) else {
            return Ok(None);
        };
        let marks = rows.iter().map(|row| Some(&row.mark));
        let seats = self.roll.seats.iter().chain(&self.roll.passed_over);
        let students = seats
            .zip(marks.chain(std::iter::repeat(None)))
            .map(|(seat, mark)| Submitter {
                name: &seat.names.shown,
                who: &seat.who,
                mark: mark.and_then(|mark| Some([mark.score?, mark.max_score])),
                uploaded: mark.and_then(|mark| mark.uploaded),
            });
        let filled = gradebook.fill(&Vec::from_iter(students), &mut self.ledger.uploads)?;
        Ok(Some(filled))
    }

    fn draft_ledger(
        &mut self,
        rows: &[Row],
        changes: &[Change],
        is_filled: bool,
    ) -> io::Result<()> {
        let (ledger, flags) = (&mut self.ledger, self.marker.flags);
        for (seat, row) in self.roll.seats.iter().zip(rows) {
            let mut mark = row.mark.clone();
            // Filling in the gradebook has moved it to the record of uploads.
            mark.uploaded.take_if(|_| is_filled);
            ledger.marks.insert(seat.result.clone(), mark);
        }
        if flags.students.is_empty() {
            ledger.late_penalty = flags.late_penalty;
        }
        (ledger.history).extend((!changes.is_empty()).then(|| changes.to_vec()));
        ledger.save(&self.marker.folder.draft_own(LEDGER))
    }
}

fn open_gradebook(flags: &ClassFlags, class: &Class) -> Result<Option<Gradebook>, String> {
    let Some(file) = &flags.gradebook else {
        return Ok(None);
    };
    if real_path(file).ok() == real_path(&flags.out.join(UPLOAD)).ok() {
        return Err(format!(
            "--gradebook takes the file you downloaded, not {UPLOAD}"
        ));
    }
    Gradebook::open(file, flags.column.as_deref(), class.layout()).map(Some)
}
