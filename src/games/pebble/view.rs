//! The pebble game's board, players and moves as text.

use std::fmt;

use super::rules::{Direction, Move, Player, Row};

/// No real row is nearly this long. It keeps a hand-made one from filling the memory.
const MOST_DISHES_DRAWN: usize = 1000;

/// The board as the game prints it, with no newline at the end.
///
/// ```
/// use parlour::games::pebble::{board_text, rules::Row};
///
/// assert_eq!(board_text(&[Row { dishes: 6, x: 1, o: 5 }]), "|   | X |   |   |   | O |");
/// ```
pub fn board_text(board: &[Row]) -> String {
    let mut lines = Vec::new();
    for &row in board {
        lines.push(row_text(row));
    }
    lines.join("\n")
}

fn row_text(row: Row) -> String {
    let mut text = String::from("|");
    for dish in 0..row.dishes.min(MOST_DISHES_DRAWN) {
        text += if dish == row.x {
            " X |"
        } else if dish == row.o {
            " O |"
        } else {
            "   |"
        };
    }
    text
}

impl fmt::Display for Player {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Player::X => "X",
            Player::O => "O",
        })
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Direction::Left => "left",
            Direction::Right => "right",
        })
    }
}

impl fmt::Display for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.direction {
            Direction::Left => write!(formatter, "{}L", self.row),
            Direction::Right => write!(formatter, "{}R", self.row),
        }
    }
}
