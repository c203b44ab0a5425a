//! What every Unix system shares: a program on a pseudo-terminal, under a supervisor.

pub(super) mod files;
pub(super) mod process;
pub(super) mod signals;
pub(super) mod spawn;
mod supervisor;
pub(super) mod supervisor_handle;
pub(super) mod terminal;
