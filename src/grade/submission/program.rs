//! A program that is ready to run: found, built once, and started afresh for each case.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::clues::Clues;
use super::launch::{Launch, Runner, preload, run_in_mirror, with_java_runner};
use super::python::PythonModule;
use super::recipe::Recipe;
use super::sampler::Sampler;
use super::sandbox::Sandbox;
use super::source::{self, SourceFile};
use super::supplied;
use super::{Language, PrepareError, RunOptions, Submission, build, copy, recipe, sampler, tools};
use crate::grade::run::scratch::Scratch;
use crate::grade::run::{self, Conversation, Invocation, KnownTimeouts, Limits, WarmStart};

/// A built submission, or the user's own command. Any number of threads may start it at once.
#[derive(Clone)]
pub(crate) struct Program {
    /// The interpreters that its cases are forked from, if it is Python and can start warm.
    warm: Option<Arc<WarmStart>>,
    known_timeouts: KnownTimeouts,
    sandbox: Sandbox,
    language: Language,
    command: Vec<OsString>,
    /// The folder of a submission's copy in which it starts. A command has none.
    folder: Option<PathBuf>,
    /// See [`recipe::Recipe::python_files`].
    python_files: Vec<PathBuf>,
    /// A submission's entry point, and that file's text.
    entry: Option<(PathBuf, String)>,
    /// See [`recipe::Recipe::windowless`].
    windowless: Option<PythonModule>,
    warning: Option<String>,
    /// Worked out only if a case fails.
    clues: OnceLock<Clues>,
    /// What makes it log its stack, if this is the [sampled](Self::sampled) form of the program.
    sampler: Option<Sampler>,
}

impl Program {
    /// Copies a submission, finds its entry point and builds it.
    pub(crate) fn prepare(work: &Submission, options: &RunOptions) -> Result<Self, PrepareError> {
        let watch = run::full_disk::FullDiskWatch::start();
        Self::build(work, options).map_err(|problem| problem.or_full_disk(&watch))
    }

    fn build(work: &Submission, options: &RunOptions) -> Result<Self, PrepareError> {
        let mut sandbox = Sandbox::new(options, Some(work.origin))?;
        copy::submission(work, &sandbox)?;
        let recipe = recipe::build_submission(&mut sandbox)?;
        Ok(Program {
            warm: warm_start(&recipe, options),
            sampler: Sampler::new(recipe.language, &mut sandbox),
            known_timeouts: KnownTimeouts::default(),
            sandbox,
            language: recipe.language,
            command: recipe.command,
            folder: Some(recipe.folder),
            python_files: recipe.python_files,
            entry: recipe.entry,
            windowless: recipe.windowless,
            warning: recipe.warning,
            clues: OnceLock::new(),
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
            known_timeouts: KnownTimeouts::default(),
            sandbox,
            language: Language::Other,
            command,
            folder: None,
            python_files: Vec::new(),
            entry: None,
            windowless: None,
            warning: None,
            clues: OnceLock::new(),
            sampler: None,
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
        command[0] = sandbox.add_tool(&tools::find(name)?);
        let mut parse = vec![command[0].clone()];
        parse.extend(["-E", "-S", "-c", PARSE].map(OsString::from));
        // A module that the suite lent for the build is gone.
        let files = self
            .python_files
            .iter()
            .filter(|file| sandbox.source_folder().join(file).exists());
        parse.extend(files.map(OsString::from));
        match build::step(&sandbox, Path::new(""), parse, &[]) {
            Err(PrepareError::BuildFailed(_)) => return Ok(None),
            parsed => parsed?,
        }
        Ok(Some(Program {
            sandbox,
            language,
            command,
            ..self.cold_copy()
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
        self.is_submission().then(|| self.sandbox.source_folder())
    }

    /// A copy that starts cold, and has no record of where it times out.
    fn cold_copy(&self) -> Program {
        let mut program = self.clone();
        (program.warm, program.known_timeouts) = (None, KnownTimeouts::default());
        program.sandbox.options.cold = true;
        program
    }

    /// The same program with no warm start. `None` if it has none now.
    pub(crate) fn started_cold(&self) -> Option<Program> {
        let options = &self.sandbox.options;
        (self.warm.is_some() || (options.is_built_later && !options.cold)).then(|| self.cold_copy())
    }

    /// The same program, started cold and given only a moment, in which it logs where it is for
    /// [`Self::whereabouts`]. `None` if it is neither Python nor Java.
    pub(crate) fn sampled(&self) -> Option<Program> {
        let mut program = self.cold_copy();
        program.sandbox.options.is_sampled = true;
        program.sampler = Sampler::new(self.language, &mut program.sandbox);
        (program.sampler.is_some() || self.sandbox.options.is_built_later).then_some(program)
    }

    /// Where a sampled run was when it was stopped, such as "in the loop at game.py:12". `log` is
    /// that of its last turn.
    pub(crate) fn whereabouts(&self, log: &str) -> Option<String> {
        sampler::whereabouts(log, &self.sources())
    }

    /// The lines of its source that could explain a failure.
    pub(crate) fn clues(&self) -> &Clues {
        self.clues.get_or_init(|| Clues::of(&self.sources()))
    }

    /// The student's own source files, without any Python that the program does not import.
    fn sources(&self) -> Vec<SourceFile> {
        let mut sources = source::read_all(&self.sandbox.source_folder()).unwrap_or_default();
        sources.retain(|source| {
            (self.python_files.is_empty() || self.python_files.contains(&source.path))
                && self
                    .windowless
                    .is_none_or(|ours| ours.file != source.name())
        });
        sources
    }

    /// What its report should say about how it was started, if that may be a surprise.
    pub(crate) fn warning(&self) -> Option<&str> {
        self.warning.as_deref()
    }

    /// See [`RunOptions::stops_at_failure`].
    pub(crate) fn stops_at_failure(&self) -> bool {
        self.sandbox.options.stops_at_failure
    }

    pub(crate) fn language(&self) -> Language {
        self.language
    }

    /// Whether [`Launch::seed`] is known to have an effect, which it has only on Python.
    pub(crate) fn takes_seed(&self) -> bool {
        let name = Path::new(&self.command[0]).file_name().unwrap_or_default();
        let name = name.to_string_lossy();
        self.language.is_python() || name.starts_with("python") || name.ends_with(".py")
    }

    fn is_submission(&self) -> bool {
        self.folder.is_some()
    }

    pub(crate) fn is_confined(&self) -> bool {
        self.is_submission() && !self.sandbox.options.no_confine && run::can_confine()
    }

    /// What its report says about whether it was confined, and how far.
    pub(crate) fn confinement_note(&self) -> &'static str {
        match (self.is_submission(), self.sandbox.options.no_confine) {
            (false, _) => "Not confined: a command runs where it is.",
            (true, true) => "Not confined, because of --no-confine.",
            (true, false) => run::confinement_note(),
        }
    }

    /// Starts one run. A submission gets a fresh copy of its files for it.
    pub(crate) fn start(&self, launch: &Launch) -> Result<Conversation, PrepareError> {
        let args = launch.args.iter().map(OsString::from);
        let command = match launch.runner {
            Some(Runner::Java(folder, words)) => with_java_runner(&self.command, folder, words)?,
            _ => self.command.iter().cloned().chain(args).collect(),
        };
        let mut invocation = self.sandbox.invocation(command, self.limits_for(launch));
        // A warm start comes with the folder that the copy must be in.
        let (lease, mut copy) = self.warm.as_ref().and_then(WarmStart::lease).unzip();
        if let Some(folder) = &self.folder {
            let root = copy.take().map_or_else(Scratch::new, Ok)?;
            let root = copy.insert(root).path();
            copy::built(&self.sandbox.source_folder(), root)?;
            let folder: PathBuf = root.join(folder).components().collect();
            self.sandbox.isolate(&mut invocation, root, folder);
        } else if !launch.files.is_empty() || !launch.writes.is_empty() {
            run_in_mirror(&mut invocation, copy.insert(Scratch::new()?).path())?;
        }
        if let Some(folder) = &invocation.folder {
            for name in launch.writes {
                supplied::clear(name, folder);
            }
            supplied::put(launch.files, folder)?;
        }
        invocation.piped = launch.piped.map(<[u8]>::to_vec);
        invocation.writes = launch.writes.to_vec();
        self.add_graders_code(launch, &mut invocation, &mut copy)?;
        let history = (self.known_timeouts).start_run(launch.circumstances(), launch.is_shortened);
        Conversation::start_in(&invocation, copy, lease, self.sandbox.home())
            .map(|conversation| conversation.with_history(history))
            .map_err(|error| self.start_error(error))
    }

    fn limits_for(&self, launch: &Launch) -> Limits {
        let options = &self.sandbox.options;
        if launch.is_build {
            options.build_limits()
        } else if options.is_sampled {
            sampler::shortened_limits(options.limits(launch.time))
        } else {
            options.limits(launch.time)
        }
    }

    /// Has the interpreter load whatever must come before the program: modules, a seed, a runner or
    /// a sampler. If the run has no folder for those files, `copy` is set to a new one.
    fn add_graders_code(
        &self,
        launch: &Launch,
        invocation: &mut Invocation,
        copy: &mut Option<Scratch>,
    ) -> io::Result<()> {
        let mut modules = Vec::from_iter(launch.module.or(self.windowless));
        match self.sampler.as_ref().filter(|_| !launch.is_build) {
            Some(Sampler::Python(module)) => modules.push(*module),
            Some(Sampler::Java(option)) => {
                (invocation.environment).push(("JAVA_TOOL_OPTIONS".into(), option.clone()))
            }
            None => {}
        }
        let has_runner = matches!(launch.runner, Some(Runner::Python(_)));
        if has_runner || !modules.is_empty() || launch.seed.is_some() || self.sampler.is_some() {
            let folder = match &invocation.folder {
                Some(folder) => folder.clone(),
                None => copy.insert(Scratch::new()?).path().to_owned(),
            };
            preload(launch, &modules, &folder, invocation)?;
        }
        Ok(())
    }

    /// A submission's entry point, relative to the folder in which it starts.
    pub(crate) fn entry_file(&self) -> Option<&Path> {
        let (entry, _) = self.entry.as_ref()?;
        Some(entry.strip_prefix(self.folder.as_ref()?).unwrap_or(entry))
    }

    /// The source code of a submission's entry point.
    pub(crate) fn entry_text(&self) -> Option<&str> {
        self.entry.as_ref().map(|(_, text)| text.as_str())
    }

    /// Runs one of the grader's Python scripts on the program's source, and returns what it prints.
    /// `None` if it cannot be started.
    ///
    /// The script runs in the entry point's folder, and is given that file's name and then `args`.
    /// It must not run the program, which could then change the files that every case is copied
    /// from.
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
            Some(copy) => copy::built(&sandbox.source_folder(), copy.path())
                .map(|()| copy.path().to_owned())
                .ok()?,
            None => sandbox.source_folder(),
        };
        let folder = root.join(entry.parent()?).components().collect();
        sandbox.isolate(&mut invocation, &root, folder);
        if let Some(access) = &mut invocation.access {
            access.readable.extend(tool.files());
        }
        let running = Conversation::start_in(&invocation, copy, lease, sandbox.home());
        Some(running.ok()?.run_to_end().output)
    }

    /// The error for a process that could not be started. It is never the student's fault: an
    /// executable whose libraries are missing here may well be right.
    fn start_error(&self, error: io::Error) -> PrepareError {
        let name = Path::new(&self.command[0]);
        if self.is_submission() && name.is_absolute() {
            return error.into();
        }

        PrepareError::Machine(format!(
            "{} cannot be started here: {error}",
            name.display()
        ))
    }
}

/// A warm start, if the program can have one. Its command must be just Python 3 and one file,
/// chosen by the grader and run as the grader's own user.
fn warm_start(recipe: &Recipe, options: &RunOptions) -> Option<Arc<WarmStart>> {
    let is_plain = options.run.is_none() && options.user.is_none() && recipe.command.len() == 2;
    (recipe.language == Language::Python3 && is_plain && !options.cold)
        .then(|| WarmStart::new(&options.interpreters))
}
