//! Every program in `examples/` is run, by the test of the same name.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use pretty_assertions::assert_eq;
use serde_json::Value;

use crate::project::cargo_in;
use crate::support::{assert_has, project, run};

/// Cargo's account of building the examples, which `cargo test --test course` alone would not do.
static BUILT: LazyLock<Vec<Value>> = LazyLock::new(|| {
    let words = ["build", "--examples", "--message-format=json"];
    let build = run(cargo_in(&project("")).args(words), b"");
    assert_eq!(build.code, Some(0), "{}", build.stderr);
    let messages = build.stdout.lines().map(serde_json::from_str::<Value>);
    messages.flatten().collect()
});

/// Cargo's messages about each `example` or each `lib`.
fn built(kind: &str) -> impl Iterator<Item = &'static Value> {
    (BUILT.iter()).filter(move |message| message["target"]["kind"][0] == kind)
}

/// The compiled library that the examples are linked with.
pub(crate) fn parlour_library() -> &'static Path {
    let mut named = built("lib").filter(|built| built["target"]["name"] == "parlour");
    let path = named.find_map(|built| built["filenames"][0].as_str());
    Path::new(path.unwrap())
}

fn example(name: &str) -> Command {
    let mut named = built("example").filter(|built| built["target"]["name"] == name);
    let path = named.find_map(|built| built["executable"].as_str());
    Command::new(path.unwrap())
}

/// What a program that ends well prints, when the answers are typed one to a line.
fn output(command: &mut Command, answers: &[&str]) -> String {
    let run = run(command, answers.join("\n").as_bytes());
    assert_eq!((run.code, run.stderr.as_str()), (Some(0), ""));
    run.stdout
}

#[test]
fn every_example_has_a_test() {
    let tests = fs::read_to_string(project("tests/course/examples.rs")).unwrap();
    assert_ne!(built("example").count(), 0);
    for built in built("example") {
        let name = built["target"]["name"].as_str().unwrap();
        assert_has(&tests, &format!("#[test]\nfn {name}() {{"));
        assert_has(&tests, &format!("example({name:?})"));
    }
}

#[test]
fn mancala() {
    let answers = ["6", "2", "4", "1", "3", "5", "1", "2", "5"];
    let printed = output(&mut example("mancala"), &answers);
    assert_has(&printed, "No: choose a hole from 1 to 5.\n");
    assert_has(&printed, "|  0 +----+----+----+----+----+  4 |\n");
    assert!(printed.ends_with("Player 2 wins!\n"), "{printed}");
}

#[test]
fn pebble() {
    let answers = "1L 1R 1L 1r 1R 1R 1L 1R 2L 2R 2L 2R 2L 2R 2L 2R";
    let answers: Vec<&str> = answers.split(' ').collect();
    let printed = output(&mut example("pebble"), &answers);
    assert_has(&printed, "X, which move (1R 2R)? No: ");
    assert!(printed.ends_with("X wins!\n"), "{printed}");
}

#[test]
fn pica_centro() {
    // A defeat gives the secret away, and the same seed then hides the same one.
    let mut misses = vec!["1 2", "0 0 0"];
    misses.extend(["1 1 1"; 9]);
    let defeat = output(example("pica_centro").arg("7"), &misses);
    assert_eq!(defeat.matches("YOUR GUESS").count(), 10);
    let secret = defeat.split_once("Out of guesses: ").unwrap().1.trim();

    let victory = output(example("pica_centro").arg("7"), &[secret]);
    assert_has(
        &victory,
        &format!("| {secret}             | 0       | 3         |"),
    );
    assert_has(&victory, &format!("You found it: {secret}\n"));
}

#[test]
fn strategy() {
    let printed = output(&mut example("strategy"), &[]);
    let numbers = printed.split_whitespace().flat_map(str::parse::<usize>);
    let numbers: Vec<usize> = numbers.collect();
    let [easy, best] = numbers.as_chunks::<3>().0 else {
        panic!("{printed}");
    };
    assert_eq!((easy.iter().sum(), best.iter().sum()), (100_usize, 2_usize));
    // Looking one move ahead beats moving at random. The start is a draw, so nothing beats `best`.
    assert!(easy[0] > easy[1] && best[0] == 0, "{printed}");
}

#[test]
fn nim() {
    let printed = output(
        example("nim").args(["play", "nim"]),
        &["a4", "a3", "b4", "c5"],
    );
    assert!(printed.starts_with("a: | | |\nb: | | | |\nc: | | | | |\n"));
    assert!(printed.ends_with("Player 1 wins!\n"), "{printed}");

    // With two heaps left the only winning move evens them, and with one it takes all.
    let best = ["play", "nim", "--computer", "best"];
    let printed = output(example("nim").args(best), &["a3", "b4"]);
    assert_has(&printed, "The computer takes c1.\n");
    assert!(printed.ends_with("The computer takes c4.\nPlayer 2 wins!\n"));
}

#[cfg(unix)]
#[test]
fn nim_has_hints_undo_and_saves_in_the_repl() {
    use crate::support::terminal::Terminal;

    let folder = tempfile::tempdir().unwrap();
    let start = || {
        let mut command = example("nim");
        Terminal::start(command.current_dir(&folder).env("TERM", "xterm"))
    };
    let mut terminal = start();
    let mut exchange = |line, reply| _ = terminal.enter(line).expect(reply);
    exchange("play nim --computer best", "Player 1 takes: ");
    exchange(":hint", "a2 wins by force: it leaves 1 xor 4 xor 5 = 0.");
    exchange("b4", "The computer takes c2.");
    exchange(":undo", "a: | | |\nb: | | | |\nc: | | | | |\n");
    exchange("a3", "The computer takes c1.");
    exchange(":why", "c1 turned [0, 4, 5] into [0, 4, 4].");
    exchange(":save nim.md", "saved to nim.md");
    assert!(terminal.press("\x04").finish().code().is_some());

    let mut terminal = start();
    terminal
        .enter("load nim.md")
        .expect("a:\nb: | | | |\nc: | | | |\n");
    terminal.enter("c4").expect("Player 2 wins!");
}
