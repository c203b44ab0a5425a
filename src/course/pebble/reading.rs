//! The facts in a pebble program's replies.

use super::layout::{Dishes, Layout};
use crate::course::marking::{Exchange, Names, Run, Said, UnscriptedAnswer, words};
use crate::games::pebble::rules::{self, Direction, Move, Player};

/// What one reply shows.
pub(super) struct Reply {
    pub boards: Vec<Vec<Dishes>>,
    pub said: Said,
    /// The move in the handout's own line about the AI.
    pub report: Option<Move>,
}

pub(super) fn read(runs: &[Run]) -> Vec<Vec<Reply>> {
    let mut asking = [Vec::new(), Vec::new()];
    for run in runs {
        let turns = opening_turns(run).take(4);
        turns.for_each(|(at, player)| {
            asking[usize::from(player == Player::O)].push(&*run.exchanges[at].text)
        });
    }
    let names = usual_names().learn(asking);
    let read_run = |run: &Run| {
        let usual = set_up_at(run).map_or("", |at| run.exchanges[at].prompt());
        let layout = layout(run);
        let reply = |exchange: &Exchange| {
            let mut said = names.read(exchange, usual, "");
            let heading = |line: &str| {
                ["** X **", "** O **"]
                    .iter()
                    .position(|ours| *ours == line.trim())
            };
            said.turn = said.turn.or(exchange.text.lines().rev().find_map(heading));
            let report = exchange.text.lines().find_map(report);
            Reply {
                boards: layout.boards(&exchange.text),
                said,
                report,
            }
        };
        run.exchanges.iter().map(reply).collect()
    };
    runs.iter().map(read_run).collect()
}

/// The layout of the first board that is shown while the game is set up, or else the handout's.
pub(super) fn layout(run: &Run) -> Layout {
    let setting_up = run.exchanges[1..].iter().take(set_up_at(run).unwrap_or(0));
    setting_up
        .rev()
        .find_map(|exchange| Layout::learn(&exchange.text))
        .unwrap_or_default()
}

fn usual_names() -> Names {
    Names::new([&["x", "player 1"], &["o", "player 2", "ai", "computer"]])
}

/// The exchange in which the AI is turned on or off.
fn set_up_at(run: &Run) -> Option<usize> {
    (run.exchanges.iter()).position(|exchange| ["true", "false"].contains(&&*exchange.answer))
}

/// Where a game for two people asks for a row, and whom, until an answer is refused.
fn opening_turns(run: &Run) -> impl Iterator<Item = (usize, Player)> {
    let turns = by_the_rules(run)
        .into_iter()
        .take_while(|turn| !turn.was_refused);
    turns
        .filter(|turn| turn.row.is_none())
        .map(|turn| (turn.at, turn.to_move))
}

/// Where a game for two people should stand after one answer.
#[derive(Clone, Copy)]
struct Turn {
    at: usize,
    to_move: Player,
    /// The row that is waiting for its direction.
    row: Option<usize>,
    was_refused: bool,
}

fn by_the_rules(run: &Run) -> Vec<Turn> {
    let start = set_up_at(run).filter(|&at| run.exchanges[at].answer == "false");
    let board = run
        .answers()
        .find_map(|answer| rules::new_board(answer.parse().ok()?).ok());
    let (Some(at), Some(mut board)) = (start, board) else {
        return Vec::new();
    };
    let mut turn = Turn {
        at,
        to_move: Player::X,
        row: None,
        was_refused: false,
    };
    let mut turns = vec![turn];
    for answer in run.answers().skip(at) {
        let moved = |row| {
            rules::make_move(
                &board,
                turn.to_move,
                Move {
                    row,
                    direction: direction(answer)?,
                },
            )
            .ok()
        };
        (turn.at, turn.was_refused) = (turn.at + 1, false);
        match (turn.row.map(moved), answer.parse()) {
            (None, Ok(row)) if (1..=board.len()).contains(&row) => turn.row = Some(row),
            (Some(Some(after)), _) => {
                (board, turn.row, turn.to_move) = (after, None, rules::opponent(turn.to_move))
            }
            _ => turn.was_refused = true,
        }
        turns.push(turn);
    }
    turns
}

pub(super) fn direction(answer: &str) -> Option<Direction> {
    match answer {
        "L" => Some(Direction::Left),
        "R" => Some(Direction::Right),
        _ => None,
    }
}

/// The row again, for a program that starts the whole turn over after refusing a direction.
pub(super) fn row_again(run: &Run) -> Option<UnscriptedAnswer> {
    let [earlier @ .., before, now] = &run.exchanges[..] else {
        return None;
    };
    if now.unscripted > 0 || now.gist == before.gist || words::is_number(&now.answer) {
        return None;
    }
    let asked_at = earlier.iter().rposition(|asked| asked.gist == now.gist)?;
    let (until_asked, since) = run.exchanges.split_at(asked_at + 1);
    let (row, layout, names) = (&since[0].answer, layout(run), usual_names());
    let last_shown = |replies: &[Exchange]| {
        let texts = replies.iter().rev().map(|reply| &reply.text);
        let board = texts.clone().find_map(|text| layout.boards(text).pop());
        (
            board,
            texts.clone().find_map(|text| names.likely_turn(text)),
        )
    };
    // Against the AI, one of X's turns follows another even when the move was made.
    let with_ai = run.answers().any(|answer| answer == "true");
    let starts_over = match (last_shown(until_asked), last_shown(since)) {
        ((then, _), (Some(now), _)) if then.as_ref() != Some(&now) => false,
        ((_, Some(then)), (_, Some(now))) if then != now => false,
        ((Some(_), Some(_)), (board, Some(_))) if board.is_some() || !with_ai => true,
        _ => (by_the_rules(run).last()).is_some_and(|turn| turn.was_refused && turn.row.is_some()),
    };
    (starts_over && words::is_number(row)).then(|| UnscriptedAnswer {
        answer: row.clone(),
        is_open_point: direction(&now.answer).is_some(),
    })
}

fn report(line: &str) -> Option<Move> {
    let (way, row) = line.strip_prefix("Moved ")?.split_once(" on row ")?;
    let mut ways = [Direction::Left, Direction::Right].into_iter();
    Some(Move {
        row: row.trim_end().strip_suffix('.')?.parse().ok()?,
        direction: ways.find(|direction| direction.to_string() == way)?,
    })
}
