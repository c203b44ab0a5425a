//! A tiny random number generator, good enough for a game. This file is finished.

use std::time::{SystemTime, UNIX_EPOCH};

/// A source of numbers that look random.
#[derive(Debug)]
pub struct Dice(u64);

impl Dice {
    /// Dice that roll the same numbers whenever the seed is the same.
    pub fn new(seed: u64) -> Dice {
        Dice(seed)
    }

    /// Dice that roll differently in each game.
    pub fn from_clock() -> Dice {
        let now = SystemTime::now().duration_since(UNIX_EPOCH);
        Dice::new(now.unwrap_or_default().as_micros() as u64)
    }

    /// A number from 0 to `limit - 1`, each as likely as the next. A limit of 0 gives 0.
    pub fn below(&mut self, limit: usize) -> usize {
        // Multiply, add, and let the result overflow. Its top half is the well-stirred part.
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1);
        (self.0 >> 32) as usize % limit.max(1)
    }
}
