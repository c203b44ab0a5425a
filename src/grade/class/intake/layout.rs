//! How each course system names the things in its download.

use std::fmt;
use std::sync::LazyLock;

use regex_lite::Regex;
use serde::{Deserialize, Serialize};

use super::entry::{DownloadContext, Entry, file_name, is_plain_name};
use super::{canvas_renames, metadata};
use crate::grade::submission::tree::{Item, Kind};

/// The course system that a download or a gradebook came from.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum DownloadLayout {
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
    Gradescope,
    /// A file, folder or archive for each student, named after them
    Plain,
}

impl fmt::Display for DownloadLayout {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{self:?}")
    }
}

/// How one course system names the files in its download.
pub(super) struct NamingScheme {
    pub layout: DownloadLayout,
    /// A name must match one of these. Their groups are named after the fields of an [`Entry`].
    patterns: Vec<Regex>,
    /// Whether its entries are files, folders or either.
    kinds: &'static [Kind],
    /// The system's own files, which are no student's.
    pub extras: &'static [&'static str],
    /// Whether students might name their files like this by themselves.
    pub could_be_chance: bool,
    /// From an attempt's date to numbers that sort it into its place. `None` if it cannot be read.
    pub order: fn(&str) -> Option<Vec<u64>>,
    /// Adds what the names alone do not say. The error is a usage message.
    pub complete: fn(&mut [Entry], &DownloadContext) -> Result<(), String>,
}

const FILES: &[Kind] = &[Kind::File, Kind::Link];

/// Every system's scheme. The most distinctive come first, since the first wins a tie.
pub(super) static NAMING_SCHEMES: LazyLock<[NamingScheme; 5]> = LazyLock::new(|| {
    let named = |layout, patterns: &[&str]| NamingScheme {
        layout,
        patterns: (patterns.iter())
            .map(|pattern| Regex::new(&format!("(?s)^{pattern}$")).expect("a valid pattern"))
            .collect(),
        kinds: &[Kind::File, Kind::Link, Kind::Folder],
        extras: &[],
        could_be_chance: false,
        order: |when| Some(numbers(when)),
        complete: |_, _| Ok(()),
    };
    let moodle = [r"(?<name>[^_]*)_(?:(?<id>\d*)_)?assignsubmission_[a-z]+(?:_(?<file>.*))?"];
    let blackboard =
        [r"(?<name>.+?_[^_]+)_[^_\d]+_(?<attempt>\d{4}(?:-\d\d){5})(?:_(?<file>.+)|\.txt)"];
    // A date has a year and then a time, and no `- `, which is what separates the parts.
    let brightspace = [
        r"(?<id>\d+)-\d+ - (?:(?<account>\S*\d\S*) - )?(?<name>.+?) ?- (?<attempt>(?:[^-]|-\S)*?\b\d{4}\b\D(?:[^-]|-\S)*?\d(?:[^-]|-\S)*?)(?: - (?<file>.+))?",
        r"(?<id>\d+)-\d+ - (?<name>.+?) - (?<attempt>(?:[^ ]| [^-])*\d(?:[^ ]| [^-])*)(?: - (?<file>.+))?",
    ];
    let canvas = [
        r"(?<late>LATE_)?(?<name>anon_(?<id>[[:alnum:]]{5}))_(?:(?<upload>\d+)_)?(?<file>.+)",
        r"(?<name>[^A-Z ]*?)_(?<late>LATE_)?(?<id>\d+)_(?<file>(?:text|link)\.html)",
        r"(?<name>[^A-Z ]*?)_(?<late>LATE_)?(?<id>\d+)_(?<upload>\d+)_(?<file>.+)",
        r"(?<name>[^A-Z ]*?_\d+)_(?<id>\d+)_(?<upload>\d+)_(?<file>.+)",
    ];
    [
        named(DownloadLayout::Moodle, &moodle),
        NamingScheme {
            kinds: FILES,
            complete: metadata::read_blackboard_receipts,
            ..named(DownloadLayout::Blackboard, &blackboard)
        },
        NamingScheme {
            extras: &["index.html"],
            order: english_date,
            ..named(DownloadLayout::Brightspace, &brightspace)
        },
        NamingScheme {
            kinds: &[Kind::Folder],
            complete: metadata::read_gradescope_metadata,
            ..named(DownloadLayout::Gradescope, &[r"(?<name>submission_\d+)"])
        },
        NamingScheme {
            kinds: FILES,
            could_be_chance: true,
            complete: canvas_renames::undo_where_needed,
            ..named(DownloadLayout::Canvas, &canvas)
        },
    ]
});

impl NamingScheme {
    /// The entry that each pattern makes of an item's name, if it matches.
    fn possible_entries(&self, item: &Item) -> Vec<Entry> {
        let full_name = file_name(item);
        let read = |pattern: &Regex| {
            let found = pattern.captures(&full_name)?;
            let group = |name| Some(found.name(name)?.as_str()).filter(|text| !text.is_empty());
            let id = group("id");
            let name = group("name").or(id)?;
            let known_by = group("account").into_iter().chain([name]);
            Some(Entry {
                item: item.clone(),
                owner: id.unwrap_or(name).to_owned(),
                name: name.to_owned(),
                id: id.map(str::to_owned),
                people: vec![known_by.map(str::to_owned).collect()],
                is_late: group("late").is_some(),
                attempt: group("attempt").unwrap_or_default().to_owned(),
                upload: group("upload").and_then(|number| number.parse().ok()),
                file: match group("file").filter(|file| is_plain_name(file)) {
                    Some(file) => file.to_owned(),
                    None if item.kind == Kind::Folder => String::new(),
                    None => full_name.clone(),
                },
            })
        };
        let patterns = self.patterns.iter();
        let patterns = patterns.filter(|_| self.kinds.contains(&item.kind));
        patterns.filter_map(read).collect()
    }

    /// Whether this system could have given the item its name.
    pub(super) fn fits(&self, item: &Item) -> bool {
        !self.possible_entries(item).is_empty()
    }

    /// An entry for each item whose name fits. Where several patterns match, the likeliest is
    /// taken.
    pub(super) fn read(&self, items: &[Item]) -> Vec<Entry> {
        let possible: Vec<_> = items
            .iter()
            .map(|item| self.possible_entries(item))
            .collect();
        // In `a_1_22_333_b`, the upload is 22 or 333. One assignment's uploads are close together.
        let certain = possible.iter().filter(|ways| ways.len() == 1);
        let mut uploads: Vec<u64> = certain.filter_map(|ways| ways[0].upload).collect();
        uploads.sort_unstable();
        let typical = *uploads.get(uploads.len() / 2).unwrap_or(&u64::MAX);
        let distance = |entry: &Entry| entry.upload.map(|upload| upload.abs_diff(typical));
        let likeliest = |ways: Vec<Entry>| ways.into_iter().min_by_key(distance);
        possible.into_iter().filter_map(likeliest).collect()
    }
}

/// Every run of digits in the text.
fn numbers(text: &str) -> Vec<u64> {
    let pieces = text.split(|character: char| !character.is_ascii_digit());
    pieces.filter_map(|digits| digits.parse().ok()).collect()
}

/// The year, month, day and time in a date such as `Oct 2, 2026 905 PM`, `2 October 2026 21:05` or
/// `2026-10-02 2105`.
fn english_date(text: &str) -> Option<Vec<u64>> {
    const MONTHS: &str =
        "january february march april may june july august september october november december";
    let text = text.to_lowercase().replace([':', '.'], "");
    let words = text.split(|character: char| !character.is_alphabetic());
    let (mut month, mut half) = (None, None);
    for word in words.filter(|word| !word.is_empty()) {
        match word {
            "am" | "pm" => half = Some(u64::from(word == "pm")),
            _ if word.len() < 3 => return None,
            _ => month = Some(MONTHS.split(' ').position(|it| it.starts_with(word))? as u64 + 1),
        }
    }
    let (year, month, day, time) = match (month, &numbers(&text)[..]) {
        (Some(month), &[day @ 1..=31, year, time]) => (year, month, day, time),
        (None, &[year @ 1000..=9999, month @ 1..=12, day, time]) => (year, month, day, time),
        _ => return None,
    };
    let time = half.map_or(time, |half| half * 1200 + time % 1200);
    Some(vec![year, month, day, time])
}
