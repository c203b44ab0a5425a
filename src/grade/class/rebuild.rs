//! A ledger for a report folder that has none, from its stored results and its `grades.csv`.
//!
//! The first release wrote no ledger, and an instructor may delete one.

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::path::Path;

use super::adjust::{BY_HAND, Decisions};
use super::copies::WorkFingerprint;
use super::folder::{GRADES, UPLOAD};
use super::intake::{DownloadLayout, Identity};
use super::ledger::{Ledger, MarkBasis, PublishedMark};
use super::sheets::Override;
use super::sheets::table::{self, Table};
use super::store::{Store, StoredResult};
use crate::grade::report::marksheet::Marksheet;

/// A row of `grades.csv`, by its headings.
type Cells = HashMap<String, String>;

/// The ledger that the folder `out` would have had. What it does not record is taken from this run:
/// the suite's `outline` and `title`, and the download's `layout`.
pub(super) fn ledger(
    out: &Path,
    store: &Store,
    outline: &Marksheet,
    title: &str,
    layout: DownloadLayout,
) -> io::Result<Ledger> {
    let mut marks = BTreeMap::new();
    for name in store.names()? {
        if let Some(record) = store.published(&name) {
            let is_this_suite = record.suite == store.suite || shares_cases(&record.sheet, outline);
            marks.insert(name, from_record(record, is_this_suite.then_some(title)));
        }
    }
    // A row of `grades.csv` is tied to a stored result by its name and id, as that file writes
    // them.
    let key = |name: &str, id: &str| (without_id(name, id).to_owned(), id.to_owned());
    let in_csv =
        |who: &Identity| [&who.name, who.id.as_deref().unwrap_or_default()].map(table::safe_cell);
    let stored: HashMap<_, _> = (marks.iter())
        .map(|(result, mark)| (in_csv(&mark.who), result.clone()))
        .map(|([name, id], result)| (key(&name, &id), result))
        .collect();
    let rows = rows(&out.join(GRADES));
    let late_penalty = rows.iter().find_map(penalty);
    let was_uploaded = out.join(UPLOAD).exists();
    for cells in &rows {
        let (name, id) = key(cell(cells, "student"), cell(cells, "id"));
        let who = Identity {
            id: Some(id.clone()).filter(|id| !id.is_empty()),
            layout,
            ..Identity::named(&name)
        };
        let result = stored.get(&(name, id)).cloned();
        let mark = marks.entry(result.unwrap_or_else(|| Store::name_for(&who)));
        let mark = mark.or_insert_with(|| unmarked(who, outline.total.max_score));
        add_row(mark, cells);
        mark.decisions.late_penalty = penalty(cells).or(late_penalty);
        mark.uploaded = (mark.score.filter(|_| was_uploaded)).map(|it| [it, mark.max_score]);
    }
    let mut ledger = Ledger::default();
    (ledger.marks, ledger.late_penalty) = (marks, late_penalty);
    Ok(ledger)
}

/// Whether most of a result's cases are still in the suite.
fn shares_cases(sheet: &Marksheet, outline: &Marksheet) -> bool {
    let remains = |name: &String| outline.cases.iter().any(|case| case.name == *name);
    let remaining = sheet.cases.iter().filter(|case| remains(&case.name));
    remaining.count() * 2 > sheet.cases.len()
}

/// A name without the id that was added to tell namesakes apart, as in `NAME (ID)`.
fn without_id<'a>(name: &'a str, id: &str) -> &'a str {
    name.strip_suffix(&format!(" ({id})")).unwrap_or(name)
}

/// A mark with no score, of which nothing else is known yet.
fn unmarked(who: Identity, max_score: f64) -> PublishedMark {
    PublishedMark {
        name: who.name.clone(),
        who,
        file_name: None,
        basis: MarkBasis::default(),
        decisions: Decisions::default(),
        automatic: None,
        score: None,
        max_score,
        uploaded: None,
    }
}

/// The mark that a stored result gives before any adjustment. `title` is this run's, if the result
/// is from the same assignment.
fn from_record(record: StoredResult, title: Option<&str>) -> PublishedMark {
    let (mut who, total) = (record.who, record.sheet.total);
    who.name = without_id(&who.name, who.id.as_deref().unwrap_or_default()).to_owned();
    let mut mark = unmarked(who, total.max_score);
    (mark.automatic, mark.score) = (total.score, total.score);
    mark.decisions.is_late = mark.who.is_late;
    mark.basis = MarkBasis {
        origin: record.origin,
        work: Some(WorkFingerprint::of_text(&record.listing)),
        title: title.map(str::to_owned),
        ..MarkBasis::default()
    };
    mark
}

/// The rows of `grades.csv`. There are none if it is missing or was edited beyond recognition.
fn rows(grades: &Path) -> Vec<Cells> {
    let has = |row: &[String], heading| table::column(row, heading).is_some();
    let table = Table::read(grades, |row| has(row, "student") && has(row, "score"));
    let Ok(Some(Table { headings, rows, .. })) = table else {
        return Vec::new();
    };
    let named = |cells: Vec<String>| headings.iter().cloned().zip(cells).collect();
    rows.into_iter().map(|line| named(line.cells)).collect()
}

fn cell<'a>(cells: &'a Cells, heading: &str) -> &'a str {
    cells.get(heading).map_or("", String::as_str)
}

/// A row's late penalty in per cent, from a reason such as `Late: 25% off 4`.
fn penalty(cells: &Cells) -> Option<f64> {
    let (_, rest) = cell(cells, "reason").split_once("Late: ")?;
    rest.split_once("% off")?.0.parse().ok()
}

/// Fills in a mark from its row of `grades.csv`, including the line of `overrides.csv` that must
/// have been behind it.
fn add_row(mark: &mut PublishedMark, cells: &Cells) {
    let number = |heading| cell(cells, heading).replace(',', ".").parse().ok();
    (mark.automatic, mark.score) = (number("automatic_score"), number("score"));
    mark.max_score = number("max_score").unwrap_or(mark.max_score);
    mark.decisions.is_late = cell(cells, "late") == "late";
    let note = cell(cells, "note");
    let line = Override {
        student: cell(cells, "student").to_owned(),
        score: (mark.score).filter(|_| cell(cells, "reason").starts_with(BY_HAND)),
        adjust: number("adjust"),
        note: table::without_formula_guards(note),
    };
    if line.score.is_some() || line.adjust.is_some() || !note.is_empty() {
        mark.decisions.by_hand = Some(line);
        mark.decisions.written_for = mark.basis.work.clone();
    }
}
