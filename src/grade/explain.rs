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

/// Whether a file in a traceback is the student's own. The grader puts some files of its own beside
/// a program, and an error inside one of those is reported at the student's line that called it.
pub(crate) fn is_students(file: &str) -> bool {
    !matches!(file, "graphics.py" | "sitecustomize.py")
        && !file.to_lowercase().starts_with("parlour")
}

/// The verdict and the message for a turn that ended in a crash or at a limit. `None` if the
/// program is still waiting for input, or ended with exit code 0.
///
/// A program that needs something which this machine lacks goes to review, and the first line of
/// the message names the need.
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
    if verdict == Verdict::Crashed
        && let Some(crash) = crash()
    {
        if let Some(place) = &crash.place {
            message += &format!(" The error is at {place}.");
        }
        message += &format!(" Its output ended:\n{}", crash.excerpt(LAST_LINES));
        message.extend(crash.hint().map(|hint| format!("\n{hint}")));
        return Some((verdict, message));
    }
    // After a limit on time or memory, no output is quoted. How far the program had got depends on
    // the machine's speed, and a report should be the same on every run.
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
