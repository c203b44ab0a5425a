//! What any suite tells a student about a crash, a limit or a missing prompt.

use super::compare::quoting;
use super::crash;
use super::report::marksheet::Verdict;
use super::run::{Limit, State, Turn};
use super::submission::Language;
use crate::text::shell_line;

/// How many lines of a traceback, and how many answers, a message shows at most.
const LAST_LINES: usize = 12;
const LAST_ANSWERS: usize = 60;

/// Some files beside a program are ours, and an error in one is the fault of its caller.
pub(crate) fn is_students(file: &str) -> bool {
    !matches!(file, "graphics.py" | "sitecustomize.py")
        && !file.to_lowercase().starts_with("parlour")
}

/// What a crash or a limit earns, and a message with the program's error and the line that it is on.
///
/// A program that needs what this machine lacks earns a review, and the first line names the need.
pub(crate) fn failure(turn: &Turn) -> Option<(Verdict, String)> {
    let said = format!("{}{}", turn.output, turn.errors);
    let crash = || crash::read(&said, is_students);
    if let Some(need) = &turn.needs {
        let last_words = crash().map_or_else(
            || quoting::tail(&said, LAST_LINES),
            |crash| crash.excerpt(LAST_LINES),
        );
        let message = format!(
            "The program needs {need}, which it does not have here.\nIts output ended:\n{last_words}"
        );
        return Some((Verdict::NeedsReview, message));
    }
    let verdict = match turn.state {
        State::Waiting | State::Exited(0) => return None,
        State::Exited(_) | State::Signalled(_) => Verdict::Crashed,
        State::Stopped(Limit::Cpu(_) | Limit::Sleep(_) | Limit::WallClock(_)) => Verdict::Timeout,
        State::Stopped(Limit::Memory(_) | Limit::Processes) => Verdict::MemoryLimit,
        State::Stopped(Limit::Output(_) | Limit::FileSize(_)) => Verdict::OutputLimit,
    };
    let mut message = format!("The program {}.", turn.state.describe());
    if let Some(crash) = (verdict == Verdict::Crashed).then(crash).flatten() {
        message.extend(
            crash
                .place
                .iter()
                .map(|place| format!(" The error is at {place}.")),
        );
        message += &format!(" Its output ended:\n{}", crash.excerpt(LAST_LINES));
        message.extend(crash.hint().map(|hint| format!("\n{hint}")));
        return Some((verdict, message));
    }
    // How much a program has printed by the time that it is stopped depends on the machine.
    let last_words = match verdict {
        Verdict::Crashed => quoting::tail(&turn.output, LAST_LINES),
        Verdict::OutputLimit => {
            let whole_lines = turn.output.rsplit_once('\n');
            quoting::tail(whole_lines.map_or(&turn.output, |(lines, _)| lines), 3)
        }
        _ => String::new(),
    };
    if !last_words.is_empty() {
        message += &format!(" Its output ended:\n{last_words}");
    }
    Some((verdict, message))
}

/// Says that a program read without prompting, and the likely cause.
pub(crate) fn no_prompt(language: Language) -> String {
    let cause = match language {
        Language::Rust => "After print!, call std::io::stdout().flush() before you read.",
        Language::C => "Print the prompt first, and call fflush(stdout) before you read.",
        Language::Cpp => "Print the prompt first, and send std::flush before you read.",
        _ => "Either it reads before it prints, or its output needs a flush before it reads.",
    };
    format!("The program waited for input before its prompt appeared.\n{cause}")
}

/// One line that lists the answers, or the last of them if there are many.
pub(crate) fn answers_so_far(answers: &[impl AsRef<str>]) -> String {
    let skipped = answers.len().saturating_sub(LAST_ANSWERS);
    let shown = shell_line(
        answers[skipped..]
            .iter()
            .map(|answer| quoting::quote(answer.as_ref())),
    );
    match (answers.len(), skipped) {
        (0, _) => "Answers so far: none".to_owned(),
        (_, 0) => format!("Answers so far: {shown}"),
        _ => format!("Answers so far: {skipped} earlier ones, then {shown}"),
    }
}
