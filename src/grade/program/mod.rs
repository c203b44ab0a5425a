//! A program that is ready to run: found, built once, and started afresh for each case.

mod build;
mod cargo;
mod copy;
mod detect;
mod java;
mod python;
mod recipe;
mod shell;
mod source;
mod surroundings;
mod tools;

use std::ffi::OsString;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::options::RunOptions;
use super::run::{self, Conversation};
use super::scratch::{self, Scratch};
use crate::transcript::Case;
use surroundings::Surroundings;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Language {
    Python3,
    Python2,
    Java,
    C,
    Cpp,
    /// One file, or a Cargo project.
    Rust,
    JavaScript,
    /// An executable, a script, or a command that says nothing of its language.
    Other,
}

/// Why a program cannot be run. The message's first line stands on its own.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum Unready {
    /// It does not compile, or cannot be started.
    #[error("{0}")]
    BuildFailed(String),
    /// The submission is empty, unreadable or too large.
    #[error("{0}")]
    NoProgram(String),
    /// There are several entry points, and a person must choose.
    #[error("{0}")]
    Ambiguous(String),
    /// This machine lacks something, such as the interpreter.
    #[error("{0}")]
    Machine(String),
}

impl Unready {
    /// Whether it earns a zero, rather than no mark.
    pub(crate) fn is_students_fault(&self) -> bool {
        matches!(self, Unready::BuildFailed(_) | Unready::NoProgram(_))
    }

    pub(super) fn unsupported() -> Self {
        let message = "running a program needs Linux or macOS; on Windows, use WSL";
        Unready::Machine(message.to_owned())
    }
}

impl From<io::Error> for Unready {
    fn from(error: io::Error) -> Self {
        Unready::Machine(format!("this machine could not run the program: {error}"))
    }
}

/// What is particular to one run.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Launch<'run> {
    pub args: &'run [String],
    /// Processor seconds, in place of `--time`.
    pub time: Option<f64>,
    /// Seconds of sleep in one turn, in place of `--sleep`.
    pub sleep: Option<f64>,
    /// Files to put beside the entry point, in place of any of the same name. A command has no
    /// copy to put them in: see [`Program::is_submission`].
    pub files: &'run [(&'run str, &'run [u8])],
    pub environment: &'run [(&'run str, &'run str)],
}

impl<'run> Launch<'run> {
    pub(crate) fn of(case: &'run Case) -> Self {
        Launch {
            args: &case.settings.args,
            time: case.settings.time,
            ..Launch::default()
        }
    }
}

/// A built submission, or the user's own command. Any number of threads may start it at once.
pub(crate) struct Program {
    surroundings: Surroundings,
    language: Language,
    command: Vec<OsString>,
    /// The folder of a submission's copy in which it starts. A command has none.
    folder: Option<PathBuf>,
}

impl Program {
    /// Copies a file or folder, finds its entry point and builds it.
    pub(crate) fn prepare(submission: &Path, options: &RunOptions) -> Result<Self, Unready> {
        let mut surroundings = Surroundings::new(options, Some(submission))?;
        copy::submission(submission, &surroundings.source(), surroundings.private())?;
        let recipe = recipe::follow(&mut surroundings)?;
        Ok(Program {
            surroundings,
            language: recipe.language,
            command: recipe.command,
            folder: Some(recipe.folder),
        })
    }

    /// The user's own command, which runs where it is: limited, but not confined.
    pub(crate) fn command(words: &[OsString], options: &RunOptions) -> Result<Self, Unready> {
        let surroundings = Surroundings::new(options, None)?;
        let name = words.first().map(Path::new).unwrap_or(Path::new(""));
        let mut command = words.to_vec();
        command.splice(..words.len().min(1), [tools::for_command(name)?.into()]);
        Ok(Program {
            surroundings,
            language: Language::Other,
            command,
            folder: None,
        })
    }

    pub(crate) fn language(&self) -> Language {
        self.language
    }

    /// Whether each run has a copy of its own, in which files can be put and read.
    pub(crate) fn is_submission(&self) -> bool {
        self.folder.is_some()
    }

    pub(crate) fn confinement_note(&self) -> &'static str {
        match (self.is_submission(), self.surroundings.options.no_confine) {
            (false, _) => "Not confined: a command runs where it is.",
            (true, true) => "Not confined, because of --no-confine.",
            (true, false) => run::confinement_note(),
        }
    }

    /// Starts one run.
    pub(crate) fn start(&self, launch: &Launch) -> Result<Conversation, Unready> {
        let args = launch.args.iter().map(OsString::from);
        let command = self.command.iter().cloned().chain(args).collect();
        let mut limits = self.surroundings.options.limits(launch.time);
        limits.sleep = launch.sleep.map_or(limits.sleep, Duration::from_secs_f64);
        let mut invocation = self.surroundings.invocation(command, limits);
        let mut copy = None;
        if let Some(folder) = &self.folder {
            let root = copy.insert(Scratch::new()?).path();
            copy::built(&self.surroundings.source(), root)?;
            let folder: PathBuf = root.join(folder).components().collect();
            for (name, contents) in launch.files {
                supply(&folder.join(name), contents)?;
            }
            self.surroundings.enclose(&mut invocation, root, folder);
        }
        let extra = launch.environment.iter();
        (invocation.environment).extend(extra.map(|(name, value)| (name.into(), value.into())));
        Conversation::start(&invocation, copy, self.surroundings.home())
            .map_err(|error| self.unstartable(error))
    }

    fn unstartable(&self, error: io::Error) -> Unready {
        let name = Path::new(&self.command[0]);
        if self.is_submission() && name.is_absolute() {
            return error.into();
        }
        // An executable whose libraries are missing here may well be right.

        Unready::Machine(format!(
            "{} cannot be started here: {error}",
            name.display()
        ))
    }
}

fn supply(path: &Path, contents: &[u8]) -> io::Result<()> {
    if path.extension().is_some_and(|extension| extension == "py") {
        // Python would import a package, or an old compiled module, in preference.
        let package = path.with_extension("");
        if package.join("__init__.py").exists() {
            fs::remove_dir_all(package)?;
        }
        _ = fs::remove_file(path.with_extension("pyc"));
    }
    scratch::replace(path, contents, false)
}
