//! The textbook way to solve a small pebble game: backwards from every finished position.
//!
//! It knows only the rules, so it checks the coach, and it is the benchmark's baseline.

use std::collections::VecDeque;

use parlour::games::pebble::rules::{self, Direction, Player, Row};

const PLAYERS: [Player; 2] = [Player::X, Player::O];

/// Marks a position with no forced win. Otherwise the mover wins on an odd length, and loses on
/// an even one.
const DRAW: u8 = u8::MAX;

/// Every way that one row can stand.
struct RowStates {
    rows: Vec<Row>,
    /// What one step through `rows` adds to a position's number.
    stride: usize,
    /// For each player and state, how many moves there are, and which states lead here.
    exits: [Vec<u8>; 2],
    sources: [Vec<Vec<usize>>; 2],
}

/// A position's number is the side to move, then each row's state, as the digits of one number.
pub(crate) struct Solution {
    states: Vec<RowStates>,
    lengths: Vec<u8>,
}

impl RowStates {
    fn new(dishes: usize, stride: usize) -> Self {
        let pairs = (0..dishes).flat_map(|x| (0..dishes).map(move |o| Row { dishes, x, o }));
        let rows: Vec<Row> = pairs.filter(|row| row.x != row.o).collect();
        let mut exits = [0, 1].map(|_| vec![0; rows.len()]);
        let mut sources = [0, 1].map(|_| vec![Vec::new(); rows.len()]);
        for (side, player) in PLAYERS.into_iter().enumerate() {
            for (state, &row) in rows.iter().enumerate() {
                let ways = [Direction::Left, Direction::Right].into_iter();
                for next in ways.flat_map(|way| rules::move_pebble(row, player, way)) {
                    exits[side][state] += 1;
                    sources[side][rows.iter().position(|&row| row == next).unwrap()].push(state);
                }
            }
        }
        RowStates {
            rows,
            stride,
            exits,
            sources,
        }
    }

    fn state(&self, position: usize) -> usize {
        position / self.stride % self.rows.len()
    }
}

impl Solution {
    pub(crate) fn new(rows: usize) -> Self {
        let (mut states, mut stride) = (Vec::new(), 2);
        for row in rules::new_board(rows).unwrap() {
            states.push(RowStates::new(row.dishes, stride));
            stride *= row.dishes * (row.dishes - 1);
        }
        let mut solution = Solution {
            states,
            lengths: vec![DRAW; stride],
        };
        solution.work_backwards();
        solution
    }

    fn work_backwards(&mut self) {
        let mut queue = VecDeque::new();
        for (side, player) in PLAYERS.into_iter().enumerate() {
            for board in self.boards_won_by(player) {
                self.lengths[board..board + 2].fill(0);
                queue.push_back(board + 1 - side);
            }
        }
        let mut bad_moves = vec![0_u8; self.lengths.len()];
        while let Some(position) = queue.pop_front() {
            let (length, side) = (self.lengths[position], 1 - position % 2);
            for row in &self.states {
                let state = row.state(position);
                for source in &row.sources[side][state] {
                    let earlier = (position ^ 1) - state * row.stride + source * row.stride;
                    if self.lengths[earlier] != DRAW {
                        continue;
                    }
                    bad_moves[earlier] += length % 2;
                    let exits = |row: &RowStates| row.exits[side][row.state(earlier)];
                    if length % 2 == 0
                        || bad_moves[earlier] == self.states.iter().map(exits).sum::<u8>()
                    {
                        self.lengths[earlier] = length + 1;
                        queue.push_back(earlier);
                    }
                }
            }
        }
    }

    fn boards_won_by(&self, player: Player) -> Vec<usize> {
        self.states.iter().fold(vec![0], |boards, row| {
            let goal = rules::home(row.rows[0], rules::opponent(player));
            let has_crossed = |&state: &usize| rules::pebble(row.rows[state], player) == goal;
            let crossed = (0..row.rows.len()).filter(has_crossed);
            (crossed.flat_map(|state| boards.iter().map(move |board| board + state * row.stride)))
                .collect()
        })
    }

    pub(crate) fn positions(&self) -> usize {
        self.lengths.len()
    }

    /// The player who can force a win, and in how many moves.
    pub(crate) fn forced_win(&self, board: &[Row], mover: Player) -> Option<(Player, u32)> {
        let digit = |(states, row): (&RowStates, &Row)| {
            // A row's states are listed by X's dish, then O's.
            states.stride * (row.x * (row.dishes - 1) + row.o - usize::from(row.o > row.x))
        };
        let board: usize = self.states.iter().zip(board).map(digit).sum();
        match self.lengths[board + usize::from(mover == Player::O)] {
            DRAW => None,
            length if length % 2 == 1 => Some((mover, length.into())),
            length => Some((rules::opponent(mover), length.into())),
        }
    }

    /// Visits every board, finished or not.
    pub(crate) fn for_each_board(&self, mut visit: impl FnMut(&[Row])) {
        fn extend(board: &mut Vec<Row>, rest: &[RowStates], visit: &mut impl FnMut(&[Row])) {
            let Some((next, rest)) = rest.split_first() else {
                return visit(board);
            };
            for &row in &next.rows {
                board.push(row);
                extend(board, rest, visit);
                board.pop();
            }
        }
        extend(&mut Vec::new(), &self.states, &mut visit);
    }
}
