//! `check --watch`.

use std::fs;

use crate::lab::{Lab, SH};
use crate::support::terminal::Terminal;
use crate::support::{PARLOUR, assert_has, assert_refused};

const WAITING: &str = "Waiting for you to save.";

#[test]
fn it_checks_again_however_the_work_is_saved() {
    for target in ["work", "work/main.sh", "-- sh work/main.sh"] {
        let lab = Lab::new().with("work/main.sh", "echo Hello");
        let (program, draft) = (lab.path("work/main.sh"), lab.path("work/.draft"));
        let words = format!("check suite.md --watch -o work/report.txt {target}");
        let mut terminal = Terminal::start(&mut lab.command(PARLOUR, &words));
        assert_has(&terminal.expect(WAITING), "Score: 0 / 1");

        fs::write(&draft, SH).unwrap();
        fs::rename(&draft, &program).unwrap();
        assert_has(&terminal.expect(WAITING), "Score: 1 / 1");

        // Had its own report or a swap file set it off, the next report would be a pass again.
        fs::write(lab.path("work/.main.sh.swp"), "typing").unwrap();
        std::thread::sleep(std::time::Duration::from_millis(700));
        fs::write(&program, SH.replace("Hello", "Hullo")).unwrap();
        assert_has(&terminal.expect(WAITING), "Hullo");
    }
}

#[test]
fn it_outlasts_a_submission_that_cannot_be_checked() {
    let lab = Lab::new().with("work/notes.txt", "to do");
    let mut terminal = Terminal::start(&mut lab.command(PARLOUR, "check suite.md work --watch"));
    assert_has(&terminal.expect(WAITING), "has no program");
    fs::write(lab.path("work/main.sh"), SH).unwrap();
    assert_has(&terminal.expect(WAITING), "Score: 1 / 1");
}

#[test]
fn it_needs_a_file_to_watch() {
    let refusal = Lab::new().parlour("check suite.md --watch -- true");
    assert_refused(&refusal, "--watch needs a submission");
}
