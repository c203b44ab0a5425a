//! How hints, reviews and `solve` put the search's verdicts into words.

use std::fmt::Display;

use super::Prospect::{self, Draw, Loss, Open, Win};
use crate::console::MoveReview;

/// A move that loses is a worse mistake than one that only lets a win slip.
const MISSED_WIN: u32 = 1;
const LOSING_MOVE: u32 = 2;

/// A hint's reason for making the move whose verdict is `best`.
///
/// A player thinks in their own moves, so lengths here count one side's, unlike those of `solve`.
pub(crate) fn reason<Move>(best: Prospect, judged: &[(Move, Prospect)]) -> String {
    let losing = judged.iter().filter(|(_, other)| other.is_loss()).count();
    match best {
        Win(1) => "this wins the game.".to_owned(),
        Win(length) => format!(
            "you can win in {}, whatever your opponent does.",
            moves(length.div_ceil(2))
        ),
        Loss(length) => format!(
            "you are in trouble, but this holds out longest.\n\
             Your opponent can win in {}, but has to see how.",
            moves(length / 2)
        ),
        _ if losing > 0 && losing + 1 == judged.len() => {
            "your only chance: after any other move you can be beaten.".to_owned()
        }
        Open(_) => "the best that the coach found; it cannot see to the end.".to_owned(),
        Draw if losing == 0 => "a safe move.".to_owned(),
        Draw => format!("a safe move; {losing} of the others could cost you the game."),
    }
}

fn moves(count: u32) -> String {
    match count {
        1 => "1 move".to_owned(),
        _ => format!("{count} moves"),
    }
}

/// What a move with the verdict `played` changed, when `better` had the best verdict, `best`.
///
/// A move is called a mistake only if the search proved that it did harm.
pub(crate) fn review(name: String, played: Prospect, better: &str, best: Prospect) -> MoveReview {
    let (comment, severity) = match (best, played) {
        (_, Win(1)) => ("won the game".to_owned(), 0),
        (Win(1), Win(_)) => (format!("kept the win, but {better} won at once"), 0),
        (_, Win(_)) if played != best => (format!("kept the win, but {better} was quicker"), 0),
        (_, Win(_)) => ("kept the win".to_owned(), 0),
        (Win(_), Draw) => (
            format!("turned a win into a draw; {better} won"),
            MISSED_WIN,
        ),
        (_, Draw) => ("kept the draw".to_owned(), 0),
        (Win(_), Open(_)) => (format!("is too deep to judge; {better} won"), 0),
        (_, Open(_)) => ("is too deep to judge".to_owned(), 0),
        (Win(_), Loss(_)) => (
            format!("turned a win into a loss; {better} won"),
            LOSING_MOVE,
        ),
        (Draw, Loss(_)) => (
            format!("turned a draw into a loss; {better} held it"),
            LOSING_MOVE,
        ),
        (Open(_), Loss(_)) => (
            format!("led to a loss; {better} may have held"),
            LOSING_MOVE,
        ),
        (Loss(_), Loss(_)) if played != best => {
            (format!("already lost; {better} lasted longer"), 0)
        }
        (Loss(_), Loss(_)) => ("already lost; no move lasted longer".to_owned(), 0),
    };
    MoveReview::new(name, comment).mistake(severity)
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
