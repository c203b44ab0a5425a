//! A Mancala strategy of your own against the computer: `cargo run --example strategy`.
//!
//! A game talks to a [`Console`], and does not mind that this one is a program. Change [`my_move`],
//! and see whether the score improves.

use std::error::Error;

use parlour::console::{Console, Question, Stop};
use parlour::games::mancala::Mancala;
use parlour::games::mancala::rules::{self, Board, HOLES, Player};
use parlour::games::{Game, Options};

/// Each level of the computer, and how many games to play it. `best` takes its time.
const MATCHES: [(&str, usize); 2] = [("easy", 100), ("best", 2)];

/// Mancala can go round in circles, so a game this long is called a draw.
const MOST_MOVES: usize = 100;

// ---- The strategy: change this ----

/// The hole that leaves us furthest ahead after the computer's best reply.
fn my_move(board: &Board) -> usize {
    let mut best_hole = 1;
    let mut best_lead = -100;
    for hole in 1..=HOLES {
        let lead = worst_lead(&after(board, Player::One, hole));
        if lead >= best_lead {
            best_hole = hole;
            best_lead = lead;
        }
    }
    best_hole
}

/// How many chips we are ahead by, if the computer makes the reply that hurts us most.
fn worst_lead(board: &Board) -> i32 {
    let mut worst = 100;
    for reply in 1..=HOLES {
        let stores = after(board, Player::Two, reply).stores;
        let lead = stores[0] as i32 - stores[1] as i32;
        if lead < worst {
            worst = lead;
        }
    }
    worst
}

/// The board after a move. Once the game is won, it stays as it is.
fn after(board: &Board, player: Player, hole: usize) -> Board {
    match rules::sow(board, player, hole) {
        Ok(sowing) => sowing.board,
        Err(_) => *board,
    }
}

// ---- The matches: you need not read on ----

/// Plays Player 1, and follows the game on a board of its own.
struct Robot {
    board: Board,
    moves_made: usize,
}

impl Console for Robot {
    fn say(&mut self, _text: &str) -> Result<(), Stop> {
        Ok(())
    }

    fn ask(&mut self, _question: &Question) -> Result<String, Stop> {
        if self.moves_made == MOST_MOVES {
            return Err(Stop::Interrupted);
        }
        let hole = my_move(&self.board);
        self.board = after(&self.board, Player::One, hole);
        self.moves_made += 1;
        Ok(hole.to_string())
    }

    /// The computer's moves pass through here, which is how the robot sees them.
    fn choose(&mut self, moves: &[String], think: &dyn Fn() -> usize) -> Result<usize, Stop> {
        let index = think();
        let hole = rules::read_hole(&moves[index]).expect("Mancala's moves are holes");
        self.board = after(&self.board, Player::Two, hole);
        Ok(index)
    }
}

fn winner_against(level: &str, seed: usize) -> Result<Option<Player>, Box<dyn Error>> {
    let words = ["--computer", level, "--seed", &seed.to_string()];
    let mut robot = Robot {
        board: rules::new_board(),
        moves_made: 0,
    };
    match Mancala.play(&Options::parse(&Mancala, &words)?, &mut robot) {
        Ok(()) | Err(Stop::Interrupted) => Ok(rules::winner(&robot.board)),
        Err(other) => Err(other.into()),
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    for (level, games) in MATCHES {
        let (mut won, mut lost, mut drawn) = (0, 0, 0);
        for seed in 0..games {
            match winner_against(level, seed)? {
                Some(Player::One) => won += 1,
                Some(Player::Two) => lost += 1,
                None => drawn += 1,
            }
        }
        println!("Against {level}: {won} won, {lost} lost, {drawn} drawn");
    }
    Ok(())
}
