//! Scripts and shell commands, and the tools that they call on.

use std::ffi::OsString;

use super::sandbox::Sandbox;
use super::source::{SourceFile, SourceKind};
use super::{PrepareError, java, stand_ins, tools};
use crate::grade::run::disk;

/// The command that runs a submitted script, with the interpreter that its `#!` line names, or
/// `sh`.
pub(super) fn script_command(
    sandbox: &mut Sandbox,
    entry: &SourceFile,
    file: OsString,
    sources: &[&SourceFile],
) -> Result<Vec<OsString>, PrepareError> {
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
    let mut command = vec![sandbox.add_tool(&tools::find(name)?)];
    command.extend(shebang.iter().skip(1).map(OsString::from));
    command.push(file);
    add_mentioned_tools(sandbox, &entry.text, sources.iter().copied());
    Ok(command)
}

/// The command that has a shell run the instructor's `--build` line.
pub(super) fn build_command(
    sandbox: &mut Sandbox,
    line: &str,
    sources: &[SourceFile],
) -> Result<Vec<OsString>, PrepareError> {
    if cfg!(windows) {
        return batch_file(sandbox, "build.bat", line);
    }
    add_tools_of_line(sandbox, line, sources)?;
    Ok(["/bin/sh", "-c", line].map(OsString::from).into())
}

/// The command that has a shell run the instructor's `--run` line, followed by a case's `args`.
pub(super) fn run_command(
    sandbox: &mut Sandbox,
    line: &str,
    sources: &[SourceFile],
) -> Result<Vec<OsString>, PrepareError> {
    let line = line.trim_end();
    if cfg!(windows) {
        return batch_file(sandbox, "run.bat", &format!("{line} %*"));
    }
    add_tools_of_line(sandbox, line, sources)?;
    // The last word is what the shell calls itself in its errors.
    let script = format!("{line} \"$@\"");
    Ok(["/bin/sh", "-c", &script, "sh"].map(OsString::from).into())
}

/// Writes a Windows batch file that runs `line`, and returns the command that starts it. The
/// standard library knows how to quote arguments for a batch file, but not for `cmd /c`.
fn batch_file(sandbox: &Sandbox, name: &str, line: &str) -> Result<Vec<OsString>, PrepareError> {
    // Without the redirection, `chcp` would swallow the program's input.
    let script = format!("@echo off\r\nchcp 65001 >nul <nul\r\n{line}\r\n");
    let path = sandbox.home().path().join(name);
    disk::replace(&path, script.as_bytes(), true)?;
    Ok(vec![path.into()])
}

/// Makes available the command that a line starts with, and any other tools that it mentions.
fn add_tools_of_line(
    sandbox: &mut Sandbox,
    line: &str,
    sources: &[SourceFile],
) -> Result<(), PrepareError> {
    const BUILT_IN: &[&str] = &[
        "cd", "exec", "export", "set", "ulimit", "if", "for", "while", "case", "exit", ".", ":",
    ];
    let first = shlex::Shlex::new(line).next().unwrap_or_default();
    let is_command = !first.is_empty()
        && !first.contains(['=', '(', '{', '$', ';', '|', '&', '<', '>'])
        && !BUILT_IN.contains(&first.as_str());
    if is_command && (first.starts_with('/') || !first.contains('/')) {
        sandbox.add_tool(&tools::find(&first)?);
    }
    add_mentioned_tools(sandbox, line, sources.iter());
    Ok(())
}

/// Makes available the tools that a command, or any of the submission's scripts, mentions.
fn add_mentioned_tools<'all>(
    sandbox: &mut Sandbox,
    line: &'all str,
    sources: impl Iterator<Item = &'all SourceFile>,
) {
    let scripts = sources.filter(|source| source.kind == SourceKind::Script);
    let texts = scripts.map(|source| source.text.as_str()).chain([line]);
    let words: Vec<&str> = texts
        .flat_map(|text| {
            text.split(|character: char| !character.is_alphanumeric() && character != '+')
        })
        .collect();
    for name in tools::KNOWN.iter().filter(|name| words.contains(name)) {
        if let Ok(tool) = tools::find(name) {
            sandbox.add_tool(&tool);
            if *name == "java" {
                // Without it the program still runs, in Java's own locale.
                _ = stand_ins::add_flags(sandbox.home().path(), &tool.executable, &java::LOCALE);
            }
        }
    }
}
