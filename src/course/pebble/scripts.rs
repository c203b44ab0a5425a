//! Generated games for two people. Each goes by the shortest way to the moves that it tests.

use std::collections::{HashSet, VecDeque};

use super::model::Event::{self, *};
use super::model::{event, is_across, letter};
use crate::course::marking::Script;
use crate::games::Dice;
use crate::games::pebble::rules::Player::{O, X};
use crate::games::pebble::rules::{self, Direction, Move, Player, Row};

/// A name, the number of rows, and who is to do what in which row.
type Aim = (&'static str, usize, &'static [(Player, Event, usize)]);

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
            (X, MeetsOwnEnd, 2),
            (O, MeetsOwnEnd, 1),
            (O, MeetsFarEnd, 2),
            (X, MeetsFarEnd, 1),
        ],
    ),
    (
        "Hops with no dish to land in",
        2,
        &[
            (X, CannotHop, 1),
            (O, CannotHopBack, 1),
            (O, CannotHop, 2),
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

pub(super) fn generate(seed: u64) -> Vec<Script> {
    let mut dice = Dice::new(seed, 0);
    let aimed = AIMS.iter().map(|&(name, rows, events)| {
        let mut game = Game::new(rows);
        let opening = [
            (X, StepsOn, 1 + dice.below(rows)),
            (O, StepsOn, 1 + dice.below(rows)),
        ];
        let opening = &opening[..if rows > 2 && events.len() < 3 { 2 } else { 0 }];
        for &(player, event, row) in opening.iter().chain(events) {
            game = game.reach(player, event, row, &mut dice);
        }
        Script::new(name, game.answers.split(','))
    });
    let invalid = INVALID
        .iter()
        .map(|(name, answers)| Script::new(name, answers.split(',')));
    aimed.chain(invalid).collect()
}

#[derive(Clone)]
struct Game {
    board: Vec<Row>,
    to_move: Player,
    /// Separated by commas.
    answers: String,
}

impl Game {
    fn new(rows: usize) -> Self {
        Game {
            board: rules::new_board(rows).unwrap_or_default(),
            to_move: X,
            answers: format!("{rows},false"),
        }
    }

    /// The game after a move. A blocked one is followed by the other direction, which never is.
    fn after(&self, chosen: Move) -> Option<Self> {
        let mut game = self.clone();
        game.answers += &format!(",{}", chosen.row);
        for direction in [chosen.direction, reverse(chosen.direction)] {
            game.answers.extend([",", letter(direction)]);
            if let Ok(board) = rules::make_move(
                &game.board,
                game.to_move,
                Move {
                    direction,
                    ..chosen
                },
            ) {
                game.board = board;
                game.to_move = rules::opponent(game.to_move);
                return Some(game);
            }
        }
        None
    }

    /// Plays on, in this row and a spare one, until the player has made such a move.
    fn reach(self, player: Player, wanted: Event, row: usize, dice: &mut Dice) -> Self {
        let spare = if row == 1 { 2 } else { 1 };
        let crossed = |game: &Game| {
            game.board
                .iter()
                .filter(|row| is_across(**row, player))
                .count()
        };
        let crossed_before = crossed(&self);
        let mut seen = HashSet::new();
        let mut queue = VecDeque::from([self]);
        while let Some(game) = queue.pop_front() {
            let mut moves = [row, spare]
                .map(|row| {
                    [Direction::Left, Direction::Right].map(|direction| Move { row, direction })
                })
                .concat();
            moves.rotate_left(dice.below(4));
            for chosen in moves {
                let before = game.board[chosen.row - 1];
                let is_wanted = (game.to_move, chosen.row) == (player, row)
                    && event(before, player, chosen.direction) == wanted;
                if !is_wanted && rules::move_pebble(before, game.to_move, chosen.direction).is_err()
                {
                    continue;
                }
                // A way to win that sends nobody home shows winning even where sending home is wrong.
                let sends_home = [Hops, HopsBack, HopsOntoOwnHome].contains(&event(
                    before,
                    game.to_move,
                    chosen.direction,
                ));
                if sends_home && [Arrives, HopsOntoTheirHome].contains(&wanted) {
                    continue;
                }
                let Some(next) = game.after(chosen) else {
                    continue;
                };
                // A pebble that has crossed must stay there, or the game could never be won.
                let keeps_ground = ![Arrives, HopsOntoTheirHome].contains(&wanted)
                    || crossed(&next) > crossed_before;
                if is_wanted && keeps_ground {
                    return next;
                }
                if rules::winner(&next.board).is_none()
                    && seen.insert((next.board.clone(), next.to_move))
                {
                    queue.push_back(next);
                }
            }
        }
        unreachable!("two players who work together can reach any position")
    }
}

fn reverse(direction: Direction) -> Direction {
    match direction {
        Direction::Left => Direction::Right,
        Direction::Right => Direction::Left,
    }
}
