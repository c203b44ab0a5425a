//! Learning what is a result by comparing a suite's cases with one another.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::Hash;

use super::vocabulary::{Typed, Vocabulary};
use crate::grade::compare::numbers::mask_numbers;
use crate::grade::compare::phrases::{self, Form, Phrase, Piece, Sort, key};
use crate::grade::compare::screen::Line;
use crate::grade::pages::judge::{expected_lines, typed_words};
use crate::transcript::Case;

/// A very large suite is learnt from the starts of its cases, about this many bytes in all.
const MOST_LEARNT: usize = 1 << 20;

/// How many of a statement's last pieces are searched for words that take each other's place.
const LONGEST_FRAME: usize = 20;

type Sample = (Typed, Vec<Phrase>);

impl Vocabulary {
    pub(in crate::grade::pages) fn of<'suite>(cases: impl Iterator<Item = &'suite Case>) -> Self {
        let (cases, mut new) = (Vec::from_iter(cases), Vocabulary::default());
        let read = |(lines, when): (Vec<Line>, _)| phrases::read(&lines, when, &new.dictionary);
        let phrases = |case| expected_lines(case, MOST_LEARNT / cases.len()).flat_map(read);
        let sample = |case| (typed_words(case), phrases(case).collect());
        let cases: Vec<Sample> = cases.iter().copied().map(sample).collect();
        let common = in_every_case(&cases, |phrase| Some(key(&phrase.statement)));
        new.common = common.into_iter().map(|key| (key, false)).collect();
        new.learn_prompts(&cases);
        new.learn_alternatives(&cases);
        new.learn_words(&cases);
        new.learn_shapes(&cases);
        new
    }

    /// `Score 2:` is wording, as it follows `Score 1:` in any case that has it. `9 left:` is not.
    fn learn_prompts(&mut self, cases: &[Sample]) {
        let masked = |phrase: &Phrase| mask_numbers(&key(&phrase.pieces));
        let everywhere = in_every_case(cases, |phrase| phrase.may_ask.then(|| masked(phrase)));
        let asks = |p: &Phrase| p.may_ask && everywhere.contains(&masked(p));
        let mut askings: HashMap<String, Vec<Vec<String>>> = HashMap::new();
        for (case, _, phrase) in each(cases).filter(|(.., p)| p.form == Form::Prompt || asks(p)) {
            let by_case = askings.entry(masked(phrase)).or_default();
            by_case.resize(case + 1, Vec::new());
            by_case[case].push(key(&phrase.pieces));
        }
        for by_case in askings.values() {
            let longest = by_case.iter().max_by_key(|asked| asked.len());
            let agreed = longest.filter(|all| by_case.iter().all(|asked| all.starts_with(asked)));
            self.prompts.extend(agreed.into_iter().flatten().cloned());
        }
    }

    /// Finds words that take each other's place, as `high` and `low` do in the frame `Too _`. They
    /// are results if the cases differ in how often or in what order they have them. `Min` and
    /// `Max` always come together, so they may be reworded, but not swapped.
    fn learn_alternatives(&mut self, cases: &[Sample]) {
        let mut frames: BTreeMap<Vec<&str>, Vec<(usize, &Piece, &Phrase)>> = BTreeMap::new();
        for (case, typed, phrase) in each(cases).filter(|(.., phrase)| !self.asks(phrase)) {
            let is_data = |(sort, text): &Piece| *sort == Sort::Number || typed.contains(text);
            let pieces = phrase.statement.iter().rev().take(LONGEST_FRAME);
            let all = Vec::from_iter(pieces.clone().map(|p| if is_data(p) { "#" } else { &*p.1 }));
            for (at, piece) in pieces.enumerate().filter(|(_, p)| p.0 != Sort::Number) {
                let frame = [&all[..at], &[""], &all[at + 1..]].concat();
                frames.entry(frame).or_default().push((case, piece, phrase));
            }
        }
        for uses in frames.values() {
            let mut found_in: HashMap<&Piece, Vec<usize>> = HashMap::new();
            for (case, piece, _) in uses {
                found_in.entry(piece).or_default().push(*case);
            }
            let varies = |found: &&Vec<usize>| {
                (found.chunk_by(usize::eq)).any(|run| run.len() * cases.len() != found.len())
            };
            let counts: HashSet<_> = found_in.values().collect();
            let varying = counts.iter().copied().filter(varies).count();
            let mut rivals: HashSet<&Piece> = found_in.keys().copied().collect();
            rivals.retain(|p| (varying > 1 || p.0 == Sort::Minor) && varies(&&found_in[p]));
            // If the words all come equally often, the cases can be compared place by place.
            let orders = uses.chunk_by(|one, next| one.0 == next.0);
            let first = orders.clone().next().unwrap_or_default();
            for (own, other) in orders.flat_map(|order| order.iter().zip(first)) {
                if own.1 != other.1 && (counts.len() == 1 || varying == 0) {
                    rivals.extend([own.1, other.1]);
                }
            }
            for &(_, piece, phrase) in uses.iter().filter(|_| found_in.len() > 1) {
                if rivals.contains(piece) {
                    (self.telling).extend((piece.0 != Sort::Symbol).then(|| piece.clone()));
                    (self.common.entry(key(&phrase.statement))).and_modify(|is| *is = true);
                }
                if piece.0 == Sort::Word && !self.is_wording(phrase) {
                    self.watched.insert(piece.1.clone());
                }
            }
        }
    }

    fn learn_words(&mut self, cases: &[Sample]) {
        // With no two cases to compare, only prompts and labels are known to be wording.
        let is_alone = each(cases).all(|(.., phrase)| self.is_wording(phrase));
        self.common.values_mut().for_each(|is| *is |= is_alone);
        let counts = |p: &&Phrase| !self.is_wording(p) && (!is_alone || p.form == Form::Label);
        let shared = in_every_case(cases, |p| {
            Some(p).filter(counts).map_or(&[][..], |p| &p.pieces)
        });
        let (mut in_wording, mut first_case) = (HashSet::<&Piece>::new(), HashMap::new());
        for (case, typed, phrase) in each(cases) {
            // A word that is spelt from the input, or in Roman numerals, may have been computed.
            self.dictionary.learn(&phrase.text, |word| {
                let mut sources = typed.iter().map(String::as_str).chain(["ivxlcdm"]);
                let is_once = *first_case.entry(word.to_owned()).or_insert(case) == case;
                let spells = |source: &str| word.chars().all(|letter| source.contains(letter));
                word.chars().count() >= 5
                    && !(is_once && phrase.form != Form::Label && sources.any(spells))
            });

            if self.asks(phrase) || self.is_wording(phrase) {
                in_wording.extend(&phrase.pieces);
                continue;
            }
            let (mut is_negated, is_picture) = (false, phrase.form == Form::Picture);
            for piece in &phrase.pieces {
                let is_telling = match piece.0 {
                    Sort::Word => std::mem::take(&mut is_negated) || !shared.contains(piece),
                    _ => phrase.is_drawing(),
                };
                self.telling.extend(is_telling.then(|| piece.clone()));
                self.watched.extend(is_picture.then(|| piece.1.clone()));
                is_negated |= piece.1 == "not";
            }
        }
        let own = self.telling.iter().filter(|p| !in_wording.contains(p));
        self.watched.extend(own.map(|piece| piece.1.clone()));
    }

    /// A number or picture that every case has is a result if it is like one that varies, as the
    /// first rows of a triangle are. Any other may be left out, but its numbers may not be changed.
    fn learn_shapes(&mut self, cases: &[Sample]) {
        let mut fixed = Vec::new();
        for (_, typed, phrase) in each(cases) {
            match (self.shape(phrase, typed), phrase.form) {
                _ if self.asks(phrase) => {}
                (shape, _) if !self.is_wording(phrase) => _ = self.shapes.insert(shape),
                (_, Form::Label) => {}
                (shape, form) if form == Form::Picture || shape.contains('#') => {
                    fixed.push((phrase, shape))
                }
                _ => {}
            }
        }
        for (phrase, shape) in &fixed {
            let is_result = self.is_like_a_result(phrase, shape);
            self.common.insert(key(&phrase.statement), is_result);
        }
        fixed.retain(|(_, shape)| shape.contains('#'));
        (self.shapes).extend(fixed.into_iter().map(|(_, shape)| shape));
    }
}

/// Every phrase, after the number of its case and the words that the case types.
fn each(cases: &[Sample]) -> impl Iterator<Item = (usize, &Typed, &Phrase)> {
    let cases = cases.iter().enumerate();
    cases.flat_map(|(case, (typed, all))| all.iter().map(move |phrase| (case, typed, phrase)))
}

fn in_every_case<'a, Found: IntoIterator<Item: Clone + Eq + Hash>>(
    cases: &'a [Sample],
    find: impl Fn(&'a Phrase) -> Found,
) -> HashSet<Found::Item> {
    let found = |case: &'a Sample| case.1.iter().flat_map(&find).collect::<HashSet<_>>();
    (cases.iter().map(found).reduce(|all, more| &all & &more)).unwrap_or_default()
}
