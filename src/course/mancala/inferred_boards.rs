//! Working out a program's boards from nothing but the moves on which its games end.

use super::faults::{EXACTLY_THREE, EXTRA_TURN, NEEDS_FOUR};
use super::model::FaultyMancala;
use super::replies::{Boards, MancalaReply};
use super::steps::SOWING_FAULTS;
use crate::course::marking::{Fault, smallest_explanations};
use crate::games::mancala::rules::{self, Board};

/// A program that hardly ends a game would fit any fault that keeps the stores low.
const FEWEST_ENDINGS: usize = 4;

/// The boards that the program must be playing by, if its endings tell.
///
/// Every game is played by the right rules, and then by the rules with a few known faults, to see
/// which of those end each game on the move where the program ends it. If just one smallest set of
/// faults does, which may be the empty set, its boards are taken for the program's.
///
/// A game with invalid answers can go astray for reasons of its own. So it has no say, and gets no
/// boards unless it ends as predicted.
pub(super) fn infer(games: &[Vec<MancalaReply>]) -> Option<Boards> {
    let clean = games
        .iter()
        .filter(|game| game[1..].iter().all(|reply| reply.hole.is_some()));
    let catalogue = [SOWING_FAULTS, &[EXTRA_TURN, EXACTLY_THREE, NEEDS_FOUR]].concat();
    let explanations = smallest_explanations(&catalogue, |faults| {
        clean.clone().all(|game| boards(game, faults).is_some())
    });
    let ended = clean.filter(|game| game.iter().any(|reply| reply.ends));
    let faults = match &explanations[..] {
        [faults] if faults.is_empty() || ended.count() >= FEWEST_ENDINGS => faults,
        _ => return None,
    };
    let one_per_reply = |game: &Vec<MancalaReply>| {
        let mut boards = boards(game, faults).unwrap_or_default().into_iter();
        game.iter().map(|_| boards.next()).collect()
    };
    Some(games.iter().map(one_per_reply).collect())
}

/// The boards of one game, if it ends where these faults would have it end.
fn boards(replies: &[MancalaReply], faults: &[Fault]) -> Option<Vec<Board>> {
    let mut game = FaultyMancala::new(faults);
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
