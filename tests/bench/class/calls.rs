//! Pages of calls, beside the tools that an instructor would otherwise use.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use super::{Bench, PARLOUR};

const PYTHON_CASES: usize = 40;
const JAVA_CASES: usize = 30;
const PYTEST: &str = "pytest==9.1.1";
const MOST_MEGABYTES: u64 = 200;

const FARES: &str = include_str!("../../../examples/assignments/fares/solution.py");
const PURSE: &str = include_str!("../../../examples/assignments/purse/solution/Purse.java");

/// A few students are enough to try the benchmark itself, and then there is only one round.
pub(super) fn run(bench: &Bench, students: usize) {
    let rounds = |full| if students < 10 { 1 } else { full };
    write_python(bench);
    write_java(bench);
    let python = with_pytest(bench);
    let pytest = || {
        let mut command = bench.command(&python);
        command.args(["-m", "pytest", "-q", "test_fares.py"]);
        command
    };
    let jshell = || {
        let mut command = bench.command("jshell");
        let preferences = bench.path("preferences");
        command.arg(format!(
            "-J-Djava.util.prefs.userRoot={}",
            preferences.display()
        ));
        command.stdin(File::open(bench.path("lines.jsh")).unwrap());
        command
    };
    let check = |suite, program| {
        move || {
            let mut command = bench.command(PARLOUR);
            command.args(["check", suite, program]);
            command
        }
    };
    println!("cases            baseline     check   x baseline (target: at most 1)");
    let ours = (check("python.md", "fares.py"), "Score: 40 / 40");
    compare("40 Python", rounds(21), (pytest, "40 passed"), ours);
    let ours = (check("java.md", "Purse.java"), "Score: 30 / 30");
    compare("30 Java", rounds(5), (jshell, "==> 44"), ours);

    let (seconds, peak) = bench.grade("python.md", FARES, students, &[]);
    assert_eq!(
        bench.gradebook().matches(",40,40,graded,").count(),
        students
    );
    println!(
        "{students} students on the Python page: {seconds:.1} s, and a peak of {peak} MB \
         (target: under {MOST_MEGABYTES})"
    );
}

/// Prints the median times of two commands, which take turns. Each must print its proof of work.
fn compare(
    name: &str,
    rounds: usize,
    baseline: (impl Fn() -> Command, &str),
    ours: (impl Fn() -> Command, &str),
) {
    let time = |mut command: Command, proof: &str| {
        let start = Instant::now();
        let output = command.stdout(Stdio::piped()).output().unwrap();
        let seconds = start.elapsed().as_secs_f64();
        assert!(
            String::from_utf8_lossy(&output.stdout).contains(proof),
            "{output:?}"
        );
        seconds
    };
    let round = |_| (time(baseline.0(), baseline.1), time(ours.0(), ours.1));
    let times: (Vec<f64>, Vec<f64>) = (0..rounds).map(round).unzip();
    let [theirs, ours] = [times.0, times.1].map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[rounds / 2]
    });
    println!(
        "{name:<14}{theirs:>9.2} s{ours:>8.2} s{:>13.2}",
        ours / theirs
    );
}

/// The same checks as a page, and as a file of tests. Each case makes four calls.
fn write_python(bench: &Bench) {
    let (mut page, mut tests) = (String::new(), "from fares import *\n".to_owned());
    for age in 0..PYTHON_CASES {
        let price = if age < 16 { 5 } else { 9 };
        let checks = [
            (format!("price({age})"), price.to_string()),
            (format!("group_price([{age}, 30])"), (price + 9).to_string()),
            (format!("card.pay({age})"), "True".to_owned()),
        ];
        page += "```pycon\n>>> card = Card(50)\n";
        tests += &format!("def test_{age}():\n    card = Card(50)\n");
        for (call, value) in checks {
            page += &format!(">>> {call}\n{value}\n");
            tests += &format!("    assert {call} == {value}\n");
        }
        page += "```\n";
    }
    for (name, text) in [
        ("python.md", &*page),
        ("test_fares.py", &tests),
        ("fares.py", FARES),
    ] {
        fs::write(bench.path(name), text).unwrap();
    }
}

/// The same calls as a page, and as lines for one jshell. Each case makes three.
fn write_java(bench: &Bench) {
    let (mut page, mut lines) = (String::new(), "/open Purse.java\n".to_owned());
    for case in 0..JAVA_CASES {
        let (new, left) = (format!("var purse = new Purse({})", 20 + case), 15 + case);
        page += &format!(
            "```jshell\njshell> {new}\njshell> purse.spend(5)\n$2 ==> true\n\
             jshell> purse.left()\n$3 ==> {left}\n```\n"
        );
        lines += &format!("{new}\npurse.spend(5)\npurse.left()\n");
    }
    lines += "/exit\n";
    for (name, text) in [
        ("java.md", &*page),
        ("lines.jsh", &lines),
        ("Purse.java", PURSE),
    ] {
        fs::write(bench.path(name), text).unwrap();
    }
}

/// The bench's interpreter, in an environment under `target/` that has pytest and nothing else.
fn with_pytest(bench: &Bench) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("pytest");
    let python = folder.join("bin/python3");
    let succeeds = |command: &mut Command| assert!(command.status().unwrap().success());
    succeeds(
        Command::new(&bench.python)
            .args(["-m", "venv"])
            .arg(&folder),
    );
    succeeds(Command::new(&python).args(["-m", "pip", "install", "-q", PYTEST]));
    python
}
