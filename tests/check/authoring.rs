//! `record` and `refresh`.

use pretty_assertions::assert_eq;

use crate::lab::{Checked, GREETING, Lab, SH, block};
use crate::support::terminal::Terminal;
use crate::support::{PARLOUR, Run, assert_has, assert_refused};

/// An assignment that is none of ours.
const GUESSING: &str = r#"echo 'I am thinking of a number.'
while printf 'Guess: ' && read guess && [ "$guess" -ne "${1:-7}" ]; do
    if [ "$guess" -lt "${1:-7}" ]; then echo Higher; else echo Lower; fi
done
printf '\033[32mCorrect!\033[0m\n'
"#;

pub(crate) fn record(lab: &Lab, words: &str, typed: &str) -> Run {
    lab.run(&mut lab.command(PARLOUR, &format!("record {words}")), typed)
}

#[test]
fn a_new_assignment_is_recorded_and_checked() {
    let lab = Lab::new()
        .with("good.sh", GUESSING)
        .with("bad.sh", GUESSING.replace("-lt", "-gt"));
    let run = record(
        &lab,
        "guess.md --name 'Low *then* high' -- sh good.sh",
        "3\r\n9\n7\n",
    );
    assert_has(&run.stdout, "Guess: 3\nHigher\n");
    record(&lab, "guess.md good.sh --args 2 --points 3 --hidden", "2\n");
    record(&lab, "guess.md good.sh", "<STILL WAITING>\n");
    let page = r#"## Low \*then\* high

```console
I am thinking of a number.
Guess: <<3>>
Higher
Guess: <<9>>
Lower
Guess: <<7>>
Correct!

```

## Case 2

<!-- parlour: points=3 hidden args="2" -->

```console
I am thinking of a number.
Guess: <<2>>
Correct!

```

## Case 3

```console
I am thinking of a number.
Guess: <STILL WAITING>

```
"#;
    assert_eq!(lab.read("guess.md"), page);
    let check =
        |program| Checked::from(lab.parlour(&format!("check guess.md {program} --format json")));
    assert_eq!(check("good.sh").is("pass").json["score"], 5);
    assert_eq!(check("bad.sh").says("expected: Higher").json["score"], 4);
}

#[test]
fn a_person_records_at_a_terminal() {
    let lab = Lab::new().with("main.sh", SH);
    let mut terminal = Terminal::start(&mut lab.command(PARLOUR, "record new.md main.sh"));
    terminal.expect("Name: ");
    terminal.send("a<<b\n").expect("type another");
    terminal.send("Ann\n").expect("Age: ");
    terminal.send("\x04").expect("recorded");
    assert!(terminal.finish().success());
    assert_has(
        &lab.read("new.md"),
        "Name: <<Ann>>\nHello, Ann!\nAge: <STILL WAITING>\n",
    );
}

#[test]
fn output_that_looks_like_marks_survives_recording() {
    let script = "echo '$ ls'; echo '```'; echo 'a <<b>>'; clear; echo '<STILL WAITING>'; printf '> '; read a; printf end";
    let lab = Lab::new().with("main.sh", script);
    assert_eq!(
        record(&lab, "suite.md main.sh --name Odd --match exact", " x \n").code,
        Some(0)
    );
    lab.check("main.sh --case Odd").is("pass");
}

#[test]
fn a_failed_recording_changes_nothing() {
    let lab = Lab::new();
    let before = lab.read("suite.md");
    for (script, typed, cause) in [
        ("echo oops; kill -SEGV $$", "", "was ended by"),
        ("printf \"\\377\"", "", "not UTF-8"),
        ("read a", "<<\n", "cannot hold"),
        ("true", "", "printed nothing"),
    ] {
        let run = record(&lab, &format!("suite.md -- sh -c '{script}'"), typed);
        assert_has(&run.stderr, cause);
        assert_eq!((run.code, lab.read("suite.md")), (Some(1), before.clone()));
    }
    let lab = lab.with("open.md", "```text\n").with("main.sh", SH);
    assert_refused(&record(&lab, "open.md main.sh", ""), "never closed");
    assert_refused(
        &record(&lab, "absent/new.md main.sh", ""),
        "folder does not exist",
    );
    assert_refused(
        &record(&lab, "suite.md main.sh --points=-1", ""),
        "points must be",
    );
    assert_refused(&record(&lab, "main.sh -- sh main.sh", ""), ".md");
}

const PAGE: &str = "\
# Prose *stays*

<!-- parlour: points=2 -->
```console,ignore
$ run me
Name: <<Bo>>
Hi Bo
Age: <STILL WAITING>

```

1. So does a list:

   ~~~console
   <<Cy>>
   <<9>>
   ~~~

```console
Name: <<Ann>>

Hello, Ann!
Age: <STILL WAITING>
```
The end.
";

fn refreshed_page() -> String {
    let listed =
        "```console\n   Name: <<Cy>>\n   Hello, Cy!\n   Age: <<9>>\n   Next year: 10\n\n   ```";
    PAGE.replace("Hi Bo", "Hello, Bo!")
        .replace("~~~console\n   <<Cy>>\n   <<9>>\n   ~~~", listed)
}

#[test]
fn refresh_rewrites_only_the_output_of_failing_cases() {
    let lab = Lab::new()
        .with("suite.md", PAGE)
        .with("main.sh", format!("{SH}printf Bye; read a"));
    let dry = lab.parlour("refresh suite.md main.sh --dry-run");
    assert_has(&dry.stdout, "-Hi Bo\n+Hello, Bo!\n");
    assert_eq!((dry.code, lab.read("suite.md")), (Some(1), PAGE.to_owned()));

    assert_has(
        &lab.parlour("refresh suite.md main.sh").stdout,
        "Cases rewritten: 2 of 3.",
    );
    assert_eq!(lab.read("suite.md"), refreshed_page());
    lab.check("main.sh").is("pass");
    assert_eq!(
        lab.parlour("refresh suite.md --dry-run -- sh main.sh").code,
        Some(0)
    );
}

#[test]
fn refresh_keeps_the_way_that_a_file_was_saved() {
    let utf16 = |page: &str| -> Vec<u8> {
        let page = format!("\u{FEFF}{}", page.replace('\n', "\r\n"));
        page.encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    let lab = Lab::new().with("suite.md", utf16(PAGE)).with("main.sh", SH);
    lab.parlour("refresh suite.md main.sh");
    assert_eq!(
        std::fs::read(lab.path("suite.md")).unwrap(),
        utf16(&refreshed_page())
    );
}

#[test]
fn a_solution_that_does_not_fit_one_case_changes_no_file() {
    for (dialogue, cause) in [
        (
            format!("{GREETING}\n<<more>>"),
            "ended after 2 of the case's 3 answers",
        ),
        ("<<Ann>>\n<<1 +>>".to_owned(), "exit code"),
        ("Name:".to_owned(), "wants more answers"),
    ] {
        let lab = Lab::new()
            .with("all/a.md", PAGE)
            .with("all/b.md", block(&dialogue));
        let lab = lab.with("main.sh", SH);
        let run = lab.parlour("refresh all main.sh");
        assert_has(&run.stderr, "all/b.md:2");
        assert_has(&run.stderr, cause);
        assert_eq!((run.code, lab.read("all/a.md")), (Some(1), PAGE.to_owned()));
    }
}
