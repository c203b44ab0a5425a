//! What a program printed, as the lines that a person would see.

use std::borrow::Cow;

use super::overwriting::{self, control_sequence};
use crate::transcript::MatchMode;

/// The code that the stand-in for `clear` prints.
pub(crate) const CLEAR: &str = "\x1B[H\x1B[2J";

/// This many empty lines in a row clear the screen.
const EMPTY_LINES_TO_CLEAR: usize = 20;

/// Bytes that are not UTF-8 are kept, as the last 256 private-use characters.
const STRAY_BYTES: u32 = 0x10_FF00;

/// One line of what a program printed between two answers.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Line {
    Text(String),
    /// Text with no newline yet, so that the answer is typed beside it. It can only come last.
    Prompt(String),
    Clear,
}

impl Line {
    /// Empty for a clear.
    pub(crate) fn text(&self) -> &str {
        match self {
            Line::Text(text) | Line::Prompt(text) => text,
            Line::Clear => "",
        }
    }

    /// The line in the form that is compared. Two lines from [`lines`] count as the same when this
    /// makes them equal.
    pub(crate) fn normalised(&self, mode: MatchMode) -> Line {
        let text = normal_form(self.text(), mode)
            .iter()
            .map(|kept| kept.1)
            .collect();
        match self {
            Line::Text(_) => Line::Text(text),
            Line::Prompt(_) => Line::Prompt(text),
            Line::Clear => Line::Clear,
        }
    }
}

/// The characters that are compared, each paired with the column that it came from. In `loose` mode
/// they are in lower case, with one space between words.
pub(super) fn normal_form(text: &str, mode: MatchMode) -> Vec<(usize, char)> {
    let characters = text.chars().enumerate();
    if mode != MatchMode::Loose {
        return characters.collect();
    }
    // One capital may become several letters, and which ones may depend on its neighbours.
    let columns = characters.flat_map(|(column, c)| c.to_lowercase().map(move |_| column));
    let lower = text.trim_ascii_end().to_lowercase();
    let mut kept: Vec<(usize, char)> = Vec::new();
    for (column, character) in columns.zip(lower.chars()) {
        if !character.is_ascii_whitespace() {
            kept.push((column, character));
        } else if kept.last().is_some_and(|last| last.1 != ' ') {
            kept.push((column, ' '));
        }
    }
    kept
}

/// One turn's output as lines, without what `mode` ignores (but see [`Line::normalised`]).
///
/// `waiting` says whether an answer comes next. If not, a missing last newline does not matter.
pub(crate) fn lines(output: &str, mode: MatchMode, waiting: bool) -> Vec<Line> {
    let exact = mode == MatchMode::Exact;
    let mut lines = split(output, exact);
    if let Some(last @ Line::Prompt(_)) = lines.last_mut().filter(|_| !waiting) {
        *last = Line::Text(last.text().to_owned());
    }
    let is_blank = |line: &Line| line.text().trim_ascii().is_empty();
    let is_gap = |line: &Line| is_blank(line) && !matches!(line, Line::Prompt(_));
    let mut kept = Vec::new();
    for run in lines.chunk_by(|one, next| is_gap(one) && is_gap(next)) {
        if run.len() >= EMPTY_LINES_TO_CLEAR || run.contains(&Line::Clear) {
            kept.push(Line::Clear);
        } else if exact {
            kept.extend_from_slice(run);
        } else if !is_blank(&run[0]) {
            kept.push(match &run[0] {
                Line::Prompt(text) => Line::Prompt(text.trim_ascii_end().to_owned()),
                line => Line::Text(line.text().trim_ascii_end().to_owned()),
            });
        }
    }
    kept
}

/// Splits output at its clears and line endings. Unless `exact`, it is as a screen would show it.
fn split(output: &str, exact: bool) -> Vec<Line> {
    let mut lines = Vec::new();
    // Adds the lines of the text between two clears. `unfinished` makes a last line that has no
    // newline.
    let mut add = |page: &str, unfinished: fn(String) -> Line, then: Option<Line>| {
        let page = match exact {
            true => Cow::from(
                page.replace("\r\r\n", "\n")
                    .replace("\r\n", "\n")
                    .replace('\r', "\n"),
            ),
            false => overwriting::shown(page),
        };
        lines.extend(
            page.split_inclusive('\n')
                .map(|line| match line.strip_suffix('\n') {
                    Some(text) => Line::Text(text.to_owned()),
                    None => unfinished(line.to_owned()),
                }),
        );
        lines.extend(then);
    };
    let mut start = 0;
    for (at, _) in output.match_indices('\x1B') {
        if at >= start
            && let Some(length) = clear_code_length(&output[at..])
        {
            add(&output[start..at], Line::Text, Some(Line::Clear));
            start = at + length;
        }
    }
    add(&output[start..], Line::Prompt, None);
    lines
}

/// The output as a screen shows it, with no clears, and `\n` for each line ending.
pub(crate) fn without_codes(output: &str) -> String {
    match overwriting::is_plain(output) {
        true => output.to_owned(),
        false => without_colour(output).replace(CLEAR, ""),
    }
}

/// The output as a screen shows it, with [`CLEAR`] for each clear and `\n` for each line ending.
pub(crate) fn without_colour(output: &str) -> String {
    let shown = split(output, false).into_iter().map(|line| match line {
        Line::Text(text) => text + "\n",
        Line::Prompt(text) => text,
        Line::Clear => CLEAR.to_owned(),
    });
    shown.collect()
}

/// The length of the code that `text` starts with, if that clears the screen. It includes any moves
/// to the top corner before and after the clear.
fn clear_code_length(text: &str) -> Option<usize> {
    let (mut length, mut at_top, mut cleared) = (0, false, false);
    // A limit keeps a long run of moves that clear nothing from being read again and again.
    for _ in 0..8 {
        length += match control_sequence(&text[length..]) {
            Some((place, 'H' | 'f', length)) if place.split(';').all(is_first) => {
                at_top = true;
                length
            }
            Some((part, 'J', length)) if at_top || matches!(part, "2" | "3") => {
                cleared = true;
                length
            }
            _ if text[length..].starts_with("\x1Bc") => {
                cleared = true;
                2
            }
            _ => break,
        };
    }
    cleared.then_some(length)
}

/// Whether a code's row or column is the first. Terminals read an empty one and 0 as 1.
fn is_first(coordinate: &str) -> bool {
    matches!(coordinate, "" | "0" | "1")
}

/// Decodes UTF-8, keeping any other byte in a form that [`stray_byte`] recognises.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text += chunk.valid();
        let kept = |byte: &u8| char::from_u32(STRAY_BYTES + u32::from(*byte));
        text.extend(chunk.invalid().iter().filter_map(kept));
    }
    text
}

/// The byte that a character stands for, if it was not UTF-8.
pub(crate) fn stray_byte(character: char) -> Option<u8> {
    u8::try_from(u32::from(character).checked_sub(STRAY_BYTES)?).ok()
}
