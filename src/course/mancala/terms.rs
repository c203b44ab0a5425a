//! The words in which facts are stated, so that ours and a program's can be compared.

use crate::games::mancala::rules::Player;

pub(super) const PLAYERS: [Player; 2] = [Player::One, Player::Two];

pub(super) fn result(winner: Player) -> String {
    format!("{winner} wins")
}
