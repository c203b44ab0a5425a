//! Building C or C++ with the student's own Makefile or CMake project, which may have flags that
//! the grader's plain build lacks.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::sandbox::Sandbox;
use super::source::{self, MAKEFILES, SourceFile, SourceKind};
use super::{PrepareError, build, entry_point, stale_output, tools};
use crate::files;
use crate::grade::run::MIB;

const CMAKE_LISTS: &str = "CMakeLists.txt";

/// Parts of the CMake commands that can make a difference to a build. An IDE writes a CMake project
/// for every program, and one with none of these is not worth trying.
const CMAKE_FLAGS: [&str; 6] = [
    "definitions",
    "_options",
    "_flags",
    "include_directories",
    "link_libraries",
    "configure_file",
];

/// Tries the Makefile beside or above `entry`, after the plain build has failed with `plain_error`.
/// That error stands if there is no Makefile, or if the plain build met a limit.
pub(super) fn build_instead(
    sandbox: &mut Sandbox,
    entry: &SourceFile,
    plain_error: PrepareError,
) -> Result<Vec<OsString>, PrepareError> {
    let met_limit =
        plain_error.is_students_fault() && !plain_error.to_string().starts_with(build::FAILED);
    let makefile = Makefile::find(&sandbox.source_folder(), entry.folder()).filter(|_| !met_limit);
    match makefile.ok_or_else(|| plain_error.clone())?.build(sandbox) {
        // A broken Makefile does not make what this machine lacks the student's fault.
        Err(_) if !plain_error.is_students_fault() => Err(plain_error),
        theirs => theirs,
    }
}

/// A Makefile or a `CMakeLists.txt`.
pub(super) struct Makefile {
    /// Within the submission.
    path: PathBuf,
}

impl Makefile {
    /// The one in `folder` or nearest above it, within the submission at `root`.
    pub(super) fn find(root: &Path, folder: &Path) -> Option<Self> {
        let is_useful = |path: &PathBuf| {
            let text = files::read_text(&root.join(path), MIB).map(|text| text.to_lowercase());
            text.is_ok_and(|text| {
                !path.ends_with(CMAKE_LISTS) || CMAKE_FLAGS.iter().any(|flag| text.contains(flag))
            })
        };
        let names = || MAKEFILES.into_iter().chain([CMAKE_LISTS]);
        let mut paths =
            (folder.ancestors()).flat_map(|folder| names().map(|name| folder.join(name)));
        paths.find(is_useful).map(|path| Makefile { path })
    }

    /// Builds with it, and returns the command that starts the one executable that it makes.
    pub(super) fn build(&self, sandbox: &mut Sandbox) -> Result<Vec<OsString>, PrepareError> {
        if cfg!(windows) {
            // What it makes would hold back its prompts, since a program's output is a pipe there.
            let path = self.path.display();
            let why = format!("the program needs its {path}, which is not used on Windows");
            return Err(PrepareError::Machine(why));
        }
        let root = sandbox.source_folder();
        stale_output::remove(&root, &source::read_all(&root)?)?;
        for compiler in ["cc", "c++", "clang"].into_iter().flat_map(tools::find) {
            sandbox.add_tool(&compiler);
        }
        self.run(sandbox).map_err(|problem| match problem {
            PrepareError::BuildFailed(why) => PrepareError::BuildFailed(format!(
                "{why}\nThat is with its own {}. It does not build without it either.",
                self.path.display()
            )),
            problem => problem,
        })?;
        let sources = source::read_all(&root)?;
        let is_made = |source: &&SourceFile| {
            source.kind == SourceKind::Executable
                && !source.path.iter().any(|step| step == "CMakeFiles")
        };
        match Vec::from_iter(sources.iter().filter(is_made))[..] {
            [] => Err(PrepareError::BuildFailed(format!(
                "Its {} makes no program.",
                self.path.display()
            ))),
            ref made => Ok(vec![root.join(&entry_point::find(made)?.path).into()]),
        }
    }

    /// Runs `make` or `cmake`.
    fn run(&self, sandbox: &mut Sandbox) -> Result<(), PrepareError> {
        let folder = self.path.parent().unwrap_or(Path::new(""));
        let mut step = |tool: &str, args: &[&str]| {
            let mut command = vec![sandbox.add_tool(&tools::find(tool)?)];
            command.extend(args.iter().map(OsString::from));
            build::step(sandbox, folder, command, &[])
        };
        if self.path.ends_with(CMAKE_LISTS) {
            step("cmake", &["--log-level=ERROR", "-S.", "-Bcmake-build"])?;
            return step("cmake", &["--build", "cmake-build"]);
        }
        match step("make", &["-s"]) {
            // It may only name a compiler that is not here, such as `clang` or `gcc-14`.
            Err(PrepareError::Machine(_)) => step("make", &["-s", "CC=cc", "CXX=c++"]),
            built => built,
        }
    }
}
