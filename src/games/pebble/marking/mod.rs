//! Marking the pebble game: facts read from a student's output, and known mistakes.

mod against_ai;
mod faults;
mod model;
mod reading;
mod scripts;

use super::rules::{Direction, Player};
use crate::games::Options;
use crate::games::marking::{Aside, Dialect, Fault, Marker, Model, Reading, Run, Script, words};
use model::Table;

pub(crate) struct PebbleMarker;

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

    fn aside(&self, run: &Run) -> Option<Aside> {
        Aside::usual(run, ["X", "O"]).or_else(|| reading::row_again(run))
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
        Box::new(Table::new(faults))
    }

    fn catalogue(&self) -> &[Fault] {
        faults::ALL
    }

    fn slip(&self, run: &Run) -> Option<Fault> {
        let mut table = Table::new(&[]);
        for step in &run.steps[1..] {
            table.answer(&step.answer, &reading::facts(&step.reply.text));
        }
        let counts_turns = |line: &&str| words::has_roughly(line, &["turns", "moves"]);
        let line = run.last().reply.text.lines().rfind(counts_turns)?;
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

fn result(winner: Player) -> String {
    format!("{winner} wins")
}

fn report(direction: impl std::fmt::Display, row: impl std::fmt::Display) -> String {
    format!("{direction} on row {row}")
}

fn letter(direction: Direction) -> &'static str {
    match direction {
        Direction::Left => "L",
        Direction::Right => "R",
    }
}
