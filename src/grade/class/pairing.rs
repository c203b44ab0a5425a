//! Which students in a download are the ones that an earlier run marked.

use std::collections::HashMap;

use super::intake::Identity;
use super::sheets::Gradebook;

#[derive(Clone, Copy)]
pub(super) struct Pair {
    /// The student's place among the earlier ones.
    pub earlier: usize,
    /// Whether nothing but their name says that they are one student.
    pub is_by_name: bool,
}

/// A student, and their rows in the gradebook if those are certain.
type Known<'a> = (&'a Identity, Option<Vec<usize>>);

/// For each student in the download, the earlier one that they are, if any.
pub(super) fn find(
    download: &[&Identity],
    earlier: &[&Identity],
    gradebook: Option<&Gradebook>,
) -> Vec<Option<Pair>> {
    let [download, earlier] = [download, earlier].map(|students| {
        let rows = |who| gradebook.and_then(|book| book.rows_of(who));
        Vec::from_iter(students.iter().map(|who| (*who, rows(who))))
    });
    let mut pairs = vec![None; download.len()];
    let mut is_taken = vec![false; earlier.len()];
    let mut pair_by = |key: &dyn Fn(&Known) -> Option<String>,
                       could_be: &dyn Fn(&Known, &Known) -> bool,
                       is_by_name| {
        let before = sole_holders(&earlier, key);
        for (key, new) in sole_holders(&download, key) {
            if let Some(&old) = before.get(&key)
                && pairs[new].is_none()
                && !is_taken[old]
                && could_be(&download[new], &earlier[old])
            {
                is_taken[old] = true;
                pairs[new] = Some(Pair {
                    earlier: old,
                    is_by_name,
                });
            }
        }
    };
    let have_ids = |one: &Known, other: &Known| one.0.id.is_some() && other.0.id.is_some();
    pair_by(&|(who, _)| who.file_prefix.clone(), &|_, _| true, false);
    pair_by(
        &|(who, _)| Some(format!("{} {}", who.layout, who.id.as_ref()?)),
        &|_, _| true,
        false,
    );
    // Such as work that came by e-mail. Two ids in one system are two people, whatever their names.
    pair_by(
        &|(_, rows)| Some(format!("{:?}", rows.as_ref()?)),
        &|one, other| !have_ids(one, other) || one.0.layout != other.0.layout,
        false,
    );
    let have_other_rows =
        |one: &Known, other: &Known| one.1.is_some() && other.1.is_some() && one.1 != other.1;
    pair_by(
        &|(who, _)| Some(who.name.clone()),
        &|one, other| !have_ids(one, other) && !have_other_rows(one, other),
        true,
    );
    pairs
}

/// The keys that only one student has, each with that student's place.
fn sole_holders(
    students: &[Known],
    key: &dyn Fn(&Known) -> Option<String>,
) -> HashMap<String, usize> {
    let mut holders: HashMap<String, Vec<usize>> = HashMap::new();
    for (place, student) in students.iter().enumerate() {
        if let Some(key) = key(student) {
            holders.entry(key).or_default().push(place);
        }
    }
    let sole = holders.into_iter().filter(|(_, places)| places.len() == 1);
    sole.map(|(key, places)| (key, places[0])).collect()
}
