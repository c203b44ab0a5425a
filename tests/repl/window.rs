//! The real window, on a display of the test's own.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use pretty_assertions::assert_eq;

use crate::command;
use crate::support::assert_has;
use crate::support::terminal::{Terminal, eventually};

struct Display {
    server: Child,
    name: String,
}

impl Display {
    fn start() -> Self {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args("-displayfd 1 -screen 0 800x400x24 -nolisten tcp -noreset".split(' '));
        let mut server = xvfb
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next();
        let name = format!(":{}", number.unwrap().unwrap());
        Display { server, name }
    }

    fn play(&self, words: &str) -> Terminal {
        let mut terminal = Terminal::start(command(words).env("DISPLAY", &self.name));
        terminal.expect("Player 1: Enter");
        terminal
    }

    fn tool(&self, line: &str) -> Vec<u8> {
        let mut words = line.split(' ');
        let mut tool = Command::new(words.next().unwrap());
        tool.args(words)
            .env("DISPLAY", &self.name)
            .output()
            .unwrap()
            .stdout
    }

    fn click(&self, spot: &str) {
        self.tool(&format!(
            "xdotool search --name ^MANCALA$ mousemove --window %1 {spot} click --window 0 1"
        ));
    }

    fn press(&self, key: &str) {
        self.tool(&format!(
            "xdotool search --name ^MANCALA$ windowfocus --sync key --window 0 {key}"
        ));
    }

    fn has_window(&self) -> bool {
        !self.tool("xdotool search --name ^MANCALA$").is_empty()
    }

    /// The window's red, green and blue bytes, once they satisfy `is_wanted`.
    fn picture(&self, is_wanted: impl Fn(&[u8]) -> bool) -> Vec<u8> {
        let mut pixels = Vec::new();
        assert!(eventually(|| {
            // Asked for a window that is not there yet, `import` would wait for a click.
            let id = self.tool("xdotool search --onlyvisible --name ^MANCALA$");
            let Some(id) = std::str::from_utf8(&id).unwrap().lines().next() else {
                return false;
            };
            pixels = self.tool(&format!("import -window {id} -depth 8 rgb:-"));
            pixels.iter().any(|&byte| byte != 0) && is_wanted(&pixels)
        }));
        pixels
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        let id = rustix::process::Pid::from_child(&self.server);
        _ = rustix::process::kill_process(id, rustix::process::Signal::TERM);
        _ = self.server.wait();
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and Python with Tkinter"]
fn the_python_starters_window_stays_drawn_while_it_waits() {
    const GREEN: [u8; 3] = [0, 200, 0];
    let (display, folder) = (Display::start(), tempfile::tempdir().unwrap());
    let mut new = command("new mancala . --language python");
    assert!(new.current_dir(&folder).output().unwrap().status.success());
    let program = "from graphics import graphics\n\
        gui = graphics(700, 300, 'MANCALA')\n\
        gui.rectangle(0, 0, 700, 300, gui.get_color_string(0, 200, 0))\n\
        print('Got', input('Hole? '))";
    std::fs::write(folder.path().join("try.py"), program).unwrap();
    // An editor's console is a pipe, on which Tkinter does not redraw by itself.
    for line in ["python3 try.py", "head -n 1 | python3 try.py"] {
        let mut shell = Command::new("sh");
        shell.args(["-c", line]).current_dir(&folder);
        let mut terminal = Terminal::start(shell.env("DISPLAY", &display.name));
        terminal.expect("Hole? ");
        display.picture(|pixels| pixels == GREEN.repeat(700 * 300));
        display.tool("xdotool search --name ^MANCALA$ windowunmap --sync windowmap --sync");
        display.picture(|pixels| pixels == GREEN.repeat(700 * 300));
        terminal.send("4\n").expect("Got 4");
        assert!(terminal.finish().success());
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn the_window_follows_moves_and_undo() {
    let display = Display::start();
    let mut terminal = display.play("play mancala");
    let geometry = display.tool("xdotool search --name ^MANCALA$ getwindowgeometry");
    assert_has(&String::from_utf8_lossy(&geometry), "700x300");

    let start = display.picture(|_| true);
    let strongest_channel =
        |x: usize, y: usize| (0..3).max_by_key(|channel| start[3 * (700 * y + x) + channel]);
    assert_eq!(
        strongest_channel(50, 125),
        Some(1),
        "the left store is green"
    );
    assert_eq!(
        strongest_channel(650, 125),
        Some(2),
        "the right store is blue"
    );

    terminal.enter("4").expect("Player 2: Enter");
    let after_move = display.picture(|pixels| pixels != start);
    terminal.enter(":hint").expect("» Hole");
    display.picture(|pixels| pixels != after_move);
    terminal.enter(":undo").expect("Player 1: Enter");
    display.picture(|pixels| pixels == start);
    assert!(
        !terminal.text().contains("+----+"),
        "the board is not printed as well"
    );
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_result_stays_until_a_key_is_pressed_in_either_place() {
    let display = Display::start();
    for in_window in [false, true] {
        let mut terminal = display.play("play mancala");
        terminal
            .enter("2\r4\r4\r5\r2\r3")
            .expect("Player 2 wins!\n  » to see what each move changed");
        terminal.expect("» press any key");
        assert!(display.has_window());
        if in_window {
            display.tool("xdotool search --name ^MANCALA$ windowfocus --sync key --window 0 --delay 400 space");
        } else {
            terminal.press("k");
        }
        assert_eq!(terminal.finish().code(), Some(0));
        assert!(eventually(|| !display.has_window()));
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn losing_the_window_carries_on_with_the_text_board() {
    for ending in ["windowclose", "windowkill", "the whole display"] {
        let display = Display::start();
        let mut terminal = display.play("play mancala");
        terminal.enter("2").expect("Player 2: Enter");
        match ending {
            "the whole display" => drop(display),
            _ => _ = display.tool(&format!("xdotool search --name ^MANCALA$ {ending}")),
        }
        terminal.expect("|  3 |  0 |  4 |  4 |  4 |");
        terminal
            .enter("4\r4\r5\r2\r3")
            .expect("|  6 |  0 |  6 |  0 |  5 |");
        assert_eq!(terminal.finish().code(), Some(0));
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn no_window_means_none() {
    let display = Display::start();
    let terminal = display.play("play mancala --no-window");
    assert_has(&terminal.text(), "+----+");
    assert!(!display.has_window());
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_click_or_a_digit_in_the_window_is_a_move() {
    let display = Display::start();
    let mut terminal = display.play("play mancala");
    let start = display.picture(|_| true);
    // Player 2's hole and a store are no moves for Player 1. Then comes Player 1's hole 4.
    for spot in ["150 150", "50 250", "450 250"] {
        display.click(spot);
    }
    terminal.expect("\n4\nPlayer 2: Enter");
    display.picture(|pixels| pixels != start);
    // A click replaces a line that is half typed. Player 2's hole 1 is on the right.
    terminal.press("abc").expect("abc");
    display.click("550 150");
    terminal.expect("1\nPlayer 1: Enter");
    display.tool("xdotool search --name ^MANCALA$ windowfocus --sync key --window 0 9 3");
    terminal.expect("3\nPlayer 2: Enter");
    terminal
        .enter(":position")
        .expect("\"3 3 0 1 5 / 0 5 4 4 4 / 1 0 / 2\"");
    terminal.enter("5").expect("Player 1: Enter");
    assert_eq!(terminal.press(crate::CTRL_C).finish().code(), Some(0));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_computer_waits_a_moment_before_it_replies() {
    let display = Display::start();
    let mut terminal = display.play("play mancala --computer easy");
    let before = std::time::Instant::now();
    display.click("450 250");
    terminal.expect("(computer) chooses");
    // Only a lower bound, which a slow machine cannot break.
    assert!(before.elapsed().as_millis() >= 800);
    // Ctrl-C in that moment leaves the game as it does at a prompt, and is no signal.
    terminal.enter("5").expect("5\n");
    assert_eq!(terminal.press(crate::CTRL_C).finish().code(), Some(0));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_key_that_closes_the_window_begins_the_next_command() {
    let display = Display::start();
    let mut terminal = Terminal::start(command("").env("DISPLAY", &display.name));
    terminal
        .enter("1\r2\r4\r4\r5\r2\r3")
        .expect("press any key");
    terminal.press("w").expect("parlour> ");
    terminal.enter("hy").expect("» Player 2 took");
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_click_on_an_empty_hole_passes_only_when_it_is_repeated() {
    let display = Display::start();
    let mut terminal = display.play("play mancala");
    terminal.enter("4\r1").expect("Player 1: Enter");
    for answer_after in ["Player 1: Enter", "Player 2: Enter"] {
        display.click("450 250");
        let between = terminal.expect(answer_after);
        let is_warned = between.contains("hole 4 is empty, so choosing it passes the turn");
        assert_eq!(is_warned, answer_after.starts_with("Player 1"), "{between}");
        // The window asks on an orange banner that is wider than the one it covers.
        display.picture(|pixels| (pixels[3 * (700 * 67 + 200)] == 255) == is_warned);
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn the_window_has_keys_and_buttons_for_hint_undo_and_a_new_game() {
    let display = Display::start();
    let mut terminal = display.play("play mancala");
    let start = display.picture(|_| true);
    for by_key in [true, false] {
        let give = |key, spot| {
            if by_key {
                display.press(key)
            } else {
                display.click(spot)
            }
        };
        terminal.enter("2").expect("Player 2: Enter");
        give("h", "50 26");
        terminal.expect("» Hole 4: ");
        terminal.expect("Player 2: Enter");
        give("u", "150 26");
        terminal.expect("took back your last turn\nPlayer 1: Enter");

        // Undo and a new game also work once the game is over, and keep the window open.
        terminal.enter("2\r4\r4\r5\r2\r3").expect("press any key");
        give("u", "150 26");
        terminal.expect("Player 2: Enter");
        give("3", "350 150");
        terminal.expect("press any key");
        give("n", "630 26");
        terminal.expect("Player 1: Enter");
        display.picture(|pixels| pixels == start);
    }
    // A key that types nothing closes the window too.
    terminal.enter("2\r4\r4\r5\r2\r3").expect("press any key");
    display.press("F5");
    assert_eq!(terminal.finish().code(), Some(0));
}
