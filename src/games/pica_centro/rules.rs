//! Pica Centro's rules, one function for each step of the assignment.
//!
//! One player picks a *secret* of three digits, and the other makes *guesses*. A digit of the
//! guess is a *centro* if it is in the right place, and a *pica* if it belongs somewhere else.

/// How many digits a number has.
pub const DIGITS: usize = 3;

/// How many guesses the guesser gets.
pub const MAX_GUESSES: usize = 10;

/// A secret or a guess. It may start with 0, and may repeat a digit.
pub type Number = [u8; DIGITS];

/// How to count a digit that a guess repeats, which the assignment leaves open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scoring {
    /// Each digit of the guess is judged alone: 1 1 1 against 1 5 8 has two picas.
    #[default]
    PerDigit,
    /// Each digit of the secret is matched at most once: 1 1 1 against 1 5 8 has no pica.
    MatchOnce,
}

/// What one digit of a guess earns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mark {
    /// The right digit in the right place.
    Centro,
    /// A right digit in the wrong place.
    Pica,
    /// Neither.
    Nothing,
}

/// How the game stands after a guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// The guess was the secret.
    Victory,
    /// It was not, and it was the last guess.
    Defeat,
    /// It was not, but there are guesses left.
    KeepGuessing,
}

/// The error for an answer that is not a single digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("type one digit, from 0 to 9")]
pub struct NotADigit;

/// The digit that a player's answer names.
///
/// ```
/// # use parlour::games::pica_centro::rules::*;
/// assert_eq!(read_digit("0"), Ok(0));
/// assert_eq!(read_digit("12"), Err(NotADigit));
/// assert_eq!(read_digit("x"), Err(NotADigit));
/// ```
pub fn read_digit(answer: &str) -> Result<u8, NotADigit> {
    match answer.parse() {
        Ok(digit) if answer.len() == 1 => Ok(digit),
        _ => Err(NotADigit),
    }
}

/// How many digits of the guess are in the right place.
///
/// ```
/// # use parlour::games::pica_centro::rules::*;
/// assert_eq!(count_centros([1, 5, 8], [1, 7, 8]), 2);
/// assert_eq!(count_centros([1, 5, 8], [9, 8, 6]), 0);
/// ```
pub fn count_centros(secret: Number, guess: Number) -> usize {
    (0..DIGITS)
        .filter(|&place| guess[place] == secret[place])
        .count()
}

/// What each digit of the guess earns. A digit is never both a centro and a pica.
///
/// ```
/// # use parlour::games::pica_centro::rules::{*, Mark::*};
/// assert_eq!(marks([1, 5, 8], [1, 8, 9], Scoring::PerDigit), [Centro, Pica, Nothing]);
/// assert_eq!(marks([1, 5, 8], [5, 1, 1], Scoring::MatchOnce), [Pica, Pica, Nothing]);
/// ```
pub fn marks(secret: Number, guess: Number, scoring: Scoring) -> [Mark; DIGITS] {
    let is_centro = [0, 1, 2].map(|place| guess[place] == secret[place]);
    let mut matched = is_centro;
    let mut marks = [Mark::Nothing; DIGITS];
    for place in 0..DIGITS {
        let is_free = |other: usize| scoring == Scoring::PerDigit || !matched[other];
        let partner = (0..DIGITS).find(|&other| secret[other] == guess[place] && is_free(other));
        if is_centro[place] {
            marks[place] = Mark::Centro;
        } else if let Some(other) = partner {
            marks[place] = Mark::Pica;
            matched[other] = true;
        }
    }
    marks
}

/// How many digits of the guess are in the secret, but in another place.
///
/// ```
/// # use parlour::games::pica_centro::rules::*;
/// assert_eq!(count_picas([1, 5, 8], [9, 8, 6], Scoring::PerDigit), 1);
/// assert_eq!(count_picas([1, 5, 8], [1, 1, 1], Scoring::PerDigit), 2);
/// assert_eq!(count_picas([1, 5, 8], [1, 1, 1], Scoring::MatchOnce), 0);
/// ```
pub fn count_picas(secret: Number, guess: Number, scoring: Scoring) -> usize {
    let marks = marks(secret, guess, scoring);
    marks.iter().filter(|&&mark| mark == Mark::Pica).count()
}

/// How the game stands after a guess with this many centros. The tenth guess can still win.
///
/// ```
/// # use parlour::games::pica_centro::rules::*;
/// assert_eq!(outcome(2, 9), Outcome::KeepGuessing);
/// assert_eq!(outcome(2, 10), Outcome::Defeat);
/// assert_eq!(outcome(3, 10), Outcome::Victory);
/// ```
pub fn outcome(centros: usize, guesses_made: usize) -> Outcome {
    if centros == DIGITS {
        Outcome::Victory
    } else if guesses_made >= MAX_GUESSES {
        Outcome::Defeat
    } else {
        Outcome::KeepGuessing
    }
}
