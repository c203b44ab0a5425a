use anstream::adapter::strip_str;
use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use super::*;

/// A marksheet whose steps, `a`, `b` and so on, have these statuses.
fn sheet(statuses: &str, changes: Value) -> Marksheet {
    let step = |(status, id): (&str, char)| {
        let reason = (status != "done").then(|| format!("Why {id}"));
        json!({"id": id, "status": status, "score": 0, "max_score": 1,
            "reason": reason, "lesson": format!("Step {id}")})
    };
    let steps: Value = statuses.split(' ').zip('a'..).map(step).collect();
    let mut sheet = json!({"score": 3, "max_score": 9, "notes": [], "cases": [], "steps": steps,
        "marks": {"rules": {"score": 2, "max_score": 8}, "wording": {"score": 1, "max_score": 1}}});
    for (key, value) in changes.as_object().unwrap() {
        sheet[key] = value.clone();
    }
    serde_json::from_value(sheet).unwrap()
}

fn failing(verdict: &str, message: &str) -> Value {
    json!([{"name": "N", "verdict": verdict, "message": message, "repeat": "again",
        "score": 0, "max_score": 1, "hidden": false}])
}

fn shown(sheet: &Marksheet) -> String {
    strip_str(&render("tic-tac-toe", None, sheet)).to_string()
}

#[test]
fn it_shows_the_steps_and_only_the_next_ones_mistake() {
    let mistake = |step: &str| {
        json!({"id": "x", "step": step, "title": format!("Why {step}."),
            "message": format!("Example {step}"), "answers": []})
    };
    let changes = json!({"mistakes": [mistake("d"), mistake("c")],
        "score": null, "score_range": [3, 4.5], "restrictions": [
            {"id": "r", "title": "No goto", "met": false, "line": 7, "file": "f.py"}]});
    assert_eq!(
        shown(&sheet("done needs-review wrong wrong", changes)),
        "Tic Tac Toe: 1 of 4 steps done

  done    a
  review  b          Why b
  next    c          Why c
  later   d

Example c
In the lesson, start at \"Step c\".

Code: No goto: not met (f.py, line 7)
rules: 2 / 8   wording: 1 / 1
Score: needs-review (from 3 to 4.5 out of 9)
"
    );
}

#[test]
fn with_every_step_done_it_shows_the_wording() {
    let cases = failing("wrong-output", "A word differs.");
    let report = shown(&sheet("done done", json!({"cases": cases})));
    assert!(report.contains("\n\nA word differs.\nTo repeat: again\n\nrules"));
}

#[test]
fn a_long_error_is_cut_to_one_screen_and_keeps_its_cause() {
    let lines: Vec<String> = (1..=30).map(|line| format!("{line:>90}.")).collect();
    for (verdict, cause) in [("build-failed", " 2.\n"), ("crashed", " 30.\n")] {
        let changes = json!({"cases": failing(verdict, &lines.join("\n")),
            "notes": ["Run with Python 2."]});
        let report = shown(&sheet(&["not-reached"; 7].join(" "), changes));
        let wrapped = report.lines().map(|line| 1 + usize::from(line.len() > 80));
        assert!(wrapped.sum::<usize>() < 24, "{report}");
        for part in [cause, " 1.\n", CUT, "Python 2", "Score: 3 / 9"] {
            assert!(report.contains(part), "{part:?} is not in {report}");
        }
    }
}
