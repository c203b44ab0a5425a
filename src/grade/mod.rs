//! Running, judging and marking any program against any suite. It knows no game.
//!
//! A [`Grader`] has a [`submission`] found and built, and hands it to a [`Suite`], such as some
//! [`pages`] of transcripts. Each case is one [`run`], whose output the suite can [`compare`] with
//! what it expects. The result is a marksheet, from which each [`report`] is drawn.

pub(crate) mod class;
pub(crate) mod compare;
pub(crate) mod crash;
pub(crate) mod explain;
mod grader;
pub(crate) mod pages;
pub(crate) mod parallel;
pub(crate) mod report;
mod rerun;
pub(crate) mod run;
pub(crate) mod schedule;
pub(crate) mod submission;
mod suite;

pub(crate) use grader::Grader;
pub(crate) use suite::{Selection, Suite, weight};
