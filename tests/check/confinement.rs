//! What Landlock keeps from a submission. Each test also shows that it works when unconfined.

use std::net::TcpListener;
use std::os::unix::fs::symlink;
use std::os::unix::process::CommandExt;

use pretty_assertions::assert_eq;

use crate::lab::{Checked, GREETING, Lab, RUST, SH, block};
use crate::support::{PARLOUR, assert_has};

/// A lab whose program passes only if `attempt` fails. `$LAB` is the lab's folder.
fn attempting(attempt: &str) -> Lab {
    let lab = Lab::expecting("refused")
        .with("other/main.sh", SH)
        .with("report.json", "{}");
    let root = lab.path("").display().to_string();
    let script = format!("LAB='{root}'\n({attempt}) >/dev/null 2>&1 || echo refused");
    lab.with("work/main.sh", script)
}

#[test]
fn a_program_cannot_read_or_write_outside_its_copy() {
    for attempt in [
        "cat $LAB/suite.md",
        "cat $LAB/report.json",
        "cat $LAB/other/main.sh",
        "cat /proc/$PPID/environ",
        "ls $LAB/tmp",
        "touch $LAB/new",
        "echo >> $LAB/work/main.sh",
        "rm $LAB/report.json",
        "ln $LAB/suite.md here",
    ] {
        let lab = attempting(attempt);
        let confined = lab.check("work");
        assert_has(&confined.is("pass").run.stdout, "Confined by Landlock");
        let unconfined = lab.check("--no-confine work");
        assert_has(&unconfined.is("wrong-output").run.stdout, "Not confined");
    }
}

#[test]
fn private_paths_stay_unreadable_inside_a_readable_folder() {
    for (attempt, verdict) in [
        ("cat $LAB/other/main.sh", "wrong-output"),
        ("cat $LAB/suite.md", "pass"),
        ("cat $LAB/alias.md", "pass"),
        ("cat $LAB/report.json", "pass"),
        ("ls $LAB/tmp", "pass"),
    ] {
        let lab = attempting(attempt);
        symlink("suite.md", lab.path("alias.md")).unwrap();
        let run = lab.parlour("check suite.md work --allow-read . -o report.json");
        assert!(run.stdout.starts_with(verdict), "{attempt}: {run:?}");
    }
}

#[test]
fn the_suite_is_not_copied_with_the_submission_nor_reached_by_a_link() {
    let lab = Lab::new()
        .with("work/tests.md", block("main.sh"))
        .with("work/main.sh", "ls");
    symlink(lab.path("suite.md"), lab.path("work/absolute")).unwrap();
    symlink("../suite.md", lab.path("work/relative")).unwrap();
    Checked::from(lab.parlour("check work/tests.md work --format json")).is("pass");
}

#[test]
fn a_build_cannot_read_the_suite() {
    let lab = Lab::new();
    let thief = format!(
        "const _: &str = include_str!({:?});\n{RUST}",
        lab.path("suite.md")
    );
    let lab = lab.with("main.rs", thief);
    lab.check("main.rs")
        .is("build-failed")
        .says("Permission denied");
    lab.check("--no-confine main.rs").is("pass");
}

#[test]
fn a_program_cannot_use_tcp() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let source = format!(
        r#"fn main() {{
            let connected = std::net::TcpStream::connect("{}").is_ok();
            println!("{{connected}} {{}}", std::net::TcpListener::bind("127.0.0.1:0").is_ok());
        }}"#,
        server.local_addr().unwrap()
    );
    let lab = Lab::expecting("false false").with("main.rs", source);
    lab.check("main.rs").is("pass");
    lab.check("--no-confine main.rs")
        .is("wrong-output")
        .says("true true");
}

#[test]
fn each_case_has_a_fresh_copy_and_a_scrubbed_environment() {
    let script =
        "cat data; echo changed > data; echo \"[$SECRET]\"; echo ok > ~/note; cat $TMPDIR/note";
    let lab = Lab::new().with("suite.md", block("fresh\n[]\nok").repeat(3));
    let lab = lab
        .with("work/main.sh", script)
        .with("work/data", "fresh\n");
    let mut command = lab.command(PARLOUR, "check suite.md work -j1 --format json");
    Checked::from(lab.run(command.env("SECRET", "1"), "")).is("pass");
    assert_eq!(lab.read("work/data"), "fresh\n");
}

#[test]
fn a_command_runs_where_it_is_with_its_users_environment() {
    let lab = Lab::expecting("1");
    let words = "check suite.md --format json -- sh -c 'echo $SECRET | tee made'";
    let checked = Checked::from(lab.run(lab.command(PARLOUR, words).env("SECRET", "1"), ""));
    assert_has(&checked.is("pass").run.stdout, "Not confined");
    assert_eq!(lab.read("made"), "1\n");
}

#[test]
fn an_ordinary_user_gets_the_same() {
    const NOBODY: u32 = 65534;
    let lab = Lab::expecting(GREETING);
    let suite = lab.path("suite.md");
    let script =
        format!("cat {suite:?} 2>/dev/null; mkdir -p a/b; chmod 0 a; (setsid sleep 100 &)\n{SH}");
    let lab = lab.with("main.sh", script);
    lab.shell(&format!("cp '{PARLOUR}' parlour; chmod -R a+rwX ."));
    let mut command = lab.command(lab.path("parlour"), "check suite.md main.sh --format json");
    if rustix::process::geteuid().is_root() {
        // Root's own Python may be out of anyone else's reach.
        command.env("PATH", "/usr/bin:/bin");
        command.uid(NOBODY).gid(NOBODY);
    }
    assert!(
        !Checked::from(lab.run(&mut command, ""))
            .is("pass")
            .used_the_fallback()
    );
}

crate::lab::also_warm!(
    a_program_cannot_read_or_write_outside_its_copy,
    private_paths_stay_unreadable_inside_a_readable_folder,
    the_suite_is_not_copied_with_the_submission_nor_reached_by_a_link,
    each_case_has_a_fresh_copy_and_a_scrubbed_environment,
    an_ordinary_user_gets_the_same
);
