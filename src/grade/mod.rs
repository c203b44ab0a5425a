//! Running, judging and marking other people's programs.
//!
//! A [`suite`] has a [`program`] found and built, and then has it [`play`] each case, which is a
//! conversation with one [`run`] of it. The [`judge`] reads both sides as [`screen`] lines and
//! explains their [`difference`]. The result is a [`marksheet`], from which a [`report`] is drawn.

pub(crate) mod author;
pub(crate) mod builtin;
pub(crate) mod class;
pub(crate) mod difference;
mod interrupt;
pub(crate) mod judge;
pub(crate) mod marksheet;
pub(crate) mod options;
pub(crate) mod pages;
pub(crate) mod parallel;
pub(crate) mod play;
pub(crate) mod program;
pub(crate) mod report;
pub(crate) mod run;
pub(crate) mod scratch;
pub(crate) mod screen;
pub(crate) mod suite;
