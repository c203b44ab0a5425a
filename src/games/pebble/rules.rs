//! The pebble game's rules, in the order of the lesson's steps.
//!
//! A *row* is a line of *dishes*, counted from 0 at the left, and holds one pebble of each player.
//! A player's *home* is the dish where their pebble starts. A pebble *steps* to the next dish, or
//! *hops* over the opponent.

/// The most rows that a game can have.
pub const MAX_ROWS: usize = 10;

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// Starts at the left end, and moves first.
    X,
    /// Starts at the right end.
    O,
}

/// The way that a pebble moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Towards dish 0.
    Left,
    /// Away from dish 0.
    Right,
}

/// One row. A board is a list of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Row {
    /// How many dishes the row has.
    pub dishes: usize,
    /// The dish that X's pebble is in.
    pub x: usize,
    /// The dish that O's pebble is in.
    pub o: usize,
}

/// A whole turn. It is displayed as `2L` or `1R`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// The row's number, counted from 1 as players do.
    pub row: usize,
    /// The way to move.
    pub direction: Direction,
}

/// Why a board cannot be set up, or a move cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// A game has from 1 to 10 rows.
    #[error("a game has from 1 to 10 rows")]
    RowCount,
    /// The board has no row with that number.
    #[error("the board has no such row")]
    NoSuchRow,
    /// The pebble is already at that end of its row.
    #[error("the pebble is at the end of its row")]
    OffTheEnd,
    /// The opponent is in the way, with no dish behind it.
    #[error("there is no dish behind the other pebble to hop to")]
    NowhereToLand,
    /// Somebody has already won.
    #[error("the game is over")]
    GameOver,
}

// ---- Step 1: the board ----

/// The other player, whose turn comes next.
///
/// ```
/// # use parlour::games::pebble::rules::*;
/// assert_eq!(opponent(Player::X), Player::O);
/// ```
pub fn opponent(player: Player) -> Player {
    match player {
        Player::X => Player::O,
        Player::O => Player::X,
    }
}

/// The dish that a player's pebble is in.
///
/// ```
/// # use parlour::games::pebble::rules::*;
/// assert_eq!(pebble(Row { dishes: 6, x: 2, o: 4 }, Player::O), 4);
/// ```
pub fn pebble(row: Row, player: Player) -> usize {
    match player {
        Player::X => row.x,
        Player::O => row.o,
    }
}

/// The dish that a player's pebble starts in: the first for X, and the last for O.
///
/// ```
/// # use parlour::games::pebble::rules::*;
/// let row = Row { dishes: 6, x: 2, o: 4 };
/// assert_eq!((home(row, Player::X), home(row, Player::O)), (0, 5));
/// ```
pub fn home(row: Row, player: Player) -> usize {
    match player {
        Player::X => 0,
        Player::O => last_dish(row),
    }
}

fn last_dish(row: Row) -> usize {
    if row.dishes == 0 { 0 } else { row.dishes - 1 }
}

/// The board at the start. Row 1 has 6 dishes, and each row has one more than the last.
///
/// ```
/// # use parlour::games::pebble::rules::*;
/// assert_eq!(new_board(2)?, [Row { dishes: 6, x: 0, o: 5 }, Row { dishes: 7, x: 0, o: 6 }]);
/// assert_eq!(new_board(11), Err(MoveError::RowCount));
/// # Ok::<(), MoveError>(())
/// ```
pub fn new_board(rows: usize) -> Result<Vec<Row>, MoveError> {
    if rows == 0 || rows > MAX_ROWS {
        return Err(MoveError::RowCount);
    }
    let mut board = Vec::new();
    for number in 1..=rows {
        board.push(Row {
            dishes: 5 + number,
            x: 0,
            o: 4 + number,
        });
    }
    Ok(board)
}

// ---- Step 2: setting up ----
// `ask_number` and `ask_about_ai` are in dialogue.rs.

// ---- Step 3: drawing ----
// `row_text` and `board_text` are in view.rs.

// ---- Step 4: taking turns ----
// `ask_move` and `ask_direction` are in dialogue.rs.

// ---- Step 5: stepping ----

/// The dish next to `dish`, unless the row ends there.
///
/// ```
/// # use parlour::games::pebble::rules::*;
/// let row = Row { dishes: 6, x: 0, o: 5 };
/// assert_eq!(step(row, 0, Direction::Right), Some(1));
/// assert_eq!(step(row, 0, Direction::Left), None);
/// ```
pub fn step(row: Row, dish: usize, direction: Direction) -> Option<usize> {
    match direction {
        Direction::Left if dish > 0 && dish <= row.dishes => Some(dish - 1),
        Direction::Right if dish < last_dish(row) => Some(dish + 1),
        _ => None,
    }
}

fn put(row: Row, player: Player, dish: usize) -> Row {
    let mut after = row;
    match player {
        Player::X => after.x = dish,
        Player::O => after.o = dish,
    }
    after
}

/// Moves a player's pebble within one row: a step if the next dish is free, and otherwise a hop.
///
/// ```
/// # use parlour::games::pebble::rules::{*, Direction::*, Player::*};
/// let row = Row { dishes: 6, x: 0, o: 5 };
/// assert_eq!(move_pebble(row, X, Right), Ok(Row { dishes: 6, x: 1, o: 5 }));
/// assert_eq!(move_pebble(row, X, Left), Err(MoveError::OffTheEnd));
/// ```
pub fn move_pebble(row: Row, player: Player, direction: Direction) -> Result<Row, MoveError> {
    match step(row, pebble(row, player), direction) {
        None => Err(MoveError::OffTheEnd),
        Some(next) if next == pebble(row, opponent(player)) => hop(row, player, direction),
        Some(next) => Ok(put(row, player, next)),
    }
}

/// The board after a player's move.
///
/// ```
/// # use parlour::games::pebble::rules::*;
/// let board = make_move(&new_board(2)?, Player::O, Move { row: 2, direction: Direction::Left })?;
/// assert_eq!(board[1], Row { dishes: 7, x: 0, o: 5 });
/// # Ok::<(), MoveError>(())
/// ```
pub fn make_move(board: &[Row], player: Player, chosen: Move) -> Result<Vec<Row>, MoveError> {
    if chosen.row == 0 || chosen.row > board.len() {
        return Err(MoveError::NoSuchRow);
    }
    if winner(board).is_some() {
        return Err(MoveError::GameOver);
    }
    let index = chosen.row - 1;
    let mut after = board.to_vec();
    after[index] = move_pebble(board[index], player, chosen.direction)?;
    Ok(after)
}

// ---- Step 6: hopping ----

/// Puts a player's pebble back where it started.
///
/// ```
/// # use parlour::games::pebble::rules::*;
/// assert_eq!(send_home(Row { dishes: 6, x: 3, o: 2 }, Player::O).o, 5);
/// ```
pub fn send_home(row: Row, player: Player) -> Row {
    put(row, player, home(row, player))
}

/// Hops a player's pebble over the opponent's, to the dish behind it.
///
/// The opponent is sent home, unless the hop lands on that very dish. This is the second half of
/// [`move_pebble`], which calls it when the opponent is in the way.
///
/// ```
/// # use parlour::games::pebble::rules::{*, Direction::*, Player::*};
/// // |   | X | O |   |   |   |  becomes  |   |   |   | X |   | O |
/// assert_eq!(hop(Row { dishes: 6, x: 1, o: 2 }, X, Right), Ok(Row { dishes: 6, x: 3, o: 5 }));
/// // |   |   |   | X | O |   |  becomes  |   |   |   |   | O | X |
/// assert_eq!(hop(Row { dishes: 6, x: 3, o: 4 }, X, Right), Ok(Row { dishes: 6, x: 5, o: 4 }));
/// // |   |   |   |   | X | O |  has nowhere to land
/// assert_eq!(hop(Row { dishes: 6, x: 4, o: 5 }, X, Right), Err(MoveError::NowhereToLand));
/// ```
pub fn hop(row: Row, player: Player, direction: Direction) -> Result<Row, MoveError> {
    let other = opponent(player);
    match step(row, pebble(row, other), direction) {
        None => Err(MoveError::NowhereToLand),
        Some(landing) if landing == home(row, other) => Ok(put(row, player, landing)),
        Some(landing) => Ok(send_home(put(row, player, landing), other)),
    }
}

// ---- Step 7: winning ----

fn has_won(board: &[Row], player: Player) -> bool {
    for &row in board {
        if pebble(row, player) != home(row, opponent(player)) {
            return false;
        }
    }
    // Nobody wins on a board with no rows.
    !board.is_empty()
}

/// Who has won: the player with every pebble on the opponent's home.
///
/// ```
/// # use parlour::games::pebble::rules::*;
/// let across = Row { dishes: 6, x: 5, o: 4 };
/// assert_eq!(winner(&[across]), Some(Player::X));
/// assert_eq!(winner(&[across, Row { dishes: 7, x: 5, o: 6 }]), None);
/// ```
pub fn winner(board: &[Row]) -> Option<Player> {
    if has_won(board, Player::X) {
        Some(Player::X)
    } else if has_won(board, Player::O) {
        Some(Player::O)
    } else {
        None
    }
}

// ---- Step 8: the AI ----

/// Every move that a player can make, from the top row down.
///
/// ```
/// # use parlour::games::pebble::rules::*;
/// let moves = legal_moves(&new_board(2)?, Player::X);
/// assert_eq!(moves.iter().map(Move::to_string).collect::<Vec<_>>(), ["1R", "2R"]);
/// # Ok::<(), MoveError>(())
/// ```
pub fn legal_moves(board: &[Row], player: Player) -> Vec<Move> {
    let mut moves = Vec::new();
    for row in 1..=board.len() {
        for direction in [Direction::Left, Direction::Right] {
            if make_move(board, player, Move { row, direction }).is_ok() {
                moves.push(Move { row, direction });
            }
        }
    }
    moves
}

/// The moves that the assignment's simple AI picks from, at random, when it plays O.
///
/// It moves left if it can. If no pebble can, it moves right.
///
/// ```
/// # use parlour::games::pebble::rules::{*, Direction::*};
/// let stuck = Row { dishes: 6, x: 0, o: 1 };
/// let free = Row { dishes: 7, x: 0, o: 4 };
/// assert_eq!(simple_ai_moves(&[stuck, free]), [Move { row: 2, direction: Left }]);
/// assert_eq!(simple_ai_moves(&[stuck]), [Move { row: 1, direction: Right }]);
/// ```
pub fn simple_ai_moves(board: &[Row]) -> Vec<Move> {
    let mut left = Vec::new();
    let mut right = Vec::new();
    for legal in legal_moves(board, Player::O) {
        match legal.direction {
            Direction::Left => left.push(legal),
            Direction::Right => right.push(legal),
        }
    }
    if left.is_empty() { right } else { left }
}
