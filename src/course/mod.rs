//! The three assignments as they are taught and marked.

mod assignment;
mod flags;
mod lesson;
mod list;
mod mancala;
mod marking;
mod pebble;
mod pica_centro;
mod restrictions;
pub(crate) mod starter;

pub(crate) use flags::CourseFlags;
pub(crate) use lesson::{Lesson, Untried};
pub(crate) use list::{assignment_named, windowless_graphics};
