//! How two lines of dialogue differ.

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::words;
use crate::grade::compare::screen::Line;

/// A change of at most this many words is a typo, which is charged once wherever it appears.
const TYPO_WORDS: usize = 2;

/// The separate differences between two lines. Each has a key, which is the same wherever it
/// appears, and their line as it would be with that difference alone.
pub(super) fn differences(ours: &Line, theirs: &Line) -> Vec<(String, Line)> {
    let like = |line: &Line, text: &str| match line {
        Line::Prompt(_) => Line::Prompt(text.to_owned()),
        _ => Line::Text(text.to_owned()),
    };
    let split = |line: &Line| Vec::from_iter(line.text().split(' ').map(words::mask_any_number));
    let (own, other) = (split(ours), split(theirs));
    let (mut removed, mut added) = (Vec::new(), Vec::new());
    for change in capture_diff_slices(Algorithm::Myers, &own, &other) {
        let (tag, old, new) = change.as_tag_tuple();
        if tag != DiffTag::Equal {
            removed.extend_from_slice(&own[old]);
            added.extend_from_slice(&other[new]);
        }
    }
    if removed.len().max(added.len()) > TYPO_WORDS || removed.len() == own.len() {
        return vec![(ours.text().to_owned(), theirs.clone())];
    }
    let typo = (format!("{removed:?} {added:?}"), like(ours, theirs.text()));
    let is_prompt = matches!(theirs, Line::Prompt(_));
    let ending = (format!("prompt: {is_prompt}"), like(theirs, ours.text()));
    [typo, ending]
        .into_iter()
        .filter(|(_, line)| line != ours)
        .collect()
}
