//! What `python` and `java` share: running the language itself to parse a page's calls, and saying
//! where on the page that failed.

use std::ffi::OsString;
use std::path::Path;

use serde::de::DeserializeOwned;

use crate::grade::compare::quoting::tail;
use crate::grade::submission::{Launch, Program, RunOptions, SuppliedFile};
use crate::transcript::{Call, Case, FormatError, Repl};

/// The processor time for parsing a suite's calls, which is as much as a build has.
const SECONDS: f64 = 120.0;

/// The path of a page, and a case on it.
pub(crate) type PageCase<'page> = (&'page Path, &'page Case);

/// Every call in one language, those of known mistakes included, each with the path of its page.
pub(super) fn calls_in<'page>(
    cases: &[PageCase<'page>],
    repl: Repl,
) -> Vec<(&'page Path, &'page Call)> {
    let mut calls = Vec::new();
    for &(page, case) in cases {
        let blocks = [case].into_iter().chain(&case.mistakes);
        let blocks = blocks.flat_map(|block| &block.calls);
        let own = blocks.filter(|block| block.repl == repl);
        calls.extend(own.flat_map(|block| &block.calls).map(|call| (page, call)));
    }
    calls
}

/// Gives a command some input, and reads the JSON that it prints.
pub(super) fn run_for_json<Reply: DeserializeOwned>(
    words: &[&str],
    input: &str,
) -> Result<Reply, String> {
    let options = RunOptions {
        time: Some(SECONDS),
        max_output: Some(256.0),
        ..RunOptions::default()
    };
    let launch = Launch {
        piped: Some(input.as_bytes()),
        ..Launch::default()
    };
    let words = Vec::from_iter(words.iter().map(OsString::from));
    let tool = Program::command(&words, &options).map_err(|why| why.to_string())?;
    let mut running = tool.start(&launch).map_err(|why| why.to_string())?;
    let turn = running.run_to_end();
    serde_json::from_str(&turn.output).map_err(|_| {
        let (name, ending) = (words[0].display(), turn.state.describe());
        format!("{name} {ending}: {}", tail(&turn.errors, 1).trim())
    })
}

/// The error for calls whose language could not be run. It points at the first of them.
pub(super) fn language_error(page: &Path, call: &Call, why: &str) -> FormatError {
    let problem = format!("these calls cannot be read here: {why}");
    FormatError::new(page, Some(call.line), problem)
}

/// The error for a call that does not parse. `line` is within the call, counted from 1.
pub(super) fn syntax_error(page: &Path, call: &Call, line: usize, why: &str) -> FormatError {
    let line = call.line + line.clamp(1, call.source.lines().count()) - 1;
    FormatError::new(page, Some(line), format!("this call does not parse: {why}"))
}

/// A plain file to put in a run's working folder.
pub(super) fn supplied_file(name: &str, contents: Vec<u8>) -> SuppliedFile {
    SuppliedFile {
        name: name.into(),
        contents: contents.into(),
        is_executable: false,
    }
}
