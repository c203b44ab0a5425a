//! A lesson for each game.
