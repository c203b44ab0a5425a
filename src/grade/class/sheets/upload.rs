//! `upload.csv`: a gradebook with our marks filled in.

use std::collections::BTreeMap;
use std::io;

use serde::{Deserialize, Serialize};

use super::gradebook::Gradebook;
use super::matching::RowMatch;
use super::table::{self, is_blank};
use crate::grade::class::intake::{DownloadLayout, Identity};
use crate::grade::report::marksheet::hundredths;

/// The marks that we have put in each person's cell of each column, oldest first. Any of them may
/// be the one that the instructor imported.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Uploads(BTreeMap<String, BTreeMap<String, Vec<f64>>>);

/// A student whose mark is to go in the gradebook. Each mark is a score and what it is out of.
pub(crate) struct Submitter<'a> {
    pub name: &'a str,
    pub who: &'a Identity,
    pub mark: Option<[f64; 2]>,
    /// Their mark in an `upload.csv` that was written before [`Uploads`] were recorded.
    pub uploaded: Option<[f64; 2]>,
}

/// The contents of `upload.csv`, and what to say about it.
pub(crate) struct FilledGradebook {
    pub file: Vec<u8>,
    /// Who was left out and why, for the instructor.
    pub notices: Vec<String>,
    /// If the gradebook is Moodle's, the participants that each student was matched with.
    pub participants: Vec<Vec<String>>,
}

/// The people that the instructor should hear about.
#[derive(Default)]
struct PeopleToMention {
    /// Students who have no row, or no certain one.
    unmatched: Vec<String>,
    /// People whose cell had an earlier mark of ours, and now has a new one.
    replaced: Vec<String>,
    /// People whose cell has someone else's mark, which stays.
    kept: Vec<String>,
    /// People whose cell has an earlier mark of ours, but who now need review.
    outdated: Vec<String>,
    locked: Vec<String>,
    drafts: Vec<String>,
}

impl Gradebook {
    /// Fills in each student's mark, if their cell is empty or holds an earlier mark of ours.
    pub(crate) fn fill(
        &self,
        students: &[Submitter],
        uploads: &mut Uploads,
    ) -> io::Result<FilledGradebook> {
        let matches = self.find_all(&Vec::from_iter(students.iter().map(|it| it.who)));
        let uploads = uploads.0.entry(self.column.key.clone()).or_default();
        let mut rows = Vec::from_iter(self.table.rows.iter().map(|line| line.cells.clone()));
        let (mut lists, mut count) = (PeopleToMention::default(), 0);
        for (student, found) in students.iter().zip(&matches) {
            (lists.unmatched).extend((!found.is_whole).then(|| student.name.to_owned()));
            for person in &found.sure {
                let (label, cell) = (person.label(), &mut rows[person.row][self.column.place]);
                let our_marks = uploads.entry(person.key().to_owned()).or_default();
                our_marks.extend(student.uploaded.and_then(|mark| self.scaled(mark)));
                let typed = cell.trim().to_owned();
                let is_empty = typed.is_empty() || self.system.blanks.contains(&&*typed);
                let points_there = self.points_in(cell);
                if !is_empty {
                    // Forget our marks from before the one that is in the cell, or all of them if
                    // it is not ours. They have been imported over, so if one comes back, a person
                    // typed it.
                    let at = our_marks
                        .iter()
                        .position(|points| Some(*points) == points_there);
                    our_marks.drain(..at.unwrap_or(our_marks.len()));
                }
                let is_ours = !is_empty && !our_marks.is_empty();
                (lists.drafts).extend(person.is_draft().then(|| label.to_owned()));
                match student.mark.and_then(|mark| self.scaled(mark)) {
                    None if is_ours => lists.outdated.push(format!("{label} ({typed})")),
                    None => {}
                    Some(points) if Some(points) == points_there => count += usize::from(is_ours),
                    Some(points) if person.is_locked => {
                        lists.locked.push(format!("{label} ({points})"));
                    }
                    Some(points) if is_empty || is_ours => {
                        let change = format!("{label} ({typed}, now {points})");
                        lists.replaced.extend(is_ours.then_some(change));
                        our_marks.extend((!our_marks.contains(&points)).then_some(points));
                        *cell = self.written(points);
                        count += 1;
                    }
                    Some(points) => lists.kept.push(format!("{label} ({typed}, not {points})")),
                }
            }
        }
        let numbers = |found: &RowMatch| {
            let sure = found.sure.iter();
            let sure = sure.filter(|_| self.system.layout == DownloadLayout::Moodle);
            sure.map(|it| it.participant().1.to_owned()).collect()
        };
        Ok(FilledGradebook {
            file: self.file(rows)?,
            notices: self.notices(count, &matches, lists),
            participants: matches.iter().map(numbers).collect(),
        })
    }

    /// How many rows were filled in, and then a line for each list of people that is not empty.
    fn notices(&self, count: usize, matches: &[RowMatch], lists: PeopleToMention) -> Vec<String> {
        let scale = match &self.column.most {
            Some((most, _)) => format!("out of {most}"),
            None => "not scaled, since the file gives no maximum".to_owned(),
        };
        let (all, layout) = (self.directory.people.len(), self.system.layout);
        let heading = self.heading();
        let mut notices = vec![format!(
            "Filled in {count} of {all} rows of {layout}'s column {heading:?}, {scale}."
        )];
        let absent = self.absent(matches).into_iter();
        let absent = absent.map(|person| person.label().to_owned()).collect();
        for (label, names) in [
            ("Submitted nothing", absent),
            ("Could not be matched, so enter by hand", lists.unmatched),
            ("Replaced our earlier mark", lists.replaced),
            ("Kept the mark that was already there", lists.kept),
            ("Our earlier mark stays until the review", lists.outdated),
            ("Locked, so not filled in", lists.locked),
            ("Only a draft, which was never submitted", lists.drafts),
        ] {
            notices.extend((!names.is_empty()).then(|| format!("{label}: {}", names.join("; "))));
        }
        notices
    }

    /// The mark that a cell holds, if it holds one.
    fn points_in(&self, cell: &str) -> Option<f64> {
        let most = self.column.most.as_ref();
        table::number(cell, most.map_or(f64::INFINITY, |(most, _)| *most)).ok()
    }

    /// A mark out of the column's maximum, to the two decimal places that the systems show.
    fn scaled(&self, [score, out_of]: [f64; 2]) -> Option<f64> {
        let most = self.column.most.as_ref().map_or(out_of, |(most, _)| *most);
        let points = score * most / out_of;
        (points.is_finite()).then(|| hundredths(points).min(most))
    }

    /// The delimiter for the upload: a comma, unless the export had semicolons and the system reads
    /// them.
    fn delimiter(&self) -> u8 {
        match self.table.delimiter {
            b';' if self.system.is_localised => b';',
            _ => b',',
        }
    }

    /// Points as a cell, with the decimal mark that the file's maximum has, or else that goes with
    /// its delimiter.
    fn written(&self, points: f64) -> String {
        let sample = self.column.most.as_ref().map_or("", |(_, text)| text);
        let has_comma = match sample.rfind(['.', ',']) {
            Some(at) => sample[at..].starts_with(','),
            None => self.delimiter() == b';',
        };
        match has_comma && self.system.is_localised {
            true => points.to_string().replace('.', ","),
            false => points.to_string(),
        }
    }

    /// The bytes of `upload.csv`. A row with no mark is left out if importing it would erase one.
    fn file(&self, mut rows: Vec<Vec<String>>) -> io::Result<Vec<u8>> {
        for person in self.directory.people.iter().rev() {
            let cells = &mut rows[person.row];
            // No system that has these columns matches rows by them.
            for &at in &self.name_columns {
                cells[at] = table::safe_cell(&cells[at]);
            }
            if self.system.blank_erases && is_blank(&cells[self.column.place]) {
                rows.remove(person.row);
            }
        }
        let start = if self.has_byte_order_mark {
            "\u{FEFF}"
        } else {
            ""
        };
        let mut csv = csv::WriterBuilder::new()
            .delimiter(self.delimiter())
            .quote_style(self.system.quoting)
            .from_writer(Vec::from(start));
        for cells in [&self.table.headings].into_iter().chain(&rows) {
            csv.write_record(cells)?;
        }
        csv.into_inner().map_err(io::Error::other)
    }
}
