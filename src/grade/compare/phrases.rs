//! Output as phrases, each made of the words, numbers and symbols in it.

use super::numbers::{is_currency, with_signs_inside};
use super::screen::Line;
use super::spelling::Dictionary;
use super::tokens::{Kind, tokens};
use crate::transcript::{ANY, ANY_LINES};

const NEGATIONS: &str = "not no never cannot cant isnt arent wasnt dont doesnt didnt wont";
const MINOR_WORDS: &str = "an the is are was be has have do does can will of to and it you your";
pub(crate) const STOPS: &str = ".,;:!?'\"‘’“”。，：！？";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Sort {
    Number,
    /// A mark such as `<`, any part of a picture, or a negation, which is always read as `not`.
    Symbol,
    Word,
    /// A word such as `the`, or a mark such as `=` or `$`, that seldom says anything.
    Minor,
    Punctuation,
}

/// A token, in lower case.
pub(crate) type Piece = (Sort, String);

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Form {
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

impl Form {
    pub(crate) fn is_wordless(self) -> bool {
        matches!(self, Form::Value | Form::Picture)
    }
}

pub(crate) struct Phrase {
    pub text: String,
    /// The index of its line in the turn.
    pub line: usize,
    pub form: Form,
    pub pieces: Vec<Piece>,
    /// A label and the phrase after it are one statement. Any other phrase is one by itself.
    pub statement: Vec<Piece>,
    /// Whether it is on the first labelled line, where a pair's prompt usually is.
    pub is_opening: bool,
    /// Whether it stands where a prompt would.
    pub may_ask: bool,
}

impl Phrase {
    /// Whether it is a picture with no label, as a row of a board is and `Grade: B+` is not.
    pub(crate) fn is_drawing(&self) -> bool {
        self.form == Form::Picture && self.statement.len() == self.pieces.len()
    }
}

/// A turn's number, and whether an answer follows it.
pub(crate) type When = (usize, bool);

/// The phrases of one turn, with any slips in `known` words mended.
pub(crate) fn read(lines: &[Line], (turn, is_answered): When, known: &Dictionary) -> Vec<Phrase> {
    let (mut phrases, mut first_labelled) = (Vec::<Phrase>::new(), None);
    for (index, line) in lines.iter().enumerate() {
        let asks = matches!(line, Line::Prompt(_)) || line.text().ends_with([':', '?', '>']);
        let asks = asks && is_answered && index + 1 == lines.len();
        let mut rest = line.text().trim_end();
        while !rest.is_empty() {
            // In `Too high, guess again:` only the last clause is the prompt.
            let clause = || {
                [", ", "! ", ". "]
                    .iter()
                    .filter_map(|end| rest.rfind(end))
                    .max()
            };
            let (end, form) = match label_end(rest) {
                Some(end) if end < rest.len() || !asks => (end, Some(Form::Label)),
                _ if asks => clause().map_or((rest.len(), Some(Form::Prompt)), |at| (at + 1, None)),
                _ => (rest.len(), None),
            };
            let earlier = phrases.last_mut().filter(|last| last.line == index);
            let (form, pieces) = pieces(&known.correct(&rest[..end]), form, earlier.is_none());
            let mut statement = pieces.clone();
            if let Some(label) = earlier.filter(|earlier| earlier.form == Form::Label) {
                label.may_ask |= form == Form::Label;
                label.statement.extend_from_slice(&pieces);
                if !matches!(form, Form::Label | Form::Prompt) {
                    statement = label.statement.clone();
                }
            }
            first_labelled = first_labelled.or((form == Form::Label).then_some(index));
            let is_opening = turn == 0 && first_labelled == Some(index);
            phrases.push(Phrase {
                text: rest[..end].to_owned(),
                line: index,
                may_ask: (is_opening && form == Form::Label)
                    || (turn == 0 && is_answered && !form.is_wordless()),
                form,
                pieces,
                statement,
                is_opening,
            });
            rest = &rest[end..];
        }
    }
    phrases
}

/// A label has a word, and ends at `:`, `?` or `>`, or at an `is` or `=` before a number.
fn label_end(text: &str) -> Option<usize> {
    let (mut end, mut has_word) = (0, false);
    let is_amount = |c: char| c.is_numeric() || c == '-' || is_currency(c);
    tokens(text).find_map(|(kind, token)| {
        let (before, after) = (&text[..end], &text[end + token.len()..]);
        let is_end = match token {
            ":" if before.ends_with(is_amount) && after.starts_with(is_amount) => false,
            ":" | "?" => has_word || before.ends_with(char::is_alphabetic),
            ">" => (has_word || before.trim().is_empty()) && !after.starts_with('='),
            "is" | "=" => has_word && after.trim_start().starts_with(is_amount),
            _ => false,
        };
        (end, has_word) = (end + token.len(), has_word || is_word((kind, token)));
        is_end.then_some(end)
    })
}

/// A single letter is a cell of a picture, and so are the noughts and crosses in `XO.`.
fn is_word((kind, token): (Kind, &str)) -> bool {
    kind == Kind::Word && token.len() > 1 && !token.chars().all(|c| "xoXO".contains(c))
}

fn pieces(text: &str, form: Option<Form>, starts_line: bool) -> (Form, Vec<Piece>) {
    let text = with_signs_inside(text)
        .replace("!=", "≠")
        .replace("<=", "≤")
        .replace(">=", "≥");
    let form = form.unwrap_or_else(|| match text.contains(char::is_numeric) {
        _ if text.contains([ANY, ANY_LINES]) || tokens(&text).any(is_word) => Form::Sentence,
        true => Form::Value,
        false => Form::Picture,
    });
    let (is_picture, has_letters) = (form == Form::Picture, text.contains(char::is_alphabetic));
    let indent = text.len() - text.trim_start().len();
    let (mut pieces, mut end) = (Vec::new(), 0);
    for (kind, token) in tokens(&text) {
        let (before, after) = (&text[..end], &text[end + token.len()..]);
        let mut word = token.to_lowercase();
        end += token.len();
        let is_among = |list: &str| list.split(' ').any(|listed| listed == word);
        let sort = match kind {
            Kind::Number => Sort::Number,
            Kind::Word if is_picture => {
                pieces.extend(word.chars().map(|cell| (Sort::Symbol, cell.to_string())));
                continue;
            }
            Kind::Word
                if is_among(NEGATIONS)
                    || ["'t", "’t", "'T"].iter().any(|t| after.starts_with(t)) =>
            {
                word = "not".to_owned();
                Sort::Symbol
            }
            Kind::Word if is_among("s t") && before.ends_with(['\'', '’']) => Sort::Punctuation,
            Kind::Word if is_among(MINOR_WORDS) || token == "a" && !after.is_empty() => Sort::Minor,
            Kind::Word => Sort::Word,
            _ if !token.trim().is_empty() => sort_of_mark(token, before, after, form),
            // Indentation and wide gaps place a picture's marks, but not indentation after a label.
            _ if is_picture && end <= indent && !starts_line => Sort::Minor,
            _ if is_picture && (end <= indent || !has_letters && before.ends_with(' ')) => {
                Sort::Symbol
            }
            _ => continue,
        };
        pieces.push((sort, word));
    }
    (form, pieces)
}

fn sort_of_mark(token: &str, before: &str, after: &str, form: Form) -> Sort {
    let around = [
        before.chars().next_back(),
        token.chars().next(),
        after.chars().next(),
    ];
    let [last, mark, next] = around.map(|c| c.unwrap_or(' '));
    let is_stop = STOPS.contains(mark);
    let has_words = !form.is_wordless();
    let is_only_stop = || is_stop && after.is_empty() && !before.contains(mark);
    let follows = |test: fn(char) -> bool| before.trim_end().ends_with(test);
    match mark {
        ANY | ANY_LINES => Sort::Minor,
        '\'' | '"' | '(' | ')' if last.is_alphabetic() || next.is_alphabetic() => Sort::Punctuation,
        _ if last.is_alphanumeric() && (mark == ',' || is_only_stop()) => Sort::Punctuation,
        _ if form == Form::Picture || (mark == '.' && last == ' ' && !has_words) => Sort::Symbol,
        _ if (last == mark || next == mark) && !(is_stop && has_words) => Sort::Symbol,
        _ if is_stop && last != ' ' => Sort::Punctuation,
        '-' if last.is_alphabetic() && next.is_alphabetic() => Sort::Punctuation,
        '-' if last == ' ' && next == ' ' && follows(char::is_alphabetic) => Sort::Minor,
        '+' if (next.is_numeric() || is_currency(next)) && !follows(char::is_alphanumeric) => {
            Sort::Minor
        }
        _ if is_stop || is_currency(mark) || mark == '=' => Sort::Minor,
        _ => Sort::Symbol,
    }
}

/// What is left of some pieces without their case, spacing and punctuation.
pub(crate) fn key(pieces: &[Piece]) -> String {
    let kept = pieces.iter().filter(|piece| piece.0 != Sort::Punctuation);
    Vec::from_iter(kept.map(|piece| &*piece.1)).join(" ")
}
