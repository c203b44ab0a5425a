//! Finding interpreters and compilers, behind any version manager's shims.
//!
//! A shim is slow, and needs the environment and home folder that a submission does not get.
//! So each is asked once, here, for the real executable.

use std::collections::BTreeMap;
use std::env;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::{Mutex, PoisonError};

use super::PrepareError;
use crate::files::canonical;
use crate::grade::run::disk;

/// The tools that are looked for in scripts and commands.
pub(super) const KNOWN: &[&str] = &[
    "python3", "python2", "python", "node", "java", "javac", "rustc", "cargo", "cc", "gcc", "c++",
    "g++", "clang", "clang++", "make",
];

/// An interpreter, a compiler or another command on this machine.
#[derive(Clone, Debug)]
pub(super) struct Tool {
    pub executable: PathBuf,
}

impl Tool {
    /// The folders that it must be able to read: its own installation, and any that is behind a
    /// link or a virtual environment.
    pub(super) fn files(&self) -> Vec<PathBuf> {
        let settings = fs::read_to_string(self.executable.with_file_name("../pyvenv.cfg"));
        let settings = settings.unwrap_or_default();
        let base = settings
            .lines()
            .find_map(|line| line.strip_prefix("home = "));
        let executables = [
            Some(self.executable.clone()),
            canonical(&self.executable).ok(),
            base.map(|folder| Path::new(folder).join("python")),
        ];
        executables
            .iter()
            .flatten()
            .flat_map(|path| installation(path))
            .collect()
    }

    /// For a Python, the folder where `pip install --user` puts modules. A program has another home
    /// folder, so its Python would not find that by itself.
    pub(super) fn python_user_base(&self) -> Option<PathBuf> {
        let name = self.executable.file_name()?.to_str()?;
        if !name.starts_with("python") {
            return None;
        }
        match env::var_os("PYTHONUSERBASE").filter(|base| !base.is_empty()) {
            Some(base) => std::path::absolute(base).ok(),
            // On Windows it is under `APPDATA`, which every program is given.
            None if cfg!(windows) => None,
            // On macOS it depends on how Python was built.
            None if cfg!(target_os = "macos") => {
                ask_for_path(&self.executable, &["-m", "site", "--user-base"], "")
            }
            None => Some(env::home_dir()?.join(".local")),
        }
    }
}

/// What an executable was installed with: usually the whole of `/opt/x` for `/opt/x/bin/tool`.
fn installation(executable: &Path) -> Vec<PathBuf> {
    let bin = executable.parent().filter(|folder| folder.ends_with("bin"));
    let Some(prefix) = bin.and_then(Path::parent) else {
        return vec![executable.to_owned()];
    };
    // These folders hold far more than the one tool, so only their `bin` and `lib` are given.
    let home = env::home_dir().unwrap_or_default();
    let shared = [".local", ".cargo"]
        .iter()
        .any(|name| prefix.ends_with(name));
    match shared || home.starts_with(prefix) || prefix.parent().is_none() {
        true => vec![prefix.join("bin"), prefix.join("lib")],
        false => vec![prefix.to_owned()],
    }
}

/// The tool with this name, or a message that blames the machine.
pub(super) fn find(name: &str) -> Result<Tool, PrepareError> {
    static FOUND: Mutex<BTreeMap<String, Option<Tool>>> = Mutex::new(BTreeMap::new());
    let mut found = FOUND.lock().unwrap_or_else(PoisonError::into_inner);
    let tool = found.entry(name.to_owned()).or_insert_with(|| search(name));
    tool.clone().ok_or_else(|| {
        PrepareError::Machine(format!("this machine has no working {name:?} on its PATH"))
    })
}

/// The executable that the first word of a user's own command stands for.
pub(super) fn for_command(name: &Path) -> Result<PathBuf, PrepareError> {
    let found = match name.to_str() {
        Some(name @ ("python3" | "python2" | "python" | "node")) => {
            return Ok(find(name)?.executable);
        }
        _ if name.components().count() > 1 => Some(name.to_owned()).filter(|path| path.exists()),
        _ => on_path(name).next(),
    };
    found.ok_or_else(|| {
        let advice = match name.is_file() {
            true => format!("; write ./{} for the file in this folder", name.display()),
            false => String::new(),
        };
        PrepareError::Machine(format!("there is no command called {name:?}{advice}"))
    })
}

/// Looks for a working tool on the `PATH`, under its own name and then under its other names.
fn search(name: &str) -> Option<Tool> {
    let aliases: &[&str] = match name {
        // `py` is the launcher that Python's installer for Windows adds.
        "python3" => &["python", "py"],
        "python2" => &["python2.7", "python"],
        "node" => &["nodejs"],
        "cc" => &["gcc", "clang"],
        "c++" => &["g++", "clang++"],
        _ => &[],
    };
    let names = [name].into_iter().chain(aliases.iter().copied());
    // An older `java` often comes first on the `PATH`, and could not run what `javac` compiles.
    let compiler = (name == "java").then(|| search("javac")).flatten();
    let beside_compiler = compiler.map(|javac| javac.executable.with_file_name(file_name(name)));
    let named = names.flat_map(|alias| on_path(Path::new(alias)));
    let mut candidates = beside_compiler.into_iter().chain(named);
    let executable = candidates.find_map(|candidate| resolve(name, candidate))?;
    Some(Tool { executable })
}

/// What an executable's file is called on this system.
fn file_name(name: &str) -> String {
    format!("{name}{}", env::consts::EXE_SUFFIX)
}

/// Every executable of this name on the `PATH`, in order.
fn on_path(name: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let found = which::which_all(name.to_owned()).into_iter().flatten();
    found.filter_map(|path| std::path::absolute(path).ok())
}

/// The real executable behind a candidate, or `None` if it does not work or is the wrong version.
/// The `python` that only offers to install one from the Microsoft Store fails in this way.
fn resolve(name: &str, candidate: PathBuf) -> Option<PathBuf> {
    const PYTHON: &str = "import sys; print('python%d=%s' % (sys.version_info[0], sys.executable))";
    let real = match name {
        // rustup's proxies cannot be told from the real thing.
        "rustc" | "cargo" => {
            let sysroot = ask_for_path(
                &candidate.with_file_name("rustc"),
                &["--print", "sysroot"],
                "",
            )?;
            Some(sysroot.join("bin").join(file_name(name)))
                .filter(|real| real.exists())
                .unwrap_or(candidate)
        }
        _ if is_real_executable(name, &candidate) => candidate,
        "python" => ask_for_path(&candidate, &["-c", "import sys; print(sys.executable)"], "")?,
        "python2" | "python3" => ask_for_path(&candidate, &["-c", PYTHON], &format!("{name}="))?,
        "node" => ask_for_path(&candidate, &["-p", "process.execPath"], "")?,
        "java" | "javac" => {
            let settings = [
                "-Dstderr.encoding=UTF-8",
                "-Dsun.stderr.encoding=UTF-8",
                "-XshowSettings:properties",
                "-version",
            ];
            let home = ask_for_path(&candidate.with_file_name("java"), &settings, "java.home = ")?;
            // In Java 8 the home is a folder within the development kit.
            let mut places = home
                .ancestors()
                .take(2)
                .map(|home| home.join("bin").join(file_name(name)));
            places.find(|real| real.exists())?
        }
        _ => candidate,
    };
    real.is_file().then_some(real)
}

/// Whether a candidate is plainly the tool itself and no shim, which saves starting it to ask. Only
/// Linux's format of executable counts, because macOS has stubs that look real.
fn is_real_executable(name: &str, candidate: &Path) -> bool {
    let real = canonical(candidate).unwrap_or_default();
    let mut magic = [0; 4];
    real.file_name()
        .is_some_and(|file| file.to_string_lossy().starts_with(name))
        && File::open(&real)
            .and_then(|mut file| file.read_exact(&mut magic))
            .is_ok()
        && magic == *b"\x7FELF"
}

/// Runs a tool, and returns the first path that it prints after `label`, and that exists.
fn ask_for_path(tool: &Path, args: &[&str], label: &str) -> Option<PathBuf> {
    let (mut child, reader) = {
        let _forking = disk::forking();
        let (reader, writer) = io::pipe().ok()?;
        let mut command = Command::new(tool);
        command
            .args(args)
            // The path may have accents, which Python on Windows would print in the local code page.
            .env("PYTHONIOENCODING", "utf-8")
            .stdin(Stdio::null())
            .stdout(writer.try_clone().ok()?)
            .stderr(writer);
        (command.spawn().ok()?, reader)
    };
    // Reading stops at the answer, and not at the end of the pipe, because the tool may have started
    // a background process that keeps the pipe open.
    let mut lines = BufReader::new(&reader).split(b'\n').map_while(Result::ok);
    let path = lines.find_map(|line| {
        let path = PathBuf::from(String::from_utf8_lossy(&line).trim().strip_prefix(label)?);
        (path.is_absolute() && path.exists()).then_some(path)
    });
    child.wait().ok().filter(ExitStatus::success).and(path)
}
