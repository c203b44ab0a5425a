//! Matching output against expected lines, one line of output at a time.
//!
//! A *place* is the number of expected lines that have been matched. `<ANY LINES>` can take any
//! number of lines, so the output so far may have reached several places at once. All of them are
//! followed together, as a regular expression's automaton does, so nothing is ever tried twice.

use std::collections::HashMap;

use indexmap::IndexSet;

use super::pattern::{ActualLine, Leeway, is_any_lines, is_optional};
use super::screen::Line;
use crate::transcript::MatchMode;

/// The cache of steps is emptied once it holds about this many places, to bound its memory.
const MOST_REMEMBERED: usize = 1 << 22;

/// What one line of output does to a match that has reached some place.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum LineEffect {
    Stays,
    Advances,
    Fails,
}

/// The places that the output may have reached at one moment.
#[derive(PartialEq, Eq, Hash)]
struct PlaceSet {
    /// In order. Each is the index of the next expected line.
    places: Vec<usize>,
    /// The distinct patterns at those places, as indexes into the matcher's `patterns`, in order.
    patterns: Vec<usize>,
}

/// Every way in which the output so far can be the start of the expected lines.
///
/// After `<ANY LINES>`, a block of 200 like lines keeps 200 places open. The same sets of places
/// come round again and again, so each step from one set to the next is worked out once and cached.
/// A line then costs one test for each distinct pattern, not one for each place.
pub(super) struct LineMatcher<'lines> {
    expected: &'lines [Line],
    leeway: Leeway,
    /// The distinct expected lines in their normal form. `None` is the end of the output.
    patterns: IndexSet<Option<Line>>,
    /// For each place, the index of its pattern.
    pattern_at: Vec<usize>,
    /// The sets of places that have come up so far.
    known: IndexSet<PlaceSet>,
    /// From a set, and what a line did to each of its patterns, to the next set.
    steps: HashMap<(usize, Vec<LineEffect>), usize>,
    /// Roughly the size of `known` and `steps`.
    remembered: usize,
    /// An index into `known`.
    current: usize,
}

impl<'lines> LineMatcher<'lines> {
    pub(super) fn new(expected: &'lines [Line], leeway: Leeway) -> Self {
        let mut patterns = IndexSet::new();
        let normal = expected.iter().map(|line| line.normalised(leeway.mode));
        let pattern_at = (normal.map(Some).chain([None]))
            .map(|pattern| patterns.insert_full(pattern).0)
            .collect();
        let mut matcher = LineMatcher {
            expected,
            leeway,
            patterns,
            pattern_at,
            known: IndexSet::new(),
            steps: HashMap::new(),
            remembered: 0,
            current: 0,
        };
        matcher.move_to(vec![0]);
        matcher
    }

    /// How many expected lines the best match has passed. `None` if every match has failed.
    pub(super) fn furthest(&self) -> Option<usize> {
        self.known[self.current].places.last().copied()
    }

    /// Moves every match past one more line of output.
    pub(super) fn advance(&mut self, line: &Line) {
        let line = line.normalised(self.leeway.mode);
        let candidate = ActualLine::new(&line);
        let effect = |pattern: &usize| match &self.patterns[*pattern] {
            Some(wanted) if is_any_lines(wanted) => LineEffect::Stays,
            Some(wanted) if candidate.fits(wanted, self.leeway) => LineEffect::Advances,
            Some(Line::Clear) => LineEffect::Fails,
            _ if is_wrong_if_unexpected(&line, self.leeway.mode) => LineEffect::Fails,
            _ => LineEffect::Stays,
        };
        let open = &self.known[self.current];
        let step = (
            self.current,
            Vec::from_iter(open.patterns.iter().map(effect)),
        );
        if let Some(next) = self.steps.get(&step) {
            self.current = *next;
            return;
        }
        let (_, effects) = &step;
        let moved = |&place: &usize| {
            let pattern = open.patterns.binary_search(&self.pattern_at[place]).ok()?;
            match effects[pattern] {
                LineEffect::Stays => Some(place),
                LineEffect::Advances => Some(place + 1),
                LineEffect::Fails => None,
            }
        };
        let places = open.places.iter().filter_map(moved).collect();
        self.remembered += open.places.len() + effects.len() + size_of::<PlaceSet>();
        if self.remembered > MOST_REMEMBERED {
            (self.known, self.steps, self.remembered) = Default::default();
            self.move_to(places);
        } else {
            self.move_to(places);
            self.steps.insert(step, self.current);
        }
    }

    /// Makes these the current places.
    fn move_to(&mut self, places: Vec<usize>) {
        let places = skipping_optional_lines(self.expected, places);
        let mut patterns = Vec::from_iter(places.iter().map(|place| self.pattern_at[*place]));
        patterns.sort_unstable();
        patterns.dedup();
        self.current = self.known.insert_full(PlaceSet { places, patterns }).0;
    }
}

/// The places, and those that can be reached from them by skipping optional lines, in order.
fn skipping_optional_lines(expected: &[Line], places: Vec<usize>) -> Vec<usize> {
    let mut all: Vec<usize> = Vec::new();
    for mut place in places {
        while all.last().is_none_or(|last| *last < place) {
            // Earlier places can go, since `<ANY LINES>` matches whatever they would.
            if expected.get(place).is_some_and(is_any_lines) {
                all.clear();
            }
            all.push(place);
            place += usize::from(expected.get(place).is_some_and(is_optional));
        }
    }
    all
}

/// Whether a line makes the output wrong if it was not expected. Outside `exact` mode, a clear that
/// was not expected is no more than empty lines.
pub(super) fn is_wrong_if_unexpected(line: &Line, mode: MatchMode) -> bool {
    *line != Line::Clear || mode == MatchMode::Exact
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::transcript::{ANY, ANY_LINES};

    #[test]
    fn more_output_needs_no_more_steps_to_be_worked_out() {
        let pair = [format!("Name: {ANY}"), format!("Age: {ANY}")];
        let block = pair.iter().cycle().take(200).cloned();
        let expected = [ANY_LINES.to_string()].into_iter().chain(block);
        let expected: Vec<Line> = expected.map(Line::Text).collect();
        let steps_after = |people: usize| {
            let mut matcher = LineMatcher::new(&expected, Leeway::default());
            for person in 0..people {
                matcher.advance(&Line::Text(format!("Name: P{person}")));
                matcher.advance(&Line::Text(format!("Age: {person}")));
            }
            assert_eq!(matcher.furthest(), Some(201));
            matcher.steps.len()
        };
        assert_eq!(steps_after(5000), steps_after(200));
    }
}
