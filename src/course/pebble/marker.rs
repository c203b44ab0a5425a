//! What marking needs to know about the pebble game.

use super::judge::Games;
use super::{against_ai, layout, reading, scripts, steps};
use crate::course::marking::{
    Dialect, Marker, Reading, Run, Script, Step, UnscriptedAnswer, words,
};
use crate::games::Options;
use crate::games::pebble::rules;

pub(super) struct PebbleMarker;

const DIALECTS: &[Dialect] = &[
    Dialect {
        habit: "wants y or n for the AI",
        translate: |_, answer| answer.replace("true", "y").replace("false", "n"),
    },
    Dialect {
        habit: "wants yes or no for the AI",
        translate: |_, answer| answer.replace("true", "yes").replace("false", "no"),
    },
    Dialect {
        habit: "takes directions only in lower case",
        translate: |_, answer| answer.to_lowercase(),
    },
];

impl Marker for PebbleMarker {
    fn steps(&self) -> &'static [Step] {
        steps::STEPS
    }

    fn scripts(&self, options: &Options) -> Vec<Script> {
        let opening = rules::new_board(rules::MAX_ROWS).unwrap_or_default();
        let mut all = scripts::aimed(&opening, &[], options.seed());
        all.extend(scripts::invalid());
        all.extend(against_ai::scripts(&opening, &[]));
        all
    }

    fn unscripted_answer(&self, run: &Run) -> Option<UnscriptedAnswer> {
        UnscriptedAnswer::usual(run, ["X", "O"]).or_else(|| reading::row_again(run))
    }

    fn dialects(&self) -> &[Dialect] {
        DIALECTS
    }

    fn read<'run>(&self, _: &Options, runs: &'run [Run]) -> Box<dyn Reading + 'run> {
        Box::new(Games {
            runs,
            replies: reading::read(runs),
        })
    }

    fn vocabulary(&self) -> &[&str] {
        &["pebble", "row", "rows", "direction", "player"]
    }

    fn kind_of_line(&self, line: &str) -> String {
        match layout::handout_row(line).is_some() {
            true => "| X |   |   |   |   | O |".to_owned(),
            false => words::mask_numbers(line),
        }
    }

    fn unscripted_lines(&self) -> &[&str] {
        &[
            "** O (A.I) **",
            "Moved left on row 1.",
            "Moved right on row 1.",
        ]
    }
}
