//! Which marks a run changed, from what, and why.

use std::fmt;
use std::path::Path;

use super::adjust::Decisions;
use super::class_list::ClassList;
use super::ledger::{Change, PublishedMark};
use super::row::Row;
use crate::grade::report::marksheet::rounded;

const NO_MARK: &str = "no mark";

impl fmt::Display for Change {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Change {
            name,
            from,
            to,
            why,
        } = self;
        write!(formatter, "{name}: from {from} to {to}: {why}")
    }
}

/// The changes from the marks that were last published to these, in order of name.
pub(super) fn all(class_list: &ClassList, rows: &[Row]) -> Vec<Change> {
    let listed = class_list.students.iter().zip(rows);
    let listed = listed.filter_map(|(student, row)| between(student.earlier.as_ref(), &row.mark));
    let mut changes = Vec::from_iter(listed.chain(class_list.dropped.values().map(dropped)));
    changes.sort_by_cached_key(|change| change.name.to_lowercase());
    changes
}

/// `None` if the student's mark is what it was.
fn between(old: Option<&PublishedMark>, new: &PublishedMark) -> Option<Change> {
    let (from, to) = (old.map_or(NO_MARK.to_owned(), score_text), score_text(new));
    (from != to).then(|| Change {
        name: new.name.clone(),
        from,
        to,
        why: match old {
            Some(old) => causes(old, new).join("; "),
            None => format!("first marked, from {}", download_name(new)),
        },
    })
}

/// The change for a student who is no longer in the class.
fn dropped(old: &PublishedMark) -> Change {
    Change {
        name: old.name.clone(),
        from: score_text(old),
        to: NO_MARK.to_owned(),
        why: "not in this download".to_owned(),
    }
}

/// A mark as a change shows it, such as `7 / 10`.
fn score_text(mark: &PublishedMark) -> String {
    match mark.score {
        Some(score) => format!("{} / {}", rounded(score), rounded(mark.max_score)),
        None => "needs review".to_owned(),
    }
}

/// The file name of the download that a mark's work came from.
fn download_name(mark: &PublishedMark) -> String {
    let name = Path::new(&mark.basis.origin).file_name();
    name.unwrap_or_default().to_string_lossy().into_owned()
}

/// Every reason why a student's mark differs from the last one. There is at least one.
fn causes(old: &PublishedMark, new: &PublishedMark) -> Vec<String> {
    let causes = [
        why_result_changed(old, new),
        why_override_changed(old, new),
        why_penalty_changed(old, new),
    ];
    let mut causes = Vec::from_iter(causes.into_iter().flatten());
    if causes.is_empty() {
        // Only a ledger that was rebuilt from an edited file can disagree with its own figures.
        causes.push("grades.csv had another score".to_owned());
    }
    causes
}

/// Why the suite's own result may differ: other work, another suite or other flags.
fn why_result_changed(old: &PublishedMark, new: &PublishedMark) -> Option<String> {
    /// An old value that is not known cannot be said to differ.
    fn differ<T: PartialEq>(old: &Option<T>, new: &Option<T>) -> bool {
        old.is_some() && old != new
    }
    let (before, now) = (&old.basis, &new.basis);
    let mut causes = Vec::new();
    if new.has_other_work_than(old) {
        causes.push(match download_name(old) == download_name(new) {
            true => format!("new work in {}", download_name(new)),
            false => format!(
                "the work in {} replaces that in {}",
                download_name(new),
                download_name(old)
            ),
        });
    }
    let scores = |mark: &PublishedMark| (mark.automatic.map(rounded), rounded(mark.max_score));
    if scores(old) != scores(new) {
        if differ(&before.suite, &now.suite) {
            causes.push("the suite changed".to_owned());
        }
        if differ(&before.flags, &now.flags) {
            causes.push("the flags changed".to_owned());
        }
        if old.who.doubt != new.who.doubt {
            causes.push("the download has other files or attempts".to_owned());
        }
        if causes.is_empty() {
            causes.push("marked again, with another result".to_owned());
        }
    }
    (!causes.is_empty()).then(|| causes.join("; "))
}

/// What happened to the student's line in `overrides.csv`, if anything.
fn why_override_changed(old: &PublishedMark, new: &PublishedMark) -> Option<String> {
    let what = match (&old.decisions.by_hand, &new.decisions.by_hand) {
        (_, Some(_)) if new.has_outdated_line() => "was written for other work",
        (None, None) => return None,
        (None, Some(_)) => "was added",
        (Some(_), None) => "was removed",
        (Some(before), Some(now)) if !before.says_the_same_as(now) => "was changed",
        _ if old.has_outdated_line() => "applies again",
        _ => return None,
    };
    Some(format!("the line in overrides.csv {what}"))
}

/// Why the student's late penalty differs, if it does.
fn why_penalty_changed(old: &PublishedMark, new: &PublishedMark) -> Option<String> {
    let [before, now] = [&old.decisions, &new.decisions].map(Decisions::percent_off);
    (before != now).then(|| match (old.decisions.is_late, new.decisions.is_late) {
        (false, true) => format!("it is late, for {now}% off"),
        (true, false) => "it is no longer late".to_owned(),
        _ => format!("the late penalty went from {before}% to {now}%"),
    })
}
