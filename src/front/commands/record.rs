//! `parlour record`.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::ValueEnum;

use super::program::ProgramArguments;
use crate::front::failure::{Failure, Outcome};
use crate::grade::compare::screen;
use crate::grade::pages::author;
use crate::grade::pages::reading::{self, MAX_ANSWER_BYTES};
use crate::grade::run::{Answer, Conversation, Turn, play};
use crate::grade::submission::Launch;
use crate::grade::submission::RunOptions;
use crate::text::printable;
use crate::transcript::{self, Case, Dialogue, Event, MatchMode};

#[derive(clap::Args)]
#[command(
    override_usage = "parlour record [OPTIONS] FILE -- COMMAND...\n       \
                            parlour record [OPTIONS] FILE SOLUTION"
)]
pub(crate) struct Arguments {
    /// The Markdown file to add the case to, which is made if need be
    file: PathBuf,
    #[command(flatten)]
    target: ProgramArguments,
    /// The case's heading [default: Case N]
    #[arg(long)]
    name: Option<String>,
    /// What the case is worth [default: 1]
    #[arg(long, value_name = "N")]
    points: Option<f64>,
    /// Keep the case out of students' feedback
    #[arg(long)]
    hidden: bool,
    /// How strictly the case is to be compared
    #[arg(long = "match", value_name = "MODE")]
    match_mode: Option<MatchMode>,
    /// Arguments for the program, which the case then passes to every submission
    #[arg(long, value_name = "WORDS", allow_hyphen_values = true)]
    args: Option<String>,
    #[command(flatten)]
    running: RunOptions,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let file = &arguments.file;
    // Whatever can be wrong with the file or the flags is found before anyone has typed a game.
    let (_, blank) = with_case(arguments, &Dialogue::default())?;
    let program = arguments.target.solution(file, &arguments.running)?;
    let conversation = program.start(&Launch::of(&blank)).map_err(Failure::usage)?;
    if io::stdin().is_terminal() {
        note("recording; Ctrl-D ends the case at a prompt, and Ctrl-C abandons it");
    }
    let (turns, answers) = converse(conversation)?;

    let answers: Vec<&str> = answers.iter().map(String::as_str).collect();
    let unrecorded = |why: String| Failure::Unfinished(format!("nothing was recorded. {why}"));
    let mode = arguments.match_mode.unwrap_or_default();
    let dialogue = author::dialogue(&turns, &answers, mode).map_err(unrecorded)?;
    if dialogue.events.is_empty() {
        return Err(unrecorded(
            "The program printed nothing and took no answer.".to_owned(),
        ));
    }
    let (page, case) = with_case(arguments, &dialogue)?;
    author::save(file, &page).map_err(|error| unusable(file, error))?;
    note(&format!(
        "recorded {:?} at {}:{}",
        case.name,
        file.display(),
        case.line
    ));
    Ok(ExitCode::SUCCESS)
}

fn note(message: &str) {
    _ = writeln!(io::stderr(), "parlour: {}", printable(message));
}

fn unusable(file: &Path, why: impl std::fmt::Display) -> Failure {
    Failure::Usage(format!("{}: {why}", file.display()))
}

/// Passes lines between the person and the program until either has finished.
fn converse(conversation: Conversation) -> io::Result<(Vec<Turn>, Vec<String>)> {
    let (mut answers, mut failure, mut shown) = (Vec::new(), Ok(()), 0);
    let mut catch_up = |turns: &[Turn]| {
        let all: String = turns.iter().map(|turn| turn.output.as_str()).collect();
        show(&all[std::mem::replace(&mut shown, all.len())..]);
    };
    let played = play(conversation, None, |turns| {
        catch_up(turns);
        let text = read_answer().unwrap_or_else(|error| {
            failure = Err(error);
            None
        });
        let Some(text) = text else {
            show("\n");
            return None;
        };
        answers.push(text.clone());
        Some(Answer { text, then: None })
    });
    catch_up(&played.turns);
    answers.truncate(played.turns.len() - 1);
    failure.map(|()| (played.turns, answers))
}

/// The recording matters more than its display, so a closed stdout does not stop it.
fn show(output: &str) {
    let text = printable(&screen::without_codes(output));
    _ = write!(io::stdout(), "{text}").and_then(|()| io::stdout().flush());
}

/// `None` at the end of the input. A person may try again after an answer that cannot be recorded.
fn read_answer() -> io::Result<Option<String>> {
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
        note(&format!("{problem}; type another"));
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
    alone.to_text().map_err(|error| error.to_string())?;
    Ok(answer.to_owned())
}

/// The file's text with a case added, and that case as it reads back.
fn with_case(arguments: &Arguments, dialogue: &Dialogue) -> Result<(String, Case), Failure> {
    let file = &arguments.file;
    // With the arguments the wrong way round, this would be the solution's source.
    if file.exists() && file.extension().is_some() && !reading::is_markdown(file) {
        return Err(unusable(
            file,
            "cases are added only to a Markdown (.md) file",
        ));
    }
    let (mut page, earlier) = match file.exists() {
        true => transcript::read(file)?,
        false
            if std::path::absolute(file)?
                .parent()
                .is_some_and(Path::is_dir) =>
        {
            Default::default()
        }
        false => return Err(unusable(file, "its folder does not exist")),
    };
    while !page.is_empty() && !page.ends_with("\n\n") {
        page.push('\n');
    }
    let name = arguments
        .name
        .clone()
        .unwrap_or_else(|| format!("Case {}", earlier.len() + 1));
    let block = transcript::block(None, dialogue)
        .map_err(|error| Failure::Unfinished(error.to_string()))?;
    let addition = format!("## {}\n\n{}{block}", heading(&name), settings(arguments));
    transcript::parse(file, &addition).map_err(|error| Failure::Usage(error.problem))?;
    page += &addition;
    match transcript::parse(file, &page)?
        .into_iter()
        .nth(earlier.len())
    {
        Some(case) => Ok((page, case)),
        None => Err(unusable(
            file,
            "it ends inside a code block or a comment that is never closed",
        )),
    }
}

/// A name as Markdown that reads back as that name.
fn heading(name: &str) -> String {
    let mut heading = String::new();
    for character in printable(name).replace('\n', " ").chars() {
        heading.extend("\\`*_[]<>&#".contains(character).then_some('\\'));
        heading.push(character);
    }
    heading
}

fn settings(arguments: &Arguments) -> String {
    let mode = arguments
        .match_mode
        .and_then(|mode| mode.to_possible_value());
    let escaped = |args: &String| args.replace('\\', r"\\").replace('"', "\\\"");
    let settings = [
        arguments.points.map(|points| format!("points={points}")),
        arguments.hidden.then(|| "hidden".to_owned()),
        mode.map(|mode| format!("match={}", mode.get_name())),
        arguments.running.time.map(|time| format!("time={time}")),
        arguments
            .args
            .as_ref()
            .map(|args| format!("args=\"{}\"", escaped(args))),
    ];
    let settings: Vec<String> = settings.into_iter().flatten().collect();
    match settings.is_empty() {
        true => String::new(),
        false => format!("<!-- parlour: {} -->\n\n", settings.join(" ")),
    }
}
