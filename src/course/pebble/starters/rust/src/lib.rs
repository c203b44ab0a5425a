//! The pebble game. Follow LESSON.md, and replace each `todo!(...)` with your own code.

mod console;
mod dice;
pub use console::ask;
pub use dice::Dice;

/// The most rows that a game can have.
pub const MAX_ROWS: usize = 10;

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Player {
    /// Starts at the left end, and moves first.
    X,
    /// Starts at the right end.
    O,
}

/// The way that a pebble moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    /// Towards dish 0.
    Left,
    /// Away from dish 0.
    Right,
}

/// One row, whose dishes are counted from 0 at the left. A board is a list of these.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Row {
    /// How many dishes the row has.
    pub dishes: usize,
    /// The dish that X's pebble is in.
    pub x: usize,
    /// The dish that O's pebble is in.
    pub o: usize,
}

/// A whole turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Move {
    /// The row's number, counted from 1 as players do.
    pub row: usize,
    /// The way to move.
    pub direction: Direction,
}

// ---- Step 1: the board ----

/// The other player.
pub fn opponent(player: Player) -> Player {
    todo!("step 1: who plays against {player:?}?")
}

/// The dish that a player's pebble is in.
pub fn pebble(row: Row, player: Player) -> usize {
    todo!("step 1: where is {player:?} in {row:?}?")
}

/// The dish that a player's pebble starts in: the first for X, and the last for O.
pub fn home(row: Row, player: Player) -> usize {
    todo!("step 1: where is the home of {player:?} in {row:?}?")
}

/// The board at the start. Row 1 has 6 dishes, and each row has one more than the last.
pub fn new_board(rows: usize) -> Vec<Row> {
    todo!("step 1: make a board of {rows} rows")
}

// ---- Step 2: setting up (and the start of `play`, at the bottom) ----

/// Asks until the answer is a whole number from 1 to `most`, saying what is wrong with any other.
pub fn ask_number(prompt: &str, most: usize) -> usize {
    todo!("step 2: ask {prompt:?} for a number up to {most}")
}

/// Asks whether the AI plays O until the answer is `true` or `false`, and confirms it.
pub fn ask_about_ai() -> bool {
    todo!("step 2: ask whether the AI plays")
}

// ---- Step 3: drawing ----

/// One row as text, such as `|   | X |   |   |   | O |`.
pub fn row_text(row: Row) -> String {
    todo!("step 3: draw {row:?}")
}

/// The rows one under another, with no newline after the last.
pub fn board_text(board: &[Row]) -> String {
    todo!("step 3: draw {board:?}")
}

// ---- Step 4: taking turns ----

/// Asks for a direction until the answer will do.
///
/// - Step 4: it must be L or R.
/// - Step 5: the player's pebble must be able to go that way in this row.
pub fn ask_direction(row: Row, player: Player) -> Direction {
    todo!("step 4: ask which way {player:?} goes in {row:?}")
}

/// Says whose turn it is, and asks for a row (unless there is only one) and a direction.
pub fn ask_move(board: &[Row], player: Player) -> Move {
    todo!("step 4: ask {player:?} for a move on {board:?}")
}

// ---- Step 5: stepping ----

/// The dish next to `dish`, or `None` if the row ends there. Pebbles make no difference.
pub fn step(row: Row, dish: usize, direction: Direction) -> Option<usize> {
    todo!("step 5: what is to the {direction:?} of dish {dish} in {row:?}?")
}

/// The row with a player's pebble moved to `dish`.
pub fn put(row: Row, player: Player, dish: usize) -> Row {
    todo!("step 5: put {player:?} in dish {dish} of {row:?}")
}

/// The row after a player's move, or `None` if the pebble cannot go that way.
///
/// - Step 5: step to the next dish.
/// - Step 6: if the opponent is in that dish, hop instead.
pub fn move_pebble(row: Row, player: Player, direction: Direction) -> Option<Row> {
    todo!("step 5: move {player:?} to the {direction:?} in {row:?}")
}

/// The word `left` or `right`.
pub fn direction_text(direction: Direction) -> String {
    todo!("step 5: what is the word for {direction:?}?")
}

// ---- Step 6: hopping ----

/// The row with a player's pebble back where it started.
pub fn send_home(row: Row, player: Player) -> Row {
    todo!("step 6: send {player:?} home in {row:?}")
}

/// The row after a player hops over the opponent, or `None` if there is no dish behind them.
///
/// The opponent is sent home, unless the hop lands on that very dish.
pub fn hop(row: Row, player: Player, direction: Direction) -> Option<Row> {
    todo!("step 6: hop {player:?} to the {direction:?} in {row:?}")
}

// ---- Step 7: winning ----

/// Whether every one of a player's pebbles is on the opponent's home.
pub fn has_won(board: &[Row], player: Player) -> bool {
    todo!("step 7: has {player:?} won on {board:?}?")
}

/// The player who has won, or `None` if the game goes on.
pub fn winner(board: &[Row]) -> Option<Player> {
    todo!("step 7: has anybody won on {board:?}?")
}

// ---- Step 8: the AI ----

/// The moves that the AI picks from as O, top row first: every move left, or if there is none,
/// every move right.
pub fn simple_ai_moves(board: &[Row]) -> Vec<Move> {
    todo!("step 8: list the AI's moves on {board:?}")
}

/// Says that it is the AI's turn, picks one of its moves at random, and says which.
pub fn ai_move(board: &[Row], dice: &mut Dice) -> Move {
    todo!("step 8: pick a move on {board:?} with {dice:?}")
}

// ---- The game itself, which grows from step 2 to step 8 ----

/// Plays one game.
///
/// - Step 2: ask the two opening questions, and make a board.
/// - Step 3: print it.
/// - Step 4: in a loop, do that printing and then ask for a move, from each player in turn.
/// - Step 5: make the move.
/// - Step 7: when the board has a winner, announce them instead of asking, and stop.
/// - Step 8: if the AI is on, let it choose O's moves, with the dice.
pub fn play(dice: &mut Dice) {
    todo!("step 2: start a game (you will not need {dice:?} until step 8)")
}
