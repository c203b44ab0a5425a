//! Pica Centro. Follow LESSON.md, and replace each `todo!(...)` with your own code.

mod console;
pub use console::ask;

/// How many digits a number has.
pub const DIGITS: usize = 3;

/// How many guesses the guesser gets.
pub const MAX_GUESSES: usize = 10;

/// A secret or a guess: a list of three digits. It may start with 0, and may repeat a digit.
pub type Number = [u8; DIGITS];

/// How the game stands after a guess.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    /// The guess was the secret.
    Victory,
    /// It was not, and it was the last guess.
    Defeat,
    /// It was not, but there are guesses left.
    KeepGuessing,
}

// ---- Step 1: numbers ----

/// A number as the game prints it, such as `0 2 3`.
pub fn number_text(number: Number) -> String {
    todo!("step 1: write out {number:?}")
}

// ---- Step 2: the secret (and the start of `play`, at the bottom) ----

/// The digit that an answer names, or `None` if it is anything but one digit.
pub fn read_digit(answer: &str) -> Option<u8> {
    todo!("step 2: which digit, if any, is {answer:?}?")
}

/// Asks, again and again, until the answer is a digit.
pub fn ask_digit(prompt: &str) -> u8 {
    todo!("step 2: ask {prompt:?} for a digit")
}

/// Asks for three digits. `noun` is the prompts' last word: `number` or `guess`.
pub fn ask_digits(noun: &str) -> Number {
    todo!("step 2: ask for the three digits of a {noun}")
}

// ---- Step 3: hiding the secret ----

/// Tells the player to press a key, waits for Enter, and scrolls everything away.
pub fn hide_secret() {
    todo!("step 3: wait, then clear the screen")
}

// ---- Step 4: guesses and the table ----

/// The five lines that follow a guess, with no newline after the last. For example:
///
/// ```text
/// +-------------------+---------+-----------+
/// | YOUR GUESS        | PICA    | CENTRO    |
/// +-------------------+---------+-----------+
/// | 7 8 6             | 1       | 0         |
/// +-------------------+---------+-----------+
/// ```
pub fn table_text(guess: Number, picas: usize, centros: usize) -> String {
    todo!("step 4: draw {guess:?} with {picas} picas and {centros} centros")
}

// ---- Step 5: centros ----

/// How many digits of the guess are in the right place.
pub fn count_centros(secret: Number, guess: Number) -> usize {
    todo!("step 5: count the centros of {guess:?} against {secret:?}")
}

// ---- Step 6: picas ----

/// How many digits of the guess are not centros, but are somewhere else in the secret.
pub fn count_picas(secret: Number, guess: Number) -> usize {
    todo!("step 6: count the picas of {guess:?} against {secret:?}")
}

// ---- Step 7: victory and defeat ----

/// How the game stands after a guess with this many centros. `guesses_made` counts that guess.
pub fn outcome(centros: usize, guesses_made: usize) -> Outcome {
    todo!("step 7: what follows {centros} centros on guess {guesses_made}?")
}

// ---- The game itself, which grows from step 2 to step 7 ----

/// Plays one game.
///
/// - Step 2: welcome the players, ask for the secret, and confirm it.
/// - Step 3: hide it.
/// - Step 4: in a loop, number the guess, ask for it, and print its table, with 0 for both counts.
/// - Steps 5 and 6: put the centros in the table, and then the picas.
/// - Step 7: leave the loop on victory or defeat, say which, and reveal the secret.
pub fn play() {
    todo!("step 2: start a game")
}
