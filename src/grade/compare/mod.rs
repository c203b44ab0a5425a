//! Comparing output: normalise it, compare it, and show a difference.

pub(crate) mod difference;
pub(crate) mod quoting;
pub(crate) mod screen;
