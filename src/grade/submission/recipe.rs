//! How each language is built and started.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::build::argument;
use super::makefile::{self, Makefile};
use super::python::PythonModule;
use super::sandbox::Sandbox;
use super::source::{self, Kind, Source};
use super::{
    Language, PrepareError, RunOptions, build, c_family, cargo, detect, java, leftovers, project,
    python, shell, supplied, tools, unrunnable,
};
use crate::grade::compare::quoting::quote;
use crate::grade::run::disk;

/// How to start a built submission.
pub(super) struct Recipe {
    pub language: Language,
    pub command: Vec<OsString>,
    /// Where it starts, within the submission.
    pub folder: PathBuf,
    /// If we start Python ourselves: the entry point, then the submission's modules that it uses.
    pub python_files: Vec<PathBuf>,
    /// Its first file, within the submission, and that file's text.
    pub entry: Option<(PathBuf, String)>,
    /// The module that keeps it from opening a window, if it would.
    pub windowless: Option<PythonModule>,
    /// What the report should say about how it was started.
    pub warning: Option<String>,
}

impl Recipe {
    /// For a command about which nothing more is known.
    pub(super) fn plain(language: Language, command: Vec<OsString>, folder: PathBuf) -> Self {
        Recipe {
            language,
            command,
            folder,
            python_files: Vec::new(),
            entry: None,
            windowless: None,
            warning: None,
        }
    }
}

/// A command line from a mixture of strings and paths.
macro_rules! words {
    ($($word:expr),* $(,)?) => { vec![$(OsString::from($word)),*] };
}

/// Finds the entry point and builds it, or does as `--build` and `--run` say.
pub(super) fn follow(sandbox: &mut Sandbox) -> Result<Recipe, PrepareError> {
    let options = sandbox.options.clone();
    if options.is_built_later {
        return Ok(Recipe::plain(Language::Other, words![""], PathBuf::new()));
    }
    unrunnable::refuse(&sandbox.source(), &options)?;
    tidy(&sandbox.source(), &options)?;
    if options.build_files.is_empty() {
        return find_and_build(sandbox, None);
    }
    // The suite's files go beside the student's program, and start it only if it cannot start.
    let sources = source::read_all(&sandbox.source())?;
    let is_own = |source: &&Source| !is_lent(source, &options);
    let own: Vec<&Source> = sources.iter().filter(is_own).collect();
    let entry = match entry_point(&own, options.called.as_deref()) {
        _ if options.build.is_some() || options.run.is_some() => None,
        entry => Some(entry?),
    };
    let folder = sandbox
        .source()
        .join(entry.map_or(Path::new(""), Source::folder));
    let start = entry.filter(|entry| options.called.is_some() || detect::can_start(entry));
    supplied::lend(&options.build_files, &folder, || {
        find_and_build(sandbox, start.map(|entry| entry.path.as_path()))
    })?
}

/// A suite that only calls functions needs no `main`, so the file that it names comes first.
fn entry_point<'all>(
    sources: &[&'all Source],
    called: Option<&[String]>,
) -> Result<&'all Source, PrepareError> {
    let named = called.into_iter().flatten().find_map(|name| {
        (sources.iter())
            .find(|source| matches!(source.kind, Kind::Code(_)) && source.stem() == name)
    });
    named.map_or_else(|| detect::entry_point(sources), |named| Ok(*named))
}

fn is_lent(source: &Source, options: &RunOptions) -> bool {
    (options.build_files.iter()).any(|file| source.path.ends_with(&file.name))
}

/// Readies the student's own files, before any of the suite's join them.
fn tidy(root: &Path, options: &RunOptions) -> io::Result<()> {
    let sources = source::read_all(root)?;
    let entry = entry_point(&Vec::from_iter(&sources), options.called.as_deref()).ok();
    let script = entry.filter(|entry| entry.kind == Kind::Script);
    let command = options.run.as_ref().or(script.map(|script| &script.text));
    let calls_make = |line: &String| {
        line.split(|next| !source::is_word(next))
            .any(|word| word == "make")
    };
    if options.build.is_some() || command.is_some_and(calls_make) {
        return leftovers::remove(root, &sources);
    }
    match entry.filter(|entry| entry.is(Language::Python3) && options.run.is_none()) {
        Some(entry) => project::nest_package(root, entry),
        None => Ok(()),
    }
}

/// Says so if the suite supplies a program that is not run, since the student's own `entry` is.
fn unused_driver(entry: &Source, sources: &[&Source], options: &RunOptions) -> Option<String> {
    let used = Vec::from_iter(sources.iter().flat_map(|source| detect::uses(source)));
    let driver = sources.iter().find(|source| {
        is_lent(source, options)
            && source.kind == entry.kind
            && detect::can_start(source)
            && !used.contains(&source.stem())
    })?;
    let (driver, entry) = (quote(driver.name()), quote(entry.name()));
    Some(format!(
        "Warning: the suite's {driver} was not run, because {entry} can start by itself. \
         To run it for every submission, set run= in the suite."
    ))
}

/// `start` is the entry point, if that is already known.
fn find_and_build(sandbox: &mut Sandbox, start: Option<&Path>) -> Result<Recipe, PrepareError> {
    let options = sandbox.options.clone();
    let root = sandbox.source();
    let own = |source: &&Source| !options.supplied.contains(&source.name());
    let mut sources = source::read_all(&root)?;
    if let Some(line) = &options.build {
        let command = shell::to_build(sandbox, line, &sources)?;
        build::step(sandbox, Path::new(""), command, &[])?;
        let submitted: Vec<PathBuf> = sources.into_iter().map(|source| source.path).collect();
        sources = source::read_all(&root)?;
        let is_new =
            |source: &Source| source.kind == Kind::Executable && !submitted.contains(&source.path);
        if sources.iter().any(is_new) && options.run.is_none() {
            sources.retain(is_new);
        }
    }
    let own: Vec<&Source> = sources.iter().filter(own).collect();
    let known = own.iter().find(|source| Some(&*source.path) == start);
    let entry = known.map_or_else(
        || entry_point(&own, options.called.as_deref()),
        |known| Ok(*known),
    );
    let language = (entry.as_ref()).map_or(Language::Other, |entry| {
        language(entry, &own, options.python)
    });
    let found = entry.as_ref().ok().copied();
    let used = (found.filter(|_| language.is_python()))
        .map_or(Vec::new(), |entry| python::used_by(entry, &own));
    let recipe = match (&options.run, entry) {
        (Some(line), _) => {
            let command = shell::to_run(sandbox, line, &sources)?;
            Recipe::plain(language, command, PathBuf::new())
        }
        (None, Ok(_)) if language.is_python() => python_recipe(sandbox, language, &used, &own)?,
        (None, Ok(entry)) => {
            let folder = project::working_folder(&root, entry, &own, None);
            let command = prepare(sandbox, entry, &folder, language, &own)?;
            Recipe::plain(language, command, folder)
        }
        // Of several C files with a `main`, a Makefile says which is the program.
        (None, Err(problem)) => {
            let first =
                (own.iter()).find(|source| source.is(Language::C) || source.is(Language::Cpp));
            let makefile = first.and_then(|first| Makefile::find(&root, first.folder()));
            let (makefile, first) = makefile.zip(first).ok_or_else(|| problem.clone())?;
            let command = makefile.build(sandbox).map_err(|_| problem)?;
            let folder = project::working_folder(&root, first, &own, None);
            Recipe::plain(self::language(first, &own, None), command, folder)
        }
    };
    let draws = |module: &PythonModule| python::opens_window_with(module.name(), &used);
    Ok(Recipe {
        entry: found.map(|entry| (entry.path.clone(), entry.text.clone())),
        windowless: options.windowless.filter(draws),
        warning: (known.filter(|_| options.called.is_none()))
            .and_then(|entry| unused_driver(entry, &own, &options)),
        ..recipe
    })
}

/// `used` is the entry point, then the modules that it imports.
fn python_recipe(
    sandbox: &mut Sandbox,
    language: Language,
    used: &[&Source],
    sources: &[&Source],
) -> Result<Recipe, PrepareError> {
    let (root, entry) = (sandbox.source(), used[0]);
    let package_root = project::package_root(&root, used);
    let folder = project::working_folder(&root, entry, sources, package_root);
    sandbox.import_from(project::import_roots(&root, &folder, used));
    let mut command = prepare(sandbox, entry, &folder, language, sources)?;
    if let Some(package_root) = package_root {
        command.splice(1.., words!["-m", project::module_name(entry, package_root)]);
    }
    Ok(Recipe {
        python_files: used.iter().map(|source| source.path.clone()).collect(),
        ..Recipe::plain(language, command, folder)
    })
}

fn language(entry: &Source, sources: &[&Source], python: Option<u8>) -> Language {
    match (entry.kind, python) {
        (Kind::Code(Language::Python3), None) => python::version(entry, sources),
        (Kind::Code(Language::Python3), Some(2)) => Language::Python2,
        (Kind::Code(language), _) => language,
        (Kind::Manifest, _) => Language::Rust,
        (Kind::Script | Kind::Executable, _) => Language::Other,
    }
}

/// Builds the program if it needs that, and returns the command that starts it in `folder`.
fn prepare(
    sandbox: &mut Sandbox,
    entry: &Source,
    folder: &Path,
    language: Language,
    sources: &[&Source],
) -> Result<Vec<OsString>, PrepareError> {
    let file = argument(entry.path.strip_prefix(folder).unwrap_or(&entry.path));
    let mut interpreted = |name| Ok(vec![sandbox.admit(&tools::find(name)?), file.clone()]);
    match language {
        Language::Python3 => interpreted("python3"),
        Language::Python2 => interpreted("python2"),
        Language::JavaScript => interpreted("node"),
        Language::Java => java::build(sandbox, entry, sources),
        Language::C | Language::Cpp => c_family::build(sandbox, entry, sources)
            .or_else(|ours| makefile::build_instead(sandbox, entry, ours)),
        Language::Rust => rust(sandbox, entry),
        Language::Other if entry.kind == Kind::Script => {
            shell::script(sandbox, entry, file, sources)
        }
        Language::Other => executable(&sandbox.source().join(&entry.path), file),
    }
}

fn executable(path: &Path, file: OsString) -> Result<Vec<OsString>, PrepareError> {
    let bytes = fs::read(path)?;
    let mut own_header = [0; 20];
    File::open(std::env::current_exe()?)?.read_exact(&mut own_header)?;
    // Its format, and for ELF its processor, must be the same as ours.
    let same = |part: Range<usize>| bytes.get(part.clone()) == own_header.get(part);
    if !same(0..4) || (bytes.starts_with(b"\x7FELF") && !same(18..20)) {
        let name = quote(&file.to_string_lossy());
        return Err(PrepareError::Machine(format!(
            "{name} was built for another kind of computer"
        )));
    }
    // An archive often loses the permission to execute.
    disk::replace(path, &bytes, true)?;
    Ok(words![Path::new(".").join(file)])
}

fn rust(sandbox: &mut Sandbox, entry: &Source) -> Result<Vec<OsString>, PrepareError> {
    // Rust links with the C compiler, except on Windows, where it finds a linker for itself.
    if cfg!(unix) {
        sandbox.admit(&tools::find("cc")?);
    }
    if entry.kind == Kind::Manifest {
        return Ok(vec![cargo::build(sandbox, entry)?]);
    }
    let rustc = sandbox.admit(&tools::find("rustc")?);
    let program = sandbox.built()?.join("program");
    let file = argument(Path::new(entry.path.file_name().unwrap_or_default()));
    let compile = |edition: &str| {
        let command = words![
            &rustc,
            "-Awarnings",
            "--crate-name=program",
            edition,
            "-o",
            &program,
            &file
        ];
        build::step(sandbox, entry.folder(), command, &[])
    };
    // A lone file does not say which edition it is in.
    compile("--edition=2021").or_else(|first| compile("--edition=2024").map_err(|_| first))?;
    Ok(words![program])
}
