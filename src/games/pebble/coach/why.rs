//! A step or a hop, in words.

use crate::games::pebble::rules::{self, Move, Player, Row};

/// What `player`'s move does to its row, and why the other pebble does or does not go home.
/// Dishes are counted from 1 at the left, as a person would.
pub(in crate::games::pebble) fn why(board: &[Row], player: Player, chosen: Move) -> String {
    let before = board[chosen.row - 1];
    let after = rules::move_pebble(before, player, chosen.direction).expect("the move is legal");
    let other = rules::opponent(player);
    let [from, to] = [before, after].map(|row| rules::pebble(row, player) + 1);
    let Move { row, direction } = chosen;
    let route = format!("on row {row}, from dish {from} to dish {to}");
    let its_home = rules::home(after, other) + 1;
    if from.abs_diff(to) == 1 {
        format!("{player} stepped {direction} {route}.\nThat dish was free, so there was no hop.")
    } else if to == its_home {
        format!(
            "{player} hopped {direction} over {other} {route}.\n\
             That dish is {other}'s home, so {other} was not sent there and stays where it was."
        )
    } else {
        format!(
            "{player} hopped {direction} over {other} {route}.\n\
             That dish is not {other}'s home, so {other} was sent home to dish {its_home}."
        )
    }
}
