//! What marking needs to know about Pica Centro.

use super::facts::PicaCentroFacts;
use super::{scripts, steps};
use crate::course::marking::{GameMarker, Quirks, Run, UnscriptedAnswer, words};
use crate::games::pica_centro::rules::DIGITS;

pub(super) const MARKER: GameMarker = GameMarker {
    steps: steps::STEPS,
    scripts: |options| scripts::generate(options.seed(), options.has("scoring")),
    unscripted_answer,
    read: |options, runs| Box::new(PicaCentroFacts::read(options, runs)),
    line_template: words::mask_numbers,
    vocabulary: &["pica", "centro", "digit", "guess", "secret"],
    answer_styles: &[],
    quirks: Quirks {
        empty_answers_are_pauses: true,
        // The first round is the secret, and each later one is a guess.
        independent_round_length: Some(DIGITS),
        is_set_in_python_2: true,
        ..Quirks::NONE
    },
};

/// Words that are likely in a prompt such as "Press Enter to clear the screen".
const PAUSE_WORDS: [&str; 8] = [
    "clear", "begin", "start", "ready", "continue", "hide", "press", "hit",
];

/// Answers a prompt that no script plans for: one that any game may ask, such as a player's name,
/// or the pause after the secret.
fn unscripted_answer(run: &Run) -> Option<UnscriptedAnswer> {
    let pause = || is_pause_after_secret(run).then(|| UnscriptedAnswer::new(""));
    UnscriptedAnswer::usual(run, ["Selector", "Guesser"]).or_else(pause)
}

/// Whether the secret has just been typed, and the prompt asks for Enter before the screen is cleared.
fn is_pause_after_secret(run: &Run) -> bool {
    let last = run.last();
    run.answers().count() == DIGITS
        && last.unscripted == 0
        && words::has(last.prompt(), &PAUSE_WORDS)
        && !words::has_roughly(last.prompt(), &["digit", "first"])
}
