//! Reading a pebble program's boards, in the handout's layout or in one learnt from its opening.

use crate::games::pebble::rules::Row;

/// How many empty dishes the first row starts with.
const EMPTY_DISHES: usize = 4;

/// A row as it is shown: each dish is `X`, `O` or a space.
pub(super) type Dishes = Vec<char>;

fn dishes(row: Row) -> Dishes {
    let mut dishes = vec![' '; row.dishes];
    (dishes[row.x], dishes[row.o]) = ('X', 'O');
    dishes
}

pub(super) fn shown(board: &[Row]) -> Vec<Dishes> {
    board.iter().copied().map(dishes).collect()
}

/// The rows, if each has one pebble of each player.
pub(super) fn rows(board: &[Dishes]) -> Option<Vec<Row>> {
    let row = |shown: &Dishes| {
        let place = |pebble| shown.iter().position(|&dish| dish == pebble);
        let row = Row {
            dishes: shown.len(),
            x: place('X')?,
            o: place('O')?,
        };
        Some(row).filter(|&row| dishes(row) == *shown)
    };
    board.iter().map(row).collect()
}

pub(super) fn row_text(row: &Dishes) -> String {
    let cells = row.iter().flat_map(|&dish| [' ', dish, ' ', '|']);
    std::iter::once('|').chain(cells).collect()
}

pub(super) fn handout_row(line: &str) -> Option<Dishes> {
    let cells = line.trim_end().strip_prefix('|')?.as_bytes();
    let dish = |cell: &[u8]| match *cell {
        [b' ', dish @ (b' ' | b'X' | b'O'), b' ', b'|'] => Some(char::from(dish)),
        _ => None,
    };
    cells
        .chunks(4)
        .map(dish)
        .collect::<Option<Dishes>>()
        .filter(|row| !row.is_empty())
}

/// How a program writes its rows, with white space left out.
#[derive(Default)]
pub(super) struct Layout {
    /// What comes before and after the dishes of each row, from the top. None for the handout's.
    rows: Vec<[String; 2]>,
    pebbles: [String; 2],
    empty: String,
    wall: String,
    is_upside_down: bool,
}

impl Layout {
    /// The layout in which this text shows the opening board, where each row is one dish longer.
    pub(super) fn learn(text: &str) -> Option<Self> {
        let lines: Vec<[String; 5]> = text.lines().filter_map(split_at_pebbles).collect();
        let from = |start: usize| {
            let (first, second) = (&lines[start][2], &lines.get(start + 1)?[2]);
            let unit = first.len().abs_diff(second.len());
            let grows = |pair: &&[[String; 5]]| {
                pair[1][2].len() + first.len() == pair[0][2].len() + second.len()
            };
            // The lower rows of a board that starts too short are not an opening board.
            if start > 0 && grows(&&lines[start - 1..=start]) {
                return None;
            }
            let mut rows =
                lines[start..=start + lines[start..].windows(2).take_while(grows).count()].to_vec();
            // A prompt that was never flushed comes out in front of the first row.
            let label = rows[0][0].len().saturating_sub(rows[1][0].len());
            rows[0][0] = rows[0][0].get(label..)?.to_owned();
            let is_upside_down = first.len() > second.len();
            let [_, x, between, o, _] =
                rows[if is_upside_down { rows.len() - 1 } else { 0 }].clone();
            // Between the pebbles come a wall, and then an empty dish and a wall for each dish.
            let wall = between
                .len()
                .checked_sub(EMPTY_DISHES * unit)
                .filter(|&wall| wall <= unit && unit > 0)?;
            let layout = Layout {
                rows: rows
                    .drain(..)
                    .map(|[before, .., after]| [before, after])
                    .collect(),
                pebbles: [x, o],
                empty: between.get(wall..unit)?.to_owned(),
                wall: between.get(..wall)?.to_owned(),
                is_upside_down,
            };
            // Walled rows that are one dish short would read as unwalled rows, with walls for dishes.
            Some(layout).filter(|layout| layout.empty != "|" && !layout.boards(text).is_empty())
        };
        (0..lines.len()).find_map(from)
    }

    /// Every whole board in a reply.
    pub(super) fn boards(&self, text: &str) -> Vec<Vec<Dishes>> {
        if self.rows.is_empty() {
            let lines: Vec<Option<Dishes>> = text.lines().map(handout_row).collect();
            let boards = lines
                .split(Option::is_none)
                .filter(|board| !board.is_empty());
            return boards
                .map(|board| board.iter().flatten().cloned().collect())
                .collect();
        }
        let (mut boards, mut board) = (Vec::new(), Vec::new());
        for line in text.lines().map(squeezed) {
            let starts = [0]
                .into_iter()
                .chain(line.match_indices([':', '?', '>']).map(|(at, _)| at + 1));
            let row = |index: usize| {
                starts
                    .clone()
                    .find_map(|start| self.row(index, &line[start..]))
            };
            if let Some(next) = row(board.len()) {
                board.push(next);
            } else if let Some(first) = row(0) {
                board = vec![first];
            }
            if board.len() == self.rows.len() {
                if self.is_upside_down {
                    board.reverse();
                }
                boards.push(std::mem::take(&mut board));
            }
        }
        boards
    }

    fn row(&self, index: usize, line: &str) -> Option<Dishes> {
        let [before, after] = &self.rows[index];
        let mut rest = line.strip_prefix(before)?.strip_suffix(after)?;
        let number = if self.is_upside_down {
            self.rows.len() - 1 - index
        } else {
            index
        };
        let mut row = Dishes::new();
        for dish in 0..EMPTY_DISHES + 2 + number {
            rest = rest.strip_prefix(if dish == 0 { "" } else { &self.wall })?;
            let mut marks = [
                ('X', &self.pebbles[0]),
                ('O', &self.pebbles[1]),
                (' ', &self.empty),
            ]
            .into_iter();
            let (shown, after) =
                marks.find_map(|(shown, mark)| Some((shown, rest.strip_prefix(mark)?)))?;
            row.push(shown);
            rest = after;
        }
        Some(row).filter(|row| rest.is_empty() && row.iter().any(|&dish| dish != ' '))
    }
}

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect()
}

/// What comes before a line's X, the X, what comes between, its O, and what comes after.
fn split_at_pebbles(line: &str) -> Option<[String; 5]> {
    let is_word = |side: Option<char>| side.is_some_and(|next| next.is_alphabetic() && next != 'o');
    let places = |pebble: char| {
        let all = line.match_indices(pebble).map(|(at, _)| at);
        all.filter(|&at| {
            !is_word(line[..at].chars().next_back()) && !is_word(line[at + 1..].chars().next())
        })
    };
    let x = places('X').next().or_else(|| places('x').next())?;
    let o = places('O')
        .next_back()
        .or_else(|| places('o').next_back())
        .filter(|&o| o > x)?;
    Some(
        [
            &line[..x],
            &line[x..=x],
            &line[x + 1..o],
            &line[o..=o],
            &line[o + 1..],
        ]
        .map(squeezed),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_layout_is_learnt_from_its_opening_board() {
        let layouts = [
            ("| ", " | ", " |", " "),
            ("| ", "| ", "|", ""),
            ("#: |", "|", "|", "_"),
            ("", " | ", "  <- row #", " "),
            ("(", ") (", ")", " "),
            ("['", "', '", "']", ""),
            ("Row #:  ", " ", "", "."),
            ("#. ", "", "", "--"),
            ("", " ", "", "o"),
        ];
        for (before, wall, after, empty) in layouts {
            let draw = |rows: [&str; 2]| {
                let line = |(row, number): (&&str, usize)| {
                    let cells = row.chars().map(|dish| dish.to_string().replace(' ', empty));
                    format!("{before}{}{after}\n", Vec::from_iter(cells).join(wall))
                        .replace('#', &number.to_string())
                };
                format!(
                    "X vs O\n{}** X **\n",
                    String::from_iter(rows.iter().zip(1..).map(line))
                )
            };
            let layout = Layout::learn(&draw(["X    O", "X     O"])).expect(before);
            let later = [" OX   ", "O     X"];
            assert_eq!(
                layout.boards(&draw(later)),
                [later.map(|row| Dishes::from_iter(row.chars()))]
            );
        }
    }

    #[test]
    fn rows_of_other_lengths_teach_no_layout() {
        assert!(Layout::learn("|X| | | | |O|\n|X| | | | |O|").is_none());
        assert!(Layout::learn("|X| | | |O|\n|X| | | | |O|\n|X| | | | | |O|").is_none());
        assert!(Layout::learn("|X| | | |O|\n|X| | | | |O|").is_none());
    }
}
