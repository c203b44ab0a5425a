//! The coach from positions that only `--from` reaches.

use std::collections::HashMap;

use parlour::games::Dice;
use parlour::games::mancala::Mancala;
use parlour::games::mancala::rules::{self, Board, Player};
use parlour::games::pebble::{self, Pebble};
use pretty_assertions::assert_eq;

use crate::backward::Solution;
use crate::driver::{hint_after, outcomes_from, play, script};

/// Options are split at spaces, and a position may have tabs instead.
fn from(parts: &[&[u8]], mover: &str) -> String {
    let part = |numbers: &&[u8]| Vec::from_iter(numbers.iter().map(u8::to_string)).join("\t");
    let parts: Vec<String> = parts.iter().map(part).collect();
    format!("--from {}/{mover}", parts.join("/"))
}

fn mancala_from(board: &Board, mover: Player) -> String {
    let parts = [&board.holes[0][..], &board.holes[1], &board.stores];
    from(&parts, &(rules::side(mover) + 1).to_string())
}

/// A few piles, so that rows are often empty.
fn random_position(dice: &mut Dice, in_holes: usize) -> (Board, Player) {
    let stores = [0, 1].map(|_| dice.below(3) as u8);
    let mut board = Board {
        holes: [[0; 5]; 2],
        stores,
    };
    let (first, piles) = (dice.below(10), 1 + dice.below(10));
    for _ in 0..in_holes {
        let pile = (first + dice.below(piles)) % 10;
        board.holes[pile / 5][pile % 5] += 1;
    }
    (board, [Player::One, Player::Two][dice.below(2)])
}

fn successors((board, mover): (Board, Player)) -> [(Board, Player); 5] {
    let next = |hole| rules::sow(&board, mover, hole).unwrap().board;
    [1, 2, 3, 4, 5].map(|hole| (next(hole), rules::opponent(mover)))
}

/// How long each forced game from `start` lasts, worked backwards from every finished one. The
/// player to move wins on an odd length.
fn forced_lengths(start: (Board, Player)) -> HashMap<(Board, Player), u32> {
    let (mut lengths, mut open, mut waiting) = (HashMap::new(), HashMap::new(), vec![start]);
    while let Some(position) = waiting.pop() {
        if rules::winner(&position.0).is_some() {
            lengths.insert(position, 0);
        } else {
            open.entry(position).or_insert_with(|| {
                waiting.extend(successors(position));
                successors(position)
            });
        }
    }
    for length in 1.. {
        let is_settled = |next: &[_; 5]| match next.map(|next| lengths.get(&next)) {
            known if length % 2 == 1 => known.contains(&Some(&(length - 1))),
            known => known.iter().all(|next| next.is_some_and(|n| n % 2 == 1)),
        };
        let settled: Vec<_> = open.extract_if(|_, next| is_settled(next)).collect();
        if settled.is_empty() {
            break;
        }
        lengths.extend(settled.into_iter().map(|(position, _)| (position, length)));
    }
    lengths
}

/// What `solve` should say of a move after which the game lasts this much longer.
fn outcome(rest: Option<u32>) -> String {
    match rest {
        None => "draws".to_owned(),
        Some(0) => "wins at once".to_owned(),
        Some(rest) if rest % 2 == 0 => format!("wins in {} moves", rest + 1),
        Some(rest) => format!("loses in {} moves", rest + 1),
    }
}

#[test]
fn solve_is_exact_with_few_chips() {
    for seed in 0..140 {
        let (board, mover) = random_position(&mut Dice::new(seed, 0), seed as usize % 7);
        let lengths = forced_lengths((board, mover));
        let expected = successors((board, mover)).map(|next| outcome(lengths.get(&next).copied()));
        let options = mancala_from(&board, mover);
        assert_eq!(outcomes_from(&Mancala, &options, ""), expected, "{options}");
    }
}

#[test]
fn every_computer_moves_with_any_number_of_chips() {
    for in_holes in 0..=26 {
        let (board, _) = random_position(&mut Dice::new(1, in_holes), in_holes);
        for computer in ["easy", "medium", "best"] {
            let options = format!(
                "--computer {computer} {}",
                mancala_from(&board, Player::Two)
            );
            assert_eq!(
                play(&Mancala, &options, script("", |_| {})).choices.len(),
                1
            );
        }
    }
}

#[test]
fn a_hint_says_when_there_is_nothing_to_sow() {
    let options = from(&[&[0; 5], &[1, 0, 0, 0, 0], &[0, 2]], "1");
    assert_eq!(
        hint_after(&Mancala, &options, ""),
        "Hole 1: you are in trouble, but this holds out longest.\n\
         Your opponent can win in 1 move, but has to see how.\n\
         There is nothing to sow, so any hole passes the turn."
    );
}

#[test]
fn solve_is_exact_from_every_position_of_one_row() {
    use pebble::rules::{Player, legal_moves, make_move, opponent};
    let solution = Solution::new(1);
    solution.for_each_board(|board| {
        for mover in [Player::X, Player::O] {
            let rest = |chosen| {
                let after = make_move(board, mover, chosen).unwrap();
                outcome(
                    solution
                        .forced_win(&after, opponent(mover))
                        .map(|win| win.1),
                )
            };
            let expected: Vec<String> = legal_moves(board, mover).into_iter().map(rest).collect();
            if !expected.is_empty() {
                let dishes = [board[0].x, board[0].o].map(|dish| dish as u8 + 1);
                let options = from(&[&dishes], &mover.to_string());
                assert_eq!(
                    outcomes_from(&Pebble, &options, "false"),
                    expected,
                    "{options}"
                );
            }
        }
    });
}
