//! Which marks a run changed, from what, and why.

use std::fmt;
use std::path::Path;

use super::adjust::Decisions;
use super::ledger::{Change, PublishedMark};
use super::roll::Roll;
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
pub(super) fn all(roll: &Roll, rows: &[Row]) -> Vec<Change> {
    let seated = roll.seats.iter().zip(rows);
    let seated = seated.filter_map(|(seat, row)| between(seat.earlier.as_ref(), &row.mark));
    let mut changes = Vec::from_iter(seated.chain(roll.dropped.values().map(dropped)));
    changes.sort_by_cached_key(|change| change.name.to_lowercase());
    changes
}

/// `None` if the student's mark is what it was.
fn between(old: Option<&PublishedMark>, new: &PublishedMark) -> Option<Change> {
    let (from, to) = (old.map_or(NO_MARK.to_owned(), words), words(new));
    (from != to).then(|| Change {
        name: new.name.clone(),
        from,
        to,
        why: match old {
            Some(old) => causes(old, new).join("; "),
            None => format!("first marked, from {}", download(new)),
        },
    })
}

fn dropped(old: &PublishedMark) -> Change {
    Change {
        name: old.name.clone(),
        from: words(old),
        to: NO_MARK.to_owned(),
        why: "not in this download".to_owned(),
    }
}

fn words(mark: &PublishedMark) -> String {
    match mark.score {
        Some(score) => format!("{} / {}", rounded(score), rounded(mark.max_score)),
        None => "needs review".to_owned(),
    }
}

fn download(mark: &PublishedMark) -> String {
    let name = Path::new(&mark.basis.origin).file_name();
    name.unwrap_or_default().to_string_lossy().into_owned()
}

fn causes(old: &PublishedMark, new: &PublishedMark) -> Vec<String> {
    let causes = [
        of_result(old, new),
        of_line(old, new),
        of_lateness(old, new),
    ];
    let mut causes = Vec::from_iter(causes.into_iter().flatten());
    if causes.is_empty() {
        // Only a ledger that was rebuilt from an edited file can disagree with its own figures.
        causes.push("grades.csv had another score".to_owned());
    }
    causes
}

fn of_result(old: &PublishedMark, new: &PublishedMark) -> Option<String> {
    fn differ<T: PartialEq>(old: &Option<T>, new: &Option<T>) -> bool {
        old.is_some() && old != new
    }
    let (before, now) = (&old.basis, &new.basis);
    let mut causes = Vec::new();
    if new.has_other_work_than(old) {
        causes.push(match download(old) == download(new) {
            true => format!("new work in {}", download(new)),
            false => format!(
                "the work in {} replaces that in {}",
                download(new),
                download(old)
            ),
        });
    }
    let scores = |mark: &PublishedMark| (mark.automatic.map(rounded), rounded(mark.max_score));
    if scores(old) != scores(new) {
        let others = [
            (differ(&before.suite, &now.suite), "the suite changed"),
            (differ(&before.flags, &now.flags), "the flags changed"),
            (
                old.who.doubt != new.who.doubt,
                "the download has other files or attempts",
            ),
        ];
        causes.extend(others.iter().filter(|it| it.0).map(|it| it.1.to_owned()));
        if causes.is_empty() {
            causes.push("marked again, with another result".to_owned());
        }
    }
    (!causes.is_empty()).then(|| causes.join("; "))
}

fn of_line(old: &PublishedMark, new: &PublishedMark) -> Option<String> {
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

fn of_lateness(old: &PublishedMark, new: &PublishedMark) -> Option<String> {
    let [before, now] = [&old.decisions, &new.decisions].map(Decisions::percent_off);
    (before != now).then(|| match (old.decisions.is_late, new.decisions.is_late) {
        (false, true) => format!("it is late, for {now}% off"),
        (true, false) => "it is no longer late".to_owned(),
        _ => format!("the late penalty went from {before}% to {now}%"),
    })
}
