//! All that is read from a Pica Centro program's runs, before any of it is judged.

use super::endings::{EndingMessages, SENTENCE_ENDS};
use super::model::FaultyPicaCentro;
use super::score::{self, CENTROS, PICAS, ShownCount};
use crate::course::marking::{Exchange, Run, words};
use crate::games::Options;
use crate::games::pica_centro::rules::{self, DIGITS, Number, Scoring};
use crate::games::pica_centro::{original_table_text, scoring};

/// Whole sentences that can mean nothing else.
const DEFEAT_SENTENCES: [&str; 3] = ["defeat", "you lose", "you lost"];
const VICTORY_SENTENCES: [&str; 3] = ["victory", "you win", "you won"];

pub(super) struct PicaCentroFacts<'run> {
    pub runs: &'run [Run],
    pub scoring: Scoring,
    /// Whether a guess that repeats a digit is judged. The earlier handout left that open, so it is
    /// only if the instructor names a scoring, or the program was written from the original.
    pub allows_repeats: bool,
    /// For each run, its digits in threes: the secret, and then each guess.
    pub numbers: Vec<Vec<Number>>,
    /// For each run, what the reply to each guess says.
    pub replies: Vec<Vec<GuessReply>>,
    pub endings: EndingMessages,
    /// Whether we surely know its picas from its centros. That takes two right scores: one with
    /// more picas than centros, and one with fewer.
    pub is_layout_proven: bool,
}

/// What a program says once a guess is complete.
pub(super) struct GuessReply {
    /// The picas and the centros.
    pub counts: [ShownCount; 2],
    pub says_defeat: bool,
    pub says_victory: bool,
    /// Whether the score follows the guess's third digit, and neither of the first two.
    pub is_on_time: bool,
}

impl<'run> PicaCentroFacts<'run> {
    pub(super) fn read(options: &Options, runs: &'run [Run]) -> Self {
        let numbers: Vec<Vec<Number>> = runs.iter().map(numbers_typed).collect();
        let mut replies = Vec::new();
        let (mut proves_more_picas, mut proves_more_centros) = (false, false);
        for (run, numbers) in runs.iter().zip(&numbers) {
            let mut game = FaultyPicaCentro::new(scoring(options), &[]);
            let mut own = Vec::new();
            for (exchanges, &guess) in run.exchanges[1..].chunks(DIGITS).zip(numbers).skip(1) {
                let reply = GuessReply::read(exchanges, guess);
                let [picas, centros] = game.score(numbers[0], guess);
                if reply.counts[PICAS].values == [picas]
                    && reply.counts[CENTROS].values == [centros]
                {
                    proves_more_picas |= picas > centros;
                    proves_more_centros |= centros > picas;
                }
                own.push(reply);
            }
            replies.push(own);
        }
        PicaCentroFacts {
            runs,
            scoring: scoring(options),
            allows_repeats: options.has("scoring") || has_original_table(runs),
            endings: EndingMessages::learn(runs, &numbers),
            numbers,
            replies,
            is_layout_proven: proves_more_picas && proves_more_centros,
        }
    }

    /// Whether no reply so much as mentions the [`PICAS`], or the [`CENTROS`].
    pub(super) fn never_names(&self, kind: usize) -> bool {
        let mut replies = self.replies.iter().flatten();
        replies.all(|reply| reply.counts[kind].line.is_empty())
    }
}

impl GuessReply {
    /// From the replies to a guess's three digits.
    fn read(exchanges: &[Exchange], guess: Number) -> Self {
        let text = &exchanges[DIGITS - 1].text;
        let has_score = |counts: &[ShownCount; 2]| counts.iter().any(ShownCount::is_read);
        let counts = score::read(text, guess);
        let mut earlier = exchanges[..DIGITS - 1].iter();
        let sentences = Vec::from_iter(text.split(SENTENCE_ENDS).map(words::without_numbers));
        let says = |result: &str| sentences.iter().any(|said| words::is_roughly(said, result));
        GuessReply {
            is_on_time: has_score(&counts)
                && !earlier.any(|early| has_score(&score::read(&early.text, guess))),
            says_defeat: DEFEAT_SENTENCES.into_iter().any(says),
            says_victory: VICTORY_SENTENCES.into_iter().any(says),
            counts,
        }
    }

    /// Whether either count could be read.
    pub(super) fn has_score(&self) -> bool {
        self.counts.iter().any(ShownCount::is_read)
    }

    pub(super) fn says_a_result(&self) -> bool {
        self.says_defeat || self.says_victory
    }
}

/// A run's answers in threes, as far as they are digits.
fn numbers_typed(run: &Run) -> Vec<Number> {
    let digits = run
        .answers()
        .map_while(|answer| rules::read_digit(answer).ok());
    Vec::from_iter(digits).as_chunks().0.to_vec()
}

/// Whether the program prints the original's table heading, down to its spaces.
fn has_original_table(runs: &[Run]) -> bool {
    let table = original_table_text([0; DIGITS], 0, 0);
    let heading = table.lines().nth(1).expect("the table has a heading");
    let mut exchanges = runs.iter().flat_map(|run| &run.exchanges);
    exchanges.any(|exchange| exchange.text.contains(heading))
}
