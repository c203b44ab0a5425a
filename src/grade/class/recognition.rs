//! Recognising the students in a download as the ones that an earlier run marked.

use std::collections::HashMap;

use super::intake::Identity;
use super::sheets::Gradebook;

/// The student of an earlier run that someone in the download turned out to be.
#[derive(Clone, Copy)]
pub(super) struct EarlierStudent {
    /// Their index among the earlier students.
    pub index: usize,
    /// Whether nothing but their name says that they are one student.
    pub is_by_name: bool,
}

/// All that a student can be recognised by.
struct KnownStudent<'a> {
    who: &'a Identity,
    /// Their rows in the gradebook, if those are certain.
    rows: Option<Vec<usize>>,
}

/// Something that two downloads may both know a student by.
#[derive(Clone, Copy, PartialEq)]
enum StudentKey {
    BlackboardPrefix,
    Id,
    /// This ties work that came by e-mail to a student of the course system.
    GradebookRows,
    Name,
}

impl StudentKey {
    const SUREST_FIRST: [Self; 4] = [
        Self::BlackboardPrefix,
        Self::Id,
        Self::GradebookRows,
        Self::Name,
    ];

    fn of(self, KnownStudent { who, rows }: &KnownStudent) -> Option<String> {
        match self {
            Self::BlackboardPrefix => who.file_prefix.clone(),
            Self::Id => Some(format!("{} {}", who.layout, who.id.as_ref()?)),
            Self::GradebookRows => Some(format!("{:?}", rows.as_ref()?)),
            Self::Name => Some(who.name.clone()),
        }
    }

    /// Whether something surer shows that two students who share this key are different people.
    fn is_overruled(self, one: &KnownStudent, other: &KnownStudent) -> bool {
        let have_ids = one.who.id.is_some() && other.who.id.is_some();
        let have_other_rows = one.rows.is_some() && other.rows.is_some() && one.rows != other.rows;
        match self {
            Self::BlackboardPrefix | Self::Id => false,
            // Two ids in one system are two people.
            Self::GradebookRows => have_ids && one.who.layout == other.who.layout,
            Self::Name => have_ids || have_other_rows,
        }
    }
}

/// For each student in the download, the earlier one that they are, if any.
pub(super) fn find(
    download: &[&Identity],
    earlier: &[&Identity],
    gradebook: Option<&Gradebook>,
) -> Vec<Option<EarlierStudent>> {
    let [download, earlier] = [download, earlier].map(|students| {
        Vec::from_iter(students.iter().map(|who| KnownStudent {
            who,
            rows: gradebook.and_then(|book| book.rows_of(who)),
        }))
    });
    let mut found = vec![None; download.len()];
    let mut is_taken = vec![false; earlier.len()];
    for key in StudentKey::SUREST_FIRST {
        let earlier_holders = sole_holders(&earlier, key);
        for (value, new) in sole_holders(&download, key) {
            if let Some(&old) = earlier_holders.get(&value)
                && found[new].is_none()
                && !is_taken[old]
                && !key.is_overruled(&download[new], &earlier[old])
            {
                is_taken[old] = true;
                found[new] = Some(EarlierStudent {
                    index: old,
                    is_by_name: key == StudentKey::Name,
                });
            }
        }
    }
    found
}

/// The values of a key that only one student has, each with that student's index.
fn sole_holders(students: &[KnownStudent], key: StudentKey) -> HashMap<String, usize> {
    let mut holders: HashMap<String, Vec<usize>> = HashMap::new();
    for (index, student) in students.iter().enumerate() {
        if let Some(value) = key.of(student) {
            holders.entry(value).or_default().push(index);
        }
    }
    let sole = holders.into_iter().filter(|(_, all)| all.len() == 1);
    sole.map(|(value, all)| (value, all[0])).collect()
}
