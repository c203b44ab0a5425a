//! A program for a newer Python or Java needs review on an older one, and passes on its own.

use std::{env, fs};

use crate::lab::{Checked, Lab};
use crate::programs::{assert_review, folder};
use crate::support::PARLOUR;

/// Checks `work`, with the installation of a tool such as `python3.14` first on the `PATH`.
#[track_caller]
fn check_with(tool: &str, lab: &Lab) -> Checked {
    let real = fs::canonicalize(which::which(tool).unwrap()).unwrap();
    let path = format!(
        "{}:{}",
        real.parent().unwrap().display(),
        env::var("PATH").unwrap()
    );
    let mut command = lab.command(PARLOUR, "check suite.md work --format json");
    Checked::from(lab.run(command.env("PATH", path), ""))
}

#[test]
#[ignore = "needs python3.9 and python3.14"]
fn a_program_for_a_newer_python_names_its_version() {
    for (version, source) in [
        ("3.10", "match 1:\n    case 1: pass"),
        ("3.10", "from itertools import pairwise"),
        ("3.10", "list(zip('a', 'b', strict=True))"),
        ("3.11", "from typing import Self"),
        ("3.11", "try: pass\nexcept* ValueError: pass"),
        ("3.12", "from typing import override"),
        ("3.12", "import itertools\nitertools.batched('ab', 1)"),
        ("3.12", "(4).is_integer()"),
        ("3.12", "type Board = list[int]"),
        ("3.12", "def first[T](items: list[T]) -> T: return items[0]"),
        ("3.12", "class Stack[T]:\n    pass"),
        ("3.12", "d = {'a': 1}\nf'{d['a']}'"),
        ("3.13", "from copy import replace"),
        (
            "3.14",
            "class Num:\n    def twice(self) -> Num: return self",
        ),
        ("3.14", "class Node:\n    rest: list[Node] = []"),
        (
            "3.14",
            "def f(\n    board: Board,\n): pass\nclass Board: pass",
        ),
        ("3.14", "def f(n: 'A' | None): pass"),
        ("3.14", "try: pass\nexcept ValueError, TypeError: pass"),
        ("3.14", "name = t'{1}'"),
    ] {
        let lab = folder(&[("main.py", &format!("{source}\nprint('Hi')"))]);
        assert_review(
            &check_with("python3.9", &lab),
            &format!("Python {version} or later"),
        );
        check_with("python3.14", &lab).is("pass");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_slip_that_looks_like_newer_python_is_still_a_crash() {
    for source in [
        "from typing import overide",
        "def f(n: int = absent): pass",
        "def f(n): return absent\nf(1)",
        "if 1: absent",
        "if 0: pass\nelse: absent",
        "d = {'a': absent}",
        "size: int = absent",
        "def f[n]: pass",
        "type Board = list[int",
        "'a' | 1",
    ] {
        folder(&[("main.py", &format!("{source}\nprint('Hi')"))])
            .check("work")
            .is("crashed");
    }
}

#[test]
#[ignore = "needs Java 17, and javac25"]
fn a_program_for_a_newer_java_names_its_version() {
    let hi = "System.out.println(\"Hi\");";
    let classic = |body: &str| {
        format!("public class Main {{ public static void main(String[] a) {{ {body} }} }}")
    };
    let compact =
        "public record Word(String text) {}\nvoid main() { IO.println(new Word(\"Hi\").text()); }";
    for (version, name, source) in [
        (
            25,
            "Main.java",
            format!("public class Main {{ void main() {{ {hi} }} }}"),
        ),
        (
            25,
            "Main.java",
            format!("class Main {{ static void main(String[] a) {{ {hi} }} }}"),
        ),
        (25, "Main.java", compact.to_owned()),
        (25, "Main (1).java", compact.to_owned()),
        (25, "Main.java", classic("IO.println(\"Hi\");")),
        (22, "Main.java", classic(&format!("int _ = 1; {hi}"))),
        (
            21,
            "Main.java",
            classic("System.out.println(java.util.List.of(\"Hi\").getFirst());"),
        ),
        (
            21,
            "Main.java",
            classic(&format!(
                "switch ((Object) a) {{ case String s -> {{}} default -> {{ {hi} }} }}"
            )),
        ),
    ] {
        let lab = folder(&[(name, &source)]);
        assert_review(
            &check_with("javac", &lab),
            &format!("Java {version} or later"),
        );
        check_with("javac25", &lab).is("pass");
    }
    for (source, verdict) in [
        ("class Main { } } void main() { }", "build-failed"),
        ("class Main { void main() { oops } }", "build-failed"),
        (
            "class Main { public static void main(String a) { } }",
            "crashed",
        ),
    ] {
        folder(&[("Main.java", source)]).check("work").is(verdict);
    }
}
