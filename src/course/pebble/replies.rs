//! The facts in a pebble program's replies.

use super::layout::{Dishes, RowLayout};
use super::model::side;
use crate::course::marking::{
    Exchange, PlayerNames, Run, SaidAboutPlayers, UnscriptedAnswer, words,
};
use crate::games::pebble::rules::{self, Direction, Move, Player};

/// What one reply shows.
pub(super) struct PebbleReply {
    /// Every board that it shows. Against the AI, there may be two.
    pub boards: Vec<Vec<Dishes>>,
    pub said: SaidAboutPlayers,
    /// The move that the AI says it made, if it says so in the handout's own words.
    pub report: Option<Move>,
}

/// Reads each reply of each run.
pub(super) fn read(runs: &[Run]) -> Vec<Vec<PebbleReply>> {
    // The first turns of the games for two people teach us the players' names.
    let mut asking = [Vec::new(), Vec::new()];
    for run in runs {
        for (at, player) in opening_turns(run).take(4) {
            asking[side(player)].push(&*run.exchanges[at].text);
        }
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
            PebbleReply {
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
pub(super) fn layout(run: &Run) -> RowLayout {
    let setting_up = run.exchanges[1..].iter().take(set_up_at(run).unwrap_or(0));
    setting_up
        .rev()
        .find_map(|exchange| RowLayout::learn(&exchange.text))
        .unwrap_or_default()
}

fn usual_names() -> PlayerNames {
    PlayerNames::new([&["x", "player 1"], &["o", "player 2", "ai", "computer"]])
}

/// The exchange in which the AI is turned on or off.
fn set_up_at(run: &Run) -> Option<usize> {
    (run.exchanges.iter()).position(|exchange| ["true", "false"].contains(&&*exchange.answer))
}

/// Where a game for two people asks for a row, and whom, until an answer is refused.
fn opening_turns(run: &Run) -> impl Iterator<Item = (usize, Player)> {
    let turns = expected_turns(run)
        .into_iter()
        .take_while(|turn| !turn.was_refused);
    turns
        .filter(|turn| turn.row.is_none())
        .map(|turn| (turn.at, turn.to_move))
}

/// Where a game for two people should stand after one answer.
#[derive(Clone, Copy)]
struct ExpectedTurn {
    at: usize,
    to_move: Player,
    /// The row that is waiting for its direction.
    row: Option<usize>,
    was_refused: bool,
}

/// Where a game for two people should stand after each answer, by the right rules. It is empty for
/// a game against the AI.
fn expected_turns(run: &Run) -> Vec<ExpectedTurn> {
    let start = set_up_at(run).filter(|&at| run.exchanges[at].answer == "false");
    let board = run
        .answers()
        .find_map(|answer| rules::new_board(answer.parse().ok()?).ok());
    let (Some(at), Some(mut board)) = (start, board) else {
        return Vec::new();
    };
    let mut turn = ExpectedTurn {
        at,
        to_move: Player::X,
        row: None,
        was_refused: false,
    };
    let mut turns = vec![turn];
    for answer in run.answers().skip(at) {
        turn.at += 1;
        turn.was_refused = false;
        if let Some(row) = turn.row {
            let chosen = direction(answer).map(|direction| Move { row, direction });
            match chosen.and_then(|chosen| rules::make_move(&board, turn.to_move, chosen).ok()) {
                Some(after) => {
                    board = after;
                    turn.row = None;
                    turn.to_move = rules::opponent(turn.to_move);
                }
                None => turn.was_refused = true,
            }
        } else {
            turn.row = answer
                .parse()
                .ok()
                .filter(|row| (1..=board.len()).contains(row));
            turn.was_refused = turn.row.is_none();
        }
        turns.push(turn);
    }
    turns
}

/// The direction that an answer names, if it is exactly as the handout has it.
pub(super) fn direction(answer: &str) -> Option<Direction> {
    match answer {
        "L" => Some(Direction::Left),
        "R" => Some(Direction::Right),
        _ => None,
    }
}

/// The row again, for a program that starts the whole turn over after refusing a direction.
///
/// Such a program has just gone back to an earlier prompt, but so has one that made the move and
/// asks the next player. They are told apart by the board and the player that it shows, or failing
/// that by whether the rules refuse the direction.
pub(super) fn row_again(run: &Run) -> Option<UnscriptedAnswer> {
    let [earlier @ .., before, now] = &run.exchanges[..] else {
        return None;
    };
    if now.unscripted > 0 || now.prompt_key == before.prompt_key || words::is_number(&now.answer) {
        return None;
    }
    let asked_at = earlier
        .iter()
        .rposition(|asked| asked.prompt_key == now.prompt_key)?;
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
    let (board_then, player_then) = last_shown(until_asked);
    let (board_now, player_now) = last_shown(since);
    let knows_players = player_then.is_some() && player_now.is_some();
    let has_moved_on = (board_now.is_some() && board_now != board_then)
        || (knows_players && player_now != player_then);
    let is_same_turn = knows_players && board_then.is_some() && (board_now.is_some() || !with_ai);
    let should_refuse =
        || (expected_turns(run).last()).is_some_and(|turn| turn.was_refused && turn.row.is_some());
    let starts_over = !has_moved_on && (is_same_turn || should_refuse());
    (starts_over && words::is_number(row)).then(|| UnscriptedAnswer {
        answer: row.clone(),
        is_open_point: direction(&now.answer).is_some(),
    })
}

/// Reads a line such as `Moved left on row 2.`
fn report(line: &str) -> Option<Move> {
    let (way, row) = line.strip_prefix("Moved ")?.split_once(" on row ")?;
    let mut ways = [Direction::Left, Direction::Right].into_iter();
    Some(Move {
        row: row.trim_end().strip_suffix('.')?.parse().ok()?,
        direction: ways.find(|direction| direction.to_string() == way)?,
    })
}
