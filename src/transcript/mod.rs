//! The one file format: Markdown whose `console` blocks are dialogues.
//!
//! It serves as handout, test, grading case and saved game. `docs/transcripts.md` defines it.

mod error;
mod marks;
mod page;
mod settings;
mod slips;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::path::PathBuf;

pub(crate) use error::FormatError;
pub(crate) use marks::{
    ANY, ANY_LINES, END_OF_INPUT, Unwritable, WAITING, file_lines, newer_mark, spelled,
};
pub(crate) use page::{Page, block, block_in, fenced, parse};
pub(crate) use settings::{Exit, Format, MatchMode, Settings, SuiteSettings, comment, with_exit};

/// One `console` block, with its name and settings.
#[derive(Clone, Debug, Default, PartialEq)]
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
    /// The place of its own settings comment.
    pub comment: Option<Range<usize>>,
    pub writes: Vec<WrittenFile>,
    /// All of its input, if it comes from a `.in` file and not from a page.
    pub piped: Option<Vec<u8>>,
}

/// A file that a case must leave behind.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct WrittenFile {
    pub name: PathBuf,
    /// Its lines, in the form of [`Event::Output`].
    pub text: String,
    /// Its block's place in the decoded page, fences included.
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
    /// Printed text, with its newlines. Two of these are never adjacent. Where output is
    /// expected, [`ANY`] and [`ANY_LINES`] stand for the wildcards.
    Output(String),
    /// A typed line, without its newline.
    Answer(String),
    Clear,
    /// No answer follows this.
    EndOfInput,
}

impl Dialogue {
    pub(crate) fn push_output(&mut self, text: &str) {
        match self.events.last_mut() {
            Some(Event::Output(earlier)) => earlier.push_str(text),
            _ if text.is_empty() => {}
            _ => self.events.push(Event::Output(text.to_owned())),
        }
    }

    pub(crate) fn ends_input(&self) -> bool {
        self.events.contains(&Event::EndOfInput)
    }

    pub(crate) fn answers(&self) -> impl Iterator<Item = &str> {
        self.events.iter().filter_map(|event| match event {
            Event::Answer(answer) => Some(answer.as_str()),
            _ => None,
        })
    }
}
