//! From a downloaded class to each student's submission.

mod attempts;
mod download;
mod entry;
mod layout;
mod records;
mod renames;
mod roster;
mod student;
mod usernames;

pub(crate) use download::Class;
pub(crate) use layout::Layout;
pub(crate) use records::is_receipt;
pub(crate) use student::Identity;
pub(crate) use usernames::Clues;
