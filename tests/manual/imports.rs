use parlour::games::ALL;
use pretty_assertions::assert_eq;

use crate::files;
use crate::support::project;

/// Each may import only those before it.
const LAYERS: [&str; 8] = [
    "text",
    "files",
    "console",
    "games",
    "transcript",
    "session",
    "grade",
    "front",
];

/// The lines of a module that are not comments.
fn code(module: &str) -> Vec<String> {
    let path = format!("src/{module}");
    let path = if project(&path).is_dir() {
        path
    } else {
        path + ".rs"
    };
    let sources = files(&path, "rs")
        .into_iter()
        .filter(|(path, _)| !path.ends_with("tests.rs"));
    let lines = sources.flat_map(|(_, text)| text.lines().map(str::to_owned).collect::<Vec<_>>());
    lines
        .filter(|line| !line.trim_start().starts_with("//"))
        .collect()
}

#[test]
fn imports_run_one_way() {
    for (index, layer) in LAYERS.iter().enumerate() {
        let reaches_up = |line: &String| {
            let imports = |other| {
                line.contains(&format!("crate::{other}"))
                    || (line.contains("crate::{") && line.contains(other))
            };
            LAYERS[index + 1..].iter().any(imports)
        };
        let upward: Vec<String> = code(layer).into_iter().filter(reaches_up).collect();
        assert_eq!(upward, [""; 0], "in {layer}");
    }
}

#[test]
fn only_the_games_module_knows_a_game_by_name() {
    for layer in LAYERS.iter().filter(|layer| **layer != "games") {
        let names_a_game = |line: &String| {
            let line = line.to_lowercase().replace('_', "-");
            ALL.iter().any(|game| line.contains(game.name()))
        };
        let naming: Vec<String> = code(layer).into_iter().filter(names_a_game).collect();
        assert_eq!(naming, [""; 0], "in {layer}");
    }
}
