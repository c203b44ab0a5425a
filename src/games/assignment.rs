//! The course material that comes with each of our games.

use super::marking::Marker;
use super::starter::Starter;
use super::{Game, mancala, pebble, pica_centro};

/// A game with what `check`, `grade` and `new` need in order to set it as an assignment.
pub(crate) struct Assignment {
    pub game: &'static dyn Game,
    /// The handout, whose transcripts are the first cases of the built-in suite.
    pub handout: &'static str,
    pub marker: &'static dyn Marker,
    pub starter: &'static Starter,
}

const ASSIGNMENTS: &[Assignment] = &[
    Assignment {
        game: &mancala::Mancala,
        handout: include_str!("../../docs/mancala.md"),
        marker: &mancala::marking::MancalaMarker,
        starter: &mancala::starter::STARTER,
    },
    Assignment {
        game: &pebble::Pebble,
        handout: include_str!("../../docs/pebble.md"),
        marker: &pebble::marking::PebbleMarker,
        starter: &pebble::starter::STARTER,
    },
    Assignment {
        game: &pica_centro::PicaCentro,
        handout: include_str!("../../docs/pica-centro.md"),
        marker: &pica_centro::marking::PicaCentroMarker,
        starter: &pica_centro::starter::STARTER,
    },
];

impl Assignment {
    pub(crate) fn named(name: &str) -> Option<&'static Assignment> {
        (ASSIGNMENTS.iter()).find(|assignment| assignment.game.name().eq_ignore_ascii_case(name))
    }
}
