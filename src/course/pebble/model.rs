//! Pebble moves: what kind each is, and how a program with known faults would make it.

use super::faults::*;
use super::layout::Dishes;
use crate::course::marking::Fault;
use crate::games::pebble::rules::{self, Direction, Move, MoveError, Player, Row};
use MoveKind::*;

pub(super) const PLAYERS: [Player; 2] = [Player::X, Player::O];

/// The player's index in a pair: 0 for X, and 1 for O.
pub(super) fn side(player: Player) -> usize {
    usize::from(player == Player::O)
}

pub(super) fn first_player(faults: &[Fault]) -> Player {
    if faults.contains(&O_FIRST) {
        Player::O
    } else {
        Player::X
    }
}

/// What an attempt to move does, by the right rules. Forwards is towards the opponent's home.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum MoveKind {
    StepsOn,
    StepsBack,
    /// A step onto the opponent's home.
    Arrives,
    Hops,
    HopsBack,
    HopsOntoTheirHome,
    HopsOntoOwnHome,
    /// This and the rest are blocked: a step off either end, and a hop with no dish to land in.
    MeetsOwnEnd,
    MeetsFarEnd,
    CannotHop,
    CannotHopBack,
}

pub(super) fn move_kind(row: Row, player: Player, direction: Direction) -> MoveKind {
    let is_forward = (player == Player::X) == (direction == Direction::Right);
    let either = |forward, back| if is_forward { forward } else { back };
    let after = match rules::move_pebble(row, player, direction) {
        Ok(after) => after,
        Err(MoveError::OffTheEnd) => return either(MeetsFarEnd, MeetsOwnEnd),
        Err(_) => return either(CannotHop, CannotHopBack),
    };
    let landing = rules::pebble(after, player);
    match landing.abs_diff(rules::pebble(row, player)) {
        1 if is_across(after, player) => Arrives,
        1 => either(StepsOn, StepsBack),
        _ if is_across(after, player) => HopsOntoTheirHome,
        _ if landing == rules::home(row, player) => HopsOntoOwnHome,
        _ => either(Hops, HopsBack),
    }
}

/// Whether the player's pebble is on the opponent's home.
fn is_across(row: Row, player: Player) -> bool {
    rules::pebble(row, player) == rules::home(row, rules::opponent(player))
}

/// In how many rows the player is on the opponent's home.
pub(super) fn crossed(board: &[Row], player: Player) -> usize {
    board.iter().filter(|row| is_across(**row, player)).count()
}

/// The answer that names a direction.
pub(super) fn letter(direction: Direction) -> &'static str {
    match direction {
        Direction::Left => "L",
        Direction::Right => "R",
    }
}

/// Whether the player has won on a board as it is shown, which may be no legal board.
pub(super) fn has_won(board: &[Dishes], player: Player, faults: &[Fault]) -> bool {
    let is_across = |row: &Dishes| match player {
        Player::X => row.last() == Some(&'X'),
        Player::O => row.first() == Some(&'O'),
    };
    match faults.contains(&ANY_ROW_WINS) {
        true => board.iter().any(is_across),
        false => board.iter().all(is_across),
    }
}

/// Whether a fault has put two pebbles in one dish.
pub(super) fn has_shared_dish(board: &[Row]) -> bool {
    board.iter().any(|row| row.x == row.o)
}

/// The moves that the AI may choose from, each with the board after it.
pub(super) fn ai_moves(board: &[Row], faults: &[Fault]) -> Vec<(Move, Vec<Row>)> {
    let towards = |direction| moves(board, Player::O, direction, faults);
    let left = Some(towards(Direction::Left)).filter(|left| !left.is_empty());
    left.unwrap_or_else(|| towards(Direction::Right))
}

/// Every move in one direction that is not refused, each with the board after it.
pub(super) fn moves(
    board: &[Row],
    player: Player,
    direction: Direction,
    faults: &[Fault],
) -> Vec<(Move, Vec<Row>)> {
    let all = (1..=board.len()).map(|row| Move { row, direction });
    Vec::from_iter(
        all.filter_map(|chosen| Some((chosen, make_move(board, player, chosen, faults)?))),
    )
}

/// The board after a move, or `None` if it is refused.
pub(super) fn make_move(
    board: &[Row],
    player: Player,
    chosen: Move,
    faults: &[Fault],
) -> Option<Vec<Row>> {
    let mut after = board.to_vec();
    after[chosen.row - 1] = move_pebble(board[chosen.row - 1], player, chosen.direction, faults)?;
    Some(after)
}

/// Whether nobody can play on from this board.
pub(super) fn is_over(board: &[Row], faults: &[Fault]) -> bool {
    has_shared_dish(board) || winner(board, faults).is_some()
}

pub(super) fn winner(board: &[Row], faults: &[Fault]) -> Option<Player> {
    let needed = if faults.contains(&ANY_ROW_WINS) {
        1
    } else {
        board.len()
    };
    PLAYERS
        .into_iter()
        .find(|&player| crossed(board, player) >= needed)
}

/// The row after a move by the rules as these faults have them, or `None` if it is refused.
fn move_pebble(row: Row, player: Player, direction: Direction, faults: &[Fault]) -> Option<Row> {
    let has = |fault| faults.contains(&fault);
    let after = rules::move_pebble(row, player, direction).ok()?;
    // The row if the other pebble were left where it is.
    let spared = match player {
        Player::X => Row { o: row.o, ..after },
        Player::O => Row { x: row.x, ..after },
    };
    match move_kind(row, player, direction) {
        StepsOn | StepsBack | Arrives => Some(after),
        _ if has(NO_HOP) => None,
        _ if has(NEVER_SENDS_HOME) => Some(spared),
        HopsOntoOwnHome if has(SPARES_ON_OWN_HOME) => Some(spared),
        _ if has(NEVER_SPARES) => Some(rules::send_home(after, rules::opponent(player))),
        _ => Some(after),
    }
}
