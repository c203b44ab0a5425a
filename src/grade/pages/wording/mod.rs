//! Marking results apart from wording, with no markup to say which is which.
//!
//! `vocabulary` learns that from the cases, `sifting` applies it to a run, and `tally` gives the mark.

mod sifting;
mod tally;
mod vocabulary;

pub(super) use sifting::{Sifted, sift};
pub(super) use tally::mark;
pub(super) use vocabulary::Vocabulary;
