//! Comparing what a program printed with what was expected.
//!
//! `screen` turns output into the lines that a person would see. `pattern` matches one line,
//! `line_matcher` matches many, and `difference` finds and shows the first that is wrong.
//!
//! Marking wording apart needs a looser view: `tokens`, `phrases` and `spelling` read a line's
//! words, and `pairing` says which line was meant to be which.

pub(crate) mod difference;
mod line_matcher;
pub(crate) mod numbers;
mod overwriting;
pub(crate) mod pairing;
pub(crate) mod pattern;
pub(crate) mod phrases;
pub(crate) mod quoting;
pub(crate) mod screen;
pub(crate) mod spelling;
pub(crate) mod tokens;
