//! Reading a Python traceback or a Java stack trace: the error, the student's own line, and what
//! that error usually means.

mod hints;
mod java;
mod python;
#[cfg(test)]
mod tests;
mod trace;

use super::compare::screen;
pub(crate) use trace::{Crash, Place};

/// The last crash in a program's output. `is_own` is given the names of files that are not the
/// language's own, and says which are the student's.
pub(crate) fn read(output: &str, is_own: impl Fn(&str) -> bool) -> Option<Crash> {
    let output = screen::without_codes(output);
    python::read(&output, &is_own).or_else(|| java::read(&output, &is_own))
}
