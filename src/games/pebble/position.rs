//! A position as `--from` takes it: X's dish and O's dish in each row, counted from 1.

use super::rules::{self, Player, Row};
use crate::games::Setting;
use crate::options::position;

pub(super) const FROM: Setting = Setting::position(
    "2 6 / 3 4",
    "start at X's dish and O's in each row [/ who moves]",
    |text| read(text).map(|(board, to_move)| position_text(&board, to_move)),
);

/// A board and the player to move, as the value of `--from`.
pub(crate) fn position_text(board: &[Row], to_move: Player) -> String {
    let groups = board.iter().map(|row| [row.x + 1, row.o + 1]);
    position::write(groups, (to_move == Player::O).then_some("O"))
}

pub(super) fn read(text: &str) -> Result<(Vec<Row>, Player), String> {
    let (groups, to_move) = position::read(text, 1..=15, [("X", Player::X), ("O", Player::O)])?;
    let mut board = rules::new_board(groups.len()).map_err(|error| error.to_string())?;
    for ((number, row), group) in (1..).zip(&mut board).zip(groups) {
        let [x, o] = group[..] else {
            return Err(format!("row {number} needs two numbers, X's dish and O's"));
        };
        (row.x, row.o) = (usize::from(x) - 1, usize::from(o) - 1);
        if row.x.max(row.o) >= row.dishes {
            return Err(format!("row {number} has only {} dishes", row.dishes));
        } else if x == o {
            return Err(format!("row {number} has both pebbles in dish {x}"));
        }
    }
    match rules::winner(&board) {
        Some(winner) => Err(format!("{winner} has already won")),
        None => Ok((board, to_move)),
    }
}
