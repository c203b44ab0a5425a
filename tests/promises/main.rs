//! What the first release promised to programs: its API, its flags and its machine-read output.
//!
//! A failure here means that somebody's program has stopped working. Add to these tests when a
//! release adds something, but never change what they already ask for.

#[cfg(all(feature = "app", unix))]
mod desk;
#[cfg(feature = "app")]
mod flags;
#[cfg(all(feature = "app", unix))]
mod gradebook;
mod library;
#[cfg(feature = "app")]
mod menu;
mod mistake_ids;
#[cfg(all(feature = "app", unix))]
mod reports;
mod rules;
#[cfg(feature = "app")]
#[path = "../support/mod.rs"]
mod support;
mod traits;
