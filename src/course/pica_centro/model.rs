//! Pica Centro as a program with known faults would play it.

use super::faults::*;
use crate::course::marking::Fault;
use crate::games::pica_centro::rules::{self, DIGITS, MAX_GUESSES, Mark, Number, Scoring};

pub(super) struct FaultyGame<'a> {
    faults: &'a [Fault],
    scoring: Scoring,
    pub guesses: usize,
    /// The picas and the centros.
    counts: [usize; 2],
    has_won: bool,
}

impl<'a> FaultyGame<'a> {
    pub(super) fn new(scoring: Scoring, faults: &'a [Fault]) -> Self {
        let scoring = match scoring {
            Scoring::PerDigit if faults.contains(&OTHER_SCORING) => Scoring::MatchOnce,
            Scoring::MatchOnce if faults.contains(&OTHER_SCORING) => Scoring::PerDigit,
            scoring => scoring,
        };
        FaultyGame {
            faults,
            scoring,
            guesses: 0,
            counts: [0; 2],
            has_won: false,
        }
    }

    fn has(&self, fault: Fault) -> bool {
        self.faults.contains(&fault)
    }

    fn count_picas(&self, secret: Number, guess: Number) -> usize {
        let marks = rules::marks(secret, guess, self.scoring);
        let is_pica = |&place: &usize| {
            let home = secret.iter().position(|&digit| digit == guess[place]);
            match marks[place] {
                Mark::Centro => self.has(CENTROS_ARE_PICAS),
                Mark::Nothing => false,
                _ if self.has(LAST_DIGIT_IGNORED) && place == DIGITS - 1 => false,
                _ if self.has(LOOKS_ONLY_RIGHT) && home < Some(place) => false,
                _ if self.has(NEIGHBOURS_ONLY) => {
                    home.is_some_and(|home| home.abs_diff(place) == 1)
                }
                _ => true,
            }
        };
        (0..DIGITS).filter(is_pica).count()
    }

    /// The picas and the centros that it shows for this guess.
    pub(super) fn score(&mut self, secret: Number, guess: Number) -> [usize; 2] {
        let before = if self.has(NOT_RESET) {
            self.counts
        } else {
            [0; 2]
        };
        let picas = before[0] + self.count_picas(secret, guess);
        let picas = if self.has(ONE_PICA) {
            picas.min(1)
        } else {
            picas
        };
        let centros = before[1] + rules::count_centros(secret, guess);
        (self.guesses, self.counts) = (self.guesses + 1, [picas, centros]);
        if self.has(SWAPPED) {
            [centros, picas]
        } else {
            [picas, centros]
        }
    }

    /// Whether the guess that was just scored is a victory, if it ends the game.
    pub(super) fn ending(&mut self, secret: Number, guess: Number) -> Option<bool> {
        let limit = match () {
            _ if self.has(NINE_GUESSES) => MAX_GUESSES - 1,
            _ if self.has(ELEVEN_GUESSES) => MAX_GUESSES + 1,
            _ if self.has(NO_LIMIT) => usize::MAX,
            _ => MAX_GUESSES,
        };
        self.has_won |= match self.has(ANY_ORDER_WINS) {
            true => self.counts[0] + self.counts[1] == DIGITS,
            false => guess == secret && !self.has(NEVER_WINS),
        };
        let is_last = self.guesses == limit;
        match self.has_won {
            true if is_last && self.has(TENTH_LOSES) => Some(false),
            true if is_last || !self.has(PLAYS_ON) => Some(true),
            _ => is_last.then_some(false),
        }
    }
}
