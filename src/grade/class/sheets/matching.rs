//! Which rows of a gradebook are which students'. A doubtful match is no match.

use std::collections::{BTreeSet, HashMap};

use super::person::{Person, letters_and_digits};
use crate::grade::class::intake::{DownloadLayout, Identity};

/// The people in a gradebook, indexed by all that they are known by.
pub(super) struct PeopleIndex {
    pub people: Vec<Person>,
    /// The system whose downloads have the gradebook's ids, if there is one.
    system: Option<DownloadLayout>,
    /// The places of the people who have each name, account, id or group, as its letters and digits.
    index: HashMap<String, BTreeSet<usize>>,
}

/// The people in the gradebook who handed in one submission. A group has several.
pub(crate) struct RowMatch<'book> {
    /// Those who certainly did.
    pub sure: Vec<&'book Person>,
    /// All who may have, including those.
    pub possible: Vec<&'book Person>,
    /// Whether everyone who handed it in was found.
    pub is_whole: bool,
}

impl PeopleIndex {
    pub(super) fn new(people: Vec<Person>, system: Option<DownloadLayout>) -> Self {
        let mut index: HashMap<String, BTreeSet<usize>> = HashMap::new();
        for (place, person) in people.iter().enumerate() {
            let others = [&person.id, person.participant().1, &person.group];
            let keys = person.spellings().map(String::as_str).chain(others);
            for key in keys.map(letters_and_digits).filter(|key| !key.is_empty()) {
                index.entry(key).or_default().insert(place);
            }
        }
        PeopleIndex {
            people,
            system,
            index,
        }
    }

    /// A match for each student. A row that two of them claim goes to neither.
    pub(super) fn find_all(&self, students: &[&Identity]) -> Vec<RowMatch<'_>> {
        let mut matches: Vec<RowMatch> = students.iter().map(|who| self.find(who)).collect();
        let mut claims = HashMap::new();
        for person in matches.iter().flat_map(|found| &found.sure) {
            *claims.entry(person.row).or_insert(0) += 1;
        }
        for found in &mut matches {
            found.is_whole &= found.sure.iter().all(|person| claims[&person.row] == 1);
            found.sure.retain(|person| claims[&person.row] == 1);
        }
        matches
    }

    /// The rows for one submission, whoever else may claim them.
    pub(super) fn find(&self, who: &Identity) -> RowMatch<'_> {
        let candidates = self.candidates(who);
        let single = candidates.iter().filter(|rows| rows.len() == 1);
        RowMatch {
            sure: single.map(|rows| rows[0]).collect(),
            is_whole: candidates.iter().all(|rows| rows.len() == 1),
            possible: candidates.concat(),
        }
    }

    /// The people that none of the matches could be.
    pub(super) fn absent(&self, matches: &[RowMatch]) -> Vec<&Person> {
        let claimed = matches.iter().flat_map(|found| &found.possible);
        let claimed: BTreeSet<usize> = claimed.map(|person| person.row).collect();
        let people = self.people.iter();
        people.filter(|it| !claimed.contains(&it.row)).collect()
    }

    /// Those who pass a test, of the people who have something that is spelt like `key`.
    pub(super) fn people_where(&self, key: &str, test: impl Fn(&Person) -> bool) -> Vec<&Person> {
        let places = self
            .index
            .get(&letters_and_digits(key))
            .into_iter()
            .flatten();
        let people = places.map(|place| &self.people[*place]);
        people.filter(|person| test(person)).collect()
    }

    /// For each person behind a submission, the rows that could be theirs.
    fn candidates(&self, who: &Identity) -> Vec<Vec<&Person>> {
        let id = who.id.as_deref().unwrap_or_default();
        let shares_ids = self.system == Some(who.layout);
        match who.layout {
            // A group's number may well be some participant's too, so the name must agree.
            DownloadLayout::Moodle if shares_ids => {
                let name = letters_and_digits(&who.name);
                let members =
                    self.people_where(&name, |person| letters_and_digits(&person.group) == name);
                let is_them = |person: &Person| {
                    let (word, number) = person.participant();
                    let mut names = person.spellings().map(String::as_str).chain([word]);
                    number == id && names.any(|known| letters_and_digits(known) == name)
                };
                let one_group = members.iter().all(|it| it.group == members[0].group);
                match self.people_where(id, is_them) {
                    found if found.is_empty() && !members.is_empty() && one_group => {
                        members.into_iter().map(|member| vec![member]).collect()
                    }
                    found => vec![found],
                }
            }
            _ if shares_ids => {
                vec![self.people_where(id, |person| person.id.eq_ignore_ascii_case(id))]
            }
            _ => {
                // Of the systems' ids, only Blackboard's mean anything elsewhere.
                let username = who
                    .id
                    .as_ref()
                    .filter(|_| who.layout == DownloadLayout::Blackboard);
                let rows = |known_by: &Vec<String>| {
                    let keys = username.into_iter().chain(known_by);
                    let mut found = keys.map(|key| self.people_where(key, |it| it.answers_to(key)));
                    found.find(|rows| !rows.is_empty()).unwrap_or_default()
                };
                who.people.iter().map(rows).collect()
            }
        }
    }
}
