//! A fourth game, written outside the crate: `cargo run --example nim`, then `play nim`.
//!
//! Nim is its rules and one loop. The REPL adds `:undo`, `:save` and `load` by itself, and gets
//! `:hint`, `:why` and tab completion from what the loop tells the console.

use std::fmt;
use std::process::ExitCode;

use parlour::console::{Console, Hint, Question, Stop, computer_move};
use parlour::games::{Dice, Game, Options, Setting};

/// How many sticks each heap has.
type Heaps = [usize; 3];

const START: Heaps = [3, 4, 5];
const HEAP_NAMES: [char; 3] = ['a', 'b', 'c'];

/// Some sticks from one heap. It is typed and shown as `b2`.
#[derive(Clone, Copy, PartialEq)]
struct Take {
    heap: usize,
    sticks: usize,
}

impl fmt::Display for Take {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}{}", HEAP_NAMES[self.heap], self.sticks)
    }
}

fn legal_moves(heaps: Heaps) -> Vec<Take> {
    let mut moves = Vec::new();
    for (heap, size) in heaps.into_iter().enumerate() {
        for sticks in 1..=size {
            moves.push(Take { heap, sticks });
        }
    }
    moves
}

/// The heaps once a move is made.
fn after(mut heaps: Heaps, take: Take) -> Heaps {
    heaps[take.heap] -= take.sticks;
    heaps
}

/// A move after which the heaps' exclusive or is 0. No reply can keep it at 0, and it is 0 when the
/// last stick goes, so whoever keeps making such moves wins.
fn winning_move(heaps: Heaps) -> Option<Take> {
    for take in legal_moves(heaps) {
        let [a, b, c] = after(heaps, take);
        if a ^ b ^ c == 0 {
            return Some(take);
        }
    }
    None
}

fn hint(heaps: Heaps) -> Hint {
    let advice = match winning_move(heaps) {
        Some(take) => {
            let [a, b, c] = after(heaps, take);
            format!("{take} wins by force: it leaves {a} xor {b} xor {c} = 0.")
        }
        None => "Every move loses against best play. Take one stick, and hope.".to_owned(),
    };
    Hint::new(advice)
}

/// A line for each heap, such as `a: | | |`.
fn heaps_text(heaps: Heaps) -> String {
    let mut lines = Vec::new();
    for (name, size) in HEAP_NAMES.into_iter().zip(heaps) {
        lines.push(format!("{name}:{}", " |".repeat(size)));
    }
    lines.join("\n")
}

fn ask_move(console: &mut dyn Console, heaps: Heaps, player: usize) -> Result<Take, Stop> {
    let moves = legal_moves(heaps);
    // `|| hint(heaps)` is a closure: code that the console runs later, and only if `:hint` is
    // typed.
    let question = Question::new(format!("Player {player} takes: "))
        .offering(&moves)
        .with_hint(|| hint(heaps));
    loop {
        let answer = console.ask(&question)?;
        match moves.iter().find(|take| take.to_string() == answer) {
            Some(&take) => return Ok(take),
            None => console.refuse(&format!("name a heap and a count, such as {}", moves[0]))?,
        }
    }
}

fn computer_take(
    console: &mut dyn Console,
    options: &Options,
    heaps: Heaps,
    turn: usize,
) -> Result<Take, Stop> {
    let moves = legal_moves(heaps);
    let plays_best = options.value("computer") == Some("best");
    // Going through `computer_move` puts the choice in saved games.
    let take = computer_move(console, &moves, || match winning_move(heaps) {
        Some(take) if plays_best => take,
        _ => moves[Dice::new(options.seed(), turn).below(moves.len())],
    })?;
    console.say(&format!("The computer takes {take}."))?;
    Ok(take)
}

struct Nim;

const COMPUTER: Setting = Setting::choice(
    "computer",
    &[
        ("easy", "against a computer that moves at random"),
        ("best", "against a computer that never slips"),
    ],
);

impl Game for Nim {
    fn name(&self) -> &str {
        "nim"
    }

    fn summary(&self) -> &str {
        "Take sticks from one heap at a time; the last stick wins."
    }

    fn rules(&self) -> &str {
        "On your turn, take one or more sticks from one heap: b2 takes two from heap b.\n\
         Whoever takes the last stick wins."
    }

    fn settings(&self) -> &[Setting] {
        &[COMPUTER]
    }

    fn play(&self, options: &Options, console: &mut dyn Console) -> Result<(), Stop> {
        let mut heaps = START;
        let mut turn = 0;
        loop {
            console.say(&heaps_text(heaps))?;
            let player = turn % 2 + 1;
            let take = if player == 2 && options.has("computer") {
                computer_take(console, options, heaps, turn)?
            } else {
                ask_move(console, heaps, player)?
            };
            let before = heaps;
            heaps = after(heaps, take);
            console.explain(&format!("{take} turned {before:?} into {heaps:?}."));
            if heaps == [0, 0, 0] {
                return console.say(&format!("Player {player} wins!"));
            }
            turn += 1;
        }
    }
}

fn main() -> ExitCode {
    parlour::run(&[&Nim])
}
