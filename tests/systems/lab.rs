//! A temporary folder, with a space and an accent in its name, in which to try `parlour`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use pretty_assertions::assert_eq;
use serde_json::Value;

use crate::support::{PARLOUR, Run, run_once};

/// The dialogue of most tests, and a program that says it.
pub(crate) const GREETING: &str = "Name: <<Zoë>>\nHello, Zoë!\nAge: <<4>>\nNext year: 5";

pub(crate) const PYTHON: &str = r#"print("Hello, " + input("Name: ") + "!")
print("Next year:", int(input("Age: ")) + 1)
"#;

/// The Windows executable, if that is to be tried under Wine.
fn windows_executable() -> Option<PathBuf> {
    env::var_os("PARLOUR_UNDER_WINE").map(PathBuf::from)
}

pub(crate) fn is_windows() -> bool {
    cfg!(windows) || windows_executable().is_some()
}

/// Whether `condition` comes true within a minute.
pub(crate) fn eventually(mut condition: impl FnMut() -> bool) -> bool {
    let start = Instant::now();
    while start.elapsed() < Duration::from_secs(60) {
        if condition() {
            return true;
        }
        thread::sleep(Duration::from_millis(50));
    }
    false
}

pub(crate) struct Lab {
    _parent: tempfile::TempDir,
    root: PathBuf,
}

impl Lab {
    pub(crate) fn new() -> Self {
        let parent = tempfile::tempdir().unwrap();
        let root = parent.path().join("première semaine");
        fs::create_dir_all(root.join("tmp")).unwrap();
        Lab {
            _parent: parent,
            root,
        }
    }

    /// With `suite.md` holding one case.
    pub(crate) fn expecting(dialogue: &str) -> Self {
        Lab::new().with(
            "suite.md",
            format!("# Greets\n\n```console\n{dialogue}\n```\n"),
        )
    }

    pub(crate) fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    /// With a copy of all that is in a folder.
    pub(crate) fn with_copy(self, folder: &Path, name: &str) -> Self {
        let entries = walkdir::WalkDir::new(folder)
            .into_iter()
            .map(Result::unwrap);
        let files = entries.filter(|entry| entry.file_type().is_file());
        files.fold(self, |lab, file| {
            let within = Path::new(name).join(file.path().strip_prefix(folder).unwrap());
            lab.with(within.to_str().unwrap(), fs::read(file.path()).unwrap())
        })
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.root.join(name)
    }

    /// The full name of a file here, as the system that is being tried spells it.
    pub(crate) fn full_name(&self, name: &str) -> String {
        let path = self.path(name).display().to_string();
        match windows_executable() {
            Some(_) => format!("Z:{}", path.replace('/', "\\")),
            None => path,
        }
    }

    /// Empty if there is no such file.
    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// The `parlour` that is being tried, in this folder, with its own place for temporary files.
    pub(crate) fn command(&self, words: &str) -> Command {
        let mut command = match windows_executable() {
            Some(executable) => {
                let mut wine = Command::new("wine");
                wine.arg(executable);
                wine
            }
            None => Command::new(PARLOUR),
        };
        command.args(shlex::split(words).unwrap());
        command.current_dir(&self.root);
        command.envs([("NO_COLOR", "1"), ("PARLOUR_SYSTEM", "other-unix")]);
        // Wine takes a Windows program's `TMP` from `WINETMP`, and has its own use for `TMPDIR`.
        let temporary = match windows_executable() {
            Some(_) => "WINETMP",
            None if cfg!(windows) => "TMP",
            None => "TMPDIR",
        };
        command.env(temporary, self.full_name("tmp"));
        command
    }

    /// Runs it to its end, and asserts that it leaves no temporary folder behind.
    #[track_caller]
    pub(crate) fn run(&self, words: &str, input: &str) -> Run {
        let run = run_once(&mut self.command(words), input.as_bytes());
        let mut left = Vec::from_iter(fs::read_dir(self.path("tmp")).unwrap().flatten());
        // Every Java on the machine shares this one.
        left.retain(|entry| {
            !entry
                .file_name()
                .to_string_lossy()
                .starts_with("hsperfdata")
        });
        assert!(left.is_empty(), "{left:?}");
        run
    }

    #[track_caller]
    pub(crate) fn succeed(&self, words: &str) -> Run {
        let run = self.run(words, "");
        assert_eq!(run.code, Some(0), "{words}\n{}{}", run.stdout, run.stderr);
        run
    }

    /// The report of `check`.
    #[track_caller]
    pub(crate) fn check(&self, words: &str) -> Value {
        let run = self.run(&format!("check --format json {words}"), "");
        serde_json::from_str(&run.stdout).unwrap_or_else(|_| panic!("{run:?}"))
    }

    /// Checks a program against the one case of `suite.md`, and returns that case's message.
    #[track_caller]
    pub(crate) fn expect(&self, verdict: &str, words: &str) -> String {
        let report = self.check(&format!("suite.md {words}"));
        assert_eq!(report["cases"][0]["verdict"], verdict, "{report:#}");
        report["cases"][0]["message"].as_str().unwrap().to_owned()
    }
}
