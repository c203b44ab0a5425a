//! `grades.csv`.

use std::io::{self, Write};

use crate::grade::class::row::Row;
use crate::grade::report::marksheet::rounded;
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
        let sheet = &row.sheet;
        let status = if sheet.total.score.is_some() {
            "graded"
        } else {
            "needs-review"
        };
        let score = |name: &str| sheet.marks.get(name)?.score;
        let [rules, wording, display] = MARKS.map(score).map(number);
        let mistakes = sheet.mistakes.iter().flatten();
        let mistakes: Vec<&str> = mistakes.map(|mistake| mistake.id.as_str()).collect();
        csv.write_record([
            text(&row.student),
            number(sheet.total.score),
            number(Some(sheet.total.max_score)),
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
    score.map_or(String::new(), |score| rounded(score).to_string())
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
