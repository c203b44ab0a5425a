//! The REPL's commands, as they are typed.

use std::path::PathBuf;

use super::help;
use crate::games::{self, Game, Options};
use crate::text::closest;

/// Every command's name, for completion.
pub(super) const NAMES: &[&str] = &[
    "again", "help", "hint", "list", "load", "play", "position", "quit", "redo", "restart",
    "resume", "retry", "review", "rules", "save", "undo", "why",
];

#[derive(Debug, PartialEq)]
pub(crate) enum Command {
    /// A game's name, then its options.
    Play(Vec<String>),
    Load(PathBuf),
    Save(PathBuf),
    Rules(Option<String>),
    Resume,
    Restart,
    Undo,
    Redo,
    Hint,
    Why,
    /// The game in hand, or else a saved one.
    Review(Option<PathBuf>),
    /// A move's number in the review, or else the turning point.
    Retry(Option<usize>),
    Position,
    List,
    Help,
    Quit,
}

impl Command {
    /// Reads a command, with or without its colon. A game's name or menu number means `play`.
    pub(super) fn parse(line: &str, known: &[&dyn Game]) -> Result<Self, String> {
        let line = line.trim_start_matches('\u{FEFF}').trim();
        let line = line.strip_prefix(':').unwrap_or(line).trim_start();
        let (name, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let (name, rest) = (name.to_lowercase(), rest.trim());
        let bare = |command| match rest {
            "" => Ok(command),
            _ => Err(format!("{name} takes nothing after it")),
        };
        match name.as_str() {
            "play" if rest.eq_ignore_ascii_case("again") => Ok(Command::Restart),
            "play" => play(rest, known),
            "load" => path(&name, rest).map(Command::Load),
            "save" => path(&name, rest).map(Command::Save),
            "rules" => Ok(Command::Rules((!rest.is_empty()).then(|| rest.to_owned()))),
            "resume" => bare(Command::Resume),
            "restart" | "again" => bare(Command::Restart),
            "undo" => bare(Command::Undo),
            "redo" => bare(Command::Redo),
            "hint" => bare(Command::Hint),
            "why" => bare(Command::Why),
            "review" if rest.is_empty() => Ok(Command::Review(None)),
            "review" => path(&name, rest).map(|file| Command::Review(Some(file))),
            "retry" if rest.is_empty() => Ok(Command::Retry(None)),
            "retry" => match rest.parse() {
                Ok(number) => Ok(Command::Retry(Some(number))),
                Err(_) => Err("retry takes a move's number in the review, or nothing".to_owned()),
            },
            "position" => bare(Command::Position),
            "list" => bare(Command::List),
            "help" | "?" => Ok(Command::Help),
            "quit" | "exit" | "q" => bare(Command::Quit),
            _ if name.parse::<usize>().is_ok() || games::find(known, &name).is_ok() => {
                play(line, known)
            }
            _ => Err(not_a_command(&name, known)),
        }
    }

    /// Whether a line that is no answer was meant as a command, although it has no colon.
    pub(super) fn is_meant_by(line: &str) -> bool {
        let first = line.split_whitespace().next().unwrap_or_default();
        ["exit", "?"].contains(&first) || closest(first, NAMES).is_some()
    }
}

fn not_a_command(name: &str, known: &[&dyn Game]) -> String {
    let games = known.iter().map(|game| game.name());
    let names: Vec<&str> = NAMES.iter().copied().chain(games).collect();
    let help = match closest(name, &names) {
        Some(command) if NAMES.contains(&command) => format!("did you mean :{command}?"),
        Some(game) => format!("did you mean {game}?"),
        None => ":help lists them".to_owned(),
    };
    format!("{name:?} is not a command; {help}")
}

fn play(text: &str, known: &[&dyn Game]) -> Result<Command, String> {
    let mut words = shlex::split(text).ok_or("a quote is never closed")?;
    let first = words.first().ok_or("play needs a game; list shows them")?;
    if let Ok(number) = first.parse::<usize>() {
        let menu = help::menu_items(known);
        let (_, item) = (menu.iter().find(|(listed, _)| *listed == number))
            .ok_or_else(|| format!("the menu goes from 1 to {}", menu.len()))?;
        words.splice(..1, item.words());
    }
    Ok(Command::Play(words))
}

/// The words after `play`, with each option that was typed as a bare word written in full:
/// `medium` as `--computer=medium`, and `second` as `--second`. Mistakes are left to be reported.
pub(super) fn with_full_options(words: Vec<String>, known: &[&dyn Game]) -> Vec<String> {
    let Ok(game) = games::find(known, &words[0]) else {
        return words;
    };
    let Ok((options, bare_words)) = Options::separate(games::offer(game), &words[1..]) else {
        return words;
    };
    let in_full = |word: String| {
        let typed = word.to_lowercase();
        let option = game.settings().iter().find_map(|setting| {
            let is_value = setting.choices().iter().any(|(value, _)| *value == typed);
            let flag = format!("--{typed}");
            match is_value {
                true => Some(format!("--{}={typed}", setting.name)),
                false => (setting.to_string() == flag).then_some(flag),
            }
        });
        option.unwrap_or(word)
    };
    let name = [game.name().to_owned()].into_iter();
    (name
        .chain(options.words())
        .chain(bare_words.into_iter().map(in_full)))
    .collect()
}

/// The rest of the line is the file's name. Quotes are allowed, but not needed.
fn path(command: &str, text: &str) -> Result<PathBuf, String> {
    let name = match shlex::split(text).as_deref() {
        // On Windows a backslash separates folders, and escapes nothing.
        Some([only]) if cfg!(unix) => only.clone(),
        _ => text.trim_matches('"').to_owned(),
    };
    match (name.strip_prefix("~/"), std::env::home_dir()) {
        _ if name.is_empty() => Err(format!("{command} needs a file, such as game.md")),
        (Some(rest), Some(home)) => Ok(home.join(rest)),
        _ => Ok(PathBuf::from(name)),
    }
}
