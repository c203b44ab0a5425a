//! The spreadsheets that an instructor gives us.

mod gradebook;
mod matching;
mod overrides;
mod person;
mod systems;
pub(super) mod table;
mod upload;

pub(super) use gradebook::Gradebook;
pub(super) use overrides::{Override, Overrides};
pub(super) use person::Person;
pub(super) use upload::{Filled, Submitter, Uploads};
