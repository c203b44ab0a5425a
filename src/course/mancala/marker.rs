//! What marking needs to know about Mancala.

use super::judge::Games;
use super::{scripts, steps};
use crate::course::marking::{
    Dialect, Marker, Reading, Run, Script, Step, UnscriptedAnswer, words,
};
use crate::games::Options;
use crate::games::mancala::{board_text, rules};
use crate::grade::submission::PythonModule;

pub(super) struct MancalaMarker;

const DIALECTS: &[Dialect] = &[
    Dialect {
        habit: "numbers Player 2's holes 7 to 11",
        translate: |earlier, answer| renumber(earlier, answer, |hole| hole + 6),
    },
    Dialect {
        habit: "numbers Player 2's holes 6 to 10",
        translate: |earlier, answer| renumber(earlier, answer, |hole| hole + 5),
    },
    Dialect {
        habit: "numbers Player 2's holes 11 down to 7",
        translate: |earlier, answer| renumber(earlier, answer, |hole| 12 - hole),
    },
];

impl Marker for MancalaMarker {
    fn steps(&self) -> &'static [Step] {
        steps::STEPS
    }

    fn scripts(&self, options: &Options) -> Vec<Script> {
        scripts::generate(options.seed())
    }

    fn unscripted_answer(&self, run: &Run) -> Option<UnscriptedAnswer> {
        UnscriptedAnswer::usual(run, ["Player1", "Player2"])
    }

    fn dialects(&self) -> &[Dialect] {
        DIALECTS
    }

    fn read<'run>(&self, _: &Options, runs: &'run [Run]) -> Box<dyn Reading + 'run> {
        Box::new(Games::read(runs))
    }

    fn vocabulary(&self) -> &[&str] {
        &["player", "mancala", "hole", "pit", "chips", "position"]
    }

    fn kind_of_line(&self, line: &str) -> String {
        board_line(line).unwrap_or_else(|| line.to_owned())
    }

    /// Any program may print the text board, and none has to after the winning move.
    fn is_optional(&self, options: &Options, line: &str, game_is_over: bool) -> bool {
        (game_is_over || !options.has("board")) && board_line(line).is_some()
    }

    /// The handout has a program print the board when it is told to.
    fn program_args(&self, options: &Options) -> Vec<String> {
        Vec::from_iter(options.has("board").then(|| "--board".to_owned()))
    }

    fn recorder(&self) -> Option<PythonModule> {
        Some(PythonModule {
            file: "graphics.py",
            source: include_str!("graphics.py"),
        })
    }
}

/// The same line of the opening text board, if this line is one of a text board's.
fn board_line(line: &str) -> Option<String> {
    if !line.starts_with([' ', '+', '|']) {
        return None;
    }
    let outline = |line: &str| (line.len(), words::mask_numbers(line).replace(' ', ""));
    let opening = board_text(&rules::new_board());
    let same = opening.lines().find(|ours| outline(ours) == outline(line));
    same.map(str::to_owned)
}

fn renumber(earlier: &[&str], answer: &str, number: fn(i64) -> i64) -> String {
    let moves = earlier
        .iter()
        .filter(|answer| rules::read_hole(answer).is_ok());
    match answer.parse() {
        Ok(hole @ 0..=6) if moves.count() % 2 == 1 => number(hole).to_string(),
        _ => answer.to_owned(),
    }
}
