//! What has been promised to programs: the API, the commands, their flags and exit codes, the
//! files that they write, and all output that a machine reads.
//!
//! A failure here means that somebody's program has stopped working. Add to these tests when a
//! release adds something, but never change what they already ask for.

#[cfg(all(feature = "app", unix))]
mod desk;
#[cfg(all(feature = "app", unix))]
mod exit_codes;
#[cfg(all(feature = "app", unix))]
mod files;
#[cfg(feature = "app")]
mod flags;
#[cfg(all(feature = "app", unix))]
mod gradebook;
mod library;
#[cfg(feature = "app")]
mod menu;
mod mistake_ids;
#[cfg(all(feature = "app", unix))]
mod repl;
#[cfg(all(feature = "app", unix))]
mod reports;
mod rules;
#[cfg(all(feature = "app", unix))]
mod steps;
#[cfg(feature = "app")]
#[path = "../support/mod.rs"]
mod support;
mod traits;
