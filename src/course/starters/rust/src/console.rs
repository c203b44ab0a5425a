//! Reading what the player types. This file is finished.

use std::io::{self, BufRead, Write};

/// Prints `prompt`, waits for a line, and returns it in lower case with no spaces round it.
///
/// The answer is typed on the prompt's own line, unless the prompt ends with `\n`.
pub fn ask(prompt: &str) -> String {
    print!("{prompt}");
    // Rust holds back an unfinished line until it is flushed.
    io::stdout().flush().expect("the prompt cannot be printed");

    let mut bytes = Vec::new();
    if io::stdin().lock().read_until(b'\n', &mut bytes).is_err() || bytes.is_empty() {
        mark_for_tests("<STILL WAITING>");
        panic!("the input ended before the game did");
    }
    let line = String::from_utf8_lossy(&bytes);
    mark_for_tests(&format!("<<{}>>", line.trim()));
    line.trim().to_lowercase()
}

/// Shows the tests where an answer was read, with the marks that the handout uses.
fn mark_for_tests(mark: &str) {
    if std::env::var_os("MARK_ANSWERS").is_some() {
        println!("{mark}");
    }
}
