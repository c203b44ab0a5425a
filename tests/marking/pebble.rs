//! Marking the pebble game.

use pretty_assertions::assert_eq;

use crate::fixture::{Fixture, Marks, wrong_rules};

const IN_RANGE: &str = "if 1 <= number <= most:";
const SENDS_HOME: &str = "if abs(end - start) == 2 and end != home(row, opponent):";
const HOPS: &str = "        dish += STEPS[direction]\n";
const AI_DIRECTION: &str = "direction = \"L\" if open_rows(board, \"L\") else \"R\"";
const OFF_BOARD: &str = "if dish < 0 or dish >= len(row):";

const ROW_PAST_THE_END: (&str, &str) = (IN_RANGE, "if 1 <= number <= most + 1:");
const OWN_HOME_SPARES: (&str, &str) = (
    SENDS_HOME,
    "if abs(end - start) == 2 and 0 < end < len(row) - 1:",
);
const AI_CRASHES: (&str, &str) = (AI_DIRECTION, "direction = \"L\"");
const ROW_AGAIN: (&str, &str) = (
    "WORDS[direction])\n",
    "WORDS[direction])\n            return person_turn(board, player)\n",
);
const ONE_TURN_MORE: (&str, &str) = ("turns = 0", "turns = 1");

fn marks(name: &str, patch: &[(&str, &str)]) -> Marks {
    Fixture::new("pebble", name, patch).marks(&[])
}

wrong_rules! { "pebble":
    a_row_past_the_end "accepts-row-past-the-end" [ROW_PAST_THE_END];
    row_zero "accepts-row-zero" [(IN_RANGE, "if 0 <= number <= most:")];
    int_of_a_word "crash-on-word" [("except ValueError", "except KeyError")];
    sparing_on_ones_own_home "spares-on-own-home" [OWN_HOME_SPARES];
    never_sending_home "hop-never-sends-home" [(SENDS_HOME, "if False:")];
    never_sparing "hop-never-spares" [(SENDS_HOME, "if abs(end - start) == 2:")];
    refusing_to_hop "no-hop" [
        (HOPS, "        return None\n"),
        ("    index = random", "    if not open_rows(board, 'L') + open_rows(board, 'R'):\n        return\n    index = random"),
    ];
    stepping_off_the_end "moves-off-the-end"
        [("    if dish == row.index", "    if player == 'X' and not 0 <= dish < len(row):\n        return dish\n    if dish == row.index")];
    hopping_off_the_end "hops-off-the-end"
        [(OFF_BOARD, "if dish < 0 or (dish >= len(row) and (row[-1] == player or player == 'O')):")];
    losing_a_turn "blocked-move-loses-turn" [("WORDS[direction])\n", "WORDS[direction])\n            return\n")];
    winning_with_one_row "one-row-wins" [("return all(", "return any(")];
    naming_the_loser "wrong-winner" [("print(player + \" wins!\")", "print(other(player) + \" wins!\")")];
    equal_rows "rows-all-the-same-length" [("(4 + i)", "4")];
    o_going_first "o-moves-first" [("player = \"X\"\n", "player = \"O\"\n")];
    an_ai_that_crashes "ai-stuck" [AI_CRASHES];
    an_ai_that_wanders "ai-moves-right" [(AI_DIRECTION, "direction = \"R\" if open_rows(board, \"R\") else \"L\"")];
    checking_only_the_last_row_is_not_in_the_catalogue "unknown" [("== player for row in board)", "== player for row in board[1:])")];
    a_known_mistake_for_one_player_is_not_named "unknown"
        [(SENDS_HOME, "if abs(end - start) == 2 and end != home(row, opponent) and player == 'X':")];
}

#[test]
#[ignore = "needs Python 3"]
fn a_fault_in_one_step_leaves_the_others_done() {
    let faults = [
        // `bool("false")` is true.
        ("setup", ("if answer == \"true\":", "if bool(answer):")),
        ("drawing", ("    show(board)\n    while", "    while")),
        ("drawing", ("(4 + i)", "(3 + i)")),
        ("drawing", ("(4 + i)", "(5 + i)")),
        (
            "turns",
            (
                "(\"Row: \", len(board)) - 1]",
                "(\"Row: \", len(board)) % len(board)]",
            ),
        ),
    ];
    for (step, patch) in faults {
        let marks = marks("correct.py", &[patch]);
        let wrong = marks.steps().filter(|one| one["status"] == "wrong");
        assert_eq!(
            Vec::from_iter(wrong.map(|one| &one["id"])),
            [step],
            "{marks}"
        );
        for id in ["stepping", "hopping", "ai"] {
            assert!(marks.done().contains(&id), "{id} with {patch:?}: {marks}");
        }
    }
}

#[test]
#[ignore = "needs Python 3"]
fn moves_that_work_for_people_are_not_blamed_for_the_ai() {
    let plays_x = ("with_ai and player == \"O\"", "with_ai and player == \"X\"");
    let moves_x = ("move(board[index], \"O\"", "move(board[index], \"X\"");
    for patch in [plays_x, moves_x] {
        let marks = marks("correct.py", &[patch]);
        let statuses = ["stepping", "ai"].map(|id| &marks.step(id)["status"]);
        assert_eq!(statuses, ["done", "wrong"], "{marks}");
    }
}

#[test]
#[ignore = "needs Python 3"]
fn a_program_that_never_offers_the_ai_still_takes_turns() {
    let marks = marks("correct.py", &[("= ask_about_ai()", "= False")]);
    let statuses = ["turns", "ai"].map(|id| &marks.step(id)["status"]);
    assert_eq!(statuses, ["done", "wrong"], "{marks}");
}

#[test]
#[ignore = "needs Python 3"]
fn an_ai_is_not_blamed_for_moves_that_fail_for_people_too() {
    for patch in [(OFF_BOARD, "if False:"), ("\"L\": -1", "\"L\": -2")] {
        let marks = marks("correct.py", &[patch]);
        let statuses = ["stepping", "ai"].map(|id| &marks.step(id)["status"]);
        assert_eq!(statuses, ["wrong", "done"], "{marks}");
    }
}

#[test]
#[ignore = "needs Python 3"]
fn an_ai_is_not_blamed_for_the_game_around_it() {
    let keeps_turn = ("player = other(player)", "player = \"O\"");
    let hides_board = ("turns += 1\n        show(board)", "turns += 1");
    let asks_nobody = ("            person_turn(board, player)", "            pass");
    for (patch, status) in [
        (keeps_turn, "done"),
        (hides_board, "done"),
        (asks_nobody, "not-reached"),
    ] {
        let marks = marks("correct.py", &[patch]);
        assert_eq!(marks.step("ai")["status"], status, "{patch:?}: {marks}");
    }
}

#[test]
#[ignore = "needs Python 3"]
fn games_made_for_a_faulty_program_allow_a_turn_to_start_over() {
    let o_first = ("player = \"X\"\n", "player = \"O\"\n");
    let marks = marks("correct.py", &[o_first, ROW_AGAIN]);
    assert_eq!(marks.mistakes(), ["o-moves-first"], "{marks}");
    assert_eq!(marks.done().len(), 6, "{marks}");
}

#[test]
#[ignore = "needs Python 3"]
fn the_turn_count_is_wording() {
    marks("correct.py", &[ONE_TURN_MORE])
        .assert("rules full, wording less", &["turn-count-one-too-many"]);
}

#[test]
#[ignore = "needs Python 3"]
fn the_original_programs_four_faults_are_all_named() {
    let patch = [ROW_PAST_THE_END, OWN_HOME_SPARES, AI_CRASHES, ONE_TURN_MORE];
    let names = [
        "accepts-row-past-the-end",
        "spares-on-own-home",
        "ai-stuck",
        "turn-count-one-too-many",
    ];
    marks("correct.py", &patch).assert("rules less, wording less", &names);
}

#[test]
#[ignore = "needs Python 3"]
fn an_ai_that_hangs_is_stuck_too() {
    let spins = [(
        AI_DIRECTION,
        "direction = \"L\"\n    while not open_rows(board, \"L\"):\n        pass",
    )];
    let marks = Fixture::new("pebble", "correct.py", &spins).marks(&["--time", "1"]);
    marks.assert_only_rules_lost(&["ai-stuck"]);
}

#[test]
#[ignore = "needs Python 3, and Java"]
fn correct_programs_in_other_styles() {
    marks("correct.py", &[]).assert("rules full, wording full", &[]);
    marks("Pebbles.java", &[]).assert_right_in_own_words();
}

#[test]
#[ignore = "needs Java"]
fn a_wrong_rule_in_another_style() {
    let marks = marks(
        "Pebbles.java",
        &[("to != home(row, 1 - who)", "to != 0 && to != row + 5")],
    );
    assert_eq!(marks.mistakes(), ["spares-on-own-home"], "{marks}");
}

#[test]
fn a_rust_program_in_its_own_words() {
    marks("pebble.rs", &[]).assert_right_in_own_words();
    let never_home = [("other != '.' && to != their_home", "false")];
    assert_eq!(
        marks("pebble.rs", &never_home).mistakes(),
        ["hop-never-sends-home"]
    );
}

#[test]
fn prompts_that_are_never_flushed_cost_only_wording() {
    let marks = marks("pebble.rs", &[("std::io::stdout().flush().unwrap();", "")]);
    assert_eq!(marks.share("rules"), Some(1.0), "{marks}");
}

#[test]
#[ignore = "needs Python 3"]
fn other_readings_of_the_open_points_cost_nothing() {
    let always_row = [("if len(board) > 1:", "if True:")];
    let upper_case = [(".strip().upper()", "")];
    for patch in [[ROW_AGAIN], always_row, upper_case] {
        marks("correct.py", &patch).assert("rules full, wording full", &[]);
    }
}

#[test]
#[ignore = "needs Python 3"]
fn other_habits_cost_only_wording() {
    let yes_or_no = [("== \"true\"", "== \"y\""), ("== \"false\"", "== \"n\"")];
    let names = [(
        "    rows = ask",
        "    input('First name? '), input('Second name? ')\n    rows = ask",
    )];
    let pauses = [(
        "        turns += 1\n",
        "        turns += 1\n        input('Press Enter to continue...')\n",
    )];
    let upside_down = [("    for row in board:\n", "    for row in board[::-1]:\n")];
    for patch in [&yes_or_no[..], &names, &pauses, &upside_down] {
        marks("correct.py", patch).assert("rules full, wording less", &[]);
    }
}

#[test]
#[ignore = "needs Python 3"]
fn a_silent_ai_may_win_without_a_last_board() {
    let patch = [
        (
            "        show(board)\n        if has_won(board, player):\n            break\n",
            "        if has_won(board, player):\n            break\n        show(board)\n",
        ),
        ("print(\"Moved \"", "str(\"Moved \""),
    ];
    marks("correct.py", &patch).assert("rules full, wording less", &[]);
}

#[test]
#[ignore = "needs Python 3"]
fn waiting_through_an_empty_answer_is_one_difference() {
    let as_scanf = [(
        "STEPS = ",
        "def input(prompt, ask=input):\n    return ask(prompt) or input('')\n\n\nSTEPS = ",
    )];
    let marks = marks("correct.py", &as_scanf);
    marks.assert("rules full, wording less", &[]);
    assert_eq!(
        marks.0["marks"]["wording"]["reason"],
        "1 difference from the handout"
    );
    assert_eq!(marks.0["cases"][20]["verdict"], "wrong-output");
}

#[test]
#[ignore = "needs Python 3"]
fn what_cannot_be_followed_needs_review() {
    let symbols = [(
        "\" | \".join(row)",
        "\" | \".join(row).replace('X', '@').replace('O', '#')",
    )];
    let ai_first = [
        ("    with_ai = ask_about_ai()\n", ""),
        (
            "    rows = ask",
            "    with_ai = ask_about_ai()\n    rows = ask",
        ),
    ];
    for patch in [&symbols[..], &ai_first] {
        let marks = marks("correct.py", patch);
        assert_eq!(
            (marks.share("rules"), marks.mistakes()),
            (None, vec![]),
            "{marks}"
        );
    }
}

#[test]
#[ignore = "needs Python 3"]
fn a_random_ai_does_not_change_the_marks() {
    // The typo is in the line that the AI prints most rarely.
    let typo = [(
        "\"Moved \" + WORDS[direction]",
        "(\"Moved left\" if direction == \"L\" else \"Moved rigth\")",
    )];
    let program = Fixture::new("pebble", "correct.py", &typo);
    let first = program.marks(&[]);
    first.assert("rules full, wording less", &[]);
    for _ in 0..5 {
        assert_eq!(program.marks(&[]).0["marks"], first.0["marks"]);
    }
}

#[test]
#[ignore = "needs Python 3"]
fn any_one_typo_costs_the_same_one_line() {
    let typos = [
        ("\"Row: \"", "\"Rw: \""),
        ("Direction (L/R)", "Dirction (L/R)"),
        ("Cannot move", "Canot move"),
        (" wins!", " wnis!"),
        ("Number of rows", "Number of row"),
    ];
    let shares = typos.map(|typo| {
        let marks = marks("correct.py", &[typo]);
        marks.assert("rules full, wording less", &[]);
        marks.share("wording")
    });
    assert_eq!(shares, [shares[0]; 5]);
}
