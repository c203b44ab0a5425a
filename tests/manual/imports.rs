use parlour::games::ALL;
use pretty_assertions::assert_eq;

use crate::import_graph::{Graph, between_neighbours, circle, graph};
use crate::support::project;

/// In each list, a module may import only those after it.
const LAYERS: [&str; 3] = [
    "front course grade session transcript games options search console files text",
    "grade::class grade::pages grade::grader grade::suite grade::schedule grade::explain grade::report \
     grade::submission grade::run grade::compare",
    "course::list course::mancala course::pebble course::pica_centro course::assignment \
     course::marking",
];

/// Besides a game's own folders, only these may name it.
const LISTS_OF_GAMES: [&str; 5] = [
    "lib.rs",
    "lessons.rs",
    "games/mod.rs",
    "course/mod.rs",
    "course/list.rs",
];

/// Each file's path within `src`, and its text.
fn sources() -> Vec<(String, String)> {
    let root = project("src");
    let entries = walkdir::WalkDir::new(&root).into_iter().map(Result::unwrap);
    let read = |entry: walkdir::DirEntry| {
        let within = entry.path().strip_prefix(&root).unwrap().to_string_lossy();
        let text = std::fs::read_to_string(entry.path()).ok()?;
        Some((within.replace('\\', "/"), text))
    };
    let files = entries.filter_map(read);
    files
        .filter(|(file, _)| !file.ends_with("tests.rs"))
        .collect()
}

fn imports() -> Graph {
    let mut sources = sources();
    let is_starter = |file: &str| file.contains("/starters/");
    sources.retain(|(file, _)| file.ends_with(".rs") && file != "main.rs" && !is_starter(file));
    graph(&sources)
}

fn is_within(module: &str, folder: &str) -> bool {
    module == folder || module.starts_with(&format!("{folder}::"))
}

fn upward_imports(graph: &Graph) -> Vec<String> {
    let mut upward = Vec::new();
    for (module, used) in graph {
        for other in used {
            let goes_up = |layers: &&str| {
                let place = |name| layers.split(' ').position(|layer| is_within(name, layer));
                matches!((place(module), place(other)), (Some(own), Some(its)) if its < own)
            };
            let grader_knows_games = is_within(module, "grade") && is_within(other, "games");
            if LAYERS.iter().any(goes_up) || grader_knows_games {
                upward.push(format!("{module} uses {other}"));
            }
        }
    }
    upward
}

/// The lines that name a game where they should not. Comments count, since some are `--help`.
fn games_named(sources: &[(String, String)]) -> Vec<String> {
    let letters = |text: &str| text.to_lowercase().replace(['-', '_', ' '], "");
    let mut found = Vec::new();
    for (file, text) in sources {
        let mut in_example = false;
        for line in text.lines() {
            in_example ^= line.trim_start().starts_with("/// ```");
            let is_stray =
                |name: String| letters(line).contains(&name) && !letters(file).contains(&name);
            let mut names = ALL.iter().map(|game| letters(game.name()));
            if !in_example && !LISTS_OF_GAMES.contains(&file.as_str()) && names.any(is_stray) {
                found.push(format!("{file}: {line}"));
            }
        }
    }
    found
}

fn made_up(files: &[(&str, &str)]) -> Vec<(String, String)> {
    let owned = |&(file, text): &(&str, &str)| (file.to_owned(), text.to_owned());
    files.iter().map(owned).collect()
}

#[test]
fn imports_run_one_way() {
    let graph = imports();
    for layer in LAYERS.iter().flat_map(|layers| layers.split_whitespace()) {
        assert!(graph.contains_key(layer), "there is no {layer}");
    }
    assert_eq!(upward_imports(&graph), [""; 0]);
}

#[test]
fn no_files_or_folders_of_the_grader_import_each_other_in_a_circle() {
    let mut graph = imports();
    graph.retain(|module, _| is_within(module, "grade") || is_within(module, "course"));
    assert_eq!(circle(&graph), None);
    assert_eq!(circle(&between_neighbours(&graph)), None);
}

#[test]
fn a_circle_is_found_through_a_folder_and_a_macro() {
    let graph = graph(&made_up(&[
        ("lib.rs", ""),
        ("run/mod.rs", ""),
        (
            "run/limits.rs",
            r#"fn describe() { format!("{}", super::system::name()); }"#,
        ),
        ("run/system/mod.rs", "pub use signals::name;"),
        ("run/system/signals.rs", "fn name() {}"),
        ("run/system/spawn.rs", "use crate::run::limits::Limits;"),
    ]));
    assert_eq!(circle(&graph), None);
    let through_folder = circle(&between_neighbours(&graph));
    assert_eq!(through_folder.unwrap(), ["run::limits", "run::system"]);
}

#[test]
fn only_its_own_folders_know_a_game_by_name() {
    assert_eq!(games_named(&sources()), [""; 0]);
}

#[test]
fn a_circle_and_an_upward_import_are_found_through_re_exports() {
    let graph = graph(&made_up(&[
        ("lib.rs", ""),
        ("grade/mod.rs", "pub use suite::Suite;"),
        (
            "grade/suite.rs",
            "use super::{run::{self}}; struct Suite(run::Turn);",
        ),
        ("grade/run/mod.rs", "struct Turn(crate::grade::Suite);"),
    ]));
    assert_eq!(upward_imports(&graph), ["grade::run uses grade::suite"]);
    assert_eq!(circle(&graph).unwrap(), ["grade::suite", "grade::run"]);
}

#[test]
fn a_games_name_is_found_in_any_spelling_and_any_file() {
    let strays = [
        ("grade/flags.rs", "/// Mancala: mark the text board"),
        ("grade/suite.rs", "PicaCentro.play()"),
        ("grade/index.html", "<h1>Pica Centro</h1>"),
        ("course/mancala/mod.rs", "use pebble::rules;"),
    ];
    assert_eq!(games_named(&made_up(&strays)).len(), strays.len());
    assert_eq!(
        games_named(&made_up(&[("games/pebble/mod.rs", "Pebble")])),
        [""; 0]
    );
}
