//! The solutions in `solutions/`. Each line starts with the step in which a student would write it,
//! so one file gives the program as it stands after any step. A line that starts `4-5|` is a stand-in,
//! written in step 4 and gone after step 5.

use std::fs;
use std::ops::RangeInclusive;

use crate::support::project;

pub(crate) struct Solution(String);

impl Solution {
    /// `name` is a game, and then its language unless that is Rust.
    pub(crate) fn of(name: &str) -> Self {
        let path = project(&format!("tests/course/solutions/{name}.txt"));
        Solution(fs::read_to_string(path).unwrap())
    }

    /// Every line of code, with the step that writes it.
    pub(crate) fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        spans(&self.0).map(|(steps, code)| (*steps.start(), code))
    }

    pub(crate) fn last_step(&self) -> usize {
        self.lines().map(|(step, _)| step).max().unwrap()
    }

    /// The starter's source with steps 1 to `last` written in.
    pub(crate) fn fill(&self, starter: &str, last: usize) -> String {
        let mut source = starter.to_owned();
        for function in self.0.split("\n\n") {
            let written = spans(function).filter(|(steps, _)| steps.contains(&last));
            let lines: Vec<&str> = written.map(|(_, code)| code).collect();
            let Some((signature, body)) = lines.split_first() else {
                continue;
            };
            let body = body.strip_suffix(&["}"]).unwrap_or(body);
            let start = (source.find(signature))
                .unwrap_or_else(|| panic!("the starter has no {signature:?}"));
            let stub = start + source[start..].find(STUB).unwrap();
            let from = source[..stub].rfind('\n').unwrap() + 1;
            let to = stub + source[stub..].find('\n').unwrap();
            source.replace_range(from..to, &body.join("\n"));
        }
        source
    }
}

/// In every language, this is on the line that stands in for a function's body.
pub(crate) const STUB: &str = "(\"step ";

/// Every line of code, with the steps after which the program has it.
fn spans(text: &str) -> impl Iterator<Item = (RangeInclusive<usize>, &str)> {
    let lines = text.lines().filter_map(|line| line.split_once("| "));
    lines.map(|(steps, code)| match steps.split_once('-') {
        Some((first, last)) => (first.parse().unwrap()..=last.parse().unwrap(), code),
        None => (steps.parse().unwrap()..=usize::MAX, code),
    })
}
