//! A course system's own gradebook, and that file filled in.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use regex_lite::Regex;

use super::matching::{self, Person, squashed};
use super::systems::{self, ACCOUNTS, GROUP, Maximum, NAMES, NOT_POINTS, SYSTEMS, System};
use super::table::{self, Table, column, is_blank};
use crate::grade::class::intake::{Identity, Layout};
use crate::grade::report::marksheet::Mark;

const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();

pub(crate) struct Gradebook {
    system: &'static System,
    table: Table,
    has_byte_order_mark: bool,
    people: Vec<Person>,
    name_columns: Vec<usize>,
    /// The column to fill in, and its maximum as it is written, if the file gives one.
    column: usize,
    most: Option<(f64, String)>,
}

pub(crate) struct Filled {
    pub file: Vec<u8>,
    /// Who was left out and why, for the instructor.
    pub notices: Vec<String>,
    /// If the gradebook is Moodle's, the participants that each student was matched with.
    pub participants: Vec<Vec<String>>,
}

impl Gradebook {
    /// `download` tells whose a translated file is. The error is a usage message.
    pub(crate) fn open(path: &Path, title: Option<&str>, download: Layout) -> Result<Self, String> {
        Self::read(path, title, download).map_err(|why| format!("{}: {why}", path.display()))
    }

    fn read(path: &Path, title: Option<&str>, download: Layout) -> Result<Self, String> {
        let unknown = "this is not a gradebook from Canvas, Moodle, Blackboard or Brightspace";
        let english = Table::read(path, |row| systems::recognise(row).is_some())?;
        let known = english
            .as_ref()
            .and_then(|it| systems::recognise(&it.headings));
        let (system, table, id, name_columns) = match known.zip(english) {
            Some((system, table)) => {
                let place = |heading| column(&table.headings, heading);
                let id = system.id.and_then(place);
                let names = NAMES.into_iter().filter_map(place).collect();
                (system, table, id, names)
            }
            None => {
                let system = SYSTEMS.iter().find(|system| system.layout == download);
                let system = system.ok_or(unknown)?;
                let (id, names) = system.translated.ok_or(unknown)?;
                let is_wide = |row: &[String]| row.iter().filter(|it| !is_blank(it)).count() > 3;
                let table = Table::read(path, is_wide)?.ok_or(unknown)?;
                (system, table, Some(id), Vec::from(names))
            }
        };
        let people = people(&table, system, id, &name_columns);
        if people.is_empty() {
            return Err("there are no students in it".to_owned());
        }
        let (chosen, in_heading) = choose_column(&table.headings, system, title)?;
        let identifies = |heading: &&str| column(&table.headings, heading) == Some(chosen);
        if id == Some(chosen) || name_columns.contains(&chosen) || ACCOUNTS.iter().any(identifies) {
            return Err(format!(
                "{:?} is not a column of marks",
                table.headings[chosen]
            ));
        }
        refuse_strays(&table, system, id, chosen)?;
        let most = match in_heading.or_else(|| written_maximum(&table, system, chosen)) {
            Some(text) => match table::number(&text, f64::INFINITY) {
                Ok(most) if most > 0.0 => Some((most, text)),
                Ok(_) => return Err("the column is worth 0 points".to_owned()),
                Err(why) => return Err(format!("the column's maximum: {why}")),
            },
            None if system.layout == Layout::Moodle => {
                return Err("it gives no maximum grade, and a scale cannot be filled in".to_owned());
            }
            None => None,
        };
        let mut start = [0; 3];
        _ = File::open(path).and_then(|mut file| file.read_exact(&mut start));
        Ok(Gradebook {
            has_byte_order_mark: start == BYTE_ORDER_MARK || start.starts_with(b"\xFF\xFE"),
            system,
            table,
            people,
            name_columns,
            column: chosen,
            most,
        })
    }

    /// Fills in each student's mark, if they have one and their cell is empty.
    pub(crate) fn fill(&self, students: &[(&Identity, Option<&Mark>)]) -> io::Result<Filled> {
        let system = self.system;
        let class: Vec<&Identity> = students.iter().map(|(who, _)| *who).collect();
        let matches = matching::find(&class, &self.people, system.id.map(|_| system.layout));
        let mut rows = Vec::from_iter(self.table.rows.iter().map(|line| line.cells.clone()));
        let (mut unmatched, mut kept, mut count) = (Vec::new(), Vec::new(), 0);
        for ((who, mark), found) in students.iter().zip(&matches) {
            unmatched.extend((!found.is_whole).then(|| who.name.clone()));
            let Some(points) = mark.and_then(|mark| self.scaled(mark)) else {
                continue;
            };
            for person in &found.sure {
                let cell = &mut rows[person.row][self.column];
                if is_blank(cell) || system.blanks.contains(&cell.trim()) {
                    *cell = self.written(points);
                    count += 1;
                } else if table::number(cell, f64::INFINITY) != Ok(points) {
                    kept.push(format!("{} ({cell}, not {points})", person.label));
                }
            }
        }
        let is_absent = |person: &&Person| {
            let mut claimed = matches.iter().flat_map(|found| &found.possible);
            !claimed.any(|other| other.row == person.row)
        };
        let absent = self.people.iter().filter(is_absent);
        let absent = absent.map(|person| person.label.clone()).collect();

        let (layout, heading) = (system.layout, self.table.headings[self.column].trim());
        let scale = match &self.most {
            Some((most, _)) => format!("out of {most}"),
            None => "not scaled, since the file gives no maximum".to_owned(),
        };
        let all = self.people.len();
        let mut notices = vec![format!(
            "Filled in {count} of {all} rows of {layout}'s column {heading:?}, {scale}."
        )];
        for (label, names) in [
            ("Submitted nothing", absent),
            ("Could not be matched, so enter by hand", unmatched),
            ("Kept the mark that was already there", kept),
        ] {
            notices.extend((!names.is_empty()).then(|| format!("{label}: {}", names.join("; "))));
        }
        let numbers = |found: &matching::Match| {
            let sure = found.sure.iter().filter(|_| layout == Layout::Moodle);
            sure.map(|it| it.participant().1.to_owned()).collect()
        };
        Ok(Filled {
            file: self.file(rows)?,
            notices,
            participants: matches.iter().map(numbers).collect(),
        })
    }

    /// To two decimal places, which is what the systems show.
    fn scaled(&self, mark: &Mark) -> Option<f64> {
        let most = self.most.as_ref().map_or(mark.max_score, |(most, _)| *most);
        let points = mark.score? * most / mark.max_score;
        (points.is_finite()).then(|| ((points * 100.0).round() / 100.0).min(most))
    }

    fn delimiter(&self) -> u8 {
        match self.table.delimiter {
            b';' if self.system.is_localised => b';',
            _ => b',',
        }
    }

    /// With the decimal mark that the file's maximum has, or else that goes with its delimiter.
    fn written(&self, points: f64) -> String {
        let sample = self.most.as_ref().map_or("", |(_, text)| text);
        let has_comma = match sample.rfind(['.', ',']) {
            Some(at) => sample[at..].starts_with(','),
            None => self.delimiter() == b';',
        };
        match has_comma && self.system.is_localised {
            true => points.to_string().replace('.', ","),
            false => points.to_string(),
        }
    }

    fn file(&self, mut rows: Vec<Vec<String>>) -> io::Result<Vec<u8>> {
        for person in self.people.iter().rev() {
            let cells = &mut rows[person.row];
            // No system that has these columns matches rows by them.
            for &at in &self.name_columns {
                cells[at] = table::text(&cells[at]);
            }
            if self.system.blank_erases && is_blank(&cells[self.column]) {
                rows.remove(person.row);
            }
        }
        let start = if self.has_byte_order_mark {
            BYTE_ORDER_MARK
        } else {
            &[]
        };
        let mut csv = csv::WriterBuilder::new()
            .delimiter(self.delimiter())
            .quote_style(self.system.quoting)
            .from_writer(start.to_vec());
        for cells in [&self.table.headings].into_iter().chain(&rows) {
            csv.write_record(cells)?;
        }
        csv.into_inner().map_err(io::Error::other)
    }
}

fn people(table: &Table, system: &System, id: Option<usize>, names: &[usize]) -> Vec<Person> {
    let place = |heading| column(&table.headings, heading);
    let accounts: Vec<usize> = ACCOUNTS.into_iter().filter_map(place).collect();
    let group = place(GROUP);
    let rows = table.rows.iter().map(|line| &line.cells).enumerate();
    let person = |(row, cells): (usize, &Vec<String>)| {
        let cell = |at: Option<usize>| at.map_or("", |at| cells[at].trim());
        let all = |places: &[usize]| Vec::from_iter(places.iter().map(|at| cells[*at].trim()));
        Person::new(row, cell(id), &all(names), &all(&accounts), cell(group))
    };
    (rows.filter(|(_, cells)| !holds_maxima(cells, system)))
        .map(person)
        .filter(|person| !person.label.is_empty())
        .collect()
}

fn holds_maxima(cells: &[String], system: &System) -> bool {
    let says = |words| cells.iter().any(|cell| squashed(cell) == squashed(words));
    matches!(system.maximum, Maximum::Row(words) if says(words))
}

/// A row that is nobody's may be a total, or the maxima under a label that we do not know.
fn refuse_strays(
    table: &Table,
    system: &System,
    id: Option<usize>,
    marks: usize,
) -> Result<(), String> {
    let accounts = ACCOUNTS.map(|heading| column(&table.headings, heading));
    let keys: Vec<usize> = accounts.into_iter().chain([id]).flatten().collect();
    let is_stray = |cells: &[String]| {
        keys.iter().all(|at| is_blank(&cells[*at]))
            && (!is_blank(&cells[0]) || table::number(&cells[marks], f64::INFINITY).is_ok())
            && !holds_maxima(cells, system)
    };
    match table.rows.iter().find(|line| is_stray(&line.cells)) {
        Some(line) => Err(format!("line {} has no student's id", line.number)),
        None => Ok(()),
    }
}

fn written_maximum(table: &Table, system: &System, marks: usize) -> Option<String> {
    let mut rows = table.rows.iter().map(|line| &line.cells);
    let cell = match system.maximum {
        Maximum::Heading => None,
        Maximum::Row(_) => rows.find(|cells| holds_maxima(cells, system))?.get(marks),
        Maximum::Column(heading) => {
            let is_translated = systems::recognise(&table.headings).is_none();
            let at = column(&table.headings, heading).or(is_translated.then_some(marks + 1))?;
            rows.filter_map(|cells| cells.get(at))
                .find(|cell| !is_blank(cell))
        }
    };
    cell.cloned()
}

/// The column with this title, or else the only one that takes marks, and any maximum in its heading.
fn choose_column(
    headings: &[String],
    system: &System,
    wanted: Option<&str>,
) -> Result<(usize, Option<String>), String> {
    let pattern = Regex::new(&format!("(?i)^{}$", system.marks)).expect("a valid pattern");
    let part =
        |at: usize, name: &str| Some(pattern.captures(headings[at].trim())?.name(name)?.as_str());
    let is_wanted = |at: &usize| match wanted {
        Some(wanted) => [Some(headings[*at].trim()), part(*at, "title")]
            .map(|name| name.map(str::to_lowercase))
            .contains(&Some(wanted.trim().to_lowercase())),
        None => part(*at, "title").is_some(),
    };
    let listed = |places: &[usize]| {
        let quoted = places.iter().map(|at| format!("{:?}", headings[*at]));
        quoted.collect::<Vec<_>>().join(", ")
    };
    let all: Vec<usize> = (0..headings.len()).collect();
    match Vec::from_iter(all.iter().copied().filter(is_wanted))[..] {
        [at] if part(at, "kind").is_some_and(|kind| NOT_POINTS.contains(&kind)) => Err(format!(
            "{} does not show points; set it to Score",
            listed(&[at])
        )),
        [at] => Ok((at, part(at, "most").map(str::to_owned))),
        [] => Err(format!("--column must be one of {}", listed(&all))),
        ref several => Err(format!("choose with --column: {}", listed(several))),
    }
}
