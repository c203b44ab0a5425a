//! How each language is built and started.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use super::source::{self, Kind, Source};
use super::surroundings::Surroundings;
use super::{Language, Unready, build, cargo, detect, python, tools};
use crate::grade::scratch;

/// How to start a built submission.
pub(super) struct Recipe {
    pub language: Language,
    pub command: Vec<OsString>,
    /// Where it starts, within the submission.
    pub folder: PathBuf,
}

/// A command line from a mixture of strings and paths.
macro_rules! words {
    ($($word:expr),* $(,)?) => { vec![$(OsString::from($word)),*] };
}

/// Finds the entry point and builds it, or does as `--build` and `--run` say.
pub(super) fn follow(surroundings: &mut Surroundings) -> Result<Recipe, Unready> {
    let options = surroundings.options.clone();
    let root = surroundings.source();
    let own = |source: &&Source| !options.supplied.contains(&source.name());
    let mut sources = source::read_all(&root)?;
    if let Some(line) = &options.build {
        let command = shell(surroundings, line, line, &sources)?;
        build::step(surroundings, Path::new(""), command, &[])?;
        let submitted: Vec<PathBuf> = sources.into_iter().map(|source| source.path).collect();
        sources = source::read_all(&root)?;
        let is_new =
            |source: &Source| source.kind == Kind::Executable && !submitted.contains(&source.path);
        if sources.iter().any(is_new) && options.run.is_none() {
            sources.retain(is_new);
        }
    }
    let own: Vec<&Source> = sources.iter().filter(own).collect();
    let entry = detect::entry_point(&own);
    let language = (entry.as_ref()).map_or(Language::Other, |entry| {
        language(entry, &own, options.python)
    });
    let (command, folder) = match &options.run {
        Some(line) => {
            // A case's `args` follow the command, and the shell calls itself `sh` in its errors.
            let mut command = shell(
                surroundings,
                line,
                &format!("{} \"$@\"", line.trim_end()),
                &sources,
            )?;
            command.push("sh".into());
            (command, PathBuf::new())
        }
        None => {
            let entry = entry?;
            (
                prepare(surroundings, entry, language, &own)?,
                entry.folder().to_owned(),
            )
        }
    };
    Ok(Recipe {
        language,
        command,
        folder,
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

/// Builds the program if it needs that, and returns the command that starts it.
fn prepare(
    surroundings: &mut Surroundings,
    entry: &Source,
    language: Language,
    sources: &[&Source],
) -> Result<Vec<OsString>, Unready> {
    let file = argument(Path::new(entry.path.file_name().unwrap_or_default()));
    let mut interpreted = |name| Ok(vec![surroundings.admit(&tools::find(name)?), file.clone()]);
    match language {
        Language::Python3 => interpreted("python3"),
        Language::Python2 => interpreted("python2"),
        Language::JavaScript => interpreted("node"),
        Language::Java => super::java::build(surroundings, entry, sources),
        Language::C | Language::Cpp => c_family(surroundings, entry, sources),
        Language::Rust => rust(surroundings, entry, file),
        Language::Other if entry.kind == Kind::Script => script(surroundings, entry, file, sources),
        Language::Other => {
            // An archive often loses the permission to execute.
            let path = surroundings.source().join(&entry.path);
            scratch::replace(&path, &fs::read(&path)?, true)?;
            Ok(words![Path::new(".").join(file)])
        }
    }
}

/// A file's name in a form that no tool mistakes for an option.
pub(super) fn argument(path: &Path) -> OsString {
    match path.to_string_lossy().starts_with(['-', '@']) {
        true => Path::new(".").join(path).into(),
        false => path.into(),
    }
}

fn c_family(
    surroundings: &mut Surroundings,
    entry: &Source,
    sources: &[&Source],
) -> Result<Vec<OsString>, Unready> {
    let included: Vec<&str> = sources
        .iter()
        .flat_map(|source| detect::uses(source))
        .collect();
    let is_part = |source: &&Source| {
        (source.is(Language::C) || source.is(Language::Cpp))
            && detect::main_at(&source.tokens()).is_none()
            && !detect::is_support(source)
            && !included.contains(&source.stem())
            && source.path != entry.path
    };
    let parts: Vec<&Source> = [entry]
        .into_iter()
        .chain(sources.iter().copied().filter(is_part))
        .collect();
    let is_cpp = parts.iter().any(|source| source.is(Language::Cpp));
    let compiler = surroundings.admit(&tools::find(if is_cpp { "c++" } else { "cc" })?);
    let program = surroundings.built()?.join("program");
    let mut command = words![compiler, "-w", "-I.", "-Iinclude", "-o", &program];
    command.extend(parts.iter().map(|source| argument(&source.path)));
    command.extend(words!["-lm", "-pthread"]);
    build::step(surroundings, Path::new(""), command, &[])?;
    Ok(words![program])
}

fn rust(
    surroundings: &mut Surroundings,
    entry: &Source,
    file: OsString,
) -> Result<Vec<OsString>, Unready> {
    // Rust links with the C compiler.
    surroundings.admit(&tools::find("cc")?);
    if entry.kind == Kind::Manifest {
        return Ok(vec![cargo::build(surroundings, entry)?]);
    }
    let rustc = surroundings.admit(&tools::find("rustc")?);
    let program = surroundings.built()?.join("program");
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
        build::step(surroundings, entry.folder(), command, &[])
    };
    // A lone file does not say which edition it is in.
    compile("--edition=2021").or_else(|first| compile("--edition=2024").map_err(|_| first))?;
    Ok(words![program])
}

fn script(
    surroundings: &mut Surroundings,
    entry: &Source,
    file: OsString,
    sources: &[&Source],
) -> Result<Vec<OsString>, Unready> {
    let mut shebang: Vec<&str> = entry
        .shebang()
        .unwrap_or_default()
        .split_whitespace()
        .collect();
    if shebang.first().is_some_and(|first| first.ends_with("/env")) {
        shebang.remove(0);
        shebang.retain(|word| *word != "-S");
    }
    // Only the name is used, so that a submission cannot choose a path to be made readable.
    let name = shebang
        .first()
        .and_then(|path| path.rsplit('/').next())
        .unwrap_or("sh");
    let mut command = vec![surroundings.admit(&tools::find(name)?)];
    command.extend(shebang.iter().skip(1).map(OsString::from));
    command.push(file);
    admit_named_tools(surroundings, &entry.text, sources.iter().copied());
    Ok(command)
}

/// The command that has a shell run `script`, which is the instructor's `line` or grows from it.
fn shell(
    surroundings: &mut Surroundings,
    line: &str,
    script: &str,
    sources: &[Source],
) -> Result<Vec<OsString>, Unready> {
    const BUILT_IN: &[&str] = &[
        "cd", "exec", "export", "set", "ulimit", "if", "for", "while", "case", "exit", ".", ":",
    ];
    let first = shlex::Shlex::new(line).next().unwrap_or_default();
    let is_command = !first.is_empty()
        && !first.contains(['=', '(', '{', '$', ';', '|', '&', '<', '>'])
        && !BUILT_IN.contains(&first.as_str());
    if is_command && (first.starts_with('/') || !first.contains('/')) {
        surroundings.admit(&tools::find(&first)?);
    }
    admit_named_tools(surroundings, line, sources.iter());
    Ok(words!["/bin/sh", "-c", script])
}

/// Makes available the tools that a command, or any of the submission's scripts, mentions.
fn admit_named_tools<'all>(
    surroundings: &mut Surroundings,
    line: &'all str,
    sources: impl Iterator<Item = &'all Source>,
) {
    let scripts = sources.filter(|source| source.kind == Kind::Script);
    let texts = scripts.map(|source| source.text.as_str()).chain([line]);
    let words: Vec<&str> = texts
        .flat_map(|text| {
            text.split(|character: char| !character.is_alphanumeric() && character != '+')
        })
        .collect();
    for name in tools::KNOWN.iter().filter(|name| words.contains(name)) {
        if let Ok(tool) = tools::find(name) {
            surroundings.admit(&tool);
        }
    }
}
