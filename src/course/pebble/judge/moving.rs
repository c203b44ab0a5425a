//! Judging a person's move, and whether the game goes on after it.

use super::{DIRECTION, PebbleTracker, ROW};
use crate::course::marking::{Check, words};
use crate::course::pebble::faults::*;
use crate::course::pebble::layout::{self, Dishes, shown};
use crate::course::pebble::model::{
    MoveKind, has_shared_dish, has_won, make_move, move_kind, side,
};
use crate::course::pebble::picture::picture;
use crate::course::pebble::replies::direction;
use crate::course::pebble::steps::*;
use crate::games::pebble::rules::{self, Move, Player, Row};
use crate::grade::report::marksheet::Verdict;

impl PebbleTracker<'_, '_> {
    /// Follows the directions until one is allowed, and returns its move and the board after it.
    /// If the turn is lost to a fault that we are supposing, that board is as it was.
    pub(super) fn allowed_move(&mut self, row: usize) -> Option<(Move, Vec<Row>)> {
        loop {
            let direction = self.follow_word(DIRECTION, BAD_DIRECTION, direction)?;
            let chosen = self.move_actually_made(Move { row, direction })?;
            if let Some(after) = make_move(&self.board, self.to_move, chosen, self.faults) {
                return Some((chosen, after));
            }
            let check = self.move_check(chosen);
            let passes_turn = (self.with_ai || self.is_unchanged()) && self.findings.is_asking(ROW);
            // The move is blocked. A fault that we are supposing may predict that it is not
            // refused.
            let is_excused = !passes_turn
                && match check {
                    NO_LANDING => self.has(HOP_OFF_THE_END),
                    _ => [OFF_OWN_END, OFF_FAR_END].contains(&check) && self.has(OFF_THE_END),
                };
            if self.has(BLOCKED_LOSES_TURN) && !is_excused {
                self.findings.test(check, passes_turn, String::new);
                self.record_whether_it_works(chosen, passes_turn)?;
                return Some((chosen, self.board.clone()));
            }
            let is_refused = self.refuses(check, DIRECTION, is_excused).is_some();
            self.record_whether_it_works(chosen, is_refused)?;
        }
    }

    /// The move that the program made of these answers. To make it for the other player, or in
    /// another row, is a fault in taking turns, and the move itself may be right.
    fn move_actually_made(&mut self, asked: Move) -> Option<Move> {
        let (player, other) = (self.to_move, rules::opponent(self.to_move));
        let boards = &self.reply().boards;
        let own = if self.with_ai {
            boards.first()
        } else {
            boards.last()
        };
        let is_shown = |player, chosen| {
            let after = make_move(&self.board, player, chosen, self.faults);
            self.sees_boards && after.is_some_and(|after| own == Some(&shown(&after)))
        };
        let mut rows = (1..=self.board.len()).map(|row| Move { row, ..asked });
        let elsewhere = rows.find(|&chosen| is_shown(player, chosen));
        if elsewhere.is_none() && !self.with_ai && is_shown(other, asked) {
            let text = || format!("It is {player}'s turn, but {other}'s pebble moves.");
            self.findings.wrong(self.turn_check(), text);
            self.to_move = other;
        } else if let Some(made @ Move { row, .. }) = elsewhere {
            let text = || {
                format!(
                    "The answer was row {}, but the move is made in row {row}.",
                    asked.row
                )
            };
            self.findings.test(RIGHT_ROW, made == asked, text);
            return Some(made);
        }
        // Without knowing the row, we cannot say what the move should have done.
        (!self.findings.has_failed(&[RIGHT_ROW])).then_some(asked)
    }

    pub(super) fn move_kind(&self, chosen: Move) -> MoveKind {
        move_kind(self.board[chosen.row - 1], self.to_move, chosen.direction)
    }

    /// Notes whether this kind of move went rightly, and returns `None` if it did not. A failure in
    /// a game against the AI does not undo what is known from people's games.
    pub(super) fn record_whether_it_works(&mut self, chosen: Move, holds: bool) -> Option<()> {
        let (kind, with_ai) = ((self.to_move, self.move_kind(chosen)), self.with_ai);
        *self.working_moves.entry(kind).or_insert(holds) &= holds || with_ai;
        holds.then_some(())
    }

    /// The check that a move falls under. In a game against the AI, a kind of move that works for
    /// people can only go wrong through the AI's code, so it falls under that step.
    pub(super) fn move_check(&self, chosen: Move) -> Check {
        match self.move_kind(chosen) {
            _ if self.with_ai && self.is_known_to_work(chosen) => X_AGAINST_AI,
            MoveKind::StepsOn | MoveKind::Arrives => [X_STEPS, O_STEPS][side(self.to_move)],
            MoveKind::StepsBack => STEPS_BACK,
            MoveKind::MeetsOwnEnd => OFF_OWN_END,
            MoveKind::MeetsFarEnd => OFF_FAR_END,
            MoveKind::Hops => HOPS,
            MoveKind::HopsBack => HOPS_BACK,
            MoveKind::HopsOntoTheirHome => ONTO_THEIR_HOME,
            MoveKind::HopsOntoOwnHome => ONTO_OWN_HOME,
            MoveKind::CannotHop | MoveKind::CannotHopBack => NO_LANDING,
        }
    }

    /// Whether this reply shows the board as it was before, or shows none.
    pub(super) fn is_unchanged(&self) -> bool {
        self.board_shown()
            .is_none_or(|own| *own == shown(&self.board))
    }

    /// The move in words, such as "X's move left on row 2".
    fn describe(&self, Move { row, direction }: Move) -> String {
        format!("{}'s move {direction} on row {row}", self.to_move)
    }

    /// Judges all that follows a person's move, after which the board should be `right`.
    pub(super) fn judge_turn(&mut self, chosen: Move, right: Vec<Row>) -> Option<()> {
        let (check, what, exchange) = (
            self.move_check(chosen),
            self.describe(chosen),
            self.exchange(),
        );
        let asks_again = exchange.is_waiting()
            && exchange.prompt_key == self.run.exchanges[self.at - 1].prompt_key;
        if self.is_unchanged() && (asks_again || self.findings.asks_instead(ROW) == Some(DIRECTION))
        {
            let text = || format!("{what} should be allowed, but it is refused.");
            self.findings.wrong(check, text);
            return self.record_whether_it_works(chosen, false);
        }
        if !self.with_ai && self.moves == 0 && self.shows_ai_reply(&right) {
            let text = || "The answer was false, but the AI moves for O.".to_owned();
            self.findings.wrong(TAKES_AI, text);
            self.with_ai = true;
        }
        match self.board_shown() {
            _ if self.with_ai => return self.judge_round(chosen, right),
            Some(own) => {
                self.judge_board(chosen, &right, own);
                return self.end_turn(own);
            }
            None if !self.sees_boards && !self.reply().boards.is_empty() => return None,
            // The last board need not be shown.
            None if !exchange.has_failed()
                && self.run.leaves_game_at(self.at)
                && !self.findings.is_asking(ROW)
                && rules::winner(&right).is_some() => {}
            None => {
                let text = || format!("The program should show the board after {what}.");
                self.findings.missing(check, text);
                self.record_whether_it_works(chosen, exchange.is_waiting())?;
            }
        }
        self.end_turn(&shown(&right))
    }

    /// Compares the program's `own` board after a move with the `right` one.
    pub(super) fn judge_board(&mut self, chosen: Move, right: &[Row], own: &[Dishes]) {
        // Which of two pebbles in one dish is shown depends on the program.
        let holds = own == shown(right) || (has_shared_dish(right) && layout::rows(own).is_none());
        if holds {
            self.findings.right(self.turn_check());
        }
        let (what, before) = (self.describe(chosen), shown(&self.board));
        self.findings.test(self.move_check(chosen), holds, || {
            let picture = picture(Some(&before), &shown(right), own);
            format!("{what} leaves the wrong board.\n{picture}")
        });
        self.record_whether_it_works(chosen, holds);
    }

    /// Judges whether the game goes on from the program's own board, and follows it if it does.
    pub(super) fn end_turn(&mut self, own: &[Dishes]) -> Option<()> {
        let (player, exchange, said) = (self.to_move, self.exchange(), self.reply().said);
        let board = layout::rows(own).filter(|board| board.len() == self.board.len());
        (board.is_some() || said.announces_winner()).then_some(())?;
        (self.to_move, self.moves) = (rules::opponent(player), self.moves + 1);
        // A program that takes one move and stops in silence has no turns yet.
        if self.moves == 1
            && !exchange.is_waiting()
            && !exchange.has_failed()
            && !said.mentions_a_winner
        {
            return self.asks(ALTERNATES, ROW);
        }
        if has_won(own, player, self.faults) {
            self.judge_win(player);
            return None;
        }
        let goes_on = exchange.is_waiting() && !said.announces_winner();
        let text = || "Nobody has won yet, but the program ends the game.".to_owned();
        (self
            .findings
            .test_as(Verdict::EndedEarly, NOT_EARLY, goes_on, text))
        .then_some(())?;
        self.board = board?;
        Some(())
    }

    /// Judges a winning move: that the game ends, who is said to win, and the count of turns.
    fn judge_win(&mut self, player: Player) {
        let (exchange, said) = (self.exchange(), self.reply().said);
        let has_crashed = exchange.has_failed() && !said.mentions_a_winner;
        let is_over =
            !self.findings.is_asking(ROW) && !self.findings.is_asking(DIRECTION) && !has_crashed;
        let text = || format!("The game should end here ({player} wins), but it goes on.");
        (self.findings).test_as(Verdict::ExtraInput, WINS[side(player)], is_over, text);
        if is_over || said.announces_winner() {
            let winner = match self.has(WRONG_WINNER) {
                true => side(rules::opponent(player)),
                false => side(player),
            };
            said.judge_winner(winner, ["X", "O"], NAMES_WINNER, self.findings);
            let is_count = |line: &&str| words::has_roughly(line, &["turns", "moves"]);
            let count = exchange.text.lines().rfind(is_count);
            let says =
                |turns: usize| count.is_some_and(|line| words::has(line, &[&turns.to_string()]));
            let is_one_over = says(self.moves + 1) && !says(self.moves);
            self.findings.finished(is_one_over.then_some(TURN_COUNT));
        }
    }
}
