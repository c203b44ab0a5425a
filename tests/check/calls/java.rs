//! `jshell` cases.

use std::process::Command;

use pretty_assertions::assert_eq;

use super::{Row, assert_rows, check_with, example, page};
use crate::lab::Lab;
use crate::support::{self, assert_has, assert_refused};

const FARES: &str = r#"import java.util.*;
public class Fares {
    static final int ADULT = 9;
    static int price(int age) {
        return age < 16 ? 5 : ADULT;
    }
    static void show(int age) {
        System.out.println(price(age));
    }
    static int noisy(int value) {
        System.out.println("debugging");
        return value;
    }
    static int first(int[] ages) {
        return ages[0];
    }
    static int ask() {
        System.out.print("Age: ");
        return new Scanner(System.in).nextInt() + 1;
    }
    static void spin() {
        while (true) { }
    }
    static int totl() { return 0; }
    public static void main(String[] args) {
        throw new IllegalStateException("main was run");
    }
}
class Card {
    int balance;
    Card(int balance) {
        if (balance < 0) throw new NumberFormatException("negative");
        this.balance = balance;
    }
    void add(int amount) { balance += amount; }
}
"#;

const ROWS: [Row; 22] = [
    (
        "",
        "jshell> price(16)\n$1 ==> 9\njshell> Fares.price(3);\nx ==> 5",
        "pass",
        "",
    ),
    (
        "",
        "jshell> int price = price(3)\njshell> price + ADULT // both\n$2 ==> 14",
        "pass",
        "",
    ),
    (
        "",
        "jshell> var c = new Card(1)\njshell> c.add(2)\njshell> c.balance\n$3 ==> 3",
        "pass",
        "",
    ),
    (
        "",
        "jshell> var x = 1\njshell> var x = \"a\"\njshell> x += 2\njshell> x\nx ==> \"a2\"",
        "pass",
        "",
    ),
    (
        "",
        "jshell> price(3)\n$1 ==> 5\njshell> $1 * 2\n$2 ==> 10",
        "pass",
        "",
    ),
    (
        "",
        "jshell> for (int age : List.of(3, 30))\n   ...> show(age);\n5\n9",
        "pass",
        "",
    ),
    (
        "",
        "jshell> class P { int n = price(3); }\njshell> var p = new P()\njshell> p.n\n$3 ==> 5",
        "pass",
        "",
    ),
    (
        "",
        "jshell> var c = new Card(-1)\n|  Exception java.lang.IllegalArgumentException\njshell> c\nc ==> null",
        "pass",
        "",
    ),
    (
        "",
        "jshell> var n = noisy(2)\njshell> noisy(2)\n$1 ==> 2\njshell> noisy(2)\ndebugging\n$2 ==> 2",
        "pass",
        "",
    ),
    ("", "jshell> ask()\nAge: <<4>>\n$1 ==> 5", "pass", ""),
    (
        "tolerance=0.01",
        "jshell> price(3) / 3.0\n$1 ==> 1.67",
        "pass",
        "",
    ),
    (
        "",
        "jshell> price(16)\n$1 ==> 5",
        "wrong-output",
        "actual: 9\nLook at Fares.java:4 in price.",
    ),
    (
        "",
        "jshell> int p = price(16)\np ==> 5",
        "wrong-output",
        "actual: 9",
    ),
    ("", "jshell> price(16)\n$1 ==> 9.0", "wrong-output", ""),
    (
        "",
        "jshell> show(16)\n$1 ==> 9",
        "wrong-output",
        "prints, and should return",
    ),
    (
        "",
        "jshell> price(16)\n9",
        "wrong-output",
        "returns, and should print",
    ),
    (
        "",
        "jshell> var c = new Card(1)\njshell> c.add(2)\njshell> c.balance\n$3 ==> 4",
        "wrong-output",
        "Fares.java:35 in add",
    ),
    (
        "",
        "jshell> first(new int[0])\n$1 ==> 0",
        "crashed",
        "Look at Fares.java:15 in first.",
    ),
    (
        "",
        "jshell> price(3)\n$1 ==> 5\njshell> total()\n$2 ==> 0",
        "build-failed",
        "does define is totl.",
    ),
    (
        "",
        "jshell> var p = new Purse(2)\njshell> p.left()\n$2 ==> 2",
        "build-failed",
        "does not define Purse.",
    ),
    (
        "",
        "jshell> price(\"3\")\n$1 ==> 5",
        "build-failed",
        "Look at Fares.java:4 in price.",
    ),
    (
        "time=1",
        "jshell> spin()",
        "timeout",
        "Fares.java:22 in spin",
    ),
];

#[test]
#[ignore = "needs Java"]
fn each_kind_of_call_is_judged() {
    let lab = Lab::new().with("suite.md", page("jshell", &ROWS));
    let checked = lab.with("Fares.java", FARES).check("Fares.java");
    assert_rows(&checked, &ROWS);
    assert_has(&checked.json["notes"].to_string(), "noisy(2) also prints");
}

#[test]
#[ignore = "needs java25"]
fn a_package_and_a_second_main_make_no_difference_on_the_newest_java() {
    let rows = &ROWS[..10];
    let other = "package shop; class Demo { public static void main(String[] args) { } }";
    let lab = (Lab::new().with("suite.md", page("jshell", rows)))
        .with("work/shop/Fares.java", format!("package shop; {FARES}"))
        .with("work/shop/Demo.java", other);
    assert_rows(&check_with("java25", &lab, "work"), rows);
}

/// The expected values here are jshell's own.
#[test]
#[ignore = "needs Java"]
fn values_are_shown_as_jshell_shows_them() {
    let calls = [
        r#""a\"b'\\\t\n\001""#,
        r"'\''",
        "new int[0]",
        "new int[][] {{1, 2}, {}, null}",
        r#"new String[] {"a", null}"#,
        "new char[] {'a'}",
        r#"List.of("a", 'b', 1.5f)"#,
        "1e21 + 1L",
        "(Object) null",
    ];
    let lab = Lab::new().with("Main.java", "class Main { }");
    let home = format!(
        "-J-Djava.util.prefs.userRoot={}",
        lab.path("prefs").display()
    );
    let script = format!("/set feedback normal\n{}\n/exit\n", calls.join("\n"));
    let said = support::run(
        Command::new("jshell").args([&home, "-s"]),
        script.as_bytes(),
    )
    .stdout;
    let values = said
        .lines()
        .filter_map(|line| Some(line.split_once(" ==> ")?.1));
    let values = Vec::from_iter(values);
    assert_eq!(values.len(), calls.len(), "{said}");
    let session = calls
        .iter()
        .zip(values)
        .map(|(call, value)| format!("jshell> {call}\n$ ==> {value}\n"));
    let page = format!(
        "<!-- parlour: match=exact -->\n```jshell\n{}```\n",
        String::from_iter(session)
    );
    lab.with("suite.md", page).check("Main.java").is("pass");
}

#[test]
#[ignore = "needs Java"]
fn a_call_that_does_not_parse_names_its_line() {
    let lab = example("purse").with(
        "suite.md",
        "```jshell\njshell> 1\n$1 ==> 1\njshell> f(1\n```",
    );
    assert_refused(
        &lab.parlour("check suite.md solution"),
        "suite.md:4: this call does not parse",
    );
}

#[test]
#[ignore = "needs Java"]
fn refresh_fills_in_the_example_from_its_calls_alone() {
    let lab = example("purse");
    let whole = lab.read("suite.md");
    let is_result = |line: &&str| line.contains(" ==> ") || line.starts_with("|  ");
    let bare: String = whole
        .split_inclusive('\n')
        .filter(|line| !is_result(line))
        .collect();
    let lab = lab.with("suite.md", bare);
    assert_eq!(lab.parlour("refresh suite.md solution").stderr, "");
    assert_eq!(lab.read("suite.md"), whole);
}
