//! Building Rust, which is either one file or a Cargo project.

use std::ffi::OsString;
use std::path::Path;

use super::build::{self, file_argument};
use super::sandbox::Sandbox;
use super::source::{SourceFile, SourceKind};
use super::{PrepareError, cargo, tools};

/// Builds the program, and returns the command that starts it.
pub(super) fn build(
    sandbox: &mut Sandbox,
    entry: &SourceFile,
) -> Result<Vec<OsString>, PrepareError> {
    // Rust links with the C compiler, except on Windows, where it finds a linker for itself.
    if cfg!(unix) {
        sandbox.add_tool(&tools::find("cc")?);
    }
    if entry.kind == SourceKind::Manifest {
        return Ok(vec![cargo::build(sandbox, entry)?]);
    }
    let rustc = sandbox.add_tool(&tools::find("rustc")?);
    let program = sandbox.output_folder()?.join("program");
    let file = file_argument(Path::new(entry.path.file_name().unwrap_or_default()));
    let compile = |edition: &str| {
        let mut command = vec![rustc.clone()];
        command.extend(["-Awarnings", "--crate-name=program", edition, "-o"].map(OsString::from));
        command.extend([program.clone().into(), file.clone()]);
        build::step(sandbox, entry.folder(), command, &[])
    };
    // A lone file does not say which edition it is in.
    compile("--edition=2021").or_else(|first| compile("--edition=2024").map_err(|_| first))?;
    Ok(vec![program.into()])
}
