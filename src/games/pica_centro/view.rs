//! Pica Centro's numbers and table as text.

use super::rules::Number;

/// A number as the game prints it.
///
/// ```
/// assert_eq!(parlour::games::pica_centro::number_text([0, 2, 3]), "0 2 3");
/// ```
pub fn number_text([first, second, third]: Number) -> String {
    format!("{first} {second} {third}")
}

/// The assignment's table, which follows a guess, with no newline at the end.
///
/// ```
/// assert_eq!(parlour::games::pica_centro::original_table_text([7, 8, 6], 1, 0), "\
/// +-------------------+---------+-----------+
/// | YOUR GUESS        | PICA    | CENTRO    |
/// +-------------------+---------+-----------+
/// | 7 8 6             | 1       | 0         |
/// +-------------------+---------+-----------+");
/// ```
pub fn original_table_text(guess: Number, picas: usize, centros: usize) -> String {
    let rule = "+-------------------+---------+-----------+";
    let head = "| YOUR GUESS        | PICA    | CENTRO    |";
    let row = format!("| {:<18}| {picas:<8}| {centros:<10}|", number_text(guess));
    [rule, head, rule, &row, rule].join("\n")
}

/// The narrower table that `--dialogue earlier` prints, with no newline at the end.
///
/// ```
/// assert_eq!(parlour::games::pica_centro::table_text([7, 8, 6], 1, 0), "\
/// +------------+------+--------+
/// | YOUR GUESS | PICA | CENTRO |
/// +------------+------+--------+
/// |   7 8 6    |  1   |   0    |
/// +------------+------+--------+");
/// ```
pub fn table_text(guess: Number, picas: usize, centros: usize) -> String {
    let rule = "+------------+------+--------+";
    let head = "| YOUR GUESS | PICA | CENTRO |";
    let row = format!("|{:^12}|{picas:^6}|{centros:^8}|", number_text(guess));
    [rule, head, rule, &row, rule].join("\n")
}
