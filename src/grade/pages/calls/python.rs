//! Python's side of calls: having it read a page's calls, and starting the runner.

use std::collections::HashMap;
use std::path::Path;

use serde::Deserialize;

use super::tool::{self, PageCase, supplied};
use super::value::Value;
use crate::grade::pages::judge::expected_turns;
use crate::grade::submission::{PythonModule, SuppliedFile};
use crate::transcript::{ANY, ANY_LINES, Call, FormatError, Repl};

pub(super) const RUNNER: PythonModule = PythonModule {
    file: "parlour_calls.py",
    source: include_str!("parlour_calls.py"),
};

/// The file from which the runner takes its calls, the names of the suite's own files, and the
/// program's first file if we know it.
pub(super) fn request(
    calls: &[Call],
    files: &[SuppliedFile],
    entry: Option<&Path>,
) -> SuppliedFile {
    let sources = Vec::from_iter(calls.iter().map(|call| &call.source));
    let names = Vec::from_iter(files.iter().map(|file| file.name.to_string_lossy()));
    let json = serde_json::json!([
        sources,
        names,
        entry.unwrap_or(Path::new("")).to_string_lossy()
    ])
    .to_string();
    supplied("parlour-calls.json", json.into_bytes())
}

/// The values that calls must return, by each call's source and the text that it ends with.
#[derive(Default)]
pub(super) struct Literals(HashMap<[String; 2], Value>);

#[derive(Deserialize)]
struct Reading {
    /// A line of the call, counted from 1, and what is wrong there.
    error: Option<(usize, String)>,
    literal: Option<Value>,
}

impl Literals {
    /// Has Python parse every `pycon` call and what it expects, with no student's code at hand.
    pub(super) fn read(cases: &[PageCase]) -> Result<Self, FormatError> {
        let calls = tool::calls_in(cases, Repl::Python);
        let Some(&(first_page, first)) = calls.first() else {
            return Ok(Literals::default());
        };
        let keys = Vec::from_iter(calls.iter().map(|(_, call)| key(call)));
        let script = format!("{}\nread_page()", RUNNER.source);
        let input = serde_json::json!(keys).to_string();
        let readings: Vec<Reading> = tool::ask(&["python3", "-ISc", &script], &input)
            .map_err(|why| tool::unreadable(first_page, first, &why))?;
        let mut literals = HashMap::new();
        for (((page, call), key), reading) in calls.into_iter().zip(keys).zip(readings) {
            if let Some((line, why)) = reading.error {
                return Err(tool::unparsed(page, call, line, &why));
            }
            let has_wildcard = key[1].contains([ANY, ANY_LINES]);
            let literal = (reading.literal).filter(|value| !has_wildcard && !value.has_object());
            literals.extend(literal.map(|value| (key, value)));
        }
        Ok(Literals(literals))
    }

    /// The literal below a call, if the call is an expression and ends with one.
    pub(super) fn below(&self, call: &Call) -> Option<&Value> {
        self.0.get(&key(call))
    }
}

fn key(call: &Call) -> [String; 2] {
    let last = expected_turns(&call.dialogue).pop().unwrap_or_default();
    [call.source.clone(), last]
}
