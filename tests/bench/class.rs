//! Times `parlour grade` beside the same runs with piped input (the floor), on the same cores.
//!
//! Run it with `cargo bench --bench class [-- STUDENTS] [GAME] [as-installed] [regrade]`, or
//! with `java`, `c`, `sleeper`, `diagnosis` or `calls` for the game. It needs `python3`, and reads
//! the grader's peak memory from Linux's `/proc`. `calls` also needs `jshell`, and installs pytest.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

#[path = "class/calls.rs"]
mod calls;
#[path = "class/pages.rs"]
mod pages;

const PARLOUR: &str = env!("CARGO_BIN_EXE_parlour");
const FAULTY_STUDENTS: usize = 30;
/// The floor is the same runs over and over, so a larger class's is scaled up from this many.
const LARGEST_FLOOR: usize = 300;

/// Each game, and a correct solution.
const SOLUTIONS: [(&str, &str); 3] = [
    (
        "mancala",
        include_str!("../marking/programs/mancala/correct.py"),
    ),
    (
        "pebble",
        include_str!("../marking/programs/pebble/correct.py"),
    ),
    (
        "pica-centro",
        include_str!("../marking/programs/pica_centro/correct.py"),
    ),
];

/// A program that draws cannot run without some `graphics` module, so it has two floors.
const GRAPHICS: [(&str, &str); 2] = [
    ("", include_str!("../../src/course/mancala/graphics.py")),
    ("  (floor draws nothing)", include_str!("class/graphics.py")),
];

fn main() {
    let words: Vec<String> = std::env::args().collect();
    let students = words
        .iter()
        .find_map(|word| word.parse().ok())
        .unwrap_or(300);
    let chosen = SOLUTIONS
        .iter()
        .find(|(game, _)| words.iter().any(|word| word == game));
    let bench = Bench::new(words.iter().any(|word| word == "as-installed"));
    println!(
        "{} cores, and {students} students unless it says otherwise",
        bench.cores
    );
    if words.iter().any(|word| word == "regrade") {
        return regrade(&bench, chosen.unwrap_or(&SOLUTIONS[0]), students);
    }
    let has = |word: &str| words.iter().any(|given| given == word);
    if has("diagnosis") {
        return diagnosis(&bench);
    } else if has("calls") {
        return calls::run(&bench, students);
    } else if has("sleeper") {
        return pages::sleeper(&bench);
    }
    println!("game          runs each     floor     grade   x floor   grader's peak");
    if let Some(language) = pages::LANGUAGES.iter().find(|language| has(language.name)) {
        return pages::compiled(&bench, language, students);
    }
    for (game, solution) in chosen.map_or(&SOLUTIONS[..], std::slice::from_ref) {
        // The floor replays recorded answers, so the pebble AI must repeat its moves.
        let solution = solution.replace("import random\n", "import random\nrandom.seed(0)\n");
        let cases = bench.answers(game, &solution);
        // Half of the floor goes on each side, so that a drift in the machine's speed cancels.
        let half = students.min(LARGEST_FLOOR).div_ceil(2);
        let half_floors = || -> Vec<f64> {
            let share = students as f64 / (2 * half) as f64;
            let modules = &GRAPHICS[..if solution.contains("graphics") { 2 } else { 1 }];
            let floor = |(_, module): &(_, &str)| bench.floor(&cases, module, half) * share;
            modules.iter().map(floor).collect()
        };
        let before = half_floors();
        let (seconds, peak) = bench.grade(game, &solution, students, &["--no-diagnosis"]);
        assert_eq!(
            bench.gradebook().matches(",100,100,graded,").count(),
            students
        );
        for ((before, after), (remark, _)) in before.iter().zip(half_floors()).zip(GRAPHICS) {
            let (runs, floor) = (cases.len(), before + after);
            let ratio = seconds / floor;
            println!(
                "{game:<14}{runs:>9}{floor:>8.1} s{seconds:>8.1} s{ratio:>10.2}{peak:>12} MB{remark}"
            );
        }
    }
}

fn diagnosis(bench: &Bench) {
    let faulty = include_str!("../../examples/class/synthetic-skips-a-hole.py");
    let (without, _) = bench.grade("mancala", faulty, FAULTY_STUDENTS, &["--no-diagnosis"]);
    let (with, peak) = bench.grade("mancala", faulty, FAULTY_STUDENTS, &[]);
    assert_eq!(
        bench.gradebook().matches("skips-hole-after-store").count(),
        FAULTY_STUDENTS
    );
    println!(
        "{FAULTY_STUDENTS} faulty Mancala programs: {without:.1} s without diagnosis, {with:.1} s with it \
         ({:.2} x, {peak} MB)",
        with / without
    );
}

/// With the word `regrade`: a class is graded, one student's file changes, and it is graded again.
fn regrade(bench: &Bench, (game, solution): &(&str, &str), students: usize) {
    let (first, _) = bench.grade(game, solution, students, &[]);
    let before = bench.gradebook();
    let changed = format!("{solution}\n# Handed in again.\n");
    fs::write(bench.path("class/student0.py"), changed).unwrap();
    let mut command = bench.command(PARLOUR);
    command.args(["grade", game, "class", "--out", "out"]);
    let start = Instant::now();
    let said = command.stdout(Stdio::piped()).output().unwrap().stdout;
    let again = start.elapsed().as_secs_f64();
    let reused = format!("--fresh: {}\n", students - 1);
    assert!(String::from_utf8_lossy(&said).contains(&reused));
    assert_eq!(bench.gradebook(), before);
    let share = 100.0 * again / first;
    println!("{game}: {first:.1} s, then {again:.2} s with one changed ({share:.1}%)");
}

struct Bench {
    folder: tempfile::TempDir,
    /// By default from an empty virtual environment, since installed packages can slow every start.
    python: PathBuf,
    cores: usize,
}

impl Bench {
    fn new(as_installed: bool) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let bare = folder.path().join("python");
        let mut venv = Command::new("python3");
        assert!(
            venv.args(["-m", "venv", "--without-pip"])
                .arg(&bare)
                .status()
                .unwrap()
                .success()
        );
        let mut python = bare.join("bin/python3");
        if as_installed {
            let mut ask = Command::new("python3");
            let said = ask
                .args(["-c", "import sys; print(sys.executable)"])
                .output()
                .unwrap();
            python = String::from_utf8(said.stdout).unwrap().trim().into();
        }
        let bench = Bench {
            folder,
            python,
            cores: std::thread::available_parallelism().unwrap().get(),
        };
        fs::write(bench.path("spy.py"), include_str!("class/spy.py")).unwrap();
        bench
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn empty_folder(&self, name: &str) -> PathBuf {
        _ = fs::remove_dir_all(self.path(name));
        fs::create_dir(self.path(name)).unwrap();
        self.path(name)
    }

    fn command(&self, program: impl AsRef<Path>) -> Command {
        let path = [
            self.python.parent().unwrap(),
            Path::new("/usr/bin"),
            Path::new("/bin"),
        ];
        let mut command = Command::new(program.as_ref());
        command
            .current_dir(self.folder.path())
            .env_clear()
            .stdout(Stdio::null());
        command
            .env("PATH", std::env::join_paths(path).unwrap())
            .env("LANG", "C.UTF-8");
        command
    }

    /// A file of answers for each run that the built-in suite makes of this solution.
    fn answers(&self, game: &str, solution: &str) -> Vec<PathBuf> {
        fs::write(self.path("solution.py"), solution).unwrap();
        let folder = self.empty_folder("answers");
        let mut check = self.command(PARLOUR);
        check
            .args(["check", game, "--"])
            .arg(&self.python)
            .arg("spy.py")
            .arg(&folder);
        check.status().unwrap();
        let files = fs::read_dir(folder)
            .unwrap()
            .map(|file| file.unwrap().path());
        let files: Vec<PathBuf> = files.collect();
        assert!(!files.is_empty());
        files
    }

    fn floor(&self, cases: &[PathBuf], graphics: &str, students: usize) -> f64 {
        fs::write(self.path("graphics.py"), graphics).unwrap();
        _ = fs::remove_file(self.path("canvas.log"));
        self.on_every_core(students, |_| {
            for answers in cases {
                let mut python = self.command(&self.python);
                python.env("PARLOUR_LOG", "canvas.log");
                python
                    .arg("solution.py")
                    .stdin(File::open(answers).unwrap());
                assert!(
                    !python
                        .stdout(Stdio::piped())
                        .output()
                        .unwrap()
                        .stdout
                        .is_empty()
                );
            }
        })
    }

    /// The seconds that it takes to do this for each student.
    fn on_every_core(&self, students: usize, work: impl Fn(usize) + Sync) -> f64 {
        let next = AtomicUsize::new(0);
        let worker = || {
            let taken = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            taken
                .take_while(|student| *student < students)
                .for_each(&work);
        };
        let start = Instant::now();
        std::thread::scope(|scope| (0..self.cores).for_each(|_| _ = scope.spawn(worker)));
        start.elapsed().as_secs_f64()
    }

    /// The seconds for the whole command, reports included, and its own peak in megabytes.
    fn grade(&self, game: &str, program: &str, students: usize, flags: &[&str]) -> (f64, u64) {
        let class = self.empty_folder("class");
        for student in 0..students {
            fs::write(class.join(format!("student{student}.py")), program).unwrap();
        }
        self.grade_class(game, flags)
    }

    fn grade_class(&self, game: &str, flags: &[&str]) -> (f64, u64) {
        // Results that are stored there would not be made again.
        self.empty_folder("out");
        let mut command = self.command(PARLOUR);
        command
            .args(["grade", game, "class", "--out", "out"])
            .args(flags);
        let start = Instant::now();
        let mut grader = command.spawn().unwrap();
        let mut peak = 0;
        while grader.try_wait().unwrap().is_none() {
            peak = peak_kibibytes(grader.id()).unwrap_or(peak);
            std::thread::sleep(Duration::from_millis(20));
        }
        assert!(grader.wait().unwrap().success());
        (start.elapsed().as_secs_f64(), peak * 1024 / 1_000_000)
    }

    fn gradebook(&self) -> String {
        fs::read_to_string(self.path("out/grades.csv")).unwrap()
    }
}

fn peak_kibibytes(process: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    status
        .split_once("VmHWM:")?
        .1
        .split_whitespace()
        .next()?
        .parse()
        .ok()
}
