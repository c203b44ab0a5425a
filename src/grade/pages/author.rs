//! Writing cases from what a solution really does, for `record` and `refresh`.

use std::path::Path;
use std::{fs, io};

use super::judge::{judge, play_dialogue, split_at_pause};
use crate::files;
use crate::grade::compare::screen::{self, Line};
use crate::grade::explain::failure;
use crate::grade::report::marksheet::Verdict;
use crate::grade::run::{State, Turn};
use crate::grade::submission::{Launch, Program};
use crate::transcript::{self, Case, Dialogue, Event, MatchMode};

/// The dialogue in which `answers` come between the `turns`. The error says why there is none.
pub(crate) fn dialogue(
    turns: &[Turn],
    answers: &[&str],
    mode: MatchMode,
) -> Result<Dialogue, String> {
    let mut dialogue = Dialogue::default();
    for (index, turn) in turns.iter().enumerate() {
        if let Some((_, message)) = failure(turn) {
            return Err(message);
        }
        if let Some(byte) = turn.output.chars().find_map(screen::stray_byte) {
            return Err(format!(
                "The program printed the byte {byte:02X}, which is not UTF-8."
            ));
        }
        let output = match mode {
            MatchMode::Exact => turn.output.clone(),
            _ => screen::without_colour(&turn.output),
        };
        dialogue.still_waiting = turn.state == State::Waiting;
        for line in screen::lines(&output, MatchMode::Exact, dialogue.still_waiting) {
            match line {
                Line::Text(text) => dialogue.push_output(&(text + "\n")),
                Line::Prompt(text) => dialogue.push_output(&text),
                Line::Clear => dialogue.events.push(Event::Clear),
            }
        }
        match answers.get(index) {
            Some(answer) if dialogue.still_waiting => {
                dialogue.events.push(Event::Answer(answer.to_string()))
            }
            Some(_) => {
                return Err(format!(
                    "The program ended after {index} of the case's {} answers.",
                    answers.len()
                ));
            }
            None => {}
        }
    }
    Ok(dialogue)
}

/// What the program says to a case's answers, or `None` if it passes the case as it stands.
pub(crate) fn refreshed(
    program: &Program,
    case: &Case,
    mode: MatchMode,
) -> Result<Option<Dialogue>, String> {
    let conversation = program.start(&Launch::of(case));
    let played = play_dialogue(conversation.map_err(|why| why.to_string())?, &case.dialogue);
    if judge(&case.dialogue, &played, mode, program.language()).0 == Verdict::Pass {
        return Ok(None);
    }
    let (turns, after_pause) = split_at_pause(&played, &case.dialogue);
    let mut turns = turns.to_vec();
    if let (Some(after), Some(last)) = (after_pause, turns.last_mut()) {
        if after.state != State::Exited(0) {
            let advice = "Add them, or end the case with <STILL WAITING>.";
            return Err(format!(
                "The program wants more answers than the case has. {advice}"
            ));
        }
        // A closing pause is optional, so its prompt must not become part of the case.
        last.output
            .truncate(last.output.rfind('\n').map_or(0, |end| end + 1));
        last.state = after.state;
    }
    let answers: Vec<&str> = case.dialogue.answers().collect();
    dialogue(&turns, &answers, mode).map(Some)
}

/// Puts a new dialogue in a case's block, keeping its `$` line, its label and its indentation.
pub(crate) fn replace(page: &mut String, case: &Case, dialogue: &Dialogue) -> Result<(), String> {
    let block =
        transcript::block(case.command.as_deref(), dialogue).map_err(|error| error.to_string())?;
    let old = page[case.span.clone()].trim_end();
    let label = old
        .lines()
        .next()
        .unwrap_or_default()
        .trim_start_matches(['`', '~']);
    let block = block.replacen("console", label, 1);

    // The block may be within a list or a quotation.
    let before = page[..case.span.start]
        .rsplit('\n')
        .next()
        .unwrap_or_default();
    let margin = before.replace(|character| !matches!(character, '>' | '\t'), " ");
    let mut lines = block.lines();
    let mut new = lines.next().unwrap_or_default().to_owned();
    for line in lines {
        let margin = if line.is_empty() {
            margin.trim_end()
        } else {
            &margin
        };
        new += &format!("\n{margin}{line}");
    }
    page.replace_range(case.span.start..case.span.start + old.len(), &new);
    Ok(())
}

/// Replaces a page in one step, keeping its line endings, byte-order mark and UTF-16.
pub(crate) fn save(file: &Path, page: &str) -> io::Result<()> {
    let old = fs::read(file).unwrap_or_default();
    let has_crlf = old.windows(2).any(|pair| pair == b"\r\n")
        || old.windows(3).any(|three| three == b"\r\0\n");
    let page = if has_crlf {
        &page.replace('\n', "\r\n")
    } else {
        page
    };
    let marked = || format!("\u{FEFF}{page}");
    let bytes = match old[..] {
        [0xFF, 0xFE, ..] => marked().encode_utf16().flat_map(u16::to_le_bytes).collect(),
        [0xFE, 0xFF, ..] => marked().encode_utf16().flat_map(u16::to_be_bytes).collect(),
        [0xEF, 0xBB, 0xBF, ..] => marked().into_bytes(),
        _ => page.as_bytes().to_vec(),
    };
    files::write_atomically(file, &bytes)
}
