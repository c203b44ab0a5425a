//! Python's side of calls: having it read a page's calls, and starting the runner.

use std::collections::HashMap;
use std::path::Path;

use serde::Deserialize;

use super::tool::{self, PageCase, supplied_file};
use super::value::PythonValue;
use crate::grade::pages::judge::expected_turns;
use crate::grade::submission::{PythonModule, SuppliedFile};
use crate::transcript::{ANY, ANY_LINES, Call, FormatError, Repl};

/// The script that makes the calls, in place of the student's program.
pub(super) const RUNNER: PythonModule = PythonModule {
    file: "parlour_calls.py",
    source: include_str!("parlour_calls.py"),
};

/// The file that tells the runner what to do. It holds the calls, the names of the files that the
/// suite supplies, and the program's main file if that is known.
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
    supplied_file("parlour-calls.json", json.into_bytes())
}

/// The values that Python calls must return. Where a page shows a literal such as `{'a': 1}` below
/// a call, values are compared and not text, so that the order of a dict or a set does not matter.
#[derive(Default)]
pub(super) struct Literals(HashMap<CallKey, PythonValue>);

/// A call's source, and the text that the page shows after the call's last input.
type CallKey = (String, String);

/// What `read_page` in the runner says of one call.
#[derive(Deserialize)]
struct ParsedCall {
    /// A line of the call, counted from 1, and what is wrong there.
    error: Option<(usize, String)>,
    literal: Option<PythonValue>,
}

impl Literals {
    /// Has Python parse every `pycon` call and what it expects. No student's code is run.
    pub(super) fn read(cases: &[PageCase]) -> Result<Self, FormatError> {
        let calls = tool::calls_in(cases, Repl::Python);
        let Some(&(first_page, first)) = calls.first() else {
            return Ok(Literals::default());
        };
        let keys = Vec::from_iter(calls.iter().map(|(_, call)| key(call)));
        let script = format!("{}\nread_page()", RUNNER.source);
        let input = serde_json::json!(keys).to_string();
        let replies: Vec<ParsedCall> = tool::run_for_json(&["python3", "-ISc", &script], &input)
            .map_err(|why| tool::language_error(first_page, first, &why))?;
        let mut literals = HashMap::new();
        for (((page, call), key), parsed) in calls.into_iter().zip(keys).zip(replies) {
            if let Some((line, why)) = parsed.error {
                return Err(tool::syntax_error(page, call, line, &why));
            }
            let has_wildcard = key.1.contains([ANY, ANY_LINES]);
            let literal =
                (parsed.literal).filter(|value| !has_wildcard && !value.contains_non_literal());
            literals.extend(literal.map(|value| (key, value)));
        }
        Ok(Literals(literals))
    }

    /// The literal below a call, if the call is an expression and ends with one.
    pub(super) fn below(&self, call: &Call) -> Option<&PythonValue> {
        self.0.get(&key(call))
    }
}

fn key(call: &Call) -> CallKey {
    let last = expected_turns(&call.dialogue).pop().unwrap_or_default();
    (call.source.clone(), last)
}
