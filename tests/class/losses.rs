//! What the reports say about lost marks.

use pretty_assertions::assert_eq;

use crate::{Desk, RIGHT, columns};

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
