//! Pica Centro's game loop, and every word that it prints.

use super::coach::Notebook;
use super::extras;
use super::rules::{self, Number, Outcome};
use super::view::{number_text, original_table_text, table_text};
use crate::console::{Console, Question, Stop};
use crate::games::Options;

/// The parts of the dialogue that `--dialogue` chooses.
struct Wording {
    welcome: &'static str,
    pause: fn(Question) -> Question,
    table: fn(Number, usize, usize) -> String,
    /// Each ending runs on into "The secret number was".
    victory: &'static str,
    defeat: &'static str,
}

const ORIGINAL: Wording = Wording {
    welcome: "\
+---------------------------------+
|      WELCOME TO PICA-CENTRO     |
+---------------------------------+",
    pause: |question| question.any_key_on_same_line(),
    table: original_table_text,
    victory: "VICTORY!  ",
    defeat: "YOU LOSE.  You are out of guesses.  ",
};

const EARLIER: Wording = Wording {
    welcome: "WELCOME TO PICA-CENTRO",
    pause: |question| question.any_key(),
    table: |guess, picas, centros| table_text(guess, picas, centros) + "\n",
    victory: "VICTORY\n",
    defeat: "DEFEAT\n",
};

fn wording(options: &Options) -> &'static Wording {
    match options.value("dialogue") {
        Some("earlier") => &EARLIER,
        _ => &ORIGINAL,
    }
}

pub(super) fn play(options: &Options, console: &mut dyn Console) -> Result<(), Stop> {
    let (scoring, wording) = (super::scoring(options), wording(options));
    let mut notebook = Notebook::new(scoring);
    console.say(wording.welcome)?;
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
        console.say(&(wording.table)(guess, picas, centros))?;
        extras::record(console, &mut notebook, secret, guess);
        let ending = match rules::outcome(centros, guesses_made) {
            Outcome::Victory => wording.victory,
            Outcome::Defeat => wording.defeat,
            Outcome::KeepGuessing => continue,
        };
        let digits = number_text(secret);
        return console.say(&format!("{ending}The secret number was: {digits}"));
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
    hide_secret(wording(options), console)?;
    Ok(secret)
}

fn hide_secret(wording: &Wording, console: &mut dyn Console) -> Result<(), Stop> {
    let pause = Question::new("PRESS ANY KEY TO CLEAR THE SCREEN AND BEGIN THE GAME");
    console.ask(&(wording.pause)(pause).secret())?;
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
