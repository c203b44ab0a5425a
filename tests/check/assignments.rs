//! The suites in `examples/assignments`.

use pretty_assertions::assert_eq;

use crate::lab::{Checked, Lab};
use crate::support::project;

/// Each example, with a slip that its suite must catch.
const SLIPS: [(&str, &str, &str); 9] = [
    ("circle", "math.pi * radius**2", "3.14 * radius**2"),
    ("fares", "amount > self", "amount >= self"),
    ("guessing", "guesses = 1", "guesses = 0"),
    ("purse", "amount > left", "amount >= left"),
    ("rainfall", "== 0", "<= 1"),
    ("repeat", "sys.exit", "raise ValueError"),
    ("stamps", "postage % 5", "1"),
    ("tickets", "< 16", "<= 16"),
    ("word-count", ".split()", ".split(' ')"),
];

#[test]
#[ignore = "needs Python and Java"]
fn each_example_passes_its_solution_and_fails_a_slip() {
    let examples = project("examples/assignments");
    assert_eq!(examples.read_dir().unwrap().count(), SLIPS.len());
    for (name, old, new) in SLIPS {
        let lab = Lab::new();
        lab.shell(&format!("cp -R '{}'/* .", examples.join(name).display()));
        let mut files = ["solution.py", "solution/Purse.java"].into_iter();
        let file = files.find(|file| lab.path(file).exists()).unwrap();
        let solution = lab.read(file);
        assert_eq!(lab.check(file).is("pass").run.stderr, "");
        lab.parlour("handout suite.md --out copy");
        Checked::from(lab.parlour(&format!("check copy {file} --format json"))).is("pass");
        let slipped = lab.with(file, solution.replace(old, new)).check(file).json;
        assert!(
            slipped["score"].as_f64().unwrap() < slipped["max_score"].as_f64().unwrap(),
            "{name}"
        );
    }
}
