//! The gradebook, the class report and the feedback.
//!
//! A student's pages are drafted on disk as they are marked, which keeps memory flat.

mod bundle;
mod grades;
mod overview;

use std::fs::{self, File};
use std::io::{self, Write};

use indexmap::IndexSet;
use minijinja::value::Serde;
use minijinja::{Environment, Value, context};

use super::folder::{FEEDBACK_ZIP, Folder, GRADES, INDEX, UPLOAD};
use super::row::Row;
use super::sheets::Filled;
use super::store::Record;
use crate::grade::report::marksheet::rounded;
use crate::text::printable;
use overview::Overview;

/// The `.html` in a name turns on escaping.
const TEMPLATES: [(&str, &str); 6] = [
    ("head.html", include_str!("templates/head.html")),
    ("marksheet.html", include_str!("templates/marksheet.html")),
    ("feedback.html", include_str!("templates/feedback.html")),
    ("feedback.txt", include_str!("templates/feedback.txt")),
    ("section.html", include_str!("templates/section.html")),
    ("index.html", include_str!("templates/index.html")),
];

pub(super) struct Reports {
    pub folder: Folder,
    suite: String,
    templates: Environment<'static>,
}

impl Reports {
    pub(super) fn new(folder: Folder, suite: &str) -> io::Result<Self> {
        let mut templates = Environment::new();
        templates.add_filter("points", |points: f64| rounded(points).to_string());
        templates.add_filter("score", |mark: Value| score(&mark));
        for (name, source) in TEMPLATES {
            templates
                .add_template(name, source)
                .map_err(io::Error::other)?;
        }
        Ok(Reports {
            folder,
            suite: suite.to_owned(),
            templates,
        })
    }

    /// Drafts a student's own feedback, and their section of the class report.
    pub(super) fn draft(&self, row: &Row, record: &Record) -> io::Result<()> {
        let Record { sheet, listing, .. } = record;
        let restrictions = Vec::from_iter(sheet.restrictions.iter().map(ToString::to_string));
        let values = |sheet| {
            context! {
                suite => self.suite.as_str(), row => Serde(row), sheet => Serde(sheet),
                restrictions => Serde(&restrictions), listing => Serde(listing),
            }
        };
        let section = self.render("section.html", values(sheet))?;
        fs::write(self.folder.piece(&format!("{}.html", row.page)), section)?;
        let shown = sheet.for_student();
        let shown = values(&shown);
        if bundle::canvas_name(&row.who).is_some() {
            let text = self.render("feedback.txt", shown.clone())?;
            fs::write(self.folder.piece(&format!("{}.txt", row.page)), text)?;
        }
        let page = self.render("feedback.html", shown)?;
        fs::write(self.folder.draft(&row.feedback_page()), page)
    }

    /// Drafts the files that cover the whole class. `notices` go at the top of the report.
    pub(super) fn draft_summaries(
        &self,
        rows: &[Row],
        upload: Option<&Filled>,
        notices: &[String],
    ) -> io::Result<()> {
        let folder = &self.folder;
        grades::write(rows, File::create(folder.draft(GRADES))?)?;
        self.write_index(rows, notices, &mut File::create(folder.draft(INDEX))?)?;
        let mut feedback = Vec::new();
        for row in rows {
            let text = folder.piece(&format!("{}.txt", row.page));
            feedback.extend(bundle::canvas_name(&row.who).map(|name| (name, text)));
        }
        if let Some(upload) = upload {
            fs::write(folder.draft(UPLOAD), &upload.file)?;
            for (row, participants) in rows.iter().zip(&upload.participants) {
                let names = participants
                    .iter()
                    .map(|id| bundle::moodle_name(&row.who, id));
                feedback.extend(names.map(|name| (name, folder.draft(&row.feedback_page()))));
            }
        }
        bundle::write(&feedback, &folder.draft(FEEDBACK_ZIP))
    }

    fn write_index(&self, rows: &[Row], notices: &[String], file: &mut File) -> io::Result<()> {
        let marks = rows.iter().flat_map(|row| row.sheet.marks.keys());
        let values = context! {
            suite => self.suite.as_str(), rows => Serde(rows), notices => Serde(notices),
            overview => Serde(Overview::of(rows)),
            mark_names => Serde(marks.collect::<IndexSet<_>>()),
        };
        file.write_all(self.render("index.html", values)?.as_bytes())?;
        let (unmarked, marked): (Vec<&Row>, Vec<&Row>) =
            rows.iter().partition(|row| row.needs_review());
        for row in unmarked.into_iter().chain(marked) {
            let section = self.folder.piece(&format!("{}.html", row.page));
            io::copy(&mut File::open(section)?, file)?;
        }
        Ok(())
    }

    fn render(&self, name: &str, values: Value) -> io::Result<String> {
        let page = self
            .templates
            .get_template(name)
            .and_then(|template| template.render(values));
        Ok(printable(page.map_err(io::Error::other)?.trim_start()))
    }
}

/// A serialised mark's score, or else its range, or else a question mark.
fn score(mark: &Value) -> String {
    let field = |name| mark.get_attr(name).unwrap_or_default();
    let number = |value: Value| f64::try_from(value).ok().map(rounded);
    let end = |index| number(field("score_range").get_item_by_index(index).ok()?);
    match (number(field("score")), end(0).zip(end(1))) {
        (Some(score), _) => score.to_string(),
        (None, Some((low, high))) => format!("{low} to {high}"),
        (None, None) => "?".to_owned(),
    }
}
