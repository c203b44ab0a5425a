//! Synthetic programs, each modelled on one that a real student was marked unfairly for.

use pretty_assertions::assert_eq;

use crate::fixture::{Fixture, Marks, check};
use crate::support::{assert_has, parlour, project};

fn marks(name: &str) -> Marks {
    let game = if name.starts_with("pica") {
        "pica-centro"
    } else {
        "mancala"
    };
    let file = project(&format!("tests/marking/cases/{name}.py"));
    check(&[game, file.to_str().unwrap()])
}

#[test]
#[ignore = "needs Python 3"]
fn the_controls_lose_only_for_holes_that_are_not_drawn() {
    assert_eq!(marks("pica-correct").0["score"], 100);
    assert_eq!(marks("pica-original-handout").0["score"], 100);
    let mancala = marks("mancala-correct");
    mancala.assert("rules full, wording full, display less", &[]);
    assert_eq!(mancala.share("display"), Some(0.9));
}

#[test]
#[ignore = "needs Python 3"]
fn a_missing_break_costs_only_part_of_winning() {
    let marks = marks("mancala-plays-on");
    assert_eq!(marks.done(), ["input", "sowing"]);
    assert_eq!(marks.mistakes(), ["plays-on-after-win"]);
    assert!((48.0..=52.0).contains(&marks.score("rules")), "{marks}");
}

#[test]
#[ignore = "needs Python 3"]
fn prompts_alone_earn_part_of_input_and_no_other_step() {
    let marks = marks("mancala-prompts-only");
    assert_eq!(marks.done(), [""; 0]);
    let input = marks.step("input")["score"].as_f64().unwrap();
    assert!(
        0.0 < input && input < 12.0 && input == marks.score("rules"),
        "{marks}"
    );
}

#[test]
#[ignore = "needs Python 3"]
fn a_program_with_no_sowing_yet_is_told_only_that() {
    let marks = marks("mancala-no-sowing-yet");
    assert_eq!(marks.done(), ["drawing", "input"]);
    assert_eq!(marks.mistakes(), ["no-sowing"]);
}

#[test]
#[ignore = "needs Python 3"]
fn an_unknown_sowing_mistake_hides_no_other() {
    let marks = marks("mancala-two-faults");
    assert_eq!(
        marks.mistakes(),
        ["crash-on-word", "no-range-check", "unknown"]
    );
    assert_eq!(marks.done(), ["winning"]);
    let sowing = &marks.0["mistakes"][2];
    assert_eq!(sowing["step"], "sowing");
    // Player 2's last chip should have left hole 2 empty and gone to the right-hand store.
    assert_has(
        sowing["message"].as_str().unwrap(),
        "0* 0            4  6  6  1* 0\n",
    );
}

#[test]
#[ignore = "needs Python 3"]
fn consoling_the_loser_is_not_naming_the_wrong_winner() {
    let marks = marks("mancala-consoles-the-loser");
    assert_eq!((marks.score("rules"), marks.mistakes()), (60.0, vec![]));
}

#[test]
#[ignore = "needs Python 3"]
fn another_graphics_library_sends_only_the_display_to_review() {
    let marks = marks("mancala-graphwin");
    let mistakes = ["crash-on-word", "no-range-check", "win-needs-exactly-three"];
    marks.assert("rules less, wording full, display review", &mistakes);
    let lowest = marks.score("rules") + 20.0;
    assert!(marks.0["score"].is_null());
    assert_eq!(
        marks.0["score_range"],
        serde_json::json!([lowest, lowest + 20.0])
    );
}

#[test]
#[ignore = "needs Python 3"]
fn counts_that_are_wiped_before_the_prompt_are_not_seen() {
    let marks = marks("mancala-blank-while-waiting");
    marks.assert("rules full, wording full, display less", &[]);
    // It has only the size and the three labels.
    assert_eq!(marks.share("display"), Some(0.5));
}

#[test]
#[ignore = "needs Python 3"]
fn number_words_are_one_difference() {
    assert!((10.0..=15.0).contains(&marks("mancala-number-words").score("wording")));
}

#[test]
#[ignore = "needs Python 3"]
fn a_typo_and_a_missing_newline_are_each_shown_once() {
    let wording = marks("mancala-typo-and-same-line").wording();
    let times = |text| wording.matches(text).count();
    assert_eq!(
        [times("Plaeyr"), times("should end with a newline")],
        [1, 1]
    );
}

#[test]
#[ignore = "needs Python 2 and 3"]
fn python_2_that_parses_as_3_is_run_as_2() {
    let marks = marks("pica-python-2");
    assert_eq!(marks.0["score"], 100);
    assert_has(&marks.0["notes"].to_string(), "run with Python 2");
}

#[test]
#[ignore = "needs Python 3"]
fn three_centros_and_the_end_are_a_victory_in_any_words() {
    let marks = marks("pica-own-victory-words");
    marks.assert("rules full, wording less", &[]);
    assert_has(&marks.wording(), "expected: VICTORY");
}

#[test]
#[ignore = "needs Python 3"]
fn a_draft_has_only_its_secret_done() {
    let marks = marks("pica-draft");
    assert_eq!(marks.done(), ["secret"]);
    assert_eq!(marks.summary(), "rules less, wording less");
}

#[test]
#[ignore = "needs Python 3"]
fn a_menu_sends_rules_and_wording_to_review_and_is_quoted() {
    let marks = marks("pica-menu");
    marks.assert("rules review, wording review", &[]);
    assert_eq!(marks.done(), [""; 0]);
    assert_has(&marks.wording(), "\"Type go to begin:\"");
}

#[test]
#[ignore = "needs Python 3"]
fn a_boxed_banner_is_paired_with_the_line_that_says_it() {
    let pair = "expected: WELCOME TO PICA-CENTRO\n  actual: |  WELCOME TO PICA-CENTRO  |";
    assert_has(&marks("pica-boxed-banner").wording(), pair);
}

#[test]
#[ignore = "needs Python 3"]
fn nothing_is_done_behind_a_menu_and_any_mark_is_possible() {
    for name in ["pica-no-game-behind-menu", "pica-right-behind-menu"] {
        let marks = marks(name);
        assert_eq!(marks.done(), [""; 0]);
        assert_eq!(
            marks.0["score_range"],
            serde_json::json!([0, 100]),
            "{marks}"
        );
    }
}

#[test]
#[ignore = "needs Python 3"]
fn an_ending_needs_its_message() {
    // Of the step's four checks, one is a defeat and two are victories. "No early end" cannot earn
    // marks alone.
    for (name, share) in [("pica-silent-defeat", 0.75), ("pica-silent-both", 0.0)] {
        let marks = marks(name);
        assert_eq!(marks.done(), ["secret", "centros", "picas"]);
        let ending = marks.step("ending");
        assert_eq!(ending["status"], "wrong");
        assert_eq!(
            ending["score"].as_f64(),
            Some((18.75_f64 * share * 100.0).round() / 100.0)
        );
        assert_has(&marks.to_string(), "but no message says so");
    }
}

#[test]
#[ignore = "needs Python 3"]
fn the_screen_shows_whole_differences_in_wording() {
    let file = project("tests/marking/cases/pica-wording-screen.py");
    let screen = parlour(["check", "pica-centro", file.to_str().unwrap()]).stdout;
    let counts = ["expected: ", "  actual: ", "Column "].map(|part| screen.matches(part).count());
    assert!(counts[0] > 0 && counts == [counts[0]; 3], "{screen}");
    assert!(screen.lines().count() < 24, "{screen}");
}

#[test]
#[ignore = "needs Python 2 and 3"]
fn a_version_of_python_never_wins_by_crashing() {
    let marks = marks("mancala-py3-pause-plays-on");
    assert_eq!(marks.mistakes(), ["crash-on-word", "plays-on-after-win"]);
    assert!(!marks.0["notes"].to_string().contains("Python 2"));
}

#[test]
#[ignore = "needs Python 3"]
fn the_rules_are_read_from_a_board_that_is_wiped_before_the_prompt() {
    let source = include_str!("cases/mancala-wiped-before-prompt.py");
    let wipe = "    frame()\n    at = ask()";
    assert_has(source, wipe);
    let unwiped = source.replace(wipe, "    at = ask()");
    let unwiped = Fixture::written("mancala", "game.py", &unwiped).marks(&[]);
    let wiped = marks("mancala-wiped-before-prompt");
    assert!(wiped.step("sowing")["score"].as_f64().unwrap() > 0.0);
    assert_eq!(wiped.score("rules"), unwiped.score("rules"));
    assert_eq!(wiped.mistakes(), unwiped.mistakes());
    // It has only the size and the three labels.
    assert_eq!(wiped.share("display"), Some(0.5));
}
