//! Splitting a line into words, numbers and other characters. This is the grader's one tokeniser.

use unicode_normalization::char::is_combining_mark;

use super::numbers::number_at;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TokenKind {
    Word,
    /// With its sign, grouping, fraction and exponent.
    Number,
    /// One character of any other sort.
    Other,
}

/// The pieces of a line, which together make it up: `Pay -1,200.50!` gives `Pay`, a space,
/// `-1,200.50` and `!`.
pub(crate) fn tokens(line: &str) -> impl Iterator<Item = (TokenKind, &str)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let (before, rest) = line.split_at(at);
        let first = rest.chars().next()?;
        // In `3-4`, `--4` and `1.2.3`, the mark before the last digit is not part of it.
        let may_start = first.is_ascii_digit()
            || !before.ends_with(|last: char| last.is_alphanumeric() || last == first);
        let (kind, length) = match may_start.then(|| number_at(line, at)).flatten() {
            Some(number) => (TokenKind::Number, number.len()),
            None if is_letter(first) => {
                let is_end = |next: char| !is_letter(next) && !is_combining_mark(next);
                (TokenKind::Word, rest.find(is_end).unwrap_or(rest.len()))
            }
            None if first.is_alphanumeric() => (TokenKind::Word, first.len_utf8()),
            None => (TokenKind::Other, first.len_utf8()),
        };
        at += length;
        Some((kind, &rest[..length]))
    })
}

/// Whether a character joins its neighbours to make a word. Chinese and Japanese have no spaces, so
/// each of their characters counts as a word by itself.
fn is_letter(character: char) -> bool {
    character.is_alphabetic() && !('\u{2E80}'..='\u{9FFF}').contains(&character)
}

/// The runs of letters and the runs of digits in a line: `P1:` gives `P` and `1`.
///
/// This is for output in which every number is a count or a digit, so that marks only separate
/// them. `6,320` gives `6` and `320`, and `score -1` gives `1`, where [`tokens`] reads one number.
pub(crate) fn letter_and_digit_runs(line: &str) -> impl Iterator<Item = &str> {
    let mut rest = line;
    std::iter::from_fn(move || {
        rest = &rest[rest.find(char::is_alphanumeric)?..];
        let is_numeric = rest.starts_with(char::is_numeric);
        let ends = |next: char| !next.is_alphanumeric() || next.is_numeric() != is_numeric;
        let piece;
        (piece, rest) = rest.split_at(rest.find(ends).unwrap_or(rest.len()));
        Some(piece)
    })
}
