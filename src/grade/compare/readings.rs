//! Following output through expected lines, where wildcards allow several readings at once.

use std::collections::HashMap;

use indexmap::IndexSet;

use super::pattern::{Candidate, Leeway, is_any_lines, is_optional};
use super::screen::Line;
use crate::transcript::MatchMode;

/// What has been learnt is forgotten once it holds this many places, to bound its memory.
const MOST_REMEMBERED: usize = 1 << 22;

/// What one line of output does to a reading.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Effect {
    Stays,
    Advances,
    Ends,
}

/// The readings that are open at one moment.
#[derive(PartialEq, Eq, Hash)]
struct Open {
    /// For each reading, the index of the next expected line. They are in order.
    places: Vec<usize>,
    /// The distinct patterns at those places, in order.
    patterns: Vec<usize>,
}

/// Every way in which the lines so far can be the start of the expected ones.
///
/// After `<ANY LINES>`, a block of 200 like lines keeps 200 readings open. The same sets of
/// readings come round again and again, so each step from one set to the next is worked out once
/// and remembered. A line then costs one test for each distinct pattern, not one for each reading.
pub(super) struct Readings<'lines> {
    expected: &'lines [Line],
    leeway: Leeway,
    /// The distinct expected lines in their normal form. `None` is the end of the output.
    patterns: IndexSet<Option<Line>>,
    pattern_at: Vec<usize>,
    known: IndexSet<Open>,
    steps: HashMap<(usize, Vec<Effect>), usize>,
    remembered: usize,
    /// An index into `known`.
    current: usize,
}

impl<'lines> Readings<'lines> {
    pub(super) fn new(expected: &'lines [Line], leeway: Leeway) -> Self {
        let mut patterns = IndexSet::new();
        let normal = expected.iter().map(|line| line.normalised(leeway.mode));
        let pattern_at = (normal.map(Some).chain([None]))
            .map(|pattern| patterns.insert_full(pattern).0)
            .collect();
        let mut readings = Readings {
            expected,
            leeway,
            patterns,
            pattern_at,
            known: IndexSet::new(),
            steps: HashMap::new(),
            remembered: 0,
            current: 0,
        };
        readings.open(vec![0]);
        readings
    }

    /// How many expected lines the best reading has passed. `None` if no reading is left.
    pub(super) fn furthest(&self) -> Option<usize> {
        self.known[self.current].places.last().copied()
    }

    /// Moves every reading past one more line of output.
    pub(super) fn take(&mut self, line: &Line) {
        let line = line.normalised(self.leeway.mode);
        let candidate = Candidate::new(&line);
        let effect = |pattern: &usize| match &self.patterns[*pattern] {
            Some(wanted) if is_any_lines(wanted) => Effect::Stays,
            Some(wanted) if candidate.fits(wanted, self.leeway) => Effect::Advances,
            Some(Line::Clear) => Effect::Ends,
            _ if counts_unasked(&line, self.leeway.mode) => Effect::Ends,
            _ => Effect::Stays,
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
        let moved = |&place: &usize| match step.1
            [open.patterns.binary_search(&self.pattern_at[place]).ok()?]
        {
            Effect::Stays => Some(place),
            Effect::Advances => Some(place + 1),
            Effect::Ends => None,
        };
        let places = open.places.iter().filter_map(moved).collect();
        self.remembered += open.places.len() + step.1.len() + size_of::<Open>();
        if self.remembered > MOST_REMEMBERED {
            (self.known, self.steps, self.remembered) = Default::default();
            self.open(places);
        } else {
            self.open(places);
            self.steps.insert(step, self.current);
        }
    }

    fn open(&mut self, places: Vec<usize>) {
        let places = onward(self.expected, places);
        let mut patterns = Vec::from_iter(places.iter().map(|place| self.pattern_at[*place]));
        patterns.sort_unstable();
        patterns.dedup();
        self.current = self.known.insert_full(Open { places, patterns }).0;
    }
}

/// The places, with those that lie past optional lines, in order.
fn onward(expected: &[Line], places: Vec<usize>) -> Vec<usize> {
    let mut all: Vec<usize> = Vec::new();
    for mut place in places {
        while all.last().is_none_or(|last| *last < place) {
            // Whatever an earlier reading could match, `<ANY LINES>` can.
            if expected.get(place).is_some_and(is_any_lines) {
                all.clear();
            }
            all.push(place);
            place += usize::from(expected.get(place).is_some_and(is_optional));
        }
    }
    all
}

/// Outside `exact` mode, a clear that was not expected is no more than empty lines.
pub(super) fn counts_unasked(line: &Line, mode: MatchMode) -> bool {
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
            let mut readings = Readings::new(&expected, Leeway::default());
            for person in 0..people {
                readings.take(&Line::Text(format!("Name: P{person}")));
                readings.take(&Line::Text(format!("Age: {person}")));
            }
            assert_eq!(readings.furthest(), Some(201));
            readings.steps.len()
        };
        assert_eq!(steps_after(5000), steps_after(200));
    }
}
