//! What holds in every game, and for every argument.

use parlour::games::mancala::rules::{self as mancala, Place};
use parlour::games::pebble::rules::{self as pebble, Direction, Move, Row};
use parlour::games::pica_centro::rules::{self as pica_centro, Scoring};
use parlour::games::{self, Dice};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

/// Mostly the values at which something could go wrong.
fn awkward_size() -> impl Strategy<Value = usize> {
    prop_oneof![0..8_usize, Just(usize::MAX - 1), Just(usize::MAX)]
}

fn awkward_row() -> impl Strategy<Value = Row> {
    (awkward_size(), awkward_size(), awkward_size()).prop_map(|(dishes, x, o)| Row { dishes, x, o })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn mancala_always_has_thirty_chips(holes in vec(1..=5_usize, 0..60)) {
        let mut board = mancala::new_board();
        let mut player = mancala::Player::One;
        for hole in holes {
            let Ok(sowing) = mancala::sow(&board, player, hole) else {
                prop_assert!(mancala::winner(&board).is_some());
                break;
            };
            let handful = mancala::chips(&board, Place::Hole(player, hole));
            prop_assert_eq!(sowing.path.len(), usize::from(handful));
            board = sowing.board;
            player = mancala::opponent(player);
            prop_assert!(!sowing.path.contains(&Place::Store(player)));
            let chips = [&board.holes[0][..], &board.holes[1], &board.stores].concat();
            prop_assert_eq!(chips.iter().sum::<u8>(), 30);
        }
    }

    #[test]
    fn a_row_always_has_two_pebbles(rows in 1..=10_usize, picks in vec(any::<Index>(), 0..200)) {
        let mut board = pebble::new_board(rows).unwrap();
        let mut player = pebble::Player::X;
        for pick in picks {
            let moves = pebble::legal_moves(&board, player);
            prop_assert_eq!(moves.is_empty(), pebble::winner(&board).is_some());
            if moves.is_empty() {
                break;
            }
            board = pebble::make_move(&board, player, *pick.get(&moves)).unwrap();
            player = pebble::opponent(player);
            for line in games::pebble::board_text(&board).lines() {
                prop_assert_eq!((line.matches('X').count(), line.matches('O').count()), (1, 1));
            }
        }
    }

    #[test]
    fn no_digit_is_counted_twice(
        secret in [0..4_u8, 0..4, 0..4],
        guess in [0..4_u8, 0..4, 0..4],
        scoring in select(&[Scoring::PerDigit, Scoring::MatchOnce]),
    ) {
        let centros = pica_centro::count_centros(secret, guess);
        prop_assert!(pica_centro::count_picas(secret, guess, scoring) + centros <= 3);
        prop_assert_eq!(centros == 3, secret == guess);
    }

    #[test]
    fn any_mancala_board_is_sown_or_refused(
        holes in prop_oneof![any::<[[u8; 5]; 2]>(), Just([[0, 0, 0, 0, 26], [0; 5]])],
        stores in [0..4_u8, 0..4],
        hole in awkward_size(),
    ) {
        let board = mancala::Board { holes, stores };
        let player = mancala::Player::One;
        let next = mancala::next_place(player, Place::Hole(player, hole));
        prop_assert!(matches!(next, Place::Hole(_, 1..=5)));
        prop_assert!(u32::from(mancala::chips(&board, Place::Hole(player, hole))) <= mancala::total_chips(&board));
        prop_assert_eq!(games::mancala::board_text(&board).lines().count(), 7);
        if let Ok(sowing) = mancala::sow(&board, player, hole) {
            prop_assert_eq!(mancala::total_chips(&sowing.board), mancala::total_chips(&board));
        }
    }

    #[test]
    fn any_pebble_board_is_moved_or_refused(
        board in vec(awkward_row(), 0..3),
        row in awkward_size(),
        direction in select(&[Direction::Left, Direction::Right]),
        player in select(&[pebble::Player::X, pebble::Player::O]),
    ) {
        let chosen = Move { row, direction };
        let is_listed = pebble::legal_moves(&board, player).contains(&chosen);
        prop_assert_eq!(pebble::make_move(&board, player, chosen).is_ok(), is_listed);
        prop_assert!(pebble::simple_ai_moves(&board).len() <= board.len());
        prop_assert_eq!(games::pebble::board_text(&board).lines().count(), board.len());
        prop_assert_eq!(pebble::new_board(row).is_ok(), (1..=10).contains(&row));
    }

    #[test]
    fn dice_stay_below_any_limit(seed: u64, turn: usize, limit in awkward_size()) {
        prop_assert!(Dice::new(seed, turn).below(limit) < limit.max(1));
    }
}
