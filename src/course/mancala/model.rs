//! Mancala as a program with known faults would play it.

use super::faults::*;
use crate::course::marking::Fault;
use crate::games::mancala::rules::{self, Board, CHIPS_TO_WIN, HOLES, Place, Player};

pub(super) const PLAYERS: [Player; 2] = [Player::One, Player::Two];

/// A position, and the faults by which moves are made from it. With none, it follows the rules.
#[derive(Clone, Copy)]
pub(super) struct FaultyMancala<'a> {
    pub faults: &'a [Fault],
    pub board: Board,
    pub to_move: Player,
}

impl<'a> FaultyMancala<'a> {
    pub(super) fn new(faults: &'a [Fault]) -> Self {
        FaultyMancala {
            faults,
            board: rules::new_board(),
            to_move: Player::One,
        }
    }

    pub(super) fn has(&self, fault: Fault) -> bool {
        self.faults.contains(&fault)
    }

    /// The place that the player to move sows from when they name this hole.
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
        let last = (!self.has(NO_SOWING)).then(|| self.sow(self.start(hole)));
        if !(self.has(EXTRA_TURN) && last == Some(Place::Store(sower))) {
            self.to_move = rules::opponent(sower);
        }
        self.winner(sower)
    }

    /// Who has won, once `sower` has moved.
    pub(super) fn winner(&self, sower: Player) -> Option<Player> {
        let wins = |player: &Player| match rules::chips(&self.board, Place::Store(*player)) {
            _ if self.has(NEVER_ENDS) => false,
            CHIPS_TO_WIN => !self.has(NEEDS_FOUR),
            chips => chips > CHIPS_TO_WIN && !self.has(EXACTLY_THREE),
        };
        [sower, rules::opponent(sower)].into_iter().find(wins)
    }

    /// Sows the chips from one place, and returns where the last of them went.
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
            *self.count(landing) = self.count(landing).saturating_add(1);
        }
        landing
    }

    /// The place that gets a chip after this one.
    fn next(&self, place: Place) -> Place {
        let (sower, other) = (self.to_move, rules::opponent(self.to_move));
        match place {
            _ if self.has(CLOCKWISE) => {
                // The ring has eleven places, so ten steps forwards are one step back.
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

    /// The number of chips in a place, to be changed.
    fn count(&mut self, place: Place) -> &mut u8 {
        match place {
            Place::Hole(player, hole) => &mut self.board.holes[rules::side(player)][hole - 1],
            Place::Store(player) => &mut self.board.stores[rules::side(player)],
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
            let mut faulty = FaultyMancala::new(&[]);
            while rules::winner(&faulty.board).is_none() {
                let hole = 1 + dice.below(HOLES);
                let sowing = rules::sow(&faulty.board, faulty.to_move, hole).unwrap();
                assert_eq!(faulty.play(hole), rules::winner(&sowing.board));
                assert_eq!(faulty.board, sowing.board);
            }
        }
    }
}
