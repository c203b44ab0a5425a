//! The one file format: Markdown whose `console` blocks are dialogues, and whose `pycon` and
//! `jshell` blocks are calls.
//!
//! It serves as handout, test, grading case and saved game. `docs/transcripts.md` defines it.

mod calls;
mod error;
mod marks;
mod page;
mod reader;
mod settings;
mod slips;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::path::PathBuf;

pub(crate) use calls::{Call, CallBlock, JAVA_EXCEPTION, Outcome, Repl, TRACEBACK, below_a_call};
pub(crate) use error::FormatError;
pub(crate) use marks::{
    ANY, ANY_LINES, END_OF_INPUT, LITERAL, Unwritable, WAITING, file_lines, newer_mark, spelled,
};
pub(crate) use page::{Page, block, block_in, fenced, has_only_calls, parse};
pub(crate) use settings::{Exit, Format, MatchMode, Settings, SuiteSettings, comment, with_exit};

/// One block, with its name and settings.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Case {
    /// The heading above the block, numbered from the second block under it.
    pub name: String,
    pub settings: Settings,
    /// The block's `$` line, without the `$ `.
    pub command: Option<String>,
    /// Empty in a case of calls.
    pub dialogue: Dialogue,
    pub calls: Option<CallBlock>,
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
    /// The heading of the section in which its step begins.
    pub step_heading: Option<String>,
    /// What programs with known mistakes do in this case. Each one's name is the mistake.
    pub mistakes: Vec<Case>,
}

impl Case {
    /// Empty in a dialogue.
    pub(crate) fn each_call(&self) -> &[Call] {
        self.calls.as_ref().map_or(&[], |block| &block.calls)
    }

    /// Every line that is typed, to the program or to its calls.
    pub(crate) fn answers(&self) -> impl Iterator<Item = &str> {
        let dialogues = self.each_call().iter().map(|call| &call.dialogue);
        (dialogues.chain([&self.dialogue])).flat_map(Dialogue::answers)
    }

    /// Whether this block is typed the same things as `case`, for as long as it goes on asking.
    ///
    /// A known mistake may stop early, as a program does that accepts a bad answer. It may also ask
    /// too often in a call, which then finds that the input has ended.
    fn takes_first_inputs_of(&self, case: &Case) -> bool {
        let starts = |own: &Dialogue, other: &Dialogue, then: Option<&Event>| {
            Vec::from_iter(other.inputs().chain(then)).starts_with(&Vec::from_iter(own.inputs()))
        };
        let mut calls = self.each_call().iter().zip(case.each_call());
        calls.all(|(own, other)| starts(&own.dialogue, &other.dialogue, Some(&Event::EndOfInput)))
            && starts(&self.dialogue, &case.dialogue, None)
    }

    /// Where on its page it ends, together with its files and its known mistakes.
    pub(crate) fn end(&self) -> usize {
        let files = self.writes.iter().map(|file| file.span.end);
        let ends = files.chain(self.mistakes.iter().map(Case::end));
        ends.fold(self.span.end, usize::max)
    }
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

    /// Its answers, and the end of input if it has that.
    pub(crate) fn inputs(&self) -> impl Iterator<Item = &Event> {
        (self.events.iter()).filter(|event| matches!(event, Event::Answer(_) | Event::EndOfInput))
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
