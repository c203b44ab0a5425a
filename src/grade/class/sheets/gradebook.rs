//! Reading a course system's own gradebook.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use regex_lite::Regex;

use super::formats::{
    self, ACCOUNTS, GRADEBOOK_FORMATS, GradebookFormat, MaximumPlace, NAMES, NOT_POINTS,
};
use super::matching::{PeopleIndex, RowMatch};
use super::person::{Person, letters_and_digits};
use super::table::{self, Table, column, is_blank};
use crate::grade::class::intake::{DownloadLayout, Identity};

const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();

/// A gradebook as a course system exported it, with the column that our marks go in.
pub(crate) struct Gradebook {
    pub(super) system: &'static GradebookFormat,
    pub(super) table: Table,
    pub(super) has_byte_order_mark: bool,
    pub(super) directory: PeopleIndex,
    /// The indexes of the columns that make up a person's name.
    pub(super) name_columns: Vec<usize>,
    pub(super) column: MarkColumn,
}

/// The column to fill in.
pub(super) struct MarkColumn {
    pub place: usize,
    title: String,
    /// What the next export will know it by, even if its maximum or its weight has changed.
    pub key: String,
    /// Its maximum, and how that is written, if the file gives one.
    pub most: Option<(f64, String)>,
}

impl Gradebook {
    /// Reads a gradebook, and picks the column with this `title`, or else its only column of marks.
    /// If its headings are not in English, it is taken to come from the same system as the
    /// `download`. The error is a usage message.
    pub(crate) fn open(
        path: &Path,
        title: Option<&str>,
        download: DownloadLayout,
    ) -> Result<Self, String> {
        Self::read(path, title, download).map_err(|why| format!("{}: {why}", path.display()))
    }

    fn read(path: &Path, title: Option<&str>, download: DownloadLayout) -> Result<Self, String> {
        let (system, table) = read_table(path, download)?;
        let place = |heading| column(&table.headings, heading);
        let (id, name_columns) = match system.translated {
            Some((id, names)) if is_translated(&table) => (Some(id), Vec::from(names)),
            _ => (
                system.id.and_then(place),
                NAMES.into_iter().filter_map(place).collect(),
            ),
        };
        let people = people(&table, system, id, &name_columns);
        if people.is_empty() {
            return Err("there are no students in it".to_owned());
        }
        let pattern = Regex::new(&format!("(?i)^{}$", system.marks)).expect("a valid pattern");
        let chosen = choose_column(&table.headings, &pattern, title)?;
        let heading = table.headings[chosen].trim();
        let part = |name| heading_part(&pattern, heading, name).map(str::to_owned);
        let title = part("title").unwrap_or(heading.to_owned());
        let key = part("id").unwrap_or(title.clone());
        let identifies = |heading: &&str| column(&table.headings, heading) == Some(chosen);
        if id == Some(chosen) || name_columns.contains(&chosen) || ACCOUNTS.iter().any(identifies) {
            return Err(format!(
                "{:?} is not a column of marks",
                table.headings[chosen]
            ));
        }
        refuse_rows_with_no_id(&table, system, id, chosen)?;
        let most = match part("most").or_else(|| written_maximum(&table, system, chosen)) {
            Some(text) => match table::number(&text, f64::INFINITY) {
                Ok(most) if most > 0.0 => Some((most, text)),
                Ok(_) => return Err("the column is worth 0 points".to_owned()),
                Err(why) => return Err(format!("the column's maximum: {why}")),
            },
            None if system.layout == DownloadLayout::Moodle => {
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
            directory: PeopleIndex::new(people, system.id.map(|_| system.layout)),
            name_columns,
            column: MarkColumn {
                place: chosen,
                title,
                key,
                most,
            },
        })
    }

    pub(crate) fn layout(&self) -> DownloadLayout {
        self.system.layout
    }

    /// The whole heading of the column to fill in.
    pub(crate) fn heading(&self) -> &str {
        self.table.headings[self.column.place].trim()
    }

    /// The assignment's name, from that heading.
    pub(crate) fn title(&self) -> &str {
        &self.column.title
    }

    /// Whether anyone in it has this login, address or name.
    pub(crate) fn has_account(&self, account: &str) -> bool {
        let people = self
            .directory
            .people_where(account, |it| it.answers_to(account));
        !people.is_empty()
    }

    /// The rows of all who handed in this work, if they are certain.
    pub(crate) fn rows_of(&self, who: &Identity) -> Option<Vec<usize>> {
        let found = self.directory.find(who);
        let rows = found.sure.iter().map(|person| person.row);
        found.is_whole.then(|| rows.collect())
    }

    /// Whether it says that this work was late, as Moodle's does.
    pub(crate) fn calls_late(&self, who: &Identity) -> bool {
        let people = self.directory.find(who).sure;
        people.iter().any(|person| person.is_late())
    }

    /// The rows of each of these students. A row that two of them claim goes to neither.
    pub(crate) fn find_all(&self, students: &[&Identity]) -> Vec<RowMatch<'_>> {
        self.directory.find_all(students)
    }

    /// The people who handed in nothing.
    pub(crate) fn absent(&self, matches: &[RowMatch]) -> Vec<&Person> {
        self.directory.absent(matches)
    }
}

/// The file's rows, and the format of the system that it is from. If no headings in English say
/// which that is, it is taken to be the system of the `download`.
fn read_table(
    path: &Path,
    download: DownloadLayout,
) -> Result<(&'static GradebookFormat, Table), String> {
    if let Some(table) = Table::read(path, |row| formats::recognise(row).is_some())?
        && let Some(system) = formats::recognise(&table.headings)
    {
        return Ok((system, table));
    }
    let unknown = "this is not a gradebook from Canvas, Moodle, Blackboard or Brightspace";
    let fits = |system: &&GradebookFormat| system.layout == download && system.translated.is_some();
    let system = GRADEBOOK_FORMATS.iter().find(fits).ok_or(unknown)?;
    // We cannot read the headings, so we take the first row that is too wide to be a title.
    let is_wide = |row: &[String]| row.iter().filter(|cell| !is_blank(cell)).count() > 3;
    Ok((system, Table::read(path, is_wide)?.ok_or(unknown)?))
}

/// Whether a gradebook's headings are in a language other than English.
fn is_translated(table: &Table) -> bool {
    formats::recognise(&table.headings).is_none()
}

/// The person in each row that has one. `id` and `names` are the indexes of those columns.
fn people(
    table: &Table,
    system: &GradebookFormat,
    id: Option<usize>,
    names: &[usize],
) -> Vec<Person> {
    let place = |heading| column(&table.headings, heading);
    let accounts: Vec<usize> = ACCOUNTS.into_iter().filter_map(place).collect();
    let [group, status, can_change] = ["Group", "Status", "Grade can be changed"]
        .map(|heading| place(heading).filter(|_| system.layout == DownloadLayout::Moodle));
    let rows = table.rows.iter().map(|line| &line.cells).enumerate();
    let person = |(row, cells): (usize, &Vec<String>)| {
        let cell = |at: Option<usize>| at.map_or("", |at| cells[at].trim());
        let all = |places: &[usize]| Vec::from_iter(places.iter().map(|at| cells[*at].trim()));
        let mut person = Person::new(row, cell(id), &all(names), &all(&accounts));
        person.group = cell(group).to_owned();
        person.status = cell(status).to_owned();
        person.is_locked = cell(can_change).eq_ignore_ascii_case("No");
        person
    };
    (rows.filter(|(_, cells)| !holds_maxima(cells, system)))
        .map(person)
        .filter(|person| !person.label().is_empty())
        .collect()
}

/// Whether this is the row that gives each column's maximum, as Canvas's `Points Possible` does.
fn holds_maxima(cells: &[String], system: &GradebookFormat) -> bool {
    let says = |words| {
        cells
            .iter()
            .any(|cell| letters_and_digits(cell) == letters_and_digits(words))
    };
    matches!(system.maximum, MaximumPlace::Row(words) if says(words))
}

/// Refuses a gradebook with a row that is nobody's. That may be a total, or the maxima under a
/// label that we do not know.
fn refuse_rows_with_no_id(
    table: &Table,
    system: &GradebookFormat,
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

/// The maximum for the column `marks`, if the system writes it in a row or a column of its own.
fn written_maximum(table: &Table, system: &GradebookFormat, marks: usize) -> Option<String> {
    let mut rows = table.rows.iter().map(|line| &line.cells);
    let cell = match system.maximum {
        MaximumPlace::Heading => None,
        MaximumPlace::Row(_) => rows.find(|cells| holds_maxima(cells, system))?.get(marks),
        MaximumPlace::Column(heading) => {
            let at =
                column(&table.headings, heading).or(is_translated(table).then_some(marks + 1))?;
            rows.filter_map(|cells| cells.get(at))
                .find(|cell| !is_blank(cell))
        }
    };
    cell.cloned()
}

/// A named part of a heading that fits a system's pattern for columns of marks.
fn heading_part<'a>(pattern: &Regex, heading: &'a str, name: &str) -> Option<&'a str> {
    Some(pattern.captures(heading.trim())?.name(name)?.as_str())
}

/// The column with this title, or else the only one that takes marks.
fn choose_column(
    headings: &[String],
    pattern: &Regex,
    wanted: Option<&str>,
) -> Result<usize, String> {
    let part = |at: usize, name: &str| heading_part(pattern, &headings[at], name);
    let is_wanted = |at: &usize| match wanted {
        Some(wanted) => [Some(headings[*at].trim()), part(*at, "title")]
            .map(|name| name.map(str::to_lowercase))
            .contains(&Some(wanted.trim().to_lowercase())),
        None => pattern.is_match(headings[*at].trim()),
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
        [at] => Ok(at),
        [] => Err(format!("--column must be one of {}", listed(&all))),
        ref several => Err(format!("choose with --column: {}", listed(several))),
    }
}
