//! A crash or an endless loop names the student's own line and function.

use crate::lab::{Checked, Lab};
use crate::programs::folder;
use crate::support::assert_has;

/// `body` is on line 3, in `work`.
fn python(body: &str, flags: &str) -> Checked {
    let main = format!("import random, time\ndef work(n):\n    {body}\ndef step(): pass\nwork(0)");
    folder(&[("game.py", &main)]).check(&format!("work {flags}"))
}

/// `body` is on line 3, in `work`.
fn java(body: &str, flags: &str) -> Checked {
    let main = format!(
        "public class Main {{\n  static void work(int n) {{\n    {body}\n  }}\n  \
         public static void main(String[] a) {{ work(0); }}\n}}"
    );
    folder(&[("Main.java", &main)]).check(&format!("work {flags}"))
}

#[test]
#[ignore = "needs Python"]
fn a_python_crash_has_its_place_and_a_plain_sentence() {
    for (body, sentence) in [
        ("step() + 1", "a function ended without `return`"),
        ("m", "misspelt"),
        ("m += 1", "before it has given it a value"),
        ("[1][1]", "Positions start at 0"),
        ("random.choice([])", "Positions start at 0"),
        ("{}[n]", "no such key"),
        ("'#' + n", "Text and numbers do not mix"),
        ("n < '1'", "Text and numbers do not mix"),
        ("range(n / 2)", "whole number"),
        ("int('a')", "not a number"),
        ("1 / n", "is 0 here"),
        ("step(n)", "as many values"),
        ("[].push(n)", "after the dot"),
        ("work(n)", "keeps calling itself"),
    ] {
        (python(body, "").is("crashed"))
            .says("The error is at game.py:3 in work.")
            .says(sentence);
    }
    python("if n", "")
        .is("crashed")
        .says("at game.py:3.")
        .says("missing `:`");
}

#[test]
#[ignore = "needs Java"]
fn a_java_crash_has_its_place_and_a_plain_sentence() {
    for (body, sentence) in [
        ("String s = null; s.length();", "is `null`"),
        ("\"a\".charAt(1);", "Positions start at 0"),
        (
            "new java.util.Scanner(\"a\").nextInt();",
            "asked for a number",
        ),
    ] {
        (java(body, "").is("crashed"))
            .says("The error is at Main.java:3 in work.")
            .says(sentence);
    }
}

#[test]
#[ignore = "needs Python"]
fn a_long_traceback_keeps_its_heading_its_error_and_whole_calls() {
    let calls = (0..9).map(|n| format!("def f{n}():\n    return f{}() + 1\n", n + 1));
    let main = String::from_iter(calls) + "def f9():\n    import json; json.loads('')\nf0()";
    let checked = folder(&[("game.py", &main)]).check("work");
    (checked.says(
        "Traceback (most recent call last):\n      ...\n      File \"game.py\", line 16, in f7\n",
    ))
    .says("JSONDecodeError")
    .says("The error is at game.py:20 in f9.");
    assert!(!checked.message().contains("decoder.py"));
}

#[test]
#[ignore = "needs Python 2 and 3"]
fn an_endless_python_loop_is_named_by_its_first_line() {
    for (body, flags) in [
        ("while n < 1:\n        step()\n        n *= 2", ""),
        (
            "while n < 1:\n        for _ in range(9999): step()",
            "--python 2",
        ),
        (
            "while True:\n        try: random.random()\n        except: pass",
            "",
        ),
        ("while n < 1:\n        time.sleep(0.1)", "--sleep 0.5"),
    ] {
        python(body, &format!("--time 0.5 {flags}"))
            .says("It was in the loop at game.py:3 in work.");
    }
    // With a short time limit, it would be a race between that and the limit on output.
    python("while n < 1:\n        print('Try again')", "--time 30")
        .says("It was in the loop at game.py:3 in work.");
    // Nearly all of the time goes to a loop that does end.
    let main = "def count(n):\n    while n: n -= 1\nwhile True:\n    count(9999)";
    folder(&[("game.py", main)])
        .check("work --time 0.5")
        .says("in the loop at game.py:3.");
    python("time.sleep(99)", "--sleep 0.5").says("It was at game.py:3 in work.");
}

#[test]
#[ignore = "needs Java"]
fn an_endless_java_loop_is_named_by_its_first_line() {
    for body in [
        "while (n < 1) {\n      n *= 2;\n    }",
        "for (int i = 0; i < 1; n++) {\n      System.out.println(i);\n    }",
    ] {
        java(body, "--time 1").says("It was in the loop at Main.java:3 in work.");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_games_suite_names_the_place_too() {
    for (body, place) in [
        ("None + 1", "The error is at game.py:2 in sow."),
        ("while True: pass", "in the loop at game.py:2 in sow."),
    ] {
        let lab = Lab::new().with("game.py", format!("def sow():\n    {body}\nsow()"));
        assert_has(
            &lab.parlour("check pica-centro game.py --time 0.2 --verbose")
                .stdout,
            place,
        );
    }
}
