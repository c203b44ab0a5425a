//! The solutions in `solutions/`. Each line starts with the step in which a student would write it,
//! so one file gives the program as it stands after any step. A line that starts `4-5|` is a stand-in,
//! written in step 4 and gone after step 5.

use std::fs;
use std::ops::RangeInclusive;

use crate::support::project;

pub(crate) struct Solution(String);

impl Solution {
    pub(crate) fn of(game: &str) -> Self {
        let path = project(&format!("tests/course/solutions/{game}.txt"));
        Solution(fs::read_to_string(path).unwrap())
    }

    /// Every line of code, with the step that writes it.
    pub(crate) fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        self.spans().map(|(steps, code)| (*steps.start(), code))
    }

    /// Every line of code, with the steps after which the program has it.
    fn spans(&self) -> impl Iterator<Item = (RangeInclusive<usize>, &str)> {
        let lines = self.0.lines().filter_map(|line| line.split_once("| "));
        lines.map(|(steps, code)| match steps.split_once('-') {
            Some((first, last)) => (first.parse().unwrap()..=last.parse().unwrap(), code),
            None => (steps.parse().unwrap()..=usize::MAX, code),
        })
    }

    pub(crate) fn last_step(&self) -> usize {
        self.lines().map(|(step, _)| step).max().unwrap()
    }

    /// The starter's source with steps 1 to `last` written in.
    pub(crate) fn fill(&self, starter: &str, last: usize) -> String {
        let written = self.spans().filter(|(steps, _)| steps.contains(&last));
        let code: String = written.map(|(_, code)| format!("{code}\n")).collect();
        let mut source = starter.to_owned();
        for function in code.split_inclusive(END_OF_FUNCTION) {
            let signature = function.lines().next().unwrap();
            let start = (source.find(signature))
                .unwrap_or_else(|| panic!("the starter has no {signature:?}"));
            let length = source[start..].find(END_OF_FUNCTION).unwrap() + END_OF_FUNCTION.len();
            source.replace_range(start..start + length, function);
        }
        source
    }
}

const END_OF_FUNCTION: &str = "\n}\n";
