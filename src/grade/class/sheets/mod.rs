//! The spreadsheets that an instructor gives us: `overrides.csv`, and the course system's
//! gradebook, which we fill in as `upload.csv`.

mod formats;
mod gradebook;
mod matching;
mod overrides;
mod person;
pub(super) mod table;
mod upload;

pub(super) use gradebook::Gradebook;
pub(super) use overrides::{Override, Overrides};
pub(super) use person::Person;
pub(super) use upload::{FilledGradebook, Submitter, Uploads};
