//! The files of a starter exercise.

pub(crate) struct Starter {}
