//! `parlour record`.

mod typing;

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::ValueEnum;

use super::program::ProgramArguments;
use crate::front::failure::{Failure, Outcome, warn};
use crate::grade::pages::builds::Builds;
use crate::grade::pages::reading::{self, SuiteContents};
use crate::grade::pages::scenario::Scenario;
use crate::grade::pages::{author, editing};
use crate::grade::submission::RunOptions;
use crate::text::printable;
use crate::transcript::{self, Case, Exit, Format, MatchMode, Page};

/// The heading in `--help` of the flags that become settings of the new case.
const SETTINGS: &str = "More settings for the new case";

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
    #[arg(long = "match", value_name = "MODE", help_heading = SETTINGS)]
    match_mode: Option<MatchMode>,
    /// Arguments for the program, which the case then passes to every submission
    #[arg(long, value_name = "WORDS", allow_hyphen_values = true, help_heading = SETTINGS)]
    args: Option<String>,
    /// Files or folders beside FILE, which the case puts in the program's working folder
    #[arg(long, value_name = "PATHS", help_heading = SETTINGS)]
    files: Option<String>,
    /// A file that the program writes, which the case then expects (may be repeated)
    #[arg(long, value_name = "NAME", help_heading = SETTINGS)]
    writes: Vec<String>,
    /// How far a number in the output may be from the recorded one
    #[arg(long, value_name = "N", help_heading = SETTINGS)]
    tolerance: Option<f64>,
    /// The seed for Python's random module
    #[arg(long, value_name = "N", help_heading = SETTINGS)]
    seed: Option<u64>,
    #[command(flatten)]
    running: RunOptions,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let file = &arguments.file;
    // Whatever can be wrong with the file or the flags is found before anyone has typed a game.
    let page = existing_page(file)?;
    page.warnings.iter().for_each(warn);
    let (contents, blank) = with_case(arguments, &page, None)?;
    let program = arguments.target.solution(&contents, &arguments.running)?;
    let builds = Builds::new(&program, &contents, [&blank], 1);
    let program = builds.of(&blank).map_err(Failure::usage)?;
    let conversation = blank.start(program).map_err(Failure::usage)?;
    if io::stdin().is_terminal() {
        note(
            "recording; Ctrl-D ends the case at a prompt, typing <END OF INPUT> ends the program's \
              input, and Ctrl-C abandons the case",
        );
    }
    let (played, dialogue) = typing::converse(conversation)?;

    let unrecorded = |why: &str| Failure::Unfinished(format!("nothing was recorded. {why}"));
    let mode = blank.case.settings.match_mode.unwrap_or_default();
    let case = author::from_run(
        &Case {
            dialogue,
            ..blank.case.clone()
        },
        &played,
        mode,
    )
    .map_err(|why| unrecorded(&why))?;
    if case.dialogue.events.is_empty()
        && case.writes.is_empty()
        && case.settings.exit == Exit::default()
    {
        return Err(unrecorded(
            "The program printed nothing and took no answer.",
        ));
    }
    // The page may have been edited in the meantime.
    let (contents, recorded) = with_case(arguments, &existing_page(file)?, Some(&case))?;
    editing::save(file, &contents.pages[0].text).map_err(|error| unusable(file, error))?;
    let place = format!("{}:{}", file.display(), recorded.case.line);
    note(&format!("recorded {:?} at {place}", recorded.case.name));
    if let Some(doubt) = author::warning_from_second_run(program, &recorded, mode) {
        warn(format!("{place}: {doubt}"));
    }
    Ok(ExitCode::SUCCESS)
}

fn note(message: &str) {
    _ = writeln!(io::stderr(), "parlour: {}", printable(message));
}

fn unusable(file: &Path, why: impl std::fmt::Display) -> Failure {
    Failure::Usage(format!("{}: {why}", file.display()))
}

/// An empty page if the file has yet to be made.
fn existing_page(file: &Path) -> Result<Page, Failure> {
    if !file.exists() {
        return match std::path::absolute(file)?
            .parent()
            .is_some_and(Path::is_dir)
        {
            true => Ok(Page::default()),
            false => Err(unusable(file, "its folder does not exist")),
        };
    }
    // With the arguments the wrong way round, this would be the solution's source.
    if file.extension().is_some() && !reading::is_markdown(file) {
        return Err(unusable(
            file,
            "cases are added only to a Markdown (.md) file",
        ));
    }
    if !transcript::has_only_calls(&[file.to_owned()]) {
        return Ok(Page::read(file)?);
    }
    // Once the page has a dialogue, its calls are cases only if it says so.
    let page = Page::read_in(Format::Three, file)?;
    match Page::read(file).is_ok_and(|plain| plain.cases.len() == page.cases.len()) {
        true => Ok(Page::read(file)?),
        false => Ok(Page::parse(
            file,
            &format!("<!-- parlour: format=3 all -->\n\n{}", page.text),
        )?),
    }
}

/// The page with a case added, and that case as it reads back. It is blank until it is `recorded`.
fn with_case(
    arguments: &Arguments,
    page: &Page,
    recorded: Option<&Case>,
) -> Result<(SuiteContents, Scenario), Failure> {
    let (file, count) = (&arguments.file, page.cases.len());
    let name = (arguments.name.clone()).unwrap_or_else(|| format!("Case {}", count + 1));
    let mut addition = format!("## {}\n\n", heading(&name));
    let blank = Case::default();
    let case = recorded.unwrap_or(&blank);

    let mut settings = settings(arguments);
    let is_newer = arguments.files.is_some()
        || arguments.tolerance.is_some()
        || arguments.seed.is_some()
        || !arguments.writes.is_empty();
    if page.last_defaults.format == Format::One && (is_newer || case.settings.format == Format::Two)
    {
        settings.insert(0, "format=2".to_owned());
    }
    if let (Some(_), Exit::Code(code)) = (recorded, case.settings.exit)
        && case.settings.exit != page.last_defaults.exit
    {
        settings.push(format!("exit={code}"));
    }
    if !settings.is_empty() {
        addition += &(transcript::comment(&settings) + "\n\n");
    }
    addition += &transcript::block_in(case.settings.format, None, &case.dialogue)
        .map_err(|error| Failure::Unfinished(error.to_string()))?;
    for (index, name) in arguments.writes.iter().enumerate() {
        let lines = (case.writes.get(index))
            .map_or(String::new(), |file| transcript::file_lines(&file.text));
        let comment = transcript::comment(&[format!("writes={name}")]);
        addition += &format!("\n{comment}\n\n{}", transcript::fenced("text", &lines));
    }
    transcript::parse(file, &addition).map_err(|error| Failure::Usage(error.problem))?;

    let mut text = page.text.clone();
    while !text.is_empty() && !text.ends_with("\n\n") {
        text.push('\n');
    }
    let contents = SuiteContents::of_pages(file, vec![Page::parse(file, &(text + &addition))?])?;
    match contents.scenarios.get(count).cloned() {
        Some(scenario) => Ok((contents, scenario)),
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

/// The settings that the flags ask for.
fn settings(arguments: &Arguments) -> Vec<String> {
    let mode = (arguments.match_mode).and_then(|mode| mode.to_possible_value());
    let settings = [
        arguments.points.map(|points| format!("points={points}")),
        arguments.hidden.then(|| "hidden".to_owned()),
        mode.map(|mode| format!("match={}", mode.get_name())),
        arguments.running.time.map(|time| format!("time={time}")),
        arguments.args.as_ref().map(|args| format!("args={args}")),
        arguments
            .files
            .as_ref()
            .map(|files| format!("files={files}")),
        arguments.tolerance.map(|most| format!("tolerance={most}")),
        arguments.seed.map(|seed| format!("seed={seed}")),
    ];
    settings.into_iter().flatten().collect()
}
