//! The rules, the dialogues and the plain commands.

#![cfg(feature = "app")]

mod handouts;
#[path = "../support/mod.rs"]
mod support;
