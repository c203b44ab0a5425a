//! The report for a student whose suite knows the steps: how far they are, and the one thing to fix
//! next, on one screen.

use std::ops::Range;

use anstyle::{AnsiColor, Style};

use super::marksheet::{Marksheet, StepResult, StepStatus, Verdict};
use super::phrases::{NO_MARK, explanation, restrictions_line, score_text, steps_done};
use super::wrapping::wrapped;
use crate::text::printable;

/// A screen of 24 rows, less one for the shell's prompt.
const ROWS: usize = 23;
const COLUMNS: usize = 80;

/// An example is useless in fewer rows, so it gets this many even if the screen overflows.
const FEWEST_EXAMPLE_ROWS: usize = 6;

const CUT: &str = "    ... (--verbose shows it all)";

/// The heading, a row for each step, one example of what is wrong, and the marks. The example is
/// cut to whatever room the rest leave.
pub(super) fn render(suite: &str, own_title: Option<&str>, sheet: &Marksheet) -> String {
    let with_status =
        |wanted: &[StepStatus]| (sheet.steps.iter()).find(|step| wanted.contains(&step.status));
    let next = with_status(&[StepStatus::Wrong, StepStatus::NotReached]);
    let in_focus = next.or_else(|| with_status(&[StepStatus::NeedsReview]));

    let bold = Style::new().bold();
    let title = printable(&own_title.map_or_else(|| title(suite), str::to_owned));
    let heading = format!("{bold}{title}: {}{bold:#}", steps_done(sheet));
    let steps = step_lines(sheet, next);
    let lesson = in_focus.and_then(|step| step.lesson.as_ref());
    let lesson =
        Vec::from_iter(lesson.map(|section| format!("In the lesson, start at {section:?}.")));
    let notes = Vec::from_iter(sheet.notes.iter().map(|note| printable(note)));
    let marks = [notes, mark_lines(sheet)].concat();

    let taken = 1 + rows(&steps) + rows(&lesson) + rows(&marks);
    let room = ROWS.saturating_sub(taken).max(FEWEST_EXAMPLE_ROWS);
    let example = [example(sheet, in_focus).within(room), lesson].concat();

    let mut parts = [vec![heading], steps, example, marks];
    let spare = |parts: &[Vec<String>]| ROWS.saturating_sub(rows(&parts.concat()));
    // Spare rows become blank lines: after the steps first, then the example, then the heading.
    for part in [1, 2, 0] {
        if spare(&parts) > 0 && !parts[part].is_empty() {
            parts[part].push(String::new());
        }
    }
    parts.concat().join("\n") + "\n"
}

/// `tic-tac-toe` as `Tic Tac Toe`. A path stays as it is.
fn title(suite: &str) -> String {
    if suite.contains(['.', '/', '\\']) {
        return suite.to_owned();
    }
    let capitalised = |word: &str| {
        let mut letters = word.chars();
        let first = letters.next().into_iter().flat_map(char::to_uppercase);
        first.chain(letters).collect::<String>()
    };
    let words: Vec<String> = suite.to_lowercase().split('-').map(capitalised).collect();
    words.join(" ")
}

/// A row for each step, such as `next  sowing  A hole is skipped`. No reason is given twice.
fn step_lines(sheet: &Marksheet, next: Option<&StepResult>) -> Vec<String> {
    let mut reasons = Vec::new();
    let widths = sheet.steps.iter().map(|step| step.id.chars().count());
    let width = widths.fold(9, usize::max);
    let line = |step: &StepResult| {
        let (label, style, has_reason) = match step.status {
            StepStatus::Done => ("done", AnsiColor::Green.on_default(), true),
            StepStatus::NeedsReview => ("review", AnsiColor::Yellow.on_default(), true),
            _ if Some(step) == next => ("next", AnsiColor::Red.on_default().bold(), true),
            _ => ("later", Style::new(), false),
        };
        let reason = (step.mark.reason.clone()).filter(|why| has_reason && !reasons.contains(why));
        reasons.extend(reason.clone());
        let reason = printable(&reason.unwrap_or_default());
        let line = format!(
            "  {style}{label:<6}{style:#}  {:<width$}  {reason}",
            step.id
        );
        line.trim_end().to_owned()
    };
    sheet.steps.iter().map(line).collect()
}

/// The rules about the code, the separate marks side by side, and the total.
fn mark_lines(sheet: &Marksheet) -> Vec<String> {
    if sheet.is_partial {
        return vec![NO_MARK.to_owned()];
    }
    let marks = sheet.marks.iter().map(|(name, mark)| match mark.score {
        Some(_) => format!("{name}: {}", score_text(mark)),
        None => format!("{name}: needs-review"),
    });
    let marks = marks.collect::<Vec<_>>().join("   ");
    let mut lines = Vec::from_iter(restrictions_line(sheet).map(|line| printable(&line)));
    lines.extend((!marks.is_empty()).then_some(marks));
    lines.push(format!("Score: {}", score_text(&sheet.total)));
    lines
}

/// The one failure that the screen shows in full, and how it may be cut to fit.
#[derive(Default)]
struct Example {
    text: String,
    /// Whether a cut must spare the last lines. They hold a traceback's cause or the command that
    /// repeats a case, whereas a compiler's first error matters most.
    end_matters: bool,
    /// Whether it is several differences with empty lines between, each of no use unless whole.
    is_a_list: bool,
}

/// What to fix in this step, or in the wording if every step is done.
fn example(sheet: &Marksheet, step: Option<&StepResult>) -> Example {
    // The step's own line has said its reason already.
    let reason = step.and_then(|step| step.mark.reason.as_deref());
    let whole = |text: String| {
        let text = match (text.split_once('\n').unwrap_or((&text, "")), reason) {
            ((first, rest), Some(said))
                if first.trim_end_matches('.') == said.trim_end_matches('.') =>
            {
                rest.to_owned()
            }
            _ => text,
        };
        Example {
            text,
            end_matters: true,
            is_a_list: false,
        }
    };
    let mut mistakes = sheet.mistakes.iter().flatten();
    if let Some(mistake) = mistakes.find(|found| found.step.as_ref() == step.map(|step| &step.id)) {
        return whole(format!("{}\n{}", mistake.title, mistake.message));
    }
    if let Some(step) = step.filter(|step| !step.message.is_empty()) {
        return whole(step.message.clone());
    }
    let unjudged = (sheet.cases.iter()).filter(|case| case.verdict == Verdict::NeedsReview);
    match (sheet.failures().chain(unjudged)).find(|case| !case.message.is_empty()) {
        Some(case) if case.verdict == Verdict::BuildFailed => Example {
            text: case.message.clone(),
            ..Example::default()
        },
        Some(case) => Example {
            is_a_list: matches!(case.verdict, Verdict::WrongOutput | Verdict::NoPrompt)
                && case.message.contains("\n\n"),
            ..whole(explanation(case))
        },
        None => Example::default(),
    }
}

impl Example {
    /// Its lines, with a cut if they would fill more than `room` rows.
    fn within(&self, room: usize) -> Vec<String> {
        let lines: Vec<String> = printable(&self.text).lines().map(str::to_owned).collect();
        if rows(&lines) <= room {
            return lines;
        }
        let room = room - 1;
        if self.is_a_list {
            let fitting = &lines[..how_many_fit(lines.iter(), room + 1)];
            let whole = fitting.iter().rposition(String::is_empty).unwrap_or(0);
            return [&lines[..whole], &[CUT.to_owned()]].concat();
        }
        // Half a traceback is no use, so it is kept whole even if the screen overflows.
        if let Some(trace) = traceback(&lines) {
            let is_kept =
                |(index, line): &(usize, String)| trace.contains(index) || !line.starts_with(' ');
            let kept = lines.iter().cloned().enumerate().filter(is_kept);
            let mut kept = Vec::from_iter(kept.map(|(_, line)| line));
            // The answers and the command that follow the hint are the next to go.
            let after_trace = lines.len() - trace.end;
            for _ in 1..after_trace.min(kept.len() - trace.len()) {
                if rows(&kept) > room {
                    kept.pop();
                }
            }
            // So are the carets with which Python underlines part of a line.
            if rows(&kept) > room {
                kept.retain(|line| !line.trim_matches([' ', '^', '~']).is_empty());
            }
            return [kept, vec![CUT.to_owned()]].concat();
        }
        let room_for_end = if self.end_matters { room * 2 / 3 } else { 0 };
        let end = &lines[lines.len() - how_many_fit(lines.iter().rev(), room_for_end)..];
        let start = &lines[..how_many_fit(lines.iter(), room - rows(end))];
        [start, &[CUT.to_owned()], end].concat()
    }
}

/// Which of a message's lines quote Python's or Java's account of a crash.
fn traceback(lines: &[String]) -> Option<Range<usize>> {
    let headings = ["Traceback (most recent call last)", "Exception in thread"];
    let is_heading = |line: &String| headings.iter().any(|heading| line.contains(heading));
    let start = lines.iter().position(is_heading)?;
    let quoted = lines[start..]
        .iter()
        .take_while(|line| line.starts_with(' '));
    Some(start..start + quoted.count())
}

/// How many of the lines, taken in order, fit in `room` rows.
fn how_many_fit<'a>(lines: impl Iterator<Item = &'a String>, room: usize) -> usize {
    let mut used = 0;
    let fits = |line: &&String| {
        used += height(line);
        used <= room
    };
    lines.take_while(fits).count()
}

fn rows(lines: &[String]) -> usize {
    lines.iter().map(|line| height(line)).sum()
}

/// How many rows a line fills on a terminal.
fn height(line: &str) -> usize {
    wrapped(line, COLUMNS).lines().count().max(1)
}

#[cfg(test)]
mod tests;
