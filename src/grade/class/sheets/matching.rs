//! Which rows of a gradebook are which students'. A doubtful match is no match.

use unicode_normalization::UnicodeNormalization;

use crate::grade::class::intake::{Identity, Layout};

/// Someone with a row in the gradebook.
pub(super) struct Person {
    /// The place of their row.
    pub row: usize,
    /// What to call them in a message.
    pub label: String,
    /// The cell that holds the download's id, such as `Participant 123`.
    pub id: String,
    /// Their name in either order, their accounts and so on, all squashed.
    keys: Vec<String>,
    group: String,
}

impl Person {
    pub(super) fn new(
        row: usize,
        id: &str,
        names: &[&str],
        accounts: &[&str],
        group: &str,
    ) -> Self {
        let name = names.join(", ");
        let (last, first) = (name.split_once(','))
            .or(name.rsplit_once(' '))
            .unwrap_or((&name, ""));
        let mut keys = Vec::new();
        for account in [""].iter().chain(accounts) {
            keys.extend([
                [account, last, first].concat(),
                [account, first, last].concat(),
            ]);
            let mailbox = account.split('@').next().unwrap_or_default();
            keys.extend([account, mailbox].map(str::to_owned));
        }
        let labels = [name.as_str(), id]
            .into_iter()
            .chain(accounts.iter().copied());
        let mut labels = labels.filter(|label| !squashed(label).is_empty());
        Person {
            row,
            label: labels.next().unwrap_or_default().to_owned(),
            id: id.to_owned(),
            keys: keys.iter().map(|key| squashed(key)).collect(),
            group: squashed(group),
        }
    }

    /// Moodle's word for a participant, and the number after it.
    pub(super) fn participant(&self) -> (&str, &str) {
        let word = (self.id).trim_end_matches(|character: char| character.is_ascii_digit());
        self.id.split_at(word.len())
    }
}

/// Only the letters and digits, in lower case, which is all that some downloads keep of a name.
pub(super) fn squashed(text: &str) -> String {
    let letters = text.nfc().flat_map(char::to_lowercase);
    letters.filter(|letter| letter.is_alphanumeric()).collect()
}

pub(super) struct Match<'book> {
    pub sure: Vec<&'book Person>,
    /// Those that it might be.
    pub possible: Vec<&'book Person>,
    /// Whether everyone who handed it in was found.
    pub is_whole: bool,
}

/// A match for each student. `system` is the gradebook's, if it shares ids with its downloads.
pub(super) fn find<'book>(
    students: &[&Identity],
    people: &'book [Person],
    system: Option<Layout>,
) -> Vec<Match<'book>> {
    let find_one = |who: &&Identity| {
        let candidates = candidates(who, people, system == Some(who.layout));
        let single = candidates.iter().filter(|rows| rows.len() == 1);
        Match {
            sure: single.map(|rows| rows[0]).collect(),
            is_whole: candidates.iter().all(|rows| rows.len() == 1),
            possible: candidates.concat(),
        }
    };
    let mut matches: Vec<Match> = students.iter().map(find_one).collect();
    let claims = matches.iter().flat_map(|found| &found.sure);
    let claimed: Vec<usize> = claims.map(|person| person.row).collect();
    for found in &mut matches {
        let is_shared =
            |person: &Person| claimed.iter().filter(|row| **row == person.row).count() > 1;
        found.is_whole &= !found.sure.iter().any(|person| is_shared(person));
        found.sure.retain(|person| !is_shared(person));
    }
    matches
}

/// For each person behind a submission, the rows that could be theirs.
fn candidates<'book>(
    who: &Identity,
    people: &'book [Person],
    shares_ids: bool,
) -> Vec<Vec<&'book Person>> {
    let those =
        |test: &dyn Fn(&Person) -> bool| Vec::from_iter(people.iter().filter(|it| test(it)));
    let id = who.id.as_deref().unwrap_or_default();
    match who.layout {
        // A group's number may well be some participant's too, so the name must agree.
        Layout::Moodle if shares_ids => {
            let name = squashed(who.people.concat().last().unwrap_or(&who.name));
            let members = those(&|person| !name.is_empty() && person.group == name);
            if !members.is_empty() {
                return members.into_iter().map(|member| vec![member]).collect();
            }
            vec![those(&|person| {
                let (word, number) = person.participant();
                number == id && (squashed(word) == name || person.keys.contains(&name))
            })]
        }
        _ if shares_ids => vec![those(&|person| person.id.eq_ignore_ascii_case(id))],
        _ => {
            // Of the systems' ids, only Blackboard's mean anything elsewhere.
            let username = who.id.iter().filter(|_| who.layout == Layout::Blackboard);
            let rows = |known_by: &Vec<String>| {
                let keys = username.clone().map(|key| squashed(key));
                let keys = keys.chain(known_by.iter().map(|key| squashed(key)));
                let keys = keys.filter(|key| !key.is_empty());
                let mut found = keys.map(|key| those(&|person| person.keys.contains(&key)));
                found.find(|rows| !rows.is_empty()).unwrap_or_default()
            };
            who.people.iter().map(rows).collect()
        }
    }
}
