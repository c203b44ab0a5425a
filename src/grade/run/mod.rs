//! Running a program on a terminal of its own, within limits, and leaving nothing behind.

mod abandon;
mod conversation;
mod dead_ends;
mod describe;
pub(crate) mod disk;
mod driver;
mod invocation;
mod limits;
mod missing;
pub(crate) mod room;
pub(crate) mod scratch;
mod system;
mod waiting;
mod warm;

pub(crate) use abandon::abandon_runs;
pub(crate) use conversation::{Conversation, Turn};
pub(super) use dead_ends::DeadEnds;
pub(crate) use driver::{Answer, GUESSED_NOTE, Input, Played, play};
pub(super) use invocation::{Access, Invocation};
pub(crate) use limits::{Limit, Limits, MIB, State};
pub(super) use missing::{is_denial, is_slip, need};
pub(crate) use system::open_plain_file;
pub(crate) use warm::{Interpreters, WarmStart};

/// Whether a submission can be confined here.
pub(crate) fn can_confine() -> bool {
    system::current().can_confine()
}

/// What a report says about how much of a submission's confinement is enforced here.
pub(crate) fn confinement_note() -> &'static str {
    system::current().confinement_note()
}
