//! Marking a whole class, as often as a term needs.
//!
//! A run finds the students in a download (`intake`), and matches them with the marks that it
//! published before (`ledger`) to make the `class_list`. The `student_marker` gives each student a
//! result and a mark. The `reports` and the new ledger then replace the old ones together
//! (`folder`).
//!
//! A *result* is the marksheet that the suite gave, and is kept in the `store`. A *mark* is what
//! counts, after any late penalty and any line in `overrides.csv` (`adjust`).

mod adjust;
mod cause;
mod changes;
mod class_list;
mod copies;
mod flags;
mod folder;
mod intake;
mod ledger;
mod losses;
mod names;
mod notices;
mod rebuild;
mod recognition;
mod reports;
mod row;
mod sheets;
mod store;
mod student_marker;

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{fs, io, mem};

use class_list::ClassList;
pub(crate) use flags::ClassFlags;
use folder::{GRADEBOOK, LEDGER, OVERRIDES, ReportFolder, UPLOAD};
pub(crate) use intake::Class;
use intake::UsernameClues;
use ledger::{Change, Ledger, MarkBasis};
use reports::{Reports, RunSummary};
pub(crate) use row::Row;
use sheets::{FilledGradebook, Gradebook, Overrides, Submitter};
use store::Store;
use student_marker::StudentMarker;

use super::{Grader, parallel};
use crate::files::real_path;

/// One run of a suite over a class. Call `prepare`, `mark` and `publish`, in that order.
pub(crate) struct Marking<'run> {
    marker: StudentMarker<'run>,
    /// The gradebook that was given, or else the last run's, which still has the students' names.
    gradebook: Option<Gradebook>,
    ledger: Ledger,
    /// Whether no marks have been published in this folder before.
    is_first: bool,
    class_list: ClassList,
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
        ReportFolder::check_apart_from_class(out, Path::new(&class.origin()))
            .map_err(unwritable)?;
        let given = open_gradebook(flags, &class)?;
        let folder = ReportFolder::open(out).map_err(unwritable)?;
        let store = Store::new(&folder, grader).map_err(unwritable)?;
        let outline = grader.suite.outline();
        let mut ledger = match Ledger::load(&folder.own(LEDGER))? {
            Some(ledger) => ledger,
            None => {
                rebuild::ledger(out, &store, &outline, title, class.layout()).map_err(unwritable)?
            }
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
        class.infer_missing_usernames(&UsernameClues {
            column: gradebook.as_ref().map(Gradebook::title),
            is_username: &|name| gradebook.as_ref().is_some_and(|it| it.has_account(name)),
            earlier: marks.values().map(|mark| &mark.who).collect(),
        });
        let basis = MarkBasis {
            origin: class.origin(),
            work: None,
            suite: Some(store.suite.clone()),
            title: Some(title.to_owned()),
            flags: Some(grader.words().skip(1).cloned().collect()),
        };
        let is_first = marks.is_empty();
        let class_list = ClassList::new(&class, marks, gradebook.as_ref(), &basis, flags)?;
        let overrides = Overrides::read(&out.join(OVERRIDES), &|typed| {
            let student = class_list.find(typed)?;
            let kept = student.earlier.as_ref().filter(|_| student.is_left_alone);
            let most = kept.map_or(outline.total.max_score, |mark| mark.max_score);
            Ok((student.names.download.clone(), most))
        })?;
        Ok(Marking {
            reports: Reports::new(title).map_err(unwritable)?,
            marker: StudentMarker {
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
            class_list,
        })
    }

    /// A sentence for the instructor on the download's layout, and anything that did not fit it.
    pub(crate) fn layout_notice(&self) -> &str {
        &self.marker.class.layout_notice
    }

    /// How many students will be in the reports.
    pub(crate) fn students(&self) -> usize {
        self.class_list.students.len()
    }

    /// How many stored results were still valid, so that their programs were not run again.
    pub(crate) fn reused(&self) -> usize {
        self.marker.reused.load(Relaxed)
    }

    /// Marks every student and drafts their pages, calling `on_marked` after each.
    pub(crate) fn mark(
        &mut self,
        jobs: usize,
        on_marked: impl Fn() + Sync,
    ) -> io::Result<Vec<Row>> {
        let rows = parallel::map(&self.class_list.students, jobs, |student| {
            let Some(marked) = self.marker.mark(student, jobs)? else {
                return Ok(None);
            };
            let row = Row::new(student, &marked.record, marked.adjustment, marked.mark);
            (self.reports).draft(&self.marker.folder, &row, &marked.record)?;
            on_marked();
            Ok(Some(row))
        });
        let rows = rows.into_iter().collect::<io::Result<Vec<_>>>()?;
        // A student with no row is dropped, so that the students and the rows go in step from here
        // on.
        let mut has_row = rows.iter().map(Option::is_some);
        for student in (self.class_list.students).extract_if(.., |_| has_row.next() == Some(false))
        {
            (self.class_list.dropped)
                .extend(student.earlier.map(|mark| (student.result_name, mark)));
        }
        Ok(rows.into_iter().flatten().collect())
    }

    /// Replaces the reports, and returns what the instructor should know.
    pub(crate) fn publish(mut self, rows: &[Row]) -> io::Result<Vec<String>> {
        let changes = match self.is_first {
            true => Vec::new(),
            false => changes::all(&self.class_list, rows),
        };
        let filled = self.fill_gradebook(rows)?;
        let Marking {
            marker, class_list, ..
        } = &self;
        let (folder, flags) = (&marker.folder, marker.flags);
        // A regrade of one student must not take away what everyone else's marks are waiting in.
        let keeps_uploads = filled.is_none() && self.wants_upload();
        let mut notices = notices::about_students(marker, class_list, rows);
        notices.extend(notices::about_upload(flags, filled.as_ref(), keeps_uploads));

        let summary = RunSummary {
            notices: &[&[self.layout_notice().to_owned()], &notices[..]].concat(),
            changes: &changes,
            history: &self.ledger.history,
            upload: filled.as_ref(),
        };
        self.reports.draft_summaries(folder, rows, &summary)?;
        // If the last run was killed as it published, the instructor never saw its list of changes.
        let unseen = self.ledger.history.last();
        let unseen = unseen.filter(|_| folder.was_left_unfinished).cloned();
        let loses_rows = !class_list.dropped.is_empty()
            || !notices::replaced_by_name(class_list, rows).is_empty();
        self.draft_ledger(rows, &changes, filled.is_some())?;

        let Marking {
            marker, class_list, ..
        } = &self;
        let folder = &marker.folder;
        marker.store.draft(folder)?;
        let results = class_list
            .students
            .iter()
            .map(|student| student.result_name.as_str());
        let mut obsolete = marker.store.files_besides(&results.collect())?;
        let copies = class_list.dropped.values().flat_map(|mark| &mark.file_name);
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

    /// Whether this run should write `upload.csv`: it has `--gradebook`, or it regrades some
    /// students in a folder that already has one.
    fn wants_upload(&self) -> bool {
        let flags = self.marker.flags;
        flags.gradebook.is_some() || (!flags.students.is_empty() && flags.out.join(UPLOAD).exists())
    }

    /// The gradebook with these marks in it, if one is wanted. The ledger notes what was filled in.
    fn fill_gradebook(&mut self, rows: &[Row]) -> io::Result<Option<FilledGradebook>> {
        let Some(gradebook) = self.gradebook.as_ref().filter(|_| self.wants_upload()) else {
            return Ok(None);
        };
        let marks = rows.iter().map(|row| Some(&row.mark));
        let students = self
            .class_list
            .students
            .iter()
            .chain(&self.class_list.passed_over);
        let submitters =
            students
                .zip(marks.chain(std::iter::repeat(None)))
                .map(|(student, mark)| Submitter {
                    name: &student.names.shown,
                    who: &student.who,
                    mark: mark.and_then(|mark| Some([mark.score?, mark.max_score])),
                    uploaded: mark.and_then(|mark| mark.uploaded),
                });
        let filled = gradebook.fill(&Vec::from_iter(submitters), &mut self.ledger.uploads)?;
        Ok(Some(filled))
    }

    /// Writes the new ledger into the draft. `is_filled` says that `upload.csv` was written.
    fn draft_ledger(
        &mut self,
        rows: &[Row],
        changes: &[Change],
        is_filled: bool,
    ) -> io::Result<()> {
        let (ledger, flags) = (&mut self.ledger, self.marker.flags);
        for (student, row) in self.class_list.students.iter().zip(rows) {
            let mut mark = row.mark.clone();
            // Filling in the gradebook has moved it to the record of uploads.
            mark.uploaded.take_if(|_| is_filled);
            ledger.marks.insert(student.result_name.clone(), mark);
        }
        if flags.students.is_empty() {
            ledger.late_penalty = flags.late_penalty;
        }
        (ledger.history).extend((!changes.is_empty()).then(|| changes.to_vec()));
        ledger.save(&self.marker.folder.draft_own(LEDGER))
    }
}

/// The file that `--gradebook` names, if any. The error is a usage message.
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
