//! Every assignment in the course.

use super::assignment::Assignment;
use super::{mancala, pebble, pica_centro};
use crate::grade::submission::PythonModule;

pub(super) const ASSIGNMENTS: &[Assignment] = &[
    mancala::ASSIGNMENT,
    pebble::ASSIGNMENT,
    pica_centro::ASSIGNMENT,
];

/// The stand-in for the graphics module that a starter comes with, which opens no window.
pub(crate) fn windowless_graphics() -> Option<PythonModule> {
    (ASSIGNMENTS.iter()).find_map(|assignment| assignment.marker.quirks.window_recorder)
}

pub(crate) fn assignment_named(name: &str) -> Option<&'static Assignment> {
    (ASSIGNMENTS.iter()).find(|assignment| assignment.game.name().eq_ignore_ascii_case(name))
}
