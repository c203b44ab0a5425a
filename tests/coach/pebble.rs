//! The pebble coach against a backward analysis of every position.

use std::collections::{HashSet, VecDeque};

use parlour::games::pebble::Pebble;
use parlour::games::pebble::rules::{self, Player};
use pretty_assertions::assert_eq;

use crate::backward::Solution;
use crate::driver::outcomes_after;
use crate::race;

#[test]
fn one_to_four_rows_are_draws() {
    for (rows, positions) in [(1, 60), (2, 2_520), (3, 141_120), (4, 10_160_640)] {
        let solution = Solution::new(rows);
        assert_eq!(solution.positions(), positions);
        let start = rules::new_board(rows).unwrap();
        assert_eq!(solution.forced_win(&start, Player::X), None);
        let outcomes = outcomes_after(&Pebble, &format!("{rows} false"));
        assert_eq!(outcomes, vec!["draws"; rows]);
    }
}

fn assert_the_race_rule_is_exact(rows: usize) {
    let solution = Solution::new(rows);
    let mut wins = 0;
    solution.for_each_board(|board| {
        if rules::winner(board).is_none() {
            for mover in [Player::X, Player::O] {
                let expected = solution.forced_win(board, mover);
                assert_eq!(
                    race::forced_win(board, mover),
                    expected,
                    "{mover} {board:?}"
                );
                wins += usize::from(expected.is_some());
            }
        }
    });
    assert!(wins > 0);
}

#[test]
fn the_race_rule_is_exact_on_two_to_four_rows() {
    (2..=4).for_each(assert_the_race_rule_is_exact);
}

#[test]
fn solve_is_exact_in_every_reachable_position_of_one_and_two_rows() {
    for rows in [1, 2] {
        let solution = Solution::new(rows);
        let start = (rules::new_board(rows).unwrap(), Player::X);
        let mut seen = HashSet::from([start.clone()]);
        let mut waiting = VecDeque::from([(start, format!("{rows} false"))]);
        while let Some(((board, mover), answers)) = waiting.pop_front() {
            let mut expected = Vec::new();
            for chosen in rules::legal_moves(&board, mover) {
                let after = rules::make_move(&board, mover, chosen).unwrap();
                let other = rules::opponent(mover);
                expected.push(match solution.forced_win(&after, other) {
                    None => "draws".to_owned(),
                    Some((_, 0)) => "wins at once".to_owned(),
                    Some((winner, n)) if winner == mover => format!("wins in {} moves", n + 1),
                    Some((_, n)) => format!("loses in {} moves", n + 1),
                });
                if rules::winner(&after).is_none() && seen.insert((after.clone(), other)) {
                    let turn = chosen.to_string();
                    let (row, way) = turn.split_at(1);
                    let row = if rows == 1 { "" } else { row };
                    waiting.push_back(((after, other), format!("{answers} {row} {way}")));
                }
            }
            assert_eq!(outcomes_after(&Pebble, &answers), expected, "{answers}");
        }
        assert!(seen.len() > solution.positions() / 4, "{}", seen.len());
    }
}
