//! Every word that Pica Centro prints.

use super::coach::{self, Clue, Notebook};
use super::rules::{self, DIGITS, Number, Outcome};
use super::view::{number_text, table_text};
use crate::console::{Console, Hint, Question, Stop, computer_move};
use crate::games::{Dice, Options};

pub(super) fn play(options: &Options, console: &mut dyn Console) -> Result<(), Stop> {
    let scoring = super::scoring(options);
    console.say("WELCOME TO PICA-CENTRO")?;
    let secret = match options.value("computer") {
        Some("selector") => computer_secret(console, Dice::new(options.seed(), 0))?,
        _ => ask_secret(console)?,
    };
    let mut notebook = Notebook {
        scoring,
        clues: Vec::new(),
    };
    let ending = loop {
        let guess_number = notebook.clues.len() + 1;
        console.say(&format!("GUESS #{guess_number:02}"))?;
        let guess = match options.value("computer") {
            Some("guesser") => computer_number(console, || notebook.best_guess())?,
            _ => ask_guess(console, &notebook)?,
        };
        let clue = Clue::new(secret, guess, scoring);
        let table = table_text(guess, clue.picas, clue.centros);
        console.say(&format!("{table}\n"))?;
        console.explain(&coach::why(guess, rules::marks(secret, guess, scoring)));
        notebook.clues.push(clue);
        match rules::outcome(clue.centros, guess_number) {
            Outcome::Victory => break "VICTORY",
            Outcome::Defeat => break "DEFEAT",
            Outcome::KeepGuessing => {}
        }
    };
    console.say(ending)?;
    console.say(&format!("The secret number was: {}", number_text(secret)))
}

fn ask_secret(console: &mut dyn Console) -> Result<Number, Stop> {
    let secret = ask_digits(console, "number", |prompt, _| {
        Question::new(prompt).secret()
    })?;
    let digits = number_text(secret);
    console.say(&format!("The secret number has been set to: {digits}"))?;
    let pause = Question::new("PRESS ANY KEY TO CLEAR THE SCREEN AND BEGIN THE GAME");
    console.ask(&pause.any_key().secret())?;
    console.clear()?;
    Ok(secret)
}

fn ask_guess(console: &mut dyn Console, notebook: &Notebook) -> Result<Number, Stop> {
    ask_digits(console, "guess", |prompt, typed| {
        Question::new(prompt)
            .with_analysis(|| notebook.analysis())
            .with_hint(move || Hint::new(notebook.hint(&typed)))
    })
}

/// Asks for the three digits of a `noun`. `question` is given each prompt and the digits so far.
fn ask_digits<'game>(
    console: &mut dyn Console,
    noun: &str,
    question: impl Fn(String, Vec<u8>) -> Question<'game>,
) -> Result<Number, Stop> {
    // The spaces before two of the colons line all three up.
    let prompt = format!("Please enter the first digit in your {noun} : ");
    let asking = question(prompt, vec![]).with_shorthand(split_number);
    let first = ask_digit(console, asking)?;

    let prompt = format!("Please enter the second digit in your {noun}: ");
    let asking = question(prompt, vec![first]).continuing_turn();
    let second = ask_digit(console, asking)?;

    let prompt = format!("Please enter the third digit in your {noun} : ");
    let asking = question(prompt, vec![first, second]).continuing_turn();
    let third = ask_digit(console, asking)?;
    Ok([first, second, third])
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

fn computer_secret(console: &mut dyn Console, dice: Dice) -> Result<Number, Stop> {
    let secret = computer_number(console, || {
        let mut dice = dice.clone();
        [(); DIGITS].map(|()| dice.below(10) as u8)
    })?;
    console.say("The computer has chosen a secret number.")?;
    Ok(secret)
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
