//! A program that is ready to run: found, built once, and started afresh for each case.

use std::ffi::OsString;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fs, io};

use super::sandbox::Sandbox;
use super::supplied::{self, SuppliedFile};
use super::{Language, PrepareError, RunOptions, Submission, build, copy, recipe, tools};
use crate::grade::run::scratch::Scratch;
use crate::grade::run::{self, Conversation, DeadEnds, Invocation, WarmStart, disk};
use crate::transcript::Case;

/// What is particular to one run.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Launch<'run> {
    pub args: &'run [String],
    /// Processor seconds, in place of `--time`.
    pub time: Option<f64>,
    /// Whether it gets only a part of that time at one of the program's [`DeadEnds`].
    pub is_shortened: bool,
    pub module: Option<PythonModule>,
    pub runner: Option<Runner<'run>>,
    /// What Python's `random` is seeded with before the program starts.
    pub seed: Option<u64>,
    /// All of its input, through a pipe and not the terminal. Its errors are then kept apart too.
    pub piped: Option<&'run [u8]>,
    /// What it finds in its working folder, in place of any file of its own.
    pub files: &'run [SuppliedFile],
    /// The files to read from its working folder when it is over. Only `files` can provide one.
    pub writes: &'run [PathBuf],
}

/// A module that Python imports before the program, in place of any that the program has. What it
/// appends to the file named by `$PARLOUR_LOG` is kept with each turn.
#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct PythonModule {
    pub file: &'static str,
    pub source: &'static str,
}

/// Code of ours that runs in place of the program, with the program's own code within its reach.
#[derive(Clone, Copy, Debug, Hash)]
pub(crate) enum Runner<'run> {
    /// A module whose `main` takes over once Python has started.
    Python(PythonModule),
    /// A folder to add to the class path, then a class or a source file and its arguments.
    Java(&'run str, &'run [&'run str]),
}

impl<'run> Launch<'run> {
    pub(crate) fn of(case: &'run Case) -> Self {
        Launch {
            args: &case.settings.args,
            time: case.settings.time,
            ..Launch::default()
        }
    }

    /// All that could change what the program does, or how long it has.
    fn circumstances(&self) -> impl Hash {
        let given = (self.args, self.piped, self.files, self.writes);
        let added = (self.module, self.runner);
        (given, added, self.seed, self.time.map(f64::to_bits))
    }
}

/// A built submission, or the user's own command. Any number of threads may start it at once.
pub(crate) struct Program {
    warm: Option<Arc<WarmStart>>,
    dead_ends: DeadEnds,
    sandbox: Sandbox,
    language: Language,
    command: Vec<OsString>,
    /// The folder of a submission's copy in which it starts. A command has none.
    folder: Option<PathBuf>,
    /// See [`recipe::Recipe::python_files`].
    python_files: Vec<PathBuf>,
    /// A submission's first file, and its text.
    entry: Option<(PathBuf, String)>,
}

impl Program {
    /// Copies a submission, finds its entry point and builds it.
    pub(crate) fn prepare(work: &Submission, options: &RunOptions) -> Result<Self, PrepareError> {
        let watch = run::room::Watch::start();
        Self::build(work, options).map_err(|problem| problem.or_no_room(&watch))
    }

    fn build(work: &Submission, options: &RunOptions) -> Result<Self, PrepareError> {
        let mut sandbox = Sandbox::new(options, Some(work.origin))?;
        copy::submission(work, &sandbox)?;
        let recipe = recipe::follow(&mut sandbox)?;
        Ok(Program {
            warm: warm_start(recipe.language, options),
            dead_ends: DeadEnds::default(),
            sandbox,
            language: recipe.language,
            command: recipe.command,
            folder: Some(recipe.folder),
            python_files: recipe.python_files,
            entry: recipe.entry,
        })
    }

    /// The user's own command, which runs where it is: limited, but not confined.
    pub(crate) fn command(words: &[OsString], options: &RunOptions) -> Result<Self, PrepareError> {
        let sandbox = Sandbox::new(options, None)?;
        let name = words.first().map(Path::new).unwrap_or(Path::new(""));
        let mut command = words.to_vec();
        command.splice(..words.len().min(1), [tools::for_command(name)?.into()]);
        Ok(Program {
            warm: None,
            dead_ends: DeadEnds::default(),
            sandbox,
            language: Language::Other,
            command,
            folder: None,
            python_files: Vec::new(),
            entry: None,
        })
    }

    /// The same submission under the other major version of Python.
    ///
    /// `None` if it is not Python, the user chose how it runs, or it does not parse there. The
    /// error says that the other version is missing.
    pub(crate) fn under_other_python(&self) -> Result<Option<Program>, PrepareError> {
        const PARSE: &str = "import sys\n\
            for name in sys.argv[1:]: compile(open(name, 'rb').read(), name, 'exec')";
        if self.python_files.is_empty() || self.sandbox.options.python.is_some() {
            return Ok(None);
        }
        let (language, name) = match self.language {
            Language::Python2 => (Language::Python3, "python3"),
            _ => (Language::Python2, "python2"),
        };
        let mut sandbox = self.sandbox.clone();
        let mut command = self.command.clone();
        command[0] = sandbox.admit(&tools::find(name)?);
        let mut parse = vec![command[0].clone()];
        parse.extend(["-E", "-S", "-c", PARSE].map(OsString::from));
        // A module that the suite lent for the build is gone.
        let files = self
            .python_files
            .iter()
            .filter(|file| sandbox.source().join(file).exists());
        parse.extend(files.map(OsString::from));
        match build::step(&sandbox, Path::new(""), parse, &[]) {
            Err(PrepareError::BuildFailed(_)) => return Ok(None),
            parsed => parsed?,
        }
        Ok(Some(Program {
            warm: warm_start(language, &sandbox.options),
            dead_ends: DeadEnds::default(),
            sandbox,
            language,
            command,
            folder: self.folder.clone(),
            python_files: self.python_files.clone(),
            entry: self.entry.clone(),
        }))
    }

    /// The same submission with its options changed. `None` if it is the user's own command.
    pub(crate) fn rebuilt(
        &self,
        change: impl FnOnce(&mut RunOptions),
    ) -> Option<Result<Program, PrepareError>> {
        let source = self.source_folder()?;
        let mut options = self.sandbox.options.clone();
        options.private = self.sandbox.private().to_vec();
        change(&mut options);
        Some(Submission::at(&source).and_then(|work| Program::prepare(&work, &options)))
    }

    /// Where a submission's copy is. Its runs may read that folder.
    pub(crate) fn source_folder(&self) -> Option<PathBuf> {
        self.is_submission().then(|| self.sandbox.source())
    }

    pub(crate) fn language(&self) -> Language {
        self.language
    }

    /// Whether [`Launch::seed`] is known to reach it.
    pub(crate) fn takes_seed(&self) -> bool {
        let name = Path::new(&self.command[0]).file_name().unwrap_or_default();
        let name = name.to_string_lossy();
        self.language.is_python() || name.starts_with("python") || name.ends_with(".py")
    }

    fn is_submission(&self) -> bool {
        self.folder.is_some()
    }

    pub(crate) fn confinement_note(&self) -> &'static str {
        match (self.is_submission(), self.sandbox.options.no_confine) {
            (false, _) => "Not confined: a command runs where it is.",
            (true, true) => "Not confined, because of --no-confine.",
            (true, false) => run::confinement_note(),
        }
    }

    /// Starts one run.
    pub(crate) fn start(&self, launch: &Launch) -> Result<Conversation, PrepareError> {
        let args = launch.args.iter().map(OsString::from);
        let command = match launch.runner {
            Some(Runner::Java(folder, words)) => with_java_runner(&self.command, folder, words)?,
            _ => self.command.iter().cloned().chain(args).collect(),
        };
        let limits = self.sandbox.options.limits(launch.time);
        let mut invocation = self.sandbox.invocation(command, limits);
        let (lease, mut copy) = self.warm.as_ref().and_then(WarmStart::lease).unzip();
        if let Some(folder) = &self.folder {
            let root = copy.take().map_or_else(Scratch::new, Ok)?;
            let root = copy.insert(root).path();
            copy::built(&self.sandbox.source(), root)?;
            let folder: PathBuf = root.join(folder).components().collect();
            self.sandbox.enclose(&mut invocation, root, folder);
        } else if !launch.files.is_empty() || !launch.writes.is_empty() {
            move_aside(&mut invocation, copy.insert(Scratch::new()?).path())?;
        }
        if let Some(folder) = &invocation.folder {
            (launch.writes.iter()).for_each(|name| supplied::clear(name, folder));
            supplied::put(launch.files, folder)?;
        }
        invocation.piped = launch.piped.map(<[u8]>::to_vec);
        invocation.writes = launch.writes.to_vec();
        let has_runner = matches!(launch.runner, Some(Runner::Python(_)));
        if launch.module.is_some() || launch.seed.is_some() || has_runner {
            let folder = match &invocation.folder {
                Some(folder) => folder.clone(),
                None => copy.insert(Scratch::new()?).path().to_owned(),
            };
            preload(launch, &folder, &mut invocation)?;
        }
        let trail = (self.dead_ends).trail(launch.circumstances(), launch.is_shortened);
        Conversation::start_in(&invocation, copy, lease, self.sandbox.home())
            .map(|conversation| conversation.following(trail))
            .map_err(|error| self.unstartable(error))
    }

    pub(crate) fn entry_text(&self) -> Option<&str> {
        self.entry.as_ref().map(|(_, text)| text.as_str())
    }

    /// What a Python script of ours prints, beside the first file and given its name, then `args`.
    /// The script must not run the program, which it could change. `None` if it cannot be started.
    pub(crate) fn inspect(
        &self,
        python: Language,
        script: &str,
        args: &[String],
    ) -> Option<String> {
        let (entry, _) = self.entry.as_ref()?;
        let name = if python == Language::Python2 {
            "python2"
        } else {
            "python3"
        };
        let tool = tools::find(name).ok()?;
        let mut command = vec![tool.executable.clone().into()];
        command.extend(["-SEBc", script].map(OsString::from));
        command.push(entry.file_name()?.into());
        command.extend(args.iter().map(OsString::from));
        let sandbox = &self.sandbox;
        let mut invocation = sandbox.invocation(command, sandbox.options.inspection_limits());
        let warm = self.warm.as_ref().filter(|_| python == self.language);
        let (lease, copy) = warm.and_then(WarmStart::lease).unzip();
        let root = match &copy {
            Some(copy) => copy::built(&sandbox.source(), copy.path())
                .map(|()| copy.path().to_owned())
                .ok()?,
            None => sandbox.source(),
        };
        let folder = root.join(entry.parent()?).components().collect();
        sandbox.enclose(&mut invocation, &root, folder);
        if let Some(access) = &mut invocation.access {
            access.readable.extend(tool.files());
        }
        let running = Conversation::start_in(&invocation, copy, lease, sandbox.home());
        Some(running.ok()?.run_to_end().output)
    }

    fn unstartable(&self, error: io::Error) -> PrepareError {
        let name = Path::new(&self.command[0]);
        if self.is_submission() && name.is_absolute() {
            return error.into();
        }
        // An executable whose libraries are missing here may well be right.

        PrepareError::Machine(format!(
            "{} cannot be started here: {error}",
            name.display()
        ))
    }
}

/// It needs a command of ours, which is Python 3 and one file, run as ourselves.
fn warm_start(language: Language, options: &RunOptions) -> Option<Arc<WarmStart>> {
    let is_plain = options.run.is_none() && options.user.is_none();
    (language == Language::Python3 && is_plain && !options.cold)
        .then(|| WarmStart::new(&options.interpreters))
}

/// Runs a command in a likeness of the current folder, so that a case's files replace none of yours.
fn move_aside(invocation: &mut Invocation, folder: &Path) -> io::Result<()> {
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

/// A command that `java::build` made, with other words in place of its main class.
fn with_java_runner(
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

fn preload(launch: &Launch, folder: &Path, invocation: &mut Invocation) -> io::Result<()> {
    let mut script = String::new();
    if let Some(module) = launch.module {
        script += &format!("import {}\n", module.file.trim_end_matches(".py"));
        invocation.module = launch.seed.is_none().then_some(module.file);
        supply(&folder.join(module.file), module.source.as_bytes())?;
    }
    if let Some(seed) = launch.seed {
        script += &format!("import random\nrandom.seed({seed})\n");
    }
    if let Some(Runner::Python(runner)) = launch.runner {
        let name = runner.file.trim_end_matches(".py");
        script += &format!("import {name}\n{name}.main()\n");
        invocation.module = None;
        supply(&folder.join(runner.file), runner.source.as_bytes())?;
    }
    supply(&folder.join("sitecustomize.py"), script.as_bytes())?;
    let mut path = folder.as_os_str().to_owned();
    if let Some(rest) = invocation.variable("PYTHONPATH") {
        path.push(":");
        path.push(rest);
    }
    let log = invocation.log.insert(folder.join("parlour.log"));
    let variables = [("PYTHONPATH", path), ("PARLOUR_LOG", log.clone().into())];
    (invocation.environment).extend(variables.map(|(name, value)| (name.into(), value)));
    Ok(())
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
    disk::replace(path, contents, false)
}
