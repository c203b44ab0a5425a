//! Finding where two outputs part, and showing it so that they never look the same.

use unicode_normalization::char::is_combining_mark;

use super::screen::{self, Line};
use crate::transcript::MatchMode;

/// How many characters of a long line are shown before the difference, and in all.
const LEAD: usize = 60;
const WIDTH: usize = 160;

/// The first pair of lines that differ. `None` is a side that has run out.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Difference {
    pub expected: Option<Line>,
    pub actual: Option<Line>,
    /// Where `actual` is among the lines that were compared.
    pub index: usize,
}

/// Compares one turn's lines. A clear that was not expected counts only in `exact` mode, since
/// elsewhere it is no more than empty lines.
pub(crate) fn first(expected: &[Line], actual: &[Line], mode: MatchMode) -> Option<Difference> {
    let mut wanted = expected.iter().peekable();
    for (index, line) in actual.iter().enumerate() {
        let matched = wanted.next_if(|next| next.matches(line, mode)).is_some();
        if !matched && (*line != Line::Clear || mode == MatchMode::Exact) {
            return Some(Difference {
                expected: wanted.next().cloned(),
                actual: Some(line.clone()),
                index,
            });
        }
    }
    wanted.next().map(|missing| Difference {
        expected: Some(missing.clone()),
        actual: None,
        index: actual.len(),
    })
}

/// An `expected:` line, an `actual:` line, a mark under the difference and a word about it.
pub(crate) fn show(expected: Option<&Line>, actual: Option<&Line>, mode: MatchMode) -> String {
    let pair = |expected: &str, actual: &str| format!("expected: {expected}\n  actual: {actual}");
    let has_text = |line: &&Line| !line.text().is_empty();
    let (Some(wanted), Some(got)) = (expected.filter(has_text), actual.filter(has_text)) else {
        let is_empty = |line: Option<&Line>| line.is_none_or(|line| !has_text(&line));
        let why = match is_empty(expected) {
            true if expected == Some(&Line::Clear) => "The screen should have been cleared here.",
            true if !is_empty(actual) => "This line should not be here.",
            false => "This line is missing.",
            true => "Empty lines and clears count when matching exactly.",
        };
        return format!("{}\n{why}", pair(&whole(expected), &whole(actual)));
    };
    if Line::Text(wanted.text().into()).matches(&Line::Text(got.text().into()), mode) {
        let (wanted_place, got_place, advice) = match wanted {
            Line::Prompt(_) => ("<<answer>>", "<NEW LINE>", "should not end with a newline"),
            _ => ("<NEW LINE>", "<<answer>>", "should end with a newline"),
        };
        let (wanted, got) = (whole(expected) + wanted_place, whole(actual) + got_place);
        return format!("{}\nThis line {advice}.", pair(&wanted, &got));
    }

    let [wanted, got] = [wanted, got].map(|line| line.text().chars().collect::<Vec<char>>());
    let (wanted_at, got_at) = parting(&wanted, &got, mode);
    let (wanted_text, _) = excerpt(&wanted, Some(wanted_at));
    let (got_text, column) = excerpt(&got, Some(got_at));
    format!(
        "{}\n{}^\nColumn {} should be {}, but is {}.",
        pair(&wanted_text, &got_text),
        " ".repeat("  actual: ".len() + column),
        got_at + 1,
        name(wanted.get(wanted_at)),
        name(got.get(got_at)),
    )
}

/// One line of a program's output, made safe and short enough for a message.
pub(crate) fn quote(text: &str) -> String {
    let characters: Vec<char> = text.trim_ascii_end().chars().take(WIDTH + 1).collect();
    excerpt(&characters, None).0.replace("<TAB>", "    ")
}

/// The last `count` lines of some output that are not empty, quoted and indented.
pub(crate) fn tail(output: &str, count: usize) -> String {
    let output = screen::without_codes(output);
    let filled = output.lines().rev().filter(|line| !line.trim().is_empty());
    let quoted = |line| format!("    {}", quote(&without_thread_id(line)));
    let mut lines: Vec<String> = filled.take(count).map(quoted).collect();
    lines.reverse();
    lines.join("\n")
}

/// Rust's panics give the thread's id, which differs on every run.
fn without_thread_id(line: &str) -> String {
    let parts = line.split_once("' (").and_then(|(before, rest)| {
        let (id, after) = rest.split_once(") ")?;
        (before.contains("thread '") && id.parse::<u32>().is_ok()).then_some((before, after))
    });
    parts.map_or_else(
        || line.to_owned(),
        |(before, after)| format!("{before}' {after}"),
    )
}

fn whole(line: Option<&Line>) -> String {
    match line {
        None => "(nothing more)".to_owned(),
        Some(Line::Clear) => "<THE SCREEN CLEARS>".to_owned(),
        Some(line) if line.text().is_empty() => "(an empty line)".to_owned(),
        Some(line) => excerpt(&line.text().chars().collect::<Vec<_>>(), None).0,
    }
}

/// The first place in each line where they differ in a way that counts.
fn parting(expected: &[char], actual: &[char], mode: MatchMode) -> (usize, usize) {
    let loose = mode == MatchMode::Loose;
    let spaces = |text: &[char]| {
        text.iter()
            .take_while(|c| loose && c.is_ascii_whitespace())
            .count()
    };
    let (mut left, mut right) = (spaces(expected), spaces(actual));
    while let (Some(one), Some(other)) = (expected.get(left), actual.get(right)) {
        let gaps = (spaces(&expected[left..]), spaces(&actual[right..]));
        if gaps.0 > 0 && gaps.1 > 0 {
            (left, right) = (left + gaps.0, right + gaps.1);
        } else if one == other || (loose && one.to_lowercase().eq(other.to_lowercase())) {
            (left, right) = (left + 1, right + 1);
        } else {
            break;
        }
    }
    (left, right)
}

/// The part of a line around `focus`, and the column at which `focus` is shown.
fn excerpt(line: &[char], focus: Option<usize>) -> (String, usize) {
    let start = focus.unwrap_or(0).saturating_sub(LEAD);
    let trailing_spaces = line
        .iter()
        .rposition(|c| *c != ' ')
        .map_or(0, |last| last + 1);
    let mut shown = String::from(if start > 0 { "..." } else { "" });
    let mut column = None;
    for (index, &character) in line.iter().enumerate().skip(start).take(WIDTH) {
        let in_focus = Some(index) == focus;
        if in_focus {
            column = Some(shown.chars().count());
        }
        match (character, screen::stray_byte(character)) {
            (_, Some(byte)) => shown += &format!("<BYTE {byte:02X}>"),
            (' ', _) if index >= trailing_spaces => shown += "<SPACE>",
            ('\t', _) => shown += "<TAB>",
            ('\x1B', _) => shown += "<ESC>",
            // Any letter beyond ASCII may have a double, so where it matters we give its number.
            _ if is_invisible(character) || (in_focus && !character.is_ascii()) => {
                shown += &format!("<U+{:04X}>", u32::from(character));
            }
            _ => shown.push(character),
        }
    }
    let column = column.unwrap_or_else(|| shown.chars().count());
    if line.len() > start + WIDTH {
        shown += "...";
    }
    (shown, column)
}

fn is_invisible(character: char) -> bool {
    // Rust's own debug output escapes what has no shape: controls, odd spaces, joiners and so on.
    let unprintable = character.escape_debug().len() > 2 && !is_combining_mark(character);
    character.is_control() || unprintable
}

fn name(character: Option<&char>) -> String {
    let Some(&character) = character else {
        return "the end of the line".to_owned();
    };
    let number = u32::from(character);
    match (character, screen::stray_byte(character)) {
        (_, Some(byte)) => format!("the byte {byte:02X}, which is not UTF-8"),
        (' ', _) => "a space".to_owned(),
        ('\t', _) => "a tab".to_owned(),
        ('\x1B', _) => "the start of a terminal code".to_owned(),
        ('"', _) => "'\"'".to_owned(),
        _ if character.is_ascii_graphic() => format!("\"{character}\""),
        _ => match unicode_names2::name(character) {
            Some(name) => format!("{name} (U+{number:04X})"),
            None => format!("the character U+{number:04X}"),
        },
    }
}
