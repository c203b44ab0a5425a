//! Whether a turn shows the expected results, in order, and no others.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use super::vocabulary::Marked;
use crate::grade::compare::difference::Difference;
use crate::grade::compare::numbers::are_close;
use crate::grade::compare::phrases::{Form, Sort};
use crate::grade::pages::judge::Sides;
use crate::transcript::{ANY, ANY_LINES};

/// Only this many of the earliest readings are followed, and as many of the furthest.
const MOST_READINGS: usize = 16;

/// A piece's sort, its text, and whether it is a result.
type Token<'turn> = (Sort, &'turn str, bool);

/// The line of the first result that is missing, if any, and the program's lines that are in doubt.
type Mismatch = (Option<usize>, Range<usize>);

/// The expected tokens, each with its line. A reading of the output is at a place among them.
struct Wanted<'turn> {
    tokens: Vec<(Token<'turn>, usize)>,
    /// For each place, the place of the next result.
    next: Vec<usize>,
    tolerance: f64,
}

/// The first wrong result.
pub(super) fn mismatch(
    sides: &Sides,
    [expected, actual]: [&[Marked]; 2],
    tolerance: Option<f64>,
) -> Option<Difference> {
    let mut tokens = Vec::new();
    for (at, marked) in expected.iter().enumerate() {
        let label = marked.movable.iter().map(|p| (p.0, &*p.1, false));
        let own = label.clone().chain(tokens_of(expected, at)).chain(label);
        tokens.extend(own.map(|token| (token, marked.phrase.line)));
    }
    let mut next = Vec::from_iter(0..=tokens.len());
    for place in (0..tokens.len()).rev().filter(|at| !tokens[*at].0.2) {
        next[place] = next[place + 1];
    }
    let wanted = Wanted {
        tokens,
        next,
        tolerance: tolerance.unwrap_or(0.0),
    };
    // Lines that a program words alike in its own way are all results or all extra, so that it
    // cannot pass by offering every answer.
    let lines = actual.chunk_by(|one, next| one.phrase.line == next.phrase.line);
    let mut counts: HashMap<&str, usize> = HashMap::new();
    for line in lines.clone().filter(|line| !last(line).is_wording) {
        *counts.entry(&last(line).shape).or_default() += 1;
    }
    let is_repeated = |line: &[Marked]| counts.get(&*last(line).shape) > Some(&1);
    let is_extra = |line: &[Marked]| line.iter().all(|own| own.may_be_extra);
    let (missing, doubt) =
        wanted.follow(lines.clone(), |line| is_extra(line) && !is_repeated(line))?;
    let others = lines.filter(|line| !(is_extra(line) && is_repeated(line)));
    wanted.follow(others, is_extra)?;
    let is_suspect = |own: &&Marked| !own.is_wording && doubt.contains(&own.phrase.line);
    let suspects = Vec::from_iter(actual.iter().filter(is_suspect).map(|own| own.phrase.line));
    let missing = missing.map(|line| &sides.expected[line]);
    Some(Difference::among(missing, &sides.actual, &suspects))
}

fn last(line: &[Marked]) -> &Marked {
    &line[line.len() - 1]
}

/// A phrase's tokens, with a newline if it ends its line. That of a picture is a result.
fn tokens_of(phrases: &[Marked], at: usize) -> impl Iterator<Item = Token<'_>> {
    let (phrase, results) = (&phrases[at].phrase, &phrases[at].results);
    let ends_line = (phrases.get(at + 1)).is_none_or(|next| next.phrase.line > phrase.line);
    let is_drawn = phrase.form == Form::Picture && results.contains(&true);
    let pieces = phrase.pieces.iter().zip(results);
    let pieces = pieces.map(|((sort, text), is_result)| (*sort, &**text, *is_result));
    pieces.chain(ends_line.then_some((Sort::Symbol, "\n", is_drawn)))
}

impl Wanted<'_> {
    /// Follows every reading at once, since whatever may be extra can be read both ways.
    fn follow<'a>(
        &self,
        lines: impl Iterator<Item = &'a [Marked]>,
        may_skip: impl Fn(&[Marked]) -> bool,
    ) -> Option<Mismatch> {
        let (mut places, mut furthest, mut since) = (vec![0], self.next[0], 0);
        let missing = |place| self.tokens.get(place).map(|token: &(_, usize)| token.1);
        for line in lines {
            let (before, number) = (places.clone(), line[0].phrase.line);
            for (at, marked) in line.iter().enumerate() {
                let is_label = matches!(marked.phrase.form, Form::Prompt | Form::Label);
                let may_pass = marked.may_be_extra && (is_label || at + 1 < line.len());
                let passed = if may_pass { places.clone() } else { Vec::new() };
                for token in tokens_of(line, at) {
                    let after = |place| self.after(place, token, is_label);
                    places = thinned(places.into_iter().flat_map(after));
                }
                places = thinned(places.into_iter().chain(passed));
            }
            let skipped = if may_skip(line) { before } else { Vec::new() };
            places = thinned(places.into_iter().chain(skipped));
            match places.last().map(|place| self.next[*place]) {
                None => return Some((missing(furthest), since..number + 1)),
                Some(best) if best != furthest => (furthest, since) = (best, number + 1),
                Some(_) => {}
            }
        }
        missing(furthest).map(|line| (Some(line), since..usize::MAX))
    }

    /// The places that one token can lead to, passing over any expected wording.
    fn after(&self, place: usize, (sort, text, is_result): Token, is_label: bool) -> Vec<usize> {
        let own = |at: usize| self.tokens.get(at).map_or("", |(token, _)| token.1);
        let is_same = |at: &usize| match self.tokens.get(*at) {
            Some(((Sort::Number, ..), _)) if sort == Sort::Number => {
                are_close(own(*at), text, self.tolerance)
            }
            _ => own(*at) == text,
        };
        let place = place + usize::from(text == "\n" && own(place).starts_with(ANY));
        let end = if is_result { self.next[place] } else { place };
        let as_wording = (place..end).find(is_same);
        let is_wild = |at: &usize| own(*at).starts_with([ANY, ANY_LINES]);
        let wildcard = (place..as_wording.unwrap_or(end)).find(is_wild);
        // The 3 in `Enter 3 numbers:` is not also the answer.
        let as_result =
            Some(self.next[place]).filter(|at| is_same(at) && !(is_label && as_wording.is_some()));
        let matched = as_wording.into_iter().chain(as_result).map(|at| at + 1);
        (matched.chain(wildcard).chain((!is_result).then_some(place))).collect()
    }
}

fn thinned(places: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut places = Vec::from_iter(BTreeSet::from_iter(places));
    if places.len() > 2 * MOST_READINGS {
        places.drain(MOST_READINGS..places.len() - MOST_READINGS);
    }
    places
}
