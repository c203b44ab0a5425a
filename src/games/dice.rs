//! The only source of chance in any game.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// Random numbers that are the same for a seed on every machine.
///
/// Take new dice for each turn. A turn then rolls the same whether the turns before it were
/// played or were replayed from a saved game.
///
/// ```
/// use parlour::games::Dice;
///
/// let roll = Dice::new(7, 0).below(6);
/// assert!(roll < 6);
/// assert_eq!(Dice::new(7, 0).below(6), roll);
/// ```
#[derive(Clone, Debug)]
pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    /// The dice for one turn of the game with this seed.
    pub fn new(seed: u64, turn: usize) -> Self {
        // Scrambling the seed first keeps (seed 1, turn 0) apart from (seed 0, turn 1).
        let scrambled: u64 = Xoshiro256PlusPlus::seed_from_u64(seed).random();
        Dice(Xoshiro256PlusPlus::seed_from_u64(scrambled ^ turn as u64))
    }

    /// A number from 0 to `limit - 1`, each as likely as the next. A limit of 0 gives 0.
    pub fn below(&mut self, limit: usize) -> usize {
        self.0.random_range(0..limit.max(1) as u64) as usize
    }
}
