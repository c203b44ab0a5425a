//! Judging the AI's reply to X's move. The AI is blamed for choosing wrongly, but for making a move
//! wrongly only if that kind of move works when people play.

use super::PebbleTracker;
use crate::course::pebble::faults::*;
use crate::course::pebble::layout::{self, Dishes, shown};
use crate::course::pebble::model::{ai_moves, has_won, moves, side};
use crate::course::pebble::picture::picture;
use crate::course::pebble::steps::*;
use crate::games::pebble::rules::Direction::{Left, Right};
use crate::games::pebble::rules::{Move, Player, Row};

impl PebbleTracker<'_, '_> {
    /// Whether the last board is this one after a move by the AI.
    pub(super) fn shows_ai_reply(&self, board: &[Row]) -> bool {
        let mut replies = ai_moves(board, self.faults).into_iter();
        self.to_move == Player::X
            && replies.any(|(_, after)| self.board_shown() == Some(&shown(&after)))
    }

    /// Judges X's move and the AI's, although a program may show only the board after both.
    pub(super) fn judge_round(&mut self, chosen: Move, right: Vec<Row>) -> Option<()> {
        let (mut boards, ours) = (self.reply().boards.clone(), shown(&right));
        boards.dedup();
        // The program's board between the two moves, if it shows it or its last board implies it.
        let own = match &boards[..] {
            _ if boards.contains(&ours) || self.shows_ai_reply(&right) => Some(&ours),
            [.., own, _] if self.sees_boards => Some(own),
            _ => None,
        };
        match own {
            Some(own) => self.judge_board(chosen, &right, own),
            None if self.is_known_to_work(chosen) => {}
            None => return self.credit_going_left(&ours),
        }
        let own = own.unwrap_or(&ours);
        let wins = |board: &[Dishes], player| has_won(board, player, self.faults);
        let mut replies = ai_moves(&right, self.faults).into_iter();
        let ai_can_win = replies.any(|(_, after)| wins(&shown(&after), Player::O));
        // The game ends after X's move, rightly or wrongly, so the AI has no turn.
        if wins(own, self.to_move)
            || (self.has_stopped() && !ai_can_win && boards.last() == Some(own))
        {
            return self.end_turn(own);
        }
        let Some(board) = layout::rows(own).filter(|board| board.len() == right.len()) else {
            return self.credit_going_left(own);
        };
        (self.board, self.to_move, self.moves) = (board, Player::O, self.moves + 1);
        self.judge_ai()
    }

    /// Whether the program has exited without an error.
    fn has_stopped(&self) -> bool {
        !self.exchange().is_waiting() && !self.exchange().has_failed()
    }

    /// Whether this kind of move by this player has been seen, and has always gone rightly.
    pub(super) fn is_known_to_work(&self, chosen: Move) -> bool {
        self.working_moves
            .get(&(self.to_move, self.move_kind(chosen)))
            == Some(&true)
    }

    /// Checks that the AI has made one of the moves that it may, and that it reports that move.
    fn judge_ai(&mut self) -> Option<()> {
        let mut allowed = ai_moves(&self.board, self.faults);
        let (due, right) = allowed.first()?.clone();
        let check = if due.direction == Left {
            AI_LEFT
        } else {
            AI_RIGHT
        };
        if self.has(AI_MOVES_RIGHT) {
            allowed.extend(moves(&self.board, Player::O, Right, self.faults));
        }
        let (own, report) = (self.board_shown(), self.reply().report);
        // With no new board, a move is known only from the AI's report, or from its winning the
        // game.
        let is_made = |(chosen, after): &&(Move, Vec<Row>)| match self.is_unchanged() {
            true if self.has_stopped() && has_won(&shown(after), Player::O, self.faults) => true,
            true => report == Some(*chosen),
            false => own == Some(&shown(after)),
        };
        if let Some(&(chosen @ Move { row, direction }, ref after)) = allowed.iter().find(is_made) {
            self.findings.right(check);
            self.findings.right(self.move_check(chosen));
            self.findings.ai_chose(chosen);
            self.record_whether_it_works(chosen, true);
            let text = || format!("The AI moved {direction} on row {row}, but it says otherwise.");
            (self.findings).test(
                AI_REPORT,
                report.is_none_or(|report| report == chosen),
                text,
            );
            return self.end_turn(&shown(after));
        }
        let before = shown(&self.board);
        // No allowed move was made. That is the AI's fault only if every move that it had to try
        // works.
        let mut weighed = (1..=before.len())
            .flat_map(|row| [Left, due.direction].map(|direction| Move { row, direction }));
        let is_excused = check == AI_RIGHT && self.exchange().has_failed() && self.has(AI_STUCK);
        if is_excused || !self.turns_work() || !weighed.all(|chosen| self.is_known_to_work(chosen))
        {
            return self.credit_going_left(&before);
        }
        let should = format!("The AI should make one move {}.", due.direction);
        match own {
            Some(own) if *own != before || self.reply().said.turn == Some(side(Player::O)) => {
                let picture = || picture(Some(&before), &shown(&right), own);
                (self.findings).wrong(check, || format!("{should}\n{}", picture()));
            }
            _ => self.findings.missing(check, || should),
        }
        None
    }

    /// Gives up on a game in which moves or turns are at fault. All that the AI can show there is
    /// that it chose to go left, so it gets credit for that.
    fn credit_going_left(&mut self, before: &[Dishes]) -> Option<()> {
        let place = |row: &Dishes| row.iter().position(|&dish| dish == 'O');
        let rows = before.iter().zip(self.board_shown().into_iter().flatten());
        let went_left =
            rows.filter(|(before, own)| place(own).is_some() && place(own) < place(before));
        let says_left = self
            .reply()
            .report
            .is_some_and(|said| said.direction == Left);
        if says_left || went_left.count() == 1 {
            self.findings.right(AI_LEFT);
        }
        self.findings.diverges();
        None
    }
}
