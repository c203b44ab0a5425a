//! How each course system lays out its gradebook.

use super::table::column;
use crate::grade::class::intake::Layout;

pub(super) struct System {
    pub layout: Layout,
    /// Any one of these sets of headings gives it away.
    signs: &'static [&'static [&'static str]],
    /// The column whose id is in the download's names.
    pub id: Option<&'static str>,
    /// In another language, the places of the id and of the parts of the name.
    pub translated: Option<(usize, &'static [usize])>,
    /// The headings of columns that take marks, with any `title`, `most` and `id`.
    pub marks: &'static str,
    pub maximum: Maximum,
    /// What stands in a cell that has no mark yet.
    pub blanks: &'static [&'static str],
    /// Whether an empty cell would wipe out a mark that was given since the download.
    pub blank_erases: bool,
    /// Whether it reads semicolons and decimal commas.
    pub is_localised: bool,
    pub quoting: csv::QuoteStyle,
}

#[derive(PartialEq)]
pub(super) enum Maximum {
    Heading,
    /// In the row whose first cell says this.
    Row(&'static str),
    /// In the column with this heading, or in another language the next one.
    Column(&'static str),
}

/// In any system, the columns that make up a name, and those that identify a person in other ways.
pub(super) const NAMES: [&str; 6] = [
    "Student",
    "Full name",
    "Last Name",
    "First Name",
    "LastName",
    "FirstName",
];
pub(super) const ACCOUNTS: [&str; 8] = [
    "Username",
    "SIS Login ID",
    "SIS User ID",
    "Student ID",
    "ID number",
    "OrgDefinedId",
    "Email address",
    "Email",
];

pub(super) static SYSTEMS: [System; 4] = [
    System {
        layout: Layout::Canvas,
        signs: &[
            &["Student", "ID", "Section"],
            &["LastName", "FirstName", "ID"],
        ],
        id: Some("ID"),
        translated: None,
        marks: r"(?<title>.*) \((?<id>\d+)\)",
        maximum: Maximum::Row("Points Possible"),
        blanks: &[],
        blank_erases: true,
        is_localised: true,
        quoting: csv::QuoteStyle::Necessary,
    },
    System {
        layout: Layout::Moodle,
        signs: &[
            &["Identifier", "Grade"],
            &["Identifier", "Maximum Grade"],
            &["Identifier", "Last modified (grade)"],
        ],
        id: Some("Identifier"),
        translated: Some((0, &[1])),
        marks: r"Grade(?: \((?<title>.*)\))?",
        maximum: Maximum::Column("Maximum Grade"),
        blanks: &["-"],
        blank_erases: false,
        is_localised: true,
        quoting: csv::QuoteStyle::Necessary,
    },
    System {
        layout: Layout::Brightspace,
        signs: &[&["End-of-Line Indicator"]],
        id: None,
        translated: None,
        marks: r"(?<title>.*) Points Grade(?: <.*?(?:MaxPoints:(?<most>[\d.,]+).*)?>)?",
        maximum: Maximum::Heading,
        blanks: &[],
        blank_erases: false,
        is_localised: false,
        quoting: csv::QuoteStyle::Necessary,
    },
    System {
        layout: Layout::Blackboard,
        signs: &[&["Username"]],
        id: Some("Username"),
        translated: Some((2, &[0, 1])),
        // A calculated column has "up to" before its number.
        marks: r"(?<title>.*) \[[^\[:]*: ?(?<most>[\d.,]+)(?: (?<kind>[^\]]*))?\] ?\|(?<id>\d+)",
        maximum: Maximum::Heading,
        blanks: &["Needs Grading", "Needs Marking", "In Progress"],
        blank_erases: false,
        is_localised: false,
        quoting: csv::QuoteStyle::Always,
    },
];

/// Blackboard's kinds of column in which a number is not points.
pub(super) const NOT_POINTS: [&str; 4] = ["Percentage", "Letter", "Text", "Complete/Incomplete"];

pub(super) fn recognise(headings: &[String]) -> Option<&'static System> {
    let has = |sign: &&str| column(headings, sign).is_some();
    let fits = |system: &&System| system.signs.iter().any(|signs| signs.iter().all(has));
    SYSTEMS.iter().find(fits)
}
