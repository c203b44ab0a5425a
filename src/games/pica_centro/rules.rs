//! Pica Centro's rules, in the order of the lesson's steps.
//!
//! One player picks a *secret* of three digits, and the other makes *guesses*. A digit of the
//! guess is a *centro* if it is in the right place, and a *pica* if it belongs somewhere else.

/// How many digits a number has.
pub const DIGITS: usize = 3;

/// How many guesses the guesser gets.
pub const MAX_GUESSES: usize = 10;

/// A secret or a guess. It may start with 0, and may repeat a digit.
pub type Number = [u8; DIGITS];

/// How to count a digit that a guess repeats. The assignment's second trial shows `PerDigit`.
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

// ---- Step 1: numbers ----
// `number_text` is in view.rs.

// ---- Step 2: the secret ----
// `ask_digit` and `ask_digits` are in dialogue.rs.

/// The digit that a player's answer names.
///
/// ```
/// # use parlour::games::pica_centro::rules::*;
/// assert_eq!(read_digit("0"), Ok(0));
/// assert_eq!(read_digit("12"), Err(NotADigit));
/// assert_eq!(read_digit("x"), Err(NotADigit));
/// ```
pub fn read_digit(answer: &str) -> Result<u8, NotADigit> {
    // `parse` also accepts "12", "+7" and "07". Asking for a length of 1 leaves only 0 to 9.
    match answer.parse::<u8>() {
        Ok(digit) if answer.len() == 1 => Ok(digit),
        _ => Err(NotADigit),
    }
}

// ---- Step 3: hiding the secret ----
// `hide_secret` is in dialogue.rs.

// ---- Step 4: guesses and the table ----
// `original_table_text` is in view.rs.

// ---- Step 5: centros ----

/// How many digits of the guess are in the right place.
///
/// ```
/// # use parlour::games::pica_centro::rules::*;
/// assert_eq!(count_centros([1, 5, 8], [1, 7, 8]), 2);
/// assert_eq!(count_centros([1, 5, 8], [9, 8, 6]), 0);
/// ```
pub fn count_centros(secret: Number, guess: Number) -> usize {
    let mut centros = 0;
    for place in 0..DIGITS {
        if guess[place] == secret[place] {
            centros += 1;
        }
    }
    centros
}

// ---- Step 6: picas ----

/// How many digits of the guess are in the secret, but in another place.
///
/// ```
/// # use parlour::games::pica_centro::rules::*;
/// assert_eq!(count_picas([1, 5, 8], [9, 8, 6], Scoring::PerDigit), 1);
/// assert_eq!(count_picas([1, 5, 8], [1, 1, 1], Scoring::PerDigit), 2);
/// assert_eq!(count_picas([1, 5, 8], [1, 1, 1], Scoring::MatchOnce), 0);
/// ```
pub fn count_picas(secret: Number, guess: Number, scoring: Scoring) -> usize {
    let mut picas = 0;
    for place in 0..DIGITS {
        if mark(secret, guess, place, scoring) == Mark::Pica {
            picas += 1;
        }
    }
    picas
}

/// What each digit of the guess earns. A digit is never both a centro and a pica.
///
/// ```
/// # use parlour::games::pica_centro::rules::{*, Mark::*};
/// assert_eq!(marks([1, 5, 8], [1, 8, 9], Scoring::PerDigit), [Centro, Pica, Nothing]);
/// assert_eq!(marks([1, 5, 8], [5, 1, 1], Scoring::MatchOnce), [Pica, Pica, Nothing]);
/// ```
pub fn marks(secret: Number, guess: Number, scoring: Scoring) -> [Mark; DIGITS] {
    [
        mark(secret, guess, 0, scoring),
        mark(secret, guess, 1, scoring),
        mark(secret, guess, 2, scoring),
    ]
}

/// What the guess's digit in one place earns.
fn mark(secret: Number, guess: Number, place: usize, scoring: Scoring) -> Mark {
    if guess[place] == secret[place] {
        return Mark::Centro;
    }
    let is_pica = match scoring {
        Scoring::PerDigit => secret.contains(&guess[place]),
        Scoring::MatchOnce => is_left_to_match(secret, guess, place),
    };
    if is_pica { Mark::Pica } else { Mark::Nothing }
}

/// Whether the guess's digit in this place still has an equal in the secret to be matched with,
/// when each digit of the secret may be matched only once. Centros are matched first, and then the
/// other places from left to right.
///
/// With the secret 1 5 8 and the guess 5 1 1, the guess's first 1 is matched with the secret's
/// only 1. That leaves none for its second 1.
fn is_left_to_match(secret: Number, guess: Number, place: usize) -> bool {
    let digit = guess[place];
    let mut in_secret = 0;
    let mut already_matched = 0;
    for other in 0..DIGITS {
        if secret[other] == digit {
            in_secret += 1;
        }
        let is_centro = guess[other] == secret[other];
        if guess[other] == digit && (is_centro || other < place) {
            already_matched += 1;
        }
    }
    in_secret > already_matched
}

// ---- Step 7: victory and defeat ----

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
