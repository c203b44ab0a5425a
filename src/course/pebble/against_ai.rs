//! Games against a student's AI. Its choices are random, so X plays by a plan that reaches the
//! same ending whatever the AI chooses, and a correct program's marks never vary.

use std::collections::HashMap;
use std::sync::Arc;

use super::faults::O_FIRST;
use super::model::{ai_moves, is_over, letter, moves, winner};
use super::{layout, replies};
use crate::course::marking::{Fault, Run, Script, Strategy};
use crate::games::pebble::rules::Direction::{Left, Right};
use crate::games::pebble::rules::{Move, Player, Row};

/// Only a faulty AI can make a plan last this many of X's moves.
const MOST_MOVES: usize = 60;

/// How many moves X makes in the game on more rows.
const RACE_MOVES: usize = 8;

/// Gives X's move on a board, or `None` to stop at once.
type Plan = Arc<dyn Fn(&[Row]) -> Option<PlannedMove> + Send + Sync>;

#[derive(Clone, Copy, PartialEq)]
struct PlannedMove {
    chosen: Move,
    /// Whether the AI's reply to it reaches the goal, so that there is no need to play on.
    is_last: bool,
}

/// What X's plan brings about.

#[derive(Clone, Copy, PartialEq)]
enum Goal {
    AiMovesRight,
    Wins(Player),
}

/// Games that start from the first rows of this board, by the rules as these faults have them.
pub(super) fn scripts(opening: &[Row], faults: &[Fault]) -> Vec<Script> {
    // On four rows X only moves right, which gives the AI several moves to choose from.
    let race = |board: &[Row]| {
        let all = moves(board, Player::X, Right, &[]);
        let (chosen, _) = *all.get(all.len() / 2)?;
        Some(PlannedMove {
            chosen,
            is_last: false,
        })
    };
    let (two, four) = (&opening[..2], &opening[..opening.len().min(4)]);
    let positions = positions(two, faults);
    let forcing = |name, goal| {
        let moves = forcing_moves(&positions, goal);
        script(
            name,
            two,
            Arc::new(move |board| moves.get(board).copied()),
            MOST_MOVES,
        )
    };
    vec![
        script("The AI moves left", four, Arc::new(race), RACE_MOVES),
        forcing("The AI cannot move left", Goal::AiMovesRight),
        forcing("The AI wins", Goal::Wins(Player::O)),
        forcing("X beats the AI", Goal::Wins(Player::X)),
    ]
}

/// A game by this plan, on the boards that the program shows.
fn script(name: &str, opening: &[Row], plan: Plan, most_moves: usize) -> Script {
    let (answers, opening) = (
        [opening.len().to_string(), "true".to_owned()],
        opening.to_vec(),
    );
    let start = move || -> Strategy {
        let (plan, mut opening) = (Arc::clone(&plan), Some(opening.clone()));
        let (mut moves_left, mut direction, mut layout) = (most_moves, None, None);
        Box::new(move |run: &Run| {
            // A move is two answers, so its direction is kept until the row has been typed.
            if let Some(direction) = direction.take() {
                return Some(letter(direction).to_owned());
            }
            moves_left = moves_left.checked_sub(1)?;
            let layout = layout.get_or_insert_with(|| replies::layout(run));
            let own = layout.boards(&run.last().text).pop();
            let board = own.map_or(opening.take(), |own| layout::rows(&own))?;
            let PlannedMove { chosen, is_last } = plan(&board)?;
            if is_last {
                moves_left = 0;
            }
            direction = Some(chosen.direction);
            Some(chosen.row.to_string())
        })
    };
    Script {
        strategy: Some(Box::new(start)),
        ..Script::new(name, answers)
    }
}

/// A two-row board with X to move, and where each of X's moves can lead.
struct AiPosition {
    board: Vec<Row>,
    moves: Vec<Branch>,
}

/// One of X's moves, with all that the AI can make of it.
struct Branch {
    chosen: Move,
    /// Where each of the AI's possible replies leads.
    next: Vec<AfterReply>,
    ai_moves_right: bool,
}

enum AfterReply {
    /// The game goes on, from the position with this index.
    GoesOn(usize),
    /// The game is over. A fault can end it with no winner.
    Over(Option<Player>),
}

/// Every position that can arise against the AI.
fn positions(opening: &[Row], faults: &[Fault]) -> Vec<AiPosition> {
    let mut boards = match faults.contains(&O_FIRST) {
        true => Vec::from_iter(
            ai_moves(opening, faults)
                .into_iter()
                .map(|(_, after)| after),
        ),
        false => vec![opening.to_vec()],
    };
    let mut numbers: HashMap<Vec<Row>, usize> = boards.iter().cloned().zip(0..).collect();
    let mut positions = Vec::new();
    // `boards` is the queue: each board that is met for the first time joins its end.
    while let Some(board) = boards.get(positions.len()).cloned() {
        let mut number = |board: Vec<Row>| match is_over(&board, faults) {
            true => AfterReply::Over(winner(&board, faults)),
            false => AfterReply::GoesOn(*numbers.entry(board).or_insert_with_key(|board| {
                boards.push(board.clone());
                boards.len() - 1
            })),
        };
        let branch = |(chosen, after): (Move, Vec<Row>)| {
            let mut replies = ai_moves(&after, faults);
            replies.retain(|_| !is_over(&after, faults));
            let ai_moves_right = replies.iter().any(|(reply, _)| reply.direction == Right);
            let unanswered = replies.is_empty().then_some(after);
            let next = replies
                .into_iter()
                .map(|(_, after)| after)
                .chain(unanswered);
            Branch {
                chosen,
                next: next.map(&mut number).collect(),
                ai_moves_right,
            }
        };
        let mut own = [Left, Right]
            .map(|way| moves(&board, Player::X, way, faults))
            .concat();
        own.sort_by_key(|(chosen, _)| chosen.row);
        let moves = own.into_iter().map(branch).collect();
        positions.push(AiPosition { board, moves });
    }
    positions
}

/// For each board from which X can force the goal, the move that does so soonest.
///
/// It works back from the goal. Each pass adds the positions with a move after which every reply
/// reaches the goal or a position that is already in the plan, until a pass adds none.
fn forcing_moves(positions: &[AiPosition], goal: Goal) -> HashMap<Vec<Row>, PlannedMove> {
    let mut plan: Vec<Option<PlannedMove>> = vec![None; positions.len()];
    loop {
        let is_on_track = |next: &AfterReply| match *next {
            AfterReply::GoesOn(index) => plan[index].is_some(),
            AfterReply::Over(winner) => winner.map(Goal::Wins) == Some(goal),
        };
        let forces = |branch: &Branch| {
            let is_last = goal == Goal::AiMovesRight && branch.ai_moves_right;
            let chosen = branch.chosen;
            (is_last || branch.next.iter().all(is_on_track))
                .then_some(PlannedMove { chosen, is_last })
        };
        let improve = |(position, known): (&AiPosition, &Option<_>)| {
            known.or_else(|| position.moves.iter().find_map(forces))
        };
        let better: Vec<_> = positions.iter().zip(&plan).map(improve).collect();
        if better == plan {
            let boards = positions.iter().map(|position| position.board.clone());
            return boards
                .zip(plan)
                .filter_map(|(board, chosen)| Some((board, chosen?)))
                .collect();
        }
        plan = better;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::pebble::rules;

    #[test]
    fn x_can_force_every_goal_from_the_start() {
        let positions = positions(&rules::new_board(2).unwrap(), &[]);
        for goal in [
            Goal::AiMovesRight,
            Goal::Wins(Player::O),
            Goal::Wins(Player::X),
        ] {
            assert!(forcing_moves(&positions, goal).contains_key(&positions[0].board));
        }
    }
}
