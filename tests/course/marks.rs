//! The lessons' last step: `parlour check` on a student's project.

#![cfg(unix)]

use parlour::games::ALL;
use pretty_assertions::assert_eq;
use serde_json::Value;

use crate::project::Project;

#[track_caller]
fn assert_full(mark: &Value) {
    assert!(mark["max_score"].as_f64() > Some(0.0), "{mark:#}");
    assert_eq!(mark["score"], mark["max_score"], "{mark:#}");
}

#[test]
fn a_finished_project_follows_its_own_handout_exactly() {
    for game in ALL {
        let project = Project::finished(game.name());
        let handout = project.folder.join("HANDOUT.md");
        let (code, report) = project.check(&[handout.to_str().unwrap(), "--match", "exact"]);
        assert_full(&report);
        assert_eq!(code, Some(0));
    }
}

fn earns_full_marks(game: &str, flags: &[&str]) {
    let (code, report) = Project::finished(game).check(&[&[game], flags].concat());
    assert_full(&report);
    assert_full(&report["marks"]["rules"]);
    assert_full(&report["marks"]["wording"]);
    assert_eq!(code, Some(0));
}

#[test]
fn a_finished_project_earns_full_marks() {
    for game in ALL {
        earns_full_marks(game.name(), &[]);
    }
}

#[test]
fn mancala_earns_full_marks_on_its_text_board_too() {
    earns_full_marks("mancala", &["--board"]);
}

#[test]
fn an_untouched_starter_earns_nothing() {
    for game in ALL {
        let (code, report) = Project::new(game.name()).check(&[game.name()]);
        assert_eq!(
            (code, report["score"].as_f64()),
            (Some(1), Some(0.0)),
            "{report:#}"
        );
    }
}
