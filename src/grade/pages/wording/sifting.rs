//! Sorting the differences in one run into wrong results and slips of wording.

use std::collections::HashSet;

use super::vocabulary::{Role, Vocabulary, filled, numbers, skeleton, words};
use crate::grade::compare::difference::{Difference, likeliest};
use crate::grade::compare::numbers::are_close;
use crate::grade::compare::pattern::{Leeway, fits, is_any_lines, text_fits};
use crate::grade::compare::screen::{self, Line};
use crate::grade::pages::judge::{Sides, Trial, expected_turns};
use crate::grade::report::marksheet::Verdict;
use crate::transcript::MatchMode;

/// A line of wording is looked for among this many of the lines that follow.
const REACH: usize = 200;

/// One piece of wording, however many lines show it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    /// A fixed line or a prompt.
    Line(String),
    /// How results with this punctuation are set out.
    Result(String),
    /// A line that is not asked for.
    Extra(String),
    /// Empty lines and clears.
    Layout,
}

/// One run, with its results apart from its wording.
#[derive(Default)]
pub(in crate::grade::pages) struct Sifted {
    /// Why the case earns nothing, if it does not.
    pub failure: Option<(Verdict, String)>,
    /// The wording that the case has, whether or not the program got that far.
    pub(super) due: HashSet<Kind>,
    pub(super) right: HashSet<Kind>,
    /// Each kind that is wrong, and its first difference.
    pub(super) slips: Vec<(Kind, String)>,
    has_slip_beyond_prompts: bool,
}

impl Sifted {
    /// Whether every result is there to the letter, so that only the lines around them differ.
    /// Where the suite cannot tell which lines are fixed, only prompts count.
    pub(in crate::grade::pages) fn differs_only_in_wording(&self, knows_fixed_lines: bool) -> bool {
        self.failure.is_none()
            && !(self.slips.iter()).any(|(kind, _)| matches!(kind, Kind::Result(_)))
            && (knows_fixed_lines || !self.has_slip_beyond_prompts)
    }
}

pub(in crate::grade::pages) fn sift(trial: &Trial, vocabulary: &Vocabulary) -> Sifted {
    let mut sieve = Sieve {
        vocabulary,
        leeway: trial.leeway,
        typed: trial.case.dialogue.answers().flat_map(words).collect(),
        sifted: Sifted::default(),
    };
    let has_results = sieve.note_what_is_due(trial) || !trial.case.writes.is_empty();
    let last = trial.turns.len() - 1;
    let has_surplus =
        trial.spoke_after_pause() && trial.sides(last).difference(trial.leeway).is_some();
    let ending = trial.bad_ending(has_surplus);
    let mut wrong = None;
    for turn in 0..=last {
        let is_answered = !trial.is_last(turn) || trial.case.dialogue.still_waiting;
        let is_whole = !has_results && trial.is_last(turn);
        let slips = sieve.sifted.slips.len();
        let found = sieve.turn(&trial.sides(turn), is_answered, is_whole);
        // An error message, or output that is cut short, is not the student's wording.
        if turn == last && ending.is_some() {
            sieve.sifted.slips.truncate(slips);
        }
        wrong = wrong.or(found.map(|shown| (turn, shown)));
    }
    let failure = match (ending, wrong) {
        (review @ Some((Verdict::NeedsReview, _)), _) => review,
        (Some((verdict, why)), wrong) => {
            let mut parts = vec![why, trial.input_before(last)];
            if let Some((_, shown)) =
                wrong.filter(|(turn, _)| *turn < last || verdict > Verdict::Crashed)
            {
                parts.push(format!("A result differs too:\n{shown}"));
            }
            Some((verdict, parts.join("\n")))
        }
        (None, Some((turn, shown))) => {
            let mut parts = vec![
                "A result differs.".to_owned(),
                trial.input_before(turn),
                shown,
            ];
            parts.extend(trial.format_advice(turn));
            Some((Verdict::WrongOutput, parts.join("\n")))
        }
        // Another program may read a file, so nothing in it is mere wording.
        (None, None) => trial.wrong_file(),
    };
    Sifted {
        failure,
        ..sieve.sifted
    }
}

/// A line, and what is left of it without its wording.
struct Said {
    line: Line,
    gist: String,
}

struct Sieve<'suite> {
    vocabulary: &'suite Vocabulary,
    leeway: Leeway,
    /// The words of the case's answers.
    typed: HashSet<String>,
    sifted: Sifted,
}

impl Sieve<'_> {
    /// Returns whether the case has any result line.
    fn note_what_is_due(&mut self, trial: &Trial) -> bool {
        let turns = expected_turns(&trial.case.dialogue);
        let mut has_results = false;
        for (index, turn) in turns.iter().enumerate() {
            let is_answered = index + 1 < turns.len() || trial.case.dialogue.still_waiting;
            let lines = filled(&screen::lines(turn, self.leeway.mode, is_answered));
            for (said, role) in self
                .said(&lines)
                .iter()
                .zip(self.vocabulary.roles(&lines, is_answered))
            {
                has_results |= role == Role::Result;
                if matches!(role, Role::Fixed | Role::Prompt) {
                    self.sifted.due.insert(self.kind(said, role));
                }
            }
        }
        has_results
    }

    fn said(&self, lines: &[Line]) -> Vec<Said> {
        let said = |line: &Line| Said {
            line: line.clone(),
            gist: self.vocabulary.gist(line),
        };
        lines.iter().map(said).collect()
    }

    fn kind(&self, said: &Said, role: Role) -> Kind {
        match role {
            Role::Result => Kind::Result(skeleton(said.line.text())),
            _ => Kind::Line(self.vocabulary.kind(&said.gist, &self.typed)),
        }
    }

    fn means(&self, wanted: &Said, got: &Said) -> bool {
        let leeway = Leeway {
            mode: MatchMode::Words,
            ..self.leeway
        };
        text_fits(&wanted.gist, &got.gist, leeway)
            || text_fits(wanted.line.text(), got.line.text(), leeway)
    }

    /// Notes a turn's wording, and shows its first wrong result.
    fn turn(&mut self, sides: &Sides, is_answered: bool, is_whole: bool) -> Option<String> {
        let lines = filled(&sides.expected);
        let roles = self.vocabulary.roles(&lines, is_answered);
        let expected: Vec<(Said, Role)> = self.said(&lines).into_iter().zip(roles).collect();
        let Some(difference) = sides.difference(self.leeway) else {
            for (said, role) in expected.iter().filter(|(_, role)| *role != Role::Free) {
                self.sifted.right.insert(self.kind(said, *role));
            }
            return None;
        };
        let actual = self.said(&filled(&sides.actual));
        let is_open = lines.iter().any(is_any_lines);
        let counts = |(said, role): &(Said, Role)| match role {
            Role::Fixed => is_whole && matches!(said.line, Line::Text(_)),
            role => *role == Role::Result,
        };
        let pairing = self.pair(&expected, &actual, counts);
        let pairs = || expected.iter().zip(pairing.iter().copied());
        let mut extras = all_but(&actual, pairing.iter().flatten().copied());
        if sides.paused {
            extras.pop_if(|extra| actual.last().is_some_and(|last| std::ptr::eq(*extra, last)));
        }
        // A line that stands in for some wording may be a wrong result all the same.
        let meant = pairs()
            .filter_map(|((wanted, _), at)| at.filter(|at| self.means(wanted, &actual[*at])));
        let mut strays = all_but(&actual, meant);
        strays.retain(|said| is_whole || !self.vocabulary.is_fixed(&said.gist));

        let is_text = |said: &Said| matches!(said.line, Line::Text(_));
        let has_results = expected.iter().any(counts);
        let is_rival = |said: &&&Said| {
            self.vocabulary
                .looks_like_a_result(&said.gist, has_results && is_text(said))
        };
        let wrong = if let Some(((wanted, _), _)) =
            pairs().find(|(line, at)| counts(line) && at.is_none())
        {
            let got = likeliest(&wanted.line, strays.iter().map(|said| &said.line))
                .map(|at| &strays[at].line);
            let why = "These differ in more than case, spacing and punctuation.";
            Some(shown(Some(&wanted.line), got, why))
        } else if let Some(rival) = strays.iter().find(is_rival).filter(|_| !is_open) {
            let why = "This looks like a result, but is not one of this turn's.";
            Some(shown(None, Some(&rival.line), why))
        } else if let Some(extra) = extras
            .iter()
            .find(|said| is_whole && !is_open && is_text(said))
        {
            Some(shown(
                None,
                Some(&extra.line),
                "This line should not be here.",
            ))
        } else {
            self.wrong_prompt(&expected, &actual, &pairing)
        };

        // Around a wrong result, there is no telling which lines are merely extra.
        extras.retain(|_| wrong.is_none() && !is_open);
        let mut is_faultless = extras.is_empty();
        for (line @ (wanted, role), at) in pairs() {
            if *role != Role::Free && (at.is_some() || !counts(line)) {
                is_faultless &= self.note(wanted, *role, at.map(|at| &actual[at]));
            }
        }
        for extra in extras {
            self.sifted.has_slip_beyond_prompts = true;
            let kind = Kind::Extra(self.vocabulary.kind(&extra.gist, &self.typed));
            self.charge(kind, None, Some(&extra.line));
        }
        if is_faultless && wrong.is_none() {
            self.charge(
                Kind::Layout,
                difference.expected.as_ref(),
                difference.actual.as_ref(),
            );
        }
        wrong
    }

    /// For each expected line, the index of the actual line that stands for it.
    fn pair(
        &self,
        expected: &[(Said, Role)],
        actual: &[Said],
        counts: impl Fn(&(Said, Role)) -> bool,
    ) -> Vec<Option<usize>> {
        let mut pairing = vec![None; expected.len()];
        let mut next = 0;
        for (index, line) in expected.iter().enumerate().filter(|(_, line)| counts(line)) {
            let Some(at) = (next..actual.len()).find(|at| self.means(&line.0, &actual[*at])) else {
                break;
            };
            (pairing[index], next) = (Some(at), at + 1);
        }
        // Wording is paired by its words where it can be, and then by its place.
        let is_wording = |line: &(Said, Role)| !counts(line) && !is_any_lines(&line.0.line);
        for by_words in [true, false] {
            let mut end = actual.len();
            for index in (0..expected.len()).rev() {
                let line = &expected[index];
                if pairing[index].is_none() && is_wording(line) {
                    let start = pairing[..index]
                        .iter()
                        .rev()
                        .take(REACH)
                        .flatten()
                        .next()
                        .map_or(0, |at| at + 1);
                    let mut room = (start..end).rev().take(REACH);
                    pairing[index] = room.find(|at| {
                        !by_words || (line.1 != Role::Free && self.means(&line.0, &actual[*at]))
                    });
                }
                end = pairing[index].unwrap_or(end);
            }
        }
        pairing
    }

    /// The numbers in a prompt that only some cases have, such as a balance, are results.
    fn wrong_prompt(
        &self,
        expected: &[(Said, Role)],
        actual: &[Said],
        pairing: &[Option<usize>],
    ) -> Option<String> {
        let (prompt, _) = expected.last().filter(|(_, role)| *role == Role::Prompt)?;
        let start = pairing[..expected.len() - 1]
            .iter()
            .flatten()
            .last()
            .map_or(0, |at| at + 1);
        let mut found = actual[start..]
            .iter()
            .flat_map(|said| numbers(said.line.text()));
        let missing = numbers(prompt.line.text()).find(|wanted| {
            !found.any(|got| are_close(wanted, got, self.leeway.tolerance.unwrap_or(0.0)))
        })?;
        let got = actual[start..].last().map(|said| &said.line);
        Some(shown(
            Some(&prompt.line),
            got,
            &format!("This prompt should show {missing}."),
        ))
    }

    /// Returns whether the line is right to the letter.
    fn note(&mut self, wanted: &Said, role: Role, got: Option<&Said>) -> bool {
        let normal = |said: &Said| said.line.normalised(self.leeway.mode);
        let is_right = got.is_some_and(|got| fits(&normal(wanted), &normal(got), self.leeway));
        let kind = self.kind(wanted, role);
        if is_right {
            self.sifted.right.insert(kind);
        } else {
            self.sifted.has_slip_beyond_prompts |= matches!(wanted.line, Line::Text(_));
            self.charge(kind, Some(&wanted.line), got.map(|got| &got.line));
        }
        is_right
    }

    fn charge(&mut self, kind: Kind, expected: Option<&Line>, actual: Option<&Line>) {
        let slips = &mut self.sifted.slips;
        if slips.len() < REACH && slips.iter().all(|(known, _)| *known != kind) {
            let (expected, actual) = (expected.cloned(), actual.cloned());
            slips.push((
                kind,
                Difference {
                    expected,
                    actual,
                    index: 0,
                }
                .show(self.leeway),
            ));
        }
    }
}

fn all_but(lines: &[Said], indexes: impl Iterator<Item = usize>) -> Vec<&Said> {
    let left_out: HashSet<usize> = indexes.collect();
    let kept = (0..lines.len()).filter(|index| !left_out.contains(index));
    kept.map(|index| &lines[index]).collect()
}

fn shown(expected: Option<&Line>, actual: Option<&Line>, why: &str) -> String {
    let why = if actual.is_none() {
        "This line is missing."
    } else {
        why
    };
    let (expected, actual) = (expected.cloned(), actual.cloned());
    format!(
        "{}\n{why}",
        Difference {
            expected,
            actual,
            index: 0
        }
        .both()
    )
}
