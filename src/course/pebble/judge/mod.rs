//! Following a pebble program's games, and judging each move from its own previous board.

mod ai;
mod moving;

use std::collections::HashMap;

use super::faults::*;
use super::layout::{self, Dishes, shown};
use super::model::{Event, PLAYERS, side};
use super::picture::picture;
use super::reading::Reply;
use super::steps::*;
use super::{against_ai, scripts};
use crate::course::marking::{Check, Exchange, Fault, Findings, Reading, Run, Script, words};
use crate::games::pebble::rules::{self, MAX_ROWS, Player, Row};

const ROWS: &str = "the number of rows";
const WITH_AI: &str = "whether the AI plays";
const ROW: &str = "a row";
const DIRECTION: &str = "a direction";

pub(super) struct Games<'run> {
    pub runs: &'run [Run],
    pub replies: Vec<Vec<Reply>>,
}

impl Reading for Games<'_> {
    fn judge(&self, faults: &[Fault], findings: &mut Findings) {
        // People's games go first, since they show which moves the AI can rely on.
        let mut games = Vec::from_iter(0..self.runs.len());
        games.sort_by_key(|&game| self.runs[game].answers().any(|answer| answer == "true"));
        let mut works = HashMap::new();
        for game in games {
            Game {
                run: &self.runs[game],
                replies: &self.replies[game],
                faults,
                findings,
                works: &mut works,
                game,
                at: 0,
                board: Vec::new(),
                to_move: PLAYERS[usize::from(faults.contains(&O_FIRST))],
                moves: 0,
                with_ai: false,
                sees_boards: false,
            }
            .follow();
        }
    }

    fn more_games(&self, faults: &[Fault], seed: u64) -> Vec<Script> {
        let firsts = self.replies.iter().filter_map(|replies| {
            let first = replies.iter().find_map(|reply| reply.boards.first())?;
            layout::rows(first).filter(|own| own.iter().all(is_at_home))
        });
        let ours = rules::new_board(MAX_ROWS).unwrap_or_default();
        let opening = firsts.max_by_key(Vec::len).unwrap_or_default();
        let is_sound = |fault: &Fault| !SHAPES_THE_GAME.contains(fault);
        if opening.len() < 2 || (ours.starts_with(&opening) && faults.iter().all(is_sound)) {
            return Vec::new();
        }
        let mut games = scripts::aimed(&opening, faults, seed);
        games.extend(against_ai::scripts(&opening, faults));
        games
    }
}

/// One game as the program plays it. A method returns `None` when it can be followed no further.
struct Game<'a, 'found> {
    run: &'a Run,
    replies: &'a [Reply],
    faults: &'a [Fault],
    findings: &'a mut Findings<'found>,
    /// For each kind of move that a player has made, whether it has always gone rightly.
    works: &'a mut HashMap<(Player, Event), bool>,
    game: usize,
    at: usize,
    board: Vec<Row>,
    to_move: Player,
    moves: usize,
    with_ai: bool,
    /// Whether its boards have the shape of a game, so that they can be believed.
    sees_boards: bool,
}

fn is_at_home(row: &Row) -> bool {
    (row.x, row.o) == (0, row.dishes - 1)
}

impl<'a> Game<'a, '_> {
    fn has(&self, fault: Fault) -> bool {
        self.faults.contains(&fault)
    }

    fn exchange(&self) -> &'a Exchange {
        &self.run.exchanges[self.at]
    }

    fn reply(&self) -> &'a Reply {
        &self.replies[self.at]
    }

    fn next_answer(&mut self) -> Option<&'a str> {
        self.at += 1;
        let answer = &self.run.exchanges.get(self.at)?.answer;
        self.findings.go_to(self.game, self.at);
        Some(answer)
    }

    fn asks(&mut self, check: Check, question: &str) -> Option<()> {
        self.findings.asks(check, question).then_some(())
    }

    /// A fault that we are supposing may excuse the program from refusing.
    fn refuses(&mut self, check: Check, question: &str, is_excused: bool) -> Option<()> {
        let is_judged = !is_excused || self.findings.may_be_asking(question);
        (is_judged && self.findings.asks_again(check, question)).then_some(())
    }

    fn follow(&mut self) -> Option<()> {
        self.findings.go_to(self.game, 0);
        self.asks(TAKES_ROWS, ROWS)?;
        let rows = self.number(MAX_ROWS, ROWS, [BAD_ROWS, WORD_FOR_ROWS])?;
        let rows_at = self.at;
        self.with_ai = self.ai_answer()?;
        let opening = (self.reply().boards.first()).or(self.replies[rows_at].boards.first());
        let had_effect = opening.is_some_and(|board| board.len() == rows);
        self.findings.answered(rows_at - 1, ROWS, had_effect);
        // A board that follows the number of rows does not show that the next answer was taken.
        let gist = |at: usize| &self.run.exchanges[at].gist;
        let moves_on = gist(self.at) != gist(self.at - 1) || gist(self.at) == gist(rows_at - 1);
        self.findings
            .answered(self.at - 1, WITH_AI, had_effect && moves_on);
        self.judge_opening(rows, opening)?;
        if rows == 1 {
            self.findings.open_point();
            return None;
        }
        loop {
            self.start_turn()?;
            let row = self.number(rows, ROW, [BAD_ROW, WORD_FOR_ROW])?;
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
        let with_ai = self.word(WITH_AI, BAD_AI, |answer| answer.parse().ok())?;
        if self.findings.asks_instead(ROW) == Some(WITH_AI) {
            self.asks(TAKES_AI, ROW);
            return None;
        }
        self.findings.right(TAKES_AI);
        Some(with_ai)
    }

    /// Follows the answers to a question until one is a number from 1 to `most`.
    fn number(&mut self, most: usize, question: &str, [range, word]: [Check; 2]) -> Option<usize> {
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

    /// Follows the answers to a question until one can be read.
    fn word<Meaning>(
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
                self.findings.open_point();
            }
            self.refuses(check, question, false)?;
        }
    }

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

    fn turn_check(&self) -> Check {
        if self.moves == 0 { X_FIRST } else { ALTERNATES }
    }

    /// If people cannot take turns, that is no fault of the AI's.
    fn turns_work(&self) -> bool {
        !self.findings.has_failed(&[ASKS_ROW, ALTERNATES])
    }

    fn start_turn(&mut self) -> Option<()> {
        if self.with_ai {
            self.to_move = Player::X;
            // If O has gone first, that is charged in the games for two people.
            let own = self.board_shown().and_then(|board| layout::rows(board));
            if let Some(own) = own.filter(|own| self.moves == 0 && *own != self.board) {
                self.findings.parts();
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
            self.findings.unread(check, || words::unreadable(prompt));
        }
        Some(())
    }
}
