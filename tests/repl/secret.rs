//! Pica Centro's secret, once it is hidden, stays hidden.

use crate::support::terminal::Terminal;
use crate::{UP, start};

const CTRL_Y: &str = "\x19";

/// Tries every way of getting an earlier line back, and returns all that was shown.
fn pry(terminal: &mut Terminal) -> String {
    terminal.expect("GUESS #01");
    let attempts = [
        CTRL_Y,
        UP,
        &UP.repeat(3),
        "\x1b<",
        ":undo",
        ":why",
        ":quit\rresume",
    ];
    terminal.enter(&attempts.join("\r")).enter("000");
    let shown = terminal.expect("| 0 0 0    ");
    assert!(shown.contains("no turn to take back"), "{shown}");
    shown
}

#[test]
fn typed_erased_or_pasted_it_never_comes_back() {
    // Ctrl-U, Ctrl-W and Ctrl-K would each put the digits in the kill ring.
    for keys in ["8\r7\r6\r\r", "876\r\r", "876\x15876\x17876\x01\x0b\r\r"] {
        let mut terminal = start("");
        terminal
            .press(format!("pica-centro\r{keys}"))
            .expect("has been set to: 8 7 6");
        let shown = pry(&mut terminal);
        assert!(!shown.contains(['8', '7', '6']), "{shown}");
    }
}

#[test]
fn one_key_clears_the_screen_and_its_scrollback() {
    let mut terminal = start("play pica-centro");
    terminal.enter("876").expect("PRESS ANY KEY");
    terminal.press("k").expect("GUESS #01");
    let raw = String::from_utf8_lossy(&terminal.raw);
    let (_, after_clear) = raw.split_once("\x1b[2J\x1b[3J").unwrap();
    assert!(after_clear.starts_with("GUESS #01"));
}
