//! The pebble game as an assignment.

mod against_ai;
mod faults;
mod marker;
mod model;
mod reading;
mod scripts;
mod terms;

use super::assignment::Assignment;
use crate::games::pebble::Pebble;

pub(super) const ASSIGNMENT: Assignment = Assignment {
    game: &Pebble,
    handout: include_str!("../../../docs/pebble.md"),
    lesson: include_str!("../../../docs/lessons/pebble.md"),
    marker: &marker::PebbleMarker,
    settings: &[],
    restrictions: &[],
    starter: &[
        ("src/dice.rs", include_str!("template/dice.rs")),
        ("src/lib.rs", include_str!("template/lib.rs")),
        ("src/main.rs", include_str!("template/main.rs")),
        ("tests/steps.rs", include_str!("template/steps.rs")),
    ],
};
