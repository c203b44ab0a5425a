//! The rules, the dialogues and the plain commands.

#![cfg(feature = "app")]

mod bad_input;
mod commands;
mod every_game;
mod handouts;
mod known_results;
mod positions;
mod properties;
mod saves;
#[path = "../support/mod.rs"]
mod support;
