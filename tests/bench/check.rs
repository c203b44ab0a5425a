//! Times `parlour check` beside piped input (the floor), pexpect and check50.
//!
//! Run it with `cargo bench --bench check [-- ROUNDS]`. It needs `python3`, and the first run
//! installs pexpect and check50 in a virtual environment under `target/`.
//!
//! All four run the same 20 cases of 15 prompts, one at a time, with the same interpreter and an
//! almost empty environment. They take turns, so that drift hits them all. Use an idle machine:
//! on a busy one, every turn of a dialogue also waits for a core, and piped input has no turns.

use std::ffi::OsStr;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

const CASES: u32 = 20;
const PROMPTS: u32 = 15;
const TARGET: f64 = 0.6;
const BASELINES: [&str; 2] = ["pexpect==4.9.0", "check50==3.5.0"];

/// A prompt, its answer, and the line that follows.
type Turn = [String; 3];

struct Bench {
    folder: tempfile::TempDir,
    /// With no shim and no installed packages, either of which would flatter us by slowing the floor.
    python: PathBuf,
    baselines: PathBuf,
    cases: Vec<Vec<Turn>>,
}

fn main() -> ExitCode {
    let rounds = std::env::args().find_map(|word| word.parse().ok());
    let bench = Bench::new();
    let mut times: [Vec<f64>; 5] = Default::default();
    for round in 0..rounds.unwrap_or(41) {
        times[0].push(bench.floor());
        times[1].push(bench.parlour());
        let (whole, once_started) = bench.pexpect();
        times[2].push(whole);
        times[3].push(once_started);
        // It is so slow that a few runs are enough.
        if round % 20 == 0 {
            times[4].push(bench.check50());
        }
    }

    let medians = times.each_ref().map(|times| median(times));
    println!("{CASES} cases of {PROMPTS} prompts, one worker");
    println!(
        "{:<22}{:>6}{:>12}{:>12}{:>10}",
        "", "runs", "median", "fastest", "x floor"
    );
    let names = [
        "piped input (floor)",
        "parlour check",
        "pexpect, no delays",
        "  less its start-up",
        "check50 --dev",
    ];
    for ((name, times), median) in names.iter().zip(&times).zip(medians) {
        let fastest = times.iter().copied().fold(f64::MAX, f64::min);
        let (runs, ratio) = (times.len(), median / medians[0]);
        println!("{name:<22}{runs:>6}{median:>10.3} s{fastest:>10.3} s{ratio:>10.2}");
    }
    let [floor, parlour, pexpect, _, check50] = medians;
    let met = parlour <= floor * TARGET && parlour * 2.0 <= pexpect.min(check50);
    let outcome = if met { "met" } else { "MISSED" };
    println!("Target (at most {TARGET} x the floor, and twice as fast as both others): {outcome}");
    ExitCode::from(u8::from(!met))
}

fn median(times: &[f64]) -> f64 {
    let mut sorted = times.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[sorted.len() / 2]
}

fn turns(case: u32) -> Vec<Turn> {
    let turn = |number: u32| {
        // The answers are case + 1, case + 2, and so on.
        let total = case * number + number * (number + 1) / 2;
        let answer = (case + number).to_string();
        [
            format!("Number {number}: "),
            answer,
            format!("The total is {total}."),
        ]
    };
    (1..=PROMPTS).map(turn).collect()
}

fn stdout_of(command: &mut Command) -> String {
    let output = command
        .output()
        .unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {output:?}");
    String::from_utf8_lossy(&output.stdout).trim().to_owned()
}

fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

impl Bench {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let bare = folder.path().join("python");
        stdout_of(
            Command::new("python3")
                .args(["-m", "venv", "--without-pip"])
                .arg(&bare),
        );
        let python = bare.join("bin/python3");
        let environment = Path::new(env!("CARGO_TARGET_TMPDIR")).join("check-baselines");
        let baselines = environment.join("bin");
        if !baselines.join("check50").exists() {
            stdout_of(
                Command::new("python3")
                    .args(["-m", "venv"])
                    .arg(&environment),
            );
            stdout_of(
                Command::new(baselines.join("pip"))
                    .arg("install")
                    .args(BASELINES),
            );
        }
        let bench = Bench {
            folder,
            python,
            baselines,
            cases: (0..CASES).map(turns).collect(),
        };
        bench.write("work/totals.py", include_str!("check/totals.py"));
        bench.write(
            "work/cases.json",
            &serde_json::json!(bench.cases).to_string(),
        );
        bench.write("with_pexpect.py", include_str!("check/with_pexpect.py"));
        bench.write("suite.md", &bench.suite());
        bench.write("checks/.cs50.yml", "check50: true\n");
        bench.write("checks/__init__.py", &bench.check50_checks());
        bench
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn suite(&self) -> String {
        let turn = |[prompt, answer, reply]: &Turn| format!("{prompt}<<{answer}>>\n{reply}\n");
        let case = |turns: &Vec<Turn>| {
            format!(
                "```console\n{}```\n\n",
                turns.iter().map(turn).collect::<String>()
            )
        };
        self.cases.iter().map(case).collect()
    }

    fn check50_checks(&self) -> String {
        let mut checks = "import check50\n".to_owned();
        for (index, turns) in self.cases.iter().enumerate() {
            checks += &format!("@check50.check()\ndef case_{index}():\n    'case {index}'\n");
            checks += "    program = check50.run('python3 totals.py')\n";
            for [_, answer, reply] in turns {
                checks +=
                    &format!("    program.stdin({answer:?}).stdout({reply:?}, regex=False)\n");
            }
            checks += "    program.exit(0)\n";
        }
        checks
    }

    fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let path = [
            self.python.parent().unwrap(),
            Path::new("/usr/bin"),
            Path::new("/bin"),
        ];
        let mut command = Command::new(program);
        command
            .current_dir(self.folder.path().join("work"))
            .env_clear();
        command.env("PATH", std::env::join_paths(path).unwrap());
        command
            .env("HOME", self.folder.path())
            .env("LANG", "C.UTF-8");
        command
    }

    fn floor(&self) -> f64 {
        let run = |turns: &Vec<Turn>| {
            let input: String = turns
                .iter()
                .map(|[_, answer, _]| format!("{answer}\n"))
                .collect();
            let mut command = self.command(&self.python);
            command
                .arg("totals.py")
                .stdin(Stdio::piped())
                .stdout(Stdio::piped());
            let mut child = command.spawn().unwrap();
            child
                .stdin
                .take()
                .unwrap()
                .write_all(input.as_bytes())
                .unwrap();
            let output = child.wait_with_output().unwrap();
            let [.., last_reply] = turns.last().unwrap();
            assert!(
                output
                    .stdout
                    .trim_ascii_end()
                    .ends_with(last_reply.as_bytes())
            );
        };
        seconds(|| self.cases.iter().for_each(run))
    }

    /// The whole command: its start-up, a confined copy for each case, and the report.
    fn parlour(&self) -> f64 {
        let mut command = self.command(env!("CARGO_BIN_EXE_parlour"));
        command.args(["check", "--jobs", "1", "../suite.md", "totals.py"]);
        seconds(|| assert!(stdout_of(&mut command).ends_with(&format!("{CASES} / {CASES}"))))
    }

    /// The whole command, and the part of it after Python and pexpect have loaded.
    fn pexpect(&self) -> (f64, f64) {
        let mut command = self.command(self.baselines.join("python"));
        command.arg("../with_pexpect.py").arg(&self.python);
        let mut printed = String::new();
        let whole = seconds(|| printed = stdout_of(&mut command));
        (whole, printed.parse().unwrap())
    }

    fn check50(&self) -> f64 {
        let mut command = self.command(self.baselines.join("check50"));
        command
            .args(["--dev", "../checks", "--output", "json"])
            .env("CHECK50_WORKERS", "1");
        seconds(|| {
            let passes = stdout_of(&mut command).matches("\"passed\": true").count();
            assert_eq!(passes, CASES as usize);
        })
    }
}
