//! What the three suites share: flags, replaying, and programs that get nowhere.

use std::process::Command;

use pretty_assertions::{assert_eq, assert_ne};

use crate::fixture::{Fixture, check};
use crate::support::{PARLOUR, assert_has, assert_refused, parlour, run};

const GAMES: [&str; 3] = ["mancala", "pebble", "pica-centro"];
const FULL: &str = "rules full, wording full";

fn exactly_three() -> Fixture {
    Fixture::new("mancala", "mancala.rs", &[(">= 3", "== 3")])
}

#[test]
fn our_own_games_get_full_marks_under_any_seed() {
    for game in GAMES {
        for flags in [
            &["--all"][..],
            &["--seed", "1", "--match", "exact"],
            &["--seed", "18446744073709551615"],
        ] {
            let run = parlour([&["check", game], flags, &["--", PARLOUR, "play", game]].concat());
            assert_eq!(run.code, Some(0), "{}", run.stdout);
            assert_has(&run.stdout, "Score: 100 / 100");
        }
    }
}

#[test]
fn the_earlier_pica_centro_handout_earns_full_marks_under_either_scoring() {
    let ours = [
        "--",
        PARLOUR,
        "play",
        "pica-centro",
        "--dialogue",
        "earlier",
    ];
    let run = parlour(
        [
            &["check", "pica-centro", "--all", "--match", "exact"],
            &ours[..],
        ]
        .concat(),
    );
    assert_eq!(run.code, Some(0), "{}", run.stdout);
    assert_has(&run.stdout, "Score: 100 / 100");
    assert_has(&run.stdout, "the earlier handout");
    check(&[&["pica-centro"], &ours[..], &["--scoring", "match-once"]].concat()).assert(FULL, &[]);
}

#[test]
fn the_text_board_is_marked_only_when_it_is_asked_for() {
    check(&["mancala", "--board", "--", PARLOUR, "play", "mancala"]).assert(FULL, &[]);
    check(&["mancala", "--", PARLOUR, "play", "mancala", "--board"]).assert(FULL, &[]);
    let without = Fixture::new("mancala", "mancala.rs", &[]);
    without
        .marks(&["--board"])
        .assert("rules full, wording less", &[]);
}

#[test]
fn a_named_scoring_is_held_to() {
    let ours = |scoring| ["--", PARLOUR, "play", "pica-centro", "--scoring", scoring];
    let named = ["pica-centro", "--scoring", "match-once"];
    check(&[&named[..1], &ours("match-once")].concat()).assert_only_rules_lost(&["other-scoring"]);
    check(&[&named[..], &ours("match-once")].concat()).assert(FULL, &[]);
    check(&[&named[..], &ours("per-digit")].concat()).assert_only_rules_lost(&["other-scoring"]);
}

#[test]
fn a_flag_that_does_not_apply_is_refused() {
    let refusals: [(&[&str], &str); 7] = [
        (
            &["pebble", "--board"],
            "\"--board\" is not an option of pebble",
        ),
        (
            &["mancala", "--scoring", "per-digit"],
            "\"--scoring\" is not an option of mancala",
        ),
        (
            &["pica-centro", "--scoring", "both"],
            "per-digit|match-once",
        ),
        (&["pebble", "--display-weight", "5"], "marks no window"),
        (
            &["mancala", "--board", "--display-weight", "5"],
            "marks no window",
        ),
        (
            &["pebble", "--rules-weight", "0", "--wording-weight", "0"],
            "cannot both be 0",
        ),
        (&["mancala", "--replay", "1,1,1"], "leaves open"),
    ];
    for (words, cause) in refusals {
        assert_refused(
            &parlour([&["check"], words, &["--", PARLOUR]].concat()),
            cause,
        );
    }
}

#[test]
fn weights_share_out_a_hundred_points() {
    let marks = check(&[
        "pica-centro",
        "--rules-weight",
        "2",
        "--wording-weight",
        "1",
        "--",
        PARLOUR,
        "play",
        "pica-centro",
    ])
    .0;
    let most = |mark: &serde_json::Value| mark["max_score"].as_f64().unwrap();
    let points = [&marks["marks"]["rules"], &marks["marks"]["wording"], &marks].map(most);
    assert_eq!(points, [66.67, 33.33, 100.0]);
}

#[test]
fn a_mistake_shows_its_boards_and_replays() {
    let program = exactly_three();
    let mistake = &program.marks(&[]).0["mistakes"][0];
    let message = mistake["message"].as_str().unwrap();
    // The handout's store of four, which no answer can be cut from.
    assert_eq!(
        mistake["answers"],
        serde_json::json!(["2", "4", "1", "3", "5", "1", "2", "5"])
    );
    assert_has(
        message,
        "The game should end here (Player 2 wins), but it goes on.",
    );
    // The stores, before the move and after it.
    assert_has(message, "\n 0                 2      0                 4\n");

    let replay = |label: &str| {
        let line = message
            .lines()
            .find_map(|line| line.strip_prefix(label))
            .unwrap();
        run(
            Command::new(PARLOUR).args(&shlex::split(line).unwrap()[1..]),
            b"",
        )
    };
    assert_has(&replay("The right game: ").stdout, "Player 2 wins!");
    let theirs = replay("To replay: ");
    assert_eq!(theirs.code, Some(1), "{theirs:?}");
    assert_has(&theirs.stdout, "but it goes on.");
    assert_has(&theirs.stdout, "0 of 1 case passed.");
}

#[test]
fn shrinking_shortens_the_example_and_changes_no_mark() {
    // Only the third guess of the handout's defeat shows this.
    let late = [("centro == 3\n", "centro == 3 || guess == [6, 1, 5]\n")];
    let program = Fixture::new("pica-centro", "pica_centro.rs", &late);
    let (shrunk, quick) = (program.marks(&[]).0, program.marks(&["--no-diagnosis"]).0);
    assert_eq!(shrunk["marks"], quick["marks"]);
    let length =
        |report: &serde_json::Value| report["mistakes"][0]["answers"].as_array().unwrap().len();
    // The secret, the key press and one guess.
    assert_eq!(length(&shrunk), 7);
    assert!(length(&quick) > 7, "{quick}");
}

#[test]
fn the_report_depends_on_the_seed_and_not_on_the_workers() {
    let program = Fixture::new("mancala", "mancala.rs", &[("left == 0 &&", "false &&")]);
    let report = |flags| program.marks(flags).0;
    let alone = report(&["--jobs", "1"]);
    assert_eq!(alone, report(&["--jobs", "4"]));
    assert_ne!(
        alone["cases"][10]["message"],
        report(&["--seed", "5"])["cases"][10]["message"]
    );
}

#[test]
fn a_case_alone_gets_the_verdict_that_it_had() {
    let marks = exactly_three()
        .marks(&["--case", "A store of four wins too"])
        .0;
    assert_eq!(marks["cases"].as_array().unwrap().len(), 1);
    assert_eq!(marks["cases"][0]["verdict"], "extra-input");
    assert_eq!(
        (&marks["score"], &marks["max_score"]),
        (&0.into(), &3.75.into())
    );
}

#[test]
fn a_program_that_gets_nowhere_scores_zero_with_its_reason() {
    let scripts = [
        ("echo hello", "nothing that belongs to the game"),
        ("cat", "nothing that belongs to the game"),
        (
            "while read -r line; do echo ok; done",
            "nothing that belongs to the game",
        ),
        ("echo broken; exit 3", "exit code 3"),
        ("yes", "printed more than"),
        ("while :; do :; done", "of processor time"),
    ];
    for (game, (script, reason)) in GAMES.into_iter().cycle().zip(scripts) {
        let marks = check(&[game, "--time", "0.5", "--", "sh", "-c", script]);
        marks.assert("rules zero, wording zero", &[]);
        assert_has(marks.0["reason"].as_str().unwrap(), reason);
    }
    let broken = Fixture::written("pebble", "main.rs", "fn main() { oops }");
    broken.marks(&[]).assert("rules zero, wording zero", &[]);
}

#[test]
fn perfect_prompts_with_no_game_behind_them_lose_the_rules() {
    let prompts = "while :; do for n in 1 2; do \
                   echo \"Player $n: Enter position to start moving chips at:\"; read -r x; done; done";
    let marks = check(&["mancala", "--", "sh", "-c", prompts]);
    // It asks Player 1 first and takes turns: two of the five checks on a fifth of the rules.
    assert_eq!(marks.share("rules"), Some(6.0 / 75.0), "{marks}");
}

#[test]
fn a_hang_after_the_result_costs_only_wording() {
    let program = Fixture::new("mancala", "mancala.rs", &[("break;", "loop {}")]);
    program
        .marks(&["--time", "0.3"])
        .assert("rules full, wording less", &[]);
}

#[test]
fn a_closing_pause_may_say_one_line_even_when_matching_exactly() {
    for (pause, summary) in [
        (r"\nPress Enter", FULL),
        (r"Bye\nPress Enter", "rules full, wording less"),
    ] {
        let script = format!("\"$0\" play mancala; printf '{pause}'; read key");
        check(&[
            "mancala", "--match", "exact", "--", "sh", "-c", &script, PARLOUR,
        ])
        .assert(summary, &[]);
    }
}
