//! All that is read from a Mancala program's runs, before any of it is judged.
//!
//! The handout's console never shows the board, so the main job is to find out by which boards the
//! program plays: from its window, from a text board, or from the moves on which its games end.

use super::inferred_boards;
use super::replies::{self, Boards, MancalaReply};
use super::window::Window;
use crate::course::marking::Run;

pub(super) struct MancalaFacts<'run> {
    pub runs: &'run [Run],
    /// For each run, a reply for each exchange.
    pub replies: Vec<Vec<MancalaReply>>,
    pub window: Window,
    /// The boards that the program plays by.
    pub boards: Boards,
    pub source: BoardSource,
    /// Whether the program ends any game after more than one answer.
    pub ends_any_game: bool,
}

/// How a program's boards are known.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum BoardSource {
    /// It draws or prints them.
    Shown,
    /// The right rules, or the rules with some known faults, predict how all its games end.
    Endings,
    /// They are not known, so only whole games can be judged.
    Nowhere,
}

impl<'run> MancalaFacts<'run> {
    pub(super) fn read(runs: &'run [Run]) -> Self {
        let mut window = Window::watch(runs);
        let replies = replies::read(runs, &window.captions);
        let ends_any_game = replies
            .iter()
            .any(|game| game.iter().skip(2).any(|reply| reply.ends));
        let draws_a_board = window.boards.iter().flatten().any(Option::is_some);
        window.is_stuck = draws_a_board && !follow_the_game(&window.boards, ends_any_game);
        let (boards, source) = best_boards(runs, &replies, &mut window, ends_any_game);
        MancalaFacts {
            runs,
            replies,
            window,
            boards,
            source,
            ends_any_game,
        }
    }
}

/// Chooses the boards to believe. Those that the endings point to come first, because a program can
/// play rightly and draw wrongly. Next come the window's, and then any that are printed.
fn best_boards(
    runs: &[Run],
    replies: &[Vec<MancalaReply>],
    window: &mut Window,
    ends_any_game: bool,
) -> (Boards, BoardSource) {
    if let Some(mut boards) = inferred_boards::infer(replies) {
        if !window.keeps_up_with(&boards) {
            return (boards, BoardSource::Endings);
        }
        // The window can be trusted, so the inferred boards only fill its gaps.
        for (board, drawn) in boards
            .iter_mut()
            .flatten()
            .zip(window.boards.iter().flatten())
        {
            *board = drawn.or(*board);
        }
        return (boards, BoardSource::Shown);
    }
    if follow_the_game(&window.boards, ends_any_game) {
        return (window.boards.clone(), BoardSource::Shown);
    }
    let printed = replies::printed_boards(runs);
    if follow_the_game(&printed, ends_any_game) {
        return (printed, BoardSource::Shown);
    }
    let unknown = runs.iter().map(|run| vec![None; run.exchanges.len()]);
    (unknown.collect(), BoardSource::Nowhere)
}

/// Whether there are boards, and they can be the game's own. A picture that never changes cannot
/// be, if games are won behind it.
fn follow_the_game(boards: &Boards, ends_any_game: bool) -> bool {
    let mut all = boards.iter().flatten().flatten();
    all.next()
        .is_some_and(|first| !ends_any_game || all.any(|board| board != first))
}
