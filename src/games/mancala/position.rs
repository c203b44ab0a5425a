//! A position as `--from` takes it: Player 1's holes / Player 2's holes / the stores.

use super::rules::{self, Board, Player};
use crate::games::Setting;
use crate::options::position;

pub(super) const FROM: Setting = Setting::position(
    "3 3 3 0 4 / 4 4 3 3 3 / 0 0",
    "start at P1's holes / P2's / the stores [/ who moves]",
    |text| read(text).map(|(board, to_move)| position_text(&board, to_move)),
);

/// A board and the player to move, as the value of `--from`.
pub(crate) fn position_text(board: &Board, to_move: Player) -> String {
    let groups = [&board.holes[0][..], &board.holes[1], &board.stores];
    position::write(groups, (to_move == Player::Two).then_some("2"))
}

pub(super) fn read(text: &str) -> Result<(Board, Player), String> {
    let (groups, to_move) = position::read(text, 0..=30, [("1", Player::One), ("2", Player::Two)])?;
    let [one, two, stores] = &groups[..] else {
        return Err("it needs three parts, and any fourth must be 1 or 2".to_owned());
    };
    let row = |player: Player, chips: &[u8]| {
        let wrong = |_| format!("{player} has 5 holes, not {}", chips.len());
        chips.try_into().map_err(wrong)
    };
    let wrong_stores = |_| format!("there are 2 stores, not {}", stores.len());
    let board = Board {
        holes: [row(Player::One, one)?, row(Player::Two, two)?],
        stores: stores[..].try_into().map_err(wrong_stores)?,
    };
    match (rules::total_chips(&board), rules::winner(&board)) {
        (total @ 31.., _) => Err(format!("it has {total} chips, and the game has only 30")),
        (_, Some(winner)) => Err(format!("{winner} has already won, with 3 or more in store")),
        _ => Ok((board, to_move)),
    }
}
