//! What a move leads to with best play, and how hints and `solve` put it.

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

/// Why a move with the verdict `best` is the one to make, and whether that is proven.
/// `noun` is what the game calls a move.
pub(crate) fn reason<Move>(best: Prospect, judged: &[(Move, Prospect)], noun: &str) -> String {
    let losing = judged.iter().filter(|(_, other)| other.is_loss()).count();
    let all = judged.len();
    match best {
        Prospect::Win(1) => "wins at once (proven)".to_owned(),
        Prospect::Win(length) => {
            format!("wins by force in {length} moves, counting both players' (proven)")
        }
        Prospect::Loss(length) => {
            format!("every {noun} loses, and this lasts longest: {length} moves (proven)")
        }
        _ if losing > 0 && losing + 1 == all => {
            format!("every other {noun} loses by force (proven)")
        }
        Prospect::Open(length) => {
            format!("safe for {length} moves at least (the best found, not proven)")
        }
        Prospect::Draw if !judged.iter().all(|(_, other)| other.is_proven()) => {
            "keeps the draw (proven), and no win was found".to_owned()
        }
        Prospect::Draw if losing == 0 => format!("keeps the draw, and no {noun} wins (proven)"),
        Prospect::Draw => {
            format!("keeps the draw; none wins, and {losing} of the {all} would lose (proven)")
        }
    }
}

/// What `solve` prints: each move with its outcome.
pub(crate) fn table<Move: Copy>(
    mover: impl Display,
    judged: &[(Move, Prospect)],
    name: impl Fn(Move) -> String,
) -> String {
    let width = judged.iter().map(|&(each, _)| name(each).len()).max();
    let width = width.unwrap_or_default();
    let mut text = format!("{mover} to move. With best play, counting both players' moves:");
    for &(each, verdict) in judged {
        text += &format!("\n  {:width$}  {verdict}", name(each));
    }
    text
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
