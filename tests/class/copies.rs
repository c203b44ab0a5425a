//! `submissions/NAME/` in the report folder.

use std::fs;
use std::process::Command;

use pretty_assertions::assert_eq;

use crate::support::{PARLOUR, assert_has, assert_refused, project, run, run_once};
use crate::{Desk, RIGHT, WRONG, zip};

/// The words of the first command after `label` on a page, without `parlour`.
fn command_on(page: &str, label: &str) -> Vec<String> {
    let (_, rest) = page.split_once(label).unwrap();
    let line = rest.split(['<', '\n']).next().unwrap();
    let words = shlex::split(&line.replace("&#x27;", "'").replace("&#x2f;", "/")).unwrap();
    assert_eq!(words[0], "parlour");
    words[1..].to_vec()
}

#[test]
fn the_command_in_the_report_repeats_the_failure_as_printed() {
    let desk = Desk::new();
    let work = zip(&[("hw/run.sh", ". ./part.txt"), ("hw/part.txt", WRONG)]);
    desk.put("class.zip", zip(&[("leeann_101_1_work.zip", work)]));
    desk.said("suite.md class.zip");
    assert_eq!(desk.read("out/submissions/leeann/hw/part.txt"), WRONG);
    let words = command_on(&desk.read("out/index.html"), "To repeat: ");
    let repeated = run(
        Command::new(PARLOUR).args(words).current_dir(desk.path("")),
        b"",
    );
    assert_eq!(repeated.code, Some(1), "{repeated:?}");
    assert_has(&repeated.stdout, "actual: 380689");
}

#[test]
#[ignore = "needs Python"]
fn so_does_the_command_that_replays_a_mistake() {
    let desk = Desk::new();
    let program = fs::read(project("examples/class/synthetic-skips-a-hole.py")).unwrap();
    desk.put("class.zip", zip(&[("leeann_101_1_game.py", program)]));
    let graded = run_once(&mut desk.command("mancala class.zip --out out"), b"");
    assert_eq!(graded.code, Some(0));
    let report = desk.read("out/index.html");
    assert_has(&report, "<h1>Class report: Mancala</h1>");
    let mut replay = Command::new(PARLOUR);
    replay.args(command_on(&report, "To replay: "));
    let replayed = run_once(replay.current_dir(desk.path("")), b"");
    assert_eq!(replayed.code, Some(1), "{replayed:?}");
    let own = command_on(&desk.read("out/feedback/leeann.html"), "To replay: ");
    assert_eq!(own.last().unwrap(), "./game.py");
}

#[test]
fn a_copy_changes_only_with_the_work() {
    let desk = Desk::new();
    for name in ["a/old.sh", "b/b.sh", "c/c.sh", "Con/c.sh"] {
        desk.put(format!("class/{name}"), WRONG);
    }
    desk.put("class/d.zip", "PK");
    assert_has(&desk.said("suite.md class"), "copy is incomplete: d\n");
    assert_eq!(desk.read("out/submissions/d/d.zip"), "PK");
    // Windows keeps `con` for a device.
    assert_eq!(desk.read("out/submissions/con_2/c.sh"), WRONG);

    desk.put("out/submissions/b/untouched", "");
    desk.put("out/submissions/starter/mine.sh", "");
    fs::rename(desk.path("class/a/old.sh"), desk.path("class/a/new.sh")).unwrap();
    fs::remove_dir_all(desk.path("class/c")).unwrap();
    desk.said("suite.md class --time 9");
    let exists = |name| desk.path(format!("out/submissions/{name}")).exists();
    let names = [
        "a/new.sh",
        "b/untouched",
        "starter/mine.sh",
        "a/old.sh",
        "c",
    ];
    assert_eq!(names.map(exists), [true, true, true, false, false]);
    desk.said("suite.md class --fresh");
    assert_eq!(["b/b.sh", "b/untouched"].map(exists), [true, false]);
    assert_refused(
        &desk.run("suite.md out/submissions --out out"),
        "change the class",
    );
}

#[test]
fn a_copy_that_was_edited_is_never_marked() {
    let desk = Desk::new();
    desk.put("class/a.sh", WRONG);
    desk.put("late/b.sh", WRONG);
    desk.said("suite.md class");
    desk.put("out/submissions/a/a.sh", RIGHT);
    desk.put("suite.md", desk.read("suite.md") + "\nMore prose.\n");
    assert_has(&desk.said("suite.md late"), "earlier suite or release: 1\n");
    assert_eq!(desk.scores(), ["a:1", "b:1"]);
}

#[test]
fn an_instructors_own_submissions_folder_is_left_alone() {
    let desk = Desk::new();
    desk.put("out/submissions/a/a.sh", RIGHT);
    desk.put("out/submissions/b.sh", WRONG);
    for _ in 0..2 {
        assert_has(
            &desk.said("suite.md out/submissions"),
            "copies are in submissions-2",
        );
        assert_eq!(desk.scores(), ["a:4", "b:1"]);
    }
    assert_eq!(
        fs::read_dir(desk.path("out/submissions")).unwrap().count(),
        2
    );
    assert_eq!(desk.read("out/submissions-2/b/b.sh"), WRONG);
}

#[test]
fn a_students_own_pages_never_join_a_suite_that_holds_the_reports() {
    for out in ["lab/report", "lab"] {
        let desk = Desk::new();
        desk.put("lab/suite.md", desk.read("suite.md"));
        desk.put("class/a/a.sh", RIGHT);
        desk.put(
            "class/a/README.md",
            "# Mine\n```console\nN: <<1>>\n7\n```\n",
        );
        desk.put("class/b.sh", RIGHT);
        for _ in 0..2 {
            assert_eq!(desk.run(&format!("lab class --out {out}")).code, Some(0));
            assert_has(&desk.read(&format!("{out}/grades.csv")), "\nb,4,4,");
        }
    }
}

/// Runs the command as the manual gives it.
#[test]
#[ignore = "needs copydetect, from PyPI"]
fn copydetect_finds_a_disguised_copy_among_them() {
    let desk = Desk::new();
    let read = |path| fs::read_to_string(project(path)).unwrap();
    let original = read("examples/class/synthetic-correct.py");
    let disguised = format!("# All my own work.\n{}", original.replace("board", "table"));
    let other = read("examples/assignments/guessing/solution.py");
    let class = [
        ("leeann_1_11_game.py", original.into_bytes()),
        ("poecy_2_12_game.py", other.into_bytes()),
        ("raybob_3_13_work.zip", zip(&[("hw/mine.py", disguised)])),
    ];
    desk.put("class.zip", zip(&class));
    let mut grade = desk.command("suite.md class.zip --out report");
    assert_eq!(run_once(&mut grade, b"").code, Some(0));

    let mut manual = include_str!("../../docs/classes.md").lines();
    let line = manual.find(|line| line.starts_with("copydetect ")).unwrap();
    let mut shell = Command::new("sh");
    let detected = run_once(shell.args(["-c", line]).current_dir(desk.path("")), b"");
    assert_eq!(detected.code, Some(0), "{detected:?}");
    let page = desk.read("similarity.html");
    let (_, matches) = page.split_once("Matched Code").unwrap();
    assert_has(matches, "submissions/leeann/game.py");
    assert_has(matches, "submissions/raybob/hw/mine.py");
    assert!(!matches.contains("poecy"));
}
