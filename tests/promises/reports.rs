//! The keys of the JSON and Gradescope reports, and JUnit's elements. There may be more.

use serde_json::{Value, json};

use crate::desk::{DOUBLES, Desk};

const FAILURE: &str = "suite.md class/squares.sh";
const MISTAKE: &str = "mancala hasty.sh --no-diagnosis";
const NO_MARK: &str = "suite.md -- absent-program";
const NO_MARKS: &str = "mancala -- absent-program";

fn report(format: &str, subject: &str) -> String {
    // A command that does not exist is wrong usage, though it still gets a report.
    let code = if subject.ends_with("absent-program") {
        2
    } else {
        1
    };
    Desk::new().parlour(&format!("check --format {format} {subject}"), code)
}

fn parsed(format: &str, subject: &str) -> Value {
    serde_json::from_str(&report(format, subject)).unwrap()
}

/// Whether `actual` has all of `shape`, in which `TEXT` and `NUMBER` stand for any such value.
fn fits(actual: &Value, shape: &Value) -> bool {
    match shape {
        Value::Object(keys) => (keys.iter())
            .all(|(key, shape)| actual.get(key).is_some_and(|value| fits(value, shape))),
        Value::Array(shapes) => actual.as_array().is_some_and(|values| {
            values.len() >= shapes.len() && values.iter().zip(shapes).all(|(a, b)| fits(a, b))
        }),
        _ if shape == TEXT => actual.is_string(),
        _ if shape == NUMBER => actual.is_number(),
        _ => actual == shape,
    }
}

const TEXT: &str = "<text>";
const NUMBER: &str = "<number>";

#[track_caller]
fn assert_fits(actual: &Value, shape: Value) {
    assert!(fits(actual, &shape), "{actual:#}\ndoes not fit\n{shape:#}");
}

#[test]
fn json_for_a_page_of_transcripts() {
    let shape = json!({"score": 1, "max_score": 4, "notes": [TEXT], "cases": [
        {"name": "Two", "verdict": "pass", "message": "", "score": 1, "max_score": 1,
         "hidden": false},
        {"name": "Three", "verdict": "wrong-output", "message": TEXT, "score": 0, "max_score": 1,
         "hidden": false, "repeat": TEXT},
        {"name": "Four", "max_score": 2, "hidden": true},
    ]});
    assert_fits(&parsed("json", &format!("{FAILURE} --no-confine")), shape);
}

#[test]
fn json_for_a_built_in_suite() {
    let shape = json!({
        "score": NUMBER, "max_score": 100, "notes": [],
        "marks": {
            "rules": {"score": NUMBER, "max_score": 75, "reason": TEXT},
            "wording": {"score": NUMBER, "max_score": 25},
        },
        "mistakes": [{"id": TEXT, "title": TEXT, "message": TEXT, "answers": [TEXT]}],
        "cases": [{"name": TEXT, "verdict": TEXT, "message": TEXT, "score": NUMBER,
                   "max_score": NUMBER, "hidden": false, "repeat": TEXT}],
    });
    assert_fits(&parsed("json", MISTAKE), shape);
}

#[test]
fn json_with_no_mark() {
    for subject in [NO_MARK, NO_MARKS] {
        let shape = json!({
            "score": null, "max_score": NUMBER, "reason": TEXT, "notes": [],
            "cases": [{"name": TEXT, "verdict": "needs-review", "message": TEXT, "score": null,
                       "max_score": NUMBER, "hidden": false}],
        });
        assert_fits(&parsed("json", subject), shape);
    }
}

#[test]
fn json_has_steps_and_each_mistake_names_its_own() {
    let shape = json!({
        "steps": [{"id": "input", "status": TEXT, "score": NUMBER, "max_score": NUMBER,
                   "lesson": TEXT}],
        "mistakes": [{"step": TEXT}],
    });
    let report = parsed("json", MISTAKE);
    assert_fits(&report, shape);
    let steps = report["steps"].as_array().unwrap();
    let wrong = steps.iter().find(|step| step["status"] == "wrong");
    assert_fits(wrong.unwrap(), json!({"reason": TEXT}));
}

#[test]
fn json_with_no_mark_has_a_range() {
    assert_fits(&parsed("json", NO_MARK), json!({"score_range": [0, 4]}));
    let shape = json!({
        "marks": {"rules": {"score": null, "score_range": [0, NUMBER]}},
        "steps": [{"status": "needs-review", "score": null, "score_range": [0, NUMBER]}],
    });
    assert_fits(&parsed("json", NO_MARKS), shape);
}

fn checked(desk: &Desk, subject: &str) -> Value {
    serde_json::from_str(&desk.parlour(&format!("check --format json {subject}"), 1)).unwrap()
}

#[test]
fn json_marks_results_apart_from_wording() {
    let desk = Desk::new().with("own.sh", &DOUBLES.replace("N: ", "Number: "));
    let shape = json!({
        "marks": {"results": {"score": 80, "max_score": 80}, "wording": {"max_score": 20}},
        "mistakes": [{"id": "wording"}],
    });
    assert_fits(
        &checked(&desk, "suite.md own.sh --wording-weight 20"),
        shape,
    );
}

#[test]
#[ignore = "needs Python 3"]
fn json_for_python_has_restrictions_and_a_display() {
    let desk = Desk::new().with("leaves.py", "import sys\nsys.exit()\n");
    let shape = json!({
        "marks": {"display": {"max_score": 20}},
        "steps": [{"id": "drawing"}],
        "restrictions": [
            {"id": "lists", "title": TEXT, "met": false, "line": null},
            {"id": "no-exit", "title": TEXT, "met": false, "line": 2, "file": "leaves.py"},
        ],
    });
    assert_fits(&checked(&desk, "mancala leaves.py --no-diagnosis"), shape);
    let shape = json!({"restrictions": [{"id": "python-2"}, {"id": "main", "met": false}]});
    assert_fits(
        &checked(&desk, "pica-centro leaves.py --no-diagnosis"),
        shape,
    );
}

#[test]
fn each_verdict_keeps_its_name() {
    let eats_memory = "x=$(head -c 60000000 /dev/zero | tr '\\0' x); while :; do :; done";
    for (verdict, program, flags) in [
        ("build-failed", "true", " --build false"),
        ("timeout", "while :; do :; done", " --time 0.2"),
        ("memory-limit", eats_memory, " --memory 20"),
        ("output-limit", "yes", " --max-output 0.01"),
        ("crashed", "exit 3", ""),
        ("no-prompt", "read n; echo 'N: '; echo 4", ""),
        ("extra-input", &format!("{DOUBLES}; read a; read b"), ""),
        ("ended-early", "printf 'N: '", ""),
    ] {
        let desk = Desk::new().with("program.sh", program);
        let report = checked(&desk, &format!("suite.md program.sh --case Two{flags}"));
        assert_fits(&report, json!({"cases": [{"verdict": verdict}]}));
    }
}

/// Gradescope's results, once the keys that they always have are checked.
fn gradescope(subject: &str) -> Value {
    let results = parsed("gradescope", subject);
    let always = json!({
        "output": TEXT, "output_format": "text", "test_output_format": "text",
        "test_name_format": "text", "stdout_visibility": "hidden", "tests": [{}],
    });
    assert_fits(&results, always);
    for test in results["tests"].as_array().unwrap() {
        let always = json!({
            "name": TEXT, "name_format": "text", "status": TEXT, "output": TEXT,
            "output_format": "text", "visibility": TEXT,
        });
        assert_fits(test, always);
    }
    results
}

#[test]
fn gradescope_for_a_page_of_transcripts() {
    let shape = json!({"score": 1, "tests": [
        {"name": "Two", "status": "passed", "visibility": "visible", "score": 1, "max_score": 1},
        {"name": "Three", "status": "failed", "visibility": "visible", "score": 0, "max_score": 1},
        {"name": "Four", "status": "failed", "visibility": "hidden", "score": 0, "max_score": 2},
    ]});
    assert_fits(&gradescope(FAILURE), shape);
}

#[test]
fn gradescope_for_a_built_in_suite() {
    let shape = json!({"score": NUMBER, "tests": [
        {"name": "rules", "status": "failed", "score": NUMBER, "max_score": 75},
        {"name": "wording", "score": NUMBER, "max_score": 25},
        {"status": "failed"},
    ]});
    assert_fits(&gradescope(MISTAKE), shape);
}

#[test]
fn gradescope_with_no_mark() {
    for subject in [NO_MARK, NO_MARKS] {
        let results = gradescope(subject).to_string();
        assert!(!results.contains(r#""score":"#), "{results}");
    }
}

#[test]
fn gradescope_as_its_flags_ask() {
    let results = gradescope(&format!("--zero-until-marked {NO_MARK}"));
    assert_fits(&results, json!({"score": 0}));
    let results = gradescope(&format!("--hidden-visibility after_published {FAILURE}"));
    let shape = json!({"tests": [{}, {}, {"visibility": "after_published"}]});
    assert_fits(&results, shape);
}

/// Asserts that some `<element>` has all of these attributes, in any order.
#[track_caller]
fn assert_element(xml: &str, element: &str, attributes: &[&str]) {
    let tags = xml.split('<').filter_map(|rest| rest.split_once('>'));
    let found = tags.map(|(tag, _)| tag).any(|tag| {
        tag.split(' ').next() == Some(element)
            && (attributes.iter()).all(|attribute| tag.contains(&format!(" {attribute}")))
    });
    assert!(found, "no <{element}> has {attributes:?} in:\n{xml}");
}

#[test]
fn junit() {
    let xml = report("junit", FAILURE);
    assert!(xml.starts_with(r#"<?xml version="1.0" encoding="UTF-8"?>"#));
    let totals = [
        r#"name="suite.md""#,
        r#"tests="3""#,
        r#"failures="2""#,
        r#"errors="0""#,
    ];
    assert_element(&xml, "testsuites", &totals);
    assert_element(&xml, "testsuite", &totals);
    assert_element(
        &xml,
        "testcase",
        &[r#"classname="suite.md""#, r#"name="Two""#],
    );
    assert_element(&xml, "failure", &[r#"type="wrong-output""#, "message="]);
    assert_element(&xml, "system-out", &[]);

    let xml = report("junit", NO_MARK);
    assert_element(&xml, "testsuite", &[r#"failures="0""#, r#"errors="3""#]);
    assert_element(&xml, "error", &[r#"type="needs-review""#, "message="]);
}
