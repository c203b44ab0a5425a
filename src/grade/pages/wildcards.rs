//! Keeping the `<ANY>` and `<ANY LINES>` that an author wrote, when `refresh` replaces a case's
//! output.

use crate::grade::compare::difference;
use crate::grade::compare::pattern::{Leeway, is_any_lines, is_optional};
use crate::grade::compare::screen::{self, Line};
use crate::transcript::{ANY, MatchMode};

/// The lines of `new`, except that a line of `old` stays wherever it still matches. From
/// `Took <ANY> s` and `Took 3 s`, the first is kept. `waiting` says whether an answer follows.
pub(super) fn merge(old: &str, new: &str, waiting: bool, leeway: Leeway) -> Vec<Line> {
    let lines = |text| screen::lines(text, MatchMode::Exact, waiting);
    let matches = |old: &[Line], new: &[Line]| {
        let [old, new] = [old, new].map(|lines| screen::lines(&text(lines), leeway.mode, waiting));
        difference::first(&old, &new, leeway, false).is_none()
    };
    let (old, new) = (lines(old), lines(new));
    if matches(&old, &new) {
        return old;
    }
    let has_marks = old
        .iter()
        .any(|line| is_any_lines(line) || line.text().contains(ANY));
    if !has_marks && leeway.tolerance.is_none() {
        return new;
    }
    // Each old line is looked for among the new lines that follow the last match.
    let (mut kept, mut unmatched, mut rest) = (Vec::new(), Vec::new(), &new[..]);
    for line in old.iter().filter(|line| !line.text().trim().is_empty()) {
        // A lone wildcard matches anything, so only its place says which line it stood for.
        let skipped = if is_optional(line) {
            unmatched.len()
        } else {
            0
        };
        let is_match = |at: &usize| matches(std::slice::from_ref(line), &rest[*at..=*at]);
        match (skipped..rest.len())
            .find(is_match)
            .filter(|_| !is_any_lines(line))
        {
            Some(at) => {
                kept.extend(between_matches(&unmatched, &rest[..at]));
                kept.push(line.clone());
                (unmatched, rest) = (Vec::new(), &rest[at + 1..]);
            }
            None => unmatched.push(line),
        }
    }
    kept.extend(between_matches(&unmatched, rest));
    if matches(&kept, &new) { kept } else { new }
}

/// What to write between two matched lines, where the `old` lines matched none of the `new`.
///
/// That is `new`, unless `old` has an `<ANY LINES>`. Then one new line is kept for each old line
/// before and after the wildcard, and the wildcard takes the place of the rest.
fn between_matches(old: &[&Line], new: &[Line]) -> Vec<Line> {
    let Some(at) = old.iter().position(|line| is_any_lines(line)) else {
        return new.to_vec();
    };
    let following = old[at..].iter().filter(|line| !is_any_lines(line)).count();
    let (before, rest) = new.split_at(at.min(new.len()));
    [
        before,
        &[old[at].clone()],
        &rest[rest.len().saturating_sub(following)..],
    ]
    .concat()
}

/// The output that would give these lines.
pub(super) fn text(lines: &[Line]) -> String {
    let printed = |line: &Line| match line {
        Line::Text(text) => format!("{text}\n"),
        Line::Prompt(text) => text.clone(),
        Line::Clear => screen::CLEAR.to_owned(),
    };
    lines.iter().map(printed).collect()
}
