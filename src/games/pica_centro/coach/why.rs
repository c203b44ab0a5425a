//! What each digit of a guess earned.

use crate::games::pica_centro::number_text;
use crate::games::pica_centro::rules::{DIGITS, Mark, Number};

/// Which digit earned each pica and centro. It has only the marks, so can give away no more.
pub(in crate::games::pica_centro) fn why(guess: Number, marks: [Mark; DIGITS]) -> String {
    let mut text = format!("In the guess {}:", number_text(guess));
    for (place, ordinal) in ["first", "second", "third"].into_iter().enumerate() {
        let digit = guess[place];
        let has_scored = |other: usize| guess[other] == digit && marks[other] != Mark::Nothing;
        let earned = match marks[place] {
            Mark::Centro => "a centro: the secret has it in that place".to_owned(),
            Mark::Pica => "a pica: the secret has it in another place".to_owned(),
            Mark::Nothing if (0..DIGITS).any(has_scored) => {
                format!("nothing: the secret has no {digit} left to match")
            }
            Mark::Nothing => "nothing: it is not in the secret".to_owned(),
        };
        text += &format!("\n  The {ordinal} digit, {digit}, earned {earned}.");
    }
    text
}
