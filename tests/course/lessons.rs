//! The lessons. Their Rust blocks are doctests of `parlour::lessons`; the rest is checked here.

use std::fs;
use std::path::Path;
use std::process::Command;

use parlour::games::ALL;
use pretty_assertions::assert_eq;

use crate::examples::parlour_library;
use crate::project::Project;
use crate::solution::Solution;
use crate::support::{PARLOUR, assert_has, project, run};

fn lesson(game: &str) -> String {
    fs::read_to_string(project(&format!("docs/lessons/{game}.md"))).unwrap()
}

/// Each fenced block's label and contents.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    let fenced = page.split("```").skip(1).step_by(2);
    fenced.map(|block| block.split_once('\n').unwrap())
}

/// What would let one of a page's blocks go unchecked.
fn weakness(page: &str, game: &str) -> Option<&'static str> {
    let command = format!("$ parlour transcript {game} ");
    let weak_block = blocks(page).find_map(|(label, text)| match label {
        "console" if !text.starts_with(&command) => Some("a case that trycmd would skip"),
        "console" if text.contains("[..]") || text.contains("\n...\n") => Some("a wildcard"),
        "text" if text.contains("fn ") || text.contains("$ ") => Some("code passed off as text"),
        "rust" | "rust,no_run" | "rust,should_panic" | "rust,compile_fail" => None,
        "console" | "text" | "sh" => None,
        _ => Some("a label that nothing runs"),
    });
    let has_case = blocks(page).any(|(label, _)| label == "console");
    weak_block.or((!has_case).then_some("no case"))
}

#[test]
fn the_transcripts_are_what_the_games_say() {
    let cases = trycmd::TestCases::new();
    for game in ALL.iter().map(|game| game.name()) {
        assert_eq!(weakness(&lesson(game), game), None, "{game}");
        cases.case(format!("docs/lessons/{game}.md"));
    }
}

#[test]
fn the_guard_notices_unchecked_blocks() {
    for (block, expected) in [
        ("rust\nlet one = 1;", "no case"),
        ("rust,ignore\nlet one = 1;", "a label that nothing runs"),
        ("console,ignore\n$ parlour", "a label that nothing runs"),
        ("console\n$ parlor list", "a case that trycmd would skip"),
        ("console\n$ parlour transcript pebble 1\n...", "a wildcard"),
        ("text\nfn main() {}", "code passed off as text"),
    ] {
        let page = format!("```{block}\n```\n");
        assert_eq!(weakness(&page, "pebble"), Some(expected));
    }
}

#[test]
fn every_step_has_all_its_parts() {
    for game in ALL.iter().map(|game| game.name()) {
        let (page, solution) = (lesson(game), Solution::of(game));
        let steps: Vec<&str> = page.split("\n## Step ").skip(1).collect();
        assert_eq!(steps.len(), solution.last_step());
        for (number, step) in (1..).zip(&steps) {
            assert!(step.starts_with(&format!("{number}: ")), "{step}");
            for part in ["The idea", "Worked example", "In the library", "The usual"] {
                assert_has(step, &format!("\n**{part}"));
            }
            assert_has(step, "```rust\nuse parlour::");
            assert_has(step, &format!("**Check** with `cargo test step_{number}`"));
        }
        for (number, code) in solution.lines() {
            if let Some((name, _)) = code.trim_start_matches("pub fn ").split_once('(')
                && code.starts_with("pub fn ")
            {
                assert_has(steps[number - 1], &format!("`{name}`"));
            }
        }
        assert_has(&page, &format!("parlour new {game} {game}\ncd {game}\n"));
        assert_has(&page, &format!("```sh\nparlour check {game} .\n"));
    }
}

/// What follows `start` on each line that has it, without any aside or closing dashes.
fn headings<'a>(text: &'a str, start: &str) -> Vec<&'a str> {
    let titles = text.lines().filter_map(|line| line.strip_prefix(start));
    let titles = titles.map(|title| title.split_once('(').map_or(title, |(title, _)| title));
    titles
        .map(|title| title.trim_end_matches([' ', '-']))
        .collect()
}

#[test]
fn the_rules_and_the_starter_are_headed_by_the_lessons_steps() {
    for game in ALL.iter().map(|game| game.name()) {
        let (page, starter) = (lesson(game), Project::new(game));
        let steps = headings(&page, "## Step ");
        assert_eq!(steps.len(), starter.solution.last_step());
        let rules = project(&format!("src/games/{}/rules.rs", game.replace('-', "_")));
        for file in [rules, starter.folder.join("src/lib.rs")] {
            let source = fs::read_to_string(&file).unwrap();
            assert_eq!(headings(&source, "// ---- Step "), steps, "{file:?}");
        }
    }
}

#[test]
fn a_function_is_under_the_same_step_in_the_rules_as_in_the_solution() {
    for game in ALL.iter().map(|game| game.name()) {
        let path = format!("src/games/{}/rules.rs", game.replace('-', "_"));
        let rules = fs::read_to_string(project(&path)).unwrap();
        let sections: Vec<&str> = rules.split("\n// ---- Step ").collect();
        let solution = Solution::of(game);
        let functions = solution.lines().filter_map(|(step, code)| {
            Some((step, code.strip_prefix("pub fn ")?.split_once('(')?.0))
        });
        let shared: Vec<_> = functions
            .map(|(step, name)| (step, format!("fn {name}(")))
            .filter(|(_, opening)| rules.contains(opening))
            .collect();
        assert!(!shared.is_empty(), "{game}");
        for (step, opening) in shared {
            assert_has(sections[step], &opening);
        }
    }
}

#[test]
fn nothing_that_a_student_is_given_holds_the_solution() {
    // Shorter lines, such as `let mut board = new_board();`, give nothing away.
    const TELLING_LENGTH: usize = 36;
    for game in ALL.iter().map(|game| game.name()) {
        let starter = Project::new(game);
        let files = ["LESSON.md", "src/lib.rs", "src/main.rs", "tests/steps.rs"];
        let given = files.map(|file| fs::read_to_string(starter.folder.join(file)).unwrap());
        let given = given.concat();
        let leaks: Vec<&str> = (starter.solution.lines())
            .filter_map(|(_, code)| code.starts_with(' ').then_some(code.trim()))
            .filter(|code| code.len() >= TELLING_LENGTH && given.contains(code))
            .collect();
        assert_eq!(leaks, [""; 0]);
    }
}

/// Cargo would build all of Parlour again for a new project, so the compiler is given the library
/// that these tests were built with.
#[test]
fn the_window_program_runs_on_a_students_own_rules() {
    let page = lesson("mancala");
    let (_, program) = blocks(&page).last().unwrap();
    let (_, program) = program.split_once('\n').unwrap();
    let mancala = Project::finished("mancala");
    let built = mancala.cargo("build --lib");
    assert_eq!(built.code, Some(0), "{}", built.stderr);
    let source = format!("use mancala::*;\n{program}");
    fs::write(mancala.folder.join("window.rs"), source).unwrap();

    let parlour = parlour_library();
    let mut rustc = Command::new(Path::new(env!("CARGO")).with_file_name("rustc"));
    (rustc.current_dir(&mancala.folder).arg("--edition=2024"))
        .args(["window.rs", "--extern=mancala=target/debug/libmancala.rlib"])
        .arg(format!("--extern=parlour={}", parlour.display()))
        .arg("-L")
        .arg(Path::new(PARLOUR).with_file_name("deps"));
    let compiled = run(&mut rustc, b"");
    assert_eq!(compiled.code, Some(0), "{}", compiled.stderr);

    let mut window = Command::new(mancala.folder.join("window"));
    let dialogue = run(window.args(["play", "mine"]), b"4\n").stdout;
    assert_eq!(dialogue, "Which hole?\nYou typed 4.\n");
}
