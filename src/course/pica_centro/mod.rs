//! Pica Centro as an assignment.

mod endings;
mod facts;
mod faults;
mod judge;
mod marker;
mod model;
mod score;
mod scripts;
mod steps;

use super::assignment::{Assignment, starter};
use super::restrictions::CodeRule;
use crate::games::pica_centro::PicaCentro;

pub(super) const ASSIGNMENT: Assignment = Assignment {
    game: &PicaCentro,
    handout: include_str!("../../../docs/pica-centro.md"),
    lesson: include_str!("../../../docs/lessons/pica-centro.md"),
    marker: &marker::MARKER,
    settings: &[(
        "scoring",
        "Pica Centro: also test guesses that repeat a digit, scored in this way",
    )],
    restrictions: &[CodeRule::PYTHON_2, CodeRule::MAIN],
    starters: &[
        starter!("rust": "src/lib.rs", "src/main.rs", "tests/steps.rs"),
        starter!("python": "NOTES.md", "pica_centro.py"),
    ],
};
