//! The pebble game's hints, reviews, analysis and computer players.

mod race;
mod tactic;
mod why;

pub(super) use why::why;

use super::rules::{self, Move, Player, Row};
use super::view::board_text;
use crate::console::MoveReview;
use crate::games::Dice;
use crate::search::{self, Goal, Position, Prospect};
use tactic::Tactic;

/// The search's budget for one row, whose 60 positions need far less.
const NODES: usize = 100_000;

/// The assignment's own AI, for either side: forwards if it can.
pub(super) fn easy_move(board: &[Row], player: Player, mut dice: Dice) -> Move {
    let mut moves = rules::legal_moves(board, player);
    let is_forwards = |each: &Move| each.direction == race::forwards(player);
    if moves.iter().any(is_forwards) {
        moves.retain(is_forwards);
    }
    moves[dice.below(moves.len())]
}

/// As `best`, but one move in four as `easy`. On one row any slip would lose even to `easy`.
pub(super) fn medium_move(board: &[Row], player: Player, mut dice: Dice) -> Move {
    match dice.below(4) {
        0 if board.len() > 1 => easy_move(board, player, dice),
        _ => best_move(board, player, dice),
    }
}

/// One of the best moves, at random.
pub(super) fn best_move(board: &[Row], player: Player, mut dice: Dice) -> Move {
    let best = best_moves(board, player, &judge(board, player));
    best[dice.below(best.len())].0
}

/// The move to make, and why. `row` is the row that the player has already chosen, if any.
pub(super) fn hint(board: &[Row], player: Player, row: Option<usize>) -> String {
    let judged = judge(board, player);
    let overall = best_moves(board, player, &judged)[0];
    let mut allowed = judged.clone();
    allowed.retain(|(each, _)| row.is_none_or(|row| row == each.row));
    let (chosen, verdict) = best_moves(board, player, &allowed)[0];
    if verdict != overall.1 {
        let reason = search::reason(overall.1, &judged);
        return format!(
            "Row {}: the best in this row, but another row is better.\n\
             Take the row back with :undo.\n\
             Row {}: {reason}",
            name(chosen),
            name(overall.0)
        );
    }
    let mut text = format!("Row {}: {}", name(chosen), search::reason(verdict, &judged));
    let equals = judged.iter().filter(|(_, other)| *other == verdict).count();
    if verdict == Prospect::Draw && equals > 1 {
        let idea = Tactic::of(board, player, chosen).idea(rules::opponent(player));
        text += &format!("\nIt {idea}.");
    }
    text
}

/// What the `chosen` move changed.
pub(super) fn review(board: &[Row], player: Player, chosen: Move) -> MoveReview {
    let judged = judge(board, player);
    let (better, best) = best_moves(board, player, &judged)[0];
    let played = format!("{player}, row {}", name(chosen));
    let better = format!("row {}", name(better));
    search::review(played, search::verdict_on(chosen, &judged), &better, best)
}

/// The board, the outcome of each legal move, and the advice.
pub(super) fn analysis(board: &[Row], player: Player) -> String {
    let judged = judge(board, player);
    let table = search::table(player, &judged, |each| format!("row {}", name(each)));
    let advice = hint(board, player, None);
    format!("{}\n\n{table}\n\n{advice}", board_text(board))
}

fn name(chosen: Move) -> String {
    format!("{} {}", chosen.row, chosen.direction)
}

fn best_moves(board: &[Row], player: Player, judged: &[(Move, Prospect)]) -> Vec<(Move, Prospect)> {
    search::best_of(judged, |each| Tactic::of(board, player, each))
}

fn judge(board: &[Row], player: Player) -> Vec<(Move, Prospect)> {
    let moves = rules::legal_moves(board, player);
    let verdicts = match *board {
        // With no other row to spend a turn in, having to move can lose, and only search can tell.
        [row] => {
            let successors = OneRow { row, player }.successors();
            search::judge(successors.as_ref(), NODES, Goal::EveryMove)
        }
        _ => (moves.iter().map(|&each| race_verdict(board, player, each))).collect(),
    };
    moves.into_iter().zip(verdicts).collect()
}

fn race_verdict(board: &[Row], player: Player, chosen: Move) -> Prospect {
    let after = rules::make_move(board, player, chosen).expect("the move is legal");
    match race::forced_win(&after, rules::opponent(player)) {
        Some((winner, length)) if winner == player => Prospect::Win(length + 1),
        Some((_, length)) => Prospect::Loss(length + 1),
        None => Prospect::Draw,
    }
}

/// A one-row game, and whose turn it is.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct OneRow {
    row: Row,
    player: Player,
}

impl Position for OneRow {
    fn successors(self) -> impl AsRef<[Self]> {
        let player = rules::opponent(self.player);
        let moves = rules::legal_moves(&[self.row], self.player).into_iter();
        let rows = moves.flat_map(|each| rules::move_pebble(self.row, self.player, each.direction));
        rows.map(|row| OneRow { row, player }).collect::<Vec<_>>()
    }

    fn is_lost(self) -> bool {
        rules::winner(&[self.row]).is_some()
    }
}
