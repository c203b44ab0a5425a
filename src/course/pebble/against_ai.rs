//! Games against a student's AI. Its choices are random, so X plays by a plan that reaches the
//! same ending whatever the AI chooses, and a correct program's marks never vary.

use std::collections::HashMap;
use std::sync::Arc;

use super::model::{FaultyGame, Stage};
use super::reading;
use super::terms::letter;
use crate::course::marking::{Model, Run, Script, Strategy};
use crate::games::pebble::rules::{self, Direction, Move, Player, Row};

/// Only a faulty AI can make a plan last this many answers.
const MOST_ANSWERS: usize = 120;

/// How long the game on more rows lasts, in both players' moves.
const RACE_TURNS: usize = 16;

/// X's move on a board, or `None` to stop.
type Plan = Arc<dyn Fn(&FaultyGame) -> Option<Move> + Send + Sync>;

#[derive(Clone, Copy, PartialEq)]
enum Goal {
    AiMovesRight,
    Wins(Player),
}

pub(super) fn scripts() -> Vec<Script> {
    let race = |table: &FaultyGame| {
        let moves = rules::legal_moves(&table.board, Player::X);
        let mut onward = moves
            .iter()
            .filter(|chosen| chosen.direction == Direction::Right);
        onward.next().copied().filter(|_| table.turns < RACE_TURNS)
    };
    let positions = positions();
    let forcing = |goal| -> Plan {
        let moves = forcing_moves(&positions, goal);
        Arc::new(move |table| moves.get(&table.board).copied())
    };
    vec![
        script("The AI moves left", 4, Arc::new(race), None),
        script(
            "The AI cannot move left",
            2,
            forcing(Goal::AiMovesRight),
            Some('R'),
        ),
        script("The AI wins", 2, forcing(Goal::Wins(Player::O)), None),
        script("X beats the AI", 2, forcing(Goal::Wins(Player::X)), None),
    ]
}

/// A game by this plan. It stops early if the AI moves in the direction `until`.
fn script(name: &str, rows: usize, plan: Plan, until: Option<char>) -> Script {
    let start = move || -> Strategy {
        let plan = Arc::clone(&plan);
        let mut table = FaultyGame::new(&[]);
        let mut heard = 1;
        Box::new(move |run: &Run| {
            for step in &run.steps[std::mem::replace(&mut heard, run.steps.len())..] {
                let expected = table.answer(&step.answer, &reading::facts(&step.text));
                let is_done = expected
                    .choice
                    .as_ref()
                    .zip(until)
                    .is_some_and(|(choice, until)| choice.ends_with(until));
                if is_done || expected.question().is_none() || heard > MOST_ANSWERS {
                    return None;
                }
            }
            plan(&table).map(|chosen| match table.stage {
                Stage::Row => chosen.row.to_string(),
                _ => letter(chosen.direction).to_owned(),
            })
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
