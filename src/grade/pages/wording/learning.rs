//! Building a suite's [`Vocabulary`] by comparing its cases with one another. What differs between
//! cases is a result, and what they all share is wording.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::Hash;

use super::vocabulary::{TypedWords, Vocabulary};
use crate::grade::compare::numbers::mask_numbers;
use crate::grade::compare::phrases::{self, Phrase, PhraseKind, Piece, PieceKind, bare_text};
use crate::grade::compare::spelling::Dictionary;
use crate::grade::pages::judge::{expected_lines, typed_words};
use crate::transcript::Case;

/// A very large suite is learnt from the starts of its cases, about this many bytes in all.
const MOST_LEARNT: usize = 1 << 20;

/// How many of a statement's last pieces are searched for words that take each other's place.
const LONGEST_FRAME: usize = 20;

/// In a shorter word, one changed letter too easily makes another word.
const SHORTEST_CORRECTABLE_WORD: usize = 5;

/// One case's input, and the phrases that it expects.
struct SampleCase {
    typed: TypedWords,
    phrases: Vec<Phrase>,
}

impl SampleCase {
    fn of(case: &Case, most_bytes: usize) -> Self {
        let no_corrections = Dictionary::default();
        let turns = expected_lines(case, most_bytes);
        let phrases = turns.flat_map(|(lines, turn)| phrases::split(&lines, turn, &no_corrections));
        SampleCase {
            typed: typed_words(case),
            phrases: phrases.collect(),
        }
    }
}

/// One use of a frame, which is a statement with a gap: `high` fills the frame `Too _`.
struct FrameFiller<'suite> {
    /// The index of its case.
    case: usize,
    piece: &'suite Piece,
    phrase: &'suite Phrase,
}

impl Vocabulary {
    /// Learns from these cases. Each step builds on what the earlier ones found.
    pub(in crate::grade::pages) fn of<'suite>(cases: impl Iterator<Item = &'suite Case>) -> Self {
        let cases = Vec::from_iter(cases);
        let sample = |case: &&Case| SampleCase::of(case, MOST_LEARNT / cases.len());
        let cases = Vec::from_iter(cases.iter().map(sample));
        let common = in_every_case(&cases, |phrase| Some(bare_text(&phrase.statement)));
        let mut vocabulary = Vocabulary {
            common_statements: common.into_iter().map(|text| (text, false)).collect(),
            ..Vocabulary::default()
        };
        vocabulary.learn_prompts(&cases);
        vocabulary.learn_alternatives(&cases);
        vocabulary.learn_spellings(&cases);
        vocabulary.learn_result_words(&cases);
        vocabulary.learn_shapes(&cases);
        vocabulary
    }

    /// Finds the prompts whose numbers do not depend on the case. `Score 2:` is one, as it follows
    /// `Score 1:` in any case that has it. `9 left:` is not, so its number is a result.
    fn learn_prompts(&mut self, cases: &[SampleCase]) {
        let masked = |phrase: &Phrase| mask_numbers(&bare_text(&phrase.pieces));
        let everywhere =
            in_every_case(cases, |phrase| phrase.may_be_prompt.then(|| masked(phrase)));
        let is_prompt = |phrase: &Phrase| {
            phrase.kind == PhraseKind::Prompt
                || (phrase.may_be_prompt && everywhere.contains(&masked(phrase)))
        };
        // For each prompt without its numbers, the forms that it takes in each case, in order.
        let mut forms: HashMap<String, Vec<Vec<String>>> = HashMap::new();
        for (case, _, phrase) in all_phrases(cases).filter(|(.., phrase)| is_prompt(phrase)) {
            let by_case = forms.entry(masked(phrase)).or_default();
            by_case.resize(case + 1, Vec::new());
            by_case[case].push(bare_text(&phrase.pieces));
        }
        for by_case in forms.values() {
            if let Some(longest) = by_case.iter().max_by_key(|asked| asked.len())
                && by_case.iter().all(|asked| longest.starts_with(asked))
            {
                self.prompts.extend(longest.iter().cloned());
            }
        }
    }

    /// Finds words that take each other's place, as `high` and `low` do in the frame `Too _`. They
    /// are results if the cases differ in how often or in what order they have them. `Min` and
    /// `Max` always come together, so they may be reworded, but not swapped.
    fn learn_alternatives(&mut self, cases: &[SampleCase]) {
        for fillers in self.frames(cases) {
            if fillers.iter().all(|it| it.piece == fillers[0].piece) {
                continue;
            }
            let results = fillers_that_vary(&fillers, cases.len());
            for FrameFiller { piece, phrase, .. } in fillers {
                if results.contains(piece) {
                    if piece.kind != PieceKind::Symbol {
                        self.distinguishing.insert(piece.clone());
                    }
                    let statement = bare_text(&phrase.statement);
                    if let Some(is_result) = self.common_statements.get_mut(&statement) {
                        *is_result = true;
                    }
                }
                if piece.kind == PieceKind::Word && !self.is_wording(phrase) {
                    self.reserved.insert(piece.text.clone());
                }
            }
        }
    }

    /// For each frame outside the prompts, all that fills it, in the order of the suite.
    fn frames<'suite>(&self, cases: &'suite [SampleCase]) -> Vec<Vec<FrameFiller<'suite>>> {
        let mut frames: BTreeMap<Vec<&str>, Vec<FrameFiller>> = BTreeMap::new();
        for (case, typed, phrase) in all_phrases(cases) {
            if self.is_prompt(phrase) {
                continue;
            }
            // Numbers and typed words are masked, so that `3 is odd` and `4 is even` share a frame.
            let masked = |piece: &'suite Piece| {
                let is_data = piece.kind == PieceKind::Number || typed.contains(&piece.text);
                if is_data { "#" } else { piece.text.as_str() }
            };
            let pieces = phrase.statement.iter().rev().take(LONGEST_FRAME);
            let texts = Vec::from_iter(pieces.clone().map(masked));
            for (at, piece) in pieces.enumerate() {
                if piece.kind != PieceKind::Number {
                    let frame = [&texts[..at], &[""], &texts[at + 1..]].concat();
                    let filler = FrameFiller {
                        case,
                        piece,
                        phrase,
                    };
                    frames.entry(frame).or_default().push(filler);
                }
            }
        }
        frames.into_values().collect()
    }

    /// Fills the dictionary, and decides in which words a slip is forgiven.
    fn learn_spellings(&mut self, cases: &[SampleCase]) {
        let mut first_case_with = HashMap::new();
        for (case, typed, phrase) in all_phrases(cases) {
            self.dictionary.learn(&phrase.text, |word| {
                let is_new = *first_case_with.entry(word.to_owned()).or_insert(case) == case;
                if word.chars().count() < SHORTEST_CORRECTABLE_WORD {
                    return false;
                }
                // A word that is spelt from the input, or in Roman numerals, may have been computed.
                let mut sources = typed.iter().map(String::as_str).chain(["ivxlcdm"]);
                let spells = |source: &str| word.chars().all(|letter| source.contains(letter));
                let may_be_computed =
                    is_new && phrase.kind != PhraseKind::Label && sources.any(spells);
                !may_be_computed
            });
        }
    }

    /// Finds the pieces that tell the cases apart: words that some case lacks, words that follow a
    /// negation, and the parts of drawings.
    fn learn_result_words(&mut self, cases: &[SampleCase]) {
        // With no two cases to compare, only prompts and labels are known to be wording.
        let are_all_alike = all_phrases(cases).all(|(.., phrase)| self.is_wording(phrase));
        if are_all_alike {
            for is_result in self.common_statements.values_mut() {
                *is_result = true;
            }
        }
        let shared = in_every_case(cases, |phrase| {
            let counts =
                !self.is_wording(phrase) && (!are_all_alike || phrase.kind == PhraseKind::Label);
            if counts { &phrase.pieces[..] } else { &[] }
        });
        let mut in_wording: HashSet<&Piece> = HashSet::new();
        for (.., phrase) in all_phrases(cases) {
            if self.is_prompt(phrase) || self.is_wording(phrase) {
                in_wording.extend(&phrase.pieces);
                continue;
            }
            let mut is_negated = false;
            for piece in &phrase.pieces {
                let is_distinguishing = match piece.kind {
                    PieceKind::Word => std::mem::take(&mut is_negated) || !shared.contains(piece),
                    _ => phrase.is_drawing(),
                };
                if is_distinguishing {
                    self.distinguishing.insert(piece.clone());
                }
                if phrase.kind == PhraseKind::Picture {
                    self.reserved.insert(piece.text.clone());
                }
                is_negated |= piece.text == "not";
            }
        }
        let only_in_results = (self.distinguishing.iter()).filter(|it| !in_wording.contains(it));
        (self.reserved).extend(only_in_results.map(|piece| piece.text.clone()));
    }

    /// Collects the shapes of results, and then settles the numbers and pictures that every case
    /// has. One of those is a result if it is like one that varies, as the first rows of a triangle
    /// are. Any other may be left out, but its numbers may not be changed.
    fn learn_shapes(&mut self, cases: &[SampleCase]) {
        let mut common = Vec::new();
        for (_, typed, phrase) in all_phrases(cases) {
            if self.is_prompt(phrase) {
                continue;
            }
            let shape = self.shape(phrase, typed);
            let has_number = phrase.kind != PhraseKind::Label && shape.contains('#');
            if !self.is_wording(phrase) {
                self.result_shapes.insert(shape);
            } else if has_number || phrase.kind == PhraseKind::Picture {
                common.push((phrase, shape));
            }
        }
        for (phrase, shape) in &common {
            let is_result = self.is_like_a_result(phrase, shape);
            (self.common_statements).insert(bare_text(&phrase.statement), is_result);
        }
        let shapes = common.into_iter().map(|(_, shape)| shape);
        (self.result_shapes).extend(shapes.filter(|shape| shape.contains('#')));
    }
}

/// Of the pieces that fill one frame, those whose number or order differs between the cases.
fn fillers_that_vary<'suite>(
    fillers: &[FrameFiller<'suite>],
    case_count: usize,
) -> HashSet<&'suite Piece> {
    // Each piece's cases, with one entry for each time that it is there, such as `[0, 0, 2]`.
    let mut cases_of: HashMap<&Piece, Vec<usize>> = HashMap::new();
    for filler in fillers {
        cases_of.entry(filler.piece).or_default().push(filler.case);
    }
    let is_uneven = |cases: &[usize]| {
        let mut by_case = cases.chunk_by(usize::eq);
        by_case.any(|in_one_case| in_one_case.len() * case_count != cases.len())
    };
    let spreads: HashSet<&Vec<usize>> = cases_of.values().collect();
    let uneven_spreads = spreads.iter().filter(|cases| is_uneven(cases)).count();

    let mut varying = HashSet::new();
    for (piece, cases) in &cases_of {
        if is_uneven(cases) && (uneven_spreads > 1 || piece.kind == PieceKind::Minor) {
            varying.insert(*piece);
        }
    }
    // If the pieces all come equally often, the cases can be compared place by place.
    if spreads.len() == 1 || uneven_spreads == 0 {
        let by_case = fillers.chunk_by(|one, next| one.case == next.case);
        let first_case = by_case.clone().next().unwrap_or_default();
        for (own, first) in by_case.flat_map(|case| case.iter().zip(first_case)) {
            if own.piece != first.piece {
                varying.extend([own.piece, first.piece]);
            }
        }
    }
    varying
}

/// Every phrase, with the index of its case and the words that the case types.
fn all_phrases(cases: &[SampleCase]) -> impl Iterator<Item = (usize, &TypedWords, &Phrase)> {
    cases.iter().enumerate().flat_map(|(index, case)| {
        (case.phrases.iter()).map(move |phrase| (index, &case.typed, phrase))
    })
}

/// The things that `find` finds in at least one phrase of every case.
fn in_every_case<'a, Found: IntoIterator<Item: Clone + Eq + Hash>>(
    cases: &'a [SampleCase],
    find: impl Fn(&'a Phrase) -> Found,
) -> HashSet<Found::Item> {
    let found = |case: &'a SampleCase| case.phrases.iter().flat_map(&find).collect::<HashSet<_>>();
    (cases.iter().map(found).reduce(|all, more| &all & &more)).unwrap_or_default()
}
