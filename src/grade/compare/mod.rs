//! Comparing output: normalise it, compare it, and show a difference.

pub(crate) mod difference;
pub(crate) mod numbers;
mod overwriting;
pub(crate) mod pairing;
pub(crate) mod pattern;
pub(crate) mod phrases;
pub(crate) mod quoting;
mod readings;
pub(crate) mod screen;
pub(crate) mod spelling;
pub(crate) mod tokens;
