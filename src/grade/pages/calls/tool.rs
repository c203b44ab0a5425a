//! Having a language's own tools read the calls on a page.

use std::ffi::OsString;
use std::path::Path;

use serde::de::DeserializeOwned;

use crate::grade::compare::quoting::tail;
use crate::grade::submission::{Launch, Program, RunOptions, SuppliedFile};
use crate::transcript::{Call, Case, FormatError, Repl};

/// A tool of ours has as long as a build has, in processor seconds.
const SECONDS: f64 = 120.0;

/// A case, after the page that it is on.
pub(crate) type PageCase<'page> = (&'page Path, &'page Case);

/// Every call in one language, those of known mistakes included, each after its page.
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
pub(super) fn ask<Reply: DeserializeOwned>(words: &[&str], input: &str) -> Result<Reply, String> {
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

pub(super) fn unreadable(page: &Path, call: &Call, why: &str) -> FormatError {
    let problem = format!("these calls cannot be read here: {why}");
    FormatError::new(page, Some(call.line), problem)
}

/// `line` is within the call, counted from 1.
pub(super) fn unparsed(page: &Path, call: &Call, line: usize, why: &str) -> FormatError {
    let line = call.line + line.clamp(1, call.source.lines().count()) - 1;
    FormatError::new(page, Some(line), format!("this call does not parse: {why}"))
}

pub(super) fn supplied(name: &str, contents: Vec<u8>) -> SuppliedFile {
    SuppliedFile {
        name: name.into(),
        contents: contents.into(),
        is_executable: false,
    }
}
