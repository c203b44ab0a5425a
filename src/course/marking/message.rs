//! Telling a student what was found at one place in one game.

use super::Run;
use super::findings::{CheckOutcome, Observation};
use crate::grade::compare::quoting::quote;
use crate::grade::explain::answers_so_far;
use crate::grade::report::marksheet::Verdict;

/// A long dialogue is shown as this many lines from its start, and as many from its end.
const DIALOGUE_LINES: usize = 5;

/// What is wrong, or why a person is needed, in one line.
pub(super) fn headline(seen: &Observation) -> String {
    let line = seen.text.lines().next().unwrap_or_default();
    match seen.outcome {
        CheckOutcome::Wrong(_) => line.replace(" Its output ended:", ""),
        _ => format!("A person must mark this, because {line}."),
    }
}

/// The whole story: what is wrong, and the answers that led there. The pictures of the boards are
/// optional, since a set for each of twenty games would bury the diagnosis.
pub(super) fn message(seen: &Observation, run: &Run, with_boards: bool) -> String {
    if seen.verdict() == Verdict::NeedsReview {
        // Whoever marks it needs to see what the program made of at least one answer.
        let last = seen.at.max(1).min(run.exchanges.len() - 1);
        return format!("{}\n{}", headline(seen), dialogue(run, last));
    }
    let answers = answers_so_far(&run.lines_typed_up_to(seen.at));
    let (line, boards) = seen.text.split_once('\n').unwrap_or((&seen.text, ""));
    match run.exchanges[seen.at].has_failed() {
        true => format!("{}\n{answers}", seen.text),
        false if with_boards && !boards.is_empty() => format!("{line}\n{answers}\n{boards}"),
        false => format!("{line}\n{answers}"),
    }
}

/// All that was printed and typed up to an exchange, as a transcript.
fn dialogue(run: &Run, last: usize) -> String {
    let mut text = String::new();
    for exchange in &run.exchanges[..=last] {
        let mut shown = 0;
        for typed in &exchange.typed {
            text += &format!(
                "{}<<{}>>\n",
                &exchange.text[shown..typed.offset],
                typed.line
            );
            shown = typed.offset;
        }
        text += &exchange.text[shown..];
    }
    let filled = text.lines().filter(|line| !line.trim().is_empty());
    let mut lines: Vec<String> = filled.map(|line| format!("    {}", quote(line))).collect();
    if lines.len() > 2 * DIALOGUE_LINES + 1 {
        let middle = DIALOGUE_LINES..lines.len() - DIALOGUE_LINES;
        lines.splice(middle, ["    ...".to_owned()]);
    }
    lines.join("\n")
}
