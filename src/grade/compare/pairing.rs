//! Which line of a program's output was meant to be which expected line.
//!
//! Here `ours` are the expected lines, and `theirs` are the program's.

use std::collections::HashMap;

use super::difference::Difference;
use super::numbers::mask_numbers;
use super::pattern::{Leeway, fits};
use super::screen::Line;
use crate::transcript::MatchMode;

/// Lines that share this much of their pairs of letters were meant to be the same line.
pub(crate) const ALIKE: f64 = 0.5;

/// Each differing line is compared with each of the other side's, so only this many are paired.
const MOST_PAIRED: usize = 50;

/// How alike two lines are, from 0 to 1, ignoring capitals and the values of numbers.
pub(crate) fn likeness(ours: &Line, theirs: &Line) -> f64 {
    let plain = |line: &Line| mask_numbers(&line.text().to_lowercase());
    strsim::sorensen_dice(&plain(ours), &plain(theirs))
}

/// Every difference between two sets of lines, in whatever order they come. First is each expected
/// line that the program lacks, beside the line that was meant to be it. Then come the program's
/// lines that are left over.
pub(crate) fn differences(ours: &[Line], theirs: &[Line], leeway: Leeway) -> Vec<Difference> {
    let missing = without_equals(ours, theirs, leeway.mode);
    let mut extras = without_equals(theirs, ours, leeway.mode);
    extras.truncate(MOST_PAIRED);
    let mut taken = take_counterparts(&missing[..missing.len().min(MOST_PAIRED)], &mut extras);
    taken.resize(missing.len(), None);
    let normal = |line: &Line| line.normalised(leeway.mode);
    let differs = |(wanted, got): &(Line, Option<Line>)| {
        !(got.as_ref()).is_some_and(|got| fits(&normal(wanted), &normal(got), leeway))
    };
    let paired = missing.into_iter().zip(taken).filter(differs);
    let paired = paired.map(|(wanted, got)| (Some(wanted), got));
    let all = paired.chain(extras.into_iter().map(|extra| (None, Some(extra))));
    all.map(|(expected, actual)| Difference {
        expected,
        actual,
        index: 0,
    })
    .collect()
}

/// The lines that have no equal among the others, each of which is used once.
fn without_equals(lines: &[Line], others: &[Line], mode: MatchMode) -> Vec<Line> {
    let mut unused: HashMap<Line, isize> = HashMap::new();
    for other in others {
        *unused.entry(other.normalised(mode)).or_default() += 1;
    }
    let lacks_equal = |line: &&Line| {
        let count = unused.entry(line.normalised(mode)).or_default();
        *count -= 1;
        *count < 0
    };
    lines.iter().filter(lacks_equal).cloned().collect()
}

/// For each of our lines, takes out of `theirs` the one that was meant to be it.
///
/// Lines that are clearly alike are paired first, the most alike before the rest. What remains is
/// paired from the last line upwards: words with words, pictures with pictures, and clears with
/// clears.
pub(crate) fn take_counterparts(ours: &[Line], theirs: &mut Vec<Line>) -> Vec<Option<Line>> {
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
    let category = |line: &Line| {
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
            .find_map(|other| other.take_if(|other| category(other) == category(line)));
    }
    theirs.extend(left.into_iter().flatten());
    taken
}
