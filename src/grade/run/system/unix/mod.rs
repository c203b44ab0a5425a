//! What every Unix system shares: a program on a pseudo-terminal, under a keeper.

pub(super) mod files;
mod keeper;
pub(super) mod kept;
pub(super) mod process;
pub(super) mod signals;
pub(super) mod spawn;
pub(super) mod terminal;
