//! The search that both board games share, and the words for what it finds.
//!
//! Play can cycle, so plain minimax would never end. The search asks "can this side force a win
//! within N moves?" for N = 1, 2, 3 and so on, which always ends and finds the shortest win first.
//! It proves a draw by showing that the defences it has found only ever lead to each other.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasherDefault, Hash, Hasher};

mod verdict;

pub(super) use verdict::{Verdict, best_of, reason, table};

/// A board and whose turn it is, in a game where only the player who has just moved can win.
pub(super) trait Position: Copy + Eq + Hash {
    /// The position after each legal move, with the most promising first.
    fn successors(self) -> impl AsRef<[Self]>;

    /// Whether the last move won the game.
    fn is_lost(self) -> bool;
}

/// The verdict on each of a player's moves, given the positions that they lead to.
///
/// The search visits at most `nodes` positions, so it gives the same verdicts on every machine.
pub(super) fn judge<P: Position>(moves: &[P], nodes: usize) -> Vec<Verdict> {
    let mut search = Search {
        notes: HashMap::default(),
        nodes_left: nodes,
    };
    let mut verdicts = vec![Verdict::Open(0); moves.len()];
    for length in 1.. {
        for (verdict, &next) in verdicts.iter_mut().zip(moves) {
            if !verdict.is_proven() {
                match search.verdict(next, length) {
                    Ok(deeper) => *verdict = deeper,
                    Err(OutOfNodes) => return verdicts,
                }
            }
        }
        if verdicts.iter().all(|verdict| verdict.is_proven()) {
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

const NOTHING_KNOWN: Note = Note {
    no_win_within: 0,
    win_within: u32::MAX,
    key_move: 0,
};

struct Search<P> {
    notes: HashMap<(P, Role), Note, BuildHasherDefault<QuickHasher>>,
    nodes_left: usize,
}

impl<P: Position> Search<P> {
    /// The verdict on the move to `next`, which forces no end in fewer than `length` moves.
    fn verdict(&mut self, next: P, length: u32) -> Result<Verdict, OutOfNodes> {
        // The mover makes the odd moves, so can win only on those.
        let (role, forced) = match length % 2 {
            1 => (Role::Defender, Verdict::Win(length)),
            _ => (Role::Attacker, Verdict::Loss(length)),
        };
        if next.is_lost() || self.attacker_wins(next, role, length - 1)? {
            return Ok(forced);
        }
        let is_draw = length.is_multiple_of(LEVELS_BETWEEN_DRAW_PROOFS)
            && self.defence_holds(next, Role::Defender)?
            && self.defence_holds(next, Role::Attacker)?;
        Ok(if is_draw {
            Verdict::Draw
        } else {
            Verdict::Open(length)
        })
    }

    /// Whether the attacker can force a win within `moves` moves by both players.
    fn attacker_wins(&mut self, position: P, role: Role, moves: u32) -> Result<bool, OutOfNodes> {
        if moves == 0 {
            return Ok(false);
        }
        self.spend_node()?;
        let mut note = *self.notes.get(&(position, role)).unwrap_or(&NOTHING_KNOWN);
        if moves <= note.no_win_within || moves >= note.win_within {
            return Ok(moves >= note.win_within);
        }
        let successors = position.successors();
        let successors = successors.as_ref();
        // One good move is enough for either side: the attacker's wins, the defender's does not lose.
        let wanted = role == Role::Attacker;
        let mut wins = !wanted;
        let first = usize::from(note.key_move);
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

    /// Whether the defender's key moves answer every attack from here, however long play goes on.
    fn defence_holds(&mut self, start: P, role: Role) -> Result<bool, OutOfNodes> {
        let mut seen = HashSet::<_, BuildHasherDefault<QuickHasher>>::default();
        let mut waiting = vec![(start, role)];
        while let Some((position, role)) = waiting.pop() {
            if !seen.insert((position, role)) {
                continue;
            }
            self.spend_node()?;
            let successors = position.successors();
            let successors = successors.as_ref();
            match (role, self.notes.get(&(position, role))) {
                // The player to move has lost, which suits the defender only if it is the attacker.
                (Role::Attacker, _) if position.is_lost() => {}
                (Role::Attacker, _) => {
                    waiting.extend(successors.iter().map(|&next| (next, Role::Defender)));
                }
                (Role::Defender, Some(note)) if note.win_within == u32::MAX => {
                    waiting.push((successors[usize::from(note.key_move)], Role::Attacker));
                }
                (Role::Defender, _) => return Ok(false),
            }
        }
        Ok(true)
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
