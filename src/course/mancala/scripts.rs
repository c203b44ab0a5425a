//! Mancala's generated games. The console never shows the board, so each game is chosen to end on
//! another move, or with another winner, for a program that has a certain fault.

use super::faults::*;
use super::model::{FaultyMancala, PLAYERS};
use crate::course::marking::{Fault, Script};
use crate::games::Dice;
use crate::games::mancala::rules::{self, CHIPS_TO_WIN, HOLES, Player};

/// The longest that one of the usual games may be.
const MOST_MOVES: usize = 24;

/// How hard a win is looked for, by rules under which there may be none.
const MOST_TRIES: usize = 3000;
const LONGEST_GAME: usize = 80;

/// Each game's name, the fault that it exposes, and the players for whom it does. Programs often
/// have separate code for each player, so most games test both.
const TARGETS: &[(&str, Fault, &[Player])] = &[
    ("Sowing on past the store", SKIPS_AFTER_STORE, &PLAYERS),
    (
        "Player 1 sows through the store",
        STORE_NEEDS_LAST_CHIP,
        &[Player::One],
    ),
    (
        "Player 2 sows through the store",
        STORE_NEEDS_LAST_CHIP,
        &[Player::Two],
    ),
    ("The order of the ring", KALAH_ORDER, &PLAYERS),
    ("Skipping the opponent's store", SOWS_BOTH_STORES, &PLAYERS),
    ("A last chip in an empty hole", NO_LAST_CHIP, &PLAYERS),
    (
        "A last chip in the opponent's row",
        LAST_CHIP_OWN_SIDE,
        &PLAYERS,
    ),
    (
        "A last chip in the player's own row",
        LAST_CHIP_FAR_SIDE,
        &PLAYERS,
    ),
    ("Sowing through an empty hole", EVERY_CHIP_SCORES, &PLAYERS),
    ("Player 1 sows a full lap", SKIPS_OWN_HOLE, &[Player::One]),
    ("Player 2 sows a full lap", SKIPS_OWN_HOLE, &[Player::Two]),
    ("Player 1 wins with four", EXACTLY_THREE, &[Player::One]),
    ("The numbers of Player 2's holes", MIRRORED, &[Player::Two]),
];

/// Each game's name, and its lists of invalid answers. Each list goes before a move, starting with
/// Player 2's first.
const INVALID: &[(&str, &[&[&str]])] = &[
    (
        "Numbers that are not holes, in mid-game",
        &[&["6", "0"], &["12"], &["-1", "45"]],
    ),
    ("Words in mid-game", &[&["x", "one"], &["?"], &[""]]),
];

/// The usual games: one for each target, and then those with invalid answers.
pub(super) fn generate(seed: u64) -> Vec<Script> {
    let mut dice = Dice::new(seed, 0);
    let mut scripts = Vec::new();
    for &(name, fault, players) in TARGETS {
        scripts.push(Script::new(
            name,
            game_that_exposes(fault, players, &mut dice),
        ));
    }
    for &(name, invalid) in INVALID {
        let holes = game_that_exposes(CLOCKWISE, &PLAYERS, &mut dice);
        let mut answers = vec![holes[0].to_string()];
        for (index, hole) in holes[1..].iter().enumerate() {
            let before = invalid.get(index).copied().unwrap_or_default();
            answers.extend(before.iter().map(|&answer| answer.to_owned()));
            answers.push(hole.to_string());
        }
        scripts.push(Script::new(name, answers));
    }
    scripts
}

/// Games that a program with these faults should win, in each way that winning is checked.
pub(super) fn wins(faults: &[Fault], seed: u64) -> Vec<Script> {
    let mut dice = Dice::new(seed, 1);
    let aims = PLAYERS.map(|winner| [CHIPS_TO_WIN, CHIPS_TO_WIN + 1].map(|chips| (winner, chips)));
    let script = |&(winner, chips): &(Player, u8)| {
        let holes = (0..MOST_TRIES).find_map(|_| win(faults, winner, chips, &mut dice))?;
        Some(Script::new("", holes))
    };
    aims.as_flattened().iter().filter_map(script).collect()
}

/// Random moves with which `winner` reaches exactly so many chips, if this try finds some. More
/// moves follow, to tell when a program that plays on does notice the win.
fn win(faults: &[Fault], winner: Player, chips: u8, dice: &mut Dice) -> Option<Vec<usize>> {
    let (mut game, mut holes) = (FaultyMancala::new(faults), Vec::new());
    // Scoring twice in one move may take two laps, from a hole that is left alone until then.
    let hoard = (winner, dice.below(2 * HOLES));
    let wins = |game: &FaultyMancala| {
        let store = |player| game.board.stores[rules::side(player)];
        store(winner) == chips && store(rules::opponent(winner)) < CHIPS_TO_WIN
    };
    let is_open = |game: &FaultyMancala| rules::winner(&game.board).is_none();
    while holes.len() < LONGEST_GAME && !wins(&game) {
        let mover = game.to_move;
        let is_wanted =
            |hole, next: &FaultyMancala| wins(next) || (is_open(next) && hoard != (mover, hole));
        holes.push(play_any(&mut game, is_wanted, dice)?);
    }
    wins(&game).then_some(())?;
    let overtime = std::iter::from_fn(|| play_any(&mut game, |_, _| true, dice));
    holes.extend(overtime.take(LONGEST_GAME));
    Some(holes)
}

/// Plays a random hole, among those that move chips and lead to a wanted position. Returns it.
fn play_any(
    game: &mut FaultyMancala,
    is_wanted: impl Fn(usize, &FaultyMancala) -> bool,
    dice: &mut Dice,
) -> Option<usize> {
    let mut holes = Vec::from_iter(1..=HOLES);
    holes.retain(|&hole| {
        let mut next = *game;
        next.play(hole);
        next.board != game.board && is_wanted(hole, &next)
    });
    let hole = *holes.get(dice.below(holes.len()))?;
    game.play(hole);
    Some(hole)
}

/// A game that ends differently if any one of these players has the fault.
fn game_that_exposes(fault: Fault, players: &[Player], dice: &mut Dice) -> Vec<usize> {
    let tells = |holes: &Vec<usize>| {
        let right = ending(holes, fault, &[]);
        let mut culprits = players.chunks(1).chain([&PLAYERS[..]]);
        culprits.all(|culprits| ending(holes, fault, culprits) != right)
    };
    // For the rarest aim, about one random game in a hundred tells.
    loop {
        if let Some(holes) = random_game(fault, players, dice).filter(tells) {
            return holes;
        }
    }
}

/// Moves that finish the game both with and without the fault, and never name an empty hole.
fn random_game(fault: Fault, players: &[Player], dice: &mut Dice) -> Option<Vec<usize>> {
    let faults = [fault];
    let mut games = vec![FaultyMancala::new(&[]), FaultyMancala::new(&faults)];
    // A lap needs a hole that is left alone until it is full enough.
    let hoard = (fault == SKIPS_OWN_HOLE).then(|| (players[0], 1 + dice.below(HOLES)));
    let mut holes = Vec::new();
    while let Some(first) = games.first().filter(|_| holes.len() < MOST_MOVES) {
        let least = |hole| match hoard == Some((first.to_move, hole)) {
            true => 2 * HOLES as u8 + 1,
            false => 1,
        };
        let is_ready = |&hole: &usize| games.iter().all(|game| game.chips_in(hole) >= least(hole));
        let ready: Vec<usize> = (1..=HOLES).filter(is_ready).collect();
        let hole = *ready.get(dice.below(ready.len()))?;
        holes.push(hole);
        games.retain_mut(|game| game.play(hole).is_none());
    }
    games.is_empty().then_some(holes)
}

/// On which move the game ends and who wins, if only the culprits have the fault.
fn ending(holes: &[usize], fault: Fault, culprits: &[Player]) -> Option<(usize, Player)> {
    let (faults, mut game) = ([fault], FaultyMancala::new(&[]));
    holes.iter().enumerate().find_map(|(index, &hole)| {
        game.faults = if culprits.contains(&game.to_move) {
            &faults
        } else {
            &[]
        };
        Some((index, game.play(hole)?))
    })
}
