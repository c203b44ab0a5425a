//! Mancala's rules, in the order of the lesson's steps.
//!
//! Each player has a row of five *holes*, numbered 1 to 5 in sowing order, and a *store*. A
//! *place* is a hole or a store. To *sow* is to empty one of your holes and drop its chips one by
//! one around the ring.

/// How many holes each player has.
pub const HOLES: usize = 5;

/// How many chips each hole starts with.
pub const CHIPS_PER_HOLE: u8 = 3;

/// A store with this many chips, or more, wins.
pub const CHIPS_TO_WIN: u8 = 3;

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// Has the bottom row and the left store, and moves first.
    One,
    /// Has the top row and the right store.
    Two,
}

/// Somewhere that a chip can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    /// A player's hole, by its number from 1 to 5.
    Hole(Player, usize),
    /// A player's store.
    Store(Player),
}

/// Where all the chips are. In each list, Player 1 comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    /// Each player's row. Lists count from 0, so hole 1 is at index 0.
    pub holes: [[u8; HOLES]; 2],
    /// Each player's store.
    pub stores: [u8; 2],
}

/// What one move did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sowing {
    /// The board afterwards.
    pub board: Board,
    /// Where each chip went, in order.
    pub path: Vec<Place>,
    /// The empty hole that the last chip would have landed in, if it went to the store instead.
    pub empty_hole: Option<Place>,
}

/// Why a move cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The hole's number is not from 1 to 5.
    #[error("choose a hole from 1 to 5")]
    NoSuchHole,
    /// Somebody has already won.
    #[error("the game is over")]
    GameOver,
    /// The board was made by hand, with more chips than the game has.
    #[error("a board holds at most 30 chips")]
    TooManyChips,
}

// ---- Step 1: the state ----

/// The board at the start: three chips in every hole, and empty stores.
///
/// ```
/// # use parlour::games::mancala::rules::*;
/// assert_eq!(new_board().holes, [[3, 3, 3, 3, 3], [3, 3, 3, 3, 3]]);
/// assert_eq!(new_board().stores, [0, 0]);
/// ```
pub fn new_board() -> Board {
    Board {
        holes: [[CHIPS_PER_HOLE; HOLES]; 2],
        stores: [0, 0],
    }
}

/// The other player, whose turn comes next.
///
/// ```
/// # use parlour::games::mancala::rules::*;
/// assert_eq!(opponent(Player::One), Player::Two);
/// ```
pub fn opponent(player: Player) -> Player {
    match player {
        Player::One => Player::Two,
        Player::Two => Player::One,
    }
}

/// Where a player's row and store are in the board's lists.
///
/// ```
/// # use parlour::games::mancala::rules::*;
/// let board = Board { stores: [1, 2], ..new_board() };
/// assert_eq!(board.stores[side(Player::Two)], 2);
/// ```
pub fn side(player: Player) -> usize {
    match player {
        Player::One => 0,
        Player::Two => 1,
    }
}

/// Whose hole or store this is.
///
/// ```
/// # use parlour::games::mancala::rules::*;
/// assert_eq!(owner(Place::Hole(Player::Two, 4)), Player::Two);
/// ```
pub fn owner(place: Place) -> Player {
    match place {
        Place::Hole(player, _) => player,
        Place::Store(player) => player,
    }
}

/// How many chips are in a place. A hole that does not exist has none.
///
/// ```
/// # use parlour::games::mancala::rules::*;
/// assert_eq!(chips(&new_board(), Place::Hole(Player::One, 5)), 3);
/// assert_eq!(chips(&new_board(), Place::Store(Player::One)), 0);
/// ```
pub fn chips(board: &Board, place: Place) -> u8 {
    match place {
        Place::Hole(player, hole) if is_hole(hole) => board.holes[side(player)][hole - 1],
        Place::Hole(_, _) => 0,
        Place::Store(player) => board.stores[side(player)],
    }
}

fn is_hole(number: usize) -> bool {
    number > 0 && number <= HOLES
}

/// How many chips are on the board. Sowing never changes this.
///
/// ```
/// # use parlour::games::mancala::rules::*;
/// assert_eq!(total_chips(&new_board()), 30);
/// ```
pub fn total_chips(board: &Board) -> u32 {
    let mut total = 0;
    for player in [Player::One, Player::Two] {
        for hole in 1..=HOLES {
            total += chips(board, Place::Hole(player, hole)) as u32;
        }
        total += chips(board, Place::Store(player)) as u32;
    }
    total
}

// ---- Step 2: drawing ----
// `board_text` is in view.rs.

// ---- Step 3: input ----
// `ask_hole` is in dialogue.rs.

/// The hole that a player's answer names.
///
/// ```
/// # use parlour::games::mancala::rules::*;
/// assert_eq!(read_hole("4"), Ok(4));
/// assert_eq!(read_hole("6"), Err(MoveError::NoSuchHole));
/// assert_eq!(read_hole("four"), Err(MoveError::NoSuchHole));
/// ```
pub fn read_hole(answer: &str) -> Result<usize, MoveError> {
    // `parse` also accepts "+4" and "04". Asking for a length of 1 refuses those.
    match answer.parse::<usize>() {
        Ok(number) if is_hole(number) && answer.len() == 1 => Ok(number),
        _ => Err(MoveError::NoSuchHole),
    }
}

// ---- Step 4: sowing ----

/// Where the sower's next chip goes after `place`.
///
/// The ring is your five holes, your opponent's five holes, then your store. Your opponent's
/// store lies between the two rows, and is skipped.
///
/// ```
/// # use parlour::games::mancala::rules::{*, Place::*, Player::*};
/// assert_eq!(next_place(One, Hole(One, 2)), Hole(One, 3));
/// assert_eq!(next_place(One, Hole(One, 5)), Hole(Two, 1));
/// assert_eq!(next_place(One, Hole(Two, 5)), Store(One));
/// assert_eq!(next_place(One, Store(One)), Hole(One, 1));
/// ```
pub fn next_place(sower: Player, place: Place) -> Place {
    match place {
        Place::Hole(player, hole) if hole < HOLES => Place::Hole(player, hole + 1),
        Place::Hole(player, _) if player == sower => Place::Hole(opponent(sower), 1),
        Place::Hole(_, _) => Place::Store(sower),
        Place::Store(player) => Place::Hole(player, 1),
    }
}

fn drop_chip(board: &mut Board, place: Place) {
    match place {
        Place::Hole(player, hole) => board.holes[side(player)][hole - 1] += 1,
        Place::Store(player) => board.stores[side(player)] += 1,
    }
}

/// Makes a move: takes every chip from one of the player's holes and drops them around the ring.
///
/// If the last chip would land in an empty hole, on either side, it goes to the player's store
/// instead. Sowing an empty hole is allowed, and moves nothing.
///
/// ```
/// # use parlour::games::mancala::rules::{*, Place::*, Player::*};
/// let first = sow(&new_board(), One, 4)?;
/// assert_eq!(first.path, [Hole(One, 5), Hole(Two, 1), Hole(Two, 2)]);
/// assert_eq!(first.board.holes, [[3, 3, 3, 0, 4], [4, 4, 3, 3, 3]]);
///
/// // Hole 4 is now empty, so a last chip that reaches it scores.
/// let again = sow(&first.board, One, 1)?;
/// assert_eq!(again.path, [Hole(One, 2), Hole(One, 3), Store(One)]);
/// assert_eq!(again.empty_hole, Some(Hole(One, 4)));
/// # Ok::<(), MoveError>(())
/// ```
pub fn sow(board: &Board, player: Player, hole: usize) -> Result<Sowing, MoveError> {
    if let Some(error) = move_error(board, hole) {
        return Err(error);
    }
    let mut board = *board;
    let mut place = Place::Hole(player, hole);
    let handful = chips(&board, place);
    board.holes[side(player)][hole - 1] = 0;

    let mut path = Vec::new();
    let mut empty_hole = None;
    for chip in 1..=handful {
        place = next_place(player, place);
        if chip == handful && is_empty_hole(&board, place) {
            empty_hole = Some(place);
            place = Place::Store(player);
        }
        drop_chip(&mut board, place);
        path.push(place);
    }
    Ok(Sowing {
        board,
        path,
        empty_hole,
    })
}

fn is_empty_hole(board: &Board, place: Place) -> bool {
    match place {
        Place::Hole(_, _) => chips(board, place) == 0,
        Place::Store(_) => false,
    }
}

/// Why this hole cannot be sown, or `None` if it can.
fn move_error(board: &Board, hole: usize) -> Option<MoveError> {
    if !is_hole(hole) {
        Some(MoveError::NoSuchHole)
    } else if winner(board).is_some() {
        Some(MoveError::GameOver)
    } else if total_chips(board) > total_chips(&new_board()) {
        Some(MoveError::TooManyChips)
    } else {
        None
    }
}

// ---- Step 5: winning ----

/// Who has won, if anybody has.
///
/// One move can score twice, so a store can jump from 2 to 4. That wins too.
///
/// ```
/// # use parlour::games::mancala::rules::*;
/// assert_eq!(winner(&Board { stores: [2, 2], ..new_board() }), None);
/// assert_eq!(winner(&Board { stores: [3, 2], ..new_board() }), Some(Player::One));
/// assert_eq!(winner(&Board { stores: [0, 4], ..new_board() }), Some(Player::Two));
/// ```
pub fn winner(board: &Board) -> Option<Player> {
    if chips(board, Place::Store(Player::One)) >= CHIPS_TO_WIN {
        Some(Player::One)
    } else if chips(board, Place::Store(Player::Two)) >= CHIPS_TO_WIN {
        Some(Player::Two)
    } else {
        None
    }
}
