//! A program's text, made safe and short enough for a message, with nothing in it invisible.

use unicode_normalization::char::is_combining_mark;

use super::screen;

/// How many characters of a long line are shown before the difference, and in all.
const LEAD: usize = 60;
const WIDTH: usize = 160;

/// How many frames of a stack trace are shown.
const FRAMES: usize = 3;

/// One line of a program's output as a message shows it: cut short if it is long, and with
/// invisible characters spelt out, as in `<ESC>`.
pub(crate) fn quote(text: &str) -> String {
    let characters: Vec<char> = text.trim_ascii_end().chars().take(WIDTH + 1).collect();
    excerpt(&characters, None).0.replace("<TAB>", "    ")
}

/// The last `count` lines of some output that are not empty, quoted and indented.
pub(crate) fn tail(output: &str, count: usize) -> String {
    let output = screen::without_codes(output);
    let filled = output.lines().filter(|line| !line.trim().is_empty());
    let lines = with_short_traces(&filled.collect::<Vec<_>>());
    let last = &lines[lines.len().saturating_sub(count)..];
    let quoted = |line: &&str| format!("    {}", quote(&without_thread_id(line)));
    last.iter().map(quoted).collect::<Vec<_>>().join("\n")
}

/// Java and Node name an error above its stack, so a long stack is cut to the program's own top.
fn with_short_traces<'text>(lines: &[&'text str]) -> Vec<&'text str> {
    let is_frame = |line: &str| line.starts_with("\tat ") || line.starts_with("    at ");
    let is_own = |frame: &&str| {
        !["at java.", "at jdk.", "at sun.", "node:"]
            .iter()
            .any(|words| frame.contains(words))
    };
    let mut kept = Vec::new();
    for run in lines.chunk_by(|one, next| is_frame(one) && is_frame(next)) {
        if run.len() <= FRAMES {
            kept.extend(run);
        } else {
            kept.extend(run.iter().copied().filter(is_own).take(FRAMES));
            kept.push("\t...");
        }
    }
    kept
}

/// The line without the thread's id that a Rust panic gives, since that differs on every run.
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

/// The part of a line around `focus`, and the column at which `focus` is shown.
pub(super) fn excerpt(line: &[char], focus: Option<usize>) -> (String, usize) {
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
            // A letter beyond ASCII may look just like another, so the one in focus is numbered.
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

/// A character in words, such as `a tab` or `NO-BREAK SPACE (U+00A0)`.
pub(super) fn character_name(character: Option<&char>) -> String {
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
