//! Running, judging and marking other people's programs.

pub(crate) mod builtin;
pub(crate) mod class;
pub(crate) mod marksheet;
