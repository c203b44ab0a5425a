//! A program earns the same marks on every system.

use pretty_assertions::assert_eq;

use crate::lab::{GREETING, Lab, PYTHON, is_windows};
use crate::solution::Solution;
use crate::support::{assert_has, project};

fn finished_starter_gets_100(game: &str, language: &str, file: &str) {
    let (lab, file) = (Lab::new(), format!("work/{file}"));
    lab.succeed(&format!("new {game} work --language {language}"));
    let solution = Solution::of(&format!("{game}-{language}"));
    let finished = solution.fill(&lab.read(&file), solution.last_step());
    let lab = lab.with(&file, finished.replace('\n', "\r\n"));
    let report = lab.check(&format!("{game} work"));
    assert_eq!(report["score"], 100, "{report:#}");
}

#[test]
#[ignore = "needs Python"]
fn the_finished_python_starters_get_100() {
    finished_starter_gets_100("mancala", "python", "mancala.py");
    finished_starter_gets_100("pica-centro", "python", "pica_centro.py");
}

#[test]
#[ignore = "needs Java"]
fn the_finished_java_starter_gets_100() {
    finished_starter_gets_100("pebble", "java", "Pebble.java");
}

#[test]
#[ignore = "needs Python and Java"]
fn the_example_assignments_pass() {
    let examples = Vec::from_iter(
        project("examples/assignments")
            .read_dir()
            .unwrap()
            .flatten(),
    );
    assert!(!examples.is_empty());
    for example in examples {
        let lab = Lab::new().with_copy(&example.path(), ".");
        let is_python = lab.path("solution.py").exists();
        let solution = if is_python { "solution.py" } else { "solution" };
        lab.succeed(&format!("check suite.md {solution}"));
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs Python"]
fn a_faulty_program_gets_the_mistake_and_the_mark_that_it_gets_on_linux() {
    let faulty = project("examples/class/synthetic-skips-a-hole.py");
    let name = "synthetic-skips-a-hole.py";
    let lab = Lab::new().with(name, std::fs::read(&faulty).unwrap());
    let words = ["check", "mancala", "--format", "json"];
    let on_linux = crate::support::parlour(words.into_iter().chain(faulty.to_str()));
    let on_linux: serde_json::Value = serde_json::from_str(&on_linux.stdout).unwrap();
    let here = lab.check(&format!("mancala {name}"));
    assert_eq!(here["mistakes"][0]["id"], "skips-hole-after-store");
    for part in ["score", "marks", "steps", "restrictions"] {
        assert_eq!(here[part], on_linux[part]);
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs Python"]
fn the_example_class_gets_the_scores_that_it_gets_on_linux() {
    let lab = Lab::new().with_copy(&project("examples/class"), "class");
    let graded = lab.succeed("grade mancala class --out here");
    assert_has(&graded.stderr, "Not confined");
    let mut on_linux = std::process::Command::new(crate::support::PARLOUR);
    on_linux.args(["grade", "mancala", "class", "--out", "linux"]);
    crate::support::run_once(on_linux.current_dir(lab.path(".")), b"");
    assert_eq!(lab.read("here/grades.csv").lines().count(), 7);
    assert_eq!(lab.read("here/grades.csv"), lab.read("linux/grades.csv"));
}

#[test]
#[ignore = "needs Python"]
fn each_way_of_losing_the_thread_has_its_verdict() {
    let verdict = |verdict: &str, program: &str| {
        (Lab::expecting(GREETING).with("main.py", program)).expect(verdict, "main.py")
    };
    assert_has(
        &verdict("wrong-output", &PYTHON.replace("Age", "Years")),
        "Years:",
    );
    verdict("extra-input", &format!("{PYTHON}input()\ninput()"));
    verdict("ended-early", "print('Name: ')");
    verdict("no-prompt", &PYTHON.replace("\"Age: \"", ""));
    let message = verdict("crashed", &format!("{PYTHON}1 / 0"));
    assert_has(&message, "ZeroDivisionError");
    assert!(!message.contains("parlour-"), "{message}");
    assert_has(
        &verdict("crashed", &format!("{PYTHON}exit(-1)")),
        "code 255",
    );
}

#[test]
#[ignore = "needs Python"]
fn a_pause_is_not_a_question_and_on_windows_no_wait_is_guessed() {
    let pausing = "print('Ag', end='', flush=True); __import__('time').sleep(1)\nprint(\"Next";
    let program = PYTHON.replace("print(\"Next", pausing).replace("Age", "e");
    let report = (Lab::expecting(GREETING).with("main.py", program)).check("suite.md main.py");
    assert_eq!(report["score"], 1, "{report:#}");
    let guessed = report["notes"]
        .to_string()
        .contains("could not be seen waiting");
    assert_eq!(guessed, !is_windows());
}
