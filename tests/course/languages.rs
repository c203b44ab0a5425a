//! The starters in the assignments' own languages, whose only test runner is `parlour check`.

#![cfg(unix)]

use std::fs;
use std::process::Command;

use pretty_assertions::assert_eq;
use serde_json::Value;

use crate::project::Project;
use crate::solution::STUB;
use crate::support::{assert_has, parlour, project, run};

struct Starter {
    game: &'static str,
    language: &'static str,
    file: &'static str,
    /// For each step of the lesson, the id that checks it.
    ids: &'static [&'static str],
}

const MANCALA: Starter = Starter {
    game: "mancala",
    language: "python",
    file: "mancala.py",
    ids: &["drawing", "drawing", "input", "sowing", "winning"],
};

const PEBBLE: Starter = Starter {
    game: "pebble",
    language: "java",
    file: "Pebble.java",
    ids: &[
        "setup", "setup", "drawing", "turns", "stepping", "hopping", "winning", "ai",
    ],
};

const PICA_CENTRO: Starter = Starter {
    game: "pica-centro",
    language: "python",
    file: "pica_centro.py",
    ids: &[
        "secret", "secret", "secret", "centros", "centros", "picas", "ending",
    ],
};

const STARTERS: [Starter; 3] = [MANCALA, PEBBLE, PICA_CENTRO];

impl Starter {
    fn project(&self) -> Project {
        Project::in_language(self.game, self.language, self.file)
    }

    fn given(&self, file: &str) -> String {
        fs::read_to_string(self.project().folder.join(file)).unwrap()
    }
}

fn steps(lesson: &str) -> Vec<&str> {
    let sections = lesson.split("\n## ");
    sections.filter(|text| text.starts_with("Step ")).collect()
}

#[test]
fn a_lesson_shares_its_ideas_and_has_only_its_own_languages_notes() {
    for starter in STARTERS {
        let page = project(&format!("docs/lessons/{}.md", starter.game));
        let (page, lesson) = (
            fs::read_to_string(page).unwrap(),
            starter.given("LESSON.md"),
        );
        assert_has(lesson.split("\n## ").next().unwrap(), "pip install FILE");
        assert_has(&lesson, &format!("--language {}\n", starter.language));
        assert_eq!(steps(&lesson).len(), starter.ids.len());
        for ((ours, theirs), id) in steps(&page).iter().zip(steps(&lesson)).zip(starter.ids) {
            let (shared, _) = ours.split_once("<!-- rust -->").unwrap();
            assert_has(shared, "**The usual mistake");
            assert_has(theirs, shared);
            for section in [ours, theirs] {
                assert_has(section, &format!("--step {id}`"));
            }
            for stray in ["Rust", "cargo", "<!--"] {
                assert!(!theirs.contains(stray), "{theirs}");
            }
        }
        // The report sends a student to the first section that names the step.
        let (opening, _) = page.split_once("\n## Step ").unwrap();
        assert!(!opening.contains("--step "));
    }
}

#[test]
fn a_function_has_its_name_and_its_step_in_every_language() {
    let plain = |text: &str| text.to_lowercase().replace('_', "");
    for starter in STARTERS {
        let source = plain(&starter.given(starter.file));
        let sections: Vec<&str> = source.split("---- step ").collect();
        let lesson = plain(&starter.given("LESSON.md"));
        let sections_of_lesson: Vec<&str> = lesson.split("\n## step ").collect();
        let rules = format!("src/games/{}/rules.rs", starter.game.replace('-', "_"));
        let rules = fs::read_to_string(project(&rules)).unwrap();
        for (step, code) in Project::new(starter.game).solution.lines() {
            if let Some((name, _)) = code
                .strip_prefix("pub fn ")
                .and_then(|rest| rest.split_once('('))
                && rules.contains(&format!("fn {name}("))
            {
                assert_has(sections[step], &format!(" {}(", plain(name)));
                assert_has(sections_of_lesson[step], &format!("`{}`", plain(name)));
            }
        }
    }
}

#[test]
#[ignore = "needs Python 2 and 3, and Java"]
fn the_lessons_examples_run() {
    for starter in STARTERS {
        let (project, lesson) = (starter.project(), starter.given("LESSON.md"));
        let opening = format!("```{}\n", starter.language);
        let examples = lesson.split(&opening).skip(1);
        let examples = examples.map(|rest| rest.split("```").next().unwrap());
        // One of them needs a display.
        let examples: Vec<&str> = examples.filter(|code| !code.contains("gui")).collect();
        assert!(examples.len() > 3);
        let (python, java) = (examples.concat(), examples.join("}{"));
        let java = format!(
            "import java.util.*; class Try {{ public static void main(String[] a) {{{{{java}}}}} }}"
        );
        let (file, source, tools) = match starter.game {
            "pebble" => ("Try.java", java, &["java"][..]),
            "mancala" => ("try.py", python, &["python3"][..]),
            _ => ("try.py", python, &["python2", "python3"][..]),
        };
        fs::write(project.folder.join(file), source).unwrap();
        for tool in tools {
            let ran = run(
                Command::new(tool).arg(file).current_dir(&project.folder),
                b"",
            );
            assert_eq!(ran.code, Some(0), "{ran:?}");
        }
    }
}

fn steps_done(report: &Value) -> Vec<&str> {
    let steps = report["steps"].as_array().unwrap().iter();
    let done = steps.filter(|step| step["status"] == "done");
    done.map(|step| step["id"].as_str().unwrap()).collect()
}

/// Returns the finished project.
fn turns_done_one_step_at_a_time(starter: &Starter, restrictions: usize) -> Project {
    let (project, ids) = (starter.project(), starter.ids);
    let mut best = 0.0;
    // Only a lesson step that finishes an id can be told from the one before it.
    let stages = (1..=ids.len()).filter(|&step| ids.get(step) != Some(&ids[step - 1]));
    for written in [0].into_iter().chain(stages) {
        project.save(&project.source_after(written));
        let (code, report) = project.check(&[starter.game, "--no-diagnosis"]);
        let mut expected = ids[..written].to_vec();
        expected.dedup();
        assert_eq!(steps_done(&report), expected, "{report:#}");
        let score = report["score"]
            .as_f64()
            .unwrap_or_else(|| panic!("{report:#}"));
        assert!(score > best || (written, score) == (0, 0.0), "{report:#}");
        best = score;
        assert_eq!(code, Some(i32::from(written < ids.len())), "{report:#}");
        if written == ids.len() {
            assert_eq!(score, 100.0);
            let rules = report["restrictions"].as_array().into_iter().flatten();
            let met: Vec<&Value> = rules.map(|rule| &rule["met"]).collect();
            assert_eq!(met, vec![true; restrictions]);
        }
    }
    assert!(!project.source_after(ids.len()).contains(STUB));
    project
}

#[test]
#[ignore = "needs Python"]
fn python_mancala_turns_done_one_step_at_a_time() {
    turns_done_one_step_at_a_time(&MANCALA, 2);
}

#[test]
#[ignore = "needs Java"]
fn java_pebble_turns_done_one_step_at_a_time() {
    turns_done_one_step_at_a_time(&PEBBLE, 0);
}

#[test]
#[ignore = "needs Python 2 and 3"]
fn python_pica_centro_turns_done_one_step_at_a_time() {
    let finished = turns_done_one_step_at_a_time(&PICA_CENTRO, 2);
    for version in ["2", "3"] {
        let (code, report) = finished.check(&["pica-centro", "--python", version]);
        assert_eq!(code, Some(0), "{report:#}");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_beginners_slip_is_explained_on_one_screen() {
    let project = MANCALA.project();
    for (step, right, slip, next, shown) in [
        (2, "== STORE:", "== STORE", "1 the state", "SyntaxError"),
        (2, "[number - 1]", "[number]", "1 the state", "index 0"),
        (
            4,
            "  sow(board, p",
            "  board = sow(board, p",
            "4 sowing",
            "AttributeError",
        ),
        (3, "answer.isdecimal() and ", "", "3 input", "ValueError"),
        (
            4,
            "[[3] * HOLES, [3] * HOLES]",
            "[[3] * HOLES] * 2",
            "1 the state",
            "the same list",
        ),
    ] {
        project.save(&project.source_after(step).replacen(right, slip, 1));
        let report = parlour(["check", "mancala", project.folder.to_str().unwrap()]).stdout;
        assert_has(&report, &format!("  next    {next} "));
        assert_has(&report, shown);
        assert!(report.lines().count() < 24, "{report}");
    }
}
