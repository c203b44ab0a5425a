use pretty_assertions::assert_eq;

use crate::start;
use crate::support::assert_has;

#[test]
fn the_menu_offers_the_computer_and_why_covers_its_reply() {
    let mut terminal = start("");
    terminal.expect("  3    best       against a computer");
    terminal
        .enter("3\r2")
        .expect("Player 2 (computer) chooses hole 4.");
    terminal
        .enter("x\r:why")
        .expect("» Player 1 took 3 chips from hole 2.");
    terminal.expect("Player 2 took 3 chips from hole 4.");
    terminal
        .enter(":undo\r:why")
        .expect("no move to explain yet");
}

#[test]
fn a_hint_is_advice_and_not_a_move() {
    let mut terminal = start("play mancala");
    terminal.enter("2\r:hint").expect("» Hole 4: ");
    assert_has(
        &terminal.expect("Player 2: Enter"),
        "you can win in 4 moves",
    );

    let mut terminal = start("play pebble");
    terminal.enter(":hint").expect("no hint for this question");
}

#[test]
fn two_secrets_with_the_same_tables_get_the_same_hint() {
    let hint = |secret| {
        let mut terminal = start("play pica-centro");
        terminal
            .enter(secret)
            .press(" 123\r:hint\r")
            .expect("» 343 secrets still fit");
        terminal.expect("Please enter")
    };
    assert_eq!(hint("456"), hint("990"));
}
