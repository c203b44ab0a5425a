//! What the Python and Java lessons expect of each call, hidden ones too, is what `rules.rs` gives.
//!
//! The calls keep to a few shapes, so each game reads its arguments as the numbers in the call.
//! Functions that only print or ask have no rule here: the finished solutions pass both their calls
//! and the games.

use std::fs;

use pretty_assertions::assert_eq;

use crate::support::project;

/// Compares each call that `rule` knows, and returns the functions whose cases had any.
fn compare(starter: &str, mut rule: impl FnMut(&str, &[usize]) -> Option<String>) -> String {
    let notes = fs::read_to_string(project(&format!("src/course/{starter}/NOTES.md"))).unwrap();
    let mut functions = Vec::new();
    for case in notes.split("<!-- parlour: step=").skip(1) {
        let function = case.split(' ').next().unwrap();
        let block = case
            .split("```")
            .nth(1)
            .unwrap()
            .replace("jshell> ", ">>> ");
        for call in block.split("\n>>> ").skip(1) {
            let (source, shown) = call.split_once('\n').unwrap_or((call, ""));
            let digits = source.replace("STORE", "0");
            let numbers = digits.split(|next: char| !next.is_ascii_digit());
            let numbers = Vec::from_iter(numbers.flat_map(str::parse));
            if let Some(value) = rule(source, &numbers) {
                assert_eq!(
                    shown.rsplit("==> ").next().unwrap().trim(),
                    value,
                    "{source}"
                );
                functions.push(function);
            }
        }
    }
    functions.dedup();
    functions.join(" ")
}

fn name(call: &str) -> &str {
    call.split('(').next().unwrap()
}

fn or_none(value: Option<impl ToString>) -> String {
    value.map_or("None".to_owned(), |value| value.to_string())
}

fn answer(call: &str) -> &str {
    call.split('"').nth(1).unwrap().trim()
}

#[test]
fn mancala() {
    use parlour::games::mancala::rules::*;
    let player = |number: usize| [Player::One, Player::Two][number - 1];
    let place = |numbers: &[usize]| match numbers[1] {
        0 => Place::Store(player(numbers[0])),
        hole => Place::Hole(player(numbers[0]), hole),
    };
    let mut board = new_board();
    let functions = compare("mancala/starters/python", |call, n| {
        let counts = Vec::from_iter(n.iter().map(|&count| count as u8));
        match name(call) {
            "board = new_board" => board = new_board(),
            "board = Board" => {
                board
                    .holes
                    .as_flattened_mut()
                    .copy_from_slice(&counts[..10]);
                board.stores.copy_from_slice(&counts[10..]);
            }
            "board.holes[0][0] = 9" => board.holes[0][0] = 9,
            "drop_chip" if n[1] == 0 => board.stores[n[0] - 1] += 1,
            "drop_chip" => board.holes[n[0] - 1][n[1] - 1] += 1,
            "sow" => board = sow(&board, player(n[0]), n[1]).unwrap().board,
            "winner" => board.stores.copy_from_slice(&counts),
            _ => {}
        }
        Some(match name(call) {
            "board.holes" => format!("{:?}", board.holes),
            "board.stores" => format!("{:?}", board.stores),
            "board.holes, board.stores" => format!("{:?}", (board.holes, board.stores)),
            "opponent" => (side(opponent(player(n[0]))) + 1).to_string(),
            "side" => side(player(n[0])).to_string(),
            "chips" => chips(&board, place(n)).to_string(),
            "read_hole" => or_none(read_hole(answer(call)).ok()),
            "next_place" => match next_place(player(n[0]), place(&n[1..])) {
                Place::Hole(owner, hole) => format!("({}, {hole})", side(owner) + 1),
                Place::Store(owner) => format!("({}, 0)", side(owner) + 1),
            },
            "winner" => or_none(winner(&board).map(|won| side(won) + 1)),
            _ => return None,
        })
    });
    let expected = "new_board opponent side chips read_hole next_place drop_chip sow winner";
    assert_eq!(functions, expected);
}

#[test]
fn pica_centro() {
    use parlour::games::pica_centro::rules::*;
    let number = |digits: &[usize]| [0, 1, 2].map(|place| digits[place] as u8);
    let functions = compare("pica_centro/starters/python", |call, n| {
        Some(match name(call) {
            "read_digit" => or_none(read_digit(answer(call)).ok()),
            "count_centros" => count_centros(number(n), number(&n[3..])).to_string(),
            "count_picas" => {
                // The handout leaves the scoring of a repeated digit open, so no call may rest on it.
                let picas = |scoring| count_picas(number(n), number(&n[3..]), scoring);
                assert_eq!(picas(Scoring::PerDigit), picas(Scoring::MatchOnce));
                picas(Scoring::PerDigit).to_string()
            }
            "outcome" => match outcome(n[0], n[1]) {
                Outcome::KeepGuessing => "None".to_owned(),
                ending => format!("'{ending:?}'").to_uppercase(),
            },
            _ => return None,
        })
    });
    assert_eq!(functions, "read_digit count_centros count_picas outcome");
}

#[test]
fn pebble() {
    use parlour::games::pebble::rules::{self, *};
    let text = |row: Option<Row>| {
        let Some(row) = row else {
            return "null".to_owned();
        };
        let mut dishes = vec![" "; row.dishes];
        (dishes[row.x], dishes[row.o]) = ("X", "O");
        format!("\"| {} |\"", dishes.join(" | "))
    };
    let mut board = Vec::new();
    let functions = compare("pebble/starters/java", |whole, n| {
        let call = whole.trim_start_matches("rowText(");
        let player = [Player::X, Player::O][usize::from(call.contains("Player.O"))];
        let way = [Direction::Left, Direction::Right][usize::from(call.contains("RIGHT"))];
        if call.contains("new Row(") {
            let rows = n.as_chunks().0.iter();
            board = rows.map(|&[dishes, x, o]| Row { dishes, x, o }).collect();
        } else if call.contains("newBoard(") {
            board = new_board(n[0]).unwrap();
        }
        Some(match name(call) {
            "opponent" => format!("{:?}", opponent(player)),
            "pebble" => rules::pebble(board[0], player).to_string(),
            "home" => home(board[0], player).to_string(),
            "board.length" => board.len().to_string(),
            "newBoard" if call.ends_with("length") => board.len().to_string(),
            "newBoard" => board[n[1]].dishes.to_string(),
            "List.of" => format!("{:?}", [board[n[0]].dishes, board[n[0]].x, board[n[0]].o]),
            "new Row" => text(Some(board[0])),
            "step" => step(board[0], n[0], way).map_or("-1".to_owned(), |dish| dish.to_string()),
            "movePebble" => text(move_pebble(board[0], player, way).ok()),
            "sendHome" => text(Some(send_home(board[0], player))),
            "hop" => text(hop(board[0], player, way).ok()),
            "hasWon" => (winner(&board) == Some(player)).to_string(),
            "winner" => winner(&board).map_or("null".to_owned(), |won| format!("{won:?}")),
            "simpleAiMoves" if call.ends_with("size()") => {
                simple_ai_moves(&board).len().to_string()
            }
            "simpleAiMoves" => {
                let shown = |it: &Move| format!("\"{} {:?}\"", it.row, it.direction).to_uppercase();
                let moves = Vec::from_iter(simple_ai_moves(&board).iter().map(shown));
                format!("Object[{}] {{ {} }}", moves.len(), moves.join(", "))
            }
            _ => return None,
        })
    });
    let expected = "opponent pebble home newBoard rowText step movePebble sendHome hop movePebble \
        hasWon winner simpleAiMoves";
    assert_eq!(functions, expected);
}
