//! How the tests compare things and explain a difference. You need not read this file.

#![allow(dead_code, reason = "each game uses its own share of this")]

use std::fmt::Debug;
use std::io::{Read, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

const PROGRAM: &str = env!(concat!("CARGO_BIN_EXE_", env!("CARGO_PKG_NAME")));
const HANDOUT: &str = include_str!("../../HANDOUT.md");
const PATIENCE: Duration = Duration::from_secs(10);
const MOST_OUTPUT: usize = 100_000;

/// `check!(call, expected, advice)` fails, showing all three, unless the call gives that value.
macro_rules! check {
    ($call:expr, $expected:expr, $advice:expr) => {
        checks::check_value(stringify!($call), $call, $expected, $advice)
    };
}
pub(crate) use check;

#[track_caller]
pub fn check_value<T: Debug + PartialEq>(call: &str, actual: T, expected: T, advice: &str) {
    if actual != expected {
        let difference = difference(&format!("{expected:?}"), &format!("{actual:?}"));
        panic!("\n{call}\n{difference}\n{advice}\n");
    }
}

/// Checks text of several lines, exactly.
#[track_caller]
pub fn check_text(actual: &str, expected: &str, advice: &str) {
    if actual.strip_suffix('\n') == Some(expected) {
        panic!("\nLeave the newline off the end of your text: println! will add one.\n");
    }
    let yours: Vec<&str> = actual.split('\n').collect();
    let wanted: Vec<&str> = expected.split('\n').collect();
    if let Some((index, difference)) = first_difference(&wanted, &yours) {
        let both = format!("The text should be:\n{expected}\n\nYours is:\n{actual}");
        panic!("\n{both}\n\nLine {}\n{difference}\n{advice}\n", index + 1);
    }
}

/// Plays your program through the transcript under a heading of the handout.
#[track_caller]
pub fn check_dialogue(heading: &str, advice: &str) {
    check_opening(heading, usize::MAX, advice);
}

/// The same, but judges only the first `lines` lines, not counting empty ones.
#[track_caller]
pub fn check_opening(heading: &str, lines: usize, advice: &str) {
    let block = (HANDOUT
        .split("\n## ")
        .find(|part| part.starts_with(heading)))
    .and_then(|part| part.split("```console").nth(1)?.split("```").next())
    .unwrap_or_else(|| panic!("HANDOUT.md has lost its transcript {heading:?}"));
    let (command, transcript) = block.trim().split_once('\n').unwrap();
    let flags: Vec<&str> = command.split(' ').filter(|w| w.starts_with("--")).collect();
    let advice = format!("{advice}\nThe whole dialogue is under {heading:?} in HANDOUT.md.");
    follow(transcript, &flags, lines, &advice);
}

/// Plays your program through a transcript that is not in the handout.
#[track_caller]
pub fn check_transcript(transcript: &str, advice: &str) {
    follow(transcript, &[], usize::MAX, advice);
}

#[track_caller]
fn follow(transcript: &str, flags: &[&str], lines: usize, advice: &str) {
    let mut wanted = lines_that_count(transcript);
    let answers = (wanted.iter()).filter_map(|line| line.strip_suffix(">>")?.rsplit("<<").next());
    let input: String = answers.map(|answer| format!("{answer}\n")).collect();
    let (output, trouble) = run_program(flags, &input);
    let mut yours = lines_that_count(&output);
    wanted.truncate(lines);
    yours.truncate(lines);

    if let Some((index, difference)) = first_difference(&wanted, &yours) {
        let before = match index {
            0 => "The first line that your program prints".to_owned(),
            _ => {
                let recent = yours[index.saturating_sub(10)..index].join("\n");
                format!("Your program is right as far as:\n\n{recent}\n\nThe next line")
            }
        };
        let trouble = trouble.unwrap_or_default();
        let order = "If a test of a single function fails too, mend that first.";
        panic!("\n{before}\n{difference}\n{trouble}{advice}\n{order}\n");
    }
    if let Some(trouble) = trouble.filter(|_| wanted.len() < lines) {
        panic!("\nYour program prints the right lines, but does not end well.\n{trouble}");
    }
}

/// What your program prints when it is given this input, and what went wrong if anything did.
pub fn run_program(flags: &[&str], input: &str) -> (String, Option<String>) {
    let mut child = (Command::new(PROGRAM).args(flags).env("MARK_ANSWERS", "1"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .expect("your program cannot be started");
    // The program may end without reading everything.
    _ = child.stdin.take().unwrap().write_all(input.as_bytes());

    let stdout = child.stdout.take().unwrap();
    let (finished, has_finished) = mpsc::channel();
    let reader = thread::spawn(move || {
        let mut bytes = Vec::new();
        _ = stdout.take(MOST_OUTPUT as u64).read_to_end(&mut bytes);
        _ = finished.send(bytes.len() < MOST_OUTPUT);
        String::from_utf8_lossy(&bytes).into_owned()
    });
    let is_stuck = has_finished.recv_timeout(PATIENCE) != Ok(true);
    if is_stuck {
        _ = child.kill();
    }
    let ending = child.wait_with_output().unwrap();
    let output = reader.join().unwrap();

    let trouble = if is_stuck {
        Some("It had to be stopped. Is there a loop that never ends?\n\n".to_owned())
    } else if ending.status.success() || output.ends_with("<STILL WAITING>\n") {
        None
    } else {
        let error = String::from_utf8_lossy(&ending.stderr);
        Some(format!("It stopped with this error:\n{}\n\n", error.trim()))
    };
    (output, trouble)
}

/// Like `parlour check`, drops empty lines and spaces at line ends, and takes 20 empty lines for a
/// cleared screen.
fn lines_that_count(text: &str) -> Vec<&str> {
    let mut lines = Vec::new();
    let mut empty_lines = 0;
    for line in text.lines().map(str::trim_end) {
        empty_lines = if line.is_empty() { empty_lines + 1 } else { 0 };
        match empty_lines {
            0 => lines.push(line),
            20 => lines.push("<THE SCREEN CLEARS>"),
            _ => {}
        }
    }
    lines
}

/// The index of the first line that differs, and how it does.
fn first_difference(wanted: &[&str], yours: &[&str]) -> Option<(usize, String)> {
    let index = (0..wanted.len().max(yours.len())).find(|&i| wanted.get(i) != yours.get(i))?;
    let quoted = |lines: &[&str]| match lines.get(index) {
        Some(line) => format!("{:?}", line.chars().take(200).collect::<String>()),
        None => "(nothing more)".to_owned(),
    };
    Some((index, difference(&quoted(wanted), &quoted(yours))))
}

/// One above the other, with a pointer to where they part.
fn difference(expected: &str, actual: &str) -> String {
    let pairs = expected.chars().zip(actual.chars());
    let gap = " ".repeat(pairs.take_while(|(one, other)| one == other).count());
    format!("  should be: {expected}\n  but it is: {actual}\n             {gap}^")
}
