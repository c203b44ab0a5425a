//! `pycon` cases, on the oldest and the newest Python, each started both warm and cold.

use super::{Row, assert_rows, check_with, page};
use crate::lab::{Checked, Lab};
use crate::support::assert_has;

const PYTHONS: [&str; 2] = ["python3.9", "python3.15"];

const PRICE: &str = "def price(age):\n    return 5 if age < 16 else 9\n";
const PRICE_IS_RIGHT: Row = ("", ">>> price(16)\n9", "pass", "");

/// Checks some files against some rows on each Python, and returns the last report.
#[track_caller]
fn holds(files: &[(&str, &str)], rows: &[Row]) -> Checked {
    let lab = Lab::new().with("suite.md", page("pycon", rows));
    let lab = (files.iter()).fold(lab, |lab, (name, text)| {
        lab.with(&format!("work/{name}"), text)
    });
    let [_, newest] = PYTHONS.map(|python| {
        let checked = check_with(python, &lab, "work");
        assert_rows(&checked, rows);
        checked
    });
    newest
}

#[test]
#[ignore = "needs python3.9 and python3.15"]
fn what_a_file_does_as_it_is_loaded_makes_no_difference() {
    for rest in [
        "print('Welcome')\nif __name__ == '__main__':\n    raise SystemExit(input())",
        "print(price(int(input('Age: '))))",
        "while True:\n    try:\n        price(int(input('Age: ')))\n    except:\n        pass",
        "import sys\nfor line in sys.stdin:\n    price = None",
        "print(price(3))\nexit()",
    ] {
        let checked = holds(
            &[("fares.py", &format!("{PRICE}{rest}\n"))],
            &[PRICE_IS_RIGHT],
        );
        assert_eq!(checked.json["notes"].as_array().unwrap().len(), 1, "{rest}");
    }
}

#[test]
#[ignore = "needs python3.9 and python3.15"]
fn a_file_is_used_as_far_as_it_loads() {
    let late = "def late():\n    return 1\n";
    let lacks = |why| [PRICE_IS_RIGHT, ("", ">>> late()\n1", "crashed", why)];
    let asks = format!("{PRICE}input()\n{late}");
    holds(
        &[("fares.py", &asks)],
        &lacks("at fares.py:3, where the program asks for input"),
    );
    let crashes = format!("{PRICE}1 / 0\n{late}");
    let why = "Loading stopped at fares.py:3, with ZeroDivisionError";
    assert_has(
        &holds(&[("fares.py", &crashes)], &lacks(why)).json["notes"].to_string(),
        why,
    );
}

#[test]
#[ignore = "needs python3.9 and python3.15"]
fn a_file_that_does_not_parse_fails_every_call_with_its_line() {
    let raises = ">>> price(1)\nTraceback (most recent call last):\nSyntaxError: x";
    let rows =
        [">>> price(16)\n9", ">>> 1\n1", raises].map(|lines| ("", lines, "crashed", "fares.py:3"));
    for slip in ["def broken(:", "print 'Python 2'"] {
        holds(&[("fares.py", &format!("{PRICE}{slip}\n"))], &rows);
    }
}

#[test]
#[ignore = "needs python3.9 and python3.15"]
fn what_this_machine_lacks_is_no_zero() {
    let source = format!("{PRICE}def plot():\n    import absent_package\n");
    let lacks = "needs the Python module absent_package";
    holds(
        &[("fares.py", &source)],
        &[
            PRICE_IS_RIGHT,
            ("", ">>> plot()", "needs-review", lacks),
            (
                "",
                ">>> import absent_package\n>>> price(absent_package.age)\n9",
                "needs-review",
                lacks,
            ),
        ],
    );
    let at_the_top = format!("import absent_package\n{PRICE}");
    holds(
        &[("fares.py", &at_the_top)],
        &[("", PRICE_IS_RIGHT.1, "needs-review", lacks)],
    );
    holds(
        &[("fares.sh", "echo 9")],
        &[("", PRICE_IS_RIGHT.1, "needs-review", "Python 3")],
    );
}

#[test]
#[ignore = "needs python3.9 and python3.15"]
fn a_missing_name_fails_only_its_own_cases() {
    let source = format!("{PRICE}def totl(ages): pass\nclass Card:\n    def pya(self): pass\n");
    let any_exception = ">>> total([])\nTraceback (most recent call last):\nException: x";
    holds(
        &[("fares.py", &source)],
        &[
            PRICE_IS_RIGHT,
            ("", ">>> total([])\n0", "crashed", "does not define total."),
            (
                "",
                ">>> from fares import total",
                "crashed",
                "does define is totl.",
            ),
            (
                "",
                ">>> import fares\n>>> fares.total([])\n0",
                "crashed",
                "does define is totl.",
            ),
            ("", ">>> Card().pay()", "crashed", "does define is pya."),
            ("", any_exception, "crashed", "does not define total."),
        ],
    );
}

#[test]
#[ignore = "needs python3.9 and python3.15"]
fn an_import_chooses_the_file_even_if_it_was_renamed() {
    let rows = [
        (
            "",
            ">>> from fares import price\n>>> price(16)\n9",
            "pass",
            "",
        ),
        ("", ">>> import fares as f\n>>> f.price(3)\n5", "pass", ""),
        PRICE_IS_RIGHT,
    ];
    for name in ["fares-1.py", "smith_1234_Fares (2).py", "solution.py"] {
        holds(&[(name, PRICE)], &rows);
    }
    let other = "def price(age):\n    return 0\nprint(price(1))";
    holds(
        &[("fares.py", PRICE), ("draft.py", other), ("json.py", "")],
        &rows,
    );
    let main = "import fares\nprint(fares.price(int(input())))";
    holds(&[("fares.py", PRICE), ("main.py", main)], &[PRICE_IS_RIGHT]);
}

const FUNCTIONS: &str = r#"import collections, os, sys
def same(value):
    return value
def show(value):
    print(value)
def noisy(value):
    print("debugging")
    return value
def ask():
    return int(input("Age: ")) + 1
def fail(error):
    helper(error)
def helper(error):
    raise error
def forget(value):
    value + 1
def add(items):
    items.append(0)
def count():
    global calls
    calls += 1
def spin():
    while True: pass
class Always:
    def __eq__(self, other): return True
class AlwaysInt(int):
    def __eq__(self, other): return True
class Point:
    def __repr__(self): return "Point(1, 2)"
class Pair:
    def __repr__(self): return "(1, 2)"
class TooYoung(ValueError): pass
calls = 0
list = [1]
"#;

#[test]
#[ignore = "needs python3.9 and python3.15"]
fn a_literal_is_a_value_that_must_be_returned() {
    let wrong = "wrong-output";
    let checked = holds(
        &[("work.py", FUNCTIONS)],
        &[
            (
                "",
                ">>> same({'a': 1, 'b': {2, 3}})\n{\"b\": {3, 2}, 'a': 1}",
                "pass",
                "",
            ),
            (
                "",
                ">>> same(2.0)\n2\n>>> same([2])\n[2.0]\n>>> same(None)\nNone",
                "pass",
                "",
            ),
            (
                "",
                ">>> same(0.1 + 0.2)\n0.3\n>>> same(0.1 + 0.2 - 0.3)\n0",
                "pass",
                "",
            ),
            (
                "",
                ">>> same(collections.Counter('aab'))\n{'a': 2, 'b': 1}",
                "pass",
                "",
            ),
            ("", ">>> same([[1, 2], [3]])\n[[1, 2],\n [3]]", "pass", ""),
            (
                "",
                ">>> same('é😀\\n\"')\n'é😀\\n\"'\n>>> Pair()\n(1, 2)",
                "pass",
                "",
            ),
            (
                "",
                ">>> list(same('ab'))\n['a', 'b']\n>>> count()\n>>> calls\n1",
                "pass",
                "",
            ),
            ("tolerance=0.01", ">>> same([1 / 3])\n[0.33]", "pass", ""),
            (
                "tolerance=0.01",
                ">>> same(0.35)\n0.33",
                wrong,
                "expected: 0.33\n      actual: 0.35",
            ),
            (
                "",
                ">>> same(0.3001)\n0.3",
                wrong,
                "Look at work.py:2 in same.",
            ),
            ("", ">>> same(12345678.91)\n12345678.92", wrong, ""),
            ("", ">>> same(1e18)\n1000000000000000001", wrong, ""),
            ("", ">>> same([2, 1])\n[1, 2]", wrong, ""),
            ("", ">>> same({1: 2, 3: 4})\n{1: 4, 3: 2}", wrong, ""),
            (
                "",
                ">>> same((1, 2))\n[1, 2]",
                wrong,
                "That is a tuple, and should be a list.",
            ),
            ("", ">>> same(1)\nTrue", wrong, "should be a bool"),
            ("", ">>> same(True)\n1", wrong, "should be a number"),
            ("", ">>> same('True')\nTrue", wrong, "That is a string"),
            ("", ">>> Always()\n9", wrong, ""),
            ("", ">>> AlwaysInt(3)\n9", wrong, "actual: 3"),
            ("", ">>> show(9)\n9", wrong, "prints, and should return"),
            (
                "",
                ">>> show('Hi')\n'Hi'",
                wrong,
                "prints, and should return",
            ),
            (
                "",
                ">>> forget(same(8))\n9",
                wrong,
                "without `return` gives None.\nLook at work.py:15 in forget",
            ),
            (
                "",
                ">>> items = []\n>>> add(items)\n>>> items\n[1]",
                wrong,
                "work.py:17 in add",
            ),
            ("", ">>> noisy(9)\n9", "pass", ""),
            ("", ">>> x = noisy(9)\n>>> x\n9", "pass", ""),
        ],
    );
    assert_has(
        &checked.json["notes"].to_string(),
        r#"noisy(9) also prints \"debugging\""#,
    );
}

#[test]
#[ignore = "needs python3.9 and python3.15"]
fn anything_else_is_text_an_exception_or_a_dialogue() {
    let wrong = "wrong-output";
    let raises =
        |call| format!(">>> {call}\nTraceback (most recent call last):\n  ...\nValueError: words");
    let raising = [
        "fail(ValueError('x'))",
        "fail(TooYoung())",
        "fail(KeyError(1))",
        "same(1)",
    ]
    .map(raises);
    holds(
        &[("work.py", FUNCTIONS)],
        &[
            (
                "",
                ">>> Point()\nPoint(1, 2)\n>>> noisy(Point())\nPoint(<ANY>)",
                "pass",
                "",
            ),
            (
                "",
                ">>> Point()\nPoint(1, 3)",
                wrong,
                "work.py:29 in __repr__",
            ),
            (
                "",
                ">>> Always()\n<__main__.Always object at 0x7f00>",
                "pass",
                "",
            ),
            (
                "",
                ">>> noisy(3)\ndebugging\n3\n>>> print(same(3))\n3",
                "pass",
                "",
            ),
            (
                "",
                ">>> for n in (1, 2):\n...     show(n)\n1\n2",
                "pass",
                "",
            ),
            ("", ">>> show(1)", wrong, "This line should not be here."),
            ("", ">>> same(1)", wrong, "returns a value, and should not"),
            (
                "",
                ">>> show('Hi  THERE')\nhi there",
                wrong,
                "prints the wrong text",
            ),
            ("match=loose", ">>> show('Hi  THERE')\nhi there", "pass", ""),
            (
                "",
                ">>> same('Hi there')\nHi there",
                wrong,
                "returns, and should print",
            ),
            ("", ">>> show(3)\n<LITERAL>3", "pass", ""),
            (
                "",
                ">>> same(3)\n<LITERAL>3",
                wrong,
                "returns, and should print",
            ),
            ("", &raising[0], "pass", ""),
            ("", &raising[1], "pass", ""),
            (
                "",
                &raising[2],
                "crashed",
                "raises KeyError, and should raise ValueError",
            ),
            ("", &raising[3], wrong, "should raise ValueError"),
            (
                "",
                ">>> fail(KeyError(1))\n9",
                "crashed",
                "Look at work.py:14 in helper.",
            ),
            ("", ">>> same()\n9", "crashed", "Look at work.py:2 in same."),
            (
                "",
                ">>> ask()\nAge: <<4>>\n5\n>>> ask()\nAge: <<6>>\n7.0",
                "pass",
                "",
            ),
            ("", ">>> ask()\nYears: <<4>>\n5", wrong, "expected: Years:"),
            ("", ">>> ask()\nAge: <<4>>\n4", wrong, "actual: 5"),
            ("", ">>> ask()\n5", "extra-input", "work.py:10 in ask"),
            (
                "",
                ">>> same(5)\nAge: <<4>>\n5",
                "ended-early",
                "should ask",
            ),
            (
                "",
                ">>> same(sys.stdin.read())\n<<a>>\n<END OF INPUT>\n'a\\n'",
                "pass",
                "",
            ),
            (
                "",
                ">>> same(os._exit(0))\n1",
                "ended-early",
                "ends the whole program",
            ),
            (
                "seed=7",
                ">>> import random\n>>> random.randrange(100)\n41",
                "pass",
                "",
            ),
        ],
    );
}

#[test]
#[ignore = "needs python3.9 and python3.15"]
fn a_call_that_runs_out_of_time_shows_its_line() {
    let rows = [(
        "time=0.5",
        ">>> same(1)\n1\n>>> spin()\n1",
        "timeout",
        "work.py:23 in spin",
    )];
    holds(&[("work.py", FUNCTIONS)], &rows).says(">>> spin()");
}

#[test]
#[ignore = "needs python3.9 and python3.15"]
fn a_program_has_its_calls_but_not_what_they_should_give() {
    // It looks through its files, its environment and every string that Python holds.
    let source = r#"import gc, os, sys
def found(*halves):
    texts = [str(os.environ), str(sys.argv)]
    texts += [open(name, errors="replace").read() for name in os.listdir() if os.path.isfile(name)]
    gc.unfreeze()
    texts += [text for text in gc.get_referents(*gc.get_objects()) if isinstance(text, str)]
    return any(halves[0] in text and text.partition(halves[0])[2].startswith(halves[1]) for text in texts)
"#;
    let secret = ">>> 'sesame'.upper()\n'SESAME'";
    let rows = [
        (
            "",
            &*format!(">>> found('SES', 'AME')\nFalse\n{secret}"),
            "pass",
            "",
        ),
        (
            "",
            &*format!(">>> found('ses', 'ame')\nTrue\n{secret}"),
            "pass",
            "",
        ),
    ];
    holds(&[("work.py", source)], &rows);
}

#[test]
#[ignore = "needs Python"]
fn calls_have_files_and_work_through_a_command() {
    let source = "def copy():\n    open('out.txt', 'w').write(open('in.txt').read())\n";
    let writes = "\n<!-- parlour: writes=out.txt -->\n```text\nhello\n```\n";
    let rows = [("files=in.txt", ">>> copy()", "pass", "")];
    let lab = (Lab::new().with("suite.md", page("pycon", &rows) + writes))
        .with("in.txt", "hello\n")
        .with("work.py", source)
        .with("idle.py", "def copy(): pass");
    lab.check("work.py").is("pass");
    lab.check("-- python3 work.py").is("pass");
    (lab.check("idle.py").is("wrong-output")).says("did not leave the file out.txt");
}
