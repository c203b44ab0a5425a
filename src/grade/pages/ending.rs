//! Telling a crash from an exit that was meant, and holding that exit to what a case expects.

use crate::grade::compare::{quoting, screen};
use crate::grade::explain::failure;
use crate::grade::report::marksheet::Verdict;
use crate::grade::run::{State, Turn};
use crate::transcript::Exit;

/// What each language prints for an error that nothing caught.
const UNCAUGHT: [&str; 6] = [
    "Traceback (most recent call last):",
    "Exception in thread \"",
    " panicked at ",
    "\nNode.js v",
    "Error: Could not find or load main class",
    "Error: Main method ",
];

/// With these a shell reports a command that it could not start, or that a signal ended.
const SHELL_FAILURES: std::ops::RangeInclusive<i32> = 126..=159;

/// How many lines of output are quoted after an unexpected exit.
const LAST_LINES: usize = 12;

/// The exit code, if the program ended of its own accord. `None` if it crashed or has not ended.
pub(super) fn chosen_code(turn: &Turn, expected: Exit) -> Option<i32> {
    let State::Exited(code) = turn.state else {
        return None;
    };
    let was_forced = || {
        let said = screen::without_codes(&all_output(turn));
        (SHELL_FAILURES.contains(&code) && expected != Exit::Code(code))
            || UNCAUGHT.iter().any(|words| said.contains(words))
            || said.lines().any(names_a_source_line)
    };
    (turn.needs.is_none() && (code == 0 || !was_forced())).then_some(code)
}

/// Whether a line is like `File "a.py", line 3` or `run.sh: line 3:`. Python's syntax errors and a
/// shell's own errors have no heading, so this is how we know them.
fn names_a_source_line(line: &str) -> bool {
    let in_script = line.split_once(".sh: ").is_some_and(|(_, rest)| {
        (rest.trim_start_matches("line ")).starts_with(|next: char| next.is_ascii_digit())
    });
    in_script || (line.starts_with("  File \"") && line.contains("\", line "))
}

fn all_output(turn: &Turn) -> String {
    format!("{}{}", turn.output, turn.errors)
}

/// The verdict and its message, if a turn ends in a crash, at a limit or with the wrong exit code.
pub(super) fn fault(turn: &Turn, expected: Exit) -> Option<(Verdict, String)> {
    let (code, wanted) = match (chosen_code(turn, expected), expected) {
        (Some(code), Exit::Code(wanted)) if code != wanted => (code, wanted),
        (Some(_), _) => return None,
        (None, _) => {
            return failure(&Turn {
                output: all_output(turn),
                errors: String::new(),
                ..turn.clone()
            });
        }
    };
    let how = if code == 0 {
        "ended"
    } else {
        "made a deliberate exit"
    };
    let mut message =
        format!("The program {how} with exit code {code}, but this case expects {wanted}.");
    let last_words = quoting::tail(&all_output(turn), LAST_LINES);
    if code != 0 && !last_words.is_empty() {
        message += &format!(" Its output ended:\n{last_words}");
    }
    let verdict = if wanted == 0 {
        Verdict::Crashed
    } else {
        Verdict::WrongOutput
    };
    Some((verdict, message))
}
