//! The Mancala board as text, and as the window's picture.

use std::f32::consts::TAU;
use std::fmt;

use super::rules::{self, Board, HOLES, Place, Player, Sowing};
use crate::console::{Colour, Picture, View};

pub(super) const GREEN: Colour = [46, 160, 92];
pub(super) const BLUE: Colour = [58, 132, 222];
const ORANGE: Colour = [255, 159, 28];
const WHITE: Colour = [255, 255, 255];
const SLATE: Colour = [56, 63, 80];
const NIGHT: Colour = [24, 28, 38];

// Where a tag sits, from the centre of its place.
const TOP: [f32; 2] = [8.0, -33.0];
const TOP_RIGHT: [f32; 2] = [29.0, -33.0];
const BOTTOM: [f32; 2] = [0.0, 29.0];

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
    let mut top = String::new();
    let mut bottom = String::new();
    for index in 0..HOLES {
        // Player 2's hole 1 is on the right.
        top += &format!(" {:>2} |", board.holes[1][HOLES - 1 - index]);
        bottom += &format!(" {:>2} |", board.holes[0][index]);
    }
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

impl fmt::Display for Player {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Player {}", rules::side(*self) + 1)
    }
}

/// What there is to see between two moves.
pub(super) struct Scene {
    pub board: Board,
    pub to_move: Player,
    /// The hole that the other player has just sown, and what that did.
    pub last_move: Option<(usize, Sowing)>,
}

impl Scene {
    /// The board as text, and as the 700 x 300 window with any hinted hole marked.
    pub(super) fn view(&self, hinted_hole: Option<usize>) -> View {
        let mut picture = draw_board(&self.board, self.to_move);
        if let Some(hole) = hinted_hole {
            let place = Place::Hole(self.to_move, hole);
            let is_pass = rules::chips(&self.board, place) == 0;
            draw_ring(
                &mut picture,
                place,
                if is_pass { "HINT: PASS" } else { "HINT" },
            );
        }
        if let Some((hole, sowing)) = &self.last_move {
            let start = Place::Hole(rules::opponent(self.to_move), *hole);
            draw_sowing(&mut picture, start, sowing);
        }
        View::new(board_text(&self.board)).with_picture(picture)
    }

    /// The window asking whether a click on an empty hole was meant.
    pub(super) fn view_before_pass(&self, hole: usize) -> View {
        let mut picture = draw_board(&self.board, self.to_move);
        draw_ring(&mut picture, Place::Hole(self.to_move, hole), "PASS?");
        picture.rectangle([165.0, 64.0], [370.0, 28.0], 14.0, ORANGE);
        let question = format!("Hole {hole} is empty. Choose it again to pass.");
        picture.text([350.0, 78.0], &question, 19.0, NIGHT);
        View::new(board_text(&self.board)).with_picture(picture)
    }
}

fn draw_board(board: &Board, to_move: Player) -> Picture {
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
    if rules::winner(board).is_none() {
        for hole in 1..=HOLES {
            let corner = centre(Place::Hole(to_move, hole)).map(|middle| middle - 45.0);
            picture.button(corner, [90.0, 90.0], &hole.to_string());
        }
        draw_command(&mut picture, 5.0, 'H', "Hint", ":hint");
    }
    draw_command(&mut picture, 105.0, 'U', "Undo", ":undo");
    draw_command(&mut picture, 575.0, 'N', "New game", ":restart");
    picture
}

/// A button beside the heading that gives one of the REPL's commands, and shows its key.
fn draw_command(picture: &mut Picture, left: f32, key: char, label: &str, command: &str) {
    let (corner, size) = ([left, 12.0], [60.0 + 7.5 * label.len() as f32, 28.0]);
    picture.rectangle(corner, size, 8.0, SLATE);
    picture.text([left + 17.0, 26.0], &key.to_string(), 19.0, ORANGE);
    picture.text([left + 11.0 + size[0] / 2.0, 26.0], label, 17.0, WHITE);
    picture.button_with_key(corner, size, command, Some(key));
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

/// Arrows follow the sower's hand round the ring, and tags say what each place lost and gained.
fn draw_sowing(picture: &mut Picture, start: Place, sowing: &Sowing) {
    let mut hand = start;
    for _ in &sowing.path {
        let next = rules::next_place(rules::owner(start), hand);
        draw_arrow(picture, hand, next);
        hand = next;
    }
    for &place in &sowing.path {
        let gained = sowing.path.iter().filter(|&&other| other == place).count();
        draw_tag(picture, place, TOP_RIGHT, &format!("+{gained}"), ORANGE);
    }
    let taken = match sowing.path.len() {
        0 => "passed".to_owned(),
        handful => format!("took {handful}"),
    };
    draw_tag(picture, start, BOTTOM, &taken, ORANGE);
    if let Some(empty_hole) = sowing.empty_hole {
        draw_tag(picture, empty_hole, TOP, "to store", ORANGE);
    }
}

/// An arrowhead on a disc, in the gap between two neighbouring places.
fn draw_arrow(picture: &mut Picture, from: Place, to: Place) {
    let ([from_x, mut from_y], [to_x, mut to_y]) = (centre(from), centre(to));
    // A store is as tall as both rows, so the arrow stays level with the hole.
    match (from, to) {
        (Place::Store(_), _) => from_y = to_y,
        (_, Place::Store(_)) => to_y = from_y,
        _ => {}
    }
    let [x, y] = [from_x.midpoint(to_x), from_y.midpoint(to_y)];
    let [east, south] = [(to_x - from_x) / 100.0, (to_y - from_y) / 100.0];
    picture.circle([x, y], 11.0, NIGHT);
    picture.circle([x, y], 9.5, ORANGE);
    for dot in -6_i8..=6 {
        let across = 0.75 * f32::from(dot);
        let along = 2.8 - across.abs();
        let spot = [
            x + along * east + across * south,
            y + along * south + across * east,
        ];
        picture.circle(spot, 1.3, NIGHT);
    }
}

fn draw_ring(picture: &mut Picture, place: Place, words: &str) {
    let [x, y] = centre(place);
    for dot in 0..120_u8 {
        let angle = TAU * f32::from(dot) / 120.0;
        picture.circle([x + 37.0 * angle.sin(), y - 37.0 * angle.cos()], 2.5, WHITE);
    }
    draw_tag(picture, place, BOTTOM, words, WHITE);
}

/// A few dark letters on a pill, at `offset` from the centre of a place.
fn draw_tag(picture: &mut Picture, place: Place, offset: [f32; 2], words: &str, fill: Colour) {
    let [x, y] = [0, 1].map(|axis| centre(place)[axis] + offset[axis]);
    let width = 12.0 + 7.0 * words.len() as f32;
    picture.rectangle([x - width / 2.0, y - 8.5], [width, 17.0], 8.5, fill);
    picture.text([x, y], words, 15.0, NIGHT);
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

#[cfg(all(test, feature = "app"))]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;
    use crate::console::Shape;

    /// The words drawn on the 100-pixel square around a place's centre.
    fn words_at(view: &View, place: Place) -> Vec<&str> {
        let is_near =
            |spot: [f32; 2]| (0..2).all(|axis| (spot[axis] - centre(place)[axis]).abs() < 50.0);
        let shapes = view.picture.iter().flat_map(|picture| &picture.shapes);
        let words = shapes.filter_map(|(shape, _)| match shape {
            Shape::Text { centre, words, .. } if is_near(*centre) => Some(words.as_str()),
            _ => None,
        });
        words.collect()
    }

    #[test]
    fn the_last_sowing_and_the_hint_are_marked_in_words() {
        use {Place::*, Player::*};
        let before = Board {
            holes: [[3, 3, 3, 0, 4], [0, 5, 4, 4, 4]],
            stores: [0, 0],
        };
        let sowing = rules::sow(&before, One, 3).unwrap();
        let scene = Scene {
            board: sowing.board,
            to_move: Two,
            last_move: Some((3, sowing)),
        };
        let view = scene.view(Some(4));
        // Each hole shows its chips, its number, and then any marks.
        assert_eq!(words_at(&view, Hole(One, 2)), ["3", "2"]);
        assert_eq!(words_at(&view, Hole(One, 3)), ["0", "3", "took 3"]);
        assert_eq!(words_at(&view, Hole(One, 4)), ["1", "4", "+1"]);
        assert_eq!(words_at(&view, Hole(One, 5)), ["5", "5", "+1"]);
        assert_eq!(words_at(&view, Hole(Two, 1)), ["0", "1", "to store"]);
        assert_eq!(words_at(&view, Store(One)), ["1", "+1"]);
        assert_eq!(words_at(&view, Hole(Two, 4)), ["4", "4", "HINT"]);
        let pass = scene.view(Some(1));
        assert!(words_at(&pass, Hole(Two, 1)).contains(&"HINT: PASS"));
        assert_eq!(words_at(&scene.view(None), Hole(Two, 4)), ["4", "4"]);
    }
}
