//! `refresh`, `record`, `handout` and `new`, on pages of calls.

use pretty_assertions::assert_eq;

use super::example;
use crate::lab::{Checked, Lab};
use crate::support::{PARLOUR, assert_has, assert_refused};

const SOLUTION: &str = r#"def same(value):
    return value
def show(value):
    print(value)
def ask():
    return int(input("Age: ")) + 1
if __name__ == "__main__":
    print(ask())
"#;

const FILLED: &str = r#"# Calls

- In a list:

  ```pycon
  >>> same({'b': 1, 'a': 2})
  {'a': 2.0, 'b': 1}
  >>> x = same('text')
  >>> x
  'text'

  >>> show(3)
  <LITERAL>3
  >>> show('a\n\n>>> b')
  a
  <BLANKLINE>
  <LITERAL>>>> b
  >>> show('Today is Monday\nnew')
  Today is <ANY>
  new
  >>> ask()
  Age: <<4>>
  5
  >>> same(1 // 0 if False else int('x'))
  Traceback (most recent call last):
    ...
  ValueError: invalid literal for int() with base 10: 'x'
  ```
"#;

#[test]
#[ignore = "needs Python"]
fn refresh_fills_in_calls_and_keeps_what_is_right() {
    let bare = (FILLED
        .replace("  'text'\n", "")
        .replace("  <LITERAL>3\n", ""))
    .replace("  a\n  <BLANKLINE>\n  <LITERAL>>>> b\n", "")
    .replace("  new\n", "  old\n")
    .replace("Age: <<4>>\n  5", "<<4>>");
    let bare = format!("{}```\n", bare.split("Traceback").next().unwrap());
    let lab = Lab::new()
        .with("suite.md", bare)
        .with("solution.py", SOLUTION);
    assert_eq!(lab.parlour("refresh suite.md solution.py").stderr, "");
    assert_eq!(lab.read("suite.md"), FILLED);
    assert_has(
        &lab.parlour("refresh suite.md solution.py").stdout,
        "rewritten: 0 of 1",
    );

    // A dialogue would turn the calls of a page with no format into prose.
    lab.run(
        &mut lab.command(PARLOUR, "record suite.md solution.py"),
        "4\n",
    );
    assert_eq!(lab.check("solution.py").is("pass").json["score"], 2);
}

#[test]
#[ignore = "needs Python"]
fn refresh_never_writes_down_a_missing_function() {
    let page = "```pycon\n>>> same(1)\n>>> smae(1)\n```\n";
    let lab = Lab::new()
        .with("suite.md", page)
        .with("solution.py", SOLUTION);
    assert_has(
        &lab.parlour("refresh suite.md solution.py").stderr,
        "does not define smae",
    );
    assert_eq!(lab.read("suite.md"), page);
}

#[test]
#[ignore = "needs Python"]
fn new_starts_a_student_with_the_starter_and_no_hidden_call() {
    let lab = example("fares");
    let run = lab.parlour("new suite.md mine");
    assert_has(&run.stdout, "parlour check suite.md . --watch");
    assert_eq!(lab.read("mine/fares.py"), lab.read("fares.py"));
    assert!(!lab.path("mine/solution.py").exists());
    for file in ["mine/suite.md", "mine/handout.html"] {
        assert_has(&lab.read(file), "price(16)");
        assert!(!lab.read(file).contains("price(0)") && !lab.read(file).contains("A baby"));
    }
    assert_has(
        &lab.read("mine/handout.html"),
        "This is wrong: 16 is charged as a child",
    );
    assert_has(
        &lab.parlour("check mine/suite.md mine").stdout,
        "fares.py:6 in price",
    );

    let solution = lab.read("solution.py");
    let lab = lab.with("mine/fares.py", &solution);
    Checked::from(lab.parlour("check mine/suite.md mine --format json")).is("pass");
    assert_refused(&lab.parlour("new suite.md mine"), "already exists");
    assert_eq!(lab.read("mine/fares.py"), solution);
}

#[test]
fn a_handout_needs_its_starter_and_warns_of_a_hidden_cases_file() {
    let page = "<!-- parlour: all starter=\"a.py data.csv\" -->\n# Open\n```pycon\n>>> f(1)\n2\n```\n\
        # Secret\n<!-- parlour: hidden files=data.csv -->\n```pycon\n>>> f(7)\n8\n```\n\
        <!-- parlour: mistake=Oops -->\n```pycon\n>>> f(7)\n6\n```\n";
    let lab = Lab::new().with("suite.md", page).with("data.csv", "1");
    assert_refused(
        &lab.parlour("handout suite.md --out copy"),
        "suite.md:1: cannot supply \"a.py\"",
    );
    assert_refused(
        &lab.parlour("new suite.md mine --language java"),
        "only a game takes --language",
    );

    let lab = lab.with("a.py", "");
    let run = lab.parlour("handout suite.md --out copy");
    assert_has(
        &run.stderr,
        "data.csv: this file is given out, and a hidden case uses it too",
    );
    assert_eq!(
        lab.read("copy/suite.md"),
        page[..page.find("# Secret").unwrap()]
    );
    assert!(lab.path("copy/a.py").exists());
}
