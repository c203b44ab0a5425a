//! Finding the twelve counts among the numbers that a program draws or prints.
//!
//! The opening board shows where they are: two rows of five, between the stores.

use super::canvas::DrawnText;
use crate::course::marking::words;
use crate::games::mancala::rules::{Board, HOLES};

const COUNTS: usize = 2 * HOLES + 2;

/// With more numbers than this, it is not a board.
const MOST_NUMBERS: usize = 100;

/// How far apart, in pixels, the counts of one row may be in height.
const SAME_ROW: f64 = 12.0;

/// How far a count may move from frame to frame, as it does when two digits are centred.
const WANDER: f64 = 35.0;

/// A number with its position in pixels. Printed numbers get a position from their line and column.
#[derive(Clone, Copy, Debug)]
pub(super) struct PlacedNumber {
    x: f64,
    y: f64,
    size: f64,
    value: i64,
    /// Whether there are words with it, as in `Store: 0` or `Move 0`.
    has_words: bool,
}

/// The numbers of an opening board, and which of them are the counts.
pub(super) struct CountLayout {
    opening: Vec<PlacedNumber>,
    /// Indexes into `opening`: the left store, the bottom row, the top row from the right, and the
    /// right store.
    counts: Vec<usize>,
}

impl CountLayout {
    /// Picks out the twelve counts, if these numbers have the shape of an opening board.
    pub(super) fn learn(opening: Vec<PlacedNumber>) -> Option<Self> {
        if opening.len() > MOST_NUMBERS {
            return None;
        }
        // Narrow the numbers down to twelve: drop the holes' labels, then numbers in captions, and
        // then any that no opening board has.
        let mut found: Vec<usize> = (0..opening.len()).collect();
        found.retain(|&index| !is_hole_label(&opening[index], &opening));
        let bare = found.iter().filter(|&&index| !opening[index].has_words);
        if bare.count() >= COUNTS {
            found.retain(|&index| !opening[index].has_words);
        }
        if found.len() > COUNTS {
            found.retain(|&index| [0, 3].contains(&opening[index].value));
        }
        found.sort_by(|&a, &b| opening[a].x.total_cmp(&opening[b].x));
        let [left, holes @ .., right] = <[usize; COUNTS]>::try_from(found).ok()?;
        let middle = holes.iter().map(|&index| opening[index].y).sum::<f64>() / holes.len() as f64;
        let (mut top, bottom): (Vec<usize>, Vec<usize>) =
            holes.iter().partition(|&&index| opening[index].y < middle);
        top.reverse();
        let is_row = |row: &[usize]| {
            let is_level =
                |&index: &usize| (opening[index].y - opening[row[0]].y).abs() <= SAME_ROW;
            row.len() == HOLES && row.iter().all(is_level)
        };
        let is_board = is_row(&top) && is_row(&bottom);
        let counts = [vec![left], bottom, top, vec![right]].concat();
        is_board.then_some(CountLayout { opening, counts })
    }

    /// The board in a later frame, where each count is near the place that it had.
    pub(super) fn read_drawn(&self, numbers: &[PlacedNumber]) -> Option<Board> {
        let distance = |a: &PlacedNumber, b: &PlacedNumber| (a.x - b.x).hypot(a.y - b.y);
        let place_of = |number: &PlacedNumber| {
            let places = self.opening.iter().map(|place| distance(place, number));
            let nearest = places.enumerate().min_by(|a, b| a.1.total_cmp(&b.1));
            nearest.filter(|&(_, distance)| distance <= WANDER)
        };
        let mut values = vec![None; self.opening.len()];
        for (number, (place, distance)) in numbers.iter().filter_map(|n| Some((n, place_of(n)?))) {
            if values[place].is_none_or(|(_, nearest)| distance <= nearest) {
                values[place] = Some((number.value, distance));
            }
        }
        self.board(|place| Some(values[place]?.0))
    }

    /// The last board in a later reply, whose numbers come in the order that they did.
    pub(super) fn read_printed(&self, numbers: &[PlacedNumber]) -> Option<Board> {
        let numbers = &numbers[numbers.len().checked_sub(self.opening.len())?..];
        let line_breaks = |numbers: &[PlacedNumber]| -> Vec<bool> {
            numbers
                .windows(2)
                .map(|pair| pair[0].y < pair[1].y)
                .collect()
        };
        let is_alike = line_breaks(numbers) == line_breaks(&self.opening);
        self.board(|place| is_alike.then_some(numbers[place].value))
    }

    /// The board with these values, which are looked up by their index in `opening`.
    fn board(&self, value: impl Fn(usize) -> Option<i64>) -> Option<Board> {
        let count = |&place: &usize| u8::try_from(value(place)?).ok();
        let counts: Vec<u8> = self.counts.iter().map(count).collect::<Option<_>>()?;
        let row = |first: usize| std::array::from_fn(|hole| counts[first + hole]);
        Some(Board {
            holes: [row(1), row(1 + HOLES)],
            stores: [counts[0], counts[COUNTS - 1]],
        })
    }
}

/// Whether a number is part of a line such as 1 2 3 4 5, which no opening board has.
fn is_hole_label(number: &PlacedNumber, all: &[PlacedNumber]) -> bool {
    let is_beside =
        |other: &&PlacedNumber| other.size == number.size && (other.y - number.y).abs() < 2.0;
    let mut values: Vec<i64> = all
        .iter()
        .filter(is_beside)
        .map(|other| other.value)
        .collect();
    values.sort_unstable();
    values.len() >= HOLES && values.windows(2).all(|pair| pair[1] - pair[0] == 1)
}

/// The numbers in a frame: `3`, or `Store: 3`, but not `Player 1`.
pub(super) fn drawn_numbers(frame: &[DrawnText]) -> Vec<PlacedNumber> {
    let number = |text: &DrawnText| match numbers_in(&text.content)[..] {
        [(_, value)] => Some(PlacedNumber {
            x: text.x,
            y: text.y,
            size: text.size,
            value,
            has_words: text.content.contains(char::is_alphabetic),
        }),
        _ => None,
    };
    frame.iter().filter_map(number).collect()
}

/// The numbers on those lines of a reply that could be part of a board.
pub(super) fn printed_numbers(text: &str) -> Vec<PlacedNumber> {
    let is_caption = |word: &String| {
        word.len() < 3 || words::is_number(word) || ["player", "store"].contains(&word.as_str())
    };
    let mut numbers = Vec::new();
    for (row, line) in text.lines().enumerate() {
        if words::split(line).iter().all(is_caption) {
            numbers.extend(
                numbers_in(line)
                    .into_iter()
                    .map(|(column, value)| PlacedNumber {
                        x: column as f64,
                        y: row as f64 * 2.0 * SAME_ROW,
                        size: 0.0,
                        value,
                        has_words: false,
                    }),
            );
        }
    }
    numbers
}

/// Each number in a line with its column, leaving out the players' own numbers, as in `P1`. One
/// that is too large to read is -1, which is no count.
pub(super) fn numbers_in(line: &str) -> Vec<(usize, i64)> {
    let mut numbers = Vec::new();
    let mut rest = line;
    while let Some(start) = rest.find(|character: char| character.is_ascii_digit()) {
        let (before, digits) = rest.split_at(start);
        rest = digits.trim_start_matches(|character: char| character.is_ascii_digit());
        let before = before.to_lowercase();
        let value = digits[..digits.len() - rest.len()].parse::<i32>();
        if !before.ends_with('p') && !before.trim_end().ends_with("player") {
            let column = line.len() - digits.len();
            numbers.push((column, value.map_or(-1, i64::from)));
        }
    }
    numbers
}
