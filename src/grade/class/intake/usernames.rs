//! Whose a Blackboard file is when there is no receipt to say.
//!
//! Its name starts `TITLE_USERNAME`, and both parts may hold underscores: `HW_1_a_lee` could be
//! `lee`'s or `a_lee`'s. A download is of one assignment, so finding that title settles every name.

use super::student::{Identity, Student};

/// What is known from outside the download that can show where a title ends.
pub(crate) struct UsernameClues<'a> {
    /// The title of the gradebook's column.
    pub column: Option<&'a str>,
    /// Whether the gradebook has this username.
    pub is_username: &'a dyn Fn(&str) -> bool,
    /// The students of earlier runs.
    pub earlier: Vec<&'a Identity>,
}

/// Gives a username to each student who has none, or else a reason for review.
pub(super) fn infer(students: &mut [Student], clues: &UsernameClues) {
    let unsettled = |who: &Identity| who.file_prefix.clone().filter(|_| who.id.is_none());
    let prefixes = Vec::from_iter(students.iter().filter_map(|it| unsettled(&it.who)));
    let title = title(&prefixes, students, clues);
    for Student { who, .. } in students {
        match (unsettled(who), title) {
            (None, _) => {}
            (Some(prefix), Some(title)) => {
                who.name = prefix[title.len()..].to_owned();
                who.id = Some(who.name.clone());
                who.people = vec![vec![who.name.clone()]];
            }
            (Some(prefix), None) => {
                let why = format!("with no receipt, the username in {prefix} is not certain");
                (who.doubt, who.is_doubt_decisive) = (Some(why), true);
            }
        }
    }
}

/// The assignment's title, with the underscore after it. It is one of the starts that all the
/// `prefixes` share: the best supported, or else the longest. `None` if the gradebook supports
/// several equally.
fn title<'a>(
    prefixes: &'a [String],
    students: &[Student],
    clues: &UsernameClues,
) -> Option<&'a str> {
    let first = prefixes.first()?;
    let starts_all = |title: &&str| {
        (prefixes.iter()).all(|prefix| prefix.starts_with(title) && prefix.len() > title.len())
    };
    let titles = first.match_indices('_').map(|(at, _)| &first[..=at]);
    let mut titles: Vec<&str> = titles.filter(starts_all).collect();

    let is_title_of = |who: &Identity, title: &str| {
        let prefix = who.file_prefix.as_deref();
        who.id.is_some() && prefix.and_then(|it| it.strip_prefix(title)) == who.id.as_deref()
    };
    let on_receipts = |title: &str| {
        let theirs = students.iter().filter(|it| is_title_of(&it.who, title));
        theirs.count()
    };
    let in_gradebook = |title: &str| {
        let usernames = prefixes.iter().map(|prefix| &prefix[title.len()..]);
        usernames.filter(|name| (clues.is_username)(name)).count()
    };
    let is_column = |title: &str| usize::from(clues.column == title.strip_suffix('_'));
    let used_before = |title: &str| {
        let theirs = clues.earlier.iter().filter(|who| is_title_of(who, title));
        theirs.count()
    };
    // The surest evidence comes first, and each kind only breaks the ties that are left.
    let evidence: [&dyn Fn(&str) -> usize; 4] =
        [&on_receipts, &is_column, &in_gradebook, &used_before];
    for support in evidence {
        let most = titles.iter().map(|title| support(title)).max();
        titles.retain(|title| Some(support(title)) == most);
    }
    match titles[..] {
        [one, _, ..] if in_gradebook(one) > 0 => None,
        _ => titles.pop(),
    }
}
