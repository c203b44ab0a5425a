//! Folders of `.in` and `.out` files.

use pretty_assertions::assert_eq;

use crate::lab::{Checked, Lab};
use crate::support::assert_has;

fn check(lab: &Lab, script: &str) -> Checked {
    std::fs::write(lab.path("main.sh"), script).unwrap();
    Checked::from(lab.parlour("check tests main.sh --format json"))
}

#[test]
fn input_arrives_byte_for_byte_and_then_ends() {
    let mut input = b"a\r\n\x03\x04\xFF".repeat(40_000);
    input.extend(b"no newline");
    let lab = Lab::new()
        .with("tests/a.in", input)
        .with("tests/a.out", "240010\r\n");
    check(&lab, "echo debugging >&2; wc -c < /dev/stdin; cat; exit 3").is("pass");
    (check(&lab, "wc -l").is("wrong-output")).says("expected: 240010\n  actual: 40000");
    check(&lab, "echo 240010").is("pass");
    check(&lab, "echo oops >&2; kill -ABRT $$")
        .is("crashed")
        .says("oops");
}

#[test]
fn pairs_are_named_and_ordered_by_their_files_and_none_is_dropped_silently() {
    let mut lab = Lab::new().with("tests/lone.in", "");
    for name in ["t10", "t2", "hidden/t1"] {
        lab =
            (lab.with(&format!("tests/{name}.in"), name)).with(&format!("tests/{name}.out"), name);
    }
    let checked = check(&lab, "cat");
    let cases = checked.is("pass").json["cases"].as_array().unwrap();
    let found: Vec<String> = cases
        .iter()
        .map(|case| format!("{} {}", case["name"], case["hidden"]))
        .collect();
    assert_eq!(
        found,
        [r#""hidden/t1" true"#, r#""t2" false"#, r#""t10" false"#]
    );
    assert_has(&checked.run.stderr, "tests/lone.in: this is not a case");

    lab.parlour("handout tests --out copy");
    assert!(lab.path("copy/t2.out").exists() && !lab.path("copy/hidden").exists());
    lab.parlour("refresh tests -- tr t T");
    assert_eq!(lab.read("tests/t2.out"), "T2\n");

    let lab = lab.with("tests/page.md", "```console\n```");
    let checked = check(&lab, "true");
    assert_eq!(checked.is("pass").json["max_score"], 1);
    assert_has(
        &checked.run.stderr,
        "are not cases in a folder that has cases on a page",
    );
}
