//! `check`, `record` and `refresh`, on small real programs. Those in `sh` need nothing installed.

#![cfg(feature = "app")]
#![cfg(target_os = "linux")]

mod authoring;
mod clean_up;
mod comparing;
mod confinement;
mod elsewhere;
mod fallback;
mod formats;
mod gradescope;
mod lab;
mod languages;
mod limits;
mod steadiness;
mod suites;
#[path = "../support/mod.rs"]
mod support;
mod verdicts;
mod watching;
