//! `grades.csv`.

use std::io::{self, Write};

use crate::grade::class::row::Row;
use crate::text::printable;

const MARKS: [&str; 3] = ["rules", "wording", "display"];

pub(super) fn write(rows: &[Row], file: impl Write) -> io::Result<()> {
    let mut csv = csv::Writer::from_writer(file);
    let rest = ["mistakes", "reason", "late", "id", "feedback"];
    csv.write_record(
        [
            &["student", "score", "max_score", "status"][..],
            &MARKS,
            &rest,
        ]
        .concat(),
    )?;
    for row in rows {
        let status = if row.score.is_some() {
            "graded"
        } else {
            "needs-review"
        };
        let mark = |wanted| {
            row.marks
                .iter()
                .find(|(name, _)| *name == wanted)
                .and_then(|(_, score)| *score)
        };
        let [rules, wording, display] = MARKS.map(|name| number(mark(name)));
        let mistakes: Vec<&str> = row.mistakes.iter().map(|(id, _)| *id).collect();
        csv.write_record([
            text(&row.student),
            number(row.score),
            number(Some(row.max_score)),
            status.to_owned(),
            rules,
            wording,
            display,
            mistakes.join(" "),
            text(&row.reason),
            if row.is_late { "late" } else { "" }.to_owned(),
            row.id.clone().unwrap_or_default(),
            row.feedback_page(),
        ])?;
    }
    csv.flush()
}

fn number(score: Option<f64>) -> String {
    score.map(super::points).unwrap_or_default()
}

/// A cell that no spreadsheet will run as a formula, whether it splits on commas or semicolons.
fn text(cell: &str) -> String {
    let starts_formula = |piece: &str| {
        piece
            .trim_start_matches([' ', '"'])
            .starts_with(['=', '+', '-', '@'])
    };
    let guard = |piece: &str| format!("{}{piece}", if starts_formula(piece) { "'" } else { "" });
    let cell = printable(cell).replace(['\n', '\t'], " ");
    cell.split(';').map(guard).collect::<Vec<_>>().join(";")
}
