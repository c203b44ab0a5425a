//! The marks inside a block, such as `<<answer>>`, `<STILL WAITING>` and `<ANY>`.

use std::mem::take;

use super::{Dialogue, Event, Format};

pub(crate) const WAITING: &str = "<STILL WAITING>";
const CLEARS: &str = "<THE SCREEN CLEARS>";
pub(crate) const LITERAL: &str = "<LITERAL>";

pub(crate) const END_OF_INPUT: &str = "<END OF INPUT>";
const ANY_MARK: &str = "<ANY>";
const ANY_LINES_MARK: &str = "<ANY LINES>";

/// The wildcards, once read. Unicode reserves these two for a program's own use, so no text has them.
pub(crate) const ANY: char = '\u{FDD0}';
pub(crate) const ANY_LINES: char = '\u{FDD1}';

/// Expected output with its wildcards as they are written.
pub(crate) fn spelled(text: &str) -> String {
    (text.replace(ANY, ANY_MARK)).replace(ANY_LINES, ANY_LINES_MARK)
}

/// The mark of format 2 that is in some text, if there is one.
pub(crate) fn newer_mark(text: &str) -> Option<&'static str> {
    let marks = [END_OF_INPUT, ANY_MARK, ANY_LINES_MARK];
    marks.into_iter().find(|mark| text.contains(mark))
}

/// A line that would read back as something else.
#[derive(Debug, thiserror::Error)]
#[error(
    "a transcript cannot hold {0:?}: an answer cannot start with < or contain << or a line \
     break, and a prompt cannot start with {LITERAL} or contain a mark"
)]
pub(crate) struct Unwritable(String);

/// What one line of a block means.
#[derive(Debug, PartialEq)]
enum Line<'text> {
    Output(String),
    Answer(String, &'text str),
    Waiting(String),
    EndOfInput(String),
    Clear,
}

/// The error says how a mark is malformed, which none can be in format 1.
fn classify(line: &str, format: Format) -> Result<Line<'_>, String> {
    let trimmed = line.trim_end();
    let is_new = format >= Format::Two;
    let printed = |text: &str| match is_new {
        true => with_wildcards(text),
        false => Ok(text.to_owned()),
    };
    Ok(if let Some(output) = line.strip_prefix(LITERAL) {
        Line::Output(output.to_owned())
    } else if trimmed == CLEARS {
        Line::Clear
    } else if is_new && trimmed.trim_start() == ANY_LINES_MARK {
        Line::Output(ANY_LINES.to_string())
    } else if let Some(prompt) = trimmed.strip_suffix(WAITING) {
        Line::Waiting(printed(prompt)?)
    } else if let Some(prompt) = trimmed.strip_suffix(END_OF_INPUT).filter(|_| is_new) {
        Line::EndOfInput(printed(prompt)?)
    } else if let Some((prompt, answer)) = answer_mark(trimmed) {
        if is_new && format!("<{answer}>") == END_OF_INPUT {
            return Err(format!("write {END_OF_INPUT} with one pair of brackets"));
        }
        Line::Answer(printed(prompt)?, answer)
    } else {
        Line::Output(printed(line)?)
    })
}

pub(super) fn answer_mark(line: &str) -> Option<(&str, &str)> {
    line.strip_suffix(">>")?.rsplit_once("<<")
}

/// Anything else that looks like a mark is refused: as output, it would fail every program.
fn with_wildcards(text: &str) -> Result<String, String> {
    let text = text.replace(ANY_MARK, &ANY.to_string());
    for rest in text.split('<').skip(1) {
        let inside = rest.split('>').next().unwrap_or_default();
        let letters = inside.to_uppercase().replace([' ', '_', '-'], "");
        let advice = match letters.as_str() {
            "ANY" => format!("write {ANY_MARK}"),
            "ANYLINE" | "ANYLINES" => format!("write {ANY_LINES_MARK} on a line of its own"),
            "ENDOFINPUT" | "ENDOFFILE" | "ENDINPUT" => {
                format!("write {END_OF_INPUT} at the end of a line")
            }
            _ => continue,
        };
        return Err(format!(
            "this mark is malformed: {advice}, or start the line with {LITERAL} if it is output"
        ));
    }
    Ok(text)
}

impl Dialogue {
    /// Reads the lines of a block. The error has the index of a line, and what is wrong with it.
    pub(super) fn from_lines(lines: &[&str], format: Format) -> Result<Self, (usize, String)> {
        let mut dialogue = Dialogue::default();
        let mut has_ended = false;
        for (index, line) in lines.iter().enumerate() {
            match classify(line, format).map_err(|why| (index, why))? {
                _ if dialogue.still_waiting && line.trim().is_empty() => {}
                _ if dialogue.still_waiting => {
                    return Err((index, format!("nothing can follow {WAITING}")));
                }
                Line::Output(text) => dialogue.push_output(&format!("{text}\n")),
                Line::Clear => dialogue.events.push(Event::Clear),
                _ if has_ended => {
                    return Err((index, format!("only output can follow {END_OF_INPUT}")));
                }
                Line::Answer(prompt, answer) => {
                    dialogue.push_output(&prompt);
                    dialogue.events.push(Event::Answer(answer.to_owned()));
                }
                Line::Waiting(prompt) => {
                    dialogue.push_output(&prompt);
                    dialogue.still_waiting = true;
                }
                Line::EndOfInput(prompt) => {
                    dialogue.push_output(&prompt);
                    dialogue.events.push(Event::EndOfInput);
                    has_ended = true;
                }
            }
        }
        Ok(dialogue)
    }

    /// The dialogue with its marks in format 1, every line ending in a newline.
    pub(crate) fn to_text(&self) -> Result<String, Unwritable> {
        self.to_text_in(Format::One)
    }

    pub(crate) fn to_text_in(&self, format: Format) -> Result<String, Unwritable> {
        let output_line = |text| output_line(text, format);
        let checked = |line: String, meaning: Line| match classify(&line, format) == Ok(meaning)
            && !line.contains(['\n', '\r'])
        {
            true => Ok(line),
            false => Err(Unwritable(line)),
        };
        let mut lines = Vec::new();
        let mut unfinished = String::new();
        for event in &self.events {
            match event {
                Event::Output(text) => {
                    unfinished += text;
                    if let Some((whole, rest)) = unfinished.rsplit_once('\n') {
                        lines.extend(whole.split('\n').map(str::to_owned).map(output_line));
                        unfinished = rest.to_owned();
                    }
                }
                Event::Answer(answer) => {
                    let line = format!("{}<<{answer}>>", spelled(&unfinished));
                    lines.push(checked(line, Line::Answer(take(&mut unfinished), answer))?);
                }
                Event::EndOfInput => {
                    let line = spelled(&unfinished) + END_OF_INPUT;
                    lines.push(checked(line, Line::EndOfInput(take(&mut unfinished)))?);
                }
                Event::Clear => {
                    lines.extend(
                        (!unfinished.is_empty()).then(|| output_line(take(&mut unfinished))),
                    );
                    lines.push(CLEARS.to_owned());
                }
            }
        }
        if self.still_waiting {
            lines.push(checked(
                spelled(&unfinished) + WAITING,
                Line::Waiting(unfinished),
            )?);
        } else if !unfinished.is_empty() {
            lines.push(output_line(unfinished));
        }
        Ok(lines.iter().flat_map(|line| [line, "\n"]).collect())
    }
}

fn output_line(text: String, format: Format) -> String {
    let line = spelled(&text);
    match classify(&line, format) == Ok(Line::Output(text)) {
        true => line,
        false => format!("{LITERAL}{line}"),
    }
}

/// Reads the lines of a file's block, in which only the wildcards and `<LITERAL>` are marks.
pub(super) fn file_text(lines: &[&str]) -> Result<String, (usize, String)> {
    let read = |(index, line): (usize, &&str)| match classify(line, Format::Two) {
        Ok(Line::Output(text)) => Ok(text + "\n"),
        Ok(_) => Ok(format!("{line}\n")),
        Err(why) => Err((index, why)),
    };
    lines.iter().enumerate().map(read).collect()
}

/// The lines of a block that reads back as this file.
pub(crate) fn file_lines(text: &str) -> String {
    let written = |line: &str| output_line(line.to_owned(), Format::Two) + "\n";
    text.lines().map(written).collect()
}

/// Keeps a first line of output that starts with `$ ` from being read as the block's command.
pub(super) fn guard_first_line(text: String, format: Format) -> String {
    match text.lines().next().and_then(|first| command(first, format)) {
        Some(_) => format!("{LITERAL}{text}"),
        None => text,
    }
}

/// The command on a block's first line. `$ <<ls>>` is not one: it is a prompt and its answer.
pub(super) fn command(first_line: &str, format: Format) -> Option<&str> {
    let is_output = matches!(classify(first_line, format), Ok(Line::Output(_)));
    first_line.strip_prefix("$ ").filter(|_| is_output)
}
