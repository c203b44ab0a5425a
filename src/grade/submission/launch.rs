//! What is particular to one run of a program, and how that is put in place before it starts.

use std::ffi::OsString;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use super::PrepareError;
use super::python::PythonModule;
use super::supplied::{self, SuppliedFile};
use crate::grade::run::{Invocation, disk};
use crate::transcript::Case;

/// What one run has of its own, such as its arguments and its files.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Launch<'run> {
    pub args: &'run [String],
    /// Processor seconds, in place of `--time`.
    pub time: Option<f64>,
    /// Whether it may be stopped early where earlier runs [timed
    /// out](crate::grade::run::KnownTimeouts).
    pub is_shortened: bool,
    /// A module for Python to import before the program.
    pub module: Option<PythonModule>,
    pub runner: Option<Runner<'run>>,
    /// Whether it runs a compiler of the grader's. That gets a build's limits, and is never
    /// sampled.
    pub is_build: bool,
    /// What Python's `random` is seeded with before the program starts.
    pub seed: Option<u64>,
    /// All of its input, through a pipe and not the terminal. Its errors are then kept apart too.
    pub piped: Option<&'run [u8]>,
    /// What it finds in its working folder, in place of any file of its own.
    pub files: &'run [SuppliedFile],
    /// The files to read from its working folder when it is over. Any that the student handed in
    /// are deleted first, so only `files` can provide one beforehand.
    pub writes: &'run [PathBuf],
}

/// The grader's code that runs in place of the program, and can call the program's functions.
#[derive(Clone, Copy, Debug, Hash)]
pub(crate) enum Runner<'run> {
    /// A module whose `main` takes over once Python has started.
    Python(PythonModule),
    /// A folder to add to the class path, then a class or a source file and its arguments.
    Java(&'run str, &'run [&'run str]),
}

impl<'run> Launch<'run> {
    /// A run with the arguments and the time limit that a case sets.
    pub(crate) fn of(case: &'run Case) -> Self {
        Launch {
            args: &case.settings.args,
            time: case.settings.time,
            ..Launch::default()
        }
    }

    /// All that could change what the program does, or how long it has.
    pub(super) fn circumstances(&self) -> impl Hash {
        let given = (self.args, self.piped, self.files, self.writes);
        let added = (self.module, self.runner);
        (given, added, self.seed, self.time.map(f64::to_bits))
    }
}

/// Has the user's own command run in `folder`, which is filled with links to all that is in the
/// current one. A case's files can then be put there without replacing any of the user's.
pub(super) fn run_in_mirror(invocation: &mut Invocation, folder: &Path) -> io::Result<()> {
    supplied::mirror_current_folder(folder)?;
    for word in &mut invocation.command {
        if Path::new(word).starts_with("..") && Path::new(word).exists() {
            *word = std::path::absolute(&word)?.into();
        }
    }
    invocation.environment.splice(..0, env::vars_os());
    invocation.folder = Some(folder.to_owned());
    Ok(())
}

/// Changes a command that `java::build` made to start a runner. `folder` goes first on the class
/// path, and `words` take the place of the main class.
pub(super) fn with_java_runner(
    command: &[OsString],
    folder: &str,
    words: &[&str],
) -> Result<Vec<OsString>, PrepareError> {
    let flag = command.iter().position(|word| word == "-cp");
    let (flags, rest) = command.split_at(flag.map_or(0, |flag| flag + 1));
    let class_path = flag.and(rest.first()).and_then(|path| {
        env::join_paths([folder.into()].into_iter().chain(env::split_paths(path))).ok()
    });
    let class_path = class_path.ok_or_else(|| {
        PrepareError::Ambiguous("jshell cases need Java source files, and no --run".to_owned())
    })?;
    let words = words.iter().map(OsString::from);
    Ok([flags, &[class_path], &Vec::from_iter(words)].concat())
}

/// Has Python import `modules`, seed `random` and start any runner before the program. It does so
/// by writing a `sitecustomize.py` in `folder`. It also gives the run a log.
pub(super) fn preload(
    launch: &Launch,
    modules: &[PythonModule],
    folder: &Path,
    invocation: &mut Invocation,
) -> io::Result<()> {
    let mut script = String::new();
    for module in modules {
        script += &format!("import {}\n", module.name());
        invocation.module = (launch.seed.is_none() && modules.len() == 1).then_some(module.file);
        write_module(&folder.join(module.file), module.source.as_bytes())?;
    }
    if let Some(seed) = launch.seed {
        script += &format!("import random\nrandom.seed({seed})\n");
    }
    if let Some(Runner::Python(runner)) = launch.runner {
        let name = runner.name();
        script += &format!("import {name}\n{name}.main()\n");
        invocation.module = None;
        write_module(&folder.join(runner.file), runner.source.as_bytes())?;
    }
    write_module(&folder.join("sitecustomize.py"), script.as_bytes())?;
    let mut path = folder.as_os_str().to_owned();
    if let Some(rest) = invocation.variable("PYTHONPATH") {
        path.push(if cfg!(windows) { ";" } else { ":" });
        path.push(rest);
    }
    let log = invocation.log.insert(folder.join("parlour.log"));
    let variables = [("PYTHONPATH", path), ("PARLOUR_LOG", log.clone().into())];
    (invocation.environment).extend(variables.map(|(name, value)| (name.into(), value)));
    Ok(())
}

/// Writes one of the grader's files, and removes whatever Python would import in its place.
fn write_module(path: &Path, contents: &[u8]) -> io::Result<()> {
    if path.extension().is_some_and(|extension| extension == "py") {
        // Python would import a package, or an old compiled module, in preference.
        let package = path.with_extension("");
        if package.join("__init__.py").exists() {
            fs::remove_dir_all(package)?;
        }
        _ = fs::remove_file(path.with_extension("pyc"));
    }
    disk::replace(path, contents, false)
}
