//! Every assignment in the course.

use super::assignment::Assignment;
use super::{mancala, pebble, pica_centro};

pub(super) const ASSIGNMENTS: &[Assignment] = &[
    mancala::ASSIGNMENT,
    pebble::ASSIGNMENT,
    pica_centro::ASSIGNMENT,
];

pub(crate) fn assignment_named(name: &str) -> Option<&'static Assignment> {
    (ASSIGNMENTS.iter()).find(|assignment| assignment.game.name().eq_ignore_ascii_case(name))
}
