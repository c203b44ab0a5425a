//! Building and starting Java.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use walkdir::{DirEntry, WalkDir};

use super::build::argument;
use super::sandbox::Sandbox;
use super::source::Source;
use super::{Language, PrepareError, build, detect, tools};
use crate::grade::run::MIB;

/// A short run is quickest, and smallest, with the simplest collector and compiler.
const LIGHT: [&str; 3] = [
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
];

/// Left alone, Java belongs to no country, and writes money as `¤2.50`.
pub(super) const LOCALE: [&str; 2] = ["-Duser.language=en", "-Duser.country=US"];

/// Returns the command that starts the program.
pub(super) fn build(
    sandbox: &mut Sandbox,
    entry: &Source,
    sources: &[&Source],
) -> Result<Vec<OsString>, PrepareError> {
    let javac = sandbox.admit(&tools::find("javac")?);
    let java = sandbox.admit(&tools::find("java")?);
    let classes = sandbox.built()?;

    let mut compile = vec![javac, "-J-Xmx512m".into()];
    compile.extend(LIGHT.map(|flag| format!("-J{flag}").into()));
    compile.extend(["-encoding", "UTF-8", "-nowarn", "-proc:none", "-d"].map(OsString::from));
    compile.push(classes.clone().into());
    let class_path = class_path(classes, &sandbox.source());
    compile.extend(["-cp".into(), class_path.clone()]);
    for source in sources.iter().filter(|source| source.is(Language::Java)) {
        if source.path == entry.path || !source.code.contains("org.junit") {
            compile.push(argument(&named_for_its_class(&sandbox.source(), source)));
        }
    }
    build::step(sandbox, Path::new(""), compile, &[])?;

    let heap = (sandbox.options.limits(None).memory_bytes / MIB).max(16);
    let mut command = vec![java, format!("-Xmx{heap}m").into(), "-Xms8m".into()];
    command.extend(LIGHT.iter().chain(&LOCALE).map(OsString::from));
    let properties = [
        "-Dfile.encoding=UTF-8",
        "-Djava.io.tmpdir=.",
        "-XX:-PrintWarnings",
        "-cp",
    ];
    command.extend(properties.map(OsString::from));
    command.extend([class_path, main_class(entry).into()]);
    Ok(command)
}

/// The compiled classes, the libraries that came with the submission, and any that a case supplies.
fn class_path(classes: PathBuf, root: &Path) -> OsString {
    let files = WalkDir::new(root)
        .follow_root_links(false)
        .sort_by_file_name();
    let jars = (files.into_iter().flatten().map(DirEntry::into_path))
        .filter(|path| path.extension().is_some_and(|end| end == "jar"));
    let all = [classes.clone()]
        .into_iter()
        .chain(jars)
        .chain(["*".into()]);
    env::join_paths(all).unwrap_or(classes.into())
}

/// Downloading can turn `Main.java` into `Main (1).java`, which javac would refuse.
fn named_for_its_class(root: &Path, source: &Source) -> PathBuf {
    let tokens = source.tokens();
    let public = outer_types(&tokens).into_iter().find(|at| {
        let mut modifiers = tokens[..*at]
            .iter()
            .rev()
            .take_while(|token| !matches!(**token, ";" | "}"));
        modifiers.any(|token| *token == "public")
    });
    let Some(at) = public.filter(|at| tokens[*at].chars().all(super::source::is_word)) else {
        return source.path.clone();
    };
    let proper = source.path.with_file_name(format!("{}.java", tokens[at]));
    if fs::symlink_metadata(root.join(&proper)).is_ok()
        || fs::rename(root.join(&source.path), root.join(&proper)).is_err()
    {
        return source.path.clone();
    }
    proper
}

/// Where the names of the outermost classes are among the tokens.
fn outer_types(tokens: &[&str]) -> Vec<usize> {
    let mut depth = 0;
    let mut names = Vec::new();
    for (at, pair) in tokens.windows(2).enumerate() {
        match pair[0] {
            "{" => depth += 1,
            "}" => depth -= 1,
            "class" | "interface" | "enum" | "record" if depth == 0 => names.push(at + 1),
            _ => {}
        }
    }
    names
}

/// The full name of the class that has `main`.
fn main_class(entry: &Source) -> String {
    let tokens = entry.tokens();
    let main = detect::main_at(&tokens).unwrap_or(tokens.len());
    let holder = outer_types(&tokens).into_iter().rfind(|at| *at < main);
    let class = holder.map_or(entry.stem(), |at| tokens[at]);
    match tokens.split_first() {
        Some((&"package", rest)) => {
            let package: String = rest
                .iter()
                .copied()
                .take_while(|token| *token != ";")
                .collect();
            format!("{package}.{class}")
        }
        _ => class.to_owned(),
    }
}
