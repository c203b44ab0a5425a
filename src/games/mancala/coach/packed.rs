//! A board in one number, so that the search can sow millions of times a second.

use std::cmp::Reverse;

use crate::games::mancala::rules::{self, Board, CHIPS_TO_WIN, HOLES, Player};
use crate::search::Position;

/// Five bits for each place, in the order that the player to move sows them: their holes, the
/// opponent's holes and their store. The opponent's store comes last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Packed(u64);

const BITS: usize = 5;
const MOST_CHIPS: usize = (1 << BITS) - 1;
const OWN_STORE: usize = 2 * HOLES;
const OTHER_STORE: usize = OWN_STORE + 1;
const RING: usize = OWN_STORE + 1;

/// What each handful from each hole adds to the board.
static SCATTER: [[u64; MOST_CHIPS + 1]; HOLES] = {
    let mut scatter = [[0; MOST_CHIPS + 1]; HOLES];
    let mut entry = 0;
    while entry < HOLES * MOST_CHIPS {
        let (start, handful) = (entry / MOST_CHIPS, entry % MOST_CHIPS + 1);
        scatter[start][handful] = scatter[start][handful - 1] + one_chip((start + handful) % RING);
        entry += 1;
    }
    scatter
};

const fn one_chip(place: usize) -> u64 {
    1 << (BITS * place)
}

impl Packed {
    pub(super) fn new(board: &Board, to_move: Player) -> Self {
        let [own, other] = [to_move, rules::opponent(to_move)].map(rules::side);
        let stores = [board.stores[own], board.stores[other]];
        let places = [&board.holes[own][..], &board.holes[other], &stores].concat();
        let value = |(place, &chips): (usize, &u8)| u64::from(chips) * one_chip(place);
        Packed(places.iter().enumerate().map(value).sum())
    }

    /// The position after the player to move sows `hole`, as the opponent sees it.
    pub(super) fn sow(self, hole: usize) -> Self {
        let start = hole - 1;
        let handful = self.chips(start);
        let mut sown =
            Packed(self.0 - handful * one_chip(start) + SCATTER[start][handful as usize]);
        let last = (start + handful as usize) % RING;
        if last != OWN_STORE && sown.chips(last) == 1 {
            sown.0 = sown.0 - one_chip(last) + one_chip(OWN_STORE);
        }
        sown.turned_round()
    }

    pub(super) fn can_sow(self, hole: usize) -> bool {
        self.chips(hole - 1) > 0
    }

    /// The store of the player who has just moved.
    pub(super) fn score(self) -> u64 {
        self.chips(OTHER_STORE)
    }

    fn chips(self, place: usize) -> u64 {
        self.0 / one_chip(place) % one_chip(1)
    }

    /// Places are digits in base 32, so their sum is the remainder on dividing by 31, just as
    /// casting out nines adds decimal digits.
    fn chips_in_row(self) -> u64 {
        self.0 % one_chip(HOLES) % MOST_CHIPS as u64
    }

    fn turned_round(self) -> Self {
        let row = one_chip(HOLES);
        let rows = self.0 % row * row + self.0 / row % row;
        let stores = self.chips(OWN_STORE) * one_chip(1) + self.chips(OTHER_STORE);
        Packed(rows + stores * one_chip(OWN_STORE))
    }
}

impl Position for Packed {
    fn successors(self) -> impl AsRef<[Self]> {
        // Scoring comes first, and then leaving the opponent little to sow.
        let mut successors = [1, 2, 3, 4, 5].map(|hole| self.sow(hole));
        successors.sort_by_key(|next| (Reverse(next.score()), next.chips_in_row()));
        successors
    }

    fn is_lost(self) -> bool {
        self.score() >= CHIPS_TO_WIN.into()
    }
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;
    use crate::games::Dice;

    #[test]
    fn sowing_agrees_with_the_rules() {
        for seed in 0..5000 {
            let mut dice = Dice::new(seed, 0);
            let mut board = Board {
                holes: [[0; HOLES]; 2],
                stores: [0, 1].map(|_| dice.below(3) as u8),
            };
            // Few holes make tall piles, which go round the ring more than once.
            let piles = 1 + dice.below(10);
            while rules::total_chips(&board) < 30 {
                let pile = (seed as usize + 3 * dice.below(piles)) % 10;
                board.holes[pile / HOLES][pile % HOLES] += 1;
            }
            let player = [Player::One, Player::Two][dice.below(2)];
            for hole in 1..=HOLES {
                let after = rules::sow(&board, player, hole).unwrap().board;
                let packed = Packed::new(&board, player).sow(hole);
                assert_eq!(packed, Packed::new(&after, rules::opponent(player)));
                assert_eq!(packed.is_lost(), rules::winner(&after).is_some());
            }
        }
    }
}
