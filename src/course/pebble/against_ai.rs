//! Games against a student's AI. Its choices are random, so X plays by a plan that reaches the
//! same ending whatever the AI chooses, and a correct program's marks never vary.

use std::collections::HashMap;
use std::sync::Arc;

use super::model::letter;
use super::{layout, reading};
use crate::course::marking::{Run, Script, Strategy};
use crate::games::pebble::rules::{self, Direction, Move, Player, Row};

/// Only a faulty AI can make a plan last this many of X's moves.
const MOST_MOVES: usize = 60;

/// How many moves X makes in the game on more rows.
const RACE_MOVES: usize = 8;

/// X's move on a board, or `None` to stop.
type Plan = Arc<dyn Fn(&[Row]) -> Option<Move> + Send + Sync>;

#[derive(Clone, Copy, PartialEq)]
enum Goal {
    AiMovesRight,
    Wins(Player),
}

pub(super) fn scripts() -> Vec<Script> {
    let race = |board: &[Row]| {
        let mut moves = rules::legal_moves(board, Player::X).into_iter();
        moves.find(|chosen| chosen.direction == Direction::Right)
    };
    let positions = positions();
    let forcing = |goal| -> Plan {
        let moves = forcing_moves(&positions, goal);
        Arc::new(move |board| moves.get(board).copied())
    };
    vec![
        script("The AI moves left", 4, Arc::new(race), RACE_MOVES, false),
        script(
            "The AI cannot move left",
            2,
            forcing(Goal::AiMovesRight),
            MOST_MOVES,
            true,
        ),
        script(
            "The AI wins",
            2,
            forcing(Goal::Wins(Player::O)),
            MOST_MOVES,
            false,
        ),
        script(
            "X beats the AI",
            2,
            forcing(Goal::Wins(Player::X)),
            MOST_MOVES,
            false,
        ),
    ]
}

/// A game by this plan, on the boards that the program shows. It may stop once the AI is stuck.
fn script(name: &str, rows: usize, plan: Plan, most_moves: usize, until_stuck: bool) -> Script {
    let start = move || -> Strategy {
        let plan = Arc::clone(&plan);
        let (mut moves_left, mut direction, mut layout) = (most_moves, None, None);
        Box::new(move |run: &Run| {
            if let Some(direction) = direction.take() {
                return Some(letter(direction).to_owned());
            }
            moves_left = moves_left.checked_sub(1)?;
            let layout = layout.get_or_insert_with(|| reading::layout(run));
            let mut replies = run
                .exchanges
                .iter()
                .rev()
                .take(if moves_left + 1 == most_moves { 2 } else { 1 });
            let board = layout::rows(&replies.find_map(|reply| layout.boards(&reply.text).pop())?)?;
            let chosen = plan(&board)?;
            let replies =
                rules::simple_ai_moves(&rules::make_move(&board, Player::X, chosen).ok()?);
            if until_stuck
                && replies
                    .iter()
                    .any(|reply| reply.direction == Direction::Right)
            {
                moves_left = 0;
            }
            direction = Some(chosen.direction);
            Some(chosen.row.to_string())
        })
    };
    Script {
        strategy: Some(Box::new(start)),
        ..Script::new(name, [rows.to_string(), "true".to_owned()])
    }
}

/// A two-row board with X to move, and where each of X's moves can lead.
struct Position {
    board: Vec<Row>,
    moves: Vec<Branch>,
}

struct Branch {
    chosen: Move,
    /// After each of the AI's replies: the number of a position, or the winner.
    next: Vec<Result<usize, Player>>,
    ai_moves_right: bool,
}

/// Every position that can arise against the AI.
fn positions() -> Vec<Position> {
    let mut boards = vec![rules::new_board(2).unwrap_or_default()];
    let mut numbers = HashMap::from([(boards[0].clone(), 0)]);
    let mut positions = Vec::new();
    while let Some(board) = boards.get(positions.len()).cloned() {
        let mut number = |board: Vec<Row>| match rules::winner(&board) {
            Some(winner) => Err(winner),
            None => Ok(*numbers.entry(board).or_insert_with_key(|board| {
                boards.push(board.clone());
                boards.len() - 1
            })),
        };
        let outcomes = |chosen: Move| {
            let after = rules::make_move(&board, Player::X, chosen).ok()?;
            let replies = rules::simple_ai_moves(&after);
            let ai_moves_right = replies
                .iter()
                .any(|reply| reply.direction == Direction::Right);
            let next = replies
                .iter()
                .flat_map(|&reply| rules::make_move(&after, Player::O, reply));
            let next = next.chain(replies.is_empty().then(|| after.clone()));
            Some(Branch {
                chosen,
                next: next.map(&mut number).collect(),
                ai_moves_right,
            })
        };
        let moves = rules::legal_moves(&board, Player::X)
            .into_iter()
            .filter_map(outcomes)
            .collect();
        positions.push(Position { board, moves });
    }
    positions
}

/// For each board from which X can force the goal, the move that does so soonest.
fn forcing_moves(positions: &[Position], goal: Goal) -> HashMap<Vec<Row>, Move> {
    let mut plan: Vec<Option<Move>> = vec![None; positions.len()];
    loop {
        let is_on_track = |next: &Result<usize, Player>| match *next {
            Ok(number) => plan[number].is_some(),
            Err(winner) => goal == Goal::Wins(winner),
        };
        let improve = |(position, known): (&Position, &Option<Move>)| {
            let forces = |branch: &&Branch| {
                (goal == Goal::AiMovesRight && branch.ai_moves_right)
                    || branch.next.iter().all(is_on_track)
            };
            known.or_else(|| Some(position.moves.iter().find(forces)?.chosen))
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

    #[test]
    fn x_can_force_every_goal_from_the_start() {
        let positions = positions();
        for goal in [
            Goal::AiMovesRight,
            Goal::Wins(Player::O),
            Goal::Wins(Player::X),
        ] {
            assert!(forcing_moves(&positions, goal).contains_key(&positions[0].board));
        }
    }
}
