//! The facts in a Mancala program's replies: the turn, the winner, and any board that it prints.

use super::layout::{self, Layout};
use crate::course::marking::{Exchange, Names, Run, Said};
use crate::games::mancala::rules::{self, Board};

/// For each run, the board at each exchange, where it is known.
pub(super) type Boards = Vec<Vec<Option<Board>>>;

/// What one reply shows.
pub(super) struct Reply {
    /// The hole that it is the reply to, if the answer was one.
    pub hole: Option<usize>,
    pub said: Said,
    /// Whether the program has surely ended the game, and whether it may have.
    pub ends: bool,
    pub may_end: bool,
    pub has_crashed: bool,
}

/// `captions` has, for each run and exchange, any sentences in the window.
pub(super) fn replies(runs: &[Run], captions: &[Vec<String>]) -> Vec<Vec<Reply>> {
    let mut asking = [Vec::new(), Vec::new()];
    for run in runs {
        // No extra turn and no win can come this early.
        let early = run
            .exchanges
            .iter()
            .take(3)
            .take_while(|exchange| exchange.is_waiting());
        let is_plain = run
            .answers()
            .take(2)
            .all(|answer| rules::read_hole(answer).is_ok());
        early
            .enumerate()
            .filter(|_| is_plain)
            .for_each(|(at, exchange)| asking[at % 2].push(&*exchange.text));
    }
    let names = Names::new([&["player 1"], &["player 2"]]).learn(asking);
    let read_run = |(run, captions): (&Run, &Vec<String>)| {
        let reply = |(at, exchange): (usize, &Exchange)| {
            let said = names.read(exchange, run.exchanges[0].prompt(), &captions[at]);
            let has_crashed = exchange.has_failed() && !said.hails_a_winner;
            Reply {
                hole: rules::read_hole(&exchange.answer).ok(),
                ends: at > 0 && !has_crashed && (!exchange.is_waiting() || said.announces_winner()),
                may_end: !has_crashed && (run.leaves_game_at(at) || said.announces_winner()),
                said,
                has_crashed,
            }
        };
        run.exchanges.iter().enumerate().map(reply).collect()
    };
    runs.iter().zip(captions).map(read_run).collect()
}

pub(super) fn printed_boards(runs: &[Run]) -> Boards {
    let numbers = |exchange: &Exchange| layout::printed_numbers(&exchange.text);
    let openings = runs
        .iter()
        .take(1)
        .flat_map(|run| run.exchanges.iter().take(2));
    let layout = openings.map(numbers).find_map(Layout::learn);
    let board = |exchange: &Exchange| layout.as_ref()?.read_printed(&numbers(exchange));
    (runs
        .iter()
        .map(|run| run.exchanges.iter().map(board).collect()))
    .collect()
}
