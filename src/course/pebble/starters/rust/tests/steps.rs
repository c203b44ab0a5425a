//! The tests for each step of LESSON.md. Run one step's with `cargo test step_1`.

mod checks;

use checks::*;
use pebble::{Direction::*, Player::*, *};

/// A row from a sketch of it, with a dot for each empty dish.
fn row(sketch: &str) -> Row {
    Row {
        dishes: sketch.len(),
        x: sketch.find('X').unwrap(),
        o: sketch.find('O').unwrap(),
    }
}

fn go(row: usize, direction: Direction) -> Move {
    Move { row, direction }
}

#[test]
fn step_1_each_player_has_an_opponent() {
    check!(opponent(X), O, "Give back the other player.");
    check!(opponent(O), X, "Give back the other player.");
}

#[test]
fn step_1_each_player_has_a_pebble() {
    let advice = "The row keeps X's dish in row.x, and O's in row.o.";
    check!(pebble(row("..X.O."), X), 2, advice);
    check!(pebble(row("..X.O."), O), 4, advice);
}

#[test]
fn step_1_each_player_has_a_home() {
    let advice = "X's home is the first dish, wherever its pebble is now.";
    check!(home(row("..X.O."), X), 0, advice);
    let advice = "Dishes count from 0, so the last is one less than the row's length.";
    check!(home(row("..X.O."), O), 5, advice);
    check!(home(row("..X.O..."), O), 7, advice);
}

#[test]
fn step_1_the_starting_board() {
    let advice = "Row 1 has six dishes, which count from 0 to 5. Both pebbles start at home.";
    check!(new_board(1), vec![row("X....O")], advice);
    let advice = "Each row has one more dish than the row above it.";
    check!(new_board(2), vec![row("X....O"), row("X.....O")], advice);
    check!(new_board(10)[9], row("X.............O"), advice);
}

#[test]
fn step_2_the_opening_questions() {
    let advice = "Ask each question until its answer makes sense.\n\
        Both prompts end with a space. 1 and 10 are allowed; 0 and 11 are not.";
    check_opening("Setting up", 11, advice);
}

#[test]
fn step_2_a_negative_number_is_still_a_number() {
    let transcript = "\
Number of rows in game (1-10): <<-1>>
Number must be between 1 and 10.
Number of rows in game (1-10): <<10>>
AI as 2nd player? <STILL WAITING>";
    let advice = "Parse the answer as an i64: a usize cannot hold -1. Ten rows are allowed.";
    check_transcript(transcript, advice);
}

#[test]
fn step_3_a_row_is_drawn() {
    let advice = "Start with one bar. Each dish then adds three characters and another bar.";
    let text = row_text(row("X....O"));
    check_text(&text, "| X |   |   |   |   | O |", advice);
    let text = row_text(row(".O..X.."));
    check_text(&text, "|   | O |   |   | X |   |   |", advice);
}

#[test]
fn step_3_a_board_is_drawn() {
    let text = board_text(&[row(".X...O"), row("X...O..")]);
    let expected = "|   | X |   |   |   | O |\n| X |   |   |   | O |   |   |";
    check_text(
        &text,
        expected,
        "Put one \\n between each row and the next.",
    );
}

#[test]
fn step_3_the_program_prints_the_board() {
    let advice = "After the opening questions, print the text of a new board.";
    check_opening("Setting up", 13, advice);
}

#[test]
fn step_4_a_turn_is_a_row_and_a_direction() {
    let advice = "ask gives answers in lower case, so compare with \"l\" and \"r\".\n\
        Your ask_number can ask for the row.";
    check_opening("A turn is a row and a direction", 14, advice);
}

#[test]
fn step_4_the_players_take_turns() {
    let (output, _) = run_program(&[], "1\nfalse\nR\nL\n");
    let headings = output.lines().filter(|line| line.starts_with("**"));
    let what = "The list of turns in a one-row game, given the directions R and L,";
    let advice = "Change player after each move. A board with one row does not ask which row.";
    let expected = vec!["** X **", "** O **", "** X **"];
    check_value(what, headings.collect(), expected, advice);
}

#[test]
fn step_5_a_dish_has_neighbours() {
    let advice = "Going right adds 1, and going left takes 1 away. Ignore the pebbles.";
    check!(step(row("X....O"), 4, Right), Some(5), advice);
    check!(step(row("X....O"), 1, Left), Some(0), advice);
    check!(step(row("X.....O"), 5, Right), Some(6), advice);
}

#[test]
fn step_5_a_row_has_ends() {
    let advice = "Nothing is to the right of the last dish, which is dishes - 1.";
    check!(step(row("X....O"), 5, Right), None, advice);
    let advice = "Nothing is to the left of dish 0. Test for 0 before you subtract.";
    let Ok(dish) = std::panic::catch_unwind(|| step(row("X....O"), 0, Left)) else {
        panic!("\nA step to the left of dish 0 stopped the program.\n{advice}\n");
    };
    check_value("A step to the left of dish 0", dish, None, advice);
}

#[test]
fn step_5_a_pebble_is_put() {
    let advice = "Change that player's dish, and keep the rest of the row.";
    check!(put(row("X....O"), X, 2), row("..X..O"), advice);
    check!(put(row("X....O"), O, 2), row("X.O..."), advice);
}

#[test]
fn step_5_a_pebble_steps() {
    let advice = "Step from the player's own dish, and put their pebble there.";
    check!(
        move_pebble(row("X....O"), X, Right),
        Some(row(".X...O")),
        advice
    );
    check!(
        move_pebble(row("X..O.."), O, Right),
        Some(row("X...O.")),
        advice
    );
    let advice = "When step gives None, there is no move.";
    check!(move_pebble(row("X....O"), X, Left), None, advice);
    check!(move_pebble(row("X....O"), O, Right), None, advice);
}

#[test]
fn step_5_directions_have_names() {
    let advice = "The dialogue has these in lower case.";
    check_text(&direction_text(Left), "left", advice);
    check_text(&direction_text(Right), "right", advice);
}

#[test]
fn step_5_the_program_makes_the_move() {
    let advice = "In play, put the row that move_pebble gives back into the board.\n\
        Row 1 is board[0].";
    check_dialogue("A turn is a row and a direction", advice);
}

#[test]
fn step_5_a_blocked_move_is_asked_again() {
    let advice = "If move_pebble gives None, say so and ask for the direction again.\n\
        A board with one row does not ask which row.";
    check_dialogue("Open points", advice);
}

#[test]
fn step_6_a_pebble_is_sent_home() {
    let advice = "Put that player's pebble in that player's home.";
    check!(send_home(row("..OX.."), O), row("...X.O"), advice);
    check!(send_home(row("..OX.."), X), row("X.O..."), advice);
}

#[test]
fn step_6_a_hop_sends_the_opponent_home() {
    let advice = "Land one dish past the opponent, then send the opponent home.";
    check!(hop(row(".XO..."), X, Right), Some(row("...X.O")), advice);
    check!(hop(row("...XO."), O, Left), Some(row("X.O...")), advice);
    let advice = "Landing on your own home spares nobody. Only the opponent's home does.";
    check!(hop(row(".OX..."), X, Left), Some(row("X....O")), advice);
    check!(hop(row("...OX."), O, Right), Some(row("X....O")), advice);
}

#[test]
fn step_6_a_hop_onto_their_home_spares_them() {
    let advice = "The hop lands on the opponent's home, so the opponent stays where it is.";
    check!(hop(row("...XO."), X, Right), Some(row("....OX")), advice);
    check!(hop(row(".XO..."), O, Left), Some(row("OX....")), advice);
}

#[test]
fn step_6_a_hop_needs_a_dish_to_land_in() {
    let advice = "There is no dish behind the opponent. Your step function can tell you so.";
    check!(hop(row("....XO"), X, Right), None, advice);
    check!(hop(row("XO...."), O, Left), None, advice);
}

#[test]
fn step_6_a_move_hops_when_it_must() {
    check!(
        move_pebble(row(".XO..."), X, Right),
        Some(row("...X.O")),
        "Go back to move_pebble: when the opponent is in the next dish, call hop."
    );
    check!(
        move_pebble(row(".XO..."), X, Left),
        Some(row("X.O...")),
        "The opponent is on the other side, so this is a plain step."
    );
}

#[test]
fn step_6_a_blocked_hop_is_asked_again() {
    let advice = "If move_pebble gives None, say so and ask for the direction again.";
    check_dialogue("A hop needs a dish to land in", advice);
}

#[test]
fn step_7_every_pebble_must_cross() {
    let advice = "A pebble has crossed when it is on the opponent's home.";
    check!(has_won(&[row("..O..X"), row(".O....X")], X), true, advice);
    check!(has_won(&[row("X....O")], X), false, advice);
    let advice = "One row is not enough. Say true only after you have looked at them all.";
    check!(has_won(&[row("..O..X"), row(".O...X.")], X), false, advice);
    check!(has_won(&[row("..O.X."), row(".O....X")], X), false, advice);
}

#[test]
fn step_7_either_player_can_win() {
    let advice = "Ask has_won about each player. If neither has, there is no winner.";
    check!(winner(&[row("..O..X")]), Some(X), advice);
    check!(winner(&[row("O.X..."), row("O....X.")]), Some(O), advice);
    check!(winner(&new_board(3)), None, advice);
}

#[test]
fn step_7_the_game_ends() {
    let advice = "After printing the board, look for a winner.\n\
        Count the turns from 0, adding 1 for each move by either player.";
    check_dialogue("A whole game", advice);
    check_dialogue("O wins a one-row game", advice);
}

#[test]
fn step_8_the_ai_goes_left_if_it_can() {
    check!(
        simple_ai_moves(&[row("X...O."), row("..XO...")]),
        vec![go(1, Left), go(2, Left)],
        "List each row where O can move left, by a step or a hop. Rows count from 1."
    );
    check!(
        simple_ai_moves(&[row("XO...."), row("O..X..."), row("X...O...")]),
        vec![go(3, Left)],
        "Leave out the rows where move_pebble says that O cannot move left."
    );
}

#[test]
fn step_8_the_ai_goes_right_if_it_must() {
    check!(
        simple_ai_moves(&[row("XO...."), row("O..X...")]),
        vec![go(1, Right), go(2, Right)],
        "No pebble can move left here, so list the moves to the right."
    );
}

#[test]
fn step_8_the_ai_picks_at_random() {
    let board = [row("X....O"), row("XO....."), row("X......O")];
    let mut dice = Dice::new(1);
    let mut rows: Vec<usize> = (0..12).map(|_| ai_move(&board, &mut dice).row).collect();
    rows.sort();
    rows.dedup();
    let what = "The list of rows that the AI tries in 12 goes, when O is stuck in row 2 of 3,";
    let advice = "Roll the dice for an index into simple_ai_moves, not for a row.";
    check_value(what, rows, vec![1, 3], advice);
}

#[test]
fn step_8_the_program_lets_the_ai_play() {
    let transcript = "\
Number of rows in game (1-10): <<1>>
AI as 2nd player? <<true>>
AI enabled.
| X |   |   |   |   | O |
** X **
Direction (L/R): <<R>>
|   | X |   |   |   | O |
** O (A.I) **
Moved left on row 1.
|   | X |   |   | O |   |
** X **
Direction (L/R): <STILL WAITING>";
    let advice = "In play, call ai_move instead of ask_move when the AI is on and O is to move.";
    check_transcript(transcript, advice);
}
