//! What each game supplies in order to be marked.

use super::{Dialect, Fault, Findings, Run, Script, Step, UnscriptedAnswer, words};
use crate::games::Options;
use crate::grade::submission::PythonModule;

/// All that marking needs to know about one game.
pub(crate) trait Marker: Sync {
    /// The assignment's steps, in order.
    fn steps(&self) -> &'static [Step];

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

    /// Reads one program's replies. Seeing all its runs helps to learn its layout.
    fn read<'run>(&self, options: &Options, runs: &'run [Run]) -> Box<dyn Reading + 'run>;

    /// Fewer answers that are likely to show the same mistake as these.
    fn shorter(&self, _answers: &[&str]) -> Option<Vec<String>> {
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

    /// Whether one wrong move changes what should be printed after later ones.
    fn mistakes_carry_over(&self) -> bool {
        true
    }

    /// Whether students are told to write Python 2.
    fn is_set_in_python_2(&self) -> bool {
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

/// The facts in one program's runs.
pub(crate) trait Reading {
    /// Judges every run by the rules as these faults would have them.
    fn judge(&self, faults: &[Fault], findings: &mut Findings);

    /// Games for the rules as this program has them, if ours cannot show all that it does.
    fn more_games(&self, _faults: &[Fault], _seed: u64) -> Vec<Script> {
        Vec::new()
    }

    /// Something about the reading that the report should say.
    fn note(&self) -> Option<&'static str> {
        None
    }
}
