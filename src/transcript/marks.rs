//! The marks inside a block: `<<answer>>`, `<STILL WAITING>`, `<THE SCREEN CLEARS>`, `<LITERAL>`.

use std::mem::take;

use super::{Dialogue, Event};

const WAITING: &str = "<STILL WAITING>";
const CLEARS: &str = "<THE SCREEN CLEARS>";
const LITERAL: &str = "<LITERAL>";

/// A prompt and answer that would read back as something else.
#[derive(Debug, thiserror::Error)]
#[error(
    "a transcript cannot hold {0:?}: an answer cannot start with < or contain << or a line \
     break, and a prompt cannot start with {LITERAL}"
)]
pub(crate) struct Unwritable(String);

/// What one line of a block means.
#[derive(Debug, PartialEq)]
pub(super) enum Line<'text> {
    Output(&'text str),
    Answer(&'text str, &'text str),
    Waiting(&'text str),
    Clear,
}

pub(super) fn classify(line: &str) -> Line<'_> {
    let trimmed = line.trim_end();
    if let Some(output) = line.strip_prefix(LITERAL) {
        Line::Output(output)
    } else if trimmed == CLEARS {
        Line::Clear
    } else if let Some(prompt) = trimmed.strip_suffix(WAITING) {
        Line::Waiting(prompt)
    } else if let Some((prompt, answer)) = answer_mark(trimmed) {
        Line::Answer(prompt, answer)
    } else {
        Line::Output(line)
    }
}

fn answer_mark(line: &str) -> Option<(&str, &str)> {
    line.strip_suffix(">>")?.rsplit_once("<<")
}

impl Dialogue {
    /// Reads the lines of a block. The error is the index of a line after `<STILL WAITING>`.
    pub(super) fn from_lines(lines: &[&str]) -> Result<Self, usize> {
        let mut dialogue = Dialogue::default();
        for (index, line) in lines.iter().enumerate() {
            match classify(line) {
                _ if dialogue.still_waiting && line.trim().is_empty() => {}
                _ if dialogue.still_waiting => return Err(index),
                Line::Output(text) => dialogue.push_output(&format!("{text}\n")),
                Line::Answer(prompt, answer) => {
                    dialogue.push_output(prompt);
                    dialogue.events.push(Event::Answer(answer.to_owned()));
                }
                Line::Waiting(prompt) => {
                    dialogue.push_output(prompt);
                    dialogue.still_waiting = true;
                }
                Line::Clear => dialogue.events.push(Event::Clear),
            }
        }
        Ok(dialogue)
    }

    /// The dialogue with its marks, every line ending in a newline.
    pub(crate) fn to_text(&self) -> Result<String, Unwritable> {
        let mut lines = Vec::new();
        let mut unfinished = String::new();
        for event in &self.events {
            match event {
                Event::Output(text) => {
                    unfinished += text;
                    if let Some((whole, rest)) = unfinished.rsplit_once('\n') {
                        lines.extend(whole.split('\n').map(output_line));
                        unfinished = rest.to_owned();
                    }
                }
                Event::Answer(answer) => {
                    let prompt = take(&mut unfinished);
                    let line = format!("{prompt}<<{answer}>>");
                    lines.push(checked(&line, Line::Answer(&prompt, answer))?);
                }
                Event::Clear => {
                    lines.extend(take(&mut unfinished).lines().map(output_line));
                    lines.push(CLEARS.to_owned());
                }
            }
        }
        if self.still_waiting {
            let line = format!("{unfinished}{WAITING}");
            lines.push(checked(&line, Line::Waiting(&unfinished))?);
        } else {
            lines.extend(unfinished.lines().map(output_line));
        }
        Ok(lines.iter().flat_map(|line| [line, "\n"]).collect())
    }
}

fn output_line(text: &str) -> String {
    if classify(text) == Line::Output(text) {
        text.to_owned()
    } else {
        format!("{LITERAL}{text}")
    }
}

fn checked(line: &str, meaning: Line) -> Result<String, Unwritable> {
    if classify(line) == meaning && !line.contains(['\n', '\r']) {
        Ok(line.to_owned())
    } else {
        Err(Unwritable(line.to_owned()))
    }
}

/// Keeps a first line of output that starts with `$ ` from being read as the block's command.
pub(super) fn guard_first_line(text: String) -> String {
    match text.lines().next().and_then(command) {
        Some(_) => format!("{LITERAL}{text}"),
        None => text,
    }
}

/// The command on a block's first line. `$ <<ls>>` is not one: it is a prompt and its answer.
pub(super) fn command(first_line: &str) -> Option<&str> {
    let is_output = classify(first_line) == Line::Output(first_line);
    first_line.strip_prefix("$ ").filter(|_| is_output)
}
