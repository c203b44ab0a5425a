//! One slip in a finished starter: a crash is called a crash, and no step is done unseen.

#![cfg(unix)]

use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::Command;

use pretty_assertions::assert_eq;
use serde_json::Value;

use crate::project::Project;
use crate::support::{PARLOUR, assert_has, run};

/// The finished starter, with the first `right` replaced by `slip`, and the number of that line.
fn with_slip(game: &str, right: &str, slip: &str) -> (Project, usize) {
    let project = match game {
        "pebble" => Project::in_language(game, "java", "Pebble.java"),
        _ => Project::in_language(game, "python", &format!("{}.py", game.replace('-', "_"))),
    };
    let source = project.source_after(project.solution.last_step());
    let (before, after) = source.split_once(right).unwrap();
    project.save(&format!("{before}{slip}{after}"));
    (project, before.matches('\n').count() + 1)
}

fn report(game: &str, right: &str, slip: &str) -> Value {
    let (project, _) = with_slip(game, right, slip);
    project.check(&[game, "--no-diagnosis"]).1
}

fn step<'a>(report: &'a Value, id: &str) -> &'a Value {
    let mut steps = report["steps"].as_array().unwrap().iter();
    steps.find(|step| step["id"] == id).unwrap()
}

/// The report on a Pica Centro program, from a machine whose only tool is Python 3.
fn report_without_python_2(program: &Path) -> Value {
    let tools = tempfile::tempdir().unwrap();
    let ask = ["-c", "import sys; print(sys.executable)"];
    let python = run(Command::new("python3").args(ask), b"").stdout;
    symlink(python.trim(), tools.path().join("python3")).unwrap();
    let mut check = Command::new(PARLOUR);
    check.args(["check", "--format", "json", "--no-diagnosis", "pica-centro"]);
    let checked = run(check.arg(program).env("PATH", tools.path()), b"");
    serde_json::from_str(&checked.stdout).unwrap_or_else(|_| panic!("{checked:?}"))
}

#[test]
#[ignore = "needs Python 3"]
fn a_type_error_in_the_starter_is_not_blamed_on_a_missing_python_2() {
    for (right, slip, function) in [
        (
            "\"GUESS #{:02}\".format(guesses_made)",
            "\"GUESS #0\" + guesses_made",
            "main",
        ),
        ("answer in \"0123456789\"", "0 <= answer <= 9", "read_digit"),
        (
            "return [first, second, third]",
            "[first, second, third]",
            "number_text",
        ),
    ] {
        let (project, line) = with_slip("pica-centro", right, slip);
        let report = report_without_python_2(&project.folder);
        assert!(report["score"].is_number(), "{report:#}");
        let mistake = &report["mistakes"][0];
        assert_has(mistake["message"].as_str().unwrap(), "TypeError");
        let title = mistake["title"].as_str().unwrap();
        assert_has(title, function);
        // A missing `return` crashes where its value is used.
        if function != "number_text" {
            assert_has(title, &format!("pica_centro.py:{line}"));
        }
    }
}

#[test]
#[ignore = "needs Python 3"]
fn a_program_that_python_2_would_run_still_goes_to_review_without_it() {
    let program = crate::support::project("tests/marking/cases/pica-python-2.py");
    let report = report_without_python_2(&program);
    assert!(report["score"].is_null(), "{report:#}");
    assert_has(report["reason"].as_str().unwrap(), "may need Python 2");
}

#[test]
#[ignore = "needs Python 3"]
fn a_crash_is_the_headline_and_not_the_check_that_met_it() {
    let (project, line) = with_slip("pica-centro", "return picas", "return pica");
    let (_, report) = project.check(&["pica-centro", "--no-diagnosis"]);
    let headline = step(&report, "centros")["reason"].as_str().unwrap();
    assert_has(headline, &format!("pica_centro.py:{line} in count_picas"));
    assert_has(
        report["mistakes"][0]["message"].as_str().unwrap(),
        "NameError",
    );
    assert!(!report.to_string().contains("miscounted"), "{report:#}");
}

#[test]
#[ignore = "needs Python 3"]
fn winning_is_not_reached_while_a_sowing_drops_only_one_chip() {
    let drop = "        drop_chip(board, place)\n";
    let report = report("mancala", drop, &format!("{drop}        return\n"));
    assert_eq!(step(&report, "winning")["status"], "not-reached");
}

#[test]
#[ignore = "needs Python 3"]
fn input_is_wrong_if_the_turn_passes_to_nobody() {
    for (slip, asked) in [
        ("if player == 1: return 2", "Player None"),
        ("3 - player", "Player None"),
        ("return player + 1", "Player 3"),
    ] {
        let report = report("mancala", "return 3 - player", slip);
        assert_eq!(step(&report, "input")["status"], "wrong", "{report:#}");
        assert_has(&report["mistakes"].to_string(), asked);
        assert!(report["score"].is_number(), "{report:#}");
    }
}

#[test]
#[ignore = "needs Python 3"]
fn the_rest_of_our_graphics_class_costs_nothing() {
    let calls = "gui.set_private_data(gui.get_hex_string(0, 128, 0))
    assert gui.get_private_data() == '#008000' and gui.is_killed is False
    gui.clear()";
    assert_eq!(report("mancala", "gui.clear()", calls)["score"], 100);
}

#[test]
#[ignore = "needs Python 3"]
fn a_loop_that_only_redraws_is_named_and_is_not_called_an_ending() {
    let redraws = "while True:\n            draw_board(gui, board)";
    for right in ["hole = ask_hole(player)", "player = opponent(player)"] {
        let (project, line) = with_slip("mancala", right, redraws);
        let report = project.check(&["mancala", "--no-diagnosis"]).1;
        assert_eq!(report["cases"][0]["verdict"], "timeout", "{report:#}");
        let place = format!("in the loop at mancala.py:{line} in main");
        assert_has(&report["steps"].to_string(), &place);
    }
}

#[test]
#[ignore = "needs Java"]
fn setup_is_wrong_if_the_ai_question_is_never_asked() {
    let report = report("pebble", "= askAboutAi();", "= false;");
    let statuses = ["setup", "hopping"].map(|id| &step(&report, id)["status"]);
    assert_eq!(statuses, ["wrong", "done"], "{report:#}");
}
