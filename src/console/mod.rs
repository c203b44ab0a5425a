//! How a game talks to whoever is playing it.
//!
//! A game's dialogue is an ordinary loop that calls [`Console::say`] and [`Console::ask`]. The
//! pipe, the REPL, saved games and the grader are all that one loop behind different consoles.
//!
//! ```
//! use parlour::console::{Console, Plain, Question, Stop};
//!
//! fn choose_snack(console: &mut dyn Console) -> Result<(), Stop> {
//!     let fruit = console.ask(&Question::new("Fruit: "))?;
//!     console.say(&format!("One {fruit}."))
//! }
//!
//! let mut printed = Vec::new();
//! choose_snack(&mut Plain::new(" Pear\n".as_bytes(), &mut printed))?;
//! assert_eq!(printed, b"Fruit: One pear.\n");
//! # Ok::<(), Stop>(())
//! ```

mod plain;
mod question;
mod review;
mod view;

use std::fmt::Display;
use std::io;

pub use plain::Plain;
#[cfg(feature = "app")]
pub(crate) use plain::{MAX_ANSWER_BYTES, tidy_answer};
#[cfg(feature = "app")]
pub(crate) use question::Entry;
pub use question::{Hint, Question};
pub use review::MoveReview;
#[cfg(feature = "app")]
pub(crate) use view::{Button, Shape};
pub use view::{Colour, Picture, View};

/// Why a dialogue ended before its game did. Pass it on with `?`.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Stop {
    /// A question was asked, and there are no more answers.
    #[error("the input ended before the game did")]
    EndOfInput,
    /// The console wants control back, for example to undo a move.
    #[error("the game was interrupted")]
    Interrupted,
    /// Reading or printing failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// The other end of a game's dialogue.
///
/// [`say`](Self::say), [`ask`](Self::ask) and [`clear`](Self::clear) are the dialogue itself. The
/// other methods offer extras, which a console is free to ignore.
pub trait Console {
    /// Prints `text` and ends the line.
    fn say(&mut self, text: &str) -> Result<(), Stop>;

    /// Asks a question and returns the answer, trimmed and in lower case.
    ///
    /// The answer may be anything at all: checking it is the game's job.
    fn ask(&mut self, question: &Question) -> Result<String, Stop>;

    /// Hides everything printed so far, here by scrolling it away with 100 newlines.
    fn clear(&mut self) -> Result<(), Stop> {
        self.say(&"\n".repeat(99))
    }

    /// Offers a board that is not part of the dialogue, such as a picture for a window.
    fn show(&mut self, _view: &View) -> Result<(), Stop> {
        Ok(())
    }

    /// Reports that the last answer changed nothing, and why. The game then asks again.
    fn refuse(&mut self, _reason: &str) -> Result<(), Stop> {
        Ok(())
    }

    /// Offers the reasons behind the move just made, for the REPL's `:why`.
    fn explain(&mut self, _reasons: &str) {}

    /// Offers a judgement of the move just made, for the REPL's `:review`.
    ///
    /// `judge` runs only if the player asks, and never for a move of the computer's.
    fn offer_review(&mut self, _judge: &dyn Fn() -> MoveReview) {}

    /// Returns the index in `moves` of the computer's move: normally whatever `think` returns.
    ///
    /// A console that is replaying a saved game returns the recorded move instead. Games call
    /// this through [`computer_move`].
    fn choose(&mut self, _moves: &[String], think: &dyn Fn() -> usize) -> Result<usize, Stop> {
        Ok(think())
    }
}

/// Lets the computer pick one of `moves`, in a way that `:undo` and `:save` can replay.
///
/// A saved game records the move as it is displayed, so each should look different. If there are
/// no moves, or `think` returns something else, the dialogue stops with [`Stop::Interrupted`].
///
/// ```
/// use parlour::console::{Plain, computer_move};
///
/// let mut console = Plain::new(std::io::empty(), std::io::sink());
/// assert_eq!(computer_move(&mut console, &[1, 2, 3], || 2)?, 2);
/// # Ok::<(), parlour::console::Stop>(())
/// ```
pub fn computer_move<Move: Clone + Display + PartialEq>(
    console: &mut dyn Console,
    moves: &[Move],
    think: impl Fn() -> Move,
) -> Result<Move, Stop> {
    let names: Vec<String> = moves.iter().map(Move::to_string).collect();
    let index = console.choose(&names, &|| {
        let chosen = think();
        moves.iter().take_while(|other| **other != chosen).count()
    })?;
    moves.get(index).cloned().ok_or(Stop::Interrupted)
}
