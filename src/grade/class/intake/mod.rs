//! From a downloaded class to each student's submission.
//!
//! `download` opens the folder or archive. `roster` decides which `layout` its names follow, and
//! groups its `entry`s by student. `attempts` then picks each student's last attempt. The other
//! modules deal with what only one course system does.

mod attempts;
mod canvas_renames;
mod download;
mod entry;
mod layout;
mod metadata;
mod roster;
mod student;
mod usernames;

pub(crate) use download::Class;
pub(crate) use layout::DownloadLayout;
pub(crate) use metadata::is_receipt;
pub(crate) use student::Identity;
pub(crate) use usernames::UsernameClues;
