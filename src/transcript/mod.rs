//! The one file format: Markdown whose `console` blocks are dialogues.
//!
//! It serves as handout, test, grading case and saved game. `docs/transcripts.md` defines it.

mod marks;
mod page;
mod settings;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub(crate) use marks::Unwritable;
pub(crate) use page::{FormatError, block, parse, read};
pub(crate) use settings::{MatchMode, Settings};

/// One `console` block, with its name and settings.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Case {
    /// The heading above the block, numbered from the second block under it.
    pub name: String,
    pub settings: Settings,
    /// The block's `$` line, without the `$ `.
    pub command: Option<String>,
    pub dialogue: Dialogue,
    /// The line of the file where the dialogue starts, counted from 1.
    pub line: usize,
    /// The line of the settings comment, or of the opening fence if there is none.
    pub settings_line: usize,
    /// The block's place in the decoded page, fences included.
    pub span: Range<usize>,
}

/// Everything that was printed and typed, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Dialogue {
    pub events: Vec<Event>,
    /// Whether it ends with the program waiting for an answer, rather than with its exit.
    pub still_waiting: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    /// Printed text, with its newlines. Two of these are never adjacent.
    Output(String),
    /// A typed line, without its newline.
    Answer(String),
    Clear,
}

impl Dialogue {
    pub(crate) fn push_output(&mut self, text: &str) {
        match self.events.last_mut() {
            Some(Event::Output(earlier)) => earlier.push_str(text),
            _ if text.is_empty() => {}
            _ => self.events.push(Event::Output(text.to_owned())),
        }
    }

    pub(crate) fn answers(&self) -> impl Iterator<Item = &str> {
        self.events.iter().filter_map(|event| match event {
            Event::Answer(answer) => Some(answer.as_str()),
            _ => None,
        })
    }
}
