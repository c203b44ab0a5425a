//! A crash as a student is shown it, whichever language it came from.

use std::fmt;

use super::hints;
use crate::grade::compare::quoting::{self, quote};

/// A trace shows this many of the student's calls: those nearest to the error.
pub(super) const MOST_FRAMES: usize = 3;

/// A line of the student's code. It is shown as `game.py:57 in next_place`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    /// The file's name, without a folder.
    pub file: String,
    pub line: usize,
    /// `None` outside every function.
    pub function: Option<String>,
}

impl Place {
    /// `function` is as Python or Java names it, such as `<module>` or `lambda$main$0`.
    pub(crate) fn new(path: &str, line: usize, function: &str) -> Self {
        let function = function.trim_start_matches("lambda$").split('$').next();
        Place {
            file: path.rsplit(['/', '\\']).next().unwrap_or(path).to_owned(),
            line,
            function: (function.filter(|name| !name.is_empty() && !name.starts_with('<')))
                .map(str::to_owned),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}:{}", quote(&self.file), self.line)?;
        match &self.function {
            Some(function) => write!(formatter, " in {}", quote(function)),
            None => Ok(()),
        }
    }
}

/// An error that nothing caught.
#[derive(Debug)]
pub(crate) struct Crash {
    /// As it was printed, such as `IndexError: list index out of range`.
    pub error: String,
    /// The student's line that is nearest to the error, which may itself be in a library.
    pub place: Option<Place>,
    /// What was printed before the trace.
    pub(super) before: String,
    /// The lines of the trace, with only the student's calls that are nearest to the error.
    pub(super) trace: Vec<String>,
}

impl Crash {
    /// One plain sentence on what the error usually means, if beginners often meet it.
    pub(crate) fn hint(&self) -> Option<&'static str> {
        hints::for_error(&self.error)
    }

    /// The trace, indented and safe to print. If it is shorter than `lines`, the last lines of the
    /// program's earlier output come first, to make up that number.
    pub(crate) fn excerpt(&self, lines: usize) -> String {
        let before = quoting::tail(&self.before, lines.saturating_sub(self.trace.len()));
        let trace = self.trace.iter().map(|line| format!("    {}", quote(line)));
        Vec::from_iter(before.lines().map(str::to_owned).chain(trace)).join("\n")
    }
}
