//! Pica Centro with the assignment's own `PICA = 0, CENTRO = 1`, in colour.

use std::io::{Write, stdin, stdout};

fn line(prompt: &str) -> String {
    print!("{prompt}");
    stdout().flush().unwrap();
    stdin().lines().next().unwrap().unwrap()
}

fn number(noun: &str) -> [u8; 3] {
    ["1st", "2nd", "3rd"].map(|place| line(&format!("{place} digit of the {noun}? ")).parse().unwrap())
}

fn main() {
    let secret = number("secret");
    line("Hit return to begin");
    println!("{}", "\n".repeat(60));
    let found = (1..=10).any(|turn| {
        println!("-- Round {turn} of 10 --");
        let guess = number("guess");
        let centro = (0..3).filter(|&i| guess[i] == secret[i]).count();
        let pica = guess.iter().filter(|digit| secret.contains(digit)).count() - centro;
        println!("{guess:?} PICA = \x1b[33m{pica}\x1b[0m, CENTRO = \x1b[32m{centro}\x1b[0m");
        centro == 3
    });
    println!("{}", if found { "You win!" } else { "You lose!" });
}
