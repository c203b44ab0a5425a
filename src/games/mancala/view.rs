//! The Mancala board as text, and as the window's picture.

use std::f32::consts::TAU;

use super::rules::{self, Board, HOLES, Place, Player};
use crate::console::{Colour, Picture};

pub(super) const GREEN: Colour = [46, 160, 92];
pub(super) const BLUE: Colour = [58, 132, 222];
const ORANGE: Colour = [255, 159, 28];
const WHITE: Colour = [255, 255, 255];
const NIGHT: Colour = [24, 28, 38];

/// The board as `--board` prints it, with no newline at the end.
///
/// ```
/// use parlour::games::mancala::{board_text, rules::Board};
///
/// let board = Board { holes: [[3, 3, 0, 1, 5], [0, 5, 4, 4, 4]], stores: [1, 0] };
/// assert_eq!(board_text(&board), "        5    4    3    2    1
/// +----+----+----+----+----+----+----+
/// |    |  4 |  4 |  4 |  5 |  0 |    |
/// |  1 +----+----+----+----+----+  0 |
/// |    |  3 |  3 |  0 |  1 |  5 |    |
/// +----+----+----+----+----+----+----+
///   P1    1    2    3    4    5   P2");
/// ```
pub fn board_text(board: &Board) -> String {
    let cell = |chips: &u8| format!(" {chips:>2} |");
    let top: String = board.holes[1].iter().rev().map(cell).collect();
    let bottom: String = board.holes[0].iter().map(cell).collect();
    let [left, right] = board.stores;
    [
        "        5    4    3    2    1",
        "+----+----+----+----+----+----+----+",
        &format!("|    |{top}    |"),
        &format!("| {left:>2} +----+----+----+----+----+ {right:>2} |"),
        &format!("|    |{bottom}    |"),
        "+----+----+----+----+----+----+----+",
        "  P1    1    2    3    4    5   P2",
    ]
    .join("\n")
}

/// The 700 x 300 window.
pub(super) fn picture(board: &Board, to_move: Player) -> Picture {
    let mut picture = Picture::new("MANCALA", [700, 300], NIGHT);
    picture.text([350.0, 34.0], "MANCALA", 48.0, ORANGE);
    let (active, status) = match rules::winner(board) {
        Some(winner) => (winner, format!("{winner} wins!")),
        None => (to_move, format!("{to_move} to move")),
    };
    picture.rectangle([260.0, 64.0], [180.0, 28.0], 14.0, colour(active));
    picture.text([350.0, 78.0], &status, 19.0, WHITE);

    for player in [Player::One, Player::Two] {
        let [x, _] = centre(Place::Store(player));
        picture.text([x, 84.0], &player.to_string(), 20.0, WHITE);
        if player == active {
            picture.circle([x, 60.0], 6.0, ORANGE);
        }
        draw_place(&mut picture, board, Place::Store(player));
        for hole in 1..=HOLES {
            draw_place(&mut picture, board, Place::Hole(player, hole));
        }
    }
    picture
}

fn draw_place(picture: &mut Picture, board: &Board, place: Place) {
    let [x, y] = centre(place);
    let height = match place {
        Place::Hole(_, _) => 90.0,
        Place::Store(_) => 190.0,
    };
    let fill = colour(rules::owner(place));
    let corner = [x - 45.0, y - height / 2.0];
    picture.rectangle(corner, [90.0, height], 16.0, fill);
    picture.circle([x, y], 36.0, blend(fill, NIGHT));

    let chips = rules::chips(board, place);
    for chip in 0..chips {
        let angle = TAU * f32::from(chip) / f32::from(chips);
        let spot = [x + 29.0 * angle.sin(), y - 29.0 * angle.cos()];
        picture.circle(spot, 3.5, blend(fill, WHITE));
    }
    picture.text([x, y], &chips.to_string(), 36.0, WHITE);
    if let Place::Hole(_, hole) = place {
        picture.text([x - 34.0, y - 34.0], &hole.to_string(), 14.0, WHITE);
    }
}

fn centre(place: Place) -> [f32; 2] {
    match place {
        Place::Store(Player::One) => [50.0, 200.0],
        Place::Store(Player::Two) => [650.0, 200.0],
        Place::Hole(Player::One, hole) => [50.0 + 100.0 * hole as f32, 250.0],
        Place::Hole(Player::Two, hole) => [650.0 - 100.0 * hole as f32, 150.0],
    }
}

fn colour(player: Player) -> Colour {
    [GREEN, BLUE][rules::side(player)]
}

/// The colour half-way between two others.
fn blend(first: Colour, second: Colour) -> Colour {
    [0, 1, 2].map(|channel| first[channel].midpoint(second[channel]))
}
