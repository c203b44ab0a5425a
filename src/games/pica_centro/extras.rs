//! What the dialogue has beyond the assignment: the coach, the computer, and a number on one line.

use super::coach::{self, Clue, Notebook};
use super::number_text;
use super::rules::{self, DIGITS, Number};
use crate::console::{Console, Hint, Question, Stop, View, computer_move};
use crate::games::{Dice, Options};

/// The question for the digit after those `typed`: of a guess, or with no notebook of the secret.
pub(super) fn question<'a>(
    prompt: String,
    typed: &'a [u8],
    notebook: Option<&'a Notebook>,
) -> Question<'a> {
    let question = match typed {
        [] => Question::new(prompt).with_shorthand(split_number),
        _ => Question::new(prompt).continuing_turn(),
    };
    let question = question.offering(0..=9);
    match notebook {
        Some(notebook) => question
            .with_analysis(|| notebook.analysis())
            .with_hint(|| Hint::new(notebook.hint(typed))),
        None => question.secret(),
    }
}

/// Brings the guesses so far back into view, once there is more than the last table.
pub(super) fn show_guesses(
    console: &mut dyn Console,
    notes: Option<&Notebook>,
) -> Result<(), Stop> {
    let Some(notes) = notes.filter(|notes| notes.clues.len() > 1) else {
        return Ok(());
    };
    let mut text = String::from("  So far       PICA   CENTRO");
    for (number, clue) in (1..).zip(&notes.clues) {
        let (guess, picas, centros) = (number_text(clue.guess), clue.picas, clue.centros);
        text += &format!("\n  #{number:02}  {guess}{picas:>5}{centros:>8}");
    }
    console.show(&View::new(text))
}

/// Keeps what a guess earned, for `:why`, `:review` and later hints.
pub(super) fn record(
    console: &mut dyn Console,
    notebook: &mut Notebook,
    secret: Number,
    guess: Number,
) {
    let scoring = notebook.scoring;
    console.explain(&coach::why(guess, rules::marks(secret, guess, scoring)));
    let clue = Clue::new(secret, guess, scoring);
    console.offer_review(&|| notebook.review(clue));
    notebook.clues.push(clue);
}

pub(super) fn computer_secret(
    options: &Options,
    console: &mut dyn Console,
) -> Result<Number, Stop> {
    computer_number(console, || {
        let mut dice = Dice::new(options.seed(), 0);
        std::array::from_fn(|_| dice.below(10) as u8)
    })
}

pub(super) fn computer_guess(console: &mut dyn Console, notes: &Notebook) -> Result<Number, Stop> {
    computer_number(console, || notes.best_guess())
}

/// Lets the computer `think` of a number. A saved game records it as one word, such as `078`.
fn computer_number(console: &mut dyn Console, think: impl Fn() -> Number) -> Result<Number, Stop> {
    let word = |[first, second, third]: Number| format!("{first}{second}{third}");
    let words: Vec<String> = coach::every_number().into_iter().map(word).collect();
    let chosen = computer_move(console, &words, || word(think()))?;
    Ok([0, 1, 2].map(|place| chosen.as_bytes()[place] - b'0'))
}

/// Reads `786` or `7 8 6` as three answers.
fn split_number(line: &str) -> Option<Vec<String>> {
    let digits = line.replace([' ', ','], "");
    let is_whole = digits.len() == DIGITS && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_whole.then(|| digits.chars().map(String::from).collect())
}
