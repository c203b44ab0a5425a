//! Generated games for two people. Each goes by the shortest way to the moves that it tests.

use std::collections::{HashSet, VecDeque};

use super::faults::BLOCKED_LOSES_TURN;
use super::model::MoveKind::{self, *};
use super::model::{PLAYERS, crossed, first_player, is_over, letter, make_move, move_kind};
use crate::course::marking::{Fault, Script};
use crate::games::Dice;
use crate::games::pebble::rules::Direction::{Left, Right};
use crate::games::pebble::rules::Player::{O, X};
use crate::games::pebble::rules::{self, Move, Player, Row};

/// A name, the number of rows, and who is to do what in which row. O's blocked moves come
/// first, since the AI is judged only on moves that are seen to work.
type Aim = (&'static str, usize, &'static [(Player, MoveKind, usize)]);

const AIMS: &[Aim] = &[
    ("Both players hop", 3, &[(O, Hops, 3), (X, Hops, 2)]),
    (
        "A hop onto X's home, and one backwards",
        2,
        &[(O, HopsOntoTheirHome, 1), (X, HopsOntoOwnHome, 1)],
    ),
    (
        "Hops backwards in mid-row",
        2,
        &[(O, HopsBack, 2), (X, HopsBack, 1)],
    ),
    (
        "The ends of a row",
        2,
        &[
            (O, MeetsOwnEnd, 1),
            (O, MeetsFarEnd, 2),
            (X, MeetsOwnEnd, 1),
            (X, MeetsFarEnd, 1),
        ],
    ),
    (
        "Hops with no dish to land in",
        2,
        &[
            (O, CannotHop, 2),
            (X, CannotHop, 1),
            (O, CannotHopBack, 1),
            (X, CannotHopBack, 2),
        ],
    ),
    ("O wins", 2, &[(O, Arrives, 2), (O, HopsOntoTheirHome, 1)]),
    (
        "X wins on three rows",
        3,
        &[(X, Arrives, 3), (X, Arrives, 1), (X, Arrives, 2)],
    ),
    (
        "Ten rows",
        10,
        &[
            (X, StepsOn, 10),
            (O, StepsOn, 9),
            (X, StepsBack, 10),
            (O, StepsBack, 9),
        ],
    ),
];

/// Each game's name, and its answers.
const INVALID: &[(&str, &str)] = &[
    (
        "Numbers that are not rows",
        "-1,25,3,false,0,3,R,-2,4,1,L,10,2,R",
    ),
    (
        "Words in mid-game",
        "2.5,2,cat,what,false,1,R,x,2,U,L,,2,,R",
    ),
];

/// The games that have answers which must be refused.
pub(super) fn invalid() -> impl Iterator<Item = Script> {
    (INVALID.iter()).map(|(name, answers)| Script::new(name, answers.split(',')))
}

/// Games that start from the first rows of this board. Faults may put some aims out of reach.
pub(super) fn aimed(opening: &[Row], faults: &[Fault], seed: u64) -> Vec<Script> {
    let mut dice = Dice::new(seed, 0);
    let script = |&(name, rows, wanted_moves): &Aim| {
        let mut game = PlannedGame {
            faults,
            board: opening.get(..rows)?.to_vec(),
            to_move: first_player(faults),
            answers: format!("{rows},false"),
        };
        let steps = PLAYERS.map(|player| (player, StepsOn, 1 + dice.below(rows)));
        // A short aim on a larger board starts with a step by each player, so that the seed varies it.
        let steps = if rows > 2 && wanted_moves.len() < 3 {
            &steps[..]
        } else {
            &[]
        };
        for &(player, move_kind, row) in steps.iter().chain(wanted_moves) {
            game = game
                .reach(player, move_kind, row, &mut dice)
                .unwrap_or(game);
        }
        Some(Script::new(name, game.answers.split(',')))
    };
    AIMS.iter().filter_map(script).collect()
}

/// A game that is being made up: its answers so far, and the position that they lead to.
#[derive(Clone)]
struct PlannedGame<'a> {
    faults: &'a [Fault],
    board: Vec<Row>,
    to_move: Player,
    /// Separated by commas.
    answers: String,
}

impl PlannedGame<'_> {
    fn try_move(&self, chosen: Move) -> Option<Vec<Row>> {
        make_move(&self.board, self.to_move, chosen, self.faults)
    }

    /// The game after a move. A blocked one is followed by the other direction.
    fn after(&self, mut chosen: Move) -> Option<Self> {
        let mut answers = format!(
            "{},{},{}",
            self.answers,
            chosen.row,
            letter(chosen.direction)
        );
        let board = match self.try_move(chosen) {
            Some(board) => board,
            None if self.faults.contains(&BLOCKED_LOSES_TURN) => self.board.clone(),
            None => {
                chosen.direction = if chosen.direction == Left {
                    Right
                } else {
                    Left
                };
                answers.extend([",", letter(chosen.direction)]);
                self.try_move(chosen)?
            }
        };
        let to_move = rules::opponent(self.to_move);
        Some(PlannedGame {
            board,
            to_move,
            answers,
            ..*self
        })
    }

    /// Plays on, in this row and a spare one, until the player has made such a move. The search is
    /// breadth-first, so the way is a shortest one.
    fn reach(&self, player: Player, wanted: MoveKind, row: usize, dice: &mut Dice) -> Option<Self> {
        let spare = if row == 1 { 2 } else { 1 };
        let is_crossing = [Arrives, HopsOntoTheirHome].contains(&wanted);
        let mut seen = HashSet::new();
        let mut queue = VecDeque::from([self.clone()]);
        while let Some(game) = queue.pop_front() {
            if is_over(&game.board, self.faults) {
                continue;
            }
            let both_ways = |row| [Left, Right].map(|direction| Move { row, direction });
            let mut moves = [row, spare].map(both_ways).concat();
            moves.rotate_left(dice.below(4));
            for chosen in moves {
                let move_kind =
                    move_kind(game.board[chosen.row - 1], game.to_move, chosen.direction);
                let is_wanted = (game.to_move, chosen.row, move_kind) == (player, row, wanted);
                // A way to win that sends nobody home shows winning even where sending home is wrong.
                let is_risky =
                    is_crossing && [Hops, HopsBack, HopsOntoOwnHome].contains(&move_kind);
                let is_allowed = !is_risky && (is_wanted || game.try_move(chosen).is_some());
                let Some(next) = is_allowed.then(|| game.after(chosen)).flatten() else {
                    continue;
                };
                // A pebble that has crossed must stay there, or the game could never be won.
                let gains = crossed(&next.board, player) > crossed(&self.board, player);
                if is_wanted && (gains || !is_crossing) {
                    return Some(next);
                }
                if seen.insert((next.board.clone(), next.to_move)) {
                    queue.push_back(next);
                }
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn by_the_right_rules_every_aim_is_reached() {
        for seed in 0..20 {
            let scripts = aimed(&rules::new_board(10).unwrap(), &[], seed);
            for (script, &(name, rows, aims)) in scripts.iter().zip(AIMS) {
                let (mut board, mut player) = (rules::new_board(rows).unwrap(), X);
                let (mut row, mut made) = (0, Vec::new());
                for answer in &script.answers[2..] {
                    let Some(direction) = super::super::replies::direction(answer) else {
                        row = answer.parse().unwrap();
                        continue;
                    };
                    made.push((player, move_kind(board[row - 1], player, direction), row));
                    if let Ok(after) = rules::make_move(&board, player, Move { row, direction }) {
                        (board, player) = (after, rules::opponent(player));
                    }
                }
                assert!(aims.iter().all(|aim| made.contains(aim)), "{name}, {seed}");
                assert_eq!(
                    rules::winner(&board).is_some(),
                    name.contains("wins"),
                    "{name}"
                );
            }
        }
    }
}
