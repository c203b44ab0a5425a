//! The built-in suites, on synthetic submissions.

#![cfg(feature = "app")]

mod cases;
mod fixture;
mod mancala;
mod mutation;
mod pairs;
mod pebble;
mod pica_centro;
mod progress;
mod rewording;
mod sample;
mod suites;
#[path = "../support/mod.rs"]
mod support;
