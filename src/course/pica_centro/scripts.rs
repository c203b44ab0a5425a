//! Generated games. Between them, a guess takes its digits from the secret in every possible way.

use crate::course::marking::Script;
use crate::games::Dice;
use crate::games::pica_centro::rules::{DIGITS, MAX_GUESSES, Number};

/// For each place in a guess, the place in the secret that its digit comes from, if any.
type Pattern = [Option<usize>; DIGITS];

/// The pattern of a guess that is the secret.
const RIGHT: Pattern = [Some(0), Some(1), Some(2)];

/// The number of misses before each victory.
const MISSES: [usize; 16] = [0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 4, 5, 6, 7, 8, 9];

/// How many games are lost.
const DEFEATS: usize = 2;

/// Extra misses after the last allowed guess. Two are enough to tell a limit that is one too high
/// from no limit at all.
const OVERTIME: usize = 2;

/// Makes one won game for each entry of `MISSES`, and then `DEFEATS` lost games. Together, their
/// wrong guesses cover every pattern.
pub(super) fn generate(seed: u64, allows_repeats: bool) -> Vec<Script> {
    let mut dice = Dice::new(seed, 0);
    let mut patterns = patterns(allows_repeats);
    shuffle(&mut patterns, &mut dice);
    let has_centro = |pattern: &Pattern| (0..DIGITS).any(|place| pattern[place] == RIGHT[place]);
    // A program that never resets its count of centros (right digit, right place) declares a win
    // too early. So that it still reaches a tenth guess, two long games are "cold": none of their
    // misses has a centro. The other games start with the patterns that those leave out.
    let mut cold = patterns.clone();
    cold.retain(|pattern| !has_centro(pattern));
    let in_cold_games = &cold[..cold.len().min(2 * MAX_GUESSES - 1)];
    patterns.sort_by_key(|pattern| in_cold_games.contains(pattern));
    let (mut cold, mut patterns) = (cold.iter().copied().cycle(), patterns.into_iter().cycle());
    let victories = MISSES.map(|misses| (misses, true));
    let games = victories
        .into_iter()
        .chain([(MAX_GUESSES + OVERTIME, false); DEFEATS]);
    let script = |(index, (misses, wins)): (usize, (usize, bool))| {
        let secret = secret(index, &mut dice);
        let mut numbers = vec![secret];
        // The cold games are the last victory and the first defeat.
        let is_cold = index + 1 == MISSES.len() || index == MISSES.len();
        let source: &mut dyn Iterator<Item = Pattern> =
            if is_cold { &mut cold } else { &mut patterns };
        // Overtime is not marked, so it must not use up patterns.
        let marked: Vec<Pattern> = source.take(misses.min(MAX_GUESSES)).collect();
        let misses = marked
            .into_iter()
            .chain(std::iter::repeat([None; DIGITS]))
            .take(misses);
        numbers.extend(
            misses
                .chain(wins.then_some(RIGHT))
                .map(|pattern| guess(secret, pattern, &mut dice)),
        );
        let name = match wins {
            true => format!(
                "Game {}: a victory on guess {}",
                index + 1,
                numbers.len() - 1
            ),
            false => format!("Game {}: ten misses", index + 1),
        };
        Script::new(&name, numbers.as_flattened())
    };
    games.enumerate().map(script).collect()
}

/// Every pattern that misses. Those that use a digit of the secret twice are only there if allowed.
fn patterns(allows_repeats: bool) -> Vec<Pattern> {
    const SOURCES: [Option<usize>; 4] = [None, Some(0), Some(1), Some(2)];
    let all = (0..64)
        .map(|code: usize| [code / 16, code / 4 % 4, code % 4].map(|source| SOURCES[source]));
    let repeats =
        |[a, b, c]: Pattern| (a.is_some() && (a == b || a == c)) || (b.is_some() && b == c);
    all.filter(|&pattern| pattern != RIGHT && (allows_repeats || !repeats(pattern)))
        .collect()
}

/// Three different digits, with no 0 in front. So that both ends of the range are tried, games 0
/// and 1 have a 0, and every later game with an even number has a 9.
fn secret(game: usize, dice: &mut Dice) -> Number {
    let mut digits: Vec<u8> = (1..=8).collect();
    shuffle(&mut digits, dice);
    let mut secret = [digits[0], digits[1], digits[2]];
    match game {
        0 | 1 => secret[1 + game] = 0,
        2.. if game.is_multiple_of(2) => secret[game % DIGITS] = 9,
        _ => {}
    }
    secret
}

/// A guess with this pattern. Its other digits are not in the secret, and it gets no 0 in front
/// from them.
fn guess(secret: Number, pattern: Pattern, dice: &mut Dice) -> Number {
    let mut others: Vec<u8> = (0..=9).filter(|digit| !secret.contains(digit)).collect();
    shuffle(&mut others, dice);
    if others[0] == 0 {
        others.swap(0, 1);
    }
    std::array::from_fn(|place| pattern[place].map_or(others[place], |source| secret[source]))
}

fn shuffle<Item>(items: &mut [Item], dice: &mut Dice) {
    for last in (1..items.len()).rev() {
        items.swap(last, dice.below(last + 1));
    }
}
