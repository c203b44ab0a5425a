//! Whether the boards that a program shows are those that it plays by.

use super::model::FaultyGame;
use super::terms::result;
use crate::course::marking::{Facts, Run};
use crate::games::mancala::rules::{self, Board};
use crate::grade::run::State;

/// For each run, the board at each step, where it could be read.
pub(super) type Boards = Vec<Vec<Option<Board>>>;

/// How a program's boards compare with its own play.
pub(super) enum Trust {
    /// They show the game that it is playing, rightly or wrongly.
    Faithful,
    /// There are none, or they never change.
    Blank,
    /// They are wrong where its endings are right. Here is the earliest: ours, then theirs.
    Misdrawn(Vec<String>, Board, Board),
}

/// One run, set beside the rules.
struct Comparison {
    /// Whether it ended rightly. `None` if the script left the game unfinished.
    ends_rightly: Option<bool>,
    /// The first step with a wrong board, and both boards.
    misdrawn: Option<(usize, Board, Board)>,
}

fn compare(run: &Run, facts: &[Facts], boards: &[Option<Board>]) -> Comparison {
    let mut table = FaultyGame::new(&[]);
    let mut misdrawn = None;
    for (index, step) in run.steps.iter().enumerate() {
        let hole = rules::read_hole(&step.answer).ok();
        let winner = hole.and_then(|hole| table.play(hole)).map(result);
        let theirs = facts[index].result.as_ref();
        if winner.is_some() || step.state == State::Exited(0) {
            let theirs = theirs.or(facts[index].likely_result.as_ref());
            let has_stopped = step.state != State::Waiting || facts[index].result.is_some();
            return Comparison {
                ends_rightly: Some(has_stopped && winner.is_some() && theirs == winner.as_ref()),
                misdrawn,
            };
        }
        let wrong = boards[index].filter(|board| *board != table.board);
        misdrawn = misdrawn.or(wrong.map(|board| (index, table.board, board)));
    }
    Comparison {
        ends_rightly: None,
        misdrawn,
    }
}

/// A wrong rule that changed so many boards would have changed the endings too.
pub(super) fn trust(runs: &[Run], facts: &[Vec<Facts>], boards: &Boards) -> Trust {
    let mut all = boards.iter().flatten().flatten();
    if all
        .next()
        .is_none_or(|first| all.all(|board| board == first))
    {
        return Trust::Blank;
    }
    let games: Vec<_> = (0..runs.len())
        .map(|index| {
            (
                &runs[index],
                compare(&runs[index], &facts[index], &boards[index]),
            )
        })
        .collect();
    let right = || {
        games
            .iter()
            .filter(|(_, game)| game.ends_rightly == Some(true))
    };
    let misdrawn = || right().filter_map(|(run, game)| Some((run, game.misdrawn?)));
    let at_once = misdrawn().filter(|(_, (step, ..))| *step <= 2).count();
    let right_count = right().count();
    let is_misdrawn = match games
        .iter()
        .any(|(_, game)| game.ends_rightly == Some(false))
    {
        true => right_count * 3 >= runs.len() && at_once * 4 >= right_count * 3,
        false => misdrawn().count() * 2 >= right_count,
    };
    match misdrawn().min_by_key(|(_, (step, ..))| *step) {
        Some((run, (step, ours, theirs))) if is_misdrawn => Trust::Misdrawn(
            run.answers().take(step).map(str::to_owned).collect(),
            ours,
            theirs,
        ),
        _ => Trust::Faithful,
    }
}
