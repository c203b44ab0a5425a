//! What each game supplies in order to be marked.

use super::{Dialect, Expected, Facts, Run, Script, UnscriptedAnswer, words};
use crate::games::Options;
use crate::grade::submission::PythonModule;

/// All that marking needs to know about one game.
pub(crate) trait Marker: Sync {
    /// Games that exercise every rule, and stay off the open points.
    fn scripts(&self, options: &Options) -> Vec<Script>;

    /// The script for answers as a person would type them.
    fn script(&self, name: &str, answers: Vec<String>) -> Script {
        Script::new(name, answers)
    }

    /// The answer to a question that is not in the script, if that is what the program asks.
    fn unscripted_answer(&self, run: &Run) -> Option<UnscriptedAnswer>;

    /// Other ways of answering that a program with the right rules may want.
    fn dialects(&self) -> &[Dialect] {
        &[]
    }

    /// The facts in every reply of one program. Seeing all its runs helps to learn its layout.
    fn read(&self, options: &Options, runs: &[Run]) -> Reading;

    /// The game as a program with these faults plays it.
    fn model(&self, options: &Options, faults: &[Fault]) -> Box<dyn Model>;

    /// The wrong rules that can be named.
    fn catalogue(&self) -> &[Fault];

    /// A known mistake that is only wording, if this correctly finished game shows one.
    fn slip(&self, _run: &Run) -> Option<Fault> {
        None
    }

    /// Words that any attempt at the assignment is likely to print.
    fn vocabulary(&self) -> &[&str];

    /// The line with its changing parts masked, so that it counts once however often it is seen.
    fn kind_of_line(&self, line: &str) -> String {
        words::mask_numbers(line)
    }

    /// Lines of the dialogue that only a script's strategy reaches.
    fn unscripted_lines(&self) -> &[&str] {
        &[]
    }

    /// Whether a program is free to print this line or leave it out.
    fn is_optional(&self, _options: &Options, _line: &str, _game_is_over: bool) -> bool {
        false
    }

    /// What the program is started with.
    fn program_args(&self, _options: &Options) -> Vec<String> {
        Vec::new()
    }

    /// What stands in for the window, if the display is to be marked.
    fn recorder(&self) -> Option<PythonModule> {
        None
    }
}

/// A game that is played one answer at a time.
pub(crate) trait Model {
    /// What a program shows before any answer.
    fn opening(&self) -> Expected;

    /// What it shows after this answer. Where the rules leave a choice, `seen` settles it.
    fn answer(&mut self, answer: &str, seen: &Facts) -> Expected;
}

/// A mistake that beginners make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fault {
    pub id: &'static str,
    /// What the program does, in one line.
    pub title: &'static str,
    /// What it should do.
    pub rule: &'static str,
}

/// Defines each fault as a constant, and lists them in `ALL`.
macro_rules! faults {
    ($($name:ident $id:literal $rule:tt $title:literal;)+) => {
        $(pub(super) const $name: Fault = Fault { id: $id, title: $title, rule: $rule };)+
        pub(super) const ALL: &[Fault] = &[$($name),+];
    };
}
pub(crate) use faults;

/// What a marker made of one program's runs.
#[derive(Default)]
pub(crate) struct Reading {
    /// For each run, the facts of each step.
    pub facts: Vec<Vec<Facts>>,
    /// Why a failure may be our doing rather than the program's.
    pub obstacle: Option<String>,
    /// The parts of the display mark, or why a person must give it.
    pub display: Option<Result<Vec<Requirement>, String>>,
    pub notes: Vec<String>,
}

/// One thing that the window must show.
pub(crate) struct Requirement {
    pub share: f64,
    pub problem: Option<String>,
}
