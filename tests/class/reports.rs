use std::fs;
use std::process::Command;

use pretty_assertions::assert_eq;
use rustix::process::{Pid, Signal, kill_process};

use crate::support::terminal::Terminal;
use crate::support::{assert_has, run};
use crate::{Desk, RIGHT, WRONG, columns};

const SCRIPT: &str = "<script>document.write('<hr>')</script>";

fn mixed_class() -> Desk {
    let desk = Desk::new();
    desk.put("class/=1+1.sh", WRONG);
    desk.put("class/<b>a;@b\x1b[2J/one.sh", RIGHT);
    desk.put("class/<b>a;@b\x1b[2J/two.sh", RIGHT);
    desk.put("class/right.sh", RIGHT);
    desk.put("class/script.sh", format!("{RIGHT}echo \"{SCRIPT}\"\n"));
    desk
}

#[test]
fn names_and_output_stay_text() {
    let desk = mixed_class();
    let students = columns(&desk.grade("suite.md class"), &["student"]);
    assert_eq!(students, ["<b>a;'@b␛[2J", "'=1+1", "right", "script"]);
    assert!(
        desk.read("out/grades.csv")
            .starts_with("student,score,max_score,")
    );
    for page in ["out/index.html", "out/feedback/script.html"].map(|page| desk.read(page)) {
        assert_has(&page, "&lt;script&gt;");
        assert!(!page.contains("<script") && !page.contains("<b>") && !page.contains('\x1b'));
    }
    assert_has(&desk.run("suite.md class --out out").stdout, "<b>a;@b␛[2J");
}

#[test]
#[ignore = "needs Chromium"]
fn a_browser_shows_a_script_without_running_it() {
    let desk = mixed_class();
    desk.grade("suite.md class");
    let mut browser = Command::new("chromium");
    browser.args("--headless --disable-gpu --no-first-run --disable-background-networking --disable-component-update --dump-dom".split(' '));
    browser.args(
        rustix::process::geteuid()
            .is_root()
            .then_some("--no-sandbox"),
    );
    browser.arg(format!(
        "--user-data-dir={}",
        desk.path("profile").display()
    ));
    let page = run(browser.arg(desk.path("out/index.html")), b"").stdout;
    assert_has(&page, "&lt;script&gt;document.write");
    assert_has(&page, ">=1+1</a>");
    assert!(!page.contains("<hr>") && !page.contains("<script"));
}

#[test]
fn the_report_leads_with_reviews_and_counts_the_rest() {
    let desk = mixed_class();
    desk.grade("suite.md class");
    let report = desk.read("out/index.html");
    let at = |part| {
        report
            .find(part)
            .unwrap_or_else(|| panic!("{part} is missing"))
    };
    assert!(at("Needs review: 1") < at("Scores, in per cent"));
    // The marks are 25, 100 and 0 per cent.
    assert_has(&report, "mean 41.7% · median 25%");
    assert_eq!(report.matches("height: 120px").count(), 3);
}

#[test]
fn the_report_groups_first_differences_and_shows_sources_and_copies() {
    let desk = Desk::new();
    desk.put("suite.md", "# Case A\n```console\nN: <<3>>\nsix\n```\n");
    desk.put("class/a.sh", RIGHT);
    desk.put("class/b/other name.sh", RIGHT);
    desk.put("class/c.sh", WRONG);
    desk.put("class/d.sh", "exit 3");
    desk.grade("suite.md class");
    let report = desk.read("out/index.html");
    let part = |from, to| report.split_once(from).unwrap().1.split(to).next().unwrap();
    let causes = part("Commonest mistakes", "</table>");
    assert_has(
        causes,
        "Expected <code>six</code>, but 2 printed <code>6</code>",
    );
    assert_has(causes, ">c</a></details></td><td class=\"number\">3</td>");
    assert_has(causes, "exit code 3");
    assert!(!causes.contains("Case A"));
    let copies = part("Identical submissions", "</ol>");
    assert_eq!(copies.matches("<a ").count(), 2);
    assert_has(copies, ">a</a>; <a href=\"#student-b\">b</a>");
    assert_has(part("id=\"student-c\"", "</section>"), "echo $((n * n))");
}

#[test]
fn nothing_that_is_shown_runs_after_a_hidden_case() {
    let desk = Desk::new();
    let case = |name, setting| format!("# {name}\n{setting}\n```console\nN: <<{name}>>\n```\n");
    let hidden = "<!-- parlour: hidden -->";
    let cases = [("h1", hidden), ("v1", ""), ("h2", hidden), ("v2", "")];
    desk.put(
        "suite.md",
        cases.map(|(name, setting)| case(name, setting)).concat(),
    );
    let log = desk.path("log");
    let program = "printf 'N: '; read n; [ $n = v2 ] && sleep 0.2";
    desk.put("class/a.sh", format!("{program}; echo $n >> {log:?}"));
    desk.grade("suite.md class --no-confine --jobs 4");
    assert_eq!(desk.read("log").replace(['1', '2', '\n'], ""), "vvhh");
    let report = desk.read("out/index.html");
    assert_has(&report, "Passed 4 of 4");
}

#[test]
fn only_the_instructor_sees_hidden_cases() {
    let desk = mixed_class();
    desk.grade("suite.md class");
    let (report, feedback) = (
        desk.read("out/index.html"),
        desk.read("out/feedback/1-1.html"),
    );
    for secret in ["The unseen one", "617", "1234"] {
        assert_eq!(
            (report.contains(secret), feedback.contains(secret)),
            (true, false),
            "{secret}"
        );
    }
    assert_has(&feedback, "1 / 4");
    assert_has(&feedback, "1 hidden case,");
}

#[test]
fn one_worker_or_many_give_the_same_reports() {
    let desk = mixed_class();
    let reports = |jobs| {
        desk.grade(&format!("suite.md class --fresh --jobs {jobs}"));
        ["grades.csv", "index.html", "feedback/script.html"]
            .map(|name| desk.read(&format!("out/{name}")))
    };
    assert_eq!(reports(1), reports(8));
}

#[test]
fn regrading_drops_our_stale_pages_and_nobody_elses_files() {
    let desk = mixed_class();
    desk.grade("suite.md class");
    desk.put("out/feedback/mine.html", "<p>My notes</p>");
    fs::remove_file(desk.path("class/script.sh")).unwrap();
    desk.grade("suite.md class");
    assert!(!desk.path("out/feedback/script.html").exists());
    assert!(desk.path("out/feedback/mine.html").exists());
}

#[test]
fn an_interrupted_run_leaves_the_earlier_reports_whole() {
    let desk = Desk::new();
    desk.put("class/a.sh", RIGHT);
    desk.grade("suite.md class");
    let reports = || {
        ["grades.csv", "index.html", "feedback/a.html"]
            .map(|name| desk.read(&format!("out/{name}")))
    };
    let before = reports();

    desk.put("class/a.sh", WRONG);
    desk.put("class/b.sh", "#!/bin/sh\nsleep 100\n");
    fs::create_dir(desk.path("tmp")).unwrap();
    let mut command = desk.command("suite.md class --out out --jobs 1 --sleep 100");
    let mut terminal =
        Terminal::start(command.env("TERM", "xterm").env("TMPDIR", desk.path("tmp")));
    terminal.expect("1/2 students");
    // Not INT, which a test run in the background passes on as ignored.
    kill_process(Pid::from_child(&terminal.child), Signal::TERM).unwrap();
    assert!(!terminal.finish().success());
    assert_eq!(reports(), before);
    assert_eq!(fs::read_dir(desk.path("tmp")).unwrap().count(), 0);
}
