//! Which blocks are cases, and what is said of a page that is wrong.

use pretty_assertions::assert_eq;

use crate::lab::{GREETING, Lab, SH, block};
use crate::support::{assert_has, assert_refused};

const CALLS: &str = "```pycon\n>>> f(1)\n2\n```\n";
const NEWEST: &str = "<!-- parlour: format=3 all -->\n";

#[test]
fn in_formats_1_and_2_calls_stay_prose() {
    for format in ["", "<!-- parlour: format=2 all -->\n"] {
        // The comment passes over the calls to the dialogue, as it always has.
        let page = format!(
            "{format}<!-- parlour: points=3 -->\n{CALLS}```jshell\nnonsense\n```\n{}",
            block(GREETING)
        );
        let checked = Lab::new().with("suite.md", page).try_sh(SH);
        assert_eq!(checked.is("pass").json["max_score"], 3);
        assert_eq!(
            checked
                .run
                .stderr
                .matches("<!-- parlour: format=3 all -->")
                .count(),
            2
        );
    }
    let pairs = (Lab::new().with("pairs/README.md", CALLS))
        .with("pairs/a.in", "")
        .with("pairs/a.out", "hi\n")
        .with("main.sh", "echo hi");
    assert_has(
        &pairs.parlour("check pairs main.sh").stdout,
        "1 of 1 case passed",
    );
}

#[test]
fn a_page_that_is_wrong_names_its_line() {
    let mistake = "<!-- parlour: mistake=Oops -->\n";
    let dialogue = block("A: <<1>>");
    for (page, cause) in [
        (
            format!("{mistake}{CALLS}"),
            "2: a mistake goes below the case",
        ),
        (
            format!("{CALLS}{mistake}{}", CALLS.replace("f(1)", "f(2)")),
            "8: a mistake must have the same calls as its case, at line 3",
        ),
        (
            format!("{CALLS}{mistake}{dialogue}"),
            "8: a mistake must have the same calls",
        ),
        (
            format!("{dialogue}{mistake}{}", block("A: <<2>>")),
            "7: a mistake must have the same answers",
        ),
        (
            format!("{CALLS}{mistake}"),
            "6: a mistake needs a block below",
        ),
        (
            format!("{CALLS}<!-- parlour: mistake=a points=2 -->\n{CALLS}"),
            "6: a mistake has the settings of its case",
        ),
        (
            format!("<!-- parlour: step='two words' -->\n{CALLS}"),
            "2: step must be one word",
        ),
        (
            format!("<!-- parlour: starter=a.py -->\n{CALLS}"),
            "2: wording and starter hold for the whole suite",
        ),
        (
            format!("<!-- parlour: run=./a -->\n{CALLS}"),
            "2: build and run are for a console block",
        ),
        (
            format!("<!-- parlour: format=2 hint=a -->\n{dialogue}"),
            "2: hint needs format=3",
        ),
        (
            format!("<!-- parlour: format=2 run=./a -->\n{dialogue}"),
            "2: run needs format=3 for one case",
        ),
        (
            "```pycon\nf(1)\n```".to_owned(),
            "3: this pycon block has no call",
        ),
        (
            "```pycon\n>>> 1\n1\n>>>f(1)\n```".to_owned(),
            "5: write a plain space after >>>",
        ),
        (
            "```pycon\n>>> f()\nTraceback (most recent call last):\n```".to_owned(),
            "4: a traceback must end",
        ),
        (
            "```pycon\n>>> f()\nA: <STILL WAITING>\n```".to_owned(),
            "4: a call must end",
        ),
        (
            "```jshell\njshell> f()\n|  Error:\n```".to_owned(),
            "4: a call that does not compile",
        ),
    ] {
        let lab = Lab::new().with("suite.md", format!("{NEWEST}{page}"));
        assert_refused(
            &lab.parlour("check suite.md -- true"),
            &format!("suite.md:{cause}"),
        );
    }
}

#[test]
fn calls_in_a_block_with_another_label_get_a_warning() {
    let page = format!(
        "{NEWEST}{}{}{}",
        CALLS.replace("pycon", "python"),
        CALLS.replace("pycon", "text"),
        block(GREETING)
    );
    let warnings = Lab::new().with("suite.md", page).try_sh(SH).run.stderr;
    assert_has(
        &warnings,
        "suite.md:2: this block is not a case, as it does not open with ```pycon",
    );
    assert_eq!(warnings.lines().count(), 1);
}

#[test]
#[ignore = "needs Python"]
fn a_call_that_does_not_parse_names_its_line() {
    let page = "# Only calls\n```pycon\n>>> 1\n1\n>>> for n in [1]:\n...     f(n))\n```\n";
    let lab = Lab::new()
        .with("suite.md", page)
        .with("f.py", "def f(n): pass");
    for command in ["check", "refresh"] {
        let run = lab.parlour(&format!("{command} suite.md f.py"));
        assert_refused(&run, "suite.md:6: this call does not parse");
    }
}

#[test]
#[ignore = "needs a C compiler"]
fn a_driver_that_does_not_build_fails_only_its_own_case() {
    let case = |name: &str, output: &str| {
        let settings = format!(r#"files={name}.c build="cc {name}.c maths.c -o try" run=./try"#);
        format!("<!-- parlour: {settings} -->\n{}", block(output))
    };
    let driver = |name: &str| {
        format!(
            "#include <stdio.h>\nint {name}(int);\nint main(void) {{ printf(\"%d\\n\", {name}(3)); }}"
        )
    };
    let page = [
        NEWEST,
        &case("twice", "6"),
        &case("square", "9"),
        &block("Hello"),
    ]
    .concat();
    let library = "int twice(int n) { return 2 * n; }";
    let lab = (Lab::new().with("suite.md", page))
        .with("twice.c", driver("twice"))
        .with("square.c", driver("square"))
        .with("early/maths.c", library)
        .with("later/maths.c", library)
        .with(
            "later/main.c",
            "#include <stdio.h>\nint main(void) { puts(\"Hello\"); }",
        );
    for (work, last) in [("early", "build-failed"), ("later", "pass")] {
        let cases = lab.check(work).json["cases"].clone();
        let verdicts = [0, 1, 2].map(|index| cases[index]["verdict"].clone());
        assert_eq!(verdicts, ["pass", "build-failed", last]);
    }
}
