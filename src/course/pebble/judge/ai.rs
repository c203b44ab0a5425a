//! Judging the AI's reply. It answers for what it chooses, and for moves that work for people.

use super::Game;
use crate::course::pebble::faults::*;
use crate::course::pebble::layout::{self, Dishes, shown};
use crate::course::pebble::model::{ai_moves, has_won, moves, side};
use crate::course::pebble::picture::picture;
use crate::course::pebble::steps::*;
use crate::games::pebble::rules::Direction::{Left, Right};
use crate::games::pebble::rules::{Move, Player, Row};

impl Game<'_, '_> {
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
        let own = match &boards[..] {
            _ if boards.contains(&ours) || self.shows_ai_reply(&right) => Some(&ours),
            [.., own, _] if self.sees_boards => Some(own),
            _ => None,
        };
        match own {
            Some(own) => self.judge_board(chosen, &right, own),
            None if self.is_sound(chosen) => {}
            None => return self.credit_choice(&ours),
        }
        let own = own.unwrap_or(&ours);
        let wins = |board: &[Dishes], player| has_won(board, player, self.faults);
        let mut replies = ai_moves(&right, self.faults).into_iter();
        let ai_can_win = replies.any(|(_, after)| wins(&shown(&after), Player::O));
        if wins(own, self.to_move)
            || (self.has_stopped() && !ai_can_win && boards.last() == Some(own))
        {
            return self.end_turn(own);
        }
        let Some(board) = layout::rows(own).filter(|board| board.len() == right.len()) else {
            return self.credit_choice(own);
        };
        (self.board, self.to_move, self.moves) = (board, Player::O, self.moves + 1);
        self.judge_ai()
    }

    fn has_stopped(&self) -> bool {
        !self.exchange().is_waiting() && !self.exchange().has_failed()
    }

    pub(super) fn is_sound(&self, chosen: Move) -> bool {
        self.works.get(&(self.to_move, self.event(chosen))) == Some(&true)
    }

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
        let is_made = |(chosen, after): &&(Move, Vec<Row>)| match self.is_unchanged() {
            true if self.has_stopped() && has_won(&shown(after), Player::O, self.faults) => true,
            true => report == Some(*chosen),
            false => own == Some(&shown(after)),
        };
        if let Some(&(chosen @ Move { row, direction }, ref after)) = allowed.iter().find(is_made) {
            self.findings.right(check);
            self.findings.right(self.situation(chosen));
            self.findings.ai_chose(chosen);
            self.note(chosen, true);
            let text = || format!("The AI moved {direction} on row {row}, but it says otherwise.");
            (self.findings).test(
                AI_REPORT,
                report.is_none_or(|report| report == chosen),
                text,
            );
            return self.end_turn(&shown(after));
        }
        let before = shown(&self.board);
        let mut weighed = (1..=before.len())
            .flat_map(|row| [Left, due.direction].map(|direction| Move { row, direction }));
        let is_excused = check == AI_RIGHT && self.exchange().has_failed() && self.has(AI_STUCK);
        if is_excused || !self.turns_work() || !weighed.all(|chosen| self.is_sound(chosen)) {
            return self.credit_choice(&before);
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

    /// Where moves or turns are at fault, all that the AI can show is that it chose to go left.
    fn credit_choice(&mut self, before: &[Dishes]) -> Option<()> {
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
        self.findings.parts();
        None
    }
}
