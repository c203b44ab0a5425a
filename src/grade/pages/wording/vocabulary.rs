//! Which pieces of a turn are results.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::grade::compare::phrases::{self, Form, Phrase, Piece, STOPS, Sort, When, key};
use crate::grade::compare::screen::Line;
use crate::grade::compare::spelling::Dictionary;

/// The words of a case's input.
pub(super) type Typed = HashSet<String>;

#[derive(Default)]
pub(in crate::grade::pages) struct Vocabulary {
    pub(super) dictionary: Dictionary,
    /// The prompts whose numbers do not depend on the case.
    pub(super) prompts: HashSet<String>,
    /// The statements that every case has, and whether each is a result all the same.
    pub(super) common: HashMap<String, bool>,
    /// The pieces that tell one case from another.
    pub(super) telling: HashSet<Piece>,
    /// The words and marks that a program may not add to a result.
    pub(super) watched: HashSet<String>,
    /// The shapes of the phrases that a program may not add.
    pub(super) shapes: HashSet<String>,
}

pub(super) struct Marked {
    pub phrase: Phrase,
    /// For each piece, whether it is a result.
    pub results: Vec<bool>,
    /// Words that may stand on either side of it, as `min` may in `Min: 3` and `3 is the min`.
    pub movable: Vec<Piece>,
    pub shape: String,
    /// Whether it is, but for case, spacing and punctuation, wording that the suite has.
    pub is_wording: bool,
    pub may_be_extra: bool,
}

impl Vocabulary {
    /// Reads one side of a turn. A program must show the results of the expected side, and may
    /// show those of its own side only where they are expected.
    pub(super) fn read(
        &self,
        lines: &[Line],
        when: When,
        typed: &Typed,
        is_expected: bool,
    ) -> Vec<Marked> {
        let mark = |phrase: Phrase| {
            let is_title = when == (0, true) && self.common.contains_key(&key(&phrase.statement));
            let is_wording = is_title || self.is_wording(&phrase);
            // A sentence of nothing but typed words was picked from the input, so each one counts.
            let was_typed = |p: &Piece| p.0 == Sort::Punctuation || typed.contains(&p.1);
            let is_echo = phrase.form == Form::Sentence && phrase.pieces.iter().all(was_typed);
            let is_result = |piece @ (sort, text): &Piece| match sort {
                _ if is_wording && is_expected => false,
                Sort::Number => true,
                Sort::Punctuation => false,
                _ if phrase.form == Form::Prompt || is_echo => is_echo,
                Sort::Symbol if is_expected || !(text == " " || STOPS.contains(text)) => true,
                Sort::Symbol if phrase.form != Form::Picture => false,
                Sort::Word if !self.dictionary.knows(text) => is_expected,
                _ if is_expected => self.telling.contains(piece),
                Sort::Minor => self.dictionary.is_foreign_currency(text),
                _ => self.watched.contains(text),
            };
            let results = phrase.pieces.iter().map(is_result).collect();
            let is_movable = |p: &&Piece| self.watched.contains(&p.1) && !self.telling.contains(p);
            let words = phrase.statement.iter().filter(|p| p.0 == Sort::Word);
            let movable = Vec::from_iter(words.filter(|p| !is_wording && is_movable(p)).cloned());
            let shape = self.shape(&phrase, typed);
            let may_be_extra = is_wording || !self.is_like_a_result(&phrase, &shape);
            Marked {
                phrase,
                results,
                movable,
                shape,
                is_wording,
                may_be_extra,
            }
        };
        let phrases = phrases::read(lines, when, &self.dictionary);
        phrases.into_iter().map(mark).collect()
    }

    pub(super) fn asks(&self, phrase: &Phrase) -> bool {
        phrase.form == Form::Prompt || self.prompts.contains(&key(&phrase.pieces))
    }

    pub(super) fn is_wording(&self, phrase: &Phrase) -> bool {
        self.prompts.contains(&key(&phrase.pieces))
            || self.common.get(&key(&phrase.statement)) == Some(&false)
    }

    /// What stays the same wherever a phrase is printed: its wording, and the sorts of its results.
    pub(super) fn shape(&self, phrase: &Phrase, typed: &Typed) -> String {
        let (pieces, end) = match phrase.form {
            Form::Label => (&phrase.pieces, Some(":")),
            Form::Sentence => (&phrase.pieces, None),
            _ => (&phrase.statement, None),
        };
        let parts = pieces.iter().filter_map(|piece @ (sort, text)| match sort {
            Sort::Number => Some("#"),
            Sort::Symbol if phrase.is_drawing() => Some(text),
            Sort::Symbol if !text.starts_with(char::is_alphabetic) => Some("+"),
            Sort::Word if !self.telling.contains(piece) && !typed.contains(text) => Some(text),
            Sort::Word | Sort::Symbol => Some("*"),
            Sort::Minor | Sort::Punctuation => None,
        });
        Vec::from_iter(BTreeSet::from_iter(parts.chain(end))).join(" ")
    }

    pub(super) fn is_like_a_result(&self, phrase: &Phrase, shape: &str) -> bool {
        let is_telling = |p: &&Piece| self.telling.contains(p) && self.watched.contains(&p.1);
        let is_mostly_telling = |sort: Sort| {
            let all = phrase.pieces.iter().filter(|piece| piece.0 == sort);
            2 * all.clone().filter(is_telling).count() > all.count()
        };
        // A title such as `Odd or even` gives no answer.
        let is_a_choice = phrase.pieces.iter().any(|piece| piece.1 == "or");
        match phrase.form {
            Form::Prompt => false,
            _ if phrase.is_drawing() => is_mostly_telling(Sort::Symbol),
            _ if self.shapes.contains(shape) => true,
            Form::Picture => phrase.is_opening && is_mostly_telling(Sort::Symbol),
            Form::Value => phrase.is_opening && self.shapes.contains("#"),
            Form::Sentence => is_mostly_telling(Sort::Word) && !is_a_choice,
            Form::Label => false,
        }
    }
}
