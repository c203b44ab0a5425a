//! Following a pebble program's games, and judging each move from its own previous board.
//!
//! This file follows the questions and the opening board. `moving` judges a person's move, and `ai`
//! the AI's.

mod ai;
mod moving;

use std::collections::HashMap;

use super::faults::*;
use super::layout::{self, Dishes, shown};
use super::model::{MoveKind, first_player, side};
use super::picture::picture;
use super::replies::PebbleReply;
use super::steps::*;
use super::{against_ai, scripts};
use crate::course::marking::{Check, Exchange, Fault, Findings, RulesJudge, Run, Script, words};
use crate::games::pebble::rules::{self, MAX_ROWS, Player, Row};

// The game's four questions.
const ROWS: &str = "the number of rows";
const WITH_AI: &str = "whether the AI plays";
const ROW: &str = "a row";
const DIRECTION: &str = "a direction";

/// All that is read from a pebble program's runs: for each run, a reply for each exchange.
pub(super) struct PebbleFacts<'run> {
    pub runs: &'run [Run],
    pub replies: Vec<Vec<PebbleReply>>,
}

impl RulesJudge for PebbleFacts<'_> {
    fn judge(&self, faults: &[Fault], findings: &mut Findings) {
        // People's games go first, since they show which moves the AI can rely on.
        let mut games = Vec::from_iter(0..self.runs.len());
        games.sort_by_key(|&game| self.runs[game].answers().any(|answer| answer == "true"));
        let mut working_moves = HashMap::new();
        for game in games {
            PebbleTracker {
                run: &self.runs[game],
                replies: &self.replies[game],
                faults,
                findings,
                working_moves: &mut working_moves,
                game,
                at: 0,
                board: Vec::new(),
                to_move: first_player(faults),
                moves: 0,
                with_ai: false,
                sees_boards: false,
            }
            .follow();
        }
    }

    fn more_games(&self, faults: &[Fault], seed: u64) -> Vec<Script> {
        // The largest opening board that the program shows, whose rows may differ from ours.
        let openings = self.replies.iter().filter_map(|replies| {
            let first = replies.iter().find_map(|reply| reply.boards.first())?;
            layout::rows(first).filter(|own| own.iter().all(is_at_home))
        });
        let opening = openings.max_by_key(Vec::len).unwrap_or_default();
        let ours = rules::new_board(MAX_ROWS).unwrap_or_default();
        let plays_as_we_do = ours.starts_with(&opening)
            && !faults
                .iter()
                .any(|fault| FAULTS_THAT_CHANGE_POSITIONS.contains(fault));
        if opening.len() < 2 || plays_as_we_do {
            return Vec::new();
        }
        let mut games = scripts::aimed(&opening, faults, seed);
        games.extend(against_ai::scripts(&opening, faults));
        games
    }
}

/// Follows one game as the program plays it. A method returns `None` when the game can be followed
/// no further.
struct PebbleTracker<'a, 'found> {
    run: &'a Run,
    replies: &'a [PebbleReply],
    /// The faults that we are supposing the program to have.
    faults: &'a [Fault],
    findings: &'a mut Findings<'found>,
    /// For each kind of move that a player has made, whether it has always gone rightly.
    working_moves: &'a mut HashMap<(Player, MoveKind), bool>,
    game: usize,
    at: usize,
    /// The position, which is corrected to the program's own after each move.
    board: Vec<Row>,
    to_move: Player,
    moves: usize,
    with_ai: bool,
    /// Whether its boards have the shape of a game, so that they can be believed.
    sees_boards: bool,
}

/// Whether both pebbles are where they start.
fn is_at_home(row: &Row) -> bool {
    (row.x, row.o) == (0, row.dishes - 1)
}

impl<'a> PebbleTracker<'a, '_> {
    fn has(&self, fault: Fault) -> bool {
        self.faults.contains(&fault)
    }

    fn exchange(&self) -> &'a Exchange {
        &self.run.exchanges[self.at]
    }

    fn reply(&self) -> &'a PebbleReply {
        &self.replies[self.at]
    }

    /// Moves on to the next exchange, and returns its answer.
    fn next_answer(&mut self) -> Option<&'a str> {
        self.at += 1;
        let answer = &self.run.exchanges.get(self.at)?.answer;
        self.findings.go_to(self.game, self.at);
        Some(answer)
    }

    /// Checks that the program goes on to this question.
    fn asks(&mut self, check: Check, question: &str) -> Option<()> {
        self.findings.asks(check, question).then_some(())
    }

    /// Checks that the program asks the question again. `is_excused` says that a fault that we are
    /// supposing predicts otherwise. The game is then dropped without a charge if it does not.
    fn refuses(&mut self, check: Check, question: &str, is_excused: bool) -> Option<()> {
        let is_judged = !is_excused || self.findings.may_be_asking(question);
        (is_judged && self.findings.asks_again(check, question)).then_some(())
    }

    /// Judges the two opening questions and the board, and then each turn.
    fn follow(&mut self) -> Option<()> {
        self.findings.go_to(self.game, 0);
        self.asks(TAKES_ROWS, ROWS)?;
        let rows = self.follow_number(MAX_ROWS, ROWS, [BAD_ROWS, WORD_FOR_ROWS])?;
        let rows_at = self.at;
        self.with_ai = self.ai_answer()?;
        let opening = (self.reply().boards.first()).or(self.replies[rows_at].boards.first());
        let had_effect = opening.is_some_and(|board| board.len() == rows);
        self.findings.answered(rows_at - 1, ROWS, had_effect);
        // A board that follows the number of rows does not show that the next answer was taken.
        let prompt_key = |at: usize| &self.run.exchanges[at].prompt_key;
        let moves_on = prompt_key(self.at) != prompt_key(self.at - 1)
            || prompt_key(self.at) == prompt_key(rows_at - 1);
        self.findings
            .answered(self.at - 1, WITH_AI, had_effect && moves_on);
        self.judge_opening(rows, opening)?;
        // The handout does not say whether a game of one row asks for the row.
        if rows == 1 {
            self.findings.meets_open_point();
            return None;
        }
        loop {
            self.start_turn()?;
            let row = self.follow_number(rows, ROW, [BAD_ROW, WORD_FOR_ROW])?;
            let row_at = self.at;
            self.asks(ASKS_DIRECTION, DIRECTION)?;
            let (chosen, after) = self.allowed_move(row)?;
            let before = shown(&self.board);
            let had_effect = self
                .reply()
                .boards
                .iter()
                .any(|board| board.get(row - 1) != Some(&before[row - 1]));
            self.findings.answered(row_at - 1, ROW, had_effect);
            self.findings.answered(self.at - 1, DIRECTION, had_effect);
            self.judge_turn(chosen, after)?;
        }
    }

    /// Follows the answers about the AI, and gives the last: whether it is to play.
    fn ai_answer(&mut self) -> Option<bool> {
        if self.findings.asks_instead(WITH_AI) == Some(ROW) {
            let text = || format!("The program should ask {WITH_AI}, but it asks for {ROW}.");
            self.findings.wrong(TAKES_AI, text);
            // If it refuses those answers as rows, the rest of the game is still in step.
            loop {
                let answer = self.next_answer()?.parse().ok();
                self.findings.is_asking(ROW).then_some(())?;
                if answer.is_some() {
                    return answer;
                }
            }
        }
        self.asks(TAKES_ROWS, WITH_AI)?;
        let with_ai = self.follow_word(WITH_AI, BAD_AI, |answer| answer.parse().ok())?;
        if self.findings.asks_instead(ROW) == Some(WITH_AI) {
            self.asks(TAKES_AI, ROW);
            return None;
        }
        self.findings.right(TAKES_AI);
        Some(with_ai)
    }

    /// Follows the answers to a question until one is a number from 1 to `most`, and returns it.
    /// The two checks are for refusing a number out of range, and for refusing a word.
    fn follow_number(
        &mut self,
        most: usize,
        question: &str,
        [range, word]: [Check; 2],
    ) -> Option<usize> {
        loop {
            let (check, is_excused) = match self.next_answer()?.parse::<i64>() {
                Ok(number) if (1..=most as i64).contains(&number) => return Some(number as usize),
                Ok(0) => (range, self.has(ZERO)),
                Ok(number) => (range, number == most as i64 + 1 && self.has(ONE_TOO_HIGH)),
                Err(_) => (
                    word,
                    self.has(CRASH_ON_WORD) && self.exchange().has_failed(),
                ),
            };
            self.refuses(check, question, is_excused)?;
        }
    }

    /// Follows the answers to a question until one can be `read`, and returns its meaning. The
    /// others must be refused, but a wrong case or stray spaces are an open point.
    fn follow_word<Meaning>(
        &mut self,
        question: &str,
        check: Check,
        read: fn(&str) -> Option<Meaning>,
    ) -> Option<Meaning> {
        loop {
            let answer = self.next_answer()?;
            if let Some(meaning) = read(answer) {
                return Some(meaning);
            }
            if read(&answer.trim().to_uppercase())
                .or(read(&answer.trim().to_lowercase()))
                .is_some()
            {
                self.findings.meets_open_point();
            }
            self.refuses(check, question, false)?;
        }
    }

    /// Checks the first board that is shown, and starts from it if it has the shape of a game.
    fn judge_opening(&mut self, rows: usize, opening: Option<&Vec<Dishes>>) -> Option<()> {
        self.board = rules::new_board(rows).ok()?;
        if self.has(EQUAL_ROWS) {
            self.board = vec![self.board[0]; rows];
        }
        let Some(opening) = opening else {
            for check in [ROW_COUNT, ROW_LENGTHS, HOMES] {
                self.findings
                    .missing(check, || "The program should show the board.".to_owned());
            }
            let lengths = Vec::from_iter(self.board.iter().map(|row| row.dishes));
            let mut later = self.replies.iter().flat_map(|reply| &reply.boards);
            self.sees_boards = later.any(|board| board.iter().map(Vec::len).eq(lengths.clone()));
            return self.exchange().is_waiting().then_some(());
        };
        let (right, count) = (shown(&self.board), opening.len());
        self.findings.test(ROW_COUNT, count == rows, || {
            format!("The board should have {rows} rows, but it has {count}.")
        });
        let text = || {
            format!(
                "The opening board is wrong.\n{}",
                picture(None, &right, opening)
            )
        };
        let has_lengths = opening
            .iter()
            .zip(&right)
            .all(|(own, ours)| own.len() == ours.len());
        self.findings.test(ROW_LENGTHS, has_lengths, text);
        let own = layout::rows(opening).filter(|own| own.iter().all(is_at_home));
        self.findings.test(HOMES, own.is_some(), text);
        if let Some(own) = own.filter(|own| own.len() == rows) {
            (self.board, self.sees_boards) = (own, true);
        }
        Some(())
    }

    /// The last board in this reply, if boards can be believed.
    fn board_shown(&self) -> Option<&'a Vec<Dishes>> {
        self.reply().boards.last().filter(|_| self.sees_boards)
    }

    /// The check that fails if the wrong player moves now.
    fn turn_check(&self) -> Check {
        if self.moves == 0 { X_FIRST } else { ALTERNATES }
    }

    /// Whether people have taken turns rightly so far. If not, the AI is not blamed for the same.
    fn turns_work(&self) -> bool {
        !self.findings.has_failed(&[ASKS_ROW, ALTERNATES])
    }

    /// Checks that the program asks for a row, and whom it asks. It follows the program's choice.
    fn start_turn(&mut self) -> Option<()> {
        if self.with_ai {
            self.to_move = Player::X;
            // If O has gone first, that is charged in the games for two people.
            let own = self.board_shown().and_then(|board| layout::rows(board));
            if let Some(own) = own.filter(|own| self.moves == 0 && *own != self.board) {
                self.findings.diverges();
                (self.board, self.moves) = (own, 1);
            }
            if self.moves > 0 && self.turns_work() {
                return self.asks(X_AGAINST_AI, ROW);
            }
        }
        self.asks(ASKS_ROW, ROW)?;
        let (said, check, player) = (self.reply().said, self.turn_check(), self.to_move);
        if said.turn.or(said.likely_turn) == Some(side(player)) {
            self.findings.right(check);
        } else if said.turn.is_some() {
            self.to_move = rules::opponent(player);
            self.findings.wrong(check, || {
                format!(
                    "It is {player}'s turn, but the program asks {}.",
                    rules::opponent(player)
                )
            });
        } else if !self.sees_boards {
            let prompt = self.exchange().prompt();
            self.findings
                .unread(check, || words::unreadable_line(prompt));
        }
        Some(())
    }
}
