//! What a newcomer types, and the terminals that they type it in.

use pretty_assertions::assert_eq;

use crate::start;
use crate::support::{assert_has, assert_refused, parlour};

#[test]
fn a_command_needs_no_colon() {
    let mut terminal = start("play mancala");
    terminal.enter("2\rhint").expect("» Hole 4: ");
    terminal.enter("Undo").expect("took back your last turn");
    terminal.enter("help").expect(":restart");
    terminal.enter("q").expect("choose a hole");
    assert_eq!(terminal.enter("quit").finish().code(), Some(0));
}

#[test]
fn a_near_miss_gets_a_suggestion() {
    let mut terminal = start("");
    for (typed, meant) in [
        ("pebbel", "pebble"),
        ("pica", "pica-centro"),
        ("play Mankala", "mancala"),
        ("mancala\r:hnit", ":hint"),
        ("udno", ":undo"),
    ] {
        terminal.enter(typed);
        terminal.expect(&format!("did you mean {meant}?"));
    }
    assert_refused(&parlour(["play", "pica"]), "mean pica-centro?");
    assert_refused(&parlour(["check", "pebbel", "."]), "mean pebble?");
    assert_refused(&parlour(["mancala"]), "`parlour play mancala`");
    assert_refused(&parlour(["pebbel", "--second"]), "`parlour play pebble`");
    assert_has(&parlour(["chek"]).stderr, "'check'");
}

#[test]
fn lines_left_over_after_a_win_are_dropped_and_the_history_is_not() {
    let mut terminal = start("");
    terminal.enter("1\r2\r4\r4\r5\r2\r3\r1\r5");
    terminal.expect("Player 2 wins!\n");
    terminal.expect("parlour> ");
    let before = terminal.enter("why").expect("Player 2 took");
    assert!(!before.contains("Enter"), "{before}");
    // Two lines back is the winning 3, which is now a number in the menu.
    terminal
        .enter(&crate::UP.repeat(2))
        .expect("Player 1: Enter");
}

#[test]
fn an_ai_chosen_from_the_menu_is_not_asked_about() {
    let mut terminal = start("");
    terminal.enter("5\r2\r1r").expect("** O (A.I) **");
    terminal.enter(":undo\r:undo").expect("Number of rows");
    assert!(!terminal.text().contains("2nd player"));
    terminal.enter(":5 --second\r2").expect("** X (A.I) **");
}

#[test]
fn a_game_that_is_replaced_is_set_aside() {
    let mut terminal = start("play mancala");
    let fixture = crate::support::project("tests/saves/format-1-pebble.md");
    let load = format!(":load {}", fixture.display());
    terminal.enter("4");
    for command in [":play pebble", &load, ":restart"] {
        terminal.enter(command).expect("mancala is set aside");
        terminal.enter(":resume\r:position");
        terminal.expect("\"3 3 3 0 4 / 4 4 3 3 3 / 0 0 / 2\"");
    }
}

#[test]
fn a_narrow_terminal_gets_whole_words() {
    let pages = |columns| {
        let mut terminal = start("");
        terminal.expect("parlour> ");
        terminal.resize(columns);
        terminal
            .enter("list\rhelp\rrules pebble\rsave\rquit")
            .finish();
        terminal.expect("game.md")
    };
    let (narrow, wide) = (pages(40), pages(200));
    assert!(
        narrow.lines().all(|line| line.chars().count() <= 40),
        "{narrow}"
    );
    assert!(narrow.split_whitespace().eq(wide.split_whitespace()));
}

#[test]
fn a_direction_can_be_spelt_out() {
    let mut terminal = start("play pebble");
    terminal.enter("2\rno\r2 right\rRow 2 Left\r1\rright\r1,left\r:position");
    terminal.expect("\"2 5 / 2 6\"");
    terminal
        .enter("2 leftish")
        .expect("type a number from 1 to 2");
    terminal
        .enter(":pebble\r1\rno\rright\r1 left\r2 right")
        .expect("L or R.");
    terminal.enter("left\r:position").expect("\"1 5 / O\"");
}

#[test]
fn options_need_no_dashes_and_again_restarts() {
    let mut terminal = start("");
    terminal.enter("mancala hard").expect("easy|medium|best");
    terminal.enter("mancala Medium second --seed 7");
    terminal.expect("Player 1 (computer) chooses");
    for again in ["again", "play again"] {
        terminal.enter(again).expect("Player 1 (computer) chooses");
    }
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.md");
    terminal
        .enter(&format!(":save {}", file.display()))
        .expect("saved to");
    assert_has(
        &std::fs::read_to_string(file).unwrap(),
        "--seed 7 --computer medium --second",
    );
}

#[test]
fn plain_mode_takes_none_of_these_liberties() {
    assert_refused(&parlour(["play", "mancala", "medium"]), "is not an option");
    let dialogue = parlour(["transcript", "pebble", "1", "no", "false", "right"]).stdout;
    assert_has(&dialogue, "<<no>>\nMust be a boolean");
    assert_has(&dialogue, "<<right>>\nL or R.");
}

#[test]
fn the_menu_names_each_level_under_its_game() {
    let menu = start("").expect("Type a number");
    let entries = menu.lines().filter(|line| line.starts_with(' '));
    let words = entries.flat_map(|line| line.split_whitespace().take(2));
    assert_eq!(
        words.collect::<Vec<_>>().join(" "),
        "1 mancala 2 easy 10 medium 3 best 4 pebble 5 easy 11 medium 6 best \
         7 pica-centro 8 selector 9 guesser"
    );
}

#[test]
fn a_typed_pass_is_made_with_a_note() {
    let mut terminal = start("play mancala");
    assert!(
        !terminal
            .enter("hole 4\r1\r4")
            .expect("» hole 4 is empty")
            .contains("empty")
    );
    terminal.expect("passes the turn; :undo takes it back");
    terminal.expect("Player 2: Enter");
}
