//! Running a program on a terminal of its own, within limits, and leaving nothing behind.
//!
//! An [`Invocation`] says what to start. A [`Conversation`] is the running program, and each
//! [`Turn`] is what it printed before it next waited for input. [`play`] takes it through a whole
//! run. All that differs between operating systems is in [`system`].

mod abandon;
mod conversation;
mod describe;
pub(crate) mod disk;
mod driver;
pub(crate) mod full_disk;
mod invocation;
mod known_timeouts;
mod limits;
pub(crate) mod scratch;
mod system;
mod unmet_needs;
mod waiting;
mod warm;

pub(crate) use abandon::abandon_runs;
pub(crate) use conversation::{Conversation, Turn};
pub(crate) use driver::{Answer, GUESSED_NOTE, Input, Played, play};
pub(super) use invocation::{Access, Invocation};
pub(super) use known_timeouts::KnownTimeouts;
pub(crate) use limits::{Limit, Limits, MIB, State};
pub(crate) use system::{NEVER_CONFINED_NOTE, open_plain_file};
pub(super) use unmet_needs::{could_be_typo_of, is_denial, need};
pub(crate) use warm::{Interpreters, WarmStart};

/// Whether a submission can be confined here.
pub(crate) fn can_confine() -> bool {
    system::current().can_confine()
}

/// What a report says about how much of a submission's confinement is enforced here.
pub(crate) fn confinement_note() -> &'static str {
    system::current().confinement_note()
}
