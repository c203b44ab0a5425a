//! Pica Centro against a random secret, on the library's rules: `cargo run --example pica_centro`.
//!
//! A number after the command is a seed, and gives the same secret every time.

use std::error::Error;
use std::time::UNIX_EPOCH;
use std::{env, io};

use parlour::console::{Console, Plain, Question, Stop};
use parlour::games::Dice;
use parlour::games::pica_centro::rules::{self, Number, Outcome, Scoring};
use parlour::games::pica_centro::{number_text, original_table_text};

fn main() -> Result<(), Box<dyn Error>> {
    let seed = match env::args().nth(1) {
        Some(seed) => seed.parse()?,
        None => UNIX_EPOCH.elapsed()?.as_micros() as u64,
    };
    let mut dice = Dice::new(seed, 0);
    let secret = [roll(&mut dice), roll(&mut dice), roll(&mut dice)];

    let mut console = Plain::new(io::stdin().lock(), io::stdout());
    let mut guesses_made = 0;
    loop {
        let guess = ask_guess(&mut console)?;
        guesses_made += 1;
        let picas = rules::count_picas(secret, guess, Scoring::PerDigit);
        let centros = rules::count_centros(secret, guess);
        console.say(&original_table_text(guess, picas, centros))?;
        let ending = match rules::outcome(centros, guesses_made) {
            Outcome::Victory => "You found it",
            Outcome::Defeat => "Out of guesses",
            Outcome::KeepGuessing => continue,
        };
        console.say(&format!("{ending}: {}", number_text(secret)))?;
        return Ok(());
    }
}

fn roll(dice: &mut Dice) -> u8 {
    dice.below(10) as u8
}

fn ask_guess(console: &mut dyn Console) -> Result<Number, Stop> {
    loop {
        let answer = console.ask(&Question::new("Three digits, such as 4 0 7: "))?;
        let mut digits = Vec::new();
        for word in answer.split_whitespace() {
            digits.push(rules::read_digit(word));
        }
        if let [Ok(first), Ok(second), Ok(third)] = digits[..] {
            return Ok([first, second, third]);
        }
    }
}
