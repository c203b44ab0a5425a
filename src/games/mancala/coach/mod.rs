//! Mancala's hints, reviews, analysis and computer players.

mod packed;
mod why;

pub(super) use why::why;

use super::rules::{Board, HOLES, Player};
use super::view::board_text;
use crate::console::MoveReview;
use crate::games::Dice;
use crate::search::{self, Goal, Position, Prospect};
use packed::Packed;

/// The search's budget for a hint or a computer move.
const HINT_NODES: usize = 250_000;

/// Its budget for `solve` and for a review. The search keeps at most one note for each node.
const SOLVE_NODES: usize = 1_500_000;

/// Its budget for counting the replies to one move that lose.
const TRAP_NODES: usize = 5_000;

/// Every hole is a legal move, even an empty one.
pub(super) const ALL_HOLES: [usize; HOLES] = [1, 2, 3, 4, 5];

/// A random hole that has chips, if any has.
pub(super) fn easy_hole(board: &Board, player: Player, mut dice: Dice) -> usize {
    let mut holes = ALL_HOLES.to_vec();
    holes.retain(|&hole| Packed::new(board, player).can_sow(hole));
    *holes.get(dice.below(holes.len())).unwrap_or(&1)
}

/// A hole that is sound for four moves, scoring if it can, and sowing rather than passing.
pub(super) fn medium_hole(board: &Board, player: Player, mut dice: Dice) -> usize {
    let position = Packed::new(board, player);
    let sound = search::best_of(&judge(position, HINT_NODES, Goal::Within(4)), |hole| {
        (position.sow(hole).score(), position.can_sow(hole))
    });
    sound[dice.below(sound.len())].0
}

/// One of the best holes, at random.
pub(super) fn best_hole(board: &Board, player: Player, mut dice: Dice) -> usize {
    let position = Packed::new(board, player);
    let best = best_holes(position, &judge(position, HINT_NODES, Goal::BestMove));
    best[dice.below(best.len())].0
}

/// The hole to sow, and the advice in words.
pub(super) fn hint(board: &Board, player: Player) -> (usize, String) {
    let position = Packed::new(board, player);
    advice(position, &judge(position, HINT_NODES, Goal::BestMove))
}

/// The board, the outcome of each hole, and the advice.
pub(super) fn analysis(board: &Board, player: Player) -> String {
    let position = Packed::new(board, player);
    let judged = judge(position, SOLVE_NODES, Goal::EveryMove);
    let table = search::table(player, &judged, |hole| format!("hole {hole}"));
    let (_, advice) = advice(position, &judged);
    format!("{}\n\n{table}\n\n{advice}", board_text(board))
}

/// What sowing `hole` changed, by the same search as `solve`.
pub(super) fn review(board: &Board, player: Player, hole: usize) -> MoveReview {
    let position = Packed::new(board, player);
    let judged = judge(position, SOLVE_NODES, Goal::EveryMove);
    let (better, best) = best_holes(position, &judged)[0];
    let name = |hole| match position.can_sow(hole) {
        true => format!("hole {hole}"),
        false => format!("hole {hole} (a pass)"),
    };
    let played = format!("{player}, {}", name(hole));
    search::review(
        played,
        search::verdict_on(hole, &judged),
        &name(better),
        best,
    )
}

fn advice(position: Packed, judged: &[(usize, Prospect)]) -> (usize, String) {
    let (hole, verdict) = best_holes(position, judged)[0];
    let mut text = format!("Hole {hole}: {}", search::reason(verdict, judged));
    if !ALL_HOLES.iter().any(|&hole| position.can_sow(hole)) {
        text += "\nThere is nothing to sow, so any hole passes the turn.";
    } else if !position.can_sow(hole) {
        text += &format!("\nThis is a pass: hole {hole} is empty, so nothing moves.");
    }
    if let (Prospect::Draw | Prospect::Open(_), traps @ 1..) = (verdict, traps(position, hole)) {
        text +=
            &format!("\nIt also sets a trap: at least {traps} of the {HOLES} replies would lose.");
    }
    (hole, text)
}

fn judge(position: Packed, nodes: usize, goal: Goal) -> Vec<(usize, Prospect)> {
    let verdicts = search::judge(&ALL_HOLES.map(|hole| position.sow(hole)), nodes, goal);
    ALL_HOLES.into_iter().zip(verdicts).collect()
}

/// Among equally sound moves, the best leave the most ways to go wrong, and then score.
fn best_holes(position: Packed, judged: &[(usize, Prospect)]) -> Vec<(usize, Prospect)> {
    search::best_of(judged, |hole| {
        (traps(position, hole), position.sow(hole).score())
    })
}

/// How many replies to `hole` a short search shows to lose.
fn traps(position: Packed, hole: usize) -> usize {
    let next = position.sow(hole);
    if next.is_lost() {
        return HOLES;
    }
    let replies = judge(next, TRAP_NODES, Goal::EveryMove);
    replies.iter().filter(|(_, reply)| reply.is_loss()).count()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::mancala::rules;

    #[test]
    fn a_search_that_runs_out_of_nodes_claims_only_what_it_saw() {
        let start = Packed::new(&rules::new_board(), Player::One);
        let judged = judge(start, 3_000, Goal::EveryMove);
        assert_eq!(judged[1], (2, Prospect::Loss(8)));
        // Hole 3 loses on move 14, which is further than this budget reaches.
        assert!(
            matches!(judged[2], (3, Prospect::Open(8..14))),
            "{judged:?}"
        );
        let (_, advice) = advice(start, &judged);
        assert!(advice.contains("cannot see to the end"), "{advice}");
    }
}
