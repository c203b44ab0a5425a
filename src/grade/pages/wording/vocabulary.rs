//! Which of a suite's lines are wording, and what its results look like.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::grade::compare::pattern::{Leeway, is_optional, text_fits};
use crate::grade::compare::screen::{self, Line};
use crate::grade::compare::tokens::{Kind, tokens};
use crate::grade::pages::judge::expected_turns;
use crate::transcript::{ANY, Case, MatchMode};

/// What every number is replaced with, to leave a line's shape.
const SOME_NUMBER: &str = "0";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    /// Every case shows it, so it cannot tell a right program from a wrong one.
    Fixed,
    /// Only some cases ask this.
    Prompt,
    Result,
    /// Nothing but wildcards.
    Free,
}

#[derive(Default)]
pub(in crate::grade::pages) struct Vocabulary {
    /// The gist of each fixed line.
    fixed: HashSet<String>,
    fixed_shapes: HashSet<String>,
    /// For words that the suite has with different marks, as in `B+` and `B-`, those marks.
    telling_marks: HashMap<String, BTreeSet<char>>,
    result_shapes: HashSet<String>,
    /// Those that have a wildcard.
    result_patterns: BTreeSet<String>,
}

impl Vocabulary {
    pub(in crate::grade::pages) fn of<'suite>(cases: impl Iterator<Item = &'suite Case>) -> Self {
        let cases: Vec<_> = cases.map(turns).collect();
        let mut vocabulary = Vocabulary::default();
        let mut spellings: HashMap<String, Vec<BTreeSet<char>>> = HashMap::new();
        for line in cases.iter().flatten().flat_map(|(lines, _)| lines) {
            if let Line::Text(text) = line {
                spellings
                    .entry(words(text).join(" "))
                    .or_default()
                    .push(marks(text).collect());
            }
        }
        for (words, sets) in spellings {
            let mut all: BTreeSet<char> = sets.iter().flatten().copied().collect();
            all.retain(|mark| !sets.iter().all(|set| set.contains(mark)));
            vocabulary
                .telling_marks
                .extend((!all.is_empty()).then_some((words, all)));
        }

        let gists = |turns: &Vec<(Vec<Line>, bool)>| -> HashSet<String> {
            let lines = turns.iter().flat_map(|(lines, _)| lines);
            lines.map(|line| vocabulary.gist(line)).collect()
        };
        let fixed = cases
            .iter()
            .map(gists)
            .reduce(|common, more| &common & &more);
        vocabulary.fixed = fixed.unwrap_or_default();
        vocabulary.fixed_shapes = vocabulary.fixed.iter().map(|gist| shape(gist)).collect();

        for (lines, is_answered) in cases.iter().flatten() {
            for (line, role) in lines.iter().zip(vocabulary.roles(lines, *is_answered)) {
                let shape = shape(&vocabulary.gist(line));
                match role {
                    Role::Result if !shape.contains(ANY) => {
                        _ = vocabulary.result_shapes.insert(shape)
                    }
                    // With no word to know it by, any line with a number would have this shape.
                    Role::Result if shape.contains(char::is_alphabetic) => {
                        vocabulary.result_patterns.insert(shape);
                    }
                    _ => {}
                }
            }
        }
        vocabulary
    }

    /// What is left of a line without its case, spacing and punctuation.
    ///
    /// A line with no word or number is a picture, so all of it counts.
    pub(super) fn gist(&self, line: &Line) -> String {
        let text = line.text();
        if !text.contains(char::is_alphanumeric) {
            return text.trim_end().to_owned();
        }
        let mut gist = words(text).join(" ");
        if let Some(telling) = self.telling_marks.get(&gist) {
            gist.extend(
                marks(text)
                    .filter(|mark| telling.contains(mark))
                    .flat_map(|mark| [' ', mark]),
            );
        }
        gist
    }

    /// The role of each line of a turn, which an answer may follow.
    pub(super) fn roles(&self, lines: &[Line], is_answered: bool) -> Vec<Role> {
        let role = |(index, line): (usize, &Line)| {
            let asks = is_answered
                && index + 1 == lines.len()
                && line.text().trim_end().ends_with([':', '?', '>']);
            match line {
                _ if is_optional(line) => Role::Free,
                _ if self.fixed.contains(&self.gist(line)) => Role::Fixed,
                Line::Prompt(_) => Role::Prompt,
                _ if asks => Role::Prompt,
                _ => Role::Result,
            }
        };
        lines.iter().enumerate().map(role).collect()
    }

    pub(super) fn is_fixed(&self, gist: &str) -> bool {
        self.fixed.contains(gist)
    }

    /// Whether a line could pass for the result of some case. Wildcards fit a great deal, so
    /// results that have them count only where one `is_expected`.
    pub(super) fn looks_like_a_result(&self, gist: &str, is_expected: bool) -> bool {
        let shape = shape(gist);
        let fits = |pattern: &String| text_fits(pattern, &shape, Leeway::default());
        self.result_shapes.contains(&shape)
            || (is_expected && self.result_patterns.iter().any(fits))
    }

    /// What stays the same wherever a program prints this line of wording.
    pub(super) fn kind(&self, gist: &str, typed: &HashSet<String>) -> String {
        let shape = shape(gist);
        if self.fixed_shapes.contains(&shape) {
            return shape;
        }
        let own = shape.split(' ').filter(|word| !typed.contains(*word));
        own.collect::<Vec<_>>().join(" ")
    }
}

/// The lines of each turn of a case, and whether the program then waits.
fn turns(case: &Case) -> Vec<(Vec<Line>, bool)> {
    let turns = expected_turns(&case.dialogue);
    let lines = |(index, turn): (usize, &String)| {
        let is_answered = index + 1 < turns.len() || case.dialogue.still_waiting;
        (
            filled(&screen::lines(turn, MatchMode::Words, is_answered)),
            is_answered,
        )
    };
    turns.iter().enumerate().map(lines).collect()
}

pub(super) fn filled(lines: &[Line]) -> Vec<Line> {
    let filled = lines.iter().filter(|line| !line.text().trim().is_empty());
    filled.cloned().collect()
}

/// The words, numbers and wildcards of a text, in lower case.
pub(super) fn words(text: &str) -> Vec<String> {
    let text = text.to_lowercase().replace(['\'', '’'], "");
    let kept = tokens(&text).filter(|(kind, token)| *kind != Kind::Other || token.starts_with(ANY));
    kept.map(|(_, token)| token.to_owned()).collect()
}

pub(super) fn numbers(text: &str) -> impl Iterator<Item = &str> {
    tokens(text).filter_map(|(kind, token)| (kind == Kind::Number).then_some(token))
}

fn marks(text: &str) -> impl Iterator<Item = char> {
    let others = tokens(text).filter(|(kind, _)| *kind == Kind::Other);
    (others.flat_map(|(_, token)| token.chars()))
        .filter(|mark| !mark.is_whitespace() && *mark != ANY)
}

/// A gist with its numbers masked. That of a picture is the marks that it is drawn with.
fn shape(gist: &str) -> String {
    if !gist.contains(char::is_alphanumeric) {
        return marks(gist)
            .collect::<BTreeSet<char>>()
            .into_iter()
            .collect();
    }
    let masked = |(kind, token)| {
        if kind == Kind::Number {
            SOME_NUMBER
        } else {
            token
        }
    };
    tokens(gist).map(masked).collect()
}

/// A result's punctuation, which is all that its lines in different cases may have in common.
pub(super) fn skeleton(text: &str) -> String {
    marks(text).collect()
}
