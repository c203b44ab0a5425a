//! The lessons, the starters that `new` writes, and the examples.

#![cfg(feature = "app")]

mod call_values;
mod examples;
mod functions;
mod graphics;
mod languages;
mod lessons;
mod marks;
mod mistakes;
mod mutants;
mod new;
mod project;
mod restrictions;
mod slips;
mod solution;
mod starters;
#[path = "../support/mod.rs"]
mod support;
mod watcher;
