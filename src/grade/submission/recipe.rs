//! Working out how a submission is built and started, and building it.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::build::file_argument;
use super::makefile::{self, Makefile};
use super::python::PythonModule;
use super::sandbox::Sandbox;
use super::source::{self, SourceFile, SourceKind};
use super::{
    Language, PrepareError, RunOptions, build, c_family, entry_point, java, python,
    python_packages, rust, shell, stale_output, supplied, tools, unrunnable, working_folder,
};
use crate::grade::compare::quoting::quote;
use crate::grade::run::disk;

/// How to start a built submission.
pub(super) struct Recipe {
    pub language: Language,
    pub command: Vec<OsString>,
    /// Where it starts, within the submission.
    pub folder: PathBuf,
    /// The entry point, then the submission's modules that it uses. It is empty unless the program
    /// is Python and the grader chose its command.
    pub python_files: Vec<PathBuf>,
    /// Its entry point, within the submission, and that file's text.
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

/// Finds the entry point and builds it, or does as `--build` and `--run` say.
pub(super) fn build_submission(sandbox: &mut Sandbox) -> Result<Recipe, PrepareError> {
    let options = sandbox.options.clone();
    if options.is_built_later {
        return Ok(Recipe::plain(
            Language::Other,
            vec![OsString::new()],
            PathBuf::new(),
        ));
    }
    unrunnable::refuse(&sandbox.source_folder(), &options)?;
    ready_own_files(&sandbox.source_folder(), &options)?;
    if options.build_files.is_empty() {
        return find_and_build(sandbox, None);
    }
    // The suite's files go beside the student's entry point. One of them becomes the entry point
    // only if the student's file cannot start a program.
    let sources = source::read_all(&sandbox.source_folder())?;
    let is_own = |source: &&SourceFile| !is_from_suite(source, &options);
    let own: Vec<&SourceFile> = sources.iter().filter(is_own).collect();
    let entry = match choose_entry_point(&own, options.called.as_deref()) {
        _ if options.build.is_some() || options.run.is_some() => None,
        entry => Some(entry?),
    };
    let folder = sandbox
        .source_folder()
        .join(entry.map_or(Path::new(""), SourceFile::folder));
    let start = entry.filter(|entry| options.called.is_some() || entry_point::can_start(entry));
    supplied::lend(&options.build_files, &folder, || {
        find_and_build(sandbox, start.map(|entry| entry.path.as_path()))
    })?
}

/// The program's entry point. A suite that only calls functions needs no `main`, so a file whose
/// stem it lists in `called` comes first.
fn choose_entry_point<'all>(
    sources: &[&'all SourceFile],
    called: Option<&[String]>,
) -> Result<&'all SourceFile, PrepareError> {
    let named = called.into_iter().flatten().find_map(|name| {
        (sources.iter())
            .find(|source| matches!(source.kind, SourceKind::Code(_)) && source.stem() == name)
    });
    named.map_or_else(|| entry_point::find(sources), |named| Ok(*named))
}

/// Whether this is one of the files that the suite supplies for the build.
fn is_from_suite(source: &SourceFile, options: &RunOptions) -> bool {
    (options.build_files.iter()).any(|file| source.path.ends_with(&file.name))
}

/// Readies the student's own files, before any of the suite's join them. It removes old build
/// output if `make` or `--build` is going to run, and puts a bare Python package into a folder.
fn ready_own_files(root: &Path, options: &RunOptions) -> io::Result<()> {
    let sources = source::read_all(root)?;
    let entry = choose_entry_point(&Vec::from_iter(&sources), options.called.as_deref()).ok();
    let script = entry.filter(|entry| entry.kind == SourceKind::Script);
    let command = options.run.as_ref().or(script.map(|script| &script.text));
    let calls_make = |line: &String| {
        line.split(|next| !source::is_name_character(next))
            .any(|word| word == "make")
    };
    if options.build.is_some() || command.is_some_and(calls_make) {
        return stale_output::remove(root, &sources);
    }
    match entry.filter(|entry| entry.is(Language::Python3) && options.run.is_none()) {
        Some(entry) => python_packages::nest_package(root, entry),
        None => Ok(()),
    }
}

/// A warning, if the suite supplies a main program that is not run because the student's own
/// `entry` can start by itself.
fn unused_driver_warning(
    entry: &SourceFile,
    sources: &[&SourceFile],
    options: &RunOptions,
) -> Option<String> {
    let used = Vec::from_iter(
        sources
            .iter()
            .flat_map(|source| entry_point::imported_stems(source)),
    );
    let driver = sources.iter().find(|source| {
        is_from_suite(source, options)
            && source.kind == entry.kind
            && entry_point::can_start(source)
            && !used.contains(&source.stem())
    })?;
    let (driver, entry) = (quote(driver.name()), quote(entry.name()));
    Some(format!(
        "Warning: the suite's {driver} was not run, because {entry} can start by itself. \
         To run it for every submission, set run= in the suite."
    ))
}

/// Runs any `--build` command, finds the entry point, and builds that unless `--run` says how to
/// start the program. `start` is the entry point, if that is already known.
fn find_and_build(sandbox: &mut Sandbox, start: Option<&Path>) -> Result<Recipe, PrepareError> {
    let options = sandbox.options.clone();
    let root = sandbox.source_folder();
    let is_own = |source: &&SourceFile| !options.supplied.contains(&source.name());
    let mut sources = source::read_all(&root)?;
    if let Some(line) = &options.build {
        let command = shell::build_command(sandbox, line, &sources)?;
        build::step(sandbox, Path::new(""), command, &[])?;
        let submitted: Vec<PathBuf> = sources.into_iter().map(|source| source.path).collect();
        sources = source::read_all(&root)?;
        // If the command made executables, the program is one of those.
        let is_new = |source: &SourceFile| {
            source.kind == SourceKind::Executable && !submitted.contains(&source.path)
        };
        if sources.iter().any(is_new) && options.run.is_none() {
            sources.retain(is_new);
        }
    }
    let own: Vec<&SourceFile> = sources.iter().filter(is_own).collect();
    let known = own.iter().find(|source| Some(&*source.path) == start);
    let entry = known.map_or_else(
        || choose_entry_point(&own, options.called.as_deref()),
        |known| Ok(*known),
    );
    let language = (entry.as_ref()).map_or(Language::Other, |entry| {
        language_of(entry, &own, options.python)
    });
    let found = entry.as_ref().ok().copied();
    let used = (found.filter(|_| language.is_python()))
        .map_or(Vec::new(), |entry| python::used_by(entry, &own));
    let recipe = match (&options.run, entry) {
        (Some(line), _) => {
            let command = shell::run_command(sandbox, line, &sources)?;
            Recipe::plain(language, command, PathBuf::new())
        }
        (None, Ok(_)) if language.is_python() => python_recipe(sandbox, language, &used, &own)?,
        (None, Ok(entry)) => {
            let folder = working_folder::choose(&root, entry, &own, None);
            let command = build_command(sandbox, entry, &folder, language, &own)?;
            Recipe::plain(language, command, folder)
        }
        // Of several C files with a `main`, a Makefile says which is the program.
        (None, Err(problem)) => {
            let first =
                (own.iter()).find(|source| source.is(Language::C) || source.is(Language::Cpp));
            let makefile = first.and_then(|first| Makefile::find(&root, first.folder()));
            let (makefile, first) = makefile.zip(first).ok_or_else(|| problem.clone())?;
            let command = makefile.build(sandbox).map_err(|_| problem)?;
            let folder = working_folder::choose(&root, first, &own, None);
            Recipe::plain(language_of(first, &own, None), command, folder)
        }
    };
    let draws = |module: &PythonModule| python::opens_window_with(module.name(), &used);
    Ok(Recipe {
        entry: found.map(|entry| (entry.path.clone(), entry.text.clone())),
        windowless: options.windowless.filter(draws),
        warning: (known.filter(|_| options.called.is_none()))
            .and_then(|entry| unused_driver_warning(entry, &own, &options)),
        ..recipe
    })
}

/// How to start a Python program. `used` is the entry point, then the modules that it imports.
fn python_recipe(
    sandbox: &mut Sandbox,
    language: Language,
    used: &[&SourceFile],
    sources: &[&SourceFile],
) -> Result<Recipe, PrepareError> {
    let (root, entry) = (sandbox.source_folder(), used[0]);
    let package_root = python_packages::package_root(&root, used);
    let folder = working_folder::choose(&root, entry, sources, package_root);
    sandbox.import_from(python_packages::import_roots(&root, &folder, used));
    let mut command = build_command(sandbox, entry, &folder, language, sources)?;
    if let Some(package_root) = package_root {
        command.splice(
            1..,
            [
                "-m".into(),
                python_packages::module_name(entry, package_root),
            ],
        );
    }
    Ok(Recipe {
        python_files: used.iter().map(|source| source.path.clone()).collect(),
        ..Recipe::plain(language, command, folder)
    })
}

/// The language of the program that starts at `entry`. `python` is the version that `--python` asks
/// for.
fn language_of(entry: &SourceFile, sources: &[&SourceFile], python: Option<u8>) -> Language {
    match (entry.kind, python) {
        (SourceKind::Code(Language::Python3), None) => python::version(entry, sources),
        (SourceKind::Code(Language::Python3), Some(2)) => Language::Python2,
        (SourceKind::Code(language), _) => language,
        (SourceKind::Manifest, _) => Language::Rust,
        (SourceKind::Script | SourceKind::Executable, _) => Language::Other,
    }
}

/// Builds the program if it needs that, and returns the command that starts it in `folder`.
fn build_command(
    sandbox: &mut Sandbox,
    entry: &SourceFile,
    folder: &Path,
    language: Language,
    sources: &[&SourceFile],
) -> Result<Vec<OsString>, PrepareError> {
    let file = file_argument(entry.path.strip_prefix(folder).unwrap_or(&entry.path));
    let mut interpreted = |name| Ok(vec![sandbox.add_tool(&tools::find(name)?), file.clone()]);
    match language {
        Language::Python3 => interpreted("python3"),
        Language::Python2 => interpreted("python2"),
        Language::JavaScript => interpreted("node"),
        Language::Java => java::build(sandbox, entry, sources),
        Language::C | Language::Cpp => c_family::build(sandbox, entry, sources)
            .or_else(|ours| makefile::build_instead(sandbox, entry, ours)),
        Language::Rust => rust::build(sandbox, entry),
        Language::Other if entry.kind == SourceKind::Script => {
            shell::script_command(sandbox, entry, file, sources)
        }
        Language::Other => executable_command(&sandbox.source_folder().join(&entry.path), file),
    }
}

/// The command that starts a submitted executable, if it was built for this kind of computer.
fn executable_command(path: &Path, file: OsString) -> Result<Vec<OsString>, PrepareError> {
    let bytes = fs::read(path)?;
    let mut own_header = [0; 20];
    File::open(std::env::current_exe()?)?.read_exact(&mut own_header)?;
    // It must match the grader's own executable in its format, which is the first four bytes, and
    // for ELF in its processor, which is bytes 18 and 19.
    let same = |part: Range<usize>| bytes.get(part.clone()) == own_header.get(part);
    if !same(0..4) || (bytes.starts_with(b"\x7FELF") && !same(18..20)) {
        let name = quote(&file.to_string_lossy());
        return Err(PrepareError::Machine(format!(
            "{name} was built for another kind of computer"
        )));
    }
    // An archive often loses the permission to execute.
    disk::replace(path, &bytes, true)?;
    Ok(vec![Path::new(".").join(file).into()])
}
