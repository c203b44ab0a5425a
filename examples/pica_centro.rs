//! Pica Centro against a random secret, on the library's rules: `cargo run --example pica_centro`.
//!
//! A number after the command is a seed, and gives the same secret every time.

use std::error::Error;
use std::time::UNIX_EPOCH;
use std::{env, io};

use parlour::console::{Console, Plain, Question, Stop};
use parlour::games::Dice;
use parlour::games::pica_centro::rules::{self, Number, Outcome, Scoring};
use parlour::games::pica_centro::{number_text, table_text};

fn main() -> Result<(), Box<dyn Error>> {
    let seed = match env::args().nth(1) {
        Some(seed) => seed.parse()?,
        None => UNIX_EPOCH.elapsed()?.as_micros() as u64,
    };
    let mut dice = Dice::new(seed, 0);
    let secret: Number = std::array::from_fn(|_| dice.below(10) as u8);

    let mut console = Plain::new(io::stdin().lock(), io::stdout());
    let mut guesses_made = 0;
    let ending = loop {
        let guess = ask_guess(&mut console)?;
        guesses_made += 1;
        let picas = rules::count_picas(secret, guess, Scoring::PerDigit);
        let centros = rules::count_centros(secret, guess);
        console.say(&table_text(guess, picas, centros))?;
        match rules::outcome(centros, guesses_made) {
            Outcome::Victory => break "You found it",
            Outcome::Defeat => break "Out of guesses",
            Outcome::KeepGuessing => {}
        }
    };
    Ok(console.say(&format!("{ending}: {}", number_text(secret)))?)
}

fn ask_guess(console: &mut dyn Console) -> Result<Number, Stop> {
    loop {
        let answer = console.ask(&Question::new("Three digits, such as 4 0 7: "))?;
        let digits: Vec<_> = answer.split_whitespace().map(rules::read_digit).collect();
        if let [Ok(first), Ok(second), Ok(third)] = digits[..] {
            return Ok([first, second, third]);
        }
    }
}
