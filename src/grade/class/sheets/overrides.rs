//! `overrides.csv`: the marks and notes that the instructor gives by hand.

use std::collections::HashMap;
use std::io;
use std::path::Path;

use super::table::{self, Line, Table, column, is_blank};
use crate::files;
use crate::grade::class::intake::{Identity, find_named};

const HEADINGS: [&str; 3] = ["student", "score", "note"];

#[derive(Default)]
pub(crate) struct Override {
    pub score: Option<f64>,
    pub note: String,
}

/// By the student's name.
#[derive(Default)]
pub(crate) struct Overrides(HashMap<String, Override>);

impl Overrides {
    /// Reads the file, if there is one. `most` is the suite's total. The error is a usage message.
    pub(crate) fn read(path: &Path, class: &[&Identity], most: f64) -> Result<Self, String> {
        match path.exists() {
            true => Self::parse(path, class, most),
            false => Ok(Overrides::default()),
        }
        .map_err(|why| format!("{}: {why}", path.display()))
    }

    fn parse(path: &Path, class: &[&Identity], most: f64) -> Result<Self, String> {
        let columns = |row: &[String]| HEADINGS.map(|heading| column(row, heading));
        let table = Table::read(path, |row| matches!(columns(row), [Some(_), Some(_), _]))?;
        let table = table.ok_or("it must start with the headings student,score,note")?;
        let places = columns(&table.headings);
        for (heading, at) in HEADINGS.iter().zip(places) {
            if at.is_some_and(|at| column(&table.headings[at + 1..], heading).is_some()) {
                return Err(format!("two columns are headed {heading}"));
            }
        }
        let mut overrides = HashMap::new();
        let mut add = |cells: &[String]| {
            let [student, score, note] = places.map(|at| at.map_or("", |at| cells[at].trim()));
            if is_blank(score) && is_blank(note) {
                return Ok(());
            }
            let name = &find_named(student, class)?.name;
            let is_digits = |cell: &str| cell.parse::<u64>().is_ok();
            if table.delimiter == b',' && is_digits(score) && is_digits(note) {
                return Err(format!(
                    "write {score},{note} as {score}.{note}, or put a word in the note"
                ));
            }
            let score = (!is_blank(score)).then(|| table::number(score, most));
            let (score, note) = (score.transpose()?, note.to_owned());
            match overrides.insert(name.clone(), Override { score, note }) {
                Some(_) => Err(format!("{name} already has a line")),
                None => Ok(()),
            }
        };
        for Line { number, cells } in &table.rows {
            add(cells).map_err(|why| format!("line {number}: {why}"))?;
        }
        Ok(Overrides(overrides))
    }

    pub(crate) fn of(&self, who: &Identity) -> Option<&Override> {
        self.0.get(&who.name)
    }

    /// Starts the file with a line for each of these students, unless it is there already.
    pub(crate) fn start<'a>(
        path: &Path,
        students: impl Iterator<Item = &'a Identity>,
    ) -> io::Result<()> {
        if path.exists() {
            return Ok(());
        }
        let mut csv = csv::Writer::from_writer(Vec::new());
        csv.write_record(HEADINGS)?;
        for who in students {
            csv.write_record([&table::text(&who.name), "", ""])?;
        }
        let text = csv.into_inner().map_err(io::Error::other)?;
        // Without a byte-order mark, Excel would garble the names that it then saves.
        let mark = if text.is_ascii() { "" } else { "\u{FEFF}" };
        files::write_atomically(path, &[mark.as_bytes(), &text].concat())
    }
}
