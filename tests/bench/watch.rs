//! Times `parlour check --watch` from a save to its screen, in the Python and Java starters.
//!
//! Run it with `cargo bench --bench watch [-- ROUNDS]` on an idle machine, with `python3` and a JDK.
//! Each fault is put late in a finished lesson, so that the functions before it are all tried.

#[path = "../course/solution.rs"]
mod solution;
#[path = "../course/watcher.rs"]
mod watcher;

use std::fs;
use std::path::PathBuf;
use std::process::{Command, ExitCode};
use std::time::Instant;

use solution::Solution;
use watcher::Watcher;

mod support {
    pub(crate) fn project(path: &str) -> std::path::PathBuf {
        std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
    }
}

/// A finished starter that is being watched.
struct Student {
    watcher: Watcher,
    file: PathBuf,
    finished: String,
    folder: tempfile::TempDir,
}

impl Student {
    fn new(game: &str, language: &str, file: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut new = Command::new(env!("CARGO_BIN_EXE_parlour"));
        new.args(["new", "--language", language, game]);
        assert!(new.arg(folder.path()).output().unwrap().status.success());
        let (file, solution) = (
            folder.path().join(file),
            Solution::of(&format!("{game}-{language}")),
        );
        let finished = solution.fill(&fs::read_to_string(&file).unwrap(), solution.last_step());
        let mut watcher = Watcher::start(game, folder.path());
        watcher.screen();
        Student {
            watcher,
            file,
            finished,
            folder,
        }
    }

    /// The seconds from saving a fault to a screen that has `shown`.
    fn save(&mut self, right: &str, wrong: &str, shown: &str) -> f64 {
        assert!(self.finished.contains(right));
        let start = Instant::now();
        fs::write(&self.file, self.finished.replacen(right, wrong, 1)).unwrap();
        let screen = self.watcher.screen();
        assert!(screen.contains(shown), "{screen}");
        start.elapsed().as_secs_f64()
    }

    fn javac(&self) -> f64 {
        let classes = tempfile::tempdir().unwrap();
        let start = Instant::now();
        let mut javac = Command::new("javac");
        javac
            .current_dir(&self.folder)
            .arg("-d")
            .arg(classes.path());
        assert!(javac.arg(&self.file).status().unwrap().success());
        start.elapsed().as_secs_f64()
    }
}

fn main() -> ExitCode {
    let rounds = std::env::args().find_map(|word| word.parse().ok());
    let mut python = Student::new("mancala", "python", "mancala.py");
    let mut java = Student::new("pebble", "java", "Pebble.java");
    let mut times: [Vec<f64>; 6] = Default::default();
    for _ in 0..rounds.unwrap_or(11) {
        let round = [
            python.save(">= 3", "== 3", "winner is wrong"),
            python.save(
                "for player in (1, 2):",
                "player = 1\n    while True:",
                "in the loop at",
            ),
            python.save(
                "        hole = ask_hole(player)",
                "        continue",
                "in the loop at",
            ),
            java.save(
                "= 1; row <= board",
                "= 2; row <= board",
                "simpleAiMoves is wrong",
            ),
            java.javac(),
            java.save("dish++", "dish += 0", "in the loop at"),
        ];
        (times.iter_mut().zip(round)).for_each(|(times, time)| times.push(time));
    }
    let medians = times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    });
    let [function, endless, endless_main, method, javac, endless_java] = medians;
    let rows = [
        ("A wrong Python function", function, 0.5),
        ("An endless loop in a Python function", endless, 3.0),
        ("An endless loop in Python's main", endless_main, 3.0),
        ("A wrong Java method", method, 2.0 * javac),
        ("An endless loop in a Java method", endless_java, 3.0),
    ];
    println!(
        "{:<40}{:>10}{:>10}",
        "From a save to the screen", "median", "target"
    );
    for (name, median, target) in rows {
        let outcome = if median <= target { "met" } else { "MISSED" };
        println!("{name:<40}{median:>8.2} s{target:>8.2} s  {outcome}");
    }
    println!(
        "javac takes {javac:.2} s, so a wrong Java method takes {:.2} times as long.",
        method / javac
    );
    match rows.iter().all(|(_, median, target)| median <= target) {
        true => ExitCode::SUCCESS,
        false => ExitCode::FAILURE,
    }
}
