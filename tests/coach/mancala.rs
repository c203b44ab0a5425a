//! The Mancala coach against the known openings, and against a plain search on the rules.

use std::collections::{HashMap, HashSet};

use parlour::games::Dice;
use parlour::games::mancala::Mancala;
use parlour::games::mancala::rules::{self, Board, Player};
use pretty_assertions::assert_eq;

use crate::driver::{outcomes_after, play_choosing, script};

/// Player 1's opening, and the move on which Player 2 then wins with best play.
const LOSING_OPENINGS: [(usize, usize); 3] = [(1, 12), (2, 8), (3, 14)];

/// Minimax to a fixed depth, sharing nothing with the coach but the rules.
#[derive(Default)]
struct Minimax(HashMap<(Board, Player, Player, usize), bool>);

impl Minimax {
    fn can_force(&mut self, winner: Player, board: Board, mover: Player, moves: usize) -> bool {
        if moves == 0 || rules::winner(&board).is_some() {
            return rules::winner(&board) == Some(winner);
        }
        let key = (board, mover, winner, moves);
        if let Some(&known) = self.0.get(&key) {
            return known;
        }
        let mut boards = [1, 2, 3, 4, 5].map(|hole| rules::sow(&board, mover, hole).unwrap().board);
        // Scoring and then passing first keeps the search small.
        boards.sort_by_key(|next| (9 - next.stores[rules::side(mover)], *next != board));
        let mut forces =
            |next: &Board| self.can_force(winner, *next, rules::opponent(mover), moves - 1);
        let result = match mover == winner {
            true => boards.iter().any(&mut forces),
            false => boards.iter().all(&mut forces),
        };
        self.0.insert(key, result);
        result
    }

    /// The outcome of a move in the words of `solve`, if it is forced within `horizon` moves.
    fn outcome(
        &mut self,
        board: Board,
        mover: Player,
        hole: usize,
        horizon: usize,
    ) -> Option<String> {
        let (next, other) = (
            rules::sow(&board, mover, hole).unwrap().board,
            rules::opponent(mover),
        );
        (1..=horizon).find_map(|length| match length {
            1 if rules::winner(&next).is_some() => Some("wins at once".to_owned()),
            _ if self.can_force(mover, next, other, length - 1) => {
                Some(format!("wins in {length} moves"))
            }
            _ if self.can_force(other, next, other, length - 1) => {
                Some(format!("loses in {length} moves"))
            }
            _ => None,
        })
    }
}

#[test]
fn solve_finds_the_known_openings() {
    let losses = LOSING_OPENINGS.map(|(_, length)| format!("loses in {length} moves"));
    let outcomes = outcomes_after(&Mancala, "");
    assert_eq!(outcomes[..3], losses);
    assert_eq!(outcomes[3..], ["draws", "draws"]);
}

#[test]
#[ignore = "slow: searches 61 moves deep with no short cuts"]
fn plain_minimax_finds_no_win_within_61_moves_of_holes_4_and_5() {
    for hole in [4, 5] {
        let board = rules::sow(&rules::new_board(), Player::One, hole)
            .unwrap()
            .board;
        for winner in [Player::One, Player::Two] {
            assert!(!Minimax::default().can_force(winner, board, Player::Two, 60));
        }
    }
}

#[test]
fn solve_agrees_with_plain_minimax() {
    const HORIZON: usize = 9;
    for seed in 0..30 {
        let mut dice = Dice::new(seed, 0);
        let (mut board, mut mover, mut answers) = (rules::new_board(), Player::One, String::new());
        for _ in 0..=dice.below(10) {
            let hole = 1 + dice.below(5);
            let next = rules::sow(&board, mover, hole).unwrap().board;
            if rules::winner(&next).is_none() {
                (board, mover) = (next, rules::opponent(mover));
                answers += &format!(" {hole}");
            }
        }
        let mut minimax = Minimax::default();
        for (hole, outcome) in (1..).zip(outcomes_after(&Mancala, &answers)) {
            let length = outcome.split(' ').find_map(|word| word.parse().ok());
            let is_near = outcome == "wins at once" || length.is_some_and(|n: usize| n <= HORIZON);
            let expected = minimax.outcome(board, mover, hole, HORIZON);
            assert_eq!(is_near.then_some(outcome), expected, "{answers} {hole}");
        }
    }
}

/// The longest that Player 1 can hold out against `best`, trying every defence.
fn longest_defence(opening: usize) -> usize {
    let mut games = vec![(opening.to_string(), Vec::new())];
    for length in (2..20).step_by(2) {
        let mut boards = HashSet::new();
        for (answers, mut replies) in std::mem::take(&mut games) {
            let player = script(&answers, |_| {});
            let log = play_choosing(&Mancala, "--computer best", player, |log, think| {
                if log.choices.len() == replies.len() {
                    replies.push(think());
                }
                replies[log.choices.len()]
            });
            if log.finished {
                assert_eq!(log.last_words(), "Player 2 wins!", "{answers}");
            } else if boards.insert(log.view.unwrap().text().to_owned()) {
                games.extend((1..=5).map(|hole| (format!("{answers} {hole}"), replies.clone())));
            }
        }
        if games.is_empty() {
            return length;
        }
    }
    panic!("best did not win after hole {opening}");
}

#[test]
fn best_converts_each_forced_win_in_time_against_every_defence() {
    for (opening, length) in LOSING_OPENINGS {
        assert_eq!(longest_defence(opening), length);
    }
}
