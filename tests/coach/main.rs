//! Explanations, hints, computer opponents and `solve`.

#![cfg(feature = "app")]

mod anywhere;
mod arena;
mod backward;
mod computers;
mod driver;
mod hints;
mod mancala;
mod pebble;
mod pica_centro;
#[allow(dead_code, reason = "only `forced_win` is put to the test")]
#[path = "../../src/games/pebble/coach/race.rs"]
mod race;
mod review;
mod solve;
#[path = "../support/mod.rs"]
mod support;
mod why;

// `race` is private to the crate, so it is compiled again here and finds the rules by this name.
use parlour::games;
