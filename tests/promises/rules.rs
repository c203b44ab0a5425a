//! Every public item of the three games. Each `const _` pins a signature.

mod mancala {
    use parlour::games::mancala::board_text;
    use parlour::games::mancala::rules::{self, Board, MoveError, Place, Player, Sowing};

    const _: fn(&Board) -> String = board_text;
    const _: fn() -> Board = rules::new_board;
    const _: fn(Player) -> Player = rules::opponent;
    const _: fn(Player) -> usize = rules::side;
    const _: fn(Place) -> Player = rules::owner;
    const _: fn(&Board, Place) -> u8 = rules::chips;
    const _: fn(&Board) -> u32 = rules::total_chips;
    const _: fn(&str) -> Result<usize, MoveError> = rules::read_hole;
    const _: fn(Player, Place) -> Place = rules::next_place;
    const _: fn(&Board, Player, usize) -> Result<Sowing, MoveError> = rules::sow;
    const _: fn(&Board) -> Option<Player> = rules::winner;

    fn board(holes: [[u8; 5]; 2], stores: [u8; 2]) -> Board {
        Board { holes, stores }
    }

    #[test]
    fn constants() {
        let constants = (rules::HOLES, rules::CHIPS_PER_HOLE, rules::CHIPS_TO_WIN);
        assert_eq!(constants, (5_usize, 3_u8, 3_u8));
    }

    #[test]
    fn a_client_reads_a_sowing_and_matches_every_place() {
        let before = board([[0, 0, 0, 0, 2], [1, 0, 0, 0, 0]], [0, 0]);
        let sowing = rules::sow(&before, Player::One, 5).unwrap();
        let parts: (Board, Vec<Place>, Option<Place>) =
            (sowing.board, sowing.path, sowing.empty_hole);
        let (after, path, empty_hole) = parts;
        let number = |place: Place| -> usize {
            match place {
                Place::Hole(Player::One, hole) => hole,
                Place::Hole(Player::Two, hole) => 5 + hole,
                Place::Store(_) => 0,
            }
        };
        assert_eq!(after, board([[0; 5], [2, 0, 0, 0, 0]], [1, 0]));
        assert_eq!(path.into_iter().map(number).collect::<Vec<_>>(), [6, 0]);
        assert_eq!(empty_hole.map(number), Some(7));
        assert_eq!([Player::One as u8, Player::Two as u8], [0, 1]);
        assert_eq!(Player::Two.to_string(), "Player 2");
    }

    #[test]
    fn errors() {
        let error = |chips, stores, hole| {
            rules::sow(&board([[chips; 5]; 2], stores), Player::One, hole).unwrap_err()
        };
        assert_eq!(error(3, [0, 0], 6), MoveError::NoSuchHole);
        assert_eq!(error(1, [3, 0], 1), MoveError::GameOver);
        assert_eq!(error(4, [0, 0], 1), MoveError::TooManyChips);
    }
}

mod pebble {
    use parlour::games::pebble::board_text;
    use parlour::games::pebble::rules::{self, Direction, Move, MoveError, Player, Row};

    type Moved<T> = Result<T, MoveError>;

    const _: fn(&[Row]) -> String = board_text;
    const _: fn(usize) -> Moved<Vec<Row>> = rules::new_board;
    const _: fn(Player) -> Player = rules::opponent;
    const _: fn(Row, Player) -> usize = rules::pebble;
    const _: fn(Row, Player) -> usize = rules::home;
    const _: fn(Row, usize, Direction) -> Option<usize> = rules::step;
    const _: fn(Row, Player, Direction) -> Moved<Row> = rules::hop;
    const _: fn(Row, Player) -> Row = rules::send_home;
    const _: fn(Row, Player, Direction) -> Moved<Row> = rules::move_pebble;
    const _: fn(&[Row], Player, Move) -> Moved<Vec<Row>> = rules::make_move;
    const _: fn(&[Row], Player) -> Vec<Move> = rules::legal_moves;
    const _: fn(&[Row]) -> Option<Player> = rules::winner;
    const _: fn(&[Row]) -> Vec<Move> = rules::simple_ai_moves;

    fn row(dishes: usize, x: usize, o: usize) -> Row {
        Row { dishes, x, o }
    }

    fn turn(row: usize, direction: Direction) -> Move {
        Move { row, direction }
    }

    #[test]
    fn constants() {
        assert_eq!(rules::MAX_ROWS, 10_usize);
    }

    #[test]
    fn a_client_matches_every_player_and_direction() {
        let forwards = |player| match player {
            Player::X => Direction::Right,
            Player::O => Direction::Left,
        };
        let letter = |direction| match direction {
            Direction::Left => 'L',
            Direction::Right => 'R',
        };
        for player in [Player::X, Player::O] {
            let only = turn(1, forwards(player));
            assert_eq!(rules::legal_moves(&[row(6, 0, 5)], player), [only]);
            assert_eq!(only.to_string(), format!("1{}", letter(only.direction)));
        }
        assert_eq!([Player::X as u8, Player::O as u8], [0, 1]);
        assert_eq!([Direction::Left as u8, Direction::Right as u8], [0, 1]);
        assert_eq!(format!("{} {}", Player::O, Direction::Left), "O left");
    }

    #[test]
    fn errors() {
        use Direction::{Left, Right};
        let error = |row, chosen| rules::make_move(&[row], Player::X, chosen).unwrap_err();
        assert_eq!(rules::new_board(0), Err(MoveError::RowCount));
        assert_eq!(error(row(6, 0, 5), turn(2, Right)), MoveError::NoSuchRow);
        assert_eq!(error(row(6, 0, 5), turn(1, Left)), MoveError::OffTheEnd);
        assert_eq!(
            error(row(6, 4, 5), turn(1, Right)),
            MoveError::NowhereToLand
        );
        assert_eq!(error(row(6, 5, 3), turn(1, Left)), MoveError::GameOver);
    }
}

mod pica_centro {
    use parlour::games::pica_centro::rules::{self, Mark, NotADigit, Number, Outcome, Scoring};
    use parlour::games::pica_centro::{number_text, table_text};

    const _: fn([u8; 3]) -> String = number_text;
    const _: fn(Number, usize, usize) -> String = table_text;
    const _: fn(&str) -> Result<u8, NotADigit> = rules::read_digit;
    const _: fn(Number, Number) -> usize = rules::count_centros;
    const _: fn(Number, Number, Scoring) -> [Mark; 3] = rules::marks;
    const _: fn(Number, Number, Scoring) -> usize = rules::count_picas;
    const _: fn(usize, usize) -> Outcome = rules::outcome;

    #[test]
    fn constants() {
        assert_eq!((rules::DIGITS, rules::MAX_GUESSES), (3_usize, 10_usize));
        assert_eq!(Scoring::default(), Scoring::PerDigit);
    }

    #[test]
    fn a_client_matches_every_mark_and_outcome() {
        let letter = |mark| match mark {
            Mark::Centro => 'c',
            Mark::Pica => 'p',
            Mark::Nothing => '-',
        };
        let marks = rules::marks([1, 5, 8], [1, 8, 8], Scoring::MatchOnce);
        assert_eq!(marks.map(letter), ['c', '-', 'c']);
        let marks = rules::marks([1, 5, 8], [1, 8, 8], Scoring::PerDigit);
        assert_eq!(marks.map(letter), ['c', 'p', 'c']);

        let word = |(centros, guesses)| match rules::outcome(centros, guesses) {
            Outcome::Victory => "won",
            Outcome::Defeat => "lost",
            Outcome::KeepGuessing => "on",
        };
        assert_eq!([(3, 1), (0, 10), (0, 9)].map(word), ["won", "lost", "on"]);
    }

    #[test]
    fn errors() {
        assert_eq!(rules::read_digit("x"), Err(NotADigit));
    }
}
