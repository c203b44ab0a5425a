//! The commands other than a plain `check`.

use std::fs::{self, File};

use pretty_assertions::assert_eq;

use crate::lab::{GREETING, Lab, PYTHON, eventually, is_windows};
use crate::support::{assert_has, project};

#[test]
fn a_game_is_played_byte_for_byte() {
    let exact = |ending| fs::read_to_string(project(&format!("tests/exact/mancala-win.{ending}")));
    let typed = exact("stdin").unwrap().replace('\n', "\r\n");
    let played = Lab::new().run("play mancala", &typed);
    assert_eq!(played.stdout, exact("stdout").unwrap());
}

#[test]
#[ignore = "needs Python"]
fn a_case_is_recorded_refreshed_and_handed_out() {
    let lab = Lab::new().with("main.py", PYTHON);
    let recorded = lab.run("record suite.md main.py --name Greets", "Zoë\r\n4\r\n");
    assert_eq!(recorded.code, Some(0), "{recorded:?}");
    assert_has(&lab.read("suite.md"), GREETING);

    let lab = lab.with("main.py", PYTHON.replace("Hello", "Salut"));
    lab.succeed("refresh suite.md main.py");
    assert_has(&lab.read("suite.md"), &GREETING.replace("Hello", "Salut"));

    lab.succeed("handout suite.md --out copy");
    lab.succeed("check copy main.py");
}

#[test]
#[ignore = "needs Python"]
fn a_command_of_ones_own_is_checked() {
    let python = if is_windows() { "python" } else { "python3" };
    let lab = Lab::expecting(GREETING).with("main.py", PYTHON);
    lab.expect("pass", &format!("-- {python} main.py"));
    let build = format!("{python} -m py_compile main.py");
    lab.expect(
        "pass",
        &format!("--build '{build}' --run '{python} main.py' main.py"),
    );
}

#[test]
#[ignore = "needs Python"]
fn watch_checks_again_after_a_save() {
    let lab = Lab::expecting(GREETING).with("work/main.py", PYTHON.replace("+ 1", "+ 2"));
    let mut command = lab.command("check suite.md work --watch");
    command.stdout(File::create(lab.path("said")).unwrap());
    let mut watching = command.spawn().unwrap();
    let has_failed = eventually(|| lab.read("said").contains("wrong-output"));
    let lab = lab.with("work/main.py", PYTHON);
    let has_passed = eventually(|| lab.read("said").contains("1 / 1"));
    watching.kill().unwrap();
    watching.wait().unwrap();
    assert!(has_failed && has_passed, "{}", lab.read("said"));
    assert!(!lab.read("said").contains("confined"), "nothing is amiss");
}

/// The Microsoft Store's stand-in for Python only prints some advice, and fails with this code.
#[test]
#[cfg(target_os = "linux")]
fn a_python_that_only_fails_counts_as_missing() {
    use std::os::unix::fs::PermissionsExt;

    let lab = Lab::expecting(GREETING).with("main.py", PYTHON);
    let lab =
        (lab.with("stub/python.bat", "@exit /b 9009")).with("stub/python", "#!/bin/sh\nexit 49");
    fs::set_permissions(lab.path("stub/python"), fs::Permissions::from_mode(0o755)).unwrap();
    let mut command = lab.command("check suite.md main.py");
    command.env(
        if is_windows() { "WINEPATH" } else { "PATH" },
        lab.full_name("stub"),
    );
    let run = crate::support::run_once(&mut command, b"");
    crate::support::assert_refused(&run, "no working \"python3\"");
}
