//! Pica Centro as a program with known faults would play it.

use super::faults::*;
use super::terms::{DEFEAT, VICTORY, score_text};
use crate::course::marking::{AllowedDeviation, Expected, Facts, Fault, Model, Next};
use crate::games::Options;
use crate::games::pica_centro::number_text;
use crate::games::pica_centro::rules::{self, DIGITS, MAX_GUESSES, Mark, Number, Scoring};

const QUESTIONS: [&str; 2 * DIGITS] = [
    "the secret's first digit",
    "the secret's second digit",
    "the secret's third digit",
    "a guess's first digit",
    "a guess's second digit",
    "a guess's third digit",
];

pub(super) struct FaultyGame {
    faults: Vec<Fault>,
    scoring: Scoring,
    /// Whether the instructor has said how repeated digits count.
    allows_repeats: bool,
    /// Every digit so far: the secret, then the guesses.
    digits: Vec<u8>,
    picas: usize,
    centros: usize,
    has_won: bool,
}

impl FaultyGame {
    pub(super) fn new(options: &Options, faults: &[Fault]) -> Self {
        let scoring = match crate::games::pica_centro::scoring(options) {
            Scoring::PerDigit if faults.contains(&OTHER_SCORING) => Scoring::MatchOnce,
            Scoring::MatchOnce if faults.contains(&OTHER_SCORING) => Scoring::PerDigit,
            scoring => scoring,
        };
        FaultyGame {
            faults: faults.to_vec(),
            scoring,
            allows_repeats: options.has("scoring"),
            digits: Vec::new(),
            picas: 0,
            centros: 0,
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
        let picas = (0..DIGITS).filter(is_pica).count();
        if self.has(ONE_PICA) {
            picas.min(1)
        } else {
            picas
        }
    }

    fn guess(&mut self, secret: Number, guess: Number) -> Expected {
        if !self.has(NOT_RESET) {
            (self.picas, self.centros) = (0, 0);
        }
        self.picas += self.count_picas(secret, guess);
        self.centros += rules::count_centros(secret, guess);
        let shown = match self.has(SWAPPED) {
            true => score_text(self.centros, self.picas),
            false => score_text(self.picas, self.centros),
        };
        let ending = self.ending(secret, guess);
        // Running totals win too early or too late, by how the program tests them.
        let is_confused = self.has(NOT_RESET) && self.centros >= DIGITS;
        Expected {
            board: Some(shown),
            setting: Some(format!(
                "secret {}, guess {}",
                number_text(secret),
                number_text(guess)
            )),
            needs_board: ending != Some(VICTORY),
            next: ending.map_or(self.opening().next, |ending| Next::Over(ending.to_owned())),
            deviation: if is_confused {
                AllowedDeviation::Anything
            } else {
                AllowedDeviation::Nothing
            },
            ..Expected::default()
        }
    }

    fn ending(&mut self, secret: Number, guess: Number) -> Option<&'static str> {
        let guesses = self.digits.len() / DIGITS - 1;
        let limit = match () {
            _ if self.has(NINE_GUESSES) => MAX_GUESSES - 1,
            _ if self.has(ELEVEN_GUESSES) => MAX_GUESSES + 1,
            _ if self.has(NO_LIMIT) => usize::MAX,
            _ => MAX_GUESSES,
        };
        self.has_won |= match self.has(ANY_ORDER_WINS) {
            true => self.picas + self.centros == DIGITS,
            false => guess == secret && !self.has(NEVER_WINS),
        };
        let is_last = guesses == limit;
        match self.has_won {
            true if is_last && self.has(TENTH_LOSES) => Some(DEFEAT),
            true if is_last || !self.has(PLAYS_ON) => Some(VICTORY),
            _ => is_last.then_some(DEFEAT),
        }
    }
}

impl Model for FaultyGame {
    fn opening(&self) -> Expected {
        let typed = self.digits.len();
        let offset = if typed < DIGITS { 0 } else { DIGITS };
        Expected {
            next: Next::Asks(QUESTIONS[offset + typed % DIGITS]),
            ..Expected::default()
        }
    }

    fn answer(&mut self, answer: &str, _: &Facts) -> Expected {
        let Ok(digit) = rules::read_digit(answer) else {
            return Expected {
                was_refused: true,
                is_open: true,
                ..self.opening()
            };
        };
        let so_far = &self.digits[self.digits.len() / DIGITS * DIGITS..];
        let may_repeat = self.allows_repeats && self.digits.len() >= DIGITS;
        let is_open = (so_far.is_empty() && digit == 0) || (so_far.contains(&digit) && !may_repeat);
        self.digits.push(digit);
        let expected = match self.digits.as_chunks() {
            (&[secret, .., guess], []) => self.guess(secret, guess),
            _ => self.opening(),
        };
        Expected {
            is_open,
            ..expected
        }
    }
}
