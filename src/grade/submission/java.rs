//! Building and starting Java.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use walkdir::{DirEntry, WalkDir};

use super::build::file_argument;
use super::java_versions::{self, SIMPLE_MAIN};
use super::sandbox::Sandbox;
use super::source::{SourceFile, is_name_character};
use super::{Language, PrepareError, build, entry_point, tools};
use crate::grade::run::MIB;

/// Flags for the virtual machine, both for the compiler and for the program. A short run is
/// quickest, and smallest, with the simplest collector and compiler. Without the last two, output
/// on Windows would be in the local code page.
const JVM_FLAGS: [&str; 6] = [
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
    "-XX:-PrintWarnings",
    "-Dstdout.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
];

/// Left alone, Java belongs to no country, and writes money as `¤2.50`.
pub(super) const LOCALE: [&str; 2] = ["-Duser.language=en", "-Duser.country=US"];

/// The start of a command that runs the compiler `javac`.
pub(super) fn compile_command(javac: OsString) -> Vec<OsString> {
    let mut command = vec![javac, "-J-Xmx512m".into()];
    command.extend(JVM_FLAGS.map(|flag| format!("-J{flag}").into()));
    command.extend(["-encoding", "UTF-8", "-nowarn", "-proc:none"].map(OsString::from));
    command
}

/// Compiles the program, and returns the command that starts it.
pub(super) fn build(
    sandbox: &mut Sandbox,
    entry: &SourceFile,
    sources: &[&SourceFile],
) -> Result<Vec<OsString>, PrepareError> {
    let javac = sandbox.add_tool(&tools::find("javac")?);
    let version = java_versions::installed(Path::new(&javac));
    let java = sandbox.add_tool(&tools::find("java")?);
    let classes = sandbox.output_folder()?;

    let mut compile = compile_command(javac);
    compile.extend(["-d".into(), classes.clone().into()]);
    let class_path = class_path(classes, &sandbox.source_folder());
    compile.extend(["-cp".into(), class_path.clone()]);
    for source in sources.iter().filter(|source| source.is(Language::Java)) {
        if source.path == entry.path || !source.code.contains("org.junit") {
            compile.push(file_argument(&rename_after_class(
                &sandbox.source_folder(),
                source,
            )));
        }
    }
    let compiled = build::step(sandbox, Path::new(""), compile, &[]);
    match version {
        Some(version) => blame_old_java(compiled, entry, version)?,
        None => compiled?,
    }

    let heap = (sandbox.options.limits(None).memory_bytes / MIB).max(16);
    let mut command = vec![java, format!("-Xmx{heap}m").into(), "-Xms8m".into()];
    command.extend(JVM_FLAGS.iter().chain(&LOCALE).map(OsString::from));
    let properties = ["-Dfile.encoding=UTF-8", "-Djava.io.tmpdir=.", "-cp"];
    command.extend(properties.map(OsString::from));
    command.extend([class_path, main_class(entry).into()]);
    Ok(command)
}

/// The result of the build, unless the program was written for a newer Java than the installed
/// `version`. That is this machine's fault, and not the student's.
fn blame_old_java(
    compiled: Result<(), PrepareError>,
    entry: &SourceFile,
    version: u32,
) -> Result<(), PrepareError> {
    let tokens = entry.tokens();
    // An older Java compiles a simple `main` in a class, and only refuses to start it.
    if version < SIMPLE_MAIN
        && has_simple_main(&tokens)
        && (compiled.is_ok() || is_compact(&tokens))
    {
        let feature = "a main that is not a class's public static void main(String[] args)";
        return Err(PrepareError::Machine(java_versions::too_old(
            version,
            SIMPLE_MAIN,
            feature,
        )));
    }
    compiled.map_err(|problem| java_versions::blame_if_too_old(problem, version))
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

/// Renames a file after its public class if need be, and returns its path. Downloading can turn
/// `Main.java` into `Main (1).java`, which javac would refuse.
fn rename_after_class(root: &Path, source: &SourceFile) -> PathBuf {
    let tokens = source.tokens();
    let public = outer_types(&tokens).into_iter().find(|at| {
        let mut modifiers = tokens[..*at]
            .iter()
            .rev()
            .take_while(|token| !matches!(**token, ";" | "}"));
        modifiers.any(|token| *token == "public")
    });
    let class = match public.filter(|at| tokens[*at].chars().all(is_name_character)) {
        _ if is_compact(&tokens) => compact_class_name(source),
        Some(at) => tokens[at].to_owned(),
        None => return source.path.clone(),
    };
    let proper = source.path.with_file_name(format!("{class}.java"));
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

/// Whether this is what Java 25 calls a compact source file, whose `main` is outside every class.
/// The braces must balance, since with one `}` too many it would only seem to be.
fn is_compact(tokens: &[&str]) -> bool {
    let is_balanced = |tokens: &[&str]| {
        let count = |brace| tokens.iter().filter(|token| **token == brace).count();
        count("{") == count("}")
    };
    entry_point::main_at(tokens)
        .is_some_and(|main| is_balanced(&tokens[..main]) && is_balanced(tokens))
}

/// The name of the class that a compact source file becomes. It is the file's stem, if that can be
/// a class's name.
fn compact_class_name(source: &SourceFile) -> String {
    let stem = source.stem();
    match stem.chars().all(is_name_character) && !stem.starts_with(char::is_numeric) {
        true => stem.to_owned(),
        false => "CompactMain".to_owned(),
    }
}

/// Whether the file has a `main` that only a newer Java will start, and no other.
fn has_simple_main(tokens: &[&str]) -> bool {
    let (mut has_simple, mut has_classic) = (false, false);
    for at in (0..tokens.len()).filter(|at| tokens[*at..].starts_with(&["void", "main", "("])) {
        let before = tokens[..at].iter().rev();
        let modifiers =
            Vec::from_iter(before.take_while(|token| !matches!(**token, ";" | "{" | "}")));
        let parameters = Vec::from_iter(tokens[at + 3..].iter().take_while(|token| **token != ")"));
        let has = |list: &[&&str], word: &str| list.contains(&&word);
        let takes_strings = has(&parameters, "String")
            && (has(&parameters, "[") || has(&parameters, "."))
            && !has(&parameters, ",");
        has_simple |= (takes_strings || parameters.is_empty()) && !has(&modifiers, "private");
        has_classic |= takes_strings && has(&modifiers, "public") && has(&modifiers, "static");
    }
    has_simple && (!has_classic || is_compact(tokens))
}

/// The full name of the class that has `main`.
fn main_class(entry: &SourceFile) -> String {
    let tokens = entry.tokens();
    if is_compact(&tokens) {
        return compact_class_name(entry);
    }
    let main = entry_point::main_at(&tokens).unwrap_or(tokens.len());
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
