//! Whether a turn shows the expected results, in order, and no others.
//!
//! The expected turn is laid out as one row of tokens, and a *place* is an index into that row. The
//! program's tokens move the place along. A line or a label that may be extra can be either matched
//! or skipped, so several places are followed at once.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use super::vocabulary::ClassifiedPhrase;
use crate::grade::compare::difference::Difference;
use crate::grade::compare::numbers::are_close;
use crate::grade::compare::phrases::{PhraseKind, Piece, PieceKind};
use crate::grade::pages::judge::TurnLines;
use crate::transcript::{ANY, ANY_LINES};

/// Only this many of the earliest places are followed, and as many of the furthest.
const MOST_PLACES: usize = 16;

/// The phrases of one line, of which there is at least one.
type PhrasesOfLine = [ClassifiedPhrase];

/// A piece of a phrase, or the end of a line.
#[derive(Clone, Copy)]
struct MatchToken<'turn> {
    kind: PieceKind,
    text: &'turn str,
    is_result: bool,
    /// The index of its line in the turn.
    line: usize,
}

impl<'turn> MatchToken<'turn> {
    fn of(piece: &'turn Piece, is_result: bool, line: usize) -> Self {
        MatchToken {
            kind: piece.kind,
            text: &piece.text,
            is_result,
            line,
        }
    }
}

/// Where the program's results stopped agreeing with the expected ones.
struct ResultMismatch {
    /// The expected line with the first result that is missing. `None` if there is one too many.
    missing_line: Option<usize>,
    /// The program's lines since its last right result.
    suspect_lines: Range<usize>,
}

/// The first line whose result is wrong, missing or extra, if there is one. `expected` and `actual`
/// are the phrases of `lines`.
pub(super) fn first_wrong_result(
    lines: &TurnLines,
    expected: &[ClassifiedPhrase],
    actual: &[ClassifiedPhrase],
    tolerance: Option<f64>,
) -> Option<Difference> {
    let matcher = ResultMatcher::new(expected, tolerance);
    let actual_lines = actual.chunk_by(|one, next| one.phrase.line == next.phrase.line);
    let mut shape_counts: HashMap<&str, usize> = HashMap::new();
    for line in actual_lines.clone().filter(|line| !last(line).is_wording) {
        *shape_counts.entry(&last(line).shape).or_default() += 1;
    }
    let is_repeated = |line: &PhrasesOfLine| shape_counts.get(&*last(line).shape) > Some(&1);
    let may_be_extra = |line: &PhrasesOfLine| line.iter().all(|own| own.may_be_extra);

    // Lines that a program words alike in its own way are all results or all extra, so that it
    // cannot pass by offering every answer. We try both, and either `?` returns if that passes.
    let may_skip = |line: &PhrasesOfLine| may_be_extra(line) && !is_repeated(line);
    let mismatch = matcher.mismatch(actual_lines.clone(), may_skip)?;
    let others = actual_lines.filter(|line| !(may_be_extra(line) && is_repeated(line)));
    matcher.mismatch(others, may_be_extra)?;

    let suspects = actual.iter().filter(|own| !own.is_wording);
    let suspects = suspects.map(|own| own.phrase.line);
    let suspects = Vec::from_iter(suspects.filter(|line| mismatch.suspect_lines.contains(line)));
    let missing = mismatch.missing_line.map(|line| &lines.expected[line]);
    Some(Difference::among(missing, &lines.actual, &suspects))
}

fn last(line: &PhrasesOfLine) -> &ClassifiedPhrase {
    &line[line.len() - 1]
}

/// The tokens of the phrase at `at`, with a newline if it ends its line. A picture's line breaks
/// are part of the result.
fn tokens_of(phrases: &[ClassifiedPhrase], at: usize) -> impl Iterator<Item = MatchToken<'_>> {
    let (own, line) = (&phrases[at], phrases[at].phrase.line);
    let ends_line = (phrases.get(at + 1)).is_none_or(|next| next.phrase.line > line);
    let newline = MatchToken {
        kind: PieceKind::Symbol,
        text: "\n",
        is_result: own.phrase.kind == PhraseKind::Picture && own.has_result(),
        line,
    };
    let pieces = own.phrase.pieces.iter().zip(&own.is_result);
    let pieces = pieces.map(move |(piece, is_result)| MatchToken::of(piece, *is_result, line));
    pieces.chain(ends_line.then_some(newline))
}

/// One expected turn, as the row of tokens that a program's output is matched against.
struct ResultMatcher<'turn> {
    tokens: Vec<MatchToken<'turn>>,
    /// For each place, the first place from there on that holds a result, or else the end.
    next_result: Vec<usize>,
    tolerance: f64,
}

impl<'turn> ResultMatcher<'turn> {
    fn new(expected: &'turn [ClassifiedPhrase], tolerance: Option<f64>) -> Self {
        let mut tokens = Vec::new();
        for (at, own) in expected.iter().enumerate() {
            // A movable word is offered as wording both before and after its phrase.
            let as_wording = |piece| MatchToken::of(piece, false, own.phrase.line);
            let movable = own.movable.iter().map(as_wording);
            tokens.extend(movable.clone());
            tokens.extend(tokens_of(expected, at));
            tokens.extend(movable);
        }
        let mut next_result = Vec::from_iter(0..=tokens.len());
        for place in (0..tokens.len()).rev() {
            if !tokens[place].is_result {
                next_result[place] = next_result[place + 1];
            }
        }
        ResultMatcher {
            tokens,
            next_result,
            tolerance: tolerance.unwrap_or(0.0),
        }
    }

    /// Matches a program's lines, of which it may leave out those that `may_skip` allows. `None` if
    /// they have every result and no other.
    fn mismatch<'a>(
        &self,
        lines: impl Iterator<Item = &'a PhrasesOfLine>,
        may_skip: impl Fn(&PhrasesOfLine) -> bool,
    ) -> Option<ResultMismatch> {
        let line_at = |place: usize| self.tokens.get(place).map(|token| token.line);
        let mut places = vec![0];
        // The place of the result that the best match needs next, and the program's line from which
        // it has needed that.
        let (mut awaited, mut since) = (self.next_result[0], 0);
        for line in lines {
            let matched = self.places_after_line(places.clone(), line);
            let skipped = if may_skip(line) { places } else { Vec::new() };
            places = sorted_and_capped(matched.into_iter().chain(skipped));
            let next_line = line[0].phrase.line + 1;
            let Some(&furthest) = places.last() else {
                return Some(ResultMismatch {
                    missing_line: line_at(awaited),
                    suspect_lines: since..next_line,
                });
            };
            if self.next_result[furthest] != awaited {
                (awaited, since) = (self.next_result[furthest], next_line);
            }
        }
        line_at(awaited).map(|line| ResultMismatch {
            missing_line: Some(line),
            suspect_lines: since..usize::MAX,
        })
    }

    /// The places that one of the program's lines can lead to. A label that may be extra can be
    /// skipped, and so can any such phrase but the line's last.
    fn places_after_line(&self, mut places: Vec<usize>, line: &PhrasesOfLine) -> Vec<usize> {
        for (at, own) in line.iter().enumerate() {
            let is_label = matches!(own.phrase.kind, PhraseKind::Prompt | PhraseKind::Label);
            let may_skip = own.may_be_extra && (is_label || at + 1 < line.len());
            let skipped = if may_skip { places.clone() } else { Vec::new() };
            for token in tokens_of(line, at) {
                let after = |place| self.places_after_token(place, token, is_label);
                places = sorted_and_capped(places.into_iter().flat_map(after));
            }
            places = sorted_and_capped(places.into_iter().chain(skipped));
        }
        places
    }

    /// The places that one of the program's tokens can lead to. Any token may be the next expected
    /// result. Otherwise wording is ignored, while a result must be found in the expected wording
    /// before that result, or be taken by a wildcard there.
    fn places_after_token(&self, place: usize, token: MatchToken, is_in_label: bool) -> Vec<usize> {
        let text_at = |at: usize| self.tokens.get(at).map_or("", |expected| expected.text);
        let is_same = |at: &usize| match self.tokens.get(*at) {
            Some(expected) if [expected.kind, token.kind] == [PieceKind::Number; 2] => {
                are_close(expected.text, token.text, self.tolerance)
            }
            _ => text_at(*at) == token.text,
        };
        // `<ANY>` stops at the end of a line.
        let ends_wildcard = token.text == "\n" && text_at(place).starts_with(ANY);
        let place = place + usize::from(ends_wildcard);
        let next_result = self.next_result[place];
        let wording_end = if token.is_result { next_result } else { place };
        let in_wording = (place..wording_end).find(is_same);
        let is_wildcard = |at: &usize| text_at(*at).starts_with([ANY, ANY_LINES]);

        let mut places = Vec::from_iter(in_wording.map(|at| at + 1));
        // The 3 in `Enter 3 numbers:` is not also the answer.
        if is_same(&next_result) && !(is_in_label && in_wording.is_some()) {
            places.push(next_result + 1);
        }
        places.extend((place..in_wording.unwrap_or(wording_end)).find(is_wildcard));
        if !token.is_result {
            places.push(place);
        }
        places
    }
}

/// The distinct places in order. If there are many, the middle ones are dropped to bound the time.
fn sorted_and_capped(places: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut places = Vec::from_iter(BTreeSet::from_iter(places));
    if places.len() > 2 * MOST_PLACES {
        places.drain(MOST_PLACES..places.len() - MOST_PLACES);
    }
    places
}
