//! How two lines of dialogue are alike.

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::words;
use crate::grade::compare::screen::Line;

/// A change of at most this many words is a typo, which is charged once wherever it appears.
const TYPO_WORDS: usize = 2;

/// Lines that share fewer characters than this have nothing to do with each other.
const LEAST_LIKENESS: usize = 3;

/// Takes the line that was meant to be ours, which has `above` more of ours before it.
/// Lines pair off from the prompt upwards, unless the counts differ and one is clearly alike.
pub(super) fn take_counterpart(ours: &Line, above: usize, theirs: &mut Vec<Line>) -> Option<Line> {
    let nearest = (0..theirs.len()).max_by_key(|&index| likeness(ours, &theirs[index]))?;
    if likeness(ours, &theirs[nearest]) >= LEAST_LIKENESS && theirs.len() != above + 1 {
        return Some(theirs.remove(nearest));
    }
    theirs.pop()
}

/// How many characters two lines share at their starts and their ends.
fn likeness(ours: &Line, theirs: &Line) -> usize {
    let (ours, theirs) = (ours.text().chars(), theirs.text().chars());
    let is_same = |(a, b): &(char, char)| a == b;
    let start = ours.clone().zip(theirs.clone()).take_while(is_same).count();
    start + ours.rev().zip(theirs.rev()).take_while(is_same).count()
}

/// The words taken out and put in, if they are few.
pub(super) fn typo(ours: &Line, theirs: &Line) -> Option<[Vec<String>; 2]> {
    let [ours, theirs] = [ours, theirs].map(|line| {
        let ending = matches!(line, Line::Text(_)).then(|| "\n".to_owned());
        line.text()
            .split(' ')
            .map(words::mask_numbers)
            .chain(ending)
            .collect::<Vec<_>>()
    });
    if ours.len().abs_diff(theirs.len()) > TYPO_WORDS {
        return None;
    }
    let (mut removed, mut added) = (Vec::new(), Vec::new());
    for change in capture_diff_slices(Algorithm::Myers, &ours, &theirs) {
        let (tag, old, new) = change.as_tag_tuple();
        if tag != DiffTag::Equal {
            removed.extend_from_slice(&ours[old]);
            added.extend_from_slice(&theirs[new]);
        }
    }
    (removed.len().max(added.len()) <= TYPO_WORDS).then_some([removed, added])
}
