//! Classes that are marked by a page of 20 cases with 15 prompts each.

use std::fs::{self, File};
use std::process::Stdio;

use super::Bench;

const CASES: usize = 20;

pub(super) struct Language {
    pub name: &'static str,
    file: &'static str,
    source: &'static str,
    /// As a marking script would do it.
    build: &'static str,
    run: &'static str,
}

pub(super) const LANGUAGES: [Language; 2] = [
    Language {
        name: "java",
        file: "Totals.java",
        source: include_str!("Totals.java"),
        build: "javac Totals.java",
        run: "java Totals",
    },
    Language {
        name: "c",
        file: "totals.c",
        source: include_str!("totals.c"),
        build: "cc totals.c",
        run: "./a.out",
    },
];

/// Writes the suite, each case's answers, and a folder for each program.
fn set_up<'a>(bench: &Bench, file: &str, programs: impl Iterator<Item = &'a str>) {
    let mut suite = String::new();
    for case in 0..CASES {
        let turn = |turn| format!("Number {turn}: <<{case}>>\nThe total is {}.\n", case * turn);
        suite += &format!(
            "```console\n{}```\n",
            (1..=15).map(turn).collect::<String>()
        );
        fs::write(
            bench.path(&format!("{case}.in")),
            format!("{case}\n").repeat(15),
        )
        .unwrap();
    }
    fs::write(bench.path("suite.md"), suite).unwrap();
    bench.empty_folder("class");
    for (student, program) in programs.enumerate() {
        let folder = bench.empty_folder(&format!("class/student{student}"));
        fs::write(folder.join(file), program).unwrap();
    }
}

/// The floor builds each program once, as the grader does.
pub(super) fn compiled(bench: &Bench, language: &Language, students: usize) {
    set_up(
        bench,
        language.file,
        std::iter::repeat_n(language.source, students),
    );
    let half_floor = || {
        bench.on_every_core(students / 2, |student| {
            let folder = bench.empty_folder(&format!("floor{student}"));
            fs::write(folder.join(language.file), language.source).unwrap();
            let run = |line: &str, input: Stdio| {
                let words = Vec::from_iter(line.split(' '));
                let mut command = bench.command(words[0]);
                command.args(&words[1..]).current_dir(&folder).stdin(input);
                assert!(
                    command
                        .stdout(Stdio::piped())
                        .output()
                        .unwrap()
                        .status
                        .success()
                );
            };
            run(language.build, Stdio::null());
            for case in 0..CASES {
                run(
                    language.run,
                    File::open(bench.path(&format!("{case}.in")))
                        .unwrap()
                        .into(),
                );
            }
        })
    };
    let before = half_floor();
    let (seconds, peak) = bench.grade_class("suite.md", &[]);
    assert_eq!(
        bench.gradebook().matches(",20,20,graded,").count(),
        students
    );
    let (name, floor) = (language.name, before + half_floor());
    let ratio = seconds / floor;
    println!("{name:<14}{CASES:>9}{floor:>8.1} s{seconds:>8.1} s{ratio:>10.2}{peak:>12} MB");
}

/// Three correct programs, and one that sleeps for ever after its first answer.
pub(super) fn sleeper(bench: &Bench) {
    let correct = include_str!("../check/totals.py");
    let asleep = "import time\ninput('Number 1: ')\ntime.sleep(9999)";
    set_up(
        bench,
        "totals.py",
        [correct, asleep, correct, correct].into_iter(),
    );
    let (seconds, _) = bench.grade_class("suite.md", &[]);
    assert_eq!(bench.gradebook().matches(",20,20,graded,").count(), 3);
    assert_eq!(bench.gradebook().matches(",0,20,graded,").count(), 1);
    let in_full = CASES * 10;
    println!("4 students, one asleep: {seconds:.1} s, against {in_full} s of its limits in full");
}
