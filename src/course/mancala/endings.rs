//! Working out a program's boards from nothing but the moves on which its games end.

use super::faults::{EXACTLY_THREE, EXTRA_TURN, NEEDS_FOUR};
use super::model::FaultyGame;
use super::reading::{Boards, Reply};
use super::steps::SOWING_FAULTS;
use crate::course::marking::{Fault, fewest_faults};
use crate::games::mancala::rules::{self, Board};

/// A program that hardly ends a game would fit any fault that keeps the stores low.
const FEWEST_ENDINGS: usize = 4;

/// The boards of the one simplest set of known faults, perhaps none, that predicts every ending.
///
/// A game with invalid answers in it has a cause of its own to go astray, and then has no boards.
pub(super) fn infer(games: &[Vec<Reply>]) -> Option<Boards> {
    let clean = games
        .iter()
        .filter(|game| game[1..].iter().all(|reply| reply.hole.is_some()));
    let catalogue = [SOWING_FAULTS, &[EXTRA_TURN, EXACTLY_THREE, NEEDS_FOUR]].concat();
    let explanations = fewest_faults(&catalogue, |faults| {
        clean.clone().all(|game| boards(game, faults).is_some())
    });
    let ended = clean.filter(|game| game.iter().any(|reply| reply.ends));
    let faults = match &explanations[..] {
        [faults] if faults.is_empty() || ended.count() >= FEWEST_ENDINGS => faults,
        _ => return None,
    };
    let padded = |game: &Vec<Reply>| {
        let mut boards = boards(game, faults).unwrap_or_default().into_iter();
        game.iter().map(|_| boards.next()).collect()
    };
    Some(games.iter().map(padded).collect())
}

/// The boards of one game, if it ends where these faults would have it end.
fn boards(replies: &[Reply], faults: &[Fault]) -> Option<Vec<Board>> {
    let mut game = FaultyGame::new(faults);
    let mut boards = vec![game.board];
    for reply in &replies[1..] {
        // A program may refuse an empty hole, or let the turn pass.
        let is_asked_again = reply.said.turn == Some(rules::side(game.to_move));
        let hole = reply
            .hole
            .filter(|&hole| game.chips_in(hole) > 0 || !is_asked_again);
        let has_won = hole.is_some_and(|hole| game.play(hole).is_some());
        boards.push(game.board);
        if has_won || reply.ends || reply.has_crashed {
            return (has_won && reply.may_end).then_some(boards);
        }
    }
    Some(boards).filter(|_| !replies[0].has_crashed && replies.len() > 1)
}
