//! How each course system lays out its gradebook.

use super::table::column;
use crate::grade::class::intake::DownloadLayout;

/// What one course system's gradebook looks like, and what it accepts as an upload.
pub(super) struct GradebookFormat {
    pub layout: DownloadLayout,
    /// A file that has all the headings in any one of these sets is from this system.
    telltale_headings: &'static [&'static [&'static str]],
    /// The column whose id is in the download's names.
    pub id: Option<&'static str>,
    /// For a file in another language, the indexes of the id's column and of the name's columns.
    pub translated: Option<(usize, &'static [usize])>,
    /// A regular expression for the heading of a column that takes marks. It may capture the
    /// assignment's `title` and `id`, its maximum as `most`, and the column's `kind`.
    pub marks: &'static str,
    pub maximum: MaximumPlace,
    /// What stands in a cell that has no mark yet.
    pub blanks: &'static [&'static str],
    /// Whether an empty cell would wipe out a mark that was given since the download.
    pub blank_erases: bool,
    /// Whether it reads semicolons and decimal commas.
    pub is_localised: bool,
    pub quoting: csv::QuoteStyle,
}

/// Where a gradebook gives the most points that a column can have.
#[derive(PartialEq)]
pub(super) enum MaximumPlace {
    Heading,
    /// In the row whose first cell says this.
    Row(&'static str),
    /// In the column with this heading, or in another language the next one.
    Column(&'static str),
}

/// In any system, the columns that make up a name.
pub(super) const NAMES: [&str; 6] = [
    "Student",
    "Full name",
    "Last Name",
    "First Name",
    "LastName",
    "FirstName",
];
/// In any system, the columns that identify a person other than by name.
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

pub(super) static GRADEBOOK_FORMATS: [GradebookFormat; 4] = [
    GradebookFormat {
        layout: DownloadLayout::Canvas,
        telltale_headings: &[
            &["Student", "ID", "Section"],
            &["LastName", "FirstName", "ID"],
        ],
        id: Some("ID"),
        translated: None,
        marks: r"(?<title>.*) \((?<id>\d+)\)",
        maximum: MaximumPlace::Row("Points Possible"),
        blanks: &[],
        blank_erases: true,
        is_localised: true,
        quoting: csv::QuoteStyle::Necessary,
    },
    GradebookFormat {
        layout: DownloadLayout::Moodle,
        telltale_headings: &[
            &["Identifier", "Grade"],
            &["Identifier", "Maximum Grade"],
            &["Identifier", "Last modified (grade)"],
        ],
        id: Some("Identifier"),
        translated: Some((0, &[1])),
        marks: r"Grade(?: \((?<title>.*)\))?",
        maximum: MaximumPlace::Column("Maximum Grade"),
        blanks: &["-"],
        blank_erases: false,
        is_localised: true,
        quoting: csv::QuoteStyle::Necessary,
    },
    GradebookFormat {
        layout: DownloadLayout::Brightspace,
        telltale_headings: &[&["End-of-Line Indicator"]],
        id: None,
        translated: None,
        marks: r"(?<title>.*) Points Grade(?: <.*?(?:MaxPoints:(?<most>[\d.,]+).*)?>)?",
        maximum: MaximumPlace::Heading,
        blanks: &[],
        blank_erases: false,
        is_localised: false,
        quoting: csv::QuoteStyle::Necessary,
    },
    GradebookFormat {
        layout: DownloadLayout::Blackboard,
        telltale_headings: &[&["Username"]],
        id: Some("Username"),
        translated: Some((2, &[0, 1])),
        // A calculated column has "up to" before its number.
        marks: r"(?<title>.*) \[[^\[:]*: ?(?<most>[\d.,]+)(?: (?<kind>[^\]]*))?\] ?\|(?<id>\d+)",
        maximum: MaximumPlace::Heading,
        blanks: &["Needs Grading", "Needs Marking", "In Progress"],
        blank_erases: false,
        is_localised: false,
        quoting: csv::QuoteStyle::Always,
    },
];

/// Blackboard's kinds of column in which a number is not points.
pub(super) const NOT_POINTS: [&str; 4] = ["Percentage", "Letter", "Text", "Complete/Incomplete"];

/// The system whose gradebook has these headings in English.
pub(super) fn recognise(headings: &[String]) -> Option<&'static GradebookFormat> {
    let has = |sign: &&str| column(headings, sign).is_some();
    let has_all = |set: &&[&str]| set.iter().all(has);
    let fits = |system: &&GradebookFormat| system.telltale_headings.iter().any(has_all);
    GRADEBOOK_FORMATS.iter().find(fits)
}
