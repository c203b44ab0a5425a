//! The pebble game as an assignment.

mod against_ai;
mod faults;
mod judge;
mod layout;
mod marker;
mod model;
mod picture;
mod replies;
mod scripts;
mod steps;

use super::assignment::{Assignment, starter};
use crate::games::pebble::Pebble;

pub(super) const ASSIGNMENT: Assignment = Assignment {
    game: &Pebble,
    handout: include_str!("../../../docs/pebble.md"),
    lesson: include_str!("../../../docs/lessons/pebble.md"),
    marker: &marker::MARKER,
    settings: &[],
    restrictions: &[],
    starters: &[
        starter!("rust": "src/dice.rs", "src/lib.rs", "src/main.rs", "tests/steps.rs"),
        starter!("java": "NOTES.md", "Pebble.java"),
    ],
};
