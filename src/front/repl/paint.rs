//! Colour. It only ever repeats what the text already says.

use anstyle::{Ansi256Color, Style};

use super::help;
use crate::console::Colour;

pub(super) struct Paint<'a> {
    is_on: bool,
    /// The words that the current game wants picked out.
    pub words: &'a [(&'a str, Colour)],
}

impl Paint<'_> {
    pub(super) fn new() -> Self {
        let is_on = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        Paint { is_on, words: &[] }
    }

    pub(super) fn bold(&self, text: &str) -> String {
        self.styled(Style::new().bold(), text)
    }

    /// A note is set apart from the dialogue by a mark in the margin.
    pub(super) fn note(&self, text: &str) -> String {
        let yellow = anstyle::AnsiColor::Yellow.on_default();
        format!(
            "  {} {}",
            self.styled(yellow, "»"),
            help::fitted(text, 4).replace('\n', "\n    ")
        )
    }

    /// The text with each of the game's words in its colour.
    pub(super) fn dialogue(&self, text: &str) -> String {
        let mut painted = String::new();
        let mut copied = 0;
        for (at, _) in text.char_indices() {
            let found = (self.words.iter()).find(|(word, _)| stands_alone(text, at, word));
            if let Some((word, colour)) = found.filter(|_| at >= copied) {
                painted += &text[copied..at];
                painted += &self.styled(nearest(*colour).on_default().bold(), word);
                copied = at + word.len();
            }
        }
        painted + &text[copied..]
    }

    fn styled(&self, style: Style, text: &str) -> String {
        let style = if self.is_on { style } else { Style::new() };
        format!("{style}{text}{style:#}")
    }
}

fn stands_alone(text: &str, at: usize, word: &str) -> bool {
    let joins = |character: char| character.is_alphanumeric() || character == '-';
    (text[at..].strip_prefix(word))
        .is_some_and(|after| !after.starts_with(joins) && !text[..at].ends_with(joins))
}

/// The closest of the 216 colours that nearly every terminal has.
fn nearest(colour: Colour) -> Ansi256Color {
    let [red, green, blue] = colour.map(|level| level.saturating_sub(35) / 40);
    Ansi256Color(16 + 36 * red + 6 * green + blue)
}
