//! An instructor's own suite: pages of transcripts, or pairs of `.in` and `.out` files.
//!
//! `reading` loads one as a list of `scenario`s. To mark a program, `suite` plays each, has `judge`,
//! `wording` or `calls` compare the run with its case, and adds up the marksheet. `author` and
//! `editing` write cases from a solution's runs, and `handout` makes the students' copy.

pub(crate) mod author;
pub(crate) mod builds;
pub(crate) mod calls;
pub(crate) mod editing;
mod ending;
pub(crate) mod handout;
mod hidden_cases;
pub(crate) mod judge;
mod outside_causes;
mod pairs;
mod printable;
pub(crate) mod reading;
pub(crate) mod scenario;
mod scoring;
mod steps;
mod suite;
mod supplied_files;
mod wildcards;
mod wording;

pub(crate) use suite::PageSuite;
