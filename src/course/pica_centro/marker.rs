//! Marking Pica Centro: facts read from a student's output, and known mistakes.

use super::{faults, model, reading, scripts};
use crate::course::marking::{Fault, Marker, Model, Reading, Run, Script, UnscriptedAnswer};
use crate::games::Options;

pub(super) struct PicaCentroMarker;

impl Marker for PicaCentroMarker {
    fn scripts(&self, options: &Options) -> Vec<Script> {
        scripts::generate(options.seed(), options.has("scoring"))
    }

    /// The key press is left out, and answered as an aside if the program asks for it.
    fn script(&self, name: &str, answers: Vec<String>) -> Script {
        Script::new(name, answers.iter().filter(|answer| !answer.is_empty()))
    }

    fn unscripted_answer(&self, run: &Run) -> Option<UnscriptedAnswer> {
        let pause = || reading::is_pause_after_secret(run).then(|| UnscriptedAnswer::new(""));
        UnscriptedAnswer::usual(run, ["Selector", "Guesser"]).or_else(pause)
    }

    fn read(&self, _: &Options, runs: &[Run]) -> Reading {
        let needs_windows =
            |run: &Run| run.last().has_failed() && run.last().text.contains("msvcrt");
        let obstacle = || "it reads a key with msvcrt, which only Windows has".to_owned();
        Reading {
            obstacle: runs.iter().any(needs_windows).then(obstacle),
            facts: reading::facts(runs),
            ..Reading::default()
        }
    }

    fn model(&self, options: &Options, faults: &[Fault]) -> Box<dyn Model> {
        Box::new(model::FaultyGame::new(options, faults))
    }

    fn catalogue(&self) -> &[Fault] {
        faults::ALL
    }

    fn vocabulary(&self) -> &[&str] {
        &["pica", "centro", "digit", "guess", "secret"]
    }
}
