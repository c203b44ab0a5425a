//! Taking in a submission: find its program, copy it and build it.

mod build;
mod cargo;
mod copy;
mod detect;
mod error;
mod java;
mod language;
mod options;
mod program;
mod python;
mod recipe;
mod sandbox;
mod shell;
mod source;
mod tools;

pub(crate) use error::PrepareError;
pub(crate) use language::Language;
pub(crate) use options::RunOptions;
pub(crate) use program::{Launch, Program, PythonModule};
