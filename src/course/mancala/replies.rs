//! The facts in a Mancala program's replies: the turn, the winner, and any board that it prints.

use super::layout::{self, CountLayout};
use crate::course::marking::{Exchange, PlayerNames, Run, SaidAboutPlayers};
use crate::games::mancala::rules::{self, Board};

/// For each run, the board at each exchange, where it is known.
pub(super) type Boards = Vec<Vec<Option<Board>>>;

/// What one reply shows.
pub(super) struct MancalaReply {
    /// The hole that it is the reply to, if the answer was one.
    pub hole: Option<usize>,
    pub said: SaidAboutPlayers,
    /// Whether the program has surely ended the game.
    pub ends: bool,
    /// Whether it may have, which includes asking something new, such as "Play again?".
    pub may_end: bool,
    /// A crash that follows the announcement of a winner does not count.
    pub has_crashed: bool,
}

/// Reads each reply of each run. `captions` has, for each of those, any sentences in the window.
pub(super) fn read(runs: &[Run], captions: &[Vec<String>]) -> Vec<Vec<MancalaReply>> {
    // The first three prompts teach us the players' names: no extra turn or win can come so early.
    let mut asking = [Vec::new(), Vec::new()];
    for run in runs {
        if run
            .answers()
            .take(2)
            .all(|answer| rules::read_hole(answer).is_ok())
        {
            let early = run.exchanges.iter().take(3);
            for (at, exchange) in early
                .take_while(|exchange| exchange.is_waiting())
                .enumerate()
            {
                asking[at % 2].push(&*exchange.text);
            }
        }
    }
    let names = PlayerNames::new([&["player 1"], &["player 2"]]).learn(asking);
    let read_run = |(run, captions): (&Run, &Vec<String>)| {
        let reply = |(at, exchange): (usize, &Exchange)| {
            let said = names.read(exchange, run.exchanges[0].prompt(), &captions[at]);
            let has_crashed = exchange.has_failed() && !said.mentions_a_winner;
            MancalaReply {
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

/// The boards that a program prints as text, in the layout of the first game's opening.
pub(super) fn printed_boards(runs: &[Run]) -> Boards {
    let numbers = |exchange: &Exchange| layout::printed_numbers(&exchange.text);
    let openings = runs
        .iter()
        .take(1)
        .flat_map(|run| run.exchanges.iter().take(2));
    let layout = openings.map(numbers).find_map(CountLayout::learn);
    let board = |exchange: &Exchange| layout.as_ref()?.read_printed(&numbers(exchange));
    (runs
        .iter()
        .map(|run| run.exchanges.iter().map(board).collect()))
    .collect()
}
