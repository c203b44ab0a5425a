//! The words in which facts are stated, so that ours and a program's can be compared.

use crate::games::pebble::rules::{Direction, Player};

pub(super) fn result(winner: Player) -> String {
    format!("{winner} wins")
}

pub(super) fn report(direction: impl std::fmt::Display, row: impl std::fmt::Display) -> String {
    format!("{direction} on row {row}")
}

pub(super) fn letter(direction: Direction) -> &'static str {
    match direction {
        Direction::Left => "L",
        Direction::Right => "R",
    }
}
