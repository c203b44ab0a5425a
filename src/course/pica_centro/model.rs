//! Pica Centro as a program with known faults would play it.

use super::faults::*;
use crate::course::marking::Fault;
use crate::games::pica_centro::rules::{self, DIGITS, MAX_GUESSES, Mark, Number, Outcome, Scoring};

/// A game in progress, and the faults by which it is scored. With none, it follows the rules.
pub(super) struct FaultyPicaCentro<'a> {
    faults: &'a [Fault],
    scoring: Scoring,
    pub guesses: usize,
    /// The picas and the centros of the last guess.
    counts: [usize; 2],
    has_won: bool,
}

impl<'a> FaultyPicaCentro<'a> {
    pub(super) fn new(scoring: Scoring, faults: &'a [Fault]) -> Self {
        let scoring = match scoring {
            Scoring::PerDigit if faults.contains(&OTHER_SCORING) => Scoring::MatchOnce,
            Scoring::MatchOnce if faults.contains(&OTHER_SCORING) => Scoring::PerDigit,
            scoring => scoring,
        };
        FaultyPicaCentro {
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

    /// Takes a guess, and returns the picas and the centros that are shown for it.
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

    /// How the game stands after the guess that was just scored.
    pub(super) fn ending(&mut self, secret: Number, guess: Number) -> Outcome {
        let limit = if self.has(NINE_GUESSES) {
            MAX_GUESSES - 1
        } else if self.has(ELEVEN_GUESSES) {
            MAX_GUESSES + 1
        } else if self.has(NO_LIMIT) {
            usize::MAX
        } else {
            MAX_GUESSES
        };
        self.has_won |= match self.has(ANY_ORDER_WINS) {
            true => self.counts[0] + self.counts[1] == DIGITS,
            false => guess == secret && !self.has(NEVER_WINS),
        };
        let is_last = self.guesses == limit;
        match self.has_won {
            true if is_last && self.has(TENTH_LOSES) => Outcome::Defeat,
            true if is_last || !self.has(PLAYS_ON) => Outcome::Victory,
            _ if is_last => Outcome::Defeat,
            _ => Outcome::KeepGuessing,
        }
    }
}
