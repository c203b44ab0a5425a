//! Comparing output: normalise it, compare it, and show a difference.

pub(crate) mod difference;
mod overwriting;
pub(crate) mod pattern;
pub(crate) mod quoting;
pub(crate) mod screen;
pub(crate) mod tokens;
