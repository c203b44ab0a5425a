//! Three first-year programming assignments as a small library: [Mancala](games::mancala), the
//! [pebble game](games::pebble) and [Pica Centro](games::pica_centro).
//!
//! Each game's rules are plain functions, one for each step of the assignment:
//!
//! ```
//! use parlour::games::mancala::rules::{Player, new_board, sow};
//!
//! let sowing = sow(&new_board(), Player::One, 4)?;
//! assert_eq!(sowing.board.holes, [[3, 3, 3, 0, 4], [4, 4, 3, 3, 3]]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A move that breaks the rules is an error value, never a panic:
//!
//! ```
//! use parlour::games::pebble::rules::{Direction, MoveError, Player, move_pebble, new_board};
//!
//! let row = new_board(1)?[0];
//! assert_eq!(move_pebble(row, Player::X, Direction::Left), Err(MoveError::OffTheEnd));
//! # Ok::<(), MoveError>(())
//! ```
//!
//! A whole game is a dialogue with any [`Console`](console::Console):
//!
//! ```
//! use parlour::console::Plain;
//! use parlour::games::{Game, Options, pica_centro::PicaCentro};
//!
//! let typed = "1\n5\n8\n\n1\n5\n8\n";
//! let mut printed = Vec::new();
//! PicaCentro.play(&Options::default(), &mut Plain::new(typed.as_bytes(), &mut printed))?;
//! assert!(printed.ends_with(b"VICTORY!  The secret number was: 1 5 8\n"));
//! # Ok::<(), parlour::console::Stop>(())
//! ```
//!
//! New to programming? Start with the [`lessons`]. The default feature, `app`, adds `run`, which
//! is the `parlour` command; without it you get only the rules and dialogues.

#![deny(missing_docs)]

pub mod console;
pub mod games;
pub mod lessons;
mod options;
mod search;

#[cfg(feature = "app")]
mod course;
#[cfg(feature = "app")]
mod files;
#[cfg(feature = "app")]
mod front;
#[cfg(feature = "app")]
mod grade;
#[cfg(feature = "app")]
mod session;
#[cfg(feature = "app")]
mod text;
#[cfg(feature = "app")]
mod transcript;

#[cfg(feature = "app")]
pub use front::run;
