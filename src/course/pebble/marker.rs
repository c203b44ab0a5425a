//! What marking needs to know about the pebble game.

use super::judge::PebbleFacts;
use super::{against_ai, layout, replies, scripts, steps};
use crate::course::marking::{
    AnswerStyle, GameMarker, Quirks, Run, Script, UnscriptedAnswer, words,
};
use crate::games::Options;
use crate::games::pebble::rules;

pub(super) const MARKER: GameMarker = GameMarker {
    steps: steps::STEPS,
    scripts: all_scripts,
    unscripted_answer,
    read: |_, runs| {
        let replies = replies::read(runs);
        Box::new(PebbleFacts { runs, replies })
    },
    line_template,
    vocabulary: &["pebble", "row", "rows", "direction", "player"],
    answer_styles: ANSWER_STYLES,
    quirks: Quirks {
        unscripted_lines: &[
            "** O (A.I) **",
            "Moved left on row 1.",
            "Moved right on row 1.",
        ],
        ..Quirks::NONE
    },
};

const ANSWER_STYLES: &[AnswerStyle] = &[
    AnswerStyle {
        description: "wants y or n for the AI",
        translate: |_, answer| answer.replace("true", "y").replace("false", "n"),
    },
    AnswerStyle {
        description: "wants yes or no for the AI",
        translate: |_, answer| answer.replace("true", "yes").replace("false", "no"),
    },
    AnswerStyle {
        description: "takes directions only in lower case",
        translate: |_, answer| answer.to_lowercase(),
    },
];

fn all_scripts(options: &Options) -> Vec<Script> {
    let opening = rules::new_board(rules::MAX_ROWS).unwrap_or_default();
    let mut all = scripts::aimed(&opening, &[], options.seed());
    all.extend(scripts::invalid());
    all.extend(against_ai::scripts(&opening, &[]));
    all
}

fn unscripted_answer(run: &Run) -> Option<UnscriptedAnswer> {
    UnscriptedAnswer::usual(run, ["X", "O"]).or_else(|| replies::row_again(run))
}

/// Every row of a board counts as the same line, whatever its length and its pebbles.
fn line_template(line: &str) -> String {
    match layout::handout_row(line) {
        Some(_) => "| X |   |   |   |   | O |".to_owned(),
        None => words::mask_numbers(line),
    }
}
