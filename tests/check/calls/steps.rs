//! Steps, hints and known mistakes, in every report.

use pretty_assertions::assert_eq;
use serde_json::json;

use super::example;
use crate::lab::Lab;
use crate::support::{assert_has, assert_refused};

const PAGE: &str = r#"# Doubling

<!-- parlour: format=3 all -->

## Small numbers

<!-- parlour: all step=small -->

### Three

<!-- parlour: points=2 hint="Twice means times 2." -->
```console
Number: <<3>>
6
```

<!-- parlour: mistake="It squares the number" -->
```console
Number: <<3>>
9
```

<!-- parlour: all step=negative -->

## Below zero

```console
Number: <<-0>>
0
```

### The secret

<!-- parlour: hidden hint="Mind the sign." -->
```console
Number: <<-4>>
-8
```

<!-- parlour: mistake="It drops the sign" -->
```console
Number: <<-4>>
8
```
"#;

fn lab() -> Lab {
    let program = |result: &str| format!("printf 'Number: '; read n; echo $(({result}))");
    (Lab::new().with("suite.md", PAGE))
        .with("right.sh", program("n * 2"))
        .with("square.sh", program("n * n"))
        .with("sign.sh", program("n < 0 ? -2 * n : 2 * n"))
}

#[test]
fn a_step_is_worth_its_cases_points() {
    let lab = lab();
    let right = lab.check("right.sh");
    assert_eq!(right.is("pass").json["mistakes"], json!([]));
    let steps = json!([
        {"id": "small", "status": "done", "score": 2, "max_score": 2, "lesson": "Small numbers"},
        {"id": "negative", "status": "done", "score": 2, "max_score": 2, "lesson": "Below zero"},
    ]);
    assert_eq!(right.json["steps"], steps);

    assert_eq!(
        lab.check("--step small sign.sh").is("pass").json["max_score"],
        2
    );
    assert_eq!(lab.check("--step negative sign.sh").run.code, Some(1));
    assert_refused(
        &lab.parlour("check suite.md right.sh --step large"),
        r#"suite.md has no step "large"; its steps are small (suite.md:13), negative (suite.md:28)"#,
    );
}

#[test]
fn a_mistake_is_named_only_when_the_run_matches_it() {
    let lab = lab();
    let screen = lab.parlour("check suite.md square.sh").stdout;
    for part in [
        "Doubling: 0 of 2 steps done",
        "next    small      It squares the number.",
        "Hint: Twice means times 2.",
        "start at \"Small numbers\"",
    ] {
        assert_has(&screen, part);
    }
    assert!(screen.lines().count() < 24);
    let mistakes = &lab.check("square.sh").json["mistakes"];
    assert_eq!(mistakes[0]["id"], "it-squares-the-number");
    assert_eq!(
        (&mistakes[0]["step"], &mistakes[0]["answers"]),
        (&json!("small"), &json!(["3"]))
    );
    assert_eq!(mistakes[1], json!(null));

    let lab = lab.with("other.sh", "printf 'Number: '; read n; echo 7");
    assert_eq!(
        lab.check("other.sh").says("Hint: Twice").json["mistakes"],
        json!([])
    );
}

#[test]
fn a_mistake_may_stop_asking_before_its_case_does() {
    let page = "<!-- parlour: format=3 all -->\n\
        ```console\nDie: <<7>>\nDie: <<6>>\nYou threw 6\n```\n\
        <!-- parlour: mistake=\"It takes a 7\" -->\n\
        ```console\nDie: <<7>>\nYou threw 7\n```\n";
    let program = "printf 'Die: '; read n; echo You threw $n";
    let lab = Lab::new().with("suite.md", page).with("die.sh", program);
    assert_eq!(
        lab.check("die.sh").json["mistakes"][0]["id"],
        "it-takes-a-7"
    );
}

#[test]
fn a_hidden_case_hides_its_hint_and_its_mistake() {
    let lab = lab();
    for flags in ["", "--verbose", "--format junit"] {
        let report = lab
            .parlour(&format!("check suite.md sign.sh {flags}"))
            .stdout;
        assert_has(&report, "A hidden case fails.");
        for secret in ["secret", "the sign", "expected: -8"] {
            assert!(!report.contains(secret), "{report}");
        }
    }
    let gradescope = lab
        .parlour("check suite.md sign.sh --format gradescope")
        .stdout;
    assert!(!gradescope.contains("drops the sign") && !gradescope.contains("steps done"));
    assert_has(
        &lab.parlour("check suite.md sign.sh --show-hidden").stdout,
        "It drops the sign",
    );
    assert_eq!(lab.check("sign.sh").json["mistakes"][0]["hidden"], true);
}

#[test]
#[ignore = "needs Python"]
fn a_class_report_has_the_steps_and_the_mistakes() {
    let lab = example("fares");
    let (solution, starter) = (lab.read("solution.py"), lab.read("fares.py"));
    let lab = (lab.with("class/ada/fares.py", &solution))
        .with("class/bo/fares-1.py", solution.replace("< 16", "<= 16"))
        .with("class/cy/fares.py", solution.replace("min(", "max("))
        .with("class/di/fares.py", starter);
    assert_eq!(
        lab.parlour("grade suite.md class --out report").code,
        Some(0)
    );
    let grades = lab.read("report/grades.csv");
    let mut table = csv::Reader::from_reader(grades.trim_start_matches('\u{FEFF}').as_bytes());
    let headers = table.headers().unwrap().clone();
    let rows = Vec::from_iter(table.records().map(Result::unwrap));
    let column = |name: &str| {
        let index = headers.iter().position(|header| header == name).unwrap();
        Vec::from_iter(rows.iter().map(|row| &row[index]))
    };
    assert_eq!(column("score"), ["11", "10", "9", "0"]);
    assert_eq!(column("step_group"), ["3", "3", "1", "0"]);
    assert_eq!(
        column("mistakes"),
        [
            "",
            "16-is-charged-as-a-child",
            "the-dearest-ticket-is-the-free-one",
            ""
        ]
    );
    assert_has(
        &lab.read("report/index.html"),
        "The dearest ticket is the free one",
    );
}
