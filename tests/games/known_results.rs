//! Figures that were worked out apart from this crate.

use parlour::games::Dice;
use parlour::games::mancala::rules::{self as mancala, Board, Player};
use parlour::games::pebble::rules::{self as pebble, Direction, MoveError, Row};
use parlour::games::pica_centro::rules::{self as pica_centro, Scoring};
use pretty_assertions::assert_eq;

fn numbers(text: &str) -> Vec<u8> {
    text.split(' ').map(|word| word.parse().unwrap()).collect()
}

fn board_after(answers: &str) -> Board {
    let players = [Player::One, Player::Two].into_iter().cycle();
    let moves = players.zip(numbers(answers));
    moves.fold(mancala::new_board(), |board, (player, hole)| {
        mancala::sow(&board, player, hole.into()).unwrap().board
    })
}

#[test]
fn a_hundred_mancala_games_end_on_their_boards() {
    let games: Vec<&str> = include_str!("../data/mancala-games.tsv")
        .lines()
        .skip(1)
        .collect();
    assert_eq!(games.len(), 100);
    for game in games {
        let (answers, expected) = game.split_once('\t').unwrap();
        let board = board_after(answers);
        let actual = [&board.holes[0][..], &board.holes[1], &board.stores].concat();
        assert_eq!(actual, numbers(&expected.replace('\t', " ")), "{answers}");
        let last_mover = [Player::Two, Player::One][numbers(answers).len() % 2];
        assert_eq!(mancala::winner(&board), Some(last_mover), "{answers}");
    }
}

#[test]
fn one_move_can_take_a_store_to_four() {
    let holes = [[1, 1, 7, 6, 1], [0, 5, 2, 3, 0]];
    assert_eq!(
        board_after("2 4 1 3 5 1 2 5"),
        Board {
            holes,
            stores: [0, 4]
        }
    );
}

#[test]
fn the_mancala_move_tree_has_its_known_size() {
    fn count(board: &Board, player: Player, sequences: &mut [u32]) {
        let Some((this_length, longer)) = sequences.split_first_mut() else {
            return;
        };
        for sowing in (1..=5).flat_map(|hole| mancala::sow(board, player, hole)) {
            *this_length += 1;
            count(&sowing.board, mancala::opponent(player), longer);
        }
    }
    let mut sequences = [0; 10];
    count(&mancala::new_board(), Player::One, &mut sequences);
    assert_eq!(
        sequences,
        [
            5, 25, 125, 625, 3125, 15625, 77500, 383865, 1874075, 9114105
        ]
    );
}

#[test]
fn every_kind_of_pebble_move() {
    use pebble::Player::{O, X};
    use {Direction::*, MoveError::*};
    let row = |(x, o)| Row { dishes: 6, x, o };
    for (before, player, direction, after) in [
        ((2, 4), X, Left, Ok((1, 4))),
        ((2, 3), X, Right, Ok((4, 5))),
        ((2, 3), O, Left, Ok((0, 1))),
        ((3, 2), X, Left, Ok((1, 5))),
        // Onto the opponent's home, which spares them.
        ((3, 4), X, Right, Ok((5, 4))),
        ((1, 2), O, Left, Ok((1, 0))),
        // Onto your own home, which does not.
        ((2, 1), X, Left, Ok((0, 5))),
        ((4, 3), O, Right, Ok((0, 5))),
        ((0, 1), O, Left, Err(NowhereToLand)),
        ((5, 1), X, Right, Err(OffTheEnd)),
    ] {
        assert_eq!(
            pebble::move_pebble(row(before), player, direction),
            after.map(row),
            "{before:?}"
        );
    }
}

#[test]
fn the_two_scorings_differ_on_68310_pairs() {
    let digits =
        |number: u16| [number / 100, number / 10 % 10, number % 10].map(|digit| digit as u8);
    let pairs = (0..1000).flat_map(|secret| (0..1000).map(move |guess| (secret, guess)));
    let differs = |&(secret, guess): &(u16, u16)| {
        let picas = |scoring| pica_centro::count_picas(digits(secret), digits(guess), scoring);
        picas(Scoring::PerDigit) != picas(Scoring::MatchOnce)
    };
    assert_eq!(pairs.filter(differs).count(), 68_310);
}

/// The values come from the published SplitMix64 and xoshiro256++ algorithms, run in Python.
#[test]
fn a_seed_rolls_the_same_in_every_release() {
    let rolls = |seed| [0, 1, 2, 3].map(|turn| Dice::new(seed, turn).below(1000));
    assert_eq!(rolls(0), [895, 793, 975, 492]);
    assert_eq!(rolls(7), [871, 416, 432, 714]);
}
