//! Splitting output into phrases, and each phrase into pieces, for marking wording apart.
//!
//! The line `Total: -5` is two phrases: the label `Total:` and the value ` -5`. The label's pieces
//! are the word `total` and a colon. Together the two phrases make one *statement*.
//! `docs/results.md` defines the terms.

use super::numbers::{is_currency, with_signs_inside};
use super::screen::Line;
use super::spelling::Dictionary;
use super::tokens::{TokenKind, tokens};
use crate::transcript::{ANY, ANY_LINES};

const NEGATIONS: &str = "not no never cannot cant isnt arent wasnt dont doesnt didnt wont";
const MINOR_WORDS: &str = "an the is are was be has have do does can will of to and it you your";
pub(crate) const SENTENCE_PUNCTUATION: &str = ".,;:!?'\"‘’“”。，：！？";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum PieceKind {
    Number,
    /// A mark such as `<`, any part of a picture, or a negation, which is always read as `not`.
    Symbol,
    Word,
    /// A word such as `the`, or a mark such as `=` or `$`, that seldom says anything.
    Minor,
    Punctuation,
}

/// A word, number or mark of a phrase.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Piece {
    pub kind: PieceKind,
    /// In lower case.
    pub text: String,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum PhraseKind {
    /// What a page shows just before an answer.
    Prompt,
    /// Text that introduces what follows it, as `Total:` and `The total is` do.
    Label,
    Sentence,
    /// Numbers with no words.
    Value,
    /// Marks and single letters.
    Picture,
}

impl PhraseKind {
    pub(crate) fn is_wordless(self) -> bool {
        matches!(self, PhraseKind::Value | PhraseKind::Picture)
    }
}

/// A line, or the part of one up to or after a label.
pub(crate) struct Phrase {
    /// As it was printed.
    pub text: String,
    /// The index of its line in the turn.
    pub line: usize,
    pub kind: PhraseKind,
    pub pieces: Vec<Piece>,
    /// The pieces of a label and of the phrase after it, for either of the two. For any other
    /// phrase, these are just its own pieces.
    pub statement: Vec<Piece>,
    /// Whether it is on the run's first line that has a label. With piped input, that line usually
    /// holds both the prompt and the first result.
    pub is_on_first_labelled_line: bool,
    /// Whether it stands where a prompt would. Only the other cases can show that it is one.
    pub may_be_prompt: bool,
}

impl Phrase {
    /// Whether it is a picture with no label, as a row of a board is and `Grade: B+` is not.
    pub(crate) fn is_drawing(&self) -> bool {
        self.kind == PhraseKind::Picture && self.statement.len() == self.pieces.len()
    }
}

/// Where a turn's output comes in its run.
#[derive(Clone, Copy)]
pub(crate) struct TurnPosition {
    /// How many answers come before it.
    pub index: usize,
    /// Whether an answer follows it.
    pub is_answered: bool,
}

impl TurnPosition {
    /// Whether this is what a program prints before its first answer, such as a title.
    pub(crate) fn is_introduction(self) -> bool {
        self.index == 0 && self.is_answered
    }

    /// Whether this is all of a run's output, as it is when the input is piped.
    pub(crate) fn is_whole_run(self) -> bool {
        self.index == 0 && !self.is_answered
    }
}

/// The phrases of one turn. In their pieces, slips in the dictionary's words are mended.
pub(crate) fn split(lines: &[Line], turn: TurnPosition, dictionary: &Dictionary) -> Vec<Phrase> {
    let mut phrases: Vec<Phrase> = Vec::new();
    let mut first_labelled_line = None;
    for (index, line) in lines.iter().enumerate() {
        let asks = matches!(line, Line::Prompt(_)) || line.text().ends_with([':', '?', '>']);
        let ends_in_prompt = asks && turn.is_answered && index + 1 == lines.len();
        let mut rest = line.text().trim_end();
        while !rest.is_empty() {
            let (end, kind) = first_phrase(rest, ends_in_prompt);
            let text = with_plain_signs(&dictionary.correct(&rest[..end]));
            let kind = kind.unwrap_or_else(|| kind_by_contents(&text));
            let is_label = kind == PhraseKind::Label;
            let previous = phrases.last_mut().filter(|last| last.line == index);
            let pieces = pieces(&text, kind, previous.is_none());
            let mut statement = pieces.clone();
            if let Some(label) = previous.filter(|previous| previous.kind == PhraseKind::Label) {
                // Piped input is not echoed, so `Age: Price: 5` is a prompt and then a label.
                label.may_be_prompt |= is_label;
                label.statement.extend_from_slice(&pieces);
                if !matches!(kind, PhraseKind::Label | PhraseKind::Prompt) {
                    statement = label.statement.clone();
                }
            }
            if is_label {
                first_labelled_line.get_or_insert(index);
            }
            let is_on_first_labelled_line = turn.index == 0 && first_labelled_line == Some(index);
            phrases.push(Phrase {
                text: rest[..end].to_owned(),
                line: index,
                may_be_prompt: (is_on_first_labelled_line && is_label)
                    || (turn.is_introduction() && !kind.is_wordless()),
                kind,
                pieces,
                statement,
                is_on_first_labelled_line,
            });
            rest = &rest[end..];
        }
    }
    phrases
}

/// The length of the first phrase in the rest of a line, and its kind if it is a label or a prompt.
fn first_phrase(text: &str, ends_in_prompt: bool) -> (usize, Option<PhraseKind>) {
    if let Some(end) = label_end(text).filter(|end| *end < text.len() || !ends_in_prompt) {
        return (end, Some(PhraseKind::Label));
    }
    if !ends_in_prompt {
        return (text.len(), None);
    }
    // In `Too high, guess again:` only the last clause is the prompt.
    let clause_ends = [", ", "! ", ". "].map(|end| text.rfind(end));
    match clause_ends.into_iter().flatten().max() {
        Some(at) => (at + 1, None),
        None => (text.len(), Some(PhraseKind::Prompt)),
    }
}

/// Where the first label in the text ends. A label has a word, and ends at `:`, `?` or `>`, or at
/// an `is` or `=` before a number.
fn label_end(text: &str) -> Option<usize> {
    let (mut end, mut has_word) = (0, false);
    let is_amount = |c: char| c.is_numeric() || c == '-' || is_currency(c);
    tokens(text).find_map(|(kind, token)| {
        let (before, after) = (&text[..end], &text[end + token.len()..]);
        let is_end = match token {
            // This is a time or a ratio, such as `9:30`.
            ":" if before.ends_with(is_amount) && after.starts_with(is_amount) => false,
            ":" | "?" => has_word || before.ends_with(char::is_alphabetic),
            ">" => (has_word || before.trim().is_empty()) && !after.starts_with('='),
            "is" | "=" => has_word && after.trim_start().starts_with(is_amount),
            _ => false,
        };
        end += token.len();
        has_word |= is_real_word((kind, token));
        is_end.then_some(end)
    })
}

/// Whether a token is a word of prose. A single letter is a cell of a picture, and so are the
/// noughts and crosses in `XO.`.
fn is_real_word((kind, token): (TokenKind, &str)) -> bool {
    kind == TokenKind::Word && token.len() > 1 && !token.chars().all(|c| "xoXO".contains(c))
}

/// The text with each minus beside its digits, and each comparison as one character.
fn with_plain_signs(text: &str) -> String {
    with_signs_inside(text)
        .replace("!=", "≠")
        .replace("<=", "≤")
        .replace(">=", "≥")
}

/// The kind of a phrase that is neither a label nor a prompt.
fn kind_by_contents(text: &str) -> PhraseKind {
    if text.contains([ANY, ANY_LINES]) || tokens(text).any(is_real_word) {
        PhraseKind::Sentence
    } else if text.contains(char::is_numeric) {
        PhraseKind::Value
    } else {
        PhraseKind::Picture
    }
}

/// The pieces of one phrase. Spaces are left out, except for those that lay out a picture.
fn pieces(text: &str, phrase: PhraseKind, starts_line: bool) -> Vec<Piece> {
    let is_picture = phrase == PhraseKind::Picture;
    let has_letters = text.contains(char::is_alphabetic);
    let indent = text.len() - text.trim_start().len();
    let (mut pieces, mut end) = (Vec::new(), 0);
    let mut add = |kind, text| pieces.push(Piece { kind, text });
    for (kind, token) in tokens(text) {
        let (before, after) = (&text[..end], &text[end + token.len()..]);
        end += token.len();
        let lower = token.to_lowercase();
        let is_among = |list: &str| list.split(' ').any(|listed| listed == lower);
        let has_apostrophe_t =
            (after.strip_prefix(['\'', '’'])).is_some_and(|rest| rest.starts_with(['t', 'T']));
        let is_indent = end <= indent;
        let is_wide_gap = !has_letters && before.ends_with(' ');
        match kind {
            TokenKind::Number => add(PieceKind::Number, lower),
            TokenKind::Word if is_picture => {
                for cell in lower.chars() {
                    add(PieceKind::Symbol, cell.to_string());
                }
            }
            TokenKind::Word if is_among(NEGATIONS) || has_apostrophe_t => {
                add(PieceKind::Symbol, "not".to_owned())
            }
            // This is the end of `Ann's` or `isn't`.
            TokenKind::Word if is_among("s t") && before.ends_with(['\'', '’']) => {
                add(PieceKind::Punctuation, lower);
            }
            // A capital `A`, or an `a` at the very end, may be a grade or a name.
            TokenKind::Word if is_among(MINOR_WORDS) || (token == "a" && !after.is_empty()) => {
                add(PieceKind::Minor, lower);
            }
            TokenKind::Word => add(PieceKind::Word, lower),
            _ if !token.trim().is_empty() => add(kind_of_mark(token, before, after, phrase), lower),
            // Indentation and wide gaps place a picture's marks, but not indentation after a label.
            _ if is_picture && is_indent && !starts_line => add(PieceKind::Minor, lower),
            _ if is_picture && (is_indent || is_wide_gap) => add(PieceKind::Symbol, lower),
            _ => {}
        }
    }
    pieces
}

/// What a character that is no letter, digit or space means, given the text around it.
fn kind_of_mark(token: &str, before: &str, after: &str, phrase: PhraseKind) -> PieceKind {
    use PieceKind::{Minor, Punctuation, Symbol};

    let last = before.chars().next_back().unwrap_or(' ');
    let mark = token.chars().next().unwrap_or(' ');
    let next = after.chars().next().unwrap_or(' ');
    let is_stop = SENTENCE_PUNCTUATION.contains(mark);
    let has_words = !phrase.is_wordless();
    let is_only_stop = || is_stop && after.is_empty() && !before.contains(mark);
    let follows = |test: fn(char) -> bool| before.trim_end().ends_with(test);
    let is_set_off_from_word = || {
        let word = before
            .trim_end()
            .rsplit(|c: char| !c.is_alphabetic())
            .next();
        last == ' ' && word.is_some_and(|word| is_real_word((TokenKind::Word, word)))
    };
    let starts_amount = next.is_numeric() || is_currency(next);
    match mark {
        ANY | ANY_LINES => Minor,
        // As in `"yes"` and `(maybe)`.
        '\'' | '"' | '(' | ')' if last.is_alphabetic() || next.is_alphabetic() => Punctuation,
        // As in `A, B` and `Grade: B.`, even though those are pictures.
        _ if last.is_alphanumeric() && (mark == ',' || is_only_stop()) => Punctuation,
        // A dot among numbers is an empty cell, as in `1 . 3`.
        _ if phrase == PhraseKind::Picture || (mark == '.' && last == ' ' && !has_words) => Symbol,
        // A run such as `***` may be a bar of a chart, but `Wait...` is a sentence.
        _ if (last == mark || next == mark) && !(is_stop && has_words) => Symbol,
        _ if is_stop && last != ' ' => Punctuation,
        // As in `well-known`.
        '-' if last.is_alphabetic() && next.is_alphabetic() => Punctuation,
        // As in `Total - 5`.
        '-' if last == ' ' && next == ' ' && follows(char::is_alphabetic) => Minor,
        // `+5` and `Change +5` have the number 5, but `2 +5` and `n +5` are sums.
        '+' if starts_amount && (!follows(char::is_alphanumeric) || is_set_off_from_word()) => {
            Minor
        }
        _ if is_stop || is_currency(mark) || mark == '=' => Minor,
        _ => Symbol,
    }
}

/// The text of some pieces without capitals, spacing and punctuation, by which phrases are looked
/// up: `Hello,  World!` gives `hello world`.
pub(crate) fn bare_text(pieces: &[Piece]) -> String {
    let kept = (pieces.iter()).filter(|piece| piece.kind != PieceKind::Punctuation);
    Vec::from_iter(kept.map(|piece| piece.text.as_str())).join(" ")
}
