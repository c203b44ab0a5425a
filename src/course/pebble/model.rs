//! Pebble moves: what kind each is, and how a program with known faults would make it.

use super::faults::*;
use crate::course::marking::Fault;
use crate::games::pebble::rules::{self, Direction, MoveError, Player, Row};
use Event::*;

pub(super) const PLAYERS: [Player; 2] = [Player::X, Player::O];

/// Something that a move can do.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Event {
    StepsOn,
    StepsBack,
    /// A step onto the opponent's home.
    Arrives,
    Hops,
    HopsBack,
    HopsOntoTheirHome,
    HopsOntoOwnHome,
    MeetsOwnEnd,
    MeetsFarEnd,
    CannotHop,
    CannotHopBack,
}

pub(super) fn event(row: Row, player: Player, direction: Direction) -> Event {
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

pub(super) fn is_across(row: Row, player: Player) -> bool {
    rules::pebble(row, player) == rules::home(row, rules::opponent(player))
}

pub(super) fn letter(direction: Direction) -> &'static str {
    match direction {
        Direction::Left => "L",
        Direction::Right => "R",
    }
}

/// The row after a move, or `None` if it is refused. Two pebbles may end up in one dish.
pub(super) fn move_pebble(
    row: Row,
    player: Player,
    direction: Direction,
    faults: &[Fault],
) -> Option<Row> {
    let has = |fault| faults.contains(&fault);
    let after = rules::move_pebble(row, player, direction).ok()?;
    let spared = match player {
        Player::X => Row { o: row.o, ..after },
        Player::O => Row { x: row.x, ..after },
    };
    match event(row, player, direction) {
        StepsOn | StepsBack | Arrives => Some(after),
        _ if has(NO_HOP) => None,
        _ if has(NEVER_SENDS_HOME) => Some(spared),
        HopsOntoOwnHome if has(SPARES_ON_OWN_HOME) => Some(spared),
        _ if has(NEVER_SPARES) => Some(rules::send_home(after, rules::opponent(player))),
        _ => Some(after),
    }
}
