//! An instructor's own suite: pages of transcripts, or pairs of `.in` and `.out` files.

pub(crate) mod author;
pub(crate) mod builds;
pub(crate) mod calls;
mod doubts;
pub(crate) mod editing;
mod ending;
pub(crate) mod handout;
pub(crate) mod judge;
mod pairs;
mod printable;
pub(crate) mod reading;
pub(crate) mod scenario;
mod steps;
mod suite;
mod supplies;
mod wildcards;
mod wording;

pub(crate) use suite::PageSuite;
