use pretty_assertions::assert_eq;

use crate::support::assert_has;
use crate::support::terminal::Terminal;
use crate::{CTRL_C, UP, command, start};

const START_ROW: &str = "|    |  3 |  3 |  3 |  3 |  3 |    |\n+--";

#[test]
fn the_menu_starts_a_game_and_the_repl_goes_on_after_it() {
    let mut terminal = start("");
    assert_has(&terminal.expect("parlour> "), "pica-centro");
    terminal.enter("1").expect(START_ROW);
    terminal
        .enter("2\r4\r4\r5\r2\r3")
        .expect("Player 2 wins!\n");
    terminal.enter("undo").expect("Player 2: Enter");
    terminal.enter("3").expect("Player 2 wins!\n");
    terminal.enter("99").expect("the menu goes from 1 to");
    terminal
        .enter("play pebble --board")
        .expect("is not an option of pebble");
    assert_eq!(terminal.enter("quit").finish().code(), Some(0));
}

#[test]
fn a_refused_answer_gets_a_note_and_is_not_a_turn() {
    let mut terminal = start("play mancala --no-window");
    terminal
        .enter("4\r7")
        .expect("7\n  » choose a hole from 1 to 5\nPlayer 2: Enter");
    terminal.enter(":undo").expect(START_ROW);
    terminal.enter(":undo").expect("no turn to take back");
    terminal.press(b"\xFF").expect("choose a hole");
    terminal
        .enter(&format!("4{}", " ".repeat(4100)))
        .expect("choose a hole");
}

#[test]
fn the_board_is_printed_once_with_the_board_option() {
    let mut terminal = start("play mancala --board");
    assert_eq!(terminal.expect("Player 1: Enter").matches("P1").count(), 1);
}

#[test]
fn a_whole_turn_fits_on_one_line() {
    let mut terminal = start("play pebble");
    terminal
        .enter("2\rfalse\r2 R")
        .expect("Direction (L/R): R\n");
    terminal.expect("|   | X |   |   |   |   | O |\n\n** O **");
    terminal.enter("1l").expect("| X |   |   |   | O |   |");
    // The direction of a refused row is not kept for the next question.
    terminal
        .enter("3 R")
        .expect("Number must be between 1 and 2.");
    assert!(!terminal.enter("1").expect("Direction").contains("integer"));

    let mut terminal = start("play pica-centro");
    terminal
        .enter("623")
        .press("x786\r")
        .expect("| 7 8 6             | 1       | 0         |");
    terminal
        .enter("6 9 4")
        .expect("| 6 9 4             | 0       | 1         |");
    terminal.enter("6234").expect("type one digit");
}

#[test]
fn undo_takes_back_a_whole_turn_and_the_ai_replies_as_before() {
    let mut terminal = start("play pebble");
    terminal.enter("10\rtrue").expect("Row: ");
    terminal.enter("1 R").expect("(A.I)");
    let reply = terminal.expect("Row: ");
    terminal
        .enter(":undo")
        .expect("\n 1 | X |   |   |   |   | O |\n");
    terminal.enter("1\r:undo\r1 R").expect("(A.I)");
    assert_eq!(terminal.expect("Row: "), reply);
    terminal.enter(":restart").expect("Number of rows");
}

#[test]
fn help_and_rules_leave_the_game_where_it_was() {
    let mut terminal = start("");
    terminal.enter("mancala\r4\r:help").expect(":restart");
    terminal.enter(":rules").expect("Three or more chips");
    terminal
        .enter(":dance")
        .expect("\"dance\" is not a command");
    terminal.expect("Player 2: Enter");
    terminal.press(CTRL_C).expect("parlour> ");
    terminal
        .enter("resume")
        .expect("|  3 |  3 |  3 |  0 |  4 |");
}

#[test]
fn tab_completes_and_the_arrows_recall() {
    let mut terminal = start("");
    terminal.enter("pl\tpic\t--sc\tm\t").expect("WELCOME");
    terminal
        .enter("158")
        .press(" 111\r")
        .expect("| 1 1 1             | 0       | 1         |");
    terminal.enter(UP).expect("| 1 1 1    ");
    terminal
        .enter(":q\t\rpebble\r1\rf\t")
        .expect("AI disabled.");
    // Left is off the board, so Tab has only one answer to give.
    terminal.enter("\t").expect("|   | X |");
}

#[test]
fn colour_adds_nothing_to_the_text_and_can_be_turned_off() {
    let play = |no_color| {
        let mut terminal = Terminal::start(command("play pebble").env("NO_COLOR", no_color));
        terminal
            .enter("1\rfalse\rL")
            .expect("end of its row\nDirection (L/R): ");
        let raw = String::from_utf8_lossy(&terminal.raw);
        let is_style = |code: &str| {
            code.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';')
                .starts_with('m')
        };
        (raw.split("\x1b[").skip(1).any(is_style), terminal.text())
    };
    let (coloured, plain) = (play(""), play("1"));
    assert_eq!((coloured.0, plain.0), (true, false));
    assert_eq!(coloured.1, plain.1);
}

#[test]
fn a_dumb_terminal_gets_the_plain_dialogue() {
    for name in ["dumb", "emacs", "cons25"] {
        let mut terminal = Terminal::start(command("play mancala").env("TERM", name));
        let prompt = "Player 1: Enter position to start moving chips at:\n";
        assert_eq!(terminal.expect(prompt), "");
        assert_eq!(terminal.send(":undo\n").expect(prompt), ":undo\n");
        assert!(!terminal.raw.contains(&0x1B));
    }
}

#[test]
fn redo_replays_what_undo_took_back_until_a_new_move_is_made() {
    let mut terminal = start("play mancala --computer easy");
    terminal.enter("4\r1\r:position").expect("--from ");
    let reached = terminal.expect("\n");
    terminal.enter(":redo").expect("no turn to play again");
    terminal
        .enter(":undo\r:undo\r9\r:redo\r:redo\r:position")
        .expect("--from ");
    assert_eq!(terminal.expect("\n"), reached);
    terminal
        .enter(":undo\r2\r:redo")
        .expect("no turn to play again");
}

#[test]
fn a_position_can_be_typed_in_and_read_back() {
    let mut terminal = start("");
    terminal.enter("mancala --from \"3 3 3 3 3 / 3 3 3 3 3 / 0 0\"\r4\r:position");
    terminal.expect("» --from \"3 3 3 0 4 / 4 4 3 3 3 / 0 0 / 2\"\n");
    terminal.enter(":pebble --from '2 3 / 1 7'\rfalse\r1r\r:position");
    terminal.expect("» --from \"4 6 / 1 7 / O\"\n");
    terminal
        .enter(":pebble --from '2 3")
        .expect("a quote is never closed");
    terminal
        .enter(":pica-centro\r:position")
        .expect("no position to write down");
}

#[test]
fn a_single_game_from_a_position_explains_its_last_move() {
    let position = "1 0 0 0 0 / 0 0 0 0 0 / 2 0";
    let mut terminal = Terminal::start(command("play mancala --from").arg(position));
    terminal
        .enter("1")
        .expect("Player 1 wins!\n  » Player 1 took 1 chip");
    assert_eq!(terminal.finish().code(), Some(0));
}

#[test]
fn earlier_guesses_stay_in_view() {
    let mut terminal = start("play pica-centro");
    terminal
        .enter("623")
        .press("x786\r694\r")
        .expect("GUESS #03\n");
    let lines = [
        "  So far       PICA   CENTRO",
        "  #01  7 8 6    1       0",
        "  #02  6 9 4    0       1",
        "",
    ];
    assert_eq!(terminal.expect("Please enter"), lines.join("\n"));
}
