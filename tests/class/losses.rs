//! What the reports say about lost marks.

use pretty_assertions::assert_eq;

use crate::support::assert_has;
use crate::{Desk, RIGHT, WRONG, columns};

/// Seven cases share 80 points for results, and the last four are hidden.
fn labelled_suite() -> String {
    let case = |n: u32| {
        let hidden = if n > 5 {
            "<!-- parlour: hidden -->"
        } else {
            ""
        };
        format!(
            "## Case {n}\n{hidden}\n```console\nGive me a number: <<{n}>>\nTwice that is {}\n```\n",
            n * 2
        )
    };
    let cases: String = (3..10).map(case).collect();
    format!("# Doubling\n\n<!-- parlour: format=2 all wording=20 -->\n\n{cases}")
}

/// A program for that suite. It is wrong for the numbers that match a shell pattern.
fn doubler(prompt: &str, wrong_for: &str) -> String {
    format!(
        "#!/bin/sh\nprintf '{prompt}: '\nread n\ncase $n in {wrong_for}) n=50;; esac\n\
         echo Twice that is $((n * 2))\n"
    )
}

#[test]
fn the_reason_gives_the_largest_loss_first() {
    let desk = Desk::new();
    desk.put("suite.md", labelled_suite());
    desk.put("class/a.sh", "#!/bin/sh\nif then\n");
    desk.put("class/b.sh", doubler("Type", "*"));
    desk.put("class/c.sh", doubler("Type", "none"));
    desk.put("class/d.sh", doubler("Give me a number", "3"));
    let leading = |rows: &[crate::Row]| {
        let first = |reason: &String| reason.split("; ").next().unwrap().to_owned();
        Vec::from_iter(columns(rows, &["reason"]).iter().map(first))
    };
    let reasons = leading(&desk.grade("suite.md class"));
    assert_eq!(reasons[0], "results: crashed in 7 of 7 cases");
    assert_eq!(reasons[1], "results: wrong-output in 7 of 7 cases");
    assert!(reasons[2].starts_with("wording: "), "{reasons:?}");
    assert_eq!(reasons[3], "results: wrong-output in 1 of 7 cases");

    // When the results are worth 1, the wording is the larger loss.
    let rows = desk.grade("suite.md class --wording-weight 99");
    assert!(leading(&rows)[1].starts_with("wording: "), "{rows:?}");
}

#[test]
fn of_two_ways_to_fail_the_costlier_comes_first() {
    let desk = Desk::new();
    // It crashes in the case that is worth 1, and is wrong in the one that is worth 3.
    let program = RIGHT.replace("echo", "[ $n = 2 ] && exit 3\necho 1");
    desk.put("class/a.sh", program);
    assert_eq!(
        columns(&desk.grade("suite.md class"), &["reason"]),
        ["wrong-output in 1 of 2 cases, crashed in 1 of 2 cases"]
    );
}

/// The lines of a student's page that account for their score.
fn account(desk: &Desk, name: &str) -> Vec<String> {
    let page = desk.read(&format!("out/feedback/{name}.html"));
    let (_, list) = page.split_once("class=\"account\"").unwrap_or_default();
    let items = list.split("</ul>").next().unwrap().split("<li>").skip(1);
    Vec::from_iter(items.map(|item| item.trim().replace("</li>", "")))
}

#[test]
fn feedback_accounts_for_every_lost_mark() {
    let desk = Desk::new();
    desk.put("suite.md", labelled_suite());
    desk.put("class/a_1_11_a.sh", doubler("Give me a number", "9"));
    desk.put(
        "class/b_LATE_2_12_a.sh",
        doubler("Give me a number", "[34789]"),
    );
    desk.put("class/c_LATE_3_13_a.sh", doubler("Type", "[36]"));
    desk.put("class/d_4_14_a.sh", doubler("Give me a number", "none"));
    desk.put("class/e_5_15_a.txt", "");
    desk.put("class/f_6_16_a.ipynb", "{}");
    desk.put("out/overrides.csv", "student,score,adjust\nb,,2\nf,70,\n");
    let rows = desk.grade("suite.md class --late-penalty 10");
    // Each of the seven cases is worth 80 / 7.
    assert_eq!(account(&desk, "a"), ["1 of 4 hidden cases failed: -11.43"]);
    assert_eq!(
        account(&desk, "b"),
        [
            "2 of 3 visible cases failed: -22.86",
            "3 of 4 hidden cases failed: -34.28",
            "Adjusted by hand: +2",
            "Late: 10% off 44.86: -4.486",
        ]
    );
    for row in rows {
        let points = |line: &String| line.rsplit(' ').next().unwrap().parse::<f64>().unwrap();
        let sum: f64 = account(&desk, &row["student"]).iter().map(points).sum();
        let score: f64 = row["score"].parse().unwrap();
        assert!((100.0 + sum - score).abs() < 1e-6, "{sum} in {row:?}");
    }
    assert_has(
        &desk.read("out/feedback/a.html"),
        "<h2>Doubling: 88.57 / 100</h2>",
    );
}

#[test]
fn hidden_cases_can_be_released_to_one_student_or_to_all() {
    let desk = Desk::new();
    desk.put("class/a.sh", WRONG);
    desk.put("class/b.sh", WRONG);
    for (flags, expected) in [
        ("", [false, false]),
        (" --student a --show-hidden", [true, false]),
        (" --show-hidden", [true, true]),
        (" --student a", [true, true]),
        ("", [false, false]),
    ] {
        let said = desk.said(&format!("suite.md class{flags}"));
        assert!(flags.is_empty() || said.contains("not run again"), "{said}");
        let pages = ["a", "b"].map(|name| desk.read(&format!("out/feedback/{name}.html")));
        for secret in ["The unseen one", "617", "1234"] {
            assert_eq!(pages.each_ref().map(|it| it.contains(secret)), expected);
        }
    }
}

#[test]
fn a_hidden_case_never_gives_the_report_its_title() {
    let desk = Desk::new();
    let secret = "# Secret\n<!-- parlour: hidden -->\n```console\nN: <<2>>\n4\n```\n";
    desk.put("suite.md", secret);
    desk.put("class/a.sh", RIGHT);
    desk.said("suite.md class");
    assert_has(
        &desk.read("out/feedback/a.html"),
        "<h2>suite.md: 1 / 1</h2>",
    );
}
