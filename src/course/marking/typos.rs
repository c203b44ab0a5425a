//! Splitting the difference between two lines into separate slips, so that a typo which appears in
//! several lines is charged only once.

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::words;
use crate::grade::compare::screen::Line;

/// A change of at most this many words is a typo, which is charged once wherever it appears.
const TYPO_WORDS: usize = 2;

/// One way in which a program's line differs from ours.
pub(super) struct LineSlip {
    /// The same wherever this slip appears.
    pub key: String,
    /// Their line as it would be with this slip alone.
    pub line: Line,
}

/// The separate slips in their line. It may have a typo, and it may leave the cursor on the wrong
/// line, by being a prompt where ours is not or the reverse. Any larger change is one slip.
pub(super) fn slips(ours: &Line, theirs: &Line) -> Vec<LineSlip> {
    let split = |line: &Line| Vec::from_iter(line.text().split(' ').map(words::mask_any_number));
    let (our_words, their_words) = (split(ours), split(theirs));
    let (mut removed, mut added) = (Vec::new(), Vec::new());
    for change in capture_diff_slices(Algorithm::Myers, &our_words, &their_words) {
        let (tag, old, new) = change.as_tag_tuple();
        if tag != DiffTag::Equal {
            removed.extend_from_slice(&our_words[old]);
            added.extend_from_slice(&their_words[new]);
        }
    }
    if removed.len().max(added.len()) > TYPO_WORDS || removed.len() == our_words.len() {
        let (key, line) = (ours.text().to_owned(), theirs.clone());
        return vec![LineSlip { key, line }];
    }
    let typo = LineSlip {
        key: format!("{removed:?} {added:?}"),
        line: with_text(ours, theirs.text()),
    };
    let line_ending = LineSlip {
        key: format!("prompt: {}", matches!(theirs, Line::Prompt(_))),
        line: with_text(theirs, ours.text()),
    };
    let both = [typo, line_ending].into_iter();
    both.filter(|slip| slip.line != *ours).collect()
}

/// A line that ends as this one does, with other text.
fn with_text(line: &Line, text: &str) -> Line {
    match line {
        Line::Prompt(_) => Line::Prompt(text.to_owned()),
        _ => Line::Text(text.to_owned()),
    }
}
