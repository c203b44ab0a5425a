//! Showing a student Mancala boards side by side.

use crate::games::mancala::position_text;
use crate::games::mancala::rules::{self, Board, HOLES, Place, Player};
use crate::text::shell_line;

/// The width of each board's column.
const WIDTH: usize = 25;

/// The board before a move, as it should be, and as the program has it, with `*` where they differ.
pub(super) fn picture(before: Option<&Board>, right: &Board, own: Option<&Board>) -> String {
    let boards = [
        ("Before:", before, None),
        ("Expected:", Some(right), own),
        ("Actual:", own, Some(right)),
    ];
    let column = |(title, board, other): (&str, Option<&Board>, Option<&Board>)| {
        let board = board?;
        let cell = |place: Place| {
            let chips = rules::chips(board, place);
            let differs = other.is_some_and(|other| rules::chips(other, place) != chips);
            format!("{chips:>2}{}", if differs { '*' } else { ' ' })
        };
        let top: String = (1..=HOLES)
            .rev()
            .map(|hole| cell(Place::Hole(Player::Two, hole)))
            .collect();
        let bottom: String = (1..=HOLES)
            .map(|hole| cell(Place::Hole(Player::One, hole)))
            .collect();
        let [left, right] = [Player::One, Player::Two].map(|player| cell(Place::Store(player)));
        let stores = format!("{left}{}{right}", " ".repeat(top.len()));
        Some([
            title.to_owned(),
            format!("   {top}"),
            stores,
            format!("   {bottom}"),
        ])
    };
    let columns: Vec<[String; 4]> = boards.into_iter().filter_map(column).collect();
    let line = |line: usize| {
        let parts = columns
            .iter()
            .map(|column| format!("{:<WIDTH$}", column[line]));
        String::from_iter(parts).trim_end().to_owned()
    };
    [0, 1, 2, 3].map(line).join("\n")
}

/// A line with the command that explains one sowing, unless our game could not start from there.
pub(super) fn why_command(board: &Board, player: Player, hole: usize) -> String {
    let is_possible =
        (1..=rules::total_chips(&rules::new_board())).contains(&rules::total_chips(board));
    if !is_possible || rules::winner(board).is_some() {
        return String::new();
    }
    let command = shell_line([
        "parlour",
        "play",
        "mancala",
        "--from",
        &position_text(board, player),
    ]);
    format!("\nType {hole}, then :why, in: {command}")
}
