//! Each starter, both ways: it fails as given, and passes step by step as the solution goes in.

use std::collections::BTreeSet;

use parlour::games::ALL;
use pretty_assertions::assert_eq;

use crate::project::{Project, results};

fn step_of(test: &str) -> usize {
    test.split('_').nth(1).unwrap().parse().unwrap()
}

fn passes_one_step_at_a_time(game: &str) {
    let project = Project::new(game);
    let last = project.solution.last_step();
    for written in 0..=last {
        project.save(&project.source_after(written));
        let run = project.cargo("test");
        let results = results(&run);
        let steps: BTreeSet<usize> = results.keys().map(|test| step_of(test)).collect();
        assert_eq!(steps, (1..=last).collect());
        for (test, passed) in results {
            let should_pass = step_of(test) <= written;
            let output = &run.stdout;
            assert_eq!(passed, should_pass, "{test}, step {written}:\n{output}");
        }
        if written == 0 || written == last {
            assert!(!run.stderr.contains("warning"), "{}", run.stderr);
        }
    }
    assert!(!project.source_after(last).contains("todo!(\""));
}

#[test]
fn mancala_passes_one_step_at_a_time() {
    passes_one_step_at_a_time("mancala");
}

#[test]
fn pebble_passes_one_step_at_a_time() {
    passes_one_step_at_a_time("pebble");
}

#[test]
fn pica_centro_passes_one_step_at_a_time() {
    passes_one_step_at_a_time("pica-centro");
}

#[test]
#[ignore = "needs rustfmt and clippy"]
fn starters_and_solutions_are_tidy() {
    for game in ALL {
        for project in [Project::new(game.name()), Project::finished(game.name())] {
            for words in ["fmt --check", "clippy --all-targets -- -D warnings"] {
                let run = project.cargo(words);
                assert_eq!(run.code, Some(0), "{}{}", run.stdout, run.stderr);
            }
        }
    }
}
