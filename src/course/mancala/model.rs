//! Mancala as a program with known faults would play it.

use super::faults::*;
use super::terms::result;
use crate::course::marking::{AllowedDeviation, Expected, Facts, Fault, Model, Next};
use crate::games::mancala::board_text;
use crate::games::mancala::rules::{self, Board, CHIPS_TO_WIN, HOLES, Place, Player};

#[derive(Clone)]
pub(super) struct FaultyGame {
    pub faults: Vec<Fault>,
    pub board: Board,
    pub to_move: Player,
}

impl FaultyGame {
    pub(super) fn new(faults: &[Fault]) -> Self {
        FaultyGame {
            faults: faults.to_vec(),
            board: rules::new_board(),
            to_move: Player::One,
        }
    }

    fn has(&self, fault: Fault) -> bool {
        self.faults.contains(&fault)
    }

    fn start(&self, hole: usize) -> Place {
        let is_mirrored = self.has(MIRRORED) && self.to_move == Player::Two;
        let hole = if is_mirrored { HOLES + 1 - hole } else { hole };
        Place::Hole(self.to_move, hole)
    }

    pub(super) fn chips_in(&self, hole: usize) -> u8 {
        rules::chips(&self.board, self.start(hole))
    }

    /// Sows a hole, passes the turn, and returns the winner if there now is one.
    pub(super) fn play(&mut self, hole: usize) -> Option<Player> {
        let sower = self.to_move;
        let last = self.sow(self.start(hole));
        if !(self.has(EXTRA_TURN) && last == Place::Store(sower)) {
            self.to_move = rules::opponent(sower);
        }
        let wins = |player: &Player| match rules::chips(&self.board, Place::Store(*player)) {
            _ if self.has(NEVER_ENDS) => false,
            CHIPS_TO_WIN => !self.has(NEEDS_FOUR),
            chips => chips > CHIPS_TO_WIN && !self.has(EXACTLY_THREE),
        };
        let winner = [sower, rules::opponent(sower)].into_iter().find(wins)?;
        Some(match self.has(WRONG_WINNER) {
            true => rules::opponent(winner),
            false => winner,
        })
    }

    /// Returns where the last chip went.
    fn sow(&mut self, start: Place) -> Place {
        let store = Place::Store(self.to_move);
        let handful = std::mem::take(self.count(start));
        let mut place = start;
        let mut landing = start;
        for chip in 1..=handful {
            let is_last = chip == handful;
            if chip > 1 || !self.has(STARTS_IN_SAME_HOLE) {
                let before = place;
                place = self.next(place);
                if (before == store && self.has(SKIPS_AFTER_STORE))
                    || (place == store && !is_last && self.has(STORE_NEEDS_LAST_CHIP))
                    || (place == start && self.has(SKIPS_OWN_HOLE))
                {
                    place = self.next(place);
                }
            }
            landing = if self.scores(place, is_last) {
                store
            } else {
                place
            };
            *self.count(landing) += 1;
        }
        landing
    }

    fn next(&self, place: Place) -> Place {
        let (sower, other) = (self.to_move, rules::opponent(self.to_move));
        match place {
            _ if self.has(CLOCKWISE) => {
                let mut ring =
                    std::iter::successors(Some(place), |&at| Some(rules::next_place(sower, at)));
                ring.nth(2 * HOLES).unwrap_or(place)
            }
            Place::Hole(player, HOLES) if self.has(KALAH_ORDER) => match player == sower {
                true => Place::Store(sower),
                false => Place::Hole(sower, 1),
            },
            Place::Store(_) if self.has(KALAH_ORDER) => Place::Hole(other, 1),
            Place::Hole(player, HOLES) if self.has(SOWS_BOTH_STORES) => {
                Place::Store(rules::opponent(player))
            }
            _ => rules::next_place(sower, place),
        }
    }

    /// Whether a chip that reaches this place goes to the store instead.
    fn scores(&self, place: Place, is_last: bool) -> bool {
        let exception = match rules::owner(place) == self.to_move {
            true => LAST_CHIP_FAR_SIDE,
            false => LAST_CHIP_OWN_SIDE,
        };
        matches!(place, Place::Hole(..))
            && rules::chips(&self.board, place) == 0
            && (is_last || self.has(EVERY_CHIP_SCORES))
            && !self.has(NO_LAST_CHIP)
            && !self.has(exception)
    }

    fn count(&mut self, place: Place) -> &mut u8 {
        match place {
            Place::Hole(player, hole) => &mut self.board.holes[rules::side(player)][hole - 1],
            Place::Store(player) => &mut self.board.stores[rules::side(player)],
        }
    }

    fn refuse(&mut self, answer: &str) -> Expected {
        if self.has(INVALID_LOSES_TURN) {
            self.to_move = rules::opponent(self.to_move);
        }
        let deviation = match answer.parse::<i64>() {
            Ok(_) if self.has(NO_RANGE_CHECK) => AllowedDeviation::Anything,
            Err(_) if self.has(CRASH_ON_WORD) => AllowedDeviation::Failure,
            _ => AllowedDeviation::Nothing,
        };
        Expected {
            was_refused: true,
            deviation,
            ..self.opening()
        }
    }
}

impl Model for FaultyGame {
    fn opening(&self) -> Expected {
        Expected {
            board: Some(board_text(&self.board)),
            turn: Some(self.to_move.to_string()),
            next: Next::Asks("a hole"),
            ..Expected::default()
        }
    }

    fn answer(&mut self, answer: &str, seen: &Facts) -> Expected {
        let Ok(hole) = rules::read_hole(answer) else {
            return self.refuse(answer);
        };
        // A program may refuse an empty hole, or let the turn pass.
        let is_open = self.chips_in(hole) == 0;
        let is_asked_again = is_open && seen.turn == Some(self.to_move.to_string());
        match (!is_asked_again).then(|| self.play(hole)).flatten() {
            // What the board shows after the winning move is open too.
            Some(winner) => Expected {
                next: Next::Over(result(winner)),
                final_board: Some(board_text(&self.board)),
                ..Expected::default()
            },
            None => Expected {
                is_open,
                ..self.opening()
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::Dice;

    #[test]
    fn with_no_faults_it_follows_the_rules() {
        for game in 0..500 {
            let mut dice = Dice::new(game, 0);
            let mut table = FaultyGame::new(&[]);
            while rules::winner(&table.board).is_none() {
                let hole = 1 + dice.below(HOLES);
                let sowing = rules::sow(&table.board, table.to_move, hole).unwrap();
                assert_eq!(table.play(hole), rules::winner(&sowing.board));
                assert_eq!(table.board, sowing.board);
            }
        }
    }
}
