//! Windows: a program on pipes, in a Job Object.
//!
//! A pseudo-console would not do. It repaints a screen in its own time, so it wraps long lines,
//! drops trailing spaces, echoes answers, and cannot say whether all output has arrived.

#![allow(unsafe_code)]

mod environment;
pub(super) mod files;
mod input;
mod job;
mod process;
pub(super) mod signals;

use std::fs::File;
use std::io;

use super::interface::{OperatingSystem, Process};
use crate::grade::run::invocation::Invocation;

pub(super) struct Windows;

impl OperatingSystem for Windows {
    fn start(
        &self,
        invocation: &Invocation,
        errors: Option<&File>,
    ) -> io::Result<Box<dyn Process>> {
        Ok(Box::new(process::OnPipes::start(invocation, errors)?))
    }
}
