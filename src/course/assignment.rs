//! The course material that comes with a game.

use super::marking::Marker;
use super::restrictions::CodeRule;
use crate::games::Game;

/// A game with what `check`, `grade` and `new` need in order to set it as an assignment.
pub(crate) struct Assignment {
    pub game: &'static dyn Game,
    /// The handout, whose transcripts are the first cases of the built-in suite.
    pub handout: &'static str,
    pub lesson: &'static str,
    pub marker: &'static dyn Marker,
    /// The game's settings that its suite takes as flags, each with what it does there.
    pub settings: &'static [(&'static str, &'static str)],
    /// What the handout asks of the code itself.
    pub restrictions: &'static [CodeRule],
    /// The starter's own files: each one's path within the project, and its contents.
    pub starter: &'static [(&'static str, &'static str)],
}
