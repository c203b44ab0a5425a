//! Stored results: what is run again, and what is kept.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use pretty_assertions::assert_eq;

use crate::support::terminal::Terminal;
use crate::support::{assert_has, assert_refused};
use crate::{Desk, RIGHT, SUITE, WRONG, listed};

const GRADE: &str = "suite.md class --no-confine";

/// Hands in a program that also notes in `log` that it ran.
fn hand_in(desk: &Desk, folder: &str, name: &str, program: &str) {
    let noting = format!("{program}echo {name} >> {:?}\n", desk.path("log"));
    desk.put(format!("{folder}/{name}.sh"), noting);
}

/// Grades, and returns the one-letter names of the students whose programs ran.
fn who_ran(desk: &Desk, words: &str) -> String {
    desk.put("log", "");
    desk.said(words);
    let mut names: Vec<char> = desk.read("log").replace('\n', "").chars().collect();
    names.sort_unstable();
    names.dedup();
    names.into_iter().collect()
}

fn graded() -> Desk {
    let desk = Desk::new();
    hand_in(&desk, "class", "a", RIGHT);
    hand_in(&desk, "class", "b", WRONG);
    assert_eq!(who_ran(&desk, GRADE), "ab");
    desk
}

#[test]
fn only_what_changed_is_run_again() {
    let desk = graded();
    let report = desk.read("out/index.html");
    assert_eq!(who_ran(&desk, GRADE), "");
    assert_eq!(desk.read("out/index.html"), report);
    hand_in(&desk, "class", "b", RIGHT);
    assert_eq!(who_ran(&desk, GRADE), "b");
    assert_eq!(desk.scores(), ["a:4", "b:4"]);
    assert_eq!(who_ran(&desk, &format!("{GRADE} --fresh")), "ab");
    desk.put("suite.md", SUITE.replace("1234", "1235"));
    assert_eq!(who_ran(&desk, GRADE), "ab");
    assert_eq!(desk.scores(), ["a:1", "b:1"]);
    for flags in ["--time 9", "--time 9 --case Two"] {
        assert_eq!(who_ran(&desk, &format!("{GRADE} {flags}")), "ab");
    }
}

#[test]
fn a_result_that_cannot_be_read_or_has_no_mark_is_made_again() {
    let desk = graded();
    let spoilers: [fn(String) -> String; 3] = [
        |text| text[..text.len() / 2].to_owned(),
        |text| text.replace(r#""format":1"#, r#""format":2"#),
        |text| text.replace(r#""sheet":{"score":"#, r#""sheet":{"score":null,"was":"#),
    ];
    for spoil in spoilers {
        for file in fs::read_dir(desk.path("out/.parlour/results")).unwrap() {
            let file = file.unwrap().path();
            desk.put(&file, spoil(fs::read_to_string(&file).unwrap()));
        }
        assert_eq!(who_ran(&desk, GRADE), "ab");
        assert_eq!(desk.scores(), ["a:4", "b:1"]);
    }
}

#[test]
fn one_student_can_be_marked_without_losing_the_others() {
    let desk = graded();
    hand_in(&desk, "class", "a", WRONG);
    hand_in(&desk, "class", "b", RIGHT);
    assert_eq!(
        who_ran(&desk, &format!("{GRADE} --student b --time 9")),
        "b"
    );
    assert_eq!(desk.scores(), ["a:4", "b:4"]);
    let run = desk.run("suite.md class --out out --student z");
    assert_refused(&run, "no student is called \"z\"");

    hand_in(&desk, "late", "c", WRONG);
    assert_eq!(who_ran(&desk, "suite.md late --no-confine"), "c");
    assert_eq!(desk.scores(), ["a:4", "b:4", "c:1"]);
    assert!(desk.path("out/feedback/a.html").exists());
    desk.said(GRADE);
    assert_eq!(desk.scores(), ["a:1", "b:4", "c:1"]);

    assert_has(&desk.said("suite.md class --fresh"), "this download: c\n");
    assert_has(&desk.read("out/grades-earlier.csv"), "\nc,1,");
}

#[test]
fn a_run_that_is_killed_halfway_resumes_to_the_same_reports() {
    let desk = Desk::new();
    let gate = desk.path("gate");
    let held = format!("{RIGHT}[ -e {gate:?} ] || sleep 100\n");
    for (name, program) in [("a", RIGHT), ("b", WRONG), ("c", &held), ("d", WRONG)] {
        hand_in(&desk, "class", name, program);
    }
    let words = format!("{GRADE} --jobs 1 --sleep 100");
    let mut command = desk.command(&format!("{words} --out out"));
    let mut terminal = Terminal::start(command.env("TERM", "xterm").env("TMPDIR", desk.path("")));
    terminal.expect("2/4 students");
    assert_refused(&desk.run("suite.md class --out out"), "another run");
    terminal.child.kill().unwrap();
    terminal.child.wait().unwrap();
    assert!(!desk.path("out/grades.csv").exists());

    desk.put("gate", "");
    assert_eq!(who_ran(&desk, &words), "cd");
    assert_eq!(desk.run(&format!("{words} --out unbroken")).code, Some(0));
    for name in ["grades.csv", "index.html", "feedback/b.html"] {
        let [resumed, unbroken] = ["out", "unbroken"].map(|out| {
            desk.read(&format!("{out}/{name}"))
                .replace("unbroken", "out")
        });
        assert_eq!(resumed, unbroken);
    }
}

#[test]
fn a_set_of_reports_that_was_half_moved_in_is_finished_first() {
    let desk = graded();
    desk.put("out/.parlour/ready/index.html", "newer");
    desk.put("out/overrides.csv", "spoilt");
    assert_refused(&desk.run("suite.md class --out out"), "headings");
    assert_eq!(desk.read("out/index.html"), "newer");
}

#[test]
fn a_run_that_stops_as_it_publishes_does_not_make_our_files_look_edited() {
    // Something in the way stops the run just before it commits, and then in the middle of the move.
    for obstacle in ["out/.parlour/ready/x/y", "out/feedback/b.html/y"] {
        let desk = graded();
        let path = desk.path(obstacle);
        let folder = path.parent().unwrap();
        desk.put("once", "");
        let once = desk.path("once");
        let obstruct = format!(
            "{RIGHT}exec 2>&-; rm {once:?} && rm -f {folder:?} && mkdir -p {path:?}; exit 0\n"
        );
        desk.put("class/b.sh", obstruct);
        let stopped = desk.run(&format!("{GRADE} --out out --jobs 1"));
        assert_has(&stopped.stderr, "cannot write the reports");
        fs::remove_dir_all(folder).unwrap();
        let said = desk.said(GRADE);
        assert!(!said.contains("edited"), "{said}");
        assert_has(&said, "  b: from 1 / 4 to 4 / 4: new work in class\n");
        assert_eq!(desk.scores(), ["a:4", "b:4"]);
    }
}

#[test]
fn what_an_unfinished_run_marked_does_not_slip_into_a_regrade_of_someone_else() {
    let desk = graded();
    let obstacle = desk.path("out/.parlour/ready/x");
    desk.put("class/b.sh", format!("{RIGHT}mkdir -p {obstacle:?}\n"));
    assert_ne!(desk.run(&format!("{GRADE} --out out")).code, Some(0));
    fs::remove_dir_all(obstacle.parent().unwrap()).unwrap();
    desk.said(&format!("{GRADE} --student a"));
    assert_eq!(desk.scores(), ["a:4", "b:1"]);
}

#[test]
fn changes_are_still_listed_after_our_own_folder_is_deleted() {
    let desk = graded();
    fs::remove_dir_all(desk.path("out/.parlour")).unwrap();
    hand_in(&desk, "class", "b", RIGHT);
    let said = desk.said(&format!("{GRADE} --student b"));
    let change = "b: from 1 / 4 to 4 / 4: marked again, with another result";
    assert_eq!(listed(&desk, &said), [change]);
    assert_eq!(desk.scores(), ["a:4", "b:4"]);
}

#[test]
fn another_assignment_in_the_same_folder_drops_the_students_of_the_first() {
    let desk = graded();
    desk.put("suite.md", SUITE.replace("Two", "Next week"));
    hand_in(&desk, "next", "a", RIGHT);
    let said = desk.said("suite.md next --no-confine");
    assert_eq!(
        listed(&desk, &said),
        ["b: from 1 / 4 to no mark: not in this download"]
    );
}

#[test]
fn a_supplied_file_that_is_renamed_or_made_executable_changes_the_suite() {
    for suite in ["lab", "lab/suite.md"] {
        let desk = Desk::new();
        let page = "# Files\n<!-- parlour: format=2 files=data -->\n```console\nfound\n```\n";
        desk.put("lab/suite.md", page);
        desk.put("lab/data/old", "");
        desk.put("class/a.sh", "#!/bin/sh\n[ -f data/new ] && echo found\n");
        desk.put("class/b.sh", "#!/bin/sh\n[ -x data/new ] && echo found\n");
        let scores = || {
            desk.said(&format!("{suite} class"));
            desk.scores()
        };
        assert_eq!(scores(), ["a:0", "b:0"]);
        let new = desk.path("lab/data/new");
        fs::rename(desk.path("lab/data/old"), &new).unwrap();
        assert_eq!(scores(), ["a:1", "b:0"]);
        fs::set_permissions(new, fs::Permissions::from_mode(0o755)).unwrap();
        assert_eq!(scores(), ["a:1", "b:1"]);
    }
}
