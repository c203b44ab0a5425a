//! Which pieces of a turn are results, and which are only wording.
//!
//! A phrase's *shape* is what stays the same wherever it is printed: `You have 3 left` and
//! `You have 9 left` both have the shape `# left`.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::grade::compare::phrases::{
    self, Phrase, PhraseKind, Piece, PieceKind, SENTENCE_PUNCTUATION, TurnPosition, bare_text,
};
use crate::grade::compare::screen::Line;
use crate::grade::compare::spelling::Dictionary;

/// The words of a case's input, in lower case.
pub(super) type TypedWords = HashSet<String>;

/// What a suite's expected output shows about its results and its wording. Prompts and statements
/// are kept as their [`bare_text`].
#[derive(Default)]
pub(in crate::grade::pages) struct Vocabulary {
    pub(super) dictionary: Dictionary,
    /// The prompts whose numbers do not depend on the case.
    pub(super) prompts: HashSet<String>,
    /// The statements that every case has, and whether each is a result all the same.
    pub(super) common_statements: HashMap<String, bool>,
    /// The pieces that tell one case from another, such as `high` and `low`. Where one is expected,
    /// a program must print it.
    pub(super) distinguishing: HashSet<Piece>,
    /// The words and marks that a program may print only where they are expected.
    pub(super) reserved: HashSet<String>,
    /// The shapes of the phrases that a program may print only where they are expected.
    pub(super) result_shapes: HashSet<String>,
}

/// Whose output is being read. A program must show every result of the expected side, and may show
/// a result of its own side only where that is expected.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum OutputSide {
    Expected,
    Actual,
}

/// A phrase, with what the vocabulary makes of it.
pub(super) struct ClassifiedPhrase {
    pub phrase: Phrase,
    /// For each piece, whether it is a result.
    pub is_result: Vec<bool>,
    /// Words that may stand on either side of it, as `min` may in `Min: 3` and `3 is the min`.
    pub movable: Vec<Piece>,
    pub shape: String,
    /// Whether it is, but for capitals, spacing and punctuation, wording that the suite has.
    pub is_wording: bool,
    /// Whether a program may print it where it is not expected, and lose only wording for that.
    pub may_be_extra: bool,
}

impl ClassifiedPhrase {
    pub(super) fn has_result(&self) -> bool {
        self.is_result.contains(&true)
    }
}

impl Vocabulary {
    /// Splits one side of a turn into phrases, and finds the results in each.
    pub(super) fn classify(
        &self,
        lines: &[Line],
        turn: TurnPosition,
        typed: &TypedWords,
        side: OutputSide,
    ) -> Vec<ClassifiedPhrase> {
        let classify = |phrase: Phrase| {
            let is_title = turn.is_introduction()
                && (self.common_statements).contains_key(&bare_text(&phrase.statement));
            let is_wording = is_title || self.is_wording(&phrase);
            let is_result = match is_wording && side == OutputSide::Expected {
                true => vec![false; phrase.pieces.len()],
                false => self.results_in(&phrase, typed, side),
            };
            let is_movable = |piece: &&Piece| {
                !is_wording
                    && piece.kind == PieceKind::Word
                    && self.reserved.contains(&piece.text)
                    && !self.distinguishing.contains(piece)
            };
            let movable = Vec::from_iter(phrase.statement.iter().filter(is_movable).cloned());
            let shape = self.shape(&phrase, typed);
            let may_be_extra = is_wording || !self.is_like_a_result(&phrase, &shape);
            ClassifiedPhrase {
                phrase,
                is_result,
                movable,
                shape,
                is_wording,
                may_be_extra,
            }
        };
        let phrases = phrases::split(lines, turn, &self.dictionary);
        phrases.into_iter().map(classify).collect()
    }

    /// For each piece of a phrase, whether it is a result.
    fn results_in(&self, phrase: &Phrase, typed: &TypedWords, side: OutputSide) -> Vec<bool> {
        // A sentence of nothing but typed words was picked from the input, so each one counts.
        let was_typed =
            |piece: &Piece| piece.kind == PieceKind::Punctuation || typed.contains(&piece.text);
        let is_echo = phrase.kind == PhraseKind::Sentence && phrase.pieces.iter().all(was_typed);
        let is_result = |piece: &Piece| match (piece.kind, side) {
            (PieceKind::Number, _) => true,
            (PieceKind::Punctuation, _) => false,
            _ if is_echo => true,
            _ if phrase.kind == PhraseKind::Prompt => false,
            (_, OutputSide::Expected) => self.must_be_printed(piece),
            (_, OutputSide::Actual) => self.must_be_expected(piece, phrase),
        };
        phrase.pieces.iter().map(is_result).collect()
    }

    /// Whether a program is wrong if it leaves out this expected word or mark.
    fn must_be_printed(&self, piece: &Piece) -> bool {
        match piece.kind {
            PieceKind::Symbol => true,
            // The word is beyond the part of the suite that was learnt, so it may be a result.
            PieceKind::Word if !self.dictionary.knows(&piece.text) => true,
            _ => self.distinguishing.contains(piece),
        }
    }

    /// Whether a program is wrong if it prints this word or mark where it is not expected.
    fn must_be_expected(&self, piece: &Piece, phrase: &Phrase) -> bool {
        let text = &piece.text;
        match piece.kind {
            PieceKind::Symbol if text == " " || SENTENCE_PUNCTUATION.contains(text) => {
                phrase.kind == PhraseKind::Picture && self.reserved.contains(text)
            }
            PieceKind::Symbol => true,
            PieceKind::Minor => self.dictionary.is_foreign_currency(text),
            _ => self.dictionary.knows(text) && self.reserved.contains(text),
        }
    }

    /// Whether a phrase asks for an answer, by where it stands or by what it says.
    pub(super) fn is_prompt(&self, phrase: &Phrase) -> bool {
        phrase.kind == PhraseKind::Prompt || self.prompts.contains(&bare_text(&phrase.pieces))
    }

    /// Whether a phrase is a fixed prompt, or something that every case has and is not a result.
    pub(super) fn is_wording(&self, phrase: &Phrase) -> bool {
        self.prompts.contains(&bare_text(&phrase.pieces))
            || self.common_statements.get(&bare_text(&phrase.statement)) == Some(&false)
    }

    /// A phrase's fixed words, sorted, with `#` for its numbers, `+` for its symbols and `*` for its
    /// words that vary. A label's shape also has a `:`.
    pub(super) fn shape(&self, phrase: &Phrase, typed: &TypedWords) -> String {
        let (pieces, end) = match phrase.kind {
            PhraseKind::Label => (&phrase.pieces, Some(":")),
            PhraseKind::Sentence => (&phrase.pieces, None),
            _ => (&phrase.statement, None),
        };
        let varies =
            |piece: &Piece| self.distinguishing.contains(piece) || typed.contains(&piece.text);
        let parts = pieces.iter().filter_map(|piece| match piece.kind {
            PieceKind::Number => Some("#"),
            PieceKind::Symbol if phrase.is_drawing() => Some(&piece.text),
            PieceKind::Symbol if !piece.text.starts_with(char::is_alphabetic) => Some("+"),
            PieceKind::Word if !varies(piece) => Some(&piece.text),
            PieceKind::Word | PieceKind::Symbol => Some("*"),
            PieceKind::Minor | PieceKind::Punctuation => None,
        });
        Vec::from_iter(BTreeSet::from_iter(parts.chain(end))).join(" ")
    }

    /// Whether a reader would take the phrase for a result. Beside `Sum: 5`, they would take
    /// `Sum: 4` for one, but not `debug 4`.
    pub(super) fn is_like_a_result(&self, phrase: &Phrase, shape: &str) -> bool {
        let is_only_in_results = |piece: &&Piece| {
            self.distinguishing.contains(piece) && self.reserved.contains(&piece.text)
        };
        let are_mostly_results = |kind: PieceKind| {
            let all = phrase.pieces.iter().filter(|piece| piece.kind == kind);
            2 * all.clone().filter(is_only_in_results).count() > all.count()
        };
        // A title such as `Odd or even` gives no answer.
        let is_a_choice = phrase.pieces.iter().any(|piece| piece.text == "or");
        let may_follow_prompt = phrase.is_on_first_labelled_line;
        match phrase.kind {
            PhraseKind::Prompt => false,
            _ if phrase.is_drawing() => are_mostly_results(PieceKind::Symbol),
            _ if self.result_shapes.contains(shape) => true,
            PhraseKind::Picture => may_follow_prompt && are_mostly_results(PieceKind::Symbol),
            PhraseKind::Value => may_follow_prompt && self.result_shapes.contains("#"),
            PhraseKind::Sentence => are_mostly_results(PieceKind::Word) && !is_a_choice,
            PhraseKind::Label => false,
        }
    }
}
