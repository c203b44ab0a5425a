//! What Tab offers: commands, games, options, files and legal answers.

use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::{Context, Helper, Highlighter, Hinter, Validator};

use super::command;
use crate::games::{self, Game, Setting};

#[derive(Helper, Highlighter, Hinter, Validator)]
pub(super) struct Completion<'a> {
    games: &'a [&'a dyn Game],
    files: FilenameCompleter,
    /// The legal answers to the question being asked, or `None` outside a game.
    pub answers: Option<Vec<String>>,
}

impl<'a> Completion<'a> {
    pub(super) fn new(games: &'a [&'a dyn Game]) -> Self {
        Completion {
            games,
            files: FilenameCompleter::new(),
            answers: None,
        }
    }

    /// The words that can come after `earlier`, when the next one starts with `partial`.
    fn next_words(&self, earlier: &[&str], partial: &str) -> Vec<String> {
        let commands = |colon| {
            command::NAMES
                .iter()
                .map(move |name| format!("{colon}{name}"))
        };
        let games = self.games.iter().map(|game| game.name().to_owned());
        match (earlier, &self.answers) {
            ([], _) if partial.starts_with(':') => commands(":").collect(),
            ([], Some(answers)) => answers.clone(),
            ([], None) => commands("").chain(games).collect(),
            (["play" | "rules"], _) => games.collect(),
            (["play", name, options @ ..] | [name, options @ ..], _) => {
                (games::find(self.games, name))
                    .map_or(Vec::new(), |game| next_option(game, options))
            }
        }
    }
}

/// The values of the option just typed, or else the game's options.
fn next_option(game: &dyn Game, typed: &[&str]) -> Vec<String> {
    let flag = |setting: &Setting| format!("--{}", setting.name);
    let is_last = |setting: &&Setting| typed.last() == Some(&flag(setting).as_str());
    match game.settings().iter().find(is_last).map(Setting::choices) {
        Some(values @ [_, ..]) => values.iter().map(|&(value, _)| value.to_owned()).collect(),
        _ => (["--seed".to_owned()]
            .into_iter()
            .chain(game.settings().iter().map(flag)))
        .collect(),
    }
}

impl Completer for Completion<'_> {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let start = line[..cursor].rfind(' ').map_or(0, |space| space + 1);
        let partial = line[start..cursor].to_lowercase();
        let earlier: Vec<&str> = line[..start]
            .trim_start_matches(':')
            .split_whitespace()
            .collect();
        if matches!(earlier.first(), Some(&"load" | &"review" | &"save")) {
            return self.files.complete_path(line, cursor);
        }
        let mut words = self.next_words(&earlier, &partial);
        words.retain(|word| word.to_lowercase().starts_with(&partial));
        // Nothing follows an answer.
        let is_answer = self.answers.is_some() && !line.starts_with(':') && earlier.is_empty();
        let space = if is_answer { "" } else { " " };
        let pair = |word: String| Pair {
            replacement: format!("{word}{space}"),
            display: word,
        };
        Ok((start, words.into_iter().map(pair).collect()))
    }
}
