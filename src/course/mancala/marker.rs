//! What marking needs to know about Mancala.

use super::facts::MancalaFacts;
use super::{scripts, steps};
use crate::course::marking::{AnswerStyle, GameMarker, Quirks, TextBoard, UnscriptedAnswer, words};
use crate::games::mancala::{board_text, rules};
use crate::grade::submission::PythonModule;

pub(super) const MARKER: GameMarker = GameMarker {
    steps: steps::STEPS,
    scripts: |options| scripts::generate(options.seed()),
    unscripted_answer: |run| UnscriptedAnswer::usual(run, ["Player1", "Player2"]),
    read: |_, runs| Box::new(MancalaFacts::read(runs)),
    // Numbers are not masked, so that the two players' prompts count as two lines.
    line_template: |line| board_line(line).unwrap_or_else(|| line.to_owned()),
    vocabulary: &["player", "mancala", "hole", "pit", "chips", "position"],
    answer_styles: ANSWER_STYLES,
    quirks: Quirks {
        window_recorder: Some(PythonModule {
            file: "graphics.py",
            source: include_str!("graphics.py"),
        }),
        text_board: Some(TextBoard {
            setting: "board",
            has_line: |line| board_line(line).is_some(),
        }),
        ..Quirks::NONE
    },
};

const ANSWER_STYLES: &[AnswerStyle] = &[
    AnswerStyle {
        description: "numbers Player 2's holes 7 to 11",
        translate: |earlier, answer| renumber(earlier, answer, |hole| hole + 6),
    },
    AnswerStyle {
        description: "numbers Player 2's holes 6 to 10",
        translate: |earlier, answer| renumber(earlier, answer, |hole| hole + 5),
    },
    AnswerStyle {
        description: "numbers Player 2's holes 11 down to 7",
        translate: |earlier, answer| renumber(earlier, answer, |hole| 12 - hole),
    },
];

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

/// The answer with its hole given another `number`, if it is Player 2's turn. 0 and 6 are changed
/// too, so that they stay just out of range.
fn renumber(earlier: &[&str], answer: &str, number: fn(i64) -> i64) -> String {
    let moves = earlier
        .iter()
        .filter(|answer| rules::read_hole(answer).is_ok());
    match answer.parse() {
        Ok(hole @ 0..=6) if moves.count() % 2 == 1 => number(hole).to_string(),
        _ => answer.to_owned(),
    }
}
