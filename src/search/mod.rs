//! The search that both board games share, and the words for what it finds.
//!
//! Play can cycle, so plain minimax would never end. The search asks "can this side force a win
//! within N moves?" for N = 1, 2, 3 and so on, which always ends and finds the shortest win first.
//! It proves a draw by showing that the defences it has found only ever lead to each other.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasherDefault, Hash, Hasher};

mod prospect;
mod words;

pub(crate) use prospect::{Prospect, best_of, verdict_on};
pub(crate) use words::{reason, review, table};

/// A board and whose turn it is, in a game where only the player who has just moved can win.
pub(crate) trait Position: Copy + Eq + Hash {
    /// The position after each legal move, with the most promising first.
    fn successors(self) -> impl AsRef<[Self]>;

    /// Whether the last move won the game.
    fn is_lost(self) -> bool;
}

/// What the search is for, and so when it can stop.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    BestMove,
    EveryMove,
    /// Only the wins and losses that are forced within this many moves.
    Within(u32),
}

/// The verdict on each of a player's moves, given the positions that they lead to.
///
/// The search visits at most `nodes` positions, so it gives the same verdicts on every machine.
pub(crate) fn judge<P: Position>(moves: &[P], nodes: usize, goal: Goal) -> Vec<Prospect> {
    let mut search = Search {
        notes: HashMap::default(),
        nodes_left: nodes,
    };
    let mut verdicts = vec![Prospect::Open(0); moves.len()];
    for length in 1.. {
        for (verdict, &next) in verdicts.iter_mut().zip(moves) {
            if !verdict.is_proven() {
                match search.verdict(next, length) {
                    Ok(deeper) => *verdict = deeper,
                    Err(OutOfNodes) => return verdicts,
                }
            }
        }
        let has_best = goal == Goal::BestMove && verdicts.contains(&Prospect::Win(length));
        let is_far_enough = goal == Goal::Within(length);
        if has_best || is_far_enough || verdicts.iter().all(|verdict| verdict.is_proven()) {
            break;
        }
    }
    verdicts
}

/// Trying to prove a draw costs as much as a level of search, so it is not tried at every level.
const LEVELS_BETWEEN_DRAW_PROOFS: u32 = 4;

struct OutOfNodes;

/// The part played by the player to move: trying to force a win, or trying to prevent one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Role {
    Attacker,
    Defender,
}

/// What is known about the attacker's chances in one position.
#[derive(Clone, Copy)]
struct Note {
    no_win_within: u32,
    win_within: u32,
    /// The successor that settled the question last time, which is tried first next time.
    key_move: u8,
}

const EVER: u32 = u32::MAX;

const NOTHING_KNOWN: Note = Note {
    no_win_within: 0,
    win_within: EVER,
    key_move: 0,
};

struct Search<P> {
    notes: HashMap<(P, Role), Note, Quick>,
    nodes_left: usize,
}

impl<P: Position> Search<P> {
    /// The verdict on the move to `next`, which forces no end in fewer than `length` moves.
    fn verdict(&mut self, next: P, length: u32) -> Result<Prospect, OutOfNodes> {
        // The mover makes the odd moves, so can win only on those.
        let (role, forced) = match length % 2 {
            1 => (Role::Defender, Prospect::Win(length)),
            _ => (Role::Attacker, Prospect::Loss(length)),
        };
        if next.is_lost() || self.attacker_wins(next, role, length - 1)? {
            return Ok(forced);
        }
        if length.is_multiple_of(LEVELS_BETWEEN_DRAW_PROOFS) {
            // Either proof spares all further search for that side's win, so both are tried.
            let cannot_win = self.defence_holds(next, Role::Defender)?;
            let cannot_lose = self.defence_holds(next, Role::Attacker)?;
            if cannot_win && cannot_lose {
                return Ok(Prospect::Draw);
            }
        }
        Ok(Prospect::Open(length))
    }

    /// Whether the attacker can force a win within `moves` moves by both players.
    fn attacker_wins(&mut self, position: P, role: Role, moves: u32) -> Result<bool, OutOfNodes> {
        if moves == 0 {
            return Ok(false);
        }
        self.spend_node()?;
        let mut note = self.note(position, role);
        if moves <= note.no_win_within || moves >= note.win_within {
            return Ok(moves >= note.win_within);
        }
        let successors = position.successors();
        let successors = successors.as_ref();
        // Either side needs only one move that gets it what it wants.
        let wanted = role == Role::Attacker;
        let mut wins = !wanted;
        let first = match (role, note.no_win_within) {
            (Role::Defender, 0) => self.safest(successors),
            _ => note.key_move.into(),
        };
        let others = (0..successors.len()).filter(|&index| index != first);
        for index in [first].into_iter().chain(others) {
            let next = successors[index];
            if next.is_lost() || self.attacker_wins(next, role.other(), moves - 1)? == wanted {
                (wins, note.key_move) = (wanted, index as u8);
                break;
            }
        }
        if wins {
            note.win_within = moves;
        } else {
            note.no_win_within = moves;
        }
        self.notes.insert((position, role), note);
        Ok(wins)
    }

    /// The defence that is known to hold longest. Steering into known positions keeps proofs small.
    fn safest(&self, defences: &[P]) -> usize {
        let safety = |&index: &usize| {
            let note = self.note(defences[index], Role::Attacker);
            let wins_at_once = defences[index].is_lost();
            (wins_at_once, note.win_within == EVER, note.no_win_within)
        };
        (0..defences.len()).rev().max_by_key(safety).unwrap_or(0)
    }

    /// Whether the defender's key moves answer every attack from here, however long play goes on.
    fn defence_holds(&mut self, start: P, role: Role) -> Result<bool, OutOfNodes> {
        let mut seen = HashSet::<_, Quick>::default();
        let mut waiting = vec![(start, role)];
        while let Some((position, role)) = waiting.pop() {
            let note = self.note(position, role);
            let defender_has_won = role == Role::Attacker && position.is_lost();
            if defender_has_won || note.no_win_within == EVER || !seen.insert((position, role)) {
                continue;
            }
            self.spend_node()?;
            if position.is_lost() || note.win_within != EVER {
                return Ok(false);
            }
            let successors = position.successors();
            let played = match role {
                Role::Attacker => successors.as_ref(),
                // The search has not been here, so there is no key move to trust.
                Role::Defender if note.no_win_within == 0 => return Ok(false),
                Role::Defender => &successors.as_ref()[note.key_move.into()..][..1],
            };
            waiting.extend(played.iter().map(|&next| (next, role.other())));
        }
        for safe in seen {
            let note = self.notes.entry(safe).or_insert(NOTHING_KNOWN);
            note.no_win_within = EVER;
        }
        Ok(true)
    }

    fn note(&self, position: P, role: Role) -> Note {
        *self.notes.get(&(position, role)).unwrap_or(&NOTHING_KNOWN)
    }

    fn spend_node(&mut self) -> Result<(), OutOfNodes> {
        self.nodes_left = self.nodes_left.checked_sub(1).ok_or(OutOfNodes)?;
        Ok(())
    }
}

impl Role {
    fn other(self) -> Role {
        match self {
            Role::Attacker => Role::Defender,
            Role::Defender => Role::Attacker,
        }
    }
}

type Quick = BuildHasherDefault<QuickHasher>;

/// One multiplication per word. The standard hasher would take most of the search's time.
#[derive(Default)]
struct QuickHasher(u64);

impl Hasher for QuickHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u64(&mut self, word: u64) {
        self.0 = ((self.0 ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15)).rotate_left(26);
    }

    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
