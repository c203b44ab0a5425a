//! What each game supplies in order to be marked: the `marker` of its `Assignment`.

use super::{AnswerStyle, Check, Fault, Findings, Run, Script, Step, UnscriptedAnswer};
use crate::games::Options;
use crate::grade::submission::PythonModule;

/// All that marking needs to know about one game.
pub(crate) struct GameMarker {
    /// The assignment's steps, in order.
    pub steps: &'static [Step],
    /// Generates games that exercise every rule, and stay off the handout's open points.
    pub scripts: fn(&Options) -> Vec<Script>,
    /// Gives the answer to a question that is not in the script, if that is what the program is
    /// asking at the end of this run.
    pub unscripted_answer: fn(&Run) -> Option<UnscriptedAnswer>,
    /// Reads the facts from one program's output. It is given all the runs at once, because they
    /// teach it how the program lays out its board or its score.
    pub read: for<'run> fn(&Options, &'run [Run]) -> Box<dyn RulesJudge + 'run>,
    /// Masks the parts of a line that change, so that `GUESS #01` and `GUESS #02` have the same
    /// template. The wording mark counts each template once, however often it is printed.
    pub line_template: fn(&str) -> String,
    /// Words that any attempt at the assignment is likely to print.
    pub vocabulary: &'static [&'static str],
    /// Other ways of answering that a program with the right rules may want.
    pub answer_styles: &'static [AnswerStyle],
    pub quirks: Quirks,
}

/// What is unusual about a game. Each names its own quirks, and ends with `..Quirks::NONE`.
pub(crate) struct Quirks {
    /// Whether an empty answer in the handout is a key pressed at a pause. It is then left out of
    /// the script, and typed as an unscripted answer only for a program that does pause.
    pub empty_answers_are_pauses: bool,
    /// How many answers make a round, if the first round sets the game up and each later one
    /// depends only on that. One wrong reply then spoils no later ones, and a mistake can be shown
    /// again with just two rounds.
    pub independent_round_length: Option<usize>,
    /// Lines of the dialogue that no script's fixed answers reach, such as those of an AI.
    pub unscripted_lines: &'static [&'static str],
    /// Whether students are told to write Python 2.
    pub is_set_in_python_2: bool,
    /// What stands in for the graphics module and logs what is drawn, if the window is marked.
    pub window_recorder: Option<PythonModule>,
    pub text_board: Option<TextBoard>,
}

impl Quirks {
    pub(crate) const NONE: Quirks = Quirks {
        empty_answers_are_pauses: false,
        independent_round_length: None,
        unscripted_lines: &[],
        is_set_in_python_2: false,
        window_recorder: None,
        text_board: None,
    };
}

/// A board in text that any program may print, and that it must print when it is given a flag.
pub(crate) struct TextBoard {
    /// The game's setting that asks for it. The program gets the flag of the same name.
    pub setting: &'static str,
    /// Whether a line of output is part of such a board.
    pub has_line: fn(&str) -> bool,
}

impl GameMarker {
    /// The script for answers as a person would type them.
    pub(super) fn script(&self, name: &str, mut answers: Vec<String>) -> Script {
        if self.quirks.empty_answers_are_pauses {
            answers.retain(|answer| !answer.is_empty());
        }
        Script::new(name, answers)
    }

    /// Fewer answers that are likely to show the same mistake as these: the first round and the
    /// last. `None` if the game has no such rounds, or there is none to leave out.
    pub(super) fn shortened<'a>(&self, answers: &[&'a str]) -> Option<Vec<&'a str>> {
        let length = self.quirks.independent_round_length?;
        match Vec::from_iter(answers.chunks(length))[..] {
            [first, _, .., last] if last.len() == length => Some([first, last].concat()),
            _ => None,
        }
    }

    /// Whether a check is about the window, and not about the rules.
    pub(super) fn is_display_check(&self, check: Check) -> bool {
        let mut steps = self.steps.iter();
        steps.any(|step| step.is_display() && step.checks.contains(&check))
    }

    /// Whether one wrong move changes what should be printed after later ones.
    pub(super) fn mistakes_carry_over(&self) -> bool {
        self.quirks.independent_round_length.is_none()
    }

    /// Whether a program is free to print this line or leave it out. A text board is optional
    /// unless it was asked for, and even then it is optional after the winning move.
    pub(super) fn is_optional(&self, options: &Options, line: &str, game_is_over: bool) -> bool {
        self.quirks.text_board.as_ref().is_some_and(|board| {
            (game_is_over || !options.has(board.setting)) && (board.has_line)(line)
        })
    }

    /// The arguments that the program is started with.
    pub(super) fn program_args(&self, options: &Options) -> Vec<String> {
        match &self.quirks.text_board {
            Some(board) if options.has(board.setting) => vec![format!("--{}", board.setting)],
            _ => Vec::new(),
        }
    }
}

/// Holds the facts that were read from one program's runs, and checks them against the rules.
pub(crate) trait RulesJudge {
    /// Judges every run by the rules as these faults would have them. With no faults, those are the
    /// right rules.
    fn judge(&self, faults: &[Fault], findings: &mut Findings);

    /// Follow-up games for a program with these faults, which may keep the usual games from ever
    /// reaching its later steps.
    fn more_games(&self, _faults: &[Fault], _seed: u64) -> Vec<Script> {
        Vec::new()
    }

    /// Something about how the output was read that the report should say.
    fn note(&self) -> Option<&'static str> {
        None
    }
}
