//! How two lines of dialogue are alike, and how they differ.

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::words;
use crate::grade::compare::screen::Line;

/// A change of at most this many words is a typo, which is charged once wherever it appears.
const TYPO_WORDS: usize = 2;

/// Lines that share this much of their pairs of letters were meant to be the same line.
pub(super) const ALIKE: f64 = 0.5;

pub(super) fn likeness(ours: &Line, theirs: &Line) -> f64 {
    let plain = |line: &Line| words::mask_numbers(&line.text().to_lowercase());
    strsim::sorensen_dice(&plain(ours), &plain(theirs))
}

/// For each of our lines, takes the one that was meant to be it: one that is clearly alike, or else
/// the next of the same sort, counting up from the prompt.
pub(super) fn take_counterparts(ours: &[Line], theirs: &mut Vec<Line>) -> Vec<Option<Line>> {
    let mut left: Vec<Option<Line>> = theirs.drain(..).map(Some).collect();
    let mut pairs = Vec::new();
    for (own, line) in ours.iter().enumerate() {
        let others = left.iter().flatten().enumerate();
        pairs.extend(others.map(|(other, theirs)| (likeness(line, theirs), own, other)));
    }
    pairs.sort_by(|one, other| other.0.total_cmp(&one.0));
    let mut taken = vec![None; ours.len()];
    for (_, own, other) in pairs.into_iter().take_while(|pair| pair.0 >= ALIKE) {
        taken[own] = taken[own].take().or_else(|| left[other].take());
    }
    let sort = |line: &Line| {
        (
            *line == Line::Clear,
            line.text().contains(char::is_alphabetic),
        )
    };
    for (line, taken) in ours
        .iter()
        .zip(&mut taken)
        .rev()
        .filter(|(_, taken)| taken.is_none())
    {
        *taken = left
            .iter_mut()
            .rev()
            .find_map(|other| other.take_if(|other| sort(other) == sort(line)));
    }
    theirs.extend(left.into_iter().flatten());
    taken
}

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
