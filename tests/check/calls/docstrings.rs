//! Examples that other people wrote: the docstrings of Python's own library.

use pretty_assertions::assert_eq;

use super::path_with;
use crate::lab::{Checked, Lab};
use crate::support::{self, PARLOUR};

#[test]
#[ignore = "needs python3.9 and python3.15"]
fn each_docstring_gets_the_verdict_that_doctest_gives_it() {
    let mut passes = 0;
    for python in ["python3.9", "python3.15"] {
        for module in ["statistics", "fractions", "difflib", "json"] {
            let lab = Lab::new().with("docstrings.py", include_str!("docstrings.py"));
            let written = support::run(
                &mut lab.command(python, &format!("docstrings.py {module}")),
                b"",
            );
            let verdicts = Vec::from_iter(written.stdout.lines());
            assert!(verdicts.contains(&"fails"), "{written:?}");

            let mut check = lab.command(PARLOUR, "check suite.md program.py --format json");
            let checked =
                Checked::from(support::run_once(check.env("PATH", path_with(python)), b""));
            let cases = checked.json["cases"].as_array().unwrap();
            assert_eq!(cases.len(), verdicts.len());
            for (case, verdict) in cases.iter().zip(verdicts) {
                assert_eq!(
                    case["verdict"] == "pass",
                    verdict == "passes",
                    "{python}: {case:#}"
                );
                passes += usize::from(verdict == "passes");
            }
        }
    }
    assert!(passes > 60, "{passes}");
}
