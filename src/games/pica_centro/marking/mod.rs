//! Marking Pica Centro: facts read from a student's output, and known mistakes.

mod faults;
mod model;
mod reading;
mod score;
mod scripts;

use std::fmt::Display;

use crate::games::Options;
use crate::games::marking::{Aside, Fault, Marker, Model, Reading, Run, Script};

pub(crate) struct PicaCentroMarker;

const VICTORY: &str = "victory";
const DEFEAT: &str = "defeat";

impl Marker for PicaCentroMarker {
    fn scripts(&self, options: &Options) -> Vec<Script> {
        scripts::generate(options.seed(), options.has("scoring"))
    }

    /// The key press is left out, and answered as an aside if the program asks for it.
    fn script(&self, name: &str, answers: Vec<String>) -> Script {
        Script::new(name, answers.iter().filter(|answer| !answer.is_empty()))
    }

    fn aside(&self, run: &Run) -> Option<Aside> {
        let pause = || reading::is_pause_after_secret(run).then(|| Aside::new(""));
        Aside::usual(run, ["Selector", "Guesser"]).or_else(pause)
    }

    fn read(&self, _: &Options, runs: &[Run]) -> Reading {
        let needs_windows =
            |run: &Run| run.last().has_failed() && run.last().reply.text.contains("msvcrt");
        let obstacle = || "it reads a key with msvcrt, which only Windows has".to_owned();
        Reading {
            obstacle: runs.iter().any(needs_windows).then(obstacle),
            facts: reading::facts(runs),
            ..Reading::default()
        }
    }

    fn model(&self, options: &Options, faults: &[Fault]) -> Box<dyn Model> {
        Box::new(model::Table::new(options, faults))
    }

    fn catalogue(&self) -> &[Fault] {
        faults::ALL
    }

    fn vocabulary(&self) -> &[&str] {
        &["pica", "centro", "digit", "guess", "secret"]
    }
}

fn score_text(picas: impl Display, centros: impl Display) -> String {
    format!("pica {picas}, centro {centros}")
}
