//! From a downloaded class to each student's submission.

mod download;
mod entry;
mod layout;
mod records;
mod renames;
mod roster;
mod student;

pub(crate) use download::Class;
pub(crate) use layout::Layout;
pub(crate) use student::{Identity, Student, find_named};
