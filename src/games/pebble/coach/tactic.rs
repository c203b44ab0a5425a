//! Rules of thumb for choosing among drawing moves, so as to beat an opponent who slips.

use super::race::{dishes_to_go, forwards, have_passed, is_exposed};
use crate::games::pebble::rules::{self, Move, Player, Row};

/// What a move does, from the least promising to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Tactic {
    Expose,
    Retreat,
    Wait,
    Advance,
    Escape,
    SendHome,
    Cross,
}

impl Tactic {
    pub(super) fn of(board: &[Row], player: Player, chosen: Move) -> Tactic {
        let before = board[chosen.row - 1];
        let after = rules::move_pebble(before, player, chosen.direction).unwrap_or(before);
        let is_hop = dishes_to_go(before, player).abs_diff(dishes_to_go(after, player)) == 2;
        match (chosen.direction == forwards(player), is_hop) {
            _ if is_exposed(after, player) => Tactic::Expose,
            (true, true) if have_passed(after) => Tactic::Cross,
            (true, true) => Tactic::SendHome,
            (false, true) => Tactic::Retreat,
            _ if is_exposed(before, player) => Tactic::Escape,
            (true, false) => Tactic::Advance,
            (false, false) if have_passed(after) => Tactic::Wait,
            (false, false) => Tactic::Retreat,
        }
    }

    /// The idea, to follow the word "It".
    pub(super) fn idea(self, opponent: Player) -> String {
        match self {
            Tactic::Expose => format!("moves next to {opponent}, who may hop"),
            Tactic::Retreat => "gives up ground".to_owned(),
            Tactic::Wait => format!("spends a turn, so that {opponent} has to come closer first"),
            Tactic::Advance => format!("gains a dish, and gives {opponent} no hop in that row"),
            Tactic::Escape => format!("steps away before {opponent} can hop"),
            Tactic::SendHome => format!("hops over {opponent} and sends it home"),
            Tactic::Cross => format!("hops onto {opponent}'s home, the only way to get past"),
        }
    }
}
