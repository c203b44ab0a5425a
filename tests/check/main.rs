//! `check`, `record` and `refresh`, on small real programs. Those in `sh` need nothing installed.

#![cfg(feature = "app")]
#![cfg(target_os = "linux")]

mod assignments;
mod authoring;
mod calls;
mod clean_up;
mod comparing;
mod confinement;
mod crashes;
mod elsewhere;
mod fallback;
mod format_2;
mod formats;
mod gradescope;
mod handouts;
mod lab;
mod languages;
mod limits;
mod newer;
mod pairs;
mod programs;
mod recording;
mod results;
mod slips;
mod steadiness;
mod suites;
#[path = "../support/mod.rs"]
mod support;
mod verdicts;
mod warm;
mod watching;
mod wording;
