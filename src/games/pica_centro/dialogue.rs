//! Pica Centro's game loop, and every word that it prints.

use super::coach::Notebook;
use super::extras;
use super::rules::{self, Number, Outcome};
use super::view::{number_text, table_text};
use crate::console::{Console, Question, Stop};
use crate::games::Options;

pub(super) fn play(options: &Options, console: &mut dyn Console) -> Result<(), Stop> {
    let scoring = super::scoring(options);
    let mut notebook = Notebook::new(scoring);
    console.say("WELCOME TO PICA-CENTRO")?;
    let secret = choose_secret(options, console)?;
    let mut guesses_made = 0;
    loop {
        guesses_made += 1;
        console.say(&format!("GUESS #{guesses_made:02}"))?;
        let guess = match options.value("computer") {
            Some("guesser") => extras::computer_guess(console, &notebook)?,
            _ => ask_digits(console, "guess", Some(&notebook))?,
        };
        let picas = rules::count_picas(secret, guess, scoring);
        let centros = rules::count_centros(secret, guess);
        console.say(&format!("{}\n", table_text(guess, picas, centros)))?;
        extras::record(console, &mut notebook, secret, guess);
        match rules::outcome(centros, guesses_made) {
            Outcome::Victory => console.say("VICTORY")?,
            Outcome::Defeat => console.say("DEFEAT")?,
            Outcome::KeepGuessing => continue,
        }
        return console.say(&format!("The secret number was: {}", number_text(secret)));
    }
}

fn choose_secret(options: &Options, console: &mut dyn Console) -> Result<Number, Stop> {
    if options.value("computer") == Some("selector") {
        let secret = extras::computer_secret(options, console)?;
        console.say("The computer has chosen a secret number.")?;
        return Ok(secret);
    }
    let secret = ask_digits(console, "number", None)?;
    let digits = number_text(secret);
    console.say(&format!("The secret number has been set to: {digits}"))?;
    hide_secret(console)?;
    Ok(secret)
}

fn hide_secret(console: &mut dyn Console) -> Result<(), Stop> {
    let pause = Question::new("PRESS ANY KEY TO CLEAR THE SCREEN AND BEGIN THE GAME");
    console.ask(&pause.any_key().secret())?;
    console.clear()
}

/// Asks for the three digits of a `noun`. Only a guesser has a notebook, for hints.
fn ask_digits(
    console: &mut dyn Console,
    noun: &str,
    notebook: Option<&Notebook>,
) -> Result<Number, Stop> {
    extras::show_guesses(console, notebook)?;
    // The spaces before two of the colons line all three up.
    let prompt = format!("Please enter the first digit in your {noun} : ");
    let first = ask_digit(console, extras::question(prompt, &[], notebook))?;
    let prompt = format!("Please enter the second digit in your {noun}: ");
    let second = ask_digit(console, extras::question(prompt, &[first], notebook))?;
    let prompt = format!("Please enter the third digit in your {noun} : ");
    let third = ask_digit(
        console,
        extras::question(prompt, &[first, second], notebook),
    )?;
    Ok([first, second, third])
}

fn ask_digit(console: &mut dyn Console, question: Question) -> Result<u8, Stop> {
    loop {
        match rules::read_digit(&console.ask(&question)?) {
            Ok(digit) => return Ok(digit),
            Err(error) => console.refuse(&error.to_string())?,
        }
    }
}
