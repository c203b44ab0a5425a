//! Writing the reports: `grades.csv`, the class report in `index.html`, and each student's
//! feedback.
//!
//! A student's pages are drafted on disk as soon as they are marked, so that a large class needs
//! little more memory than a small one.

mod feedback_zip;
mod grades;
mod overview;

use std::fs::{self, File};
use std::io::{self, Write};

use indexmap::IndexSet;
use minijinja::value::Serde;
use minijinja::{Environment, Value, context};

use super::folder::{FEEDBACK_ZIP, GRADES, INDEX, ReportFolder, UPLOAD};
use super::ledger::Change;
use super::row::Row;
use super::sheets::FilledGradebook;
use super::store::StoredResult;
use crate::grade::report::marksheet::{Marksheet, rounded};
use crate::text::{printable, shell_line};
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

/// What the reports say of the run as a whole.
pub(super) struct RunSummary<'run> {
    pub notices: &'run [String],
    pub changes: &'run [Change],
    /// The changes of earlier runs.
    pub history: &'run [Vec<Change>],
    pub upload: Option<&'run FilledGradebook>,
}

/// The templates, and the suite's title that heads each page.
pub(super) struct Reports {
    suite: String,
    templates: Environment<'static>,
}

impl Reports {
    pub(super) fn new(suite: &str) -> io::Result<Self> {
        let mut templates = Environment::new();
        templates.add_filter("points", |points: f64| rounded(points).to_string());
        templates.add_filter("change", |lost: f64| format!("{:+}", rounded(-lost)));
        templates.add_filter("score", |mark: Value| score(&mark));
        for (name, source) in TEMPLATES {
            templates
                .add_template(name, source)
                .map_err(io::Error::other)?;
        }
        Ok(Reports {
            suite: suite.to_owned(),
            templates,
        })
    }

    /// Drafts a student's own feedback, and their section of the class report.
    pub(super) fn draft(
        &self,
        folder: &ReportFolder,
        row: &Row,
        record: &StoredResult,
    ) -> io::Result<()> {
        let restrictions = record.sheet.restrictions.iter().map(ToString::to_string);
        let restrictions = Vec::from_iter(restrictions);
        let shows_hidden = row.mark.decisions.shows_hidden;
        let values = |sheet: Marksheet| {
            context! {
                suite => self.suite.as_str(), row => Serde(row), sheet => Serde(&sheet),
                restrictions => Serde(&restrictions), listing => Serde(&record.listing),
                shows_hidden,
            }
        };
        let copy = folder.copy(&row.page).display().to_string();
        let section = self.render(
            "section.html",
            values(with_program_path(record, Some(copy))),
        )?;
        fs::write(folder.piece(&format!("{}.html", row.page)), section)?;
        let own = with_program_path(record, record.program.clone());
        let shown = values(if shows_hidden { own } else { own.for_student() });
        if feedback_zip::canvas_name(&row.mark.who).is_some() {
            let text = self.render("feedback.txt", shown.clone())?;
            fs::write(folder.piece(&format!("{}.txt", row.page)), text)?;
        }
        let page = self.render("feedback.html", shown)?;
        fs::write(folder.draft(&row.feedback_page()), page)
    }

    /// Drafts the files that cover the whole class.
    pub(super) fn draft_summaries(
        &self,
        folder: &ReportFolder,
        rows: &[Row],
        summary: &RunSummary,
    ) -> io::Result<()> {
        grades::write(rows, File::create(folder.draft(GRADES))?)?;
        self.write_index(folder, rows, summary)?;
        let mut feedback = Vec::new();
        for row in rows {
            let text = folder.piece(&format!("{}.txt", row.page));
            feedback.extend(feedback_zip::canvas_name(&row.mark.who).map(|name| (name, text)));
        }
        if let Some(upload) = summary.upload {
            fs::write(folder.draft(UPLOAD), &upload.file)?;
            for (row, participants) in rows.iter().zip(&upload.participants) {
                let names = participants
                    .iter()
                    .map(|id| feedback_zip::moodle_name(&row.mark.who, id));
                feedback.extend(names.map(|name| (name, folder.draft(&row.feedback_page()))));
            }
        }
        feedback_zip::write(&feedback, &folder.draft(FEEDBACK_ZIP))
    }

    /// Writes the class report: its overview, and then each student's section, with those who need
    /// review first.
    fn write_index(
        &self,
        folder: &ReportFolder,
        rows: &[Row],
        summary: &RunSummary,
    ) -> io::Result<()> {
        let file = &mut File::create(folder.draft(INDEX))?;
        let marks = rows.iter().flat_map(|row| row.sheet.marks.keys());
        let values = context! {
            suite => self.suite.as_str(), rows => Serde(rows), notices => Serde(summary.notices),
            changes => Serde(summary.changes), history => Serde(summary.history),
            overview => Serde(Overview::of(rows)),
            mark_names => Serde(marks.collect::<IndexSet<_>>()),
        };
        file.write_all(self.render("index.html", values)?.as_bytes())?;
        let (unmarked, marked): (Vec<&Row>, Vec<&Row>) =
            rows.iter().partition(|row| row.needs_review());
        for row in unmarked.into_iter().chain(marked) {
            let section = folder.piece(&format!("{}.html", row.page));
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

/// The marksheet, with the program's path added to each command that repeats a failure. A student
/// and the instructor have different paths for it.
fn with_program_path(record: &StoredResult, program: Option<String>) -> Marksheet {
    let mut sheet = record.sheet.clone();
    let Some(program) = program.filter(|_| record.program.is_some()) else {
        return sheet;
    };
    let ending = format!(" {}", shell_line([program]));
    let repeats = sheet.cases.iter_mut().map(|case| &mut case.repeat);
    let replays = sheet
        .mistakes
        .iter_mut()
        .flatten()
        .map(|it| &mut it.message);
    for command in repeats.chain(replays).filter(|text| !text.is_empty()) {
        *command += &ending;
    }
    sheet
}

/// The templates' `score` filter: a mark's score, or else its range, or else a question mark.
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
