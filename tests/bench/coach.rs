//! How long the coach keeps a player waiting, and how much memory it takes.
//!
//! `cargo bench --bench coach` measures a release build. Add `--profile dev` for the build that a
//! plain `cargo run` makes.

#[path = "../coach/backward.rs"]
mod backward;
#[path = "../coach/driver.rs"]
mod driver;
#[allow(dead_code, reason = "only `forced_win` is timed")]
#[path = "../../src/games/pebble/coach/race.rs"]
mod race;

use std::hint::black_box;
use std::time::{Duration, Instant};

use parlour::console::Question;
use parlour::games::pebble::rules::{self, Player};
use parlour::games::{self, Dice, Game, mancala::Mancala, pebble::Pebble, pica_centro::PicaCentro};

const POSITIONS: usize = 1000;

/// What a one-thread C++ backward analysis is known to take for four rows.
const CPP_BASELINE: Duration = Duration::from_millis(200);

fn main() {
    println!("Hints in {POSITIONS} positions of random play");
    println!("{:<24}    median   slowest   proven  solve there", "");
    time_hints("mancala", &Mancala, "", "", 20);
    time_hints("pebble, 1 row", &Pebble, "", "1 false", 20);
    time_hints("pebble, 4 rows", &Pebble, "", "4 false", 400);
    time_hints("pebble, 10 rows", &Pebble, "", "10 false", 1000);
    for scoring in ["per-digit", "match-once"] {
        let options = format!("--scoring {scoring} --computer selector");
        time_hints(
            &format!("pica-centro, {scoring}"),
            &PicaCentro,
            &options,
            "",
            15,
        );
    }
    println!("Peak memory: {}\n", peak_memory());

    time_four_rows();
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    let result = black_box(work());
    (result, start.elapsed())
}

/// Asks for one hint in each game, after `set_up` and up to `most_answers` random answers. Then
/// times `solve` where the hint was slowest.
fn time_hints(name: &str, game: &dyn Game, options: &str, set_up: &str, most_answers: usize) {
    let sample = |seed, on_waiting: &mut dyn FnMut(&Question)| {
        let mut dice = Dice::new(seed, usize::MAX);
        let mut set_up = set_up.split_whitespace().map(str::to_owned);
        let mut random_answers = 0..dice.below(most_answers + 1);
        driver::play(game, &format!("{options} --seed {seed}"), |question, _| {
            let offered = question.answers();
            let random = |_| offered[dice.below(offered.len())].clone();
            let answer = set_up.next().or_else(|| random_answers.next().map(random));
            if answer.is_none() {
                on_waiting(question);
            }
            answer
        });
    };
    let (mut times, mut proven) = (Vec::new(), 0);
    for seed in 0.. {
        sample(seed, &mut |question| {
            let (hint, time) = timed(|| question.hint().unwrap());
            proven += usize::from(!hint.text().contains("the best that the coach found"));
            times.push((time, seed));
        });
        if times.len() == POSITIONS {
            break;
        }
    }
    times.sort();
    let ((median, _), (slowest, hardest)) = (times[POSITIONS / 2], times[POSITIONS - 1]);
    sample(hardest, &mut |question| {
        let (_, solve) = timed(|| question.analysis().unwrap());
        println!("{name:<24}{median:>10.1?}{slowest:>10.1?}{proven:>9}{solve:>13.1?}");
    });
}

/// The coach needs no table, so to compare like with like it also judges every position.
fn time_four_rows() {
    let (solution, baseline) = timed(|| backward::Solution::new(4));
    let (_, start) = timed(|| driver::outcomes_after(&Pebble, "4 false"));
    let mut wins = 0;
    let ((), every_position) = timed(|| {
        solution.for_each_board(|board| {
            for mover in [Player::X, Player::O] {
                wins += usize::from(race::forced_win(black_box(board), mover).is_some());
            }
        });
    });
    black_box(wins);
    assert_eq!(
        solution.forced_win(&rules::new_board(4).unwrap(), Player::X),
        None
    );

    println!("Solving four rows ({} positions)", solution.positions());
    for (name, time) in [
        ("backward analysis, in this run", baseline),
        ("backward analysis in C++, quoted", CPP_BASELINE),
        ("the coach, the start position", start),
        ("the coach, every position", every_position),
    ] {
        let ratio = time.as_secs_f64() / baseline.as_secs_f64();
        println!("{name:<34}{time:>10.1?}{ratio:>9.4}x");
    }
}

fn peak_memory() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    peak.unwrap_or("known only on Linux").trim().to_owned()
}
