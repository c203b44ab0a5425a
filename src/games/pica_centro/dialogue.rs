//! Every word that Pica Centro prints.

use super::rules::{self, DIGITS, Number, Outcome};
use super::view::{number_text, table_text};
use crate::console::{Console, Question, Stop};
use crate::games::Options;

pub(super) fn play(options: &Options, console: &mut dyn Console) -> Result<(), Stop> {
    let scoring = super::scoring(options);
    console.say("WELCOME TO PICA-CENTRO")?;
    let secret = ask_secret(console)?;
    let mut guesses_made = 0;
    let ending = loop {
        guesses_made += 1;
        console.say(&format!("GUESS #{guesses_made:02}"))?;
        let guess = ask_digits(console, "guess", Question::new)?;
        let picas = rules::count_picas(secret, guess, scoring);
        let centros = rules::count_centros(secret, guess);
        console.say(&format!("{}\n", table_text(guess, picas, centros)))?;
        match rules::outcome(centros, guesses_made) {
            Outcome::Victory => break "VICTORY",
            Outcome::Defeat => break "DEFEAT",
            Outcome::KeepGuessing => {}
        }
    };
    console.say(ending)?;
    console.say(&format!("The secret number was: {}", number_text(secret)))
}

fn ask_secret(console: &mut dyn Console) -> Result<Number, Stop> {
    let secret = ask_digits(console, "number", |prompt| Question::new(prompt).secret())?;
    let digits = number_text(secret);
    console.say(&format!("The secret number has been set to: {digits}"))?;
    let pause = Question::new("PRESS ANY KEY TO CLEAR THE SCREEN AND BEGIN THE GAME");
    console.ask(&pause.any_key().secret())?;
    console.clear()?;
    Ok(secret)
}

/// Asks for the three digits of a `noun`, turning each prompt into a question with `question`.
fn ask_digits<'game>(
    console: &mut dyn Console,
    noun: &str,
    question: impl Fn(String) -> Question<'game>,
) -> Result<Number, Stop> {
    // The spaces before two of the colons line all three up.
    let first = question(format!("Please enter the first digit in your {noun} : "));
    let second = question(format!("Please enter the second digit in your {noun}: "));
    let third = question(format!("Please enter the third digit in your {noun} : "));
    Ok([
        ask_digit(console, first.with_shorthand(split_number))?,
        ask_digit(console, second.continuing_turn())?,
        ask_digit(console, third.continuing_turn())?,
    ])
}

fn ask_digit(console: &mut dyn Console, question: Question) -> Result<u8, Stop> {
    let question = question.offering(0..=9);
    loop {
        match rules::read_digit(&console.ask(&question)?) {
            Ok(digit) => return Ok(digit),
            Err(error) => console.refuse(&error.to_string())?,
        }
    }
}

/// Reads `786` or `7 8 6` as three answers.
fn split_number(line: &str) -> Option<Vec<String>> {
    let digits = line.replace([' ', ','], "");
    let is_whole = digits.len() == DIGITS && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_whole.then(|| digits.chars().map(String::from).collect())
}
