//! Secrets by number, and how a guess splits them.

use std::sync::OnceLock;

use crate::games::pica_centro::rules::{self, DIGITS, Number, Scoring};

/// A secret or a guess as a number from 0 to 999.
pub(super) type Code = u16;

pub(super) const CODES: usize = 1000;

/// Each pair of picas and centros is one reply. Three centros have the highest number.
pub(super) const VICTORY: usize = DIGITS * (DIGITS + 1);
const REPLIES: usize = VICTORY + 1;

/// How many secrets give each reply to a guess.
pub(super) type Tally = [u16; REPLIES];

/// A guess and the table that it got: all that a guesser ever learns about the secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::games::pica_centro) struct Clue {
    pub guess: Number,
    pub picas: usize,
    pub centros: usize,
}

impl Clue {
    pub(in crate::games::pica_centro) fn new(
        secret: Number,
        guess: Number,
        scoring: Scoring,
    ) -> Self {
        Clue {
            guess,
            picas: rules::count_picas(secret, guess, scoring),
            centros: rules::count_centros(secret, guess),
        }
    }

    fn reply(self) -> u8 {
        (self.centros * (DIGITS + 1) + self.picas) as u8
    }
}

pub(super) fn digits(code: Code) -> Number {
    [code / 100, code / 10 % 10, code % 10].map(|digit| digit as u8)
}

pub(super) fn code(number: Number) -> Code {
    (number.iter()).fold(0, |code, &digit| 10 * code + Code::from(digit))
}

pub(super) fn every_code() -> std::ops::Range<Code> {
    0..CODES as Code
}

/// The secrets that would have given these clues, lowest first.
pub(super) fn fitting(clues: &[Clue], scoring: Scoring) -> Vec<Code> {
    let fits = |secret, clue: &Clue| Clue::new(digits(secret), clue.guess, scoring) == *clue;
    let fits_all = |&secret: &Code| clues.iter().all(|clue| fits(secret, clue));
    every_code().filter(fits_all).collect()
}

/// Every guess, except that one digit stands for all those that no secret has.
pub(super) fn useful_guesses(secrets: &[Code]) -> Vec<Code> {
    let mut is_useful = [false; 10];
    for digit in secrets.iter().flat_map(|&secret| digits(secret)) {
        is_useful[usize::from(digit)] = true;
    }
    if let Some(filler) = is_useful.iter_mut().find(|is_useful| !**is_useful) {
        *filler = true;
    }
    let useful: Vec<Code> = (0..10).filter(|&digit| is_useful[digit as usize]).collect();
    let mut guesses = Vec::new();
    for first in &useful {
        for second in &useful {
            guesses.extend(useful.iter().map(|third| 100 * first + 10 * second + third));
        }
    }
    guesses
}

/// The reply that a secret gives to each guess, worked out when it is first needed.
fn replies(secret: Code, scoring: Scoring) -> &'static [u8] {
    static TABLES: [[OnceLock<Vec<u8>>; CODES]; 2] =
        [const { [const { OnceLock::new() }; CODES] }; 2];
    let table = &TABLES[usize::from(scoring == Scoring::MatchOnce)];
    table[usize::from(secret)].get_or_init(|| score_every_guess(digits(secret), scoring))
}

/// The digits that a secret lacks all score alike, so the rules are asked about only one of them.
fn score_every_guess(secret: Number, scoring: Scoring) -> Vec<u8> {
    let filler = (0..10).find(|digit| !secret.contains(digit)).unwrap_or(0);
    let mut alike = [usize::from(filler); 10];
    for digit in secret.map(usize::from) {
        alike[digit] = digit;
    }
    let mut replies = Vec::with_capacity(CODES);
    for guess in 0..CODES {
        let twin = 100 * alike[guess / 100] + 10 * alike[guess / 10 % 10] + alike[guess % 10];
        replies.push(match replies.get(twin) {
            Some(&reply) => reply,
            None => Clue::new(secret, digits(guess as Code), scoring).reply(),
        });
    }
    replies
}

/// How each of `guesses` would split the secrets.
pub(super) fn tallies(secrets: &[Code], guesses: &[Code], scoring: Scoring) -> Vec<Tally> {
    let mut tallies = vec![[0; REPLIES]; guesses.len()];
    for &secret in secrets {
        let replies = replies(secret, scoring);
        for (tally, &guess) in tallies.iter_mut().zip(guesses) {
            tally[replies[guess as usize] as usize] += 1;
        }
    }
    tallies
}

/// The groups of secrets that could be left after `guess`, if it is not the secret itself.
pub(super) fn groups(secrets: &[Code], guess: Code, scoring: Scoring) -> Vec<Vec<Code>> {
    let mut groups = vec![Vec::new(); REPLIES];
    for &secret in secrets.iter().filter(|&&secret| secret != guess) {
        groups[replies(secret, scoring)[guess as usize] as usize].push(secret);
    }
    groups.retain(|group| !group.is_empty());
    groups
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_of_replies_agrees_with_the_rules() {
        for scoring in [Scoring::PerDigit, Scoring::MatchOnce] {
            for secret in every_code().step_by(3) {
                let reply = |guess| Clue::new(digits(secret), digits(guess), scoring).reply();
                let expected: Vec<u8> = every_code().map(reply).collect();
                assert!(replies(secret, scoring) == expected, "{secret} {scoring:?}");
            }
        }
    }
}
