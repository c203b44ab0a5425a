//! The facts in a Pica Centro program's replies.

use super::score;
use super::terms::{DEFEAT, VICTORY, score_text};
use crate::course::marking::{Facts, Run, words};
use crate::games::pica_centro::rules::{self, DIGITS, Number, Scoring};

/// Each result, with phrases that say it.
type Phrases = [(&'static str, &'static str); 2];

const SURE: Phrases = [
    (VICTORY, "you win, you won, you have won, guesser wins"),
    (
        DEFEAT,
        "you lose, you lost, selector wins, did not win, out of guesses, no more guesses",
    ),
];

/// These could also be said of the other result.
const LIKELY: Phrases = [
    (
        VICTORY,
        "congratulations, got it, guessed it, found it, cracked, well done, good job, \
               nice job, winner, correct",
    ),
    (
        DEFEAT,
        "game over, defeated, sorry, better luck, ran out, failed, no guesses",
    ),
];

pub(super) fn facts(runs: &[Run]) -> Vec<Vec<Facts>> {
    let mut all = Vec::new();
    let (mut read, mut right) = (0, 0);
    for run in runs {
        let mut digits = Vec::new();
        let mut steps = Vec::new();
        for step in &run.steps {
            let digit = rules::read_digit(&step.answer);
            digits.extend(digit);
            let (&[secret, .., guess], [], Ok(_)) =
                (digits.as_chunks().0, digits.as_chunks::<DIGITS>().1, digit)
            else {
                steps.push(Facts::default());
                continue;
            };
            let facts = after_guess(&step.text, guess);
            let picas = rules::count_picas(secret, guess, Scoring::PerDigit);
            read += usize::from(facts.board.is_some());
            right += usize::from(
                facts.board == Some(score_text(picas, rules::count_centros(secret, guess))),
            );
            steps.push(facts);
        }
        all.push(steps);
    }
    // A misread layout would be wrong far more often than this.
    if right * 3 >= read * 2 {
        all.iter_mut()
            .flatten()
            .for_each(|facts| facts.is_doubtful = false);
    }
    all
}

/// Whether the program is waiting, in any words, for the key that hides the secret.
pub(super) fn is_pause_after_secret(run: &Run) -> bool {
    let step = run.last();
    (run.steps.len(), step.unscripted) == (DIGITS + 1, 0)
        && words::has(
            step.prompt(),
            &["clear", "begin", "start", "ready", "continue", "hide"],
        )
        && !words::has_roughly(step.prompt(), &["digit", "first"])
}

fn after_guess(text: &str, guess: Number) -> Facts {
    let prose = format!(" {} ", words::gist(text));
    let said = |all: Phrases| -> Vec<&str> {
        let says = |phrase: &str| prose.contains(&format!(" {phrase} "));
        let found = all
            .into_iter()
            .filter(|(_, phrases)| phrases.split(", ").any(says));
        found.map(|(result, _)| result).collect()
    };
    let result = match [VICTORY, DEFEAT].map(|result| words::has_roughly(text, &[result])) {
        [true, true] => Some("both victory and defeat"),
        [true, false] => Some(VICTORY),
        [false, true] => Some(DEFEAT),
        [false, false] => <[&str; 1]>::try_from(said(SURE)).ok().map(|[only]| only),
    };
    Facts {
        result: result.map(str::to_owned),
        likely_result: said(LIKELY).first().map(|&result| result.to_owned()),
        ..score::read(text, guess)
    }
}
