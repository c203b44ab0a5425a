//! Passing lines between a person, or a pipe, and the program that is being recorded.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use crate::front::failure::warn;
use crate::grade::compare::screen;
use crate::grade::pages::author;
use crate::grade::pages::reading::MAX_ANSWER_BYTES;
use crate::grade::run::{Answer, Conversation, Input, Played, Turn, play};
use crate::text::printable;
use crate::transcript::{Dialogue, END_OF_INPUT, Event, WAITING};

/// Goes on until either side has finished. Returns the run, and a dialogue of its inputs alone.
pub(super) fn converse(conversation: Conversation) -> io::Result<(Played, Dialogue)> {
    let (mut inputs, mut trouble, mut shown) = (Dialogue::default(), Ok(()), 0);
    let mut catch_up = |turns: &[Turn]| {
        let all: String = turns.iter().map(|turn| turn.output.as_str()).collect();
        show(&all[std::mem::replace(&mut shown, all.len())..]);
        all.trim().is_empty()
    };
    let mut ran_out = false;
    let mut played = play(conversation, None, |turns| {
        let is_silent = catch_up(turns);
        let line = read_line().unwrap_or_else(|error| {
            trouble = Err(error);
            Some(WAITING.to_owned())
        });
        ran_out = line.is_none();
        // Ctrl-D at a prompt cuts a case short, but one with no output would pass any program.
        let implied = if io::stdin().is_terminal() && !is_silent {
            WAITING
        } else {
            END_OF_INPUT
        };
        if ran_out {
            show("\n");
        }
        let (event, input) = match line.as_deref().unwrap_or(implied) {
            WAITING => return None,
            END_OF_INPUT => (Event::EndOfInput, Input::End),
            text => (
                Event::Answer(text.to_owned()),
                Answer {
                    text: text.to_owned(),
                    then: None,
                }
                .into(),
            ),
        };
        inputs.events.push(event);
        Some(input)
    });
    let has_spoken = |turns: &[Turn]| turns.iter().any(|turn| !turn.output.trim().is_empty());
    if let Some((last, earlier)) = played.turns.split_last()
        && ran_out
        && inputs.ends_input()
        && author::has_crashed(last)
        && has_spoken(earlier)
    {
        warn(format!(
            "the program fails at the end of input, so the case ends with {WAITING}"
        ));
        played.turns.pop();
    }
    catch_up(&played.turns);
    inputs.events.truncate(played.turns.len() - 1);
    trouble.map(|()| (played, inputs))
}

/// The recording matters more than its display, so a closed stdout does not stop it.
fn show(output: &str) {
    let text = printable(&screen::without_codes(output));
    _ = write!(io::stdout(), "{text}").and_then(|()| io::stdout().flush());
}

/// `None` at the end of the input. A person may try again after an answer that cannot be recorded.
fn read_line() -> io::Result<Option<String>> {
    let mut input = io::stdin().lock();
    loop {
        let mut line = Vec::new();
        let enough = MAX_ANSWER_BYTES as u64 + 8;
        if input.by_ref().take(enough).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        let problem = match recordable(&line) {
            Ok(answer) if input.is_terminal() => return Ok(Some(answer)),
            Ok(answer) => {
                show(&format!("{answer}\n"));
                return Ok(Some(answer));
            }
            Err(problem) => problem,
        };
        if !input.is_terminal() {
            return Err(io::Error::other(format!("nothing was recorded: {problem}")));
        }
        if !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
        }
        warn(format!("{problem}; type another"));
    }
}

fn recordable(line: &[u8]) -> Result<String, String> {
    let answer = str::from_utf8(line).map_err(|_| "an answer must be UTF-8")?;
    let answer = answer
        .trim_start_matches('\u{FEFF}')
        .trim_end_matches(['\r', '\n']);
    if answer.len() > MAX_ANSWER_BYTES {
        return Err(format!("an answer can be at most {MAX_ANSWER_BYTES} bytes"));
    }
    let alone = Dialogue {
        events: vec![Event::Answer(answer.to_owned())],
        still_waiting: false,
    };
    if ![WAITING, END_OF_INPUT].contains(&answer) {
        alone.to_text().map_err(|error| error.to_string())?;
    }
    Ok(answer.to_owned())
}
