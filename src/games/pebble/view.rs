//! The pebble board as text.

use super::rules::Row;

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
    let lines: Vec<String> = board.iter().map(row_text).collect();
    lines.join("\n")
}

fn row_text(row: &Row) -> String {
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
