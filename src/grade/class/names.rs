//! What each student is called: in the reports, on disk, and by the instructor.

use std::collections::{HashMap, HashSet};

use unicode_normalization::UnicodeNormalization;

use super::intake::{DownloadLayout, Identity};
use super::sheets::{Gradebook, Person};
use crate::text::printable;

/// The names that one student goes by.
#[derive(Clone, serde::Serialize)]
pub(crate) struct StudentNames {
    /// The download's name for them, made unique. Scripts find it in `grades.csv`.
    pub download: String,
    /// The gradebook's name for them if it has one, or else the download's. It is unique too.
    pub shown: String,
    /// Each name, login and id that an instructor may type for them, made [`lookup_form`].
    #[serde(skip)]
    aliases: Vec<String>,
}

impl StudentNames {
    fn new<'a>(download: String, shown: String, others: impl Iterator<Item = &'a String>) -> Self {
        let aliases = others.map(|alias| lookup_form(alias));
        let aliases = aliases.chain([lookup_form(&download), lookup_form(&shown)]);
        StudentNames {
            aliases: aliases.filter(|alias| !alias.is_empty()).collect(),
            download,
            shown,
        }
    }
}

/// The names of these students, in order, and then of everyone else in the gradebook. Those others
/// have no name in the download.
pub(super) fn of_everyone(
    students: &[&Identity],
    gradebook: Option<&Gradebook>,
) -> Vec<StudentNames> {
    let matches = gradebook.map_or(Vec::new(), |book| book.find_all(students));
    let absent = gradebook.map_or(Vec::new(), |book| book.absent(&matches));
    let people_of = |place: usize| matches.get(place).map_or(&[][..], |found| &found.sure);
    let ids = Vec::from_iter(students.iter().map(|who| who.id.as_deref().unwrap_or("")));

    let downloads = students.iter().map(|who| who.name.as_str());
    let downloads = made_unique(downloads.zip(ids.iter().copied()));
    let real =
        (students.iter().enumerate()).map(|(at, who)| (real_name(who, people_of(at)), ids[at]));
    let others = absent.iter().map(|person| (person.label(), person.key()));
    let mut shown = made_unique(real.chain(others)).into_iter();

    let mut everyone = Vec::new();
    for (place, (download, shown)) in downloads.into_iter().zip(&mut shown).enumerate() {
        let who = students[place];
        // The name that they would have beside a namesake works without one too.
        let with_id = who.id.as_ref().map(|id| format!("{} ({id})", who.name));
        let own = [&who.name].into_iter().chain(&who.id).chain(&with_id);
        let own = own.chain(who.people.iter().flatten());
        let in_gradebook = people_of(place).iter().flat_map(|person| person.aliases());
        everyone.push(StudentNames::new(download, shown, own.chain(in_gradebook)));
    }
    for (person, shown) in absent.iter().zip(shown) {
        everyone.push(StudentNames::new(String::new(), shown, person.aliases()));
    }
    everyone
}

/// The name to show for a student: the gradebook's, if `people` is their one row there. A group
/// keeps its own name, and Moodle's download has full names already, or hides them on purpose.
fn real_name<'a>(who: &'a Identity, people: &[&'a Person]) -> &'a str {
    let can_rename = who.people.len() == 1 && who.layout != DownloadLayout::Moodle;
    match people {
        [only] if can_rename && !only.name.is_empty() => &only.name,
        _ => &who.name,
    }
}

/// Each name, with its id after it where several people have that name.
fn made_unique<'a>(people: impl Iterator<Item = (&'a str, &'a str)> + Clone) -> Vec<String> {
    let mut counts = HashMap::new();
    for (name, _) in people.clone() {
        *counts.entry(name).or_insert(0) += 1;
    }
    let mut taken = HashSet::new();
    let unique = |(name, id): (&str, &str)| {
        let name = match counts[name] > 1 && !id.is_empty() {
            true => format!("{name} ({id})"),
            false => name.to_owned(),
        };
        claim_unique(&name, " ", &mut taken)
    };
    people.map(unique).collect()
}

/// Adds a name to `taken` and returns it. If it is there already, it gets the `joint` and a number,
/// as in `ann_2`.
pub(super) fn claim_unique(name: &str, joint: &str, taken: &mut HashSet<String>) -> String {
    let mut free = name.to_owned();
    let mut number = 1;
    while !taken.insert(free.clone()) {
        number += 1;
        free = format!("{name}{joint}{number}");
    }
    free
}

/// The names that Windows keeps for its devices, whatever ending they are given.
pub(super) fn reserved_file_names() -> HashSet<String> {
    let ports = "0123456789¹²³".chars();
    let ports = ports.flat_map(|digit| [format!("com{digit}"), format!("lpt{digit}")]);
    let others = ["con", "prn", "aux", "nul"].map(str::to_owned);
    ports.chain(others).collect()
}

/// A name that is safe in a link and in a command, and on any file system.
pub(super) fn file_name(name: &str) -> String {
    let lower_case: String = name.to_lowercase().chars().take(48).collect();
    let words = lower_case.split(|character: char| !character.is_alphanumeric());
    match Vec::from_iter(words.filter(|word| !word.is_empty()))[..] {
        [] => "student".to_owned(),
        ref words => words.join("-"),
    }
}

/// A name as it is looked up: in lower case, without commas, extra spaces, `'` or `#`. Our own
/// files put a `'` before what looks like a formula, and Brightspace puts a `#` before its ids.
fn lookup_form(text: &str) -> String {
    let text = printable(text).to_lowercase().replace(['\'', '’', '#'], "");
    let words = text.split(|it: char| it.is_whitespace() || it == ',');
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
    words.join(" ").nfc().collect()
}

/// The index of the one person whom an instructor means. The name in `grades.csv` is tried first,
/// and then every alias. The error is a usage message.
pub(super) fn find(typed: &str, everyone: &[&StudentNames]) -> Result<usize, String> {
    let wanted = lookup_form(typed);
    let tests: [&dyn Fn(&StudentNames) -> bool; 2] = [
        &|names| !typed.is_empty() && names.download == typed,
        &|names| names.aliases.contains(&wanted),
    ];
    for test in tests {
        match Vec::from_iter((0..everyone.len()).filter(|at| test(everyone[*at])))[..] {
            [] => {}
            [only] if everyone[only].download.is_empty() => {
                let name = &everyone[only].shown;
                return Err(format!(
                    "{name} handed in nothing here, so give that mark in the gradebook itself"
                ));
            }
            [only] => return Ok(only),
            [one, other, ..] => {
                let (one, other) = (&everyone[one].shown, &everyone[other].shown);
                return Err(format!("{typed:?} could be {one:?} or {other:?}"));
            }
        }
    }
    let aliases = everyone.iter().flat_map(|names| {
        let likeness = |alias: &String| (strsim::jaro_winkler(alias, &wanted), &names.shown);
        names.aliases.iter().map(likeness)
    });
    Err(
        match aliases.max_by(|one, other| one.0.total_cmp(&other.0)) {
            Some((0.8.., name)) => {
                format!("no student is called {typed:?}; did you mean {name:?}?")
            }
            _ => format!("no student is called {typed:?}"),
        },
    )
}
