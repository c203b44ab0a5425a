//! Whether a program says that a game is won or lost, in whatever words.

use std::collections::BTreeSet;

use crate::course::marking::{Run, normalised_words, words};
use crate::games::pica_centro::rules::{DIGITS, MAX_GUESSES, Number};

pub(super) const SENTENCE_ENDS: [char; 3] = ['\n', '.', '!'];

/// Words that are likely to mean defeat, and then those for victory. They are guesses, so they may
/// show that an ending is right, but never that it is wrong.
const LIKELY_WORDS: [&[&str]; 2] = [
    &[
        "defeat", "lose", "loses", "lost", "over", "out", "sorry", "luck",
    ],
    &[
        "victory",
        "win",
        "wins",
        "won",
        "winner",
        "correct",
        "congratulations",
    ],
];

/// What a program prints after a guess, with the numbers masked.
pub(super) struct EndingMessages {
    /// The sentences that follow a miss while the game goes on.
    usual: BTreeSet<String>,
    /// The sentences that every defeat has, and then those that every victory has. `None` if no
    /// game came to that result.
    always: [Option<BTreeSet<String>>; 2],
}

impl EndingMessages {
    /// Sorts the sentences of every reply by what the guess should have led to. `numbers` has each
    /// run's secret, and then its guesses.
    pub(super) fn learn(runs: &[Run], numbers: &[Vec<Number>]) -> Self {
        let (mut usual, mut always) = (BTreeSet::new(), [None, None]);
        for (run, numbers) in runs.iter().zip(numbers) {
            for (guesses, guess) in numbers.iter().enumerate().skip(1) {
                let at = (guesses + 1) * DIGITS;
                let mut sentences = masked_sentences(&run.exchanges[at].text);
                let is_victory = *guess == numbers[0];
                if is_victory || guesses == MAX_GUESSES {
                    let shared = always[usize::from(is_victory)].get_or_insert(sentences.clone());
                    shared.retain(|sentence| sentences.contains(sentence));
                    break;
                } else if !run.leaves_game_at(at) {
                    usual.append(&mut sentences);
                }
            }
        }
        EndingMessages { usual, always }
    }

    /// Whether the last reply has a message for this result. A sentence that the other result has
    /// too, such as the one that reveals the secret, does not tell the guesser which it was.
    pub(super) fn announces(&self, reply: &str, is_victory: bool) -> bool {
        let other_result = self.always[usize::from(!is_victory)].as_ref();
        masked_sentences(reply)
            .difference(&self.usual)
            .any(|sentence| {
                other_result.is_none_or(|sentences| !sentences.contains(sentence))
                    || words::has_roughly(sentence, LIKELY_WORDS[usize::from(is_victory)])
            })
    }
}

/// The sentences of a text, in lower case and with their numbers masked.
fn masked_sentences(text: &str) -> BTreeSet<String> {
    let masked = |sentence: &str| match sentence.contains(char::is_alphanumeric) {
        true => normalised_words(sentence).join(" "),
        false => sentence.to_owned(),
    };
    let sentences = text.split(SENTENCE_ENDS).map(str::trim);
    sentences
        .filter(|said| !said.is_empty())
        .map(masked)
        .collect()
}
