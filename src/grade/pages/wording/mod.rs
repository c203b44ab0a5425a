//! Marking results apart from wording, by the rule in `docs/results.md`.
//!
//! `learning` builds a suite's `vocabulary`, which says what in a turn is a result. `matching`
//! looks for those results in a run, and `tally` charges for whatever else differs.

mod learning;
mod matching;
mod tally;
mod vocabulary;

pub(super) use tally::{Sifted, mark, sift};
pub(super) use vocabulary::Vocabulary;
