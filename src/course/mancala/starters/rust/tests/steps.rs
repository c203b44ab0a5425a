//! The tests for each step of LESSON.md. Run one step's with `cargo test step_1`.

mod checks;

use checks::*;
use mancala::{Place::*, Player::*, *};

/// A board from Player 1's holes 1 to 5, Player 2's holes 1 to 5, and their two stores.
fn board(one: [u8; 5], two: [u8; 5], stores: [u8; 2]) -> Board {
    let holes = [one, two];
    Board { holes, stores }
}

fn with_stores(stores: [u8; 2]) -> Board {
    board([2; 5], [2; 5], stores)
}

#[test]
fn step_1_the_starting_board() {
    let advice = "Every hole starts with three chips, and both stores with none.";
    check!(new_board(), board([3; 5], [3; 5], [0, 0]), advice);
}

#[test]
fn step_1_each_player_has_an_opponent() {
    check!(opponent(One), Two, "Give back the other player.");
    check!(opponent(Two), One, "Give back the other player.");
}

#[test]
fn step_1_each_player_has_a_side() {
    let advice = "Lists count from 0, and Player 1 comes first.";
    check!(side(One), 0, advice);
    check!(side(Two), 1, advice);
}

#[test]
fn step_1_chips_are_counted() {
    let board = board([1, 2, 3, 4, 5], [6, 7, 8, 9, 10], [11, 12]);
    let advice = &format!("Hole 1 is at index 0, in the row of its owner. Here,\n{board:?}");
    check!(chips(&board, Hole(One, 1)), 1, advice);
    check!(chips(&board, Hole(Two, 2)), 7, advice);
    check!(chips(&board, Hole(Two, 5)), 10, advice);
    let advice = &format!("Each player has their own store. Here,\n{board:?}");
    check!(chips(&board, Store(One)), 11, advice);
    check!(chips(&board, Store(Two)), 12, advice);
}

#[test]
fn step_2_every_count_is_in_its_place() {
    let text = board_text(&board([1, 2, 3, 4, 5], [6, 7, 8, 9, 0], [1, 2]));
    let expected = "        5    4    3    2    1
+----+----+----+----+----+----+----+
|    |  0 |  9 |  8 |  7 |  6 |    |
|  1 +----+----+----+----+----+  2 |
|    |  1 |  2 |  3 |  4 |  5 |    |
+----+----+----+----+----+----+----+
  P1    1    2    3    4    5   P2";
    let advice = "The top row is Player 2's, drawn backwards: hole 5 is on the left.\n\
        The left store is Player 1's. Every space counts.";
    check_text(&text, expected, advice);
}

#[test]
fn step_2_two_digits_fit() {
    let text = board_text(&board([0, 12, 0, 0, 1], [0, 0, 0, 17, 0], [0, 0]));
    let expected = "        5    4    3    2    1
+----+----+----+----+----+----+----+
|    |  0 | 17 |  0 |  0 |  0 |    |
|  0 +----+----+----+----+----+  0 |
|    |  0 | 12 |  0 |  0 |  1 |    |
+----+----+----+----+----+----+----+
  P1    1    2    3    4    5   P2";
    let advice = "Give every count two columns, with {:>2}, and the lines stay straight.";
    check_text(&text, expected, advice);
}

#[test]
fn step_2_the_program_prints_the_board() {
    let advice = "When show_board is true, play starts by printing the text of a new board.";
    check_opening("The board as text", 7, advice);
}

#[test]
fn step_3_the_holes_are_1_to_5() {
    let advice = "Give the number as the player typed it. Both 1 and 5 are holes.";
    check!(read_hole("1"), Some(1), advice);
    check!(read_hole("3"), Some(3), advice);
    check!(read_hole("5"), Some(5), advice);
    let advice = "That is a number, but no hole has it.";
    check!(read_hole("0"), None, advice);
    check!(read_hole("6"), None, advice);
    check!(read_hole("12"), None, advice);
}

#[test]
fn step_3_a_word_is_not_a_hole() {
    let advice = "parse gives an Err for this. Turn that into None.";
    for answer in ["two", "", "-1", "2.5"] {
        let call = format!("read_hole({answer:?})");
        let Ok(hole) = std::panic::catch_unwind(|| read_hole(answer)) else {
            panic!("\n{call} stopped the program.\n{advice} Use match, not unwrap.\n");
        };
        check_value(&call, hole, None, advice);
    }
}

#[test]
fn step_3_the_players_take_turns() {
    let advice = "End the prompt with \\n, so that the answer is on the next line.\n\
        Change player after each good answer. Print no board unless show_board is true.";
    check_opening("Player 1 wins", 8, advice);
}

#[test]
fn step_3_a_bad_answer_is_asked_again() {
    let advice = "Ask the same player again, as often as it takes, and print nothing else.";
    check_dialogue("A number that is not a hole is asked again", advice);
    check_dialogue("So is anything else", advice);
}

#[test]
fn step_4_the_ring_runs_along_each_row() {
    let advice = "After holes 1 to 4 comes the next hole of the same row, whoever is sowing.";
    check!(next_place(One, Hole(One, 1)), Hole(One, 2), advice);
    check!(next_place(One, Hole(Two, 4)), Hole(Two, 5), advice);
    check!(next_place(Two, Hole(One, 3)), Hole(One, 4), advice);
}

#[test]
fn step_4_the_ring_turns_its_corners() {
    let advice = "After the sower's own row comes the opponent's row, not a store.";
    check!(next_place(One, Hole(One, 5)), Hole(Two, 1), advice);
    check!(next_place(Two, Hole(Two, 5)), Hole(One, 1), advice);
    let advice = "After the opponent's row comes the sower's own store.";
    check!(next_place(One, Hole(Two, 5)), Store(One), advice);
    check!(next_place(Two, Hole(One, 5)), Store(Two), advice);
    let advice = "After the store comes the sower's hole 1.";
    check!(next_place(One, Store(One)), Hole(One, 1), advice);
    check!(next_place(Two, Store(Two)), Hole(Two, 1), advice);
}

#[test]
fn step_4_a_chip_is_dropped() {
    let mut changed = with_stores([0, 1]);
    drop_chip(&mut changed, Hole(One, 1));
    drop_chip(&mut changed, Store(Two));
    let what = "Holes of 2 and stores of [0, 1], after a chip in Hole(One, 1) and in Store(Two),";
    let expected = board([3, 2, 2, 2, 2], [2; 5], [0, 2]);
    check_value(what, changed, expected, "Add 1. Hole 1 is at index 0.");
}

#[test]
fn step_4_sowing_drops_one_chip_in_each_place() {
    let advice = "Empty the hole. Then, for each chip, move on one place and drop it there.";
    let after = board([0, 4, 4, 4, 3], [3; 5], [0, 0]);
    check!(sow(&new_board(), One, 1), after, advice);
    let after = board([4, 4, 3, 3, 3], [3, 3, 3, 0, 4], [0, 0]);
    check!(sow(&new_board(), Two, 4), after, advice);
    check!(
        sow(&board([0, 1, 1, 1, 1], [1; 5], [0, 0]), One, 1),
        board([0, 1, 1, 1, 1], [1; 5], [0, 0]),
        "An empty hole has nothing to sow, so nothing changes."
    );
}

#[test]
fn step_4_sowing_scores_in_the_store() {
    check!(
        sow(&board([1, 1, 1, 1, 8], [1; 5], [0, 0]), One, 5),
        board([2, 2, 1, 1, 0], [2; 5], [1, 0]),
        "The sixth chip stays in the store, and the last two go on to holes 1 and 2."
    );
    check!(
        sow(&board([1; 5], [1, 1, 1, 1, 6], [0, 0]), Two, 5),
        board([2; 5], [1, 1, 1, 1, 0], [0, 1]),
        "The last chip lands in the store, and scores once."
    );
}

#[test]
fn step_4_sowing_scores_a_last_chip_at_an_empty_hole() {
    check!(
        sow(&board([2, 1, 0, 1, 1], [1; 5], [0, 0]), One, 1),
        board([0, 2, 0, 1, 1], [1; 5], [1, 0]),
        "The last chip reaches an empty hole, so it goes to the store instead.\n\
        Look at the hole before you drop the chip: afterwards it is never empty."
    );
    check!(
        sow(&board([0, 1, 1, 1, 1], [1; 5], [0, 0]), Two, 5),
        board([0, 1, 1, 1, 1], [1, 1, 1, 1, 0], [0, 1]),
        "An empty hole in the opponent's row counts too, and it is the sower who scores."
    );
    check!(
        sow(&board([2, 0, 1, 1, 1], [1; 5], [0, 0]), One, 1),
        board([0, 1, 2, 1, 1], [1; 5], [0, 0]),
        "Only the last chip scores at an empty hole. Earlier ones stay in it."
    );
    check!(
        sow(&board([11, 1, 1, 1, 1], [1; 5], [0, 0]), One, 1),
        board([0, 2, 2, 2, 2], [2; 5], [2, 0]),
        "Eleven chips go right round, and the last reaches the hole that you emptied.\n\
        Look at the board as it is by then, not as it was before the move."
    );
}

#[test]
fn step_4_the_program_sows() {
    let advice = "In play, keep the board that sow gives back, and print it before the next turn.";
    check_dialogue("The board as text", advice);
}

#[test]
fn step_5_three_chips_win() {
    let advice = "It takes three chips in a player's own store to win.";
    check!(winner(&with_stores([2, 2])), None, advice);
    check!(winner(&with_stores([3, 2])), Some(One), advice);
    check!(winner(&with_stores([0, 3])), Some(Two), advice);
    let advice = "One move can score twice, so a store can jump from 2 to 4. Use >=, not ==.";
    check!(winner(&with_stores([4, 0])), Some(One), advice);
    check!(winner(&with_stores([1, 4])), Some(Two), advice);
}

#[test]
fn step_5_the_program_announces_the_winner() {
    let advice = "Look for a winner before each question. Announce them, and leave the loop.";
    check_dialogue("Player 1 wins", advice);
    check_dialogue("Player 2 wins", advice);
    check_dialogue("A store of four wins too", advice);
}
