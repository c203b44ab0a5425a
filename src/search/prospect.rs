//! What a move leads to with best play.

use std::fmt::{self, Display};

/// The outcome of a move for the player who makes it. A length counts both players' moves,
/// starting with this one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Prospect {
    Win(u32),
    /// Neither player can ever force a win.
    Draw,
    /// Neither player can force a win within this length, which is as far as the search saw.
    Open(u32),
    Loss(u32),
}

impl Prospect {
    pub(super) fn is_proven(self) -> bool {
        !matches!(self, Prospect::Open(_))
    }

    pub(crate) fn is_loss(self) -> bool {
        matches!(self, Prospect::Loss(_))
    }

    /// Higher is better: win soon, be safe rather than hopeful, and lose late.
    fn merit(self) -> (u8, i64) {
        match self {
            Prospect::Win(length) => (3, -i64::from(length)),
            Prospect::Draw => (2, 0),
            Prospect::Open(_) => (1, 0),
            Prospect::Loss(length) => (0, length.into()),
        }
    }
}

/// The moves with the best verdict. `promise` breaks ties, and higher is better.
pub(crate) fn best_of<Move: Copy, Promise: Ord>(
    judged: &[(Move, Prospect)],
    promise: impl Fn(Move) -> Promise,
) -> Vec<(Move, Prospect)> {
    let soundest = all_highest(judged, |(_, verdict)| verdict.merit());
    all_highest(&soundest, |(tied, _)| promise(tied))
}

fn all_highest<Item: Copy, Key: Ord>(items: &[Item], key: impl Fn(Item) -> Key) -> Vec<Item> {
    let keys: Vec<Key> = items.iter().map(|&item| key(item)).collect();
    let highest = keys.iter().max();
    let winners = (items.iter().zip(&keys)).filter(|(_, key)| Some(*key) == highest);
    winners.map(|(&item, _)| item).collect()
}

/// The verdict on one of the judged moves.
pub(crate) fn verdict_on<Move: PartialEq>(chosen: Move, judged: &[(Move, Prospect)]) -> Prospect {
    let found = judged.iter().find(|(each, _)| *each == chosen);
    found.expect("every legal move is judged").1
}

impl Display for Prospect {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Prospect::Win(1) => write!(formatter, "wins at once"),
            Prospect::Win(length) => write!(formatter, "wins in {length} moves"),
            Prospect::Draw => write!(formatter, "draws"),
            Prospect::Open(length) => {
                write!(formatter, "not proven: no forced win within {length} moves")
            }
            Prospect::Loss(length) => write!(formatter, "loses in {length} moves"),
        }
    }
}
