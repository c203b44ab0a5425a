//! An instructor's own suite: pages of transcripts.

pub(crate) mod author;
pub(crate) mod judge;
pub(crate) mod reading;
mod suite;

pub(crate) use suite::PageSuite;
