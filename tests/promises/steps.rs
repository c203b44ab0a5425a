//! The ids of the games' steps, which `--step`, the JSON report and the gradebook's headings use.

use serde_json::Value;

use crate::desk::Desk;

/// Asserts the ids and the statuses of the steps in the JSON report of a check.
#[track_caller]
fn assert_steps(desk: &Desk, words: &str, code: i32, ids: &str, status: &str) {
    let report = desk.parlour(&format!("check --format json {words}"), code);
    let report: Value = serde_json::from_str(&report).unwrap();
    let steps = report["steps"].as_array().unwrap();
    for id in ids.split(' ') {
        let step = steps.iter().find(|step| step["id"] == id);
        assert!(
            step.is_some_and(|step| step["status"] == status),
            "{id}: {steps:#?}"
        );
    }
}

#[test]
fn every_released_step_keeps_its_id() {
    for (game, ids) in [
        ("mancala", "input sowing winning"),
        ("pebble", "setup drawing turns stepping hopping winning ai"),
        ("pica-centro", "secret centros picas ending"),
    ] {
        let unbuilt = format!("{game} hasty.sh --build false");
        assert_steps(&Desk::new(), &unbuilt, 1, ids, "not-reached");
    }
}

/// Only a program that may be in Python is marked on its window.
#[test]
fn so_does_the_step_for_the_window() {
    let unrun = "mancala -- absent-program";
    assert_steps(&Desk::new(), unrun, 2, "drawing", "needs-review");
}

#[test]
fn a_step_that_is_done_exits_with_0() {
    let solution = format!("exec '{}' play pica-centro", crate::support::PARLOUR);
    let desk = Desk::new().with("solution.sh", &solution);
    let words = "pica-centro --step centros -- sh solution.sh";
    assert_steps(&desk, words, 0, "centros", "done");
}
