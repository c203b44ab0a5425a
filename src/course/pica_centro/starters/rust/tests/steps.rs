//! The tests for each step of LESSON.md. Run one step's with `cargo test step_1`.
//!
//! Wherever there are two numbers, the secret comes first and the guess second.

mod checks;

use checks::*;
use pica_centro::{Outcome::*, *};

/// A game whose secret is 1 5 8, in which each guess earns these centros and no pica.
fn game(guesses: &[(Number, usize)]) -> String {
    let digits = |noun: &str, [first, second, third]: Number| {
        format!(
            "Please enter the first digit in your {noun} : <<{first}>>\n\
             Please enter the second digit in your {noun}: <<{second}>>\n\
             Please enter the third digit in your {noun} : <<{third}>>\n"
        )
    };
    let edge = "+---------------------------------+";
    let mut text = format!("{edge}\n|      WELCOME TO PICA-CENTRO     |\n{edge}\n");
    text += &digits("number", [1, 5, 8]);
    text += "The secret number has been set to: 1 5 8\n\
        PRESS ANY KEY TO CLEAR THE SCREEN AND BEGIN THE GAME<<>>\n\
        <THE SCREEN CLEARS>\nGUESS #01\n";
    for (next, &(guess, centros)) in (2..).zip(guesses) {
        text += &digits("guess", guess);
        text += &format!("{}\nGUESS #{next:02}\n", table_text(guess, 0, centros));
    }
    text + "Please enter the first digit in your guess : <STILL WAITING>"
}

#[test]
fn step_1_a_number_is_written_with_spaces() {
    let advice = "Put one space between the digits, and none at either end.";
    check_text(&number_text([6, 2, 3]), "6 2 3", advice);
    check_text(&number_text([0, 0, 7]), "0 0 7", advice);
}

#[test]
fn step_2_the_digits_are_0_to_9() {
    let advice = "Both 0 and 9 are digits.";
    check!(read_digit("0"), Some(0), advice);
    check!(read_digit("9"), Some(9), advice);
    let advice = "That is a number, but it is more than one digit.";
    check!(read_digit("10"), None, advice);
    check!(read_digit("158"), None, advice);
}

#[test]
fn step_2_a_word_is_not_a_digit() {
    let advice = "parse gives an Err for this. Turn that into None.";
    for answer in ["x", "", "-1"] {
        let call = format!("read_digit({answer:?})");
        let Ok(digit) = std::panic::catch_unwind(|| read_digit(answer)) else {
            panic!("\n{call} stopped the program.\n{advice} Use match, not unwrap.\n");
        };
        check_value(&call, digit, None, advice);
    }
}

#[test]
fn step_2_the_program_asks_for_the_secret() {
    let advice =
        "Every prompt ends with a space. The first and third also have one before the colon.";
    check_opening("A victory", 7, advice);
    let advice = "After an answer that is not a digit, repeat the prompt and print nothing else.";
    check_opening("Open points", 10, advice);
}

#[test]
fn step_3_the_program_hides_the_secret() {
    let advice = "Print the prompt, wait for the answer, then print 100 empty lines.\n\
        Remember to call hide_secret from play.";
    check_opening("A victory", 9, advice);
}

#[test]
fn step_4_the_table() {
    let expected = "\
+-------------------+---------+-----------+
| YOUR GUESS        | PICA    | CENTRO    |
+-------------------+---------+-----------+
| 0 3 2             | 2       | 1         |
+-------------------+---------+-----------+";
    let advice = "The columns are 19, 9 and 11 wide, and picas come before centros.";
    check_text(&table_text([0, 3, 2], 2, 1), expected, advice);
}

#[test]
fn step_4_the_program_takes_guesses() {
    let advice = "Number the guesses from 1, with {:02} so that 1 is 01 and 10 is 10.";
    check_transcript(&game(&[([2, 3, 4], 0); 9]), advice);
}

#[test]
fn step_5_a_digit_in_its_place_is_a_centro() {
    let advice = "Compare the two numbers at index 0, at index 1 and at index 2.";
    check!(count_centros([1, 5, 8], [1, 9, 4]), 1, advice);
    check!(count_centros([1, 5, 8], [2, 3, 8]), 1, advice);
    check!(count_centros([1, 5, 8], [1, 7, 8]), 2, advice);
    check!(count_centros([0, 0, 7], [0, 0, 7]), 3, advice);
}

#[test]
fn step_5_no_other_digit_is() {
    let advice = "A centro needs the same digit at the same index in both numbers.";
    check!(count_centros([1, 5, 8], [2, 3, 4]), 0, advice);
    check!(count_centros([1, 5, 8], [5, 8, 1]), 0, advice);
}

#[test]
fn step_5_the_program_shows_centros() {
    let advice = "In play, give table_text the count of centros. It takes the picas first.";
    check_transcript(&game(&[([1, 9, 4], 1), ([1, 7, 8], 2)]), advice);
}

#[test]
fn step_6_a_digit_out_of_place_is_a_pica() {
    let advice = "Look for each digit of the guess anywhere in the secret.";
    check!(count_picas([1, 5, 8], [2, 3, 4]), 0, advice);
    check!(count_picas([1, 5, 8], [9, 8, 6]), 1, advice);
    check!(count_picas([1, 5, 8], [5, 8, 1]), 3, advice);
}

#[test]
fn step_6_a_centro_is_not_also_a_pica() {
    let advice = "A digit in the right place is a centro, and is never a pica as well.";
    check!(count_picas([1, 5, 8], [1, 7, 8]), 0, advice);
    check!(count_picas([6, 2, 3], [6, 3, 2]), 2, advice);
    check!(count_picas([4, 4, 2], [4, 7, 9]), 0, advice);
}

#[test]
fn step_6_each_digit_of_the_guess_is_judged_once() {
    let advice = "A digit of the guess earns one pica at most, however often the secret has it.";
    check!(count_picas([4, 4, 2], [7, 9, 4]), 1, advice);
    let advice = "Judge each digit of the guess alone: the second and third 1 are both picas.";
    check!(count_picas([1, 5, 8], [1, 1, 1]), 2, advice);
}

#[test]
fn step_6_the_program_shows_picas() {
    let advice =
        "In play, count_picas takes the secret first, and the table takes the picas first.";
    // Nine lines for the secret, and nine for each guess.
    check_opening("A defeat", 9 + 9 * 10, advice);
    check_opening("A repeated digit in a guess", 9 + 9, advice);
}

#[test]
fn step_7_three_centros_win() {
    check!(outcome(3, 1), Victory, "Three centros win.");
    let advice = "The tenth guess can still win, so look for victory before defeat.";
    check!(outcome(3, 10), Victory, advice);
}

#[test]
fn step_7_ten_misses_lose() {
    let advice = "The guesser gets ten guesses, and guesses_made includes this one.";
    check!(outcome(0, 1), KeepGuessing, advice);
    check!(outcome(2, 9), KeepGuessing, advice);
    check!(outcome(2, 10), Defeat, advice);
}

#[test]
fn step_7_the_program_ends() {
    let advice = "After each table, look at the outcome. Both endings reveal the secret.";
    check_dialogue("A victory", advice);
    check_dialogue("A defeat", advice);
}
