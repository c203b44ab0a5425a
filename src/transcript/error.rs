//! A problem in a file, with its place.

use std::fmt;
use std::path::Path;

/// What is wrong with a page, and where.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) struct FormatError {
    pub file: String,
    pub line: Option<usize>,
    pub problem: String,
}

impl FormatError {
    pub(crate) fn new(file: &Path, line: Option<usize>, problem: impl fmt::Display) -> Self {
        FormatError {
            file: file.display().to_string(),
            line,
            problem: problem.to_string(),
        }
    }
}

impl fmt::Display for FormatError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            Some(line) => write!(formatter, "{}:{line}: {}", self.file, self.problem),
            None => write!(formatter, "{}: {}", self.file, self.problem),
        }
    }
}
