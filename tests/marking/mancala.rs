//! Marking Mancala.

use pretty_assertions::assert_eq;

use crate::fixture::{Fixture, Marks, check, wrong_rules};
use crate::support::assert_has;

const ALL_FULL: &str = "rules full, wording full, display full";
const NEXT: &str = "place = (place + 1) % 11";
const LAST_CHIP: &str = "if chips == 0 and ring[place] == 0:";
const VALID: &str = "if answer.isdigit() and 1 <= int(answer) <= HOLES:";
const OPEN_WINDOW: &str = "    gui = graphics(700, 300, \"MANCALA\")\n";
const NO_WINDOW: (&str, &str) = ("    gui.clear()\n", "    return\n");

fn marks(name: &str, patch: &[(&str, &str)]) -> Marks {
    Fixture::new("mancala", name, patch).marks(&[])
}

wrong_rules! { "mancala":
    never_sowing "no-sowing" [("    # The ring", "    return\n    # The ring")];
    no_break "plays-on-after-win" [("            break\n", "            print(\"Player \" + str(player + 1) + \" wins!\")\n")];
    skipping_a_hole_after_the_store "skips-hole-after-store"
        [(NEXT, "place = 1 if place == 10 else place + 1")];
    passing_the_store_by "store-only-with-last-chip"
        [(NEXT, "place = (place + 1) % (11 if chips == 1 else 10) if place < 10 else 0")];
    kalahs_order "kalah-store-order"
        [(NEXT, "place = {4: 10, 10: 5, 9: 0}.get(place, place + 1)")];
    sowing_the_other_store "sows-opponents-store" [
        ("+ [stores[player]]", "+ [stores[player], stores[1 - player]]"),
        (NEXT, "place = {4: 11, 11: 5, 10: 0}.get(place, place + 1)"),
        (LAST_CHIP, "if chips == 0 and ring[place] == 0 and place < 10:"),
        ("stores[player] = ring[10]", "stores[player], stores[1 - player] = ring[10:]"),
        ("        draw(gui, rows, stores)\n        if ", "        draw(gui, rows, stores)\n        mover = player\n        for player in (mover, 1 - mover):\n          if "),
        ("        player = 1 - player\n", "        else:\n            player = mover\n            player = 1 - player\n            continue\n        break\n"),
    ];
    sowing_clockwise "sows-clockwise" [(NEXT, "place = (place - 1) % 11")];
    starting_in_the_same_hole "first-chip-in-same-hole" [("place = hole\n", "place = hole - 1\n")];
    skipping_the_starting_hole "skips-starting-hole"
        [(NEXT, "place = (place + 1) % 11\n        place += place == hole")];
    no_last_chip_rule "no-last-chip-rule" [(LAST_CHIP, "if False:")];
    a_last_chip_on_ones_own_side "last-chip-own-side-only"
        [(LAST_CHIP, "if chips == 0 and ring[place] == 0 and place < 5:")];
    a_last_chip_on_the_far_side "last-chip-opponents-side-only"
        [(LAST_CHIP, "if chips == 0 and ring[place] == 0 and place >= 5:")];
    scoring_at_every_empty_hole "every-empty-hole-scores"
        [(LAST_CHIP, "if ring[place] == 0:\n            ring[10] += 1\n            continue\n        if False:")];
    exactly_three "win-needs-exactly-three" [(">= 3", "== 3")];
    more_than_three "win-needs-four" [(">= 3", "> 3")];
    no_win_check "game-never-ends" [("stores[player] >= 3", "False")];
    naming_the_loser "wrong-winner" [("str(player + 1) + \" wins!\"", "str(2 - player) + \" wins!\"")];
    an_extra_turn "extra-turn" [
        ("\n\n\ndef main", "\n    return place == 10\n\n\ndef main"),
        ("        sow(rows", "        again = sow(rows"),
        ("player = 1 - player\n", "player = player if again else 1 - player\n"),
    ];
    player_two_counting_from_the_left "player-2-holes-reversed"
        [("return int(answer) - 1", "return 5 - int(answer) if player else int(answer) - 1")];
    int_of_a_word "crash-on-word" [(VALID, "if 1 <= int(answer) <= HOLES:")];
    no_range_check "no-range-check" [(VALID, "if answer.isdigit():")];
    losing_a_turn "invalid-answer-loses-turn" [
        ("\n\n\ndef sow", "\n        return None\n\n\ndef sow"),
        ("    # The ring", "    if hole is None:\n        return\n    # The ring"),
    ];
    a_capture_is_not_in_the_catalogue "unknown"
        [("    rows[player] = ring", "    if place < 5 and ring[place] == 2:\n        ring[place], ring[10] = 1, ring[10] + 1\n    rows[player] = ring")];
    a_known_mistake_for_one_player_is_not_named "unknown"
        [(NEXT, "place = 1 if place == 10 and player == 1 else (place + 1) % 11")];
}

#[test]
#[ignore = "needs Python 3"]
fn every_wrong_rule_is_told_from_the_console_alone() {
    // With no board, chips that never move look like a game that is never won.
    for (id, patch) in WRONG_RULES.iter().filter(|(id, _)| *id != "no-sowing") {
        let program = Fixture::new("mancala", "correct.py", &[*patch, &[NO_WINDOW]].concat());
        let marks = program.marks(&["--no-diagnosis"]);
        assert!(
            marks.share("rules").is_some_and(|share| share < 1.0),
            "{id}: {marks}"
        );
        // An unknown mistake could be in the sowing or in the winning.
        let steps = if *id == "unknown" { 2 } else { 1 };
        assert_eq!(marks.mistakes(), vec![*id; steps], "{marks}");
    }
}

#[test]
#[ignore = "needs Python 3"]
fn refusing_a_good_answer_is_not_a_wrong_sowing() {
    let marks = marks("correct.py", &[("<= HOLES:", "< HOLES:")]);
    let statuses = ["input", "sowing"].map(|id| &marks.step(id)["status"]);
    assert_eq!(statuses, ["wrong", "done"], "{marks}");
}

#[test]
#[ignore = "needs Python 3"]
fn two_mistakes_are_both_named() {
    let patch = [(">= 3", "== 3"), (VALID, "if 1 <= int(answer) <= HOLES:")];
    marks("correct.py", &patch)
        .assert_only_rules_lost(&["crash-on-word", "win-needs-exactly-three"]);
}

#[test]
fn a_mistake_that_only_an_added_game_shows_can_be_seen_again() {
    // Without the last-chip rule, it takes a sowing of two laps to jump from two chips to four.
    let patch = [("left == 0 &&", "false &&"), (">= 3", "== 3")];
    let program = Fixture::new("mancala", "mancala.rs", &patch);
    let marks = program.marks(&[]);
    marks.assert_only_rules_lost(&["no-last-chip-rule", "win-needs-exactly-three"]);
    assert_has(
        marks.0["mistakes"][1]["message"].as_str().unwrap(),
        "--step winning",
    );
    let again = program.marks(&["--step", "winning"]);
    assert_eq!(again.mistakes(), ["win-needs-exactly-three"], "{again}");
}

#[test]
#[ignore = "needs Python 2 and 3, and Java"]
fn correct_programs_in_other_styles() {
    marks("correct.py", &[]).assert(ALL_FULL, &[]);
    marks("python2.py", &[]).assert(ALL_FULL, &[]);
    marks("flat_list.py", &[]).assert("rules full, wording zero, display full", &[]);
    marks("Mancala.java", &[]).assert("rules full, wording zero", &[]);
}

#[test]
#[ignore = "needs Python 3, and Java"]
fn wrong_rules_in_other_styles() {
    let flat = marks("flat_list.py", &[("if left == 1 and", "if False and")]);
    assert_eq!(flat.mistakes(), ["no-last-chip-rule"], "{flat}");
    let java = marks(
        "Mancala.java",
        &[(
            "if (at == 16 - mine) continue;",
            "if (at == 16 - mine || at == 0) continue;",
        )],
    );
    assert_eq!(java.mistakes(), ["unknown"], "{java}");
    assert_has(
        java.0["mistakes"][0]["message"].as_str().unwrap(),
        "Actual:",
    );
}

#[test]
fn a_rust_program_is_judged_by_its_endings() {
    marks("mancala.rs", &[]).assert("rules full, wording full", &[]);
    let skips = [(NEXT, "place = if place == 10 { 1 } else { place + 1 }")];
    marks("mancala.rs", &skips).assert_only_rules_lost(&["skips-hole-after-store"]);
}

#[test]
fn a_typo_in_both_players_prompts_is_charged_once() {
    let marks = marks("mancala.rs", &[("\"Player {}: Enter", "\"Playr {}: Enter")]);
    marks.assert("rules full, wording less", &[]);
    // The lines are each player's prompt and each player's win.
    assert_eq!(marks.share("wording"), Some(3.0 / 4.0));
}

#[test]
#[ignore = "needs Python 3"]
fn names_and_a_pause_come_first() {
    let names = "    NAMES.extend(input(f'Name of player {n}: ') for n in (1, 2))\n    rows = [[";
    let patch = [
        ("HOLES = 5", "HOLES = 5\nNAMES = []"),
        ("    rows = [[", names),
        ("input(\"Player \" + str(player + 1)", "input(NAMES[player]"),
        ("print(\"Player \" + str(player + 1)", "print(NAMES[player]"),
    ];
    marks("correct.py", &patch).assert("rules full, wording less, display full", &[]);
    let pause = format!("    input('Press Enter to start')\n{OPEN_WINDOW}");
    marks("correct.py", &[(OPEN_WINDOW, &pause)])
        .assert("rules full, wording less, display full", &[]);
}

#[test]
#[ignore = "needs Python 3"]
fn players_numbered_from_zero_and_a_move_counter_change_no_rule() {
    let patch = [
        ("str(player + 1) + \": Enter", "str(player) + \": Enter"),
        ("str(player + 1) + \" wins", "str(player) + \" wins"),
        (
            "    gui.clear()\n",
            "    gui.clear()\n    gui.text(300, 70, 'Move 0')\n",
        ),
    ];
    marks("correct.py", &patch).assert("rules full, wording less, display full", &[]);
}

#[test]
#[ignore = "needs Python 3"]
fn player_two_numbers_from_seven() {
    let hole = (
        "return int(answer) - 1",
        "return int(answer) - 1 - 6 * player",
    );
    let checked = (
        VALID,
        "if answer.isdigit() and 1 <= int(answer) - 6 * player <= HOLES:",
    );
    let either = (
        VALID,
        "if answer.isdigit() and int(answer) in (1, 2, 3, 4, 5, 7, 8, 9, 10, 11):",
    );
    for patch in [[hole, checked], [hole, either]] {
        marks("correct.py", &patch).assert("rules full, wording less, display full", &[]);
    }
    let letters = [(
        "        if answer.isdigit()",
        "        answer = str(' abcde'.find(answer)) if player else answer\n        if answer.isdigit()",
    )];
    assert_eq!(marks("correct.py", &letters).share("rules"), None);
}

#[test]
#[ignore = "needs Python 3"]
fn an_unknown_opening_question_needs_review() {
    for question in ["Do you want the rules? ", "Player 1, which colour? "] {
        let opening = format!("    input('{question}')\n{OPEN_WINDOW}");
        let marks = marks("correct.py", &[(OPEN_WINDOW, &opening)]);
        assert_eq!(
            (marks.share("rules"), marks.mistakes()),
            (None, vec![]),
            "{marks}"
        );
        assert!(marks.0["score"].is_null());
        assert_has(
            marks.0["marks"]["rules"]["reason"].as_str().unwrap(),
            "out of step",
        );
        assert_has(&marks.to_string(), &format!("{question}<<4>>"));
    }
}

#[test]
#[ignore = "needs Python 3"]
fn another_graphics_library_is_never_a_zero() {
    marks("graphwin.py", &[]).assert("rules full, wording full, display review", &[]);

    let late = [("turn = 0\n", "turn = 0\nwin.items[0].undraw()\n")];
    marks("graphwin.py", &late).assert("rules full, wording full, display review", &[]);
    let beyond_us = [("turn = 0\n", "turn = 0\nassert win.getWidth() == 700\n")];
    marks("graphwin.py", &beyond_us).assert("rules review, wording review, display review", &[]);
    let tk = [(OPEN_WINDOW, "    import tkinter\n    gui = tkinter.Tk()\n")];
    assert_eq!(marks("correct.py", &tk).share("rules"), None);
}

#[test]
#[ignore = "needs Python 3"]
fn a_submissions_own_graphics_is_replaced() {
    let program = Fixture::new("mancala", "correct.py", &[]);
    let own = program.folder.path().join("graphics.py");
    std::fs::write(&own, "raise SystemExit('no screen')\n").unwrap();
    program.marks(&[]).assert(ALL_FULL, &[]);

    check(&["mancala", "--", "python3", program.file.to_str().unwrap()]).assert(ALL_FULL, &[]);
    assert_eq!(std::fs::read_dir(program.folder.path()).unwrap().count(), 2);
}

#[test]
#[ignore = "needs Python 3"]
fn the_live_canvas_counts_when_it_is_newer() {
    let flush = "    gui.update_frame(30)\n";
    marks("correct.py", &[(flush, "")]).assert(ALL_FULL, &[]);
    let early = [
        (flush, ""),
        ("    gui.clear()\n", "    gui.update()\n    gui.clear()\n"),
    ];
    marks("correct.py", &early).assert(ALL_FULL, &[]);
}

#[test]
#[ignore = "needs Python 3"]
fn a_wrong_picture_costs_only_display() {
    let redraw = "        draw(gui, rows, stores)\n";
    let faults = [
        (("700, 300", "600, 300"), 0.8, "600 x 300"),
        (
            ("\"Player 2\"", "\"Two\""),
            0.9,
            "\"Player 2\" is not drawn",
        ),
        (
            ("    draw(gui, rows, stores)\n    while", "    while"),
            0.8,
            "before the first move",
        ),
        ((redraw, ""), 0.7, "not redrawn"),
        (
            ("    gui.rectangle(x, y, 90, height, colour)\n", ""),
            0.9,
            "holes and two stores",
        ),
        (
            ("update_frame(30)", "draw()"),
            0.7,
            "until the window is closed",
        ),
        (
            (redraw, "        player and draw(gui, rows, stores)\n"),
            0.7,
            "does not keep up",
        ),
        (("505 - 100 * i", "105 + 100 * i"), 0.7, "does not keep up"),
        (
            ("\"green\", stores[0]", "\"green\", 0"),
            0.7,
            "does not keep up",
        ),
        (("str(chips), ", "'o' * chips, "), 0.6, "twelve counts"),
    ];
    for (patch, share, complaint) in faults {
        let marks = marks("correct.py", &[patch]);
        marks.assert("rules full, wording full, display less", &[]);
        assert_eq!(marks.share("display"), Some(share), "{marks}");
        assert_has(&marks.to_string(), complaint);
    }
    let arc = [("205, 90, \"green\"", "205 - 20 * abs(i - 2), 90, \"green\"")];
    marks("correct.py", &arc).assert("rules full, wording full, display review", &[]);
}
