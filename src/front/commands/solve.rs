//! `parlour solve`: the game's own analysis of the position that some answers reach.

use std::io::{self, Write};
use std::process::ExitCode;

use crate::console::Question;
use crate::front::failure::{Failure, Outcome};
use crate::front::game_words::GameWords;
use crate::games::Game;
use crate::transcript::{Dialogue, Event};

pub(super) fn run(words: &GameWords, games: &[&dyn Game]) -> Outcome {
    let session = words.session(games)?;
    let mut analysed = None;
    let record = session.transcribe_then(&mut |question| {
        analysed = Some(analysis(session.game.name(), question));
    });
    let answers: Vec<&str> = record.dialogue.answers().collect();
    if let Some((index, reason)) = record.first_refusal {
        return Err(bad_answer(index, answers[index], &reason));
    }
    if let Some(extra) = record.unused.first() {
        return Err(bad_answer(answers.len(), extra, "the game is already over"));
    }
    let report = analysed.unwrap_or_else(|| Ok(ending(&record.dialogue)))?;
    writeln!(io::stdout(), "{report}")?;
    Ok(ExitCode::SUCCESS)
}

fn bad_answer(index: usize, answer: &str, reason: &str) -> Failure {
    let number = index + 1;
    Failure::Usage(format!("answer {number}, {answer:?}, is refused: {reason}"))
}

/// What the question that is left waiting says of the position.
fn analysis(name: &str, question: &Question) -> Result<String, Failure> {
    let prompt = question.text().trim();
    match question.analysis() {
        Some(analysis) if question.opens_turn => Ok(analysis),
        Some(analysis) => Ok(format!(
            "The last turn is unfinished, so this is the position before it.\n\n{analysis}"
        )),
        None => Err(Failure::Usage(format!(
            "there is no position to analyse: {name} is waiting for an answer to {prompt:?}"
        ))),
    }
}

/// What a finished game said last.
fn ending(dialogue: &Dialogue) -> String {
    let last_words = match dialogue.events.last() {
        Some(Event::Output(text)) => text.trim_start_matches('\n'),
        _ => "",
    };
    format!("{last_words}\nThe game is over, so there is no move to analyse.")
}
