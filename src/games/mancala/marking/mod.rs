//! Marking Mancala: facts read from a student's console and window, and known mistakes.

mod canvas;
mod faults;
mod layout;
mod model;
mod reading;
mod scripts;
mod window;

use super::rules::{self, Player};
use super::view::board_text;
use crate::games::Options;
use crate::games::marking::{
    Aside, Dialect, Fault, Marker, Model, Reading, Recorder, Run, Script, words,
};

pub(crate) struct MancalaMarker;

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
    fn scripts(&self, options: &Options) -> Vec<Script> {
        scripts::generate(options.seed())
    }

    fn aside(&self, run: &Run) -> Option<Aside> {
        Aside::usual(run, ["Player1", "Player2"])
    }

    fn dialects(&self) -> &[Dialect] {
        DIALECTS
    }

    fn read(&self, options: &Options, runs: &[Run]) -> Reading {
        reading::read(runs, options.has("board"))
    }

    fn model(&self, _: &Options, faults: &[Fault]) -> Box<dyn Model> {
        Box::new(model::Table::new(faults))
    }

    fn catalogue(&self) -> &[Fault] {
        faults::ALL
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

    fn recorder(&self) -> Option<Recorder> {
        Some(Recorder {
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

const PLAYERS: [Player; 2] = [Player::One, Player::Two];

fn result(winner: Player) -> String {
    format!("{winner} wins")
}
