//! Taking in a submission: find its program, copy it and build it.

mod archive;
mod build;
mod c_family;
mod cargo;
mod clutter;
mod copy;
mod detect;
mod error;
mod fingerprint;
mod java;
mod language;
mod listing;
mod missing;
mod options;
mod program;
mod project;
mod python;
mod recipe;
mod sandbox;
mod shell;
mod source;
mod stand_ins;
mod supplied;
mod tools;
pub(crate) mod tree;
mod unrunnable;

pub(crate) use archive::{archive_stem, is_archive, open_archive};
pub(crate) use clutter::is_litter;
pub(crate) use copy::Submission;
pub(crate) use error::PrepareError;
pub(crate) use fingerprint::Fingerprint;
pub(crate) use language::Language;
pub(crate) use listing::{Listing, fingerprint_of};
pub(crate) use options::RunOptions;
pub(crate) use program::{Launch, Program, PythonModule, Runner};
pub(crate) use supplied::SuppliedFile;
