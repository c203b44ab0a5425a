//! A temporary folder in which to run `parlour`, which fails any test that leaves something behind.

use std::cell::Cell;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use pretty_assertions::assert_eq;
use serde_json::Value;

use crate::support::terminal::eventually;
use crate::support::{self, PARLOUR, Run, assert_has};

/// The dialogue of most tests, and programs that say it.
pub(crate) const GREETING: &str = "Name: <<Ann>>\nHello, Ann!\nAge: <<4>>\nNext year: 5";

pub(crate) const SH: &str = r#"printf 'Name: '; read name; echo "Hello, $name!"
printf 'Age: '; read age; echo "Next year: $((age + 1))"
"#;

pub(crate) const PYTHON: &str = r#"print("Hello, " + input("Name: ") + "!")
print("Next year:", int(input("Age: ")) + 1)
"#;

pub(crate) const C: &str = r#"#include <stdio.h>
int main(void) {
    char name[20];
    int age;
    printf("Name: ");
    scanf("%19s", name);
    printf("Hello, %s!\nAge: ", name);
    scanf("%d", &age);
    printf("Next year: %d\n", age + 1);
    return 0;
}
"#;

pub(crate) const JAVA: &str = r#"import java.util.Scanner;
public class Main {
    public static void main(String[] args) {
        System.out.print("Name: ");
        System.out.println("Hello, " + new Scanner(System.in).nextLine() + "!");
        System.out.print("Age: ");
        System.out.println("Next year: " + (new Scanner(System.in).nextInt() + 1));
    }
}
"#;

pub(crate) const RUST: &str = r#"use std::io::Write;
fn ask(prompt: &str) -> String {
    print!("{prompt}");
    std::io::stdout().flush().unwrap();
    std::io::stdin().lines().next().unwrap().unwrap()
}
fn main() {
    println!("Hello, {}!", ask("Name: "));
    println!("Next year: {}", ask("Age: ").parse::<u8>().unwrap() + 1);
}
"#;

pub(crate) const NODE: &str = r#"const lines = require("readline").createInterface(process.stdin, process.stdout);
lines.question("Name: ", (name) => {
  console.log(`Hello, ${name}!`);
  lines.question("Age: ", (age) => {
    console.log(`Next year: ${Number(age) + 1}`);
    lines.close();
  });
});
"#;

thread_local! {
    /// Whether each `main.sh` is to be a `main.py` that starts warm and then becomes that script.
    pub(crate) static THROUGH_PYTHON: Cell<bool> = const { Cell::new(false) };
}

/// Repeats some of a file's tests with a warm start.
macro_rules! also_warm {
    ($($test:ident),* $(,)?) => {
        mod warm {$(
            #[test]
            #[ignore = "needs Python"]
            fn $test() {
                crate::lab::THROUGH_PYTHON.set(true);
                super::$test();
            }
        )*}
    };
}
pub(crate) use also_warm;

/// A Python expression that is true after a warm start.
pub(crate) const IS_WARM: &str = "('python' in open('/proc/%d/comm' % os.getppid()).read())";

fn renamed(text: &str) -> String {
    match THROUGH_PYTHON.get() {
        true => text.replace("main.sh", "main.py"),
        false => text.to_owned(),
    }
}

pub(crate) fn block(dialogue: &str) -> String {
    format!("```console\n{dialogue}\n```\n")
}

/// A case in format 2, under a heading.
pub(crate) fn case(name: &str, settings: &str, dialogue: &str) -> String {
    format!(
        "## {name}\n\n<!-- parlour: format=2 {settings} -->\n\n{}\n",
        block(dialogue)
    )
}

pub(crate) struct Lab {
    _folder: tempfile::TempDir,
    root: PathBuf,
}

impl Lab {
    /// With `suite.md` holding one case.
    pub(crate) fn expecting(dialogue: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let lab = Lab {
            root: folder.path().canonicalize().unwrap(),
            _folder: folder,
        };
        fs::create_dir(lab.path("tmp")).unwrap();
        lab.with("suite.md", format!("# Greets\n\n{}", block(dialogue)))
    }

    /// With `suite.md` holding one case in format 2.
    pub(crate) fn setting(settings: &str, dialogue: &str) -> Self {
        Lab::new().with("suite.md", case("A", settings, dialogue))
    }

    /// Checks a shell script against `suite.md`.
    #[track_caller]
    pub(crate) fn try_sh(&self, script: &str) -> Checked {
        fs::write(self.path("main.sh"), script).unwrap();
        self.check("main.sh")
    }

    pub(crate) fn new() -> Self {
        Lab::expecting(GREETING)
    }

    pub(crate) fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        let mut contents = contents.as_ref().to_vec();
        if THROUGH_PYTHON.get() {
            let mut text = renamed(&String::from_utf8(contents).unwrap());
            if name.ends_with("main.sh") {
                text = format!(
                    "import os, sys\n\
                     os.execv('/bin/sh', ['sh', '-c', {text:?}] + sys.argv)"
                );
            }
            contents = text.into();
        }
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    /// With an empty virtual environment first on the `PATH`.
    pub(crate) fn with_bare_python(self) -> Self {
        self.shell("python3 -m venv --without-pip bare");
        self
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.root.join(renamed(name))
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Any command, in this folder and with its own place for temporary files.
    pub(crate) fn command(&self, program: impl AsRef<Path>, words: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command.args(shlex::split(&renamed(words)).unwrap());
        command
            .current_dir(&self.root)
            .env("TMPDIR", self.path("tmp"));
        command.env("NO_COLOR", "1");
        if self.path("bare").exists() {
            command.env(
                "PATH",
                format!(
                    "{}:{}",
                    self.path("bare/bin").display(),
                    std::env::var("PATH").unwrap()
                ),
            );
        }
        command
    }

    /// Prepares this folder's files with another tool.
    #[track_caller]
    pub(crate) fn shell(&self, script: &str) {
        let run = support::run(self.command("sh", "-ec").arg(script), b"");
        assert_eq!(run.code, Some(0), "{run:?}");
    }

    #[track_caller]
    pub(crate) fn run(&self, command: &mut Command, input: &str) -> Run {
        let run = match THROUGH_PYTHON.get() {
            true => support::run_once(command, input.as_bytes()),
            false => support::run(command, input.as_bytes()),
        };
        self.assert_clean();
        run
    }

    /// With no comparison with a cold start.
    #[track_caller]
    pub(crate) fn parlour_once(&self, words: &str) -> Run {
        let run = support::run_once(&mut self.command(PARLOUR, words), b"");
        self.assert_clean();
        run
    }

    #[track_caller]
    pub(crate) fn parlour(&self, words: &str) -> Run {
        self.run(&mut self.command(PARLOUR, words), "")
    }

    /// Checks a program against `suite.md`.
    #[track_caller]
    pub(crate) fn check(&self, words: &str) -> Checked {
        Checked::from(self.parlour(&format!("check suite.md --format json {words}")))
    }

    /// The processes that are running in or below this folder.
    pub(crate) fn processes(&self) -> Vec<String> {
        let processes = fs::read_dir("/proc")
            .unwrap()
            .flatten()
            .map(|entry| entry.path());
        processes
            .filter(|process| {
                fs::read_link(process.join("cwd")).is_ok_and(|cwd| cwd.starts_with(&self.root))
            })
            .filter_map(|process| fs::read_to_string(process.join("comm")).ok())
            .map(|name| name.trim().to_owned())
            .collect()
    }

    #[track_caller]
    pub(crate) fn assert_no_processes(&self) {
        assert!(
            eventually(|| self.processes().is_empty()),
            "{:?}",
            self.processes()
        );
    }

    #[track_caller]
    pub(crate) fn assert_clean(&self) {
        self.assert_no_processes();
        let left: Vec<_> = fs::read_dir(self.path("tmp")).unwrap().flatten().collect();
        assert!(left.is_empty(), "{left:?}");
    }
}

/// Checks one file against the greeting.
#[track_caller]
pub(crate) fn check_file(name: &str, source: impl AsRef<[u8]>) -> Checked {
    Lab::new().with(name, source).check(name)
}

#[track_caller]
pub(crate) fn check_sh(dialogue: &str, script: &str, flags: &str) -> Checked {
    Lab::expecting(dialogue)
        .with("main.sh", script)
        .check(&format!("{flags} main.sh"))
}

/// A run of `check --format json`.
pub(crate) struct Checked {
    pub run: Run,
    pub json: Value,
}

impl From<Run> for Checked {
    #[track_caller]
    fn from(run: Run) -> Self {
        let json = serde_json::from_str(&run.stdout).unwrap_or_else(|_| panic!("{run:?}"));
        Checked { run, json }
    }
}

impl Checked {
    pub(crate) fn message(&self) -> &str {
        self.json["cases"][0]["message"].as_str().unwrap()
    }

    /// Asserts every case's verdict, and the exit code that goes with it.
    #[track_caller]
    pub(crate) fn is(&self, verdict: &str) -> &Self {
        let cases = self.json["cases"].as_array().unwrap();
        assert!(!cases.is_empty());
        for case in cases {
            assert_eq!(
                case["verdict"],
                verdict,
                "{}",
                case["message"].as_str().unwrap()
            );
        }
        assert_eq!(
            self.run.code,
            Some(i32::from(verdict != "pass")),
            "{:?}",
            self.run
        );
        self
    }

    #[track_caller]
    pub(crate) fn says(&self, part: &str) -> &Self {
        assert_has(self.message(), part);
        self
    }

    /// Asserts that there is no mark, and that stderr says why.
    #[track_caller]
    pub(crate) fn is_unmarked(&self, cause: &str) {
        assert_has(&self.run.stderr, cause);
        assert_eq!(
            (self.run.code, &self.json["score"]),
            (Some(2), &Value::Null)
        );
    }

    pub(crate) fn used_the_fallback(&self) -> bool {
        self.json["notes"]
            .to_string()
            .contains("could not be seen waiting")
    }
}
