//! Marking the pebble game: facts read from a student's output, and known mistakes.

use super::model::FaultyGame;
use super::{against_ai, faults, reading, scripts};
use crate::course::marking::{
    Dialect, Fault, Marker, Model, Reading, Run, Script, UnscriptedAnswer, words,
};
use crate::games::Options;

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
    fn scripts(&self, options: &Options) -> Vec<Script> {
        let mut all = scripts::generate(options.seed());
        all.extend(against_ai::scripts());
        all
    }

    fn unscripted_answer(&self, run: &Run) -> Option<UnscriptedAnswer> {
        UnscriptedAnswer::usual(run, ["X", "O"]).or_else(|| reading::row_again(run))
    }

    fn dialects(&self) -> &[Dialect] {
        DIALECTS
    }

    fn read(&self, _: &Options, runs: &[Run]) -> Reading {
        Reading {
            facts: runs.iter().map(reading::facts_of_run).collect(),
            ..Reading::default()
        }
    }

    fn model(&self, _: &Options, faults: &[Fault]) -> Box<dyn Model> {
        Box::new(FaultyGame::new(faults))
    }

    fn catalogue(&self) -> &[Fault] {
        faults::ALL
    }

    fn slip(&self, run: &Run) -> Option<Fault> {
        let mut table = FaultyGame::new(&[]);
        for step in &run.steps[1..] {
            table.answer(&step.answer, &reading::facts(&step.text));
        }
        let counts_turns = |line: &&str| words::has_roughly(line, &["turns", "moves"]);
        let line = run.last().text.lines().rfind(counts_turns)?;
        words::has(line, &[&(table.turns + 1).to_string()]).then_some(faults::TURN_COUNT)
    }

    fn vocabulary(&self) -> &[&str] {
        &["pebble", "row", "rows", "direction", "player"]
    }

    fn kind_of_line(&self, line: &str) -> String {
        match reading::is_handout_row(line) {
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
