//! Format 3: cases of calls, steps, hints, known mistakes and starters.

mod authoring;
mod docstrings;
mod java;
mod pages;
mod python;
mod steps;

use std::{env, fs};

use pretty_assertions::assert_eq;

use crate::lab::{Checked, Lab};
use crate::support::{PARLOUR, assert_has, project};

/// A block's settings, its lines, the verdict that it should get, and a part of its message.
type Row<'text> = (&'text str, &'text str, &'text str, &'text str);

/// A page with a case for each row.
fn page(label: &str, rows: &[Row]) -> String {
    let case = |(index, (settings, lines, ..)): (usize, &Row)| {
        format!(
            "## Row {index}\n\n<!-- parlour: format=3 {settings} -->\n\n```{label}\n{lines}\n```\n"
        )
    };
    rows.iter().enumerate().map(case).collect()
}

#[track_caller]
fn assert_rows(checked: &Checked, rows: &[Row]) {
    let cases = checked.json["cases"].as_array().unwrap();
    assert_eq!(cases.len(), rows.len());
    let mut misses = Vec::new();
    for (case, (_, lines, verdict, part)) in cases.iter().zip(rows) {
        let message = case["message"].as_str().unwrap();
        let shows_our_frames = ["parlour_", "Parlour", "sitecustomize", "<call>", "#parlour"]
            .iter()
            .any(|name| message.contains(name));
        if case["verdict"] != *verdict || !message.contains(part) || shows_our_frames {
            let got = &case["verdict"];
            misses.push(format!(
                "{lines}\nshould be {verdict} with {part:?}, and is {got}:\n{message}"
            ));
        }
    }
    assert!(misses.is_empty(), "{}", misses.join("\n\n"));
}

/// A `PATH` that starts with the installation of a tool such as `python3.15`.
fn path_with(tool: &str) -> String {
    let real = fs::canonicalize(which::which(tool).unwrap()).unwrap();
    let folder = real.parent().unwrap().display();
    format!("{folder}:{}", env::var("PATH").unwrap())
}

/// Checks a program against `suite.md` with that tool. Python is run both warm and cold.
#[track_caller]
fn check_with(tool: &str, lab: &Lab, words: &str) -> Checked {
    let mut command = lab.command(PARLOUR, &format!("check suite.md --format json {words}"));
    Checked::from(lab.run(command.env("PATH", path_with(tool)), ""))
}

/// A folder with a copy of one of `examples/assignments`.
fn example(name: &str) -> Lab {
    let lab = Lab::new();
    let folder = project("examples/assignments").join(name);
    lab.shell(&format!("cp -R '{}'/* .", folder.display()));
    lab
}

/// The files in `tests/saves` must open in every later release: never edit them.
#[test]
#[ignore = "needs Python and Java"]
fn the_format_3_fixtures_keep_their_meaning() {
    let lab = example("purse");
    lab.shell(&format!(
        "cp '{}'/format-3-* .; mv format-3-suite.md suite.md",
        project("tests/saves").display()
    ));
    let slip = lab.read("format-3-fares.py").replace("< 16", "<= 16");
    let lab = lab.with("slip/fares.py", slip);
    assert_eq!(lab.check("format-3-fares.py").is("pass").json["score"], 6);

    let slipped = lab.check("slip");
    slipped.says("Hint: Is 16 under 16?");
    assert_eq!(slipped.json["score"], 3);
    assert_eq!(
        slipped.json["mistakes"][0]["id"],
        "16-is-charged-as-a-child"
    );
    assert_eq!(
        slipped.json["steps"][1]["reason"],
        "16 is charged as a child."
    );
    assert_eq!(slipped.json["steps"][1]["max_score"], 3);
    assert_has(
        &lab.parlour("handout suite.md --out copy").stdout,
        "format-3-fares.py",
    );

    Checked::from(lab.parlour("check format-3-only-calls.md solution --format json")).is("pass");
}

#[test]
fn a_saved_game_in_format_3_opens_as_it_would_in_format_1() {
    let lab = Lab::new();
    let [old, new] = ["1", "3"].map(|format| {
        let save = project(&format!("tests/saves/format-{format}-mancala.md"));
        lab.run(lab.command(PARLOUR, "load").arg(save), "9\n")
            .stdout
    });
    assert_has(&new, "Player");
    assert_eq!(old, new);
}
