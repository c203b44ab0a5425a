//! Building C and C++, in whichever dialect the student's own compiler allowed.

use std::ffi::OsString;
use std::path::Path;

use super::build::{self, file_argument};
use super::sandbox::Sandbox;
use super::source::SourceFile;
use super::{Language, PrepareError, entry_point, stand_ins, tools};
use crate::grade::run::disk;

/// The standards to try, newest first. Each forbids something that the next one allows.
const C_STANDARDS: &[&str] = &["gnu2x", "gnu17", "gnu11"];
const CPP_STANDARDS: &[&str] = &["gnu++2b", "gnu++17", "gnu++11", "gnu++98"];

/// Builds the program, and returns the command that starts it.
pub(super) fn build(
    sandbox: &mut Sandbox,
    entry: &SourceFile,
    sources: &[&SourceFile],
) -> Result<Vec<OsString>, PrepareError> {
    let parts = files_to_link(entry, sources);
    let is_cpp = (parts.iter().chain([&entry])).any(|source| source.is(Language::Cpp));
    let compiler = sandbox.add_tool(&tools::find(if is_cpp { "c++" } else { "cc" })?);
    let program = sandbox.output_folder()?.join("program");
    let libraries = stand_ins::c_libraries(sandbox.home().path())?;
    let compile = |main: &Path, standard: &str| {
        let mut command = vec![compiler.clone(), format!("-std={standard}").into()];
        command.extend(["-w", "-fcommon", "-I.", "-Iinclude", "-o"].map(OsString::from));
        command.extend([program.clone().into(), file_argument(main)]);
        command.extend(parts.iter().map(|source| file_argument(&source.path)));
        command.extend(libraries.iter().cloned());
        build::step(sandbox, Path::new(""), command, &[])
    };
    let standards = if is_cpp { CPP_STANDARDS } else { C_STANDARDS };
    let build = |main: &Path| try_each_standard(standards, |standard| compile(main, standard));
    let tokens = entry.tokens();
    if entry_point::main_at(&tokens).is_some_and(|at| tokens[at] == "void") {
        let wrapper = program.with_extension(if is_cpp { "cpp" } else { "c" });
        disk::replace(&wrapper, void_main_wrapper(&entry.path).as_bytes(), false)?;
        // If that fails, build without the wrapper, since the errors are then clearer.
        build(&wrapper).or_else(|_| build(&entry.path))?;
    } else {
        build(&entry.path)?;
    }
    Ok(vec![program.into()])
}

/// The files to compile together with `entry`: all the C and C++ that has no `main` of its own, is
/// not a test, and is not `#include`d by another file.
fn files_to_link<'all>(entry: &SourceFile, sources: &[&'all SourceFile]) -> Vec<&'all SourceFile> {
    let included: Vec<&str> = sources
        .iter()
        .flat_map(|source| entry_point::imported_stems(source))
        .collect();
    let is_part = |source: &&SourceFile| {
        (source.is(Language::C) || source.is(Language::Cpp))
            && entry_point::main_at(&source.tokens()).is_none()
            && !entry_point::is_test_or_packaging(source)
            && !included.contains(&source.stem())
            && source.path != entry.path
    };
    sources.iter().copied().filter(is_part).collect()
}

/// Compiles with each standard in turn until one works. If none does, it reports the errors from
/// the one with the fewest, which is most likely the student's.
fn try_each_standard(
    standards: &[&str],
    compile: impl Fn(&str) -> Result<(), PrepareError>,
) -> Result<(), PrepareError> {
    let mut refusals = Vec::new();
    for standard in standards {
        match compile(standard) {
            Err(PrepareError::BuildFailed(why)) if why.starts_with(build::FAILED) => {
                refusals.push((standard, why));
            }
            settled => return settled,
        }
    }
    let badness = |(standard, why): &(&&str, String)| {
        // An older compiler that does not know a standard names it in its complaint.
        let is_unknown_standard = why.contains(&format!("-std={standard}"));
        let has_too_many_to_show = why.ends_with("...");
        (
            is_unknown_standard,
            has_too_many_to_show,
            why.matches("error").count(),
        )
    };
    let best = refusals.into_iter().min_by_key(badness);
    Err(PrepareError::BuildFailed(
        best.map(|(_, why)| why).unwrap_or_default(),
    ))
}

/// The source of a file that calls `entry`'s `void main` from a proper `main`, which returns 0.
///
/// By itself, `void main` leaves any number as its exit code, and is not allowed in C++ at all.
fn void_main_wrapper(entry: &Path) -> String {
    format!(
        "#define main void_main\n#include \"{}\"\n#undef main\n\
         int main(int count, char **words) {{\n\
             ((void (*)(int, char **))void_main)(count, words);\n\
             return 0;\n\
         }}\n",
        entry.display()
    )
}
