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

/// A board as a program should show it.
pub(super) fn shown(board: &[Row]) -> Vec<Dishes> {
    board.iter().copied().map(dishes).collect()
}

/// The board that is shown, if each of its rows has one pebble of each player.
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

/// A row in the handout's layout, such as `| X |   | O |`.
pub(super) fn row_text(row: &Dishes) -> String {
    let cells = row.iter().flat_map(|&dish| [' ', dish, ' ', '|']);
    std::iter::once('|').chain(cells).collect()
}

/// Reads a line as a row in the handout's layout.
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

/// How a program writes its rows, with white space left out. The default is the handout's layout.
#[derive(Default)]
pub(super) struct RowLayout {
    /// What comes before and after the dishes of each row, from the top. Empty for the handout's.
    rows: Vec<[String; 2]>,
    /// How X and O are written.
    pebbles: [String; 2],
    /// How an empty dish is written, and what stands between two dishes.
    empty: String,
    wall: String,
    /// Whether the longest row is printed first.
    is_upside_down: bool,
}

impl RowLayout {
    /// The layout in which this text shows the opening board, where each row is one dish longer.
    pub(super) fn learn(text: &str) -> Option<Self> {
        let lines: Vec<OpeningRow> = text.lines().filter_map(split_at_pebbles).collect();
        (0..lines.len()).find_map(|start| {
            Self::starting_at(&lines, start).filter(|layout| !layout.boards(text).is_empty())
        })
    }

    /// The layout of an opening board whose first printed row is `lines[start]`, if there is one.
    fn starting_at(lines: &[OpeningRow], start: usize) -> Option<Self> {
        let (first, second) = (
            lines[start].between.len(),
            lines.get(start + 1)?.between.len(),
        );
        let grows_alike =
            |pair: &[OpeningRow]| pair[1].between.len() + first == pair[0].between.len() + second;
        // The lower rows of a board that starts too short are not an opening board.
        if start > 0 && grows_alike(&lines[start - 1..=start]) {
            return None;
        }
        let later_rows = lines[start..]
            .windows(2)
            .take_while(|pair| grows_alike(pair))
            .count();
        let rows = &lines[start..=start + later_rows];
        let mut margins = Vec::from_iter(
            rows.iter()
                .map(|row| [row.before.clone(), row.after.clone()]),
        );
        // A prompt that was never flushed comes out in front of the first row.
        let prompt_length = rows[0].before.len().saturating_sub(rows[1].before.len());
        margins[0][0] = rows[0].before.get(prompt_length..)?.to_owned();

        // Between the pebbles come a wall, and then an empty dish and a wall for each dish.
        let is_upside_down = first > second;
        let shortest = &rows[if is_upside_down { later_rows } else { 0 }];
        let dish_and_wall = first.abs_diff(second);
        let wall = shortest
            .between
            .len()
            .checked_sub(EMPTY_DISHES * dish_and_wall)?;
        if dish_and_wall == 0 || wall > dish_and_wall {
            return None;
        }
        let layout = RowLayout {
            rows: margins,
            pebbles: [shortest.x.clone(), shortest.o.clone()],
            empty: shortest.between.get(wall..dish_and_wall)?.to_owned(),
            wall: shortest.between.get(..wall)?.to_owned(),
            is_upside_down,
        };
        // Walled rows that are one dish short would read as unwalled rows, with walls for dishes.
        Some(layout).filter(|layout| layout.empty != "|")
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
        for line in text.lines().map(without_spaces) {
            // A row may start after a prompt on the same line.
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

    /// Reads a line, without its spaces, as the row that is printed at this index.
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

fn without_spaces(text: &str) -> String {
    text.split_whitespace().collect()
}

/// A line that may be a row of the opening board, cut at its pebbles and without its spaces.
struct OpeningRow {
    before: String,
    x: String,
    between: String,
    o: String,
    after: String,
}

/// Cuts a line at its first X and its last O, in either case, ignoring those that are in words.
fn split_at_pebbles(line: &str) -> Option<OpeningRow> {
    // A small o beside a pebble may be an empty dish.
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
    Some(OpeningRow {
        before: without_spaces(&line[..x]),
        x: line[x..=x].to_owned(),
        between: without_spaces(&line[x + 1..o]),
        o: line[o..=o].to_owned(),
        after: without_spaces(&line[o + 1..]),
    })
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
            let layout = RowLayout::learn(&draw(["X    O", "X     O"])).expect(before);
            let later = [" OX   ", "O     X"];
            assert_eq!(
                layout.boards(&draw(later)),
                [later.map(|row| Dishes::from_iter(row.chars()))]
            );
        }
    }

    #[test]
    fn rows_of_other_lengths_teach_no_layout() {
        assert!(RowLayout::learn("|X| | | | |O|\n|X| | | | |O|").is_none());
        assert!(RowLayout::learn("|X| | | |O|\n|X| | | | |O|\n|X| | | | | |O|").is_none());
        assert!(RowLayout::learn("|X| | | |O|\n|X| | | | |O|").is_none());
    }
}
