//! The pebble game as a program with known faults would play it.

use super::faults::*;
use super::terms::{report, result};
use crate::console::tidy_answer;
use crate::course::marking::{AllowedDeviation, Expected, Facts, Fault, Model, Next};
use crate::games::pebble::board_text;
use crate::games::pebble::rules::{self, Direction, MAX_ROWS, Move, MoveError, Player, Row};

pub(super) struct FaultyGame {
    faults: Vec<Fault>,
    pub stage: Stage,
    pub board: Vec<Row>,
    pub turns: usize,
    to_move: Player,
    with_ai: bool,
}

/// The question that is waiting for its answer.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stage {
    Rows,
    Ai,
    Row,
    Direction { row: usize },
}

impl FaultyGame {
    pub(super) fn new(faults: &[Fault]) -> Self {
        FaultyGame {
            faults: faults.to_vec(),
            stage: Stage::Rows,
            board: Vec::new(),
            turns: 0,
            to_move: if faults.contains(&O_FIRST) {
                Player::O
            } else {
                Player::X
            },
            with_ai: false,
        }
    }

    fn has(&self, fault: Fault) -> bool {
        self.faults.contains(&fault)
    }

    fn refusal(&self, deviation: AllowedDeviation) -> Expected {
        Expected {
            was_refused: true,
            deviation,
            ..self.opening()
        }
    }

    fn deviation(&self, fault: Fault, deviation: AllowedDeviation) -> AllowedDeviation {
        if self.has(fault) {
            deviation
        } else {
            AllowedDeviation::Nothing
        }
    }

    /// The number, or what a faulty program may do instead of refusing it.
    fn number(&self, answer: &str, most: usize) -> Result<usize, AllowedDeviation> {
        match answer.parse::<i64>() {
            Ok(number) if (1..=most as i64).contains(&number) => Ok(number as usize),
            Ok(0) => Err(self.deviation(ZERO, AllowedDeviation::Anything)),
            Ok(number) if number == most as i64 + 1 => {
                Err(self.deviation(ONE_TOO_HIGH, AllowedDeviation::Anything))
            }
            Ok(_) => Err(AllowedDeviation::Nothing),
            Err(_) => Err(self.deviation(CRASH_ON_WORD, AllowedDeviation::Failure)),
        }
    }

    fn set_up(&mut self, rows: usize) {
        self.board = rules::new_board(rows).unwrap_or_default();
        if self.has(EQUAL_ROWS) {
            self.board = vec![self.board[0]; rows];
        }
        self.stage = Stage::Ai;
    }

    fn move_pebble(&self, row: Row, direction: Direction) -> Result<Row, MoveError> {
        let (player, other) = (self.to_move, rules::opponent(self.to_move));
        let after = rules::move_pebble(row, player, direction)?;
        let landing = rules::pebble(after, player);
        let spared = match other {
            Player::X => Row { x: row.x, ..after },
            Player::O => Row { o: row.o, ..after },
        };
        let is_own_home = landing == rules::home(row, player);
        match landing.abs_diff(rules::pebble(row, player)) {
            1 => Ok(after),
            _ if self.has(NO_HOP) => Err(MoveError::GameOver),
            _ if self.has(NEVER_SENDS_HOME) => Ok(spared),
            _ if self.has(SPARES_ON_OWN_HOME) && is_own_home => Ok(spared),
            _ if self.has(NEVER_SPARES) => Ok(rules::send_home(after, other)),
            _ => Ok(after),
        }
    }

    fn person_moves(&mut self, row: usize, direction: Direction, seen: &Facts) -> Expected {
        match self.move_pebble(self.board[row - 1], direction) {
            Ok(after) => {
                self.board[row - 1] = after;
                self.turns += 1;
                self.end_turn(seen)
            }
            Err(_) if self.has(BLOCKED_LOSES_TURN) => Expected {
                needs_board: false,
                ..self.end_turn(seen)
            },
            Err(MoveError::OffTheEnd) => {
                self.refusal(self.deviation(OFF_THE_END, AllowedDeviation::Anything))
            }
            Err(MoveError::NowhereToLand) => {
                self.refusal(self.deviation(HOP_OFF_THE_END, AllowedDeviation::Anything))
            }
            Err(_) => self.refusal(AllowedDeviation::Nothing),
        }
    }

    fn end_turn(&mut self, seen: &Facts) -> Expected {
        let mover = self.to_move;
        self.to_move = rules::opponent(mover);
        let has_crossed = |row: &Row| rules::pebble(*row, mover) == rules::home(*row, self.to_move);
        let has_won = match self.has(ANY_ROW_WINS) {
            true => self.board.iter().any(has_crossed),
            false => self.board.iter().all(has_crossed),
        };
        let mut expected = match has_won {
            true => Expected {
                next: Next::Over(result(if self.has(WRONG_WINNER) {
                    self.to_move
                } else {
                    mover
                })),
                ..self.opening()
            },
            false => Expected {
                needs_board: true,
                ..self.start_turn(seen)
            },
        };
        // Which of two pebbles in one dish is shown, and what follows, depends on the program.
        if let Some(row) = self.board.iter().position(|row| row.x == row.o) {
            let shown = seen.board.as_ref().and_then(|board| board.lines().nth(row));
            if shown.is_some_and(|shown| shown.matches(['X', 'O']).count() == 1) {
                expected.deviation = AllowedDeviation::Anything;
                expected.next = Next::Over(String::new());
            }
        }
        expected
    }

    fn start_turn(&mut self, seen: &Facts) -> Expected {
        self.stage = match self.board.len() {
            1 => Stage::Direction { row: 1 },
            _ => Stage::Row,
        };
        match self.with_ai && self.to_move == Player::O {
            true => self.ai_moves(seen),
            false => self.opening(),
        }
    }

    /// Follows the move that the program shows, if the AI may make it.
    fn ai_moves(&mut self, seen: &Facts) -> Expected {
        let mut options = self.ai_options(Direction::Left);
        let is_stuck = options.is_empty();
        if is_stuck || self.has(AI_MOVES_RIGHT) {
            options.extend(self.ai_options(Direction::Right));
        }
        let is_shown = |(_, board): &&(Move, Vec<Row>)| seen.board == Some(board_text(board));
        let is_reported =
            |(chosen, _): &&(Move, _)| seen.report == Some(report(chosen.direction, chosen.row));
        let ends_game = |(_, board): &&(Move, Vec<Row>)| {
            seen.result.is_some() && rules::winner(board).is_some()
        };
        let reported = options
            .iter()
            .find(is_reported)
            .or(options.iter().find(ends_game));
        // A program may print the board before its AI moves, and after it only a report or the result.
        let earlier = Some(board_text(&self.board))
            .filter(|text| reported.is_some() && seen.board.as_ref() == Some(text));
        let Some((chosen, board)) = options
            .iter()
            .find(is_shown)
            .or(reported)
            .or(options.first())
        else {
            return self.refusal(AllowedDeviation::Anything);
        };
        self.board.clone_from(board);
        self.turns += 1;
        let expected = self.end_turn(seen);
        let stuck = is_stuck.then(|| self.deviation(AI_STUCK, AllowedDeviation::Failure));
        Expected {
            board: earlier.or(expected.board),
            report: Some(report(chosen.direction, chosen.row)),
            choice: Some(chosen.to_string()),
            deviation: stuck.unwrap_or(expected.deviation),
            ..expected
        }
    }

    fn ai_options(&self, direction: Direction) -> Vec<(Move, Vec<Row>)> {
        let option = |row: usize| {
            let mut board = self.board.clone();
            board[row - 1] = self.move_pebble(board[row - 1], direction).ok()?;
            Some((Move { row, direction }, board))
        };
        (1..=self.board.len()).filter_map(option).collect()
    }
}

impl Model for FaultyGame {
    fn opening(&self) -> Expected {
        let (question, has_begun) = match self.stage {
            Stage::Rows => ("the number of rows", false),
            Stage::Ai => ("whether the AI plays", false),
            Stage::Row => ("a row", true),
            Stage::Direction { .. } => ("a direction", true),
        };
        Expected {
            board: has_begun.then(|| board_text(&self.board)),
            // Against the AI only X is ever asked, and many programs do not say so.
            turn: (has_begun && !self.with_ai).then(|| self.to_move.to_string()),
            next: Next::Asks(question),
            is_open: self.board.len() == 1,
            ..Expected::default()
        }
    }

    fn answer(&mut self, answer: &str, seen: &Facts) -> Expected {
        match (self.stage, answer) {
            (Stage::Rows, _) => match self.number(answer, MAX_ROWS) {
                Ok(rows) => self.set_up(rows),
                Err(deviation) => return self.refusal(deviation),
            },
            (Stage::Row, _) => match self.number(answer, self.board.len()) {
                Ok(row) => self.stage = Stage::Direction { row },
                Err(deviation) => return self.refusal(deviation),
            },
            (Stage::Ai, "true" | "false") => {
                self.with_ai = answer == "true";
                return self.start_turn(seen);
            }
            (Stage::Direction { row }, "L") => {
                return self.person_moves(row, Direction::Left, seen);
            }
            (Stage::Direction { row }, "R") => {
                return self.person_moves(row, Direction::Right, seen);
            }
            _ => {
                let is_another_case =
                    ["l", "r", "true", "false"].contains(&tidy_answer(answer).as_str());
                return Expected {
                    is_open: is_another_case,
                    ..self.refusal(AllowedDeviation::Nothing)
                };
            }
        }
        self.opening()
    }
}
