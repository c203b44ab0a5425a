//! Building a Cargo project offline, from the crates that this machine already has.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use super::sandbox::Sandbox;
use super::source::Source;
use super::{PrepareError, build, detect, tools};
use crate::grade::run::disk;

/// What a build needs of the user's Cargo home. Their credentials are not among it.
const SHARED: [&str; 4] = ["registry/index", "registry/cache", "git/db", "config.toml"];

/// Returns the executable.
pub(super) fn build(sandbox: &mut Sandbox, manifest: &Source) -> Result<OsString, PrepareError> {
    let cargo = sandbox.admit(&tools::find("cargo")?);
    let target = sandbox.built()?;
    let environment = [
        ("RUSTC", sandbox.admit(&tools::find("rustc")?)),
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

/// Cargo writes to its home, so the build gets its own, with links to what it may read.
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
            sandbox.allow(&shared);
        }
    }
    Ok(home)
}

fn executable(folder: &Path, manifest: &Source) -> Result<PathBuf, PrepareError> {
    let mut names: Vec<String> = (fs::read_dir(folder).into_iter().flatten().flatten())
        .filter(|entry| {
            entry
                .metadata()
                .is_ok_and(|file| cfg!(windows) || disk::is_executable(&file))
        })
        .filter_map(|entry| {
            Some(
                entry
                    .file_name()
                    .to_str()?
                    .strip_suffix(EXE_SUFFIX)?
                    .to_owned(),
            )
        })
        .filter(|name| !name.contains('.'))
        .collect();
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
        _ => Err(detect::ambiguous(names.into_iter())),
    }
}
