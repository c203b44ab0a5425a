//! A lesson for each game, from an empty folder to a finished, checked program.
//!
//! They assume variables, loops and functions in some language, and teach the Rust on the way. Each
//! stands alone. [Pica Centro](pica_centro) is the gentlest, [Mancala](mancala) ends with a window,
//! and the [pebble game](pebble) is the longest.

// Its last example opens the window, so its doctests need `app`.
#[cfg(any(feature = "app", not(doctest)))]
#[doc = include_str!("../docs/lessons/mancala.md")]
pub mod mancala {}

#[doc = include_str!("../docs/lessons/pebble.md")]
pub mod pebble {}

#[doc = include_str!("../docs/lessons/pica-centro.md")]
pub mod pica_centro {}
