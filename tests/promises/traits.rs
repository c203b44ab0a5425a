//! The traits that each public type has. The compiler does the checking.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io;
use std::panic::{RefUnwindSafe, UnwindSafe};

use parlour::console::{Console, Hint, Picture, Plain, Question, Stop, View};
use parlour::games::{Dice, Game, OptionError, Options, Setting, mancala, pebble, pica_centro};

/// What plain data has without asking, and can lose through a private field.
trait Data: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static {}
impl<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static> Data for T {}

macro_rules! have {
    ($($type:ty),+ => $($bounds:tt)+) => {
        const _: () = {
            const fn has<T: ?Sized + $($bounds)+>() {}
            $(has::<$type>();)+
        };
    };
}

have!(Hint, Picture, View => Data + PartialEq);
have!(Plain<&'static [u8], Vec<u8>> => Console + Debug + Send + Sync + Unpin + UnwindSafe);
have!(Question<'static> => Unpin);
have!(Stop => Error + From<io::Error> + Send + Sync + Unpin + 'static);

have!(Dice => Data);
have!(dyn Game => Sync);
have!(OptionError => Data + Eq + Error);
have!(Options => Data + Eq + Default);
have!(Setting => Data + Copy + Eq + Display);
have!(mancala::Mancala, pebble::Pebble, pica_centro::PicaCentro => Data + Copy + Game);

have!(mancala::rules::Board, mancala::rules::Place => Data + Copy + Eq + Hash);
have!(mancala::rules::MoveError => Data + Copy + Eq + Error);
have!(mancala::rules::Player => Data + Copy + Eq + Hash + Display);
have!(mancala::rules::Sowing => Data + Eq);

have!(pebble::rules::Direction, pebble::rules::Move => Data + Copy + Eq + Hash + Display);
have!(pebble::rules::MoveError => Data + Copy + Eq + Error);
have!(pebble::rules::Player => Data + Copy + Eq + Hash + Display);
have!(pebble::rules::Row => Data + Copy + Eq + Hash);

have!(pica_centro::rules::Mark, pica_centro::rules::Outcome => Data + Copy + Eq + Hash);
have!(pica_centro::rules::NotADigit => Data + Copy + Eq + Error);
have!(pica_centro::rules::Scoring => Data + Copy + Eq + Hash + Default);
