//! `:review`, `:retry`, and the offer of a review when a game ends.

use pretty_assertions::assert_eq;

use crate::support::terminal::Terminal;
use crate::support::{assert_has, parlour, project};
use crate::{command, start};

/// The position after Player 1's hole 4 and Player 2's hole 3, which both draw.
const AFTER_TWO_MOVES: &str = "\"4 3 3 0 4 / 4 4 0 4 4 / 0 0\"";

#[test]
fn a_finished_game_is_offered_for_review_and_goes_on_from_the_turning_point() {
    let mut terminal = start("");
    terminal.enter("mancala best\r2\r1\r1");
    terminal.expect("Player 2 wins!\n  » type review to see");
    terminal.expect("parlour> ");
    terminal.enter("review");
    terminal.expect("  1? Player 1, hole 2           turned a draw into a loss; hole 5 held it\n");
    let rest = terminal.expect("The turning point was move 1.");
    assert_eq!(rest.matches("already lost").count(), 2, "{rest}");
    assert!(!rest.contains("Player 2"), "{rest}");
    terminal.enter("retry").expect("back to before move 1");
    terminal
        .enter(":position")
        .expect("\"3 3 3 3 3 / 3 3 3 3 3 / 0 0\"");
    // Until a new move is made, the game as it was played is still there.
    terminal
        .enter(":redo\r:redo\r:redo")
        .expect("Player 2 wins!");
}

#[test]
fn a_review_in_mid_game_changes_nothing_and_any_move_can_be_retried() {
    let mut terminal = start("play mancala");
    terminal.enter(":review").expect("no move of yours");
    terminal
        .enter("4\r9\r3\r:review")
        .expect("  2  Player 2, hole 3  kept the draw\n");
    terminal.enter(":position").expect(AFTER_TWO_MOVES);
    terminal.enter(":retry").expect("there is no turning point");
    for (number, refusal) in [
        ("0", "from 1 to 2"),
        ("3", "from 1 to 2"),
        ("x", "a move's number"),
    ] {
        terminal.enter(&format!(":retry {number}")).expect(refusal);
    }
    terminal
        .enter("3\r5\r:retry 3\r:position")
        .expect(AFTER_TWO_MOVES);
}

#[test]
fn retry_passes_over_setting_up_and_half_a_turn() {
    let mut terminal = start("play pebble");
    terminal.enter("2\rfalse\r1r\r2l\r2\r:retry 2\r:position");
    terminal.expect("\"2 6 / 1 7 / O\"");
    terminal
        .enter(":retry 1\r:position")
        .expect("\"1 6 / 1 7\"");
}

#[test]
fn a_single_game_still_ends_the_program_and_leaves_a_save_to_review() {
    let mut terminal = start("play mancala");
    terminal.enter("2\r4\r4\r5\r2\r3");
    terminal.expect("Player 2 wins!\n  » to see what each move changed: parlour review ");
    let file = shlex::split(&terminal.expect("\n")).unwrap().remove(0);
    assert_eq!(terminal.finish().code(), Some(0));
    assert_has(
        &parlour(["review", &file]).stdout,
        "  6  Player 2, hole 3  won the game\n",
    );

    let mut terminal = Terminal::start(command("review").arg(&file));
    terminal.expect("retry plays on from there");
    terminal.enter("retry 6").expect("Player 2: Enter");
    terminal.enter("3").expect("Player 2 wins!");
    terminal.expect("parlour> ");
    assert_eq!(terminal.enter("quit").finish().code(), Some(0));
}

#[test]
fn reviewing_a_save_sets_aside_the_game_that_was_left() {
    let save = project("tests/saves/format-1-pebble.md");
    let review = format!("review {}", save.display());
    let mut terminal = start("");
    terminal
        .enter("mancala\r4\r3")
        .enter(&review)
        .expect(":quit this one first");
    terminal
        .enter(":quit")
        .enter(&review)
        .expect("mancala is set aside");
    terminal.expect("  1  X, row ");
    terminal
        .enter("retry 1\r:resume\r:position")
        .expect(AFTER_TWO_MOVES);
}

#[test]
fn no_review_is_offered_when_only_the_computer_moved() {
    let mut terminal = start("");
    terminal.enter("pica-centro guesser\r012").press(" ");
    assert!(!terminal.expect("restart plays again").contains("review"));
}

#[test]
fn a_move_that_replaces_another_is_judged_afresh() {
    let mut terminal = start("play mancala");
    terminal
        .enter("4\r1\r:review")
        .expect("  2? Player 2, hole 1");
    terminal
        .enter(":retry\r3\r:review")
        .expect("  1  Player 1, hole 4  kept the draw\n");
    terminal.expect("  2  Player 2, hole 3  kept the draw\n\nThe coach found no mistake.");
}
