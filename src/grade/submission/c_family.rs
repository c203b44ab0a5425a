//! Building C and C++, in whichever dialect the student's own compiler allowed.

use std::ffi::OsString;
use std::path::Path;

use super::build::{self, argument};
use super::sandbox::Sandbox;
use super::source::Source;
use super::{Language, PrepareError, detect, stand_ins, tools};
use crate::grade::run::disk;

/// The newest first. Each has taken away something that the one after it allows.
const C_STANDARDS: &[&str] = &["gnu2x", "gnu17", "gnu11"];
const CPP_STANDARDS: &[&str] = &["gnu++2b", "gnu++17", "gnu++11", "gnu++98"];

/// Returns the command that starts the program.
pub(super) fn build(
    sandbox: &mut Sandbox,
    entry: &Source,
    sources: &[&Source],
) -> Result<Vec<OsString>, PrepareError> {
    let parts = other_parts(entry, sources);
    let is_cpp = (parts.iter().chain([&entry])).any(|source| source.is(Language::Cpp));
    let compiler = sandbox.admit(&tools::find(if is_cpp { "c++" } else { "cc" })?);
    let program = sandbox.built()?.join("program");
    let libraries = stand_ins::c_libraries(sandbox.home().path())?;
    let compile = |main: &Path, standard: &str| {
        let mut command = vec![compiler.clone(), format!("-std={standard}").into()];
        command.extend(["-w", "-fcommon", "-I.", "-Iinclude", "-o"].map(OsString::from));
        command.extend([program.clone().into(), argument(main)]);
        command.extend(parts.iter().map(|source| argument(&source.path)));
        command.extend(libraries.iter().cloned());
        build::step(sandbox, Path::new(""), command, &[])
    };
    let standards = if is_cpp { CPP_STANDARDS } else { C_STANDARDS };
    let build = |main: &Path| in_newest(standards, |standard| compile(main, standard));
    let tokens = entry.tokens();
    if detect::main_at(&tokens).is_some_and(|at| tokens[at] == "void") {
        let wrapper = program.with_extension(if is_cpp { "cpp" } else { "c" });
        disk::replace(&wrapper, ending_well(&entry.path).as_bytes(), false)?;
        // Errors are clearer without it.
        build(&wrapper).or_else(|_| build(&entry.path))?;
    } else {
        build(&entry.path)?;
    }
    Ok(vec![program.into()])
}

fn other_parts<'all>(entry: &Source, sources: &[&'all Source]) -> Vec<&'all Source> {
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
    sources.iter().copied().filter(is_part).collect()
}

/// If no standard builds it, the one with the fewest errors is most likely the student's.
fn in_newest(
    standards: &[&str],
    compile: impl Fn(&str) -> Result<(), PrepareError>,
) -> Result<(), PrepareError> {
    let mut refusals = Vec::new();
    for standard in standards {
        match compile(standard) {
            Err(PrepareError::BuildFailed(why)) if why.starts_with(build::FAILED) => {
                refusals.push((why.contains(&format!("-std={standard}")), why));
            }
            settled => return settled,
        }
    }
    // An older compiler's complaint about the standard itself names it.
    let badness = |(is_unknown, why): &(bool, String)| {
        (
            *is_unknown,
            why.ends_with("..."),
            why.matches("error").count(),
        )
    };
    let (_, why) = refusals.into_iter().min_by_key(badness).unwrap_or_default();
    Err(PrepareError::BuildFailed(why))
}

/// `void main` leaves any number as its exit code, and is not C++ at all. This calls it from a
/// `main` that returns 0, so that only `exit` sets a code.
fn ending_well(entry: &Path) -> String {
    format!(
        "#define main void_main\n#include \"{}\"\n#undef main\n\
         int main(int count, char **words) {{\n\
             ((void (*)(int, char **))void_main)(count, words);\n\
             return 0;\n\
         }}\n",
        entry.display()
    )
}
