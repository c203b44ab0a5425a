//! Mancala. Follow LESSON.md, and replace each `todo!(...)` with your own code.

mod console;
pub use console::ask;

/// How many holes each player has.
pub const HOLES: usize = 5;

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Player {
    /// Has the bottom row and the left store, and moves first.
    One,
    /// Has the top row and the right store.
    Two,
}

/// Somewhere that a chip can be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    /// A player's hole, by its number from 1 to 5.
    Hole(Player, usize),
    /// A player's store.
    Store(Player),
}

/// Where all the chips are. In each list, Player 1 comes first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Board {
    /// Each player's row. Lists count from 0, so hole 1 is at index 0.
    pub holes: [[u8; HOLES]; 2],
    /// Each player's store.
    pub stores: [u8; 2],
}

// ---- Step 1: the state ----

/// The board at the start: three chips in every hole, and empty stores.
pub fn new_board() -> Board {
    todo!("step 1: make the starting board")
}

/// The other player.
pub fn opponent(player: Player) -> Player {
    todo!("step 1: who plays against {player:?}?")
}

/// Where a player's row and store are in the board's lists: index 0 or index 1.
pub fn side(player: Player) -> usize {
    todo!("step 1: which index belongs to {player:?}?")
}

/// How many chips are in a place.
pub fn chips(board: &Board, place: Place) -> u8 {
    todo!("step 1: count the chips in {place:?} of {board:?}")
}

// ---- Step 2: drawing (and the start of `play`, at the bottom) ----

/// The board as seven lines of text, with no newline after the last. At the start it is:
///
/// ```text
///         5    4    3    2    1
/// +----+----+----+----+----+----+----+
/// |    |  3 |  3 |  3 |  3 |  3 |    |
/// |  0 +----+----+----+----+----+  0 |
/// |    |  3 |  3 |  3 |  3 |  3 |    |
/// +----+----+----+----+----+----+----+
///   P1    1    2    3    4    5   P2
/// ```
pub fn board_text(board: &Board) -> String {
    todo!("step 2: draw {board:?}")
}

// ---- Step 3: input ----

/// The hole that an answer names, or `None` if it is anything but a number from 1 to 5.
pub fn read_hole(answer: &str) -> Option<usize> {
    todo!("step 3: which hole, if any, is {answer:?}?")
}

/// Asks a player for a hole, again and again, until the answer is one.
pub fn ask_hole(player: Player) -> usize {
    todo!("step 3: ask {player:?} for a hole")
}

// ---- Step 4: sowing ----

/// Where the sower's next chip goes after `place`.
///
/// The ring is the sower's five holes, the opponent's five holes, then the sower's store.
pub fn next_place(sower: Player, place: Place) -> Place {
    todo!("step 4: where does {sower:?} go after {place:?}?")
}

/// Adds one chip to a place, changing the board that it is given.
pub fn drop_chip(board: &mut Board, place: Place) {
    todo!("step 4: add a chip to {place:?} of {board:?}")
}

/// The board after a player empties one of their holes, 1 to 5, and drops its chips round the ring.
///
/// If the last chip would land in an empty hole, on either side, it goes to the player's store.
pub fn sow(board: &Board, player: Player, hole: usize) -> Board {
    todo!("step 4: sow hole {hole} for {player:?} on {board:?}")
}

// ---- Step 5: winning ----

/// The player with three or more chips in their store, or `None` if the game goes on.
pub fn winner(board: &Board) -> Option<Player> {
    todo!("step 5: has anybody won on {board:?}?")
}

// ---- The game itself, which grows from step 2 to step 5 ----

/// Plays one game.
///
/// - Step 2: make a board, and print it if `show_board` is true.
/// - Step 3: in a loop, do that printing and then ask for a hole, from each player in turn.
/// - Step 4: sow the hole.
/// - Step 5: when the board has a winner, announce them instead of asking, and stop.
pub fn play(show_board: bool) {
    todo!("step 2: start a game (show_board is {show_board})")
}
