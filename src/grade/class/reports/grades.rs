//! `grades.csv`, which has one row for each student.

use std::io::{self, Write};

use indexmap::IndexSet;

use crate::grade::class::row::Row;
use crate::grade::class::sheets::table::safe_cell;
use crate::grade::report::marksheet::rounded;

/// These marks have their columns whatever the suite.
const MARKS: [&str; 3] = ["rules", "wording", "display"];

/// A heading, and how to fill in its cell.
type Column<'a> = (String, Box<dyn Fn(&Row) -> String + 'a>);

pub(super) fn write(rows: &[Row], file: impl Write) -> io::Result<()> {
    let columns = columns(rows);
    let mut csv = csv::Writer::from_writer(file);
    csv.write_record(columns.iter().map(|(heading, _)| heading))?;
    for row in rows {
        csv.write_record(columns.iter().map(|(_, cell)| cell(row)))?;
    }
    csv.flush()
}

fn column<'a>(heading: &str, cell: impl Fn(&Row) -> String + 'a) -> Column<'a> {
    (heading.to_owned(), Box::new(cell))
}

/// Every column, in order. Scripts rely on that order, so a new column goes after the others.
fn columns(rows: &[Row]) -> Vec<Column<'_>> {
    let range =
        |end: usize| move |row: &Row| number(row.sheet.total.score_range.map(|range| range[end]));
    let mut columns = vec![
        column("student", |row| safe_cell(&row.names.download)),
        column("score", |row| number(row.sheet.total.score)),
        column("max_score", |row| number(Some(row.sheet.total.max_score))),
        column("status", |row| match row.needs_review() {
            true => "needs-review".to_owned(),
            false => "graded".to_owned(),
        }),
    ];
    columns.extend(MARKS.map(mark_column));
    columns.extend([
        column("mistakes", |row| {
            ids(row.sheet.mistakes.iter().flatten().map(|it| &it.id))
        }),
        column("reason", |row| safe_cell(&row.reason)),
        column("late", |row| match row.mark.decisions.is_late {
            true => "late".to_owned(),
            false => String::new(),
        }),
        column("id", |row| {
            safe_cell(row.mark.who.id.as_deref().unwrap_or_default())
        }),
        column("feedback", Row::feedback_page),
        column("automatic_score", |row| number(row.adjustment.automatic)),
        column("note", |row| safe_cell(&row.adjustment.note)),
        column("restrictions_not_met", |row| {
            let broken = (row.sheet.restrictions.iter()).filter(|it| it.met == Some(false));
            ids(broken.map(|it| &it.id))
        }),
        column("score_low", range(0)),
        column("score_high", range(1)),
    ]);
    let marks: IndexSet<_> = rows.iter().flat_map(|row| row.sheet.marks.keys()).collect();
    let others = marks.into_iter().map(String::as_str);
    columns.extend(others.filter(|name| !MARKS.contains(name)).map(mark_column));
    let steps = rows.iter().flat_map(|row| &row.sheet.steps);
    for id in steps.map(|step| &step.id).collect::<IndexSet<_>>() {
        columns.push(column(&format!("step_{id}"), move |row| {
            let step = row.sheet.steps.iter().find(|step| step.id == *id);
            number(step.and_then(|step| step.mark.score))
        }));
    }
    columns.extend([
        column("name", |row| safe_cell(&row.names.shown)),
        column("adjust", |row| number(row.adjustment.adjust)),
    ]);
    columns
}

/// The column for one of the suite's separate marks.
fn mark_column(name: &str) -> Column<'_> {
    column(name, move |row| {
        number(row.sheet.marks.get(name).and_then(|mark| mark.score))
    })
}

/// Each once, with spaces between.
fn ids<'a>(ids: impl Iterator<Item = &'a String>) -> String {
    let ids: IndexSet<&str> = ids.map(String::as_str).collect();
    Vec::from_iter(ids).join(" ")
}

/// A score's cell, which is empty if there is no score.
fn number(score: Option<f64>) -> String {
    score.map_or(String::new(), |score| rounded(score).to_string())
}
