//! What marking needs to know about Pica Centro.

use super::judge::Games;
use super::{scripts, steps};
use crate::course::marking::{Marker, Reading, Run, Script, Step, UnscriptedAnswer, words};
use crate::games::Options;
use crate::games::pica_centro::rules::DIGITS;

pub(super) struct PicaCentroMarker;

impl Marker for PicaCentroMarker {
    fn steps(&self) -> &'static [Step] {
        steps::STEPS
    }

    fn scripts(&self, options: &Options) -> Vec<Script> {
        scripts::generate(options.seed(), options.has("scoring"))
    }

    /// The key press is left out, and given as an unscripted answer if the program asks for it.
    fn script(&self, name: &str, answers: Vec<String>) -> Script {
        Script::new(name, answers.iter().filter(|answer| !answer.is_empty()))
    }

    fn unscripted_answer(&self, run: &Run) -> Option<UnscriptedAnswer> {
        let pause = || is_pause_after_secret(run).then(|| UnscriptedAnswer::new(""));
        UnscriptedAnswer::usual(run, ["Selector", "Guesser"]).or_else(pause)
    }

    fn read<'run>(&self, options: &Options, runs: &'run [Run]) -> Box<dyn Reading + 'run> {
        Box::new(Games::read(options, runs))
    }

    /// The secret and the last guess.
    fn shorter(&self, answers: &[&str]) -> Option<Vec<String>> {
        let ([secret, _, .., guess], []) = answers.as_chunks::<DIGITS>() else {
            return None;
        };
        Some(
            secret
                .iter()
                .chain(guess)
                .map(|&digit| digit.to_owned())
                .collect(),
        )
    }

    fn vocabulary(&self) -> &[&str] {
        &["pica", "centro", "digit", "guess", "secret"]
    }

    fn is_set_in_python_2(&self) -> bool {
        true
    }

    fn mistakes_carry_over(&self) -> bool {
        false
    }
}

/// Whether the program is waiting, in any words, for the key that hides the secret.
fn is_pause_after_secret(run: &Run) -> bool {
    let (last, hiding) = (
        run.last(),
        [
            "clear", "begin", "start", "ready", "continue", "hide", "press", "hit",
        ],
    );
    (run.exchanges.len(), last.unscripted) == (DIGITS + 1, 0)
        && words::has(last.prompt(), &hiding)
        && !words::has_roughly(last.prompt(), &["digit", "first"])
}
