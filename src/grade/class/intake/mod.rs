//! From a downloaded class to each student's submission.

mod download;
mod roster;

pub(crate) use download::Class;
pub(crate) use roster::Student;
