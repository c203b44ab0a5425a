//! The course material that comes with a game.

use super::marking::GameMarker;
use super::restrictions::CodeRule;
use crate::games::Game;

/// A game with what `check`, `grade` and `new` need in order to set it as an assignment.
pub(crate) struct Assignment {
    pub game: &'static dyn Game,
    /// The handout, whose transcripts are the first cases of the built-in suite.
    pub handout: &'static str,
    /// The lesson, with the notes for Rust. Another language's starter brings its own.
    pub lesson: &'static str,
    /// How a program for it is marked, with whatever is unusual about the game as its `quirks`.
    pub marker: &'static GameMarker,
    /// The game's settings that its suite takes as flags, each with what it does there.
    pub settings: &'static [(&'static str, &'static str)],
    /// What the handout asks of the code itself.
    pub restrictions: &'static [CodeRule],
    pub starters: &'static [Starter],
}

/// What a student starts from, in one language.
pub(crate) struct Starter {
    pub language: &'static str,
    /// Each file's path within the starter's folder, and its contents.
    pub files: &'static [(&'static str, &'static str)],
}

/// A starter's notes for the lesson, under the lesson's own headings.
pub(super) const NOTES: &str = "NOTES.md";

impl Starter {
    /// The text of its `NOTES.md`. Rust has none, since the lesson itself has the notes for Rust.
    pub(super) fn notes(&self) -> Option<&'static str> {
        let notes = self.files.iter().find(|(path, _)| *path == NOTES);
        notes.map(|(_, text)| *text)
    }

    /// The name of the file whose functions are left for the student to write.
    pub(super) fn unfinished_file(&self) -> Option<&'static str> {
        let file = (self.files.iter()).find(|(_, text)| text.contains("(\"step 1: "));
        file.map(|(path, _)| *path)
    }
}

/// Makes the [`Starter`] whose files are in `starters/LANGUAGE/`, beside the file that calls this.
macro_rules! starter {
    ($language:literal: $($file:literal),+) => {
        $crate::course::assignment::Starter {
            language: $language,
            files: &[$(($file, include_str!(concat!("starters/", $language, "/", $file)))),+],
        }
    };
}
pub(super) use starter;
