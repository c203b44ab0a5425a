//! Running a program on a terminal of its own, within limits, and leaving nothing behind.

#![cfg_attr(not(unix), expect(dead_code, reason = "nothing can be run there"))]

#[cfg(not(target_os = "linux"))]
mod cold;
mod conversation;
mod dead_ends;
pub(crate) mod disk;
mod driver;
mod interrupt;
mod invocation;
mod limits;
mod missing;
pub(crate) mod room;
pub(crate) mod scratch;
#[cfg_attr(not(unix), path = "unsupported.rs")]
mod system;
mod waiting;

pub(crate) use conversation::{Conversation, Turn};
pub(super) use dead_ends::DeadEnds;
pub(crate) use driver::{Answer, GUESSED_NOTE, Input, Played, play};
pub(super) use invocation::{Access, Invocation};
pub(crate) use limits::{Limit, Limits, MIB, State};
pub(super) use missing::{is_denial, is_slip, need};
pub(crate) use system::{Interpreters, SUPPORTED, WarmStart, confinement_note, open_plain_file};
