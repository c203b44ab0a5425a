//! Taking in a submission: copying it, finding its program, and building that.
//!
//! [`Program::prepare`] takes these steps, and [`Program::start`] then runs one case.
//!
//! - [`copy`] copies the [`Submission`] into a [`sandbox`], out of any [`archive`] and without its
//!   [`clutter`].
//! - [`source`] reads the files, and [`entry_point`] picks the one that starts the program.
//! - [`recipe`] has it built by its language's module, with the [`tools`] on this machine.
//!
//! Any step can fail with a [`PrepareError`], which says whose fault that is.

mod archive;
mod bare_code;
mod build;
mod c_family;
mod cargo;
mod clues;
mod clutter;
mod copy;
mod entry_point;
mod error;
mod fingerprint;
mod java;
mod java_versions;
mod language;
mod launch;
mod listing;
mod makefile;
mod options;
mod program;
mod python;
mod python_packages;
mod recipe;
mod rust;
mod sampler;
mod sandbox;
mod shell;
mod source;
mod stale_output;
mod stand_ins;
mod supplied;
mod tools;
pub(crate) mod tree;
mod unmet_needs;
mod unrunnable;
mod working_folder;

pub(crate) use archive::{archive_stem, is_archive, open_archive};
pub(crate) use clutter::is_litter;
pub(crate) use copy::Submission;
pub(crate) use error::PrepareError;
pub(crate) use fingerprint::{Fingerprint, fingerprint_of};
pub(crate) use language::Language;
pub(crate) use launch::{Launch, Runner};
pub(crate) use listing::Listing;
pub(crate) use options::RunOptions;
pub(crate) use program::Program;
pub(crate) use python::PythonModule;
pub(crate) use supplied::SuppliedFile;
