//! The spreadsheets that an instructor gives us.

mod gradebook;
mod matching;
mod overrides;
mod systems;
pub(super) mod table;

pub(super) use gradebook::{Filled, Gradebook};
pub(super) use overrides::{Override, Overrides};
