//! Building a Cargo project offline, from the crates that this machine already has.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use super::sandbox::Sandbox;
use super::source::SourceFile;
use super::{PrepareError, build, entry_point, tools};
use crate::grade::run::disk;

/// What a build needs of the user's Cargo home. Their credentials are not among it.
const SHARED: [&str; 4] = ["registry/index", "registry/cache", "git/db", "config.toml"];

/// Builds the project, and returns the path of its executable.
pub(super) fn build(
    sandbox: &mut Sandbox,
    manifest: &SourceFile,
) -> Result<OsString, PrepareError> {
    let cargo = sandbox.add_tool(&tools::find("cargo")?);
    let target = sandbox.output_folder()?;
    let environment = [
        ("RUSTC", sandbox.add_tool(&tools::find("rustc")?)),
        ("CARGO_HOME", private_home(sandbox)?.into()),
        ("CARGO_TARGET_DIR", target.clone().into()),
        ("CARGO_INCREMENTAL", "0".into()),
        ("CARGO_PROFILE_DEV_DEBUG", "0".into()),
        ("RUSTFLAGS", "-Awarnings".into()),
    ];
    let command = [cargo, "build".into(), "--offline".into(), "--quiet".into()];
    build::step(sandbox, manifest.folder(), command.into(), &environment)?;
    Ok(executable(&target.join("debug"), manifest)?.into())
}

/// Makes a Cargo home for this build alone, since Cargo writes there. It has links to the parts of
/// the user's own that the build may read.
fn private_home(sandbox: &mut Sandbox) -> Result<PathBuf, PrepareError> {
    let usual = || env::home_dir().unwrap_or_default().join(".cargo");
    let real = env::var_os("CARGO_HOME").map_or_else(usual, PathBuf::from);
    let home = sandbox.home().path().join("cargo");
    fs::create_dir(&home)?;
    for folder in ["registry", "git"] {
        fs::create_dir(home.join(folder))?;
    }
    for part in SHARED {
        if let Ok(shared) = crate::files::canonical(real.join(part)) {
            disk::link(&shared, &home.join(part))?;
            sandbox.allow_reading(&shared);
        }
    }
    Ok(home)
}

/// The one executable that Cargo has put in `folder`, or the one that the manifest names as its
/// `default-run`.
fn executable(folder: &Path, manifest: &SourceFile) -> Result<PathBuf, PrepareError> {
    let name_if_executable = |entry: fs::DirEntry| {
        let metadata = entry.metadata().ok()?;
        let file_name = entry.file_name();
        let name = file_name.to_str()?.strip_suffix(EXE_SUFFIX)?;
        let is_executable = cfg!(windows) || disk::is_executable(&metadata);
        // A shared library has the permission too, but it has an ending.
        (is_executable && !name.contains('.')).then(|| name.to_owned())
    };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names: Vec<String> = entries.filter_map(name_if_executable).collect();
    names.sort();
    let mut settings = manifest.text.lines().map(str::trim_start);
    if let Some(default) = settings.find(|line| line.starts_with("default-run")) {
        names.retain(|name| default.split(['"', '\'']).nth(1) == Some(name));
    }
    match &names[..] {
        [] => Err(PrepareError::BuildFailed(
            "The Cargo project builds no executable.".to_owned(),
        )),
        [only] => Ok(folder.join(format!("{only}{EXE_SUFFIX}"))),
        _ => Err(entry_point::ambiguous(names.into_iter())),
    }
}
