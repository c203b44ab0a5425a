//! Reading CSV however a spreadsheet saved it, and writing cells that it will not run as formulas.

use std::path::Path;

use crate::files;
use crate::grade::run::MIB;
use crate::text::printable;

const MOST_BYTES: u64 = 32 * MIB;
/// How far down the headings may be.
const MOST_TITLE_ROWS: usize = 20;
/// We add this as a last row. If it is missing after parsing, a quote was never closed.
const END: &str = "\u{3}";

pub(crate) struct Table {
    pub delimiter: u8,
    pub headings: Vec<String>,
    /// None is blank, and each has a cell for every heading.
    pub rows: Vec<TableRow>,
}

pub(crate) struct TableRow {
    /// Its line in the file, for messages.
    pub number: u64,
    pub cells: Vec<String>,
}

impl Table {
    /// Reads a file with commas, semicolons or tabs, from the first row that `are_headings`
    /// accepts. `None` if no row near the top does. The error is a usage message.
    pub(crate) fn read(
        path: &Path,
        are_headings: impl Fn(&[String]) -> bool,
    ) -> Result<Option<Self>, String> {
        let text = files::read_text(path, MOST_BYTES).map_err(|error| error.to_string())?;
        let text = format!("{text}\n{END}");
        for delimiter in *b",;\t" {
            let mut lines = split(&text, delimiter);
            let mut top = lines.iter().take(MOST_TITLE_ROWS);
            let Some(at) = top.position(|line| are_headings(&line.cells)) else {
                continue;
            };
            if let Some(last) = lines.pop().filter(|last| last.cells != [END]) {
                return Err(format!("line {}: a quote is never closed", last.number));
            }
            let mut rows = lines.split_off(at);
            let mut headings = rows.remove(0).cells;
            while headings.pop_if(|heading| is_blank(heading)).is_some() {}
            for TableRow { number, cells } in &mut rows {
                if !cells.iter().skip(headings.len()).all(|cell| is_blank(cell)) {
                    let delimiter = char::from(delimiter);
                    return Err(format!(
                        "line {number} has more cells than there are headings; \
                         put quotes round a cell that holds {delimiter:?}"
                    ));
                }
                cells.resize(headings.len(), String::new());
            }
            return Ok(Some(Table {
                delimiter,
                headings,
                rows,
            }));
        }
        Ok(None)
    }
}

/// The rows that are not blank.
fn split(text: &str, delimiter: u8) -> Vec<TableRow> {
    let mut reader = csv::ReaderBuilder::new();
    reader
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true);
    let line = |record: csv::StringRecord| TableRow {
        number: record.position().map_or(0, csv::Position::line),
        cells: record.iter().map(str::to_owned).collect(),
    };
    (reader.from_reader(text.as_bytes()).into_records())
        .map_while(Result::ok)
        .map(line)
        .filter(|line| !line.cells.iter().all(|cell| is_blank(cell)))
        .collect()
}

pub(super) fn is_blank(cell: &str) -> bool {
    cell.trim().is_empty()
}

/// The index of the column with this heading, ignoring capitals and outer spaces.
pub(crate) fn column(headings: &[String], wanted: &str) -> Option<usize> {
    (headings.iter()).position(|heading| heading.trim().eq_ignore_ascii_case(wanted))
}

/// A number with a decimal point or comma, from 0 to `most`. The error is a usage message.
pub(super) fn number(cell: &str, most: f64) -> Result<f64, String> {
    let cell = cell.trim();
    let (whole, fraction) = cell.rsplit_once(['.', ',']).unwrap_or((cell, ""));
    // In 1,000.50 and 1.000,50 the other mark separates thousands.
    let has_decimal_comma = cell[whole.len()..].starts_with(',');
    let whole = whole.replace(if has_decimal_comma { '.' } else { ',' }, "");
    let digits = format!("{whole}{fraction}");
    let is_plain = digits.bytes().all(|byte| byte.is_ascii_digit());
    let value = format!("{whole}.{fraction}").parse::<f64>().ok();
    let Some(value) = value.filter(|value| is_plain && value.is_finite()) else {
        return Err(format!("{cell:?} is not a number of points, such as 7.5"));
    };
    let could_be_thousands = fraction.len() == 3 && (1.0..1000.0).contains(&value);
    if could_be_thousands && value * 1000.0 <= most {
        return Err(format!("{cell} could be {value} or {digits}; write which"));
    }
    match value <= most {
        true => Ok(value),
        false => Err(format!("{cell} is over the maximum of {most}")),
    }
}

/// As [`number`], but it may have a sign. To keep a `+`, a spreadsheet's user types `'` before it.
pub(super) fn signed_number(cell: &str, most: f64) -> Result<f64, String> {
    let cell = cell.trim().trim_start_matches('\'');
    match cell.strip_prefix(['-', '−', '–']) {
        Some(size) => number(size, most).map(|size| -size),
        None => number(cell.strip_prefix('+').unwrap_or(cell), most),
    }
}

/// A cell that no spreadsheet will run as a formula, whether it splits on commas or semicolons.
pub(in crate::grade::class) fn safe_cell(cell: &str) -> String {
    let starts_formula = |piece: &str| {
        piece
            .trim_start_matches([' ', '"'])
            .starts_with(['=', '+', '-', '@'])
    };
    let guard = |piece: &str| format!("{}{piece}", if starts_formula(piece) { "'" } else { "" });
    let cell = printable(cell).replace(['\n', '\t'], " ");
    cell.split(';').map(guard).collect::<Vec<_>>().join(";")
}

/// A cell without the guards that [`safe_cell`] put in it.
pub(in crate::grade::class) fn without_formula_guards(cell: &str) -> String {
    let bare = |piece: &str| {
        let rest = piece
            .strip_prefix('\'')
            .filter(|rest| safe_cell(rest) == piece);
        rest.unwrap_or(piece).to_owned()
    };
    cell.split(';').map(bare).collect::<Vec<_>>().join(";")
}
