//! Marking results apart from wording, by the rule in `docs/results.md`.
//!
//! `learning` compares a suite's cases to build its `vocabulary`, which says what in a turn is a
//! result. `matching` looks for those results in a run. `slips` gives the run its verdict and lists
//! whatever else differs, and `tally` turns those slips into the mark for wording.

mod learning;
mod matching;
mod slips;
mod tally;
mod vocabulary;

pub(super) use slips::{WordingReport, judge_results_and_wording};
pub(super) use tally::mark;
pub(super) use vocabulary::Vocabulary;
