//! The four kinds of report.

use std::process::Stdio;

use pretty_assertions::assert_eq;
use serde_json::json;

use crate::lab::{Checked, Lab, block};
use crate::support::{PARLOUR, assert_has, assert_refused};

/// One case passes, one fails, and a hidden one fails.
fn lab() -> Lab {
    let page = format!(
        "# Right\n<!-- parlour: points=0.1 -->\n{}# A \\<b> & \"c\"\n<!-- parlour: points=0.2 -->\n{}\
         # Secret name\n<!-- parlour: hidden points=2 -->\n{}",
        block("? <<1>>\n<1>"),
        block("? <<2>>\n<3>"),
        block("? <<secret answer>>\nsecret output"),
    );
    Lab::new()
        .with("suite.md", page)
        .with("my game.sh", "printf '? '; read a; echo \"<$a>\"")
}

fn report(flags: &str) -> String {
    let run = lab().parlour(&format!("check suite.md 'my game.sh' --no-confine {flags}"));
    assert_eq!((run.code, run.stderr.as_str()), (Some(1), ""));
    run.stdout
}

#[test]
fn text() {
    let expected = r#"pass          Right
wrong-output  A <b> & "c"
    The output differs.
    Answers so far: 2
    expected: <3>
      actual: <2>
               ^
    Column 2 should be "3", but is "2".
    To repeat: parlour check suite.md --case 'A <b> & "c"' --no-confine 'my game.sh'

wrong-output  Hidden case 1

1 of 3 cases passed.
Not confined, because of --no-confine.
Score: 0.1 / 2.3
"#;
    assert_eq!(report(""), expected);
}

#[test]
fn the_repeat_command_repeats_the_failure() {
    let lab = lab();
    let first = lab.check("'my game.sh' --match exact --time 3").json["cases"][2].clone();
    let words = first["repeat"]
        .as_str()
        .unwrap()
        .strip_prefix("parlour ")
        .unwrap();
    assert_has(words, "--match exact --time 3");
    let again = Checked::from(lab.parlour(&format!("{words} --format json")));
    assert_eq!(again.json["cases"], json!([first]));
}

#[test]
fn hidden_cases_are_shown_only_on_request() {
    for format in ["text", "junit"] {
        assert!(
            !report(&format!("--format {format}"))
                .to_lowercase()
                .contains("secret")
        );
        assert_has(
            &report(&format!("--format {format} --show-hidden")),
            "secret output",
        );
    }
}

#[test]
fn json() {
    let json = lab().check("'my game.sh'").json;
    assert_eq!(
        (&json["score"], &json["max_score"]),
        (&json!(0.1), &json!(2.3))
    );
    let passed = json!({
        "name": "Right", "verdict": "pass", "message": "", "score": 0.1, "max_score": 0.1, "hidden": false,
    });
    assert_eq!(json["cases"][0], passed);
    assert_eq!(json["cases"][2]["hidden"], true);
    assert_eq!(json.get("marks"), None);
}

#[test]
fn junit() {
    let xml = report("--format junit");
    assert_has(
        &xml,
        r#"<testsuite name="suite.md" tests="3" failures="2" errors="0">"#,
    );
    assert_has(&xml, r#"<testcase classname="suite.md" name="Right"/>"#);
    assert_has(&xml, r#"name="A &lt;b&gt; &amp; &quot;c&quot;">"#);
    assert_has(
        &xml,
        r#"<failure type="wrong-output" message="The output differs.">"#,
    );
}

#[test]
#[ignore = "needs Python"]
fn junit_is_well_formed_whatever_the_program_prints() {
    let lab = lab().with(
        "main.sh",
        r"printf ']]></failure>\0\033\377\357\277\277&'; exit 1",
    );
    lab.parlour("check suite.md main.sh --format junit -o report.xml");
    lab.shell(
        "python3 -c \"import xml.etree.ElementTree as tree
failures = list(tree.parse('report.xml').iter('failure'))
assert len(failures) == 3 and ']]></failure>' in failures[0].text\"",
    );
}

#[test]
fn gradescope() {
    let json: serde_json::Value = serde_json::from_str(&report("--format gradescope")).unwrap();
    assert_eq!(
        (&json["score"], &json["output_format"]),
        (&json!(0.1), &json!("text"))
    );
    let column = |key: &str| -> serde_json::Value {
        json["tests"]
            .as_array()
            .unwrap()
            .iter()
            .map(|test| test[key].clone())
            .collect()
    };
    assert_eq!(column("score"), json!([0.1, 0, 0]));
    assert_eq!(column("max_score"), json!([0.1, 0.2, 2]));
    assert_eq!(column("status"), json!(["passed", "failed", "failed"]));
    assert_eq!(
        column("visibility"),
        json!(["visible", "visible", "hidden"])
    );
    assert_eq!(column("output_format"), json!(["text", "text", "text"]));
}

#[test]
fn no_format_turns_no_mark_into_a_zero() {
    let lab = lab();
    let report = |format| {
        lab.parlour(&format!("check suite.md --format {format} -- absent"))
            .stdout
    };
    assert!(!report("gradescope").contains("\"score\""));
    assert_has(&report("junit"), r#"failures="0" errors="3""#);
    assert!(!report("json").contains("\"score\": 0"));
}

#[test]
fn output_goes_to_a_file_and_the_text_to_the_terminal() {
    let lab = lab();
    let run = lab.parlour("check suite.md 'my game.sh' --format json -o report.json");
    assert_has(&run.stdout, "Score: 0.1 / 2.3");
    assert_eq!(
        lab.read("report.json"),
        lab.check("'my game.sh'").run.stdout
    );
    assert_refused(
        &lab.parlour("check suite.md 'my game.sh' -o absent/report"),
        "absent/report",
    );
}

#[test]
fn a_report_never_replaces_the_suite_or_the_program() {
    let lab = lab();
    for file in ["suite.md", "./my game.sh"] {
        let before = lab.read(file);
        assert_refused(
            &lab.parlour(&format!("check suite.md 'my game.sh' -o '{file}'")),
            "would replace",
        );
        assert_eq!(lab.read(file), before);
    }
}

#[test]
fn a_closed_stdout_is_quiet_and_still_a_failure() {
    let lab = lab();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = lab.command(PARLOUR, "check suite.md 'my game.sh'");
    let output = command
        .stdout(writer)
        .stderr(Stdio::piped())
        .output()
        .unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(1), Vec::new()));
}

#[test]
fn a_built_in_suite_adds_its_marks_and_mistakes() {
    // This game of Mancala is over after one move.
    let script =
        "echo 'Player 1: Enter position to start moving chips at:'; read a; echo 'Player 1 wins!'";
    let lab = Lab::new().with("main.sh", script);
    let report = |format| {
        lab.parlour(&format!(
            "check mancala main.sh --verbose --format {format}"
        ))
        .stdout
    };
    let json: serde_json::Value = serde_json::from_str(&report("json")).unwrap();
    let (rules, mistake) = (&json["marks"]["rules"], &json["mistakes"][0]);
    assert!(rules["score"].as_f64().unwrap() < rules["max_score"].as_f64().unwrap());
    assert!(mistake["id"].is_string() && mistake["answers"].is_array());
    assert!(mistake["message"].as_str().unwrap().ends_with(" main.sh"));
    for format in ["text", "junit", "gradescope"] {
        let report = report(format);
        assert_has(
            &report,
            &format!("rules: {} / {}", rules["score"], rules["max_score"]),
        );
        assert_has(&report, "Mistake: ");
    }
}
