//! Scripts and shell commands, and the tools that they call on.

use std::ffi::OsString;

use super::sandbox::Sandbox;
use super::source::{Kind, Source};
use super::{PrepareError, java, stand_ins, tools};

/// The command that has a script's own interpreter run it.
pub(super) fn script(
    sandbox: &mut Sandbox,
    entry: &Source,
    file: OsString,
    sources: &[&Source],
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
    let mut command = vec![sandbox.admit(&tools::find(name)?)];
    command.extend(shebang.iter().skip(1).map(OsString::from));
    command.push(file);
    admit_named_tools(sandbox, &entry.text, sources.iter().copied());
    Ok(command)
}

/// The command that has a shell run `script`, which is the instructor's `line` or grows from it.
pub(super) fn command(
    sandbox: &mut Sandbox,
    line: &str,
    script: &str,
    sources: &[Source],
) -> Result<Vec<OsString>, PrepareError> {
    const BUILT_IN: &[&str] = &[
        "cd", "exec", "export", "set", "ulimit", "if", "for", "while", "case", "exit", ".", ":",
    ];
    let first = shlex::Shlex::new(line).next().unwrap_or_default();
    let is_command = !first.is_empty()
        && !first.contains(['=', '(', '{', '$', ';', '|', '&', '<', '>'])
        && !BUILT_IN.contains(&first.as_str());
    if is_command && (first.starts_with('/') || !first.contains('/')) {
        sandbox.admit(&tools::find(&first)?);
    }
    admit_named_tools(sandbox, line, sources.iter());
    Ok(["/bin/sh", "-c", script].map(OsString::from).into())
}

/// Makes available the tools that a command, or any of the submission's scripts, mentions.
fn admit_named_tools<'all>(
    sandbox: &mut Sandbox,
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
            sandbox.admit(&tool);
            if *name == "java" {
                // Without it the program still runs, in Java's own locale.
                _ = stand_ins::add_flags(sandbox.home().path(), &tool.executable, &java::LOCALE);
            }
        }
    }
}
