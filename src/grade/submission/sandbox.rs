//! What a program finds around it: its folders, its environment, and what it may read.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fs, io};

use super::tools::Tool;
use super::{PrepareError, stand_ins};
use crate::files::{canonical, real_path};
use crate::grade::run::scratch::Scratch;
use crate::grade::run::{Access, Invocation, Limits};
use crate::grade::submission::RunOptions;

/// The folders that every program may read.
const SYSTEM_FOLDERS: &[&str] = &[
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/etc",
    "/proc",
    "/sys",
    "/nix/store",
];

const SYSTEM_PATH: [&str; 3] = ["/usr/local/bin", "/usr/bin", "/bin"];

/// Variables that turn off colours, and an interpreter's warnings and greetings. Those are not part
/// of a program's dialogue.
const QUIET: [(&str, &str); 4] = [
    ("TERM", "dumb"),
    ("PYTHONWARNINGS", "ignore"),
    ("PYGAME_HIDE_SUPPORT_PROMPT", "1"),
    ("NODE_NO_WARNINGS", "1"),
];

/// These make a program behave the same whoever runs it.
const FIXED_ENVIRONMENT: [(&str, &str); 4] = [
    (
        "LANG",
        if cfg!(target_os = "macos") {
            "en_US.UTF-8"
        } else {
            "C.UTF-8"
        },
    ),
    ("PYTHONDONTWRITEBYTECODE", "1"),
    ("PYTHONHASHSEED", "0"),
    ("PYTHONIOENCODING", "utf-8"),
];

/// The surroundings of one program, which its build and all of its runs share.
#[derive(Clone)]
pub(super) struct Sandbox {
    pub options: RunOptions,
    /// The temporary folder that holds the stand-in commands, the submission as built, and what the
    /// compiler made.
    home: Arc<Scratch>,
    /// The folders that go first on its `PATH`.
    path: Vec<PathBuf>,
    /// What it may read when it is confined.
    readable: Vec<PathBuf>,
    /// What it must not read, even within a folder that it otherwise may.
    private: Vec<PathBuf>,
    /// Where else Python looks for modules.
    python_path: Vec<PathBuf>,
    /// Where `pip install --user` puts modules.
    python_user_base: Option<PathBuf>,
}

impl Sandbox {
    /// Makes a sandbox with no program in it yet. `submission` is where the work was handed in,
    /// which the program must not read.
    pub(super) fn new(
        options: &RunOptions,
        submission: Option<&Path>,
    ) -> Result<Self, PrepareError> {
        let home = Scratch::new().map_err(|error| {
            let folder = env::temp_dir();
            PrepareError::Machine(format!(
                "cannot make a folder in {}: {error}",
                folder.display()
            ))
        })?;
        let stand_ins = stand_ins::install(home.path())?;
        let private = options.private.iter().map(PathBuf::as_path);
        // Other submissions' copies are beside this one's.
        let private = private.chain(submission).chain(home.path().parent());
        // Containers often keep their work, and so the rest of the class, in this system folder.
        let work = Path::new("/usr/src");
        let real_submission = submission.map(real_path).transpose()?;
        let in_work = real_submission.is_some_and(|path| path.starts_with(work));
        let private = private.chain(in_work.then_some(work));
        let mut sandbox = Sandbox {
            options: options.clone(),
            private: private.map(real_path).collect::<io::Result<_>>()?,
            path: vec![stand_ins],
            readable: vec![home.path().to_owned()],
            home: Arc::new(home),
            python_path: Vec::new(),
            python_user_base: None,
        };
        for folder in SYSTEM_FOLDERS {
            sandbox.allow_reading(Path::new(folder));
        }
        for path in &options.allow_read {
            fs::metadata(path).map_err(|error| {
                PrepareError::Machine(format!("--allow-read {}: {error}", path.display()))
            })?;
            sandbox.allow_reading(path);
        }
        let ours = env::var_os("PYTHONPATH").unwrap_or_default();
        // Of the grader's own `PYTHONPATH`, only folders that are readable anyway are passed on.
        // The rest could hold anything, such as the solution.
        let is_readable = |folder: &PathBuf| {
            let real = canonical(folder).ok().filter(|_| folder.is_absolute());
            real.is_some_and(|real| sandbox.readable.iter().any(|known| real.starts_with(known)))
        };
        sandbox.python_path = env::split_paths(&ours).filter(is_readable).collect();
        (sandbox.python_path).extend(stand_ins::python_modules(sandbox.home.path())?);
        Ok(sandbox)
    }

    pub(super) fn home(&self) -> &Scratch {
        &self.home
    }

    /// The submission's files. The build runs here, and each case gets a copy.
    pub(super) fn source_folder(&self) -> PathBuf {
        self.home.path().join("source")
    }

    /// A folder for the compiler's output, which cases share and cannot change.
    pub(super) fn output_folder(&self) -> io::Result<PathBuf> {
        let folder = self.home.path().join("built");
        if !folder.exists() {
            fs::create_dir(&folder)?;
        }
        Ok(folder)
    }

    pub(super) fn private(&self) -> &[PathBuf] {
        &self.private
    }

    /// Puts a tool on the program's `PATH`, and lets it read the tool's own files. Returns the path
    /// of the tool's executable.
    pub(super) fn add_tool(&mut self, tool: &Tool) -> OsString {
        let folder = tool.executable.parent().map(Path::to_owned);
        // The system's folders go last, or they would hide the tools that are admitted later.
        let is_system =
            |folder: &PathBuf| SYSTEM_PATH.iter().any(|system| folder == Path::new(system));
        self.path.extend(folder.filter(|folder| !is_system(folder)));
        tool.files()
            .iter()
            .for_each(|path| self.allow_reading(path));
        if let Some(base) = tool.python_user_base() {
            let libraries = fs::read_dir(base.join("lib"))
                .into_iter()
                .flatten()
                .flatten();
            libraries
                .filter(|entry| entry.file_name().to_string_lossy().starts_with("python"))
                .for_each(|entry| self.allow_reading(&entry.path()));
            self.python_user_base = Some(base);
        }
        tool.executable.clone().into()
    }

    /// Has Python look for modules in these folders too. They are relative to its working folder.
    pub(super) fn import_from(&mut self, folders: Vec<PathBuf>) {
        self.python_path.splice(..0, folders);
    }

    /// Lets the program read a file or a folder, apart from anything private in it.
    ///
    /// Landlock can only allow and never deny, so a folder with something private in it is allowed
    /// piece by piece.
    pub(super) fn allow_reading(&mut self, path: &Path) {
        let Ok(path) = canonical(path) else {
            return;
        };
        if self.readable.iter().any(|known| path.starts_with(known)) || self.private.contains(&path)
        {
            return;
        }
        if !self
            .private
            .iter()
            .any(|private| private.starts_with(&path))
        {
            self.readable.push(path);
            return;
        }
        for entry in fs::read_dir(&path).into_iter().flatten().flatten() {
            if entry.file_type().is_ok_and(|kind| !kind.is_symlink()) {
                self.allow_reading(&entry.path());
            }
        }
    }

    /// An invocation that runs unconfined, in the grader's own folder and with its environment. For
    /// a submission, follow this with [`Self::isolate`].
    pub(super) fn invocation(&self, command: Vec<OsString>, limits: Limits) -> Invocation {
        let inherited = env::var_os("PATH").unwrap_or_default();
        let path = self.search_path(env::split_paths(&inherited));
        let mut environment = Vec::from(QUIET.map(|(name, value)| (name.into(), value.into())));
        environment.push(("PATH".into(), path));
        Invocation {
            command,
            folder: None,
            environment,
            limits,
            access: None,
            user: None,
            log: None,
            module: None,
            piped: None,
            writes: Vec::new(),
            detect_waits: !self.options.no_wait_detector,
        }
    }

    /// Has an invocation run in `folder` with a fixed environment, and confines it so that it can
    /// write only within `root`.
    pub(super) fn isolate(&self, invocation: &mut Invocation, root: &Path, folder: PathBuf) {
        let environment = &mut invocation.environment;
        environment.extend(FIXED_ENVIRONMENT.map(|(name, value)| (name.into(), value.into())));
        environment.extend(["HOME", "TMPDIR"].map(|name| (name.into(), root.into())));
        environment.push((
            "PATH".into(),
            self.search_path(SYSTEM_PATH.map(PathBuf::from)),
        ));
        let user_base = self.python_user_base.iter();
        environment.extend(user_base.map(|base| ("PYTHONUSERBASE".into(), base.into())));
        let modules = env::join_paths(&self.python_path)
            .ok()
            .filter(|path| !path.is_empty());
        environment.extend(modules.map(|path| ("PYTHONPATH".into(), path)));
        // Some installations of Python cannot start without this.
        let libraries = "LD_LIBRARY_PATH";
        environment.extend(env::var_os(libraries).map(|value| (libraries.into(), value)));
        invocation.folder = Some(folder);
        invocation.user = self.options.user;
        invocation.access = (!self.options.no_confine).then(|| Access {
            readable: self.readable.clone(),
            writable: root.to_owned(),
        });
    }

    /// A value for `PATH`: the sandbox's own folders, then `rest`.
    fn search_path(&self, rest: impl IntoIterator<Item = PathBuf>) -> OsString {
        let folders = self.path.iter().cloned().chain(rest);
        env::join_paths(folders.filter(|folder| env::join_paths([folder]).is_ok()))
            .unwrap_or_default()
    }
}
