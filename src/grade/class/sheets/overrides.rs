//! `overrides.csv`: the marks and notes that the instructor gives by hand.

use std::collections::HashMap;
use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::table::{self, Table, TableRow, column, is_blank};
use crate::files;

/// New columns go last, since scripts add lines to the file that we start.
const HEADINGS: [&str; 4] = ["student", "score", "note", "adjust"];

/// One line of the file.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Override {
    /// As the instructor typed it.
    pub student: String,
    pub score: Option<f64>,
    /// Points to add to the automatic score.
    pub adjust: Option<f64>,
    pub note: String,
}

impl Override {
    /// Whether two lines differ in nothing but how a spreadsheet happened to save them.
    pub(crate) fn says_the_same_as(&self, other: &Override) -> bool {
        (self.score, self.adjust) == (other.score, other.adjust)
            && table::safe_cell(&self.note) == table::safe_cell(&other.note)
    }
}

/// From what was typed for a student, to their name and the most that they can score.
type FindStudent<'a> = &'a dyn Fn(&str) -> Result<(String, f64), String>;

/// The lines of the file, by the name that the student has in `grades.csv`.
#[derive(Default)]
pub(crate) struct Overrides(HashMap<String, Override>);

impl Overrides {
    /// Reads the file, if there is one. The error is a usage message.
    pub(crate) fn read(path: &Path, find: FindStudent) -> Result<Self, String> {
        match path.exists() {
            true => Self::parse(path, find),
            false => Ok(Overrides::default()),
        }
        .map_err(|why| format!("{}: {why}", path.display()))
    }

    /// Reads a file that exists. A line with nothing but a name is ignored.
    fn parse(path: &Path, find: FindStudent) -> Result<Self, String> {
        let columns = |row: &[String]| HEADINGS.map(|heading| column(row, heading));
        let are_headings = |row: &[String]| {
            let [student, score, _, adjust] = columns(row);
            student.is_some() && (score.is_some() || adjust.is_some())
        };
        let table = Table::read(path, are_headings)?;
        let table = table.ok_or("it must start with the headings student,score,note,adjust")?;
        let places = columns(&table.headings);
        for (heading, at) in HEADINGS.iter().zip(places) {
            if at.is_some_and(|at| column(&table.headings[at + 1..], heading).is_some()) {
                return Err(format!("two columns are headed {heading}"));
            }
        }
        let mut overrides = HashMap::new();
        let mut add = |cells: &[String]| {
            let [student, score, note, adjust] =
                places.map(|at| at.map_or("", |at| cells[at].trim()));
            if [score, note, adjust].into_iter().all(is_blank) {
                return Ok(());
            }
            let (name, most) = find(student)?;
            if table.delimiter == b',' {
                refuse_decimal_comma(cells, places)?;
            }
            let score = (!is_blank(score)).then(|| table::number(score, most));
            let adjust = (!is_blank(adjust)).then(|| table::signed_number(adjust, most));
            let line = Override {
                student: student.to_owned(),
                score: score.transpose()?,
                adjust: adjust.transpose()?,
                note: note.to_owned(),
            };
            if line.score.is_some() && line.adjust.is_some() {
                return Err("a score is final, so give either it or an adjust".to_owned());
            }
            match overrides.insert(name.clone(), line) {
                Some(_) => Err(format!("{name} already has a line")),
                None => Ok(()),
            }
        };
        for TableRow { number, cells } in &table.rows {
            add(cells).map_err(|why| format!("line {number}: {why}"))?;
        }
        Ok(Overrides(overrides))
    }

    pub(crate) fn of(&self, name: &str) -> Option<&Override> {
        self.0.get(name)
    }

    /// Starts the file with a line for each of these students, unless it is there already.
    pub(crate) fn start<'a>(path: &Path, names: impl Iterator<Item = &'a str>) -> io::Result<()> {
        if path.exists() {
            return Ok(());
        }
        let mut csv = csv::Writer::from_writer(Vec::new());
        csv.write_record(HEADINGS)?;
        for name in names {
            csv.write_record([&table::safe_cell(name), "", "", ""])?;
        }
        let text = csv.into_inner().map_err(io::Error::other)?;
        // Without a byte-order mark, Excel would garble the names that it then saves.
        let mark = if text.is_ascii() { "" } else { "\u{FEFF}" };
        files::write_atomically(path, &[mark.as_bytes(), &text].concat())
    }
}

/// Refuses a line where `2,5` was typed for 2.5. Between commas that is two cells, which would read
/// as 2 points and the note `5`.
fn refuse_decimal_comma(cells: &[String], places: [Option<usize>; 4]) -> Result<(), String> {
    let [_, score, note, adjust] = places;
    for at in [score, adjust].into_iter().flatten() {
        let Some(next) = note.filter(|note| *note == at + 1) else {
            continue;
        };
        let (whole, fraction) = (cells[at].trim(), cells[next].trim());
        if whole.parse::<i64>().is_ok() && fraction.parse::<u64>().is_ok() {
            return Err(format!(
                "write {whole},{fraction} as {whole}.{fraction}, or put a word in the note"
            ));
        }
    }
    Ok(())
}
