//! Who can force a win with two rows or more, worked out without any search.
//!
//! A pebble at home cannot be hopped, so it blocks its row for as long as its owner has another
//! row to move in. A pebble that has not yet passed the other can always get home in time, if it
//! moves first. So nobody can force a win until the pebbles have passed each other in every row,
//! and after that the game is a race, which a hop backwards turns into a draw again.

use crate::games::pebble::rules::{self, Direction, Move, Player, Row};

/// The player who can force a win, and in how many moves by both players. `None` is a draw.
pub(super) fn forced_win(board: &[Row], mover: Player) -> Option<(Player, u32)> {
    let mut unpassed = (1..).zip(board).filter(|(_, row)| !have_passed(**row));
    match (unpassed.next(), unpassed.next()) {
        (None, _) => race(board, mover),
        // The only way past is a hop onto the goal, from two dishes away.
        (Some((number, &row)), None) if dishes_to_go(row, mover) == 2 && row.x + 1 == row.o => {
            let hop = Move {
                row: number,
                direction: forwards(mover),
            };
            let after = rules::make_move(board, mover, hop).ok()?;
            let (winner, length) = race(&after, rules::opponent(mover))?;
            (winner == mover).then_some((winner, length + 1))
        }
        _ => None,
    }
}

/// The leader wins, unless one of the leader's pebbles can be sent home first.
fn race(board: &[Row], mover: Player) -> Option<(Player, u32)> {
    let other = rules::opponent(mover);
    let to_go = |player| board.iter().map(|&row| dishes_to_go(row, player)).sum();
    let exposed = |player| board.iter().filter(|&&row| is_exposed(row, player)).count();
    let (own, theirs): (u32, u32) = (to_go(mover), to_go(other));
    if own <= theirs {
        // There is time to move one pebble out of reach.
        (exposed(mover) <= 1).then(|| (mover, (2 * own).saturating_sub(1)))
    } else {
        (exposed(other) == 0).then_some((other, 2 * theirs))
    }
}

/// Whether each pebble has a clear run to its goal.
pub(super) fn have_passed(row: Row) -> bool {
    row.x > row.o
}

/// How far a pebble is from its goal, the opponent's home.
pub(super) fn dishes_to_go(row: Row, player: Player) -> u32 {
    let goal = rules::home(row, rules::opponent(player));
    rules::pebble(row, player).abs_diff(goal) as u32
}

/// Whether the opponent could hop over a player's pebble.
pub(super) fn is_exposed(row: Row, player: Player) -> bool {
    row.x.abs_diff(row.o) == 1 && (1..row.dishes - 1).contains(&rules::pebble(row, player))
}

/// The direction of a player's goal.
pub(super) fn forwards(player: Player) -> Direction {
    match player {
        Player::X => Direction::Right,
        Player::O => Direction::Left,
    }
}
