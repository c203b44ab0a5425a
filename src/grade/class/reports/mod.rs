//! The gradebook, the class report and the feedback pages.
//!
//! Pages are drafted in a temporary folder as each student is marked, which keeps memory flat. The
//! output folder is not touched until everyone has been, so an interrupted run spoils nothing.

mod gradebook;
mod overview;

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use indexmap::IndexSet;
use minijinja::value::Serde;
use minijinja::{Environment, Value, context};

use super::intake::Student;
use super::row::Row;
use crate::files;
use crate::grade::report::marksheet::{Marksheet, rounded};
use crate::grade::run::scratch::Scratch;
use crate::text::printable;
use overview::{Headcount, Overview};

/// The `.html` in each name turns on escaping.
const TEMPLATES: [(&str, &str); 5] = [
    ("head.html", include_str!("templates/head.html")),
    ("marksheet.html", include_str!("templates/marksheet.html")),
    ("feedback.html", include_str!("templates/feedback.html")),
    ("section.html", include_str!("templates/section.html")),
    ("index.html", include_str!("templates/index.html")),
];

/// In the head of every page of ours.
const SIGNATURE: &str = r#"<meta name="generator" content="parlour">"#;

pub(crate) struct Reports {
    folder: PathBuf,
    suite: String,
    drafts: Scratch,
    templates: Environment<'static>,
    /// Counted as students are marked, since their rows keep no cases.
    failed_cases: Mutex<Headcount>,
}

impl Reports {
    /// Makes the output folder now, so that a problem with it shows before the marking.
    pub(crate) fn new(folder: &Path, suite: &str) -> io::Result<Self> {
        fs::create_dir_all(folder.join("feedback"))?;
        tempfile::tempfile_in(folder)?;
        let mut templates = Environment::new();
        templates.add_filter("points", |points: f64| rounded(points).to_string());
        for (name, source) in TEMPLATES {
            templates
                .add_template(name, source)
                .map_err(io::Error::other)?;
        }
        Ok(Reports {
            folder: folder.to_owned(),
            suite: suite.to_owned(),
            drafts: Scratch::new()?,
            templates,
            failed_cases: Mutex::default(),
        })
    }

    /// Drafts a student's own page, and their section of the class report.
    pub(super) fn draft(&self, row: &Row, sheet: &Marksheet) -> io::Result<()> {
        let failed = sheet.failures().map(|case| &case.name);
        self.failed_cases.lock().unwrap().add_student(failed);
        let (suite, student, page) = (&*self.suite, &*row.student, &*row.page);
        for (template, sheet) in [
            ("feedback.html", &sheet.for_student()),
            ("section.html", sheet),
        ] {
            let values = context! { suite, student, page, sheet => Serde(sheet) };
            fs::write(
                self.draft_path(row, template),
                self.render(template, values)?,
            )?;
        }
        Ok(())
    }

    /// Moves everything into the output folder, one whole file at a time, and the gradebook last.
    pub(crate) fn publish(&self, rows: &[Row]) -> io::Result<()> {
        let mut pages = HashSet::new();
        for row in rows {
            let page = self.folder.join(row.feedback_page());
            files::write_atomically(&page, &fs::read(self.draft_path(row, "feedback.html"))?)?;
            pages.insert(page);
        }
        files::stream_atomically(&self.folder.join("index.html"), |file| {
            self.write_index(rows, file)
        })?;
        files::stream_atomically(&self.folder.join("grades.csv"), |file| {
            gradebook::write(rows, file)
        })?;
        // An earlier run's page for someone who is no longer in the class must not be handed out.
        for entry in fs::read_dir(self.folder.join("feedback"))? {
            let page = entry?.path();
            if !pages.contains(&page) && is_ours(&page) {
                fs::remove_file(page)?;
            }
        }
        Ok(())
    }

    fn write_index(&self, rows: &[Row], file: &mut File) -> io::Result<()> {
        let marks = rows.iter().flat_map(|row| row.sheet.marks.keys());
        let mark_names = Serde(marks.collect::<IndexSet<_>>());
        let overview = Serde(Overview::of(rows, &self.failed_cases.lock().unwrap()));
        let values =
            context! { suite => self.suite.as_str(), rows => Serde(rows), overview, mark_names };
        file.write_all(self.render("index.html", values)?.as_bytes())?;
        let (unmarked, marked): (Vec<&Row>, Vec<&Row>) =
            rows.iter().partition(|row| row.sheet.total.score.is_none());
        for row in unmarked.into_iter().chain(marked) {
            io::copy(&mut File::open(self.draft_path(row, "section.html"))?, file)?;
        }
        Ok(())
    }

    fn draft_path(&self, row: &Row, template: &str) -> PathBuf {
        self.drafts.path().join(format!("{}.{template}", row.page))
    }

    fn render(&self, name: &str, values: Value) -> io::Result<String> {
        let page = self
            .templates
            .get_template(name)
            .and_then(|template| template.render(values));
        Ok(printable(page.map_err(io::Error::other)?.trim_start()))
    }
}

/// For each student, a file name that is safe in a link and unique on any file system.
pub(super) fn page_names(students: &[Student]) -> Vec<String> {
    let mut taken = HashSet::new();
    let name_for = |student: &Student| {
        let lower_case: String = student.name.to_lowercase().chars().take(48).collect();
        let words = lower_case.split(|character: char| !character.is_alphanumeric());
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        let stem = if words.is_empty() {
            "student".to_owned()
        } else {
            words.join("-")
        };
        let mut name = stem.clone();
        for number in 2.. {
            if taken.insert(name.clone()) {
                break;
            }
            name = format!("{stem}_{number}");
        }
        name
    };
    students.iter().map(name_for).collect()
}

fn is_ours(page: &Path) -> bool {
    let mut head = Vec::new();
    page.extension().is_some_and(|ending| ending == "html")
        && page.is_file()
        && File::open(page)
            .and_then(|file| file.take(256).read_to_end(&mut head))
            .is_ok()
        && String::from_utf8_lossy(&head).contains(SIGNATURE)
}
