//! Mancala as an assignment.

mod canvas;
mod facts;
mod faults;
mod inferred_boards;
mod judge;
mod layout;
mod marker;
mod model;
mod picture;
mod replies;
mod scripts;
mod steps;
mod window;

use super::assignment::{Assignment, starter};
use super::restrictions::CodeRule;
use crate::games::mancala::Mancala;

pub(super) const ASSIGNMENT: Assignment = Assignment {
    game: &Mancala,
    handout: include_str!("../../../docs/mancala.md"),
    lesson: include_str!("../../../docs/lessons/mancala.md"),
    marker: &marker::MARKER,
    settings: &[(
        "board",
        "Mancala: pass --board to the program, and mark the text board in place of the window",
    )],
    restrictions: &[CodeRule::LISTS, CodeRule::NO_EXIT],
    starters: &[
        starter!("rust": "src/lib.rs", "src/main.rs", "tests/steps.rs"),
        starter!("python": "NOTES.md", "graphics.py", "mancala.py"),
    ],
};
