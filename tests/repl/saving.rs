use std::fs;
use std::path::Path;

use parlour::games::ALL;
use pretty_assertions::assert_eq;

use crate::command;
use crate::support::random_player::{option_sets, play};
use crate::support::terminal::Terminal;
use crate::support::{assert_has, parlour, project};

fn start_in(folder: &Path) -> Terminal {
    Terminal::start(command("").current_dir(folder))
}

/// Saving, loading and playing on gives the same transcript as never having stopped.
#[test]
fn save_then_load_is_the_same_game() {
    let folder = tempfile::tempdir().unwrap();
    let mut terminal = start_in(folder.path());
    for &game in ALL {
        for (seed, mut options) in (0..).zip(option_sets(game)) {
            options.extend(["--seed".to_owned(), seed.to_string()]);
            // With `--computer`, the REPL itself says that the AI is wanted.
            let presumes = |answer: &String| answer == "true" && options[0] == "--computer";
            let mut plays = (seed..).map(|dice| play(game, &options, dice, 11, false));
            let declines = |answer: &String| answer == "false" && options[0] == "--computer";
            let played = plays
                .find(|played| !played.answers.iter().any(declines))
                .unwrap();
            let answers = played.answers;
            let (early, late) = answers.split_at((answers.len() - 1).min(4 + seed as usize));
            let typed = |answers: &[String]| {
                answers
                    .iter()
                    .filter(|answer| !presumes(answer))
                    .flat_map(|answer| [answer, "\r"])
                    .collect::<String>()
            };
            let words = shlex::try_join(options.iter().map(String::as_str)).unwrap();
            terminal.enter(&format!(":play {} {}", game.name(), words));
            terminal
                .press(typed(early))
                .enter(":save half.md\r:play pebble\r:load half.md");
            terminal.press(typed(late));
            if played.finished {
                terminal.expect("restart plays again");
            }
            terminal
                .enter(":save my game.md")
                .expect("saved to my game.md");

            let words = [
                vec!["transcript".to_owned(), game.name().to_owned()],
                options,
                answers,
            ];
            let whole = parlour(words.concat()).stdout;
            assert!(whole.lines().count() > 5);
            assert_has(
                &fs::read_to_string(folder.path().join("my game.md")).unwrap(),
                &format!("\n{whole}\n```"),
            );
        }
    }
}

#[test]
fn a_save_is_written_in_format_one() {
    let folder = tempfile::tempdir().unwrap();
    let mut terminal = start_in(folder.path());
    terminal
        .enter("play mancala --board --seed 7\r4\rx\r1\r2\r:undo\r3\r:save a.md")
        .expect("saved to");
    let saved = fs::read_to_string(folder.path().join("a.md")).unwrap();
    assert_eq!(saved, include_str!("../saves/format-1-mancala.md"));
}

#[test]
fn a_failed_load_or_save_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let damaged = include_str!("../saves/format-1-mancala.md").replace("<<1>>", "<<2>>");
    fs::write(folder.path().join("damaged.md"), damaged).unwrap();
    fs::write(folder.path().join("essay.md"), "My essay.").unwrap();
    let mut terminal = start_in(folder.path());
    terminal
        .enter("pebble\r2\rfalse\r1 R\r:load damaged.md")
        .expect("damaged.md:27: the game says");
    terminal
        .enter(":save essay.md")
        .expect("it exists, and is not a saved game");
    terminal
        .enter(":save nowhere/a.md")
        .expect("its folder does not exist");
    terminal.enter("1 L").expect("|   | X |   |   | O |   |");
    assert_eq!(
        fs::read_to_string(folder.path().join("essay.md")).unwrap(),
        "My essay."
    );
}

#[test]
fn a_position_a_side_and_medium_are_saved() {
    let folder = tempfile::tempdir().unwrap();
    let mut terminal = start_in(folder.path());
    for (name, typed) in [
        (
            "mancala-from",
            "mancala --seed 7 --from '3 3 3 0 4/4 4 3 3 3/0 0/2'\r1",
        ),
        (
            "mancala-medium-second",
            "mancala --seed 7 --computer medium --second\r1",
        ),
        (
            "pebble-from-medium",
            "pebble --seed 7 --computer medium --from '2 3/1 7'\r1r",
        ),
        ("pebble-second", "pebble --seed 7 --second\r1\rL"),
    ] {
        terminal
            .enter(&format!(":{typed}\r:save a.md"))
            .expect("saved to");
        let fixture = project(&format!("tests/saves/format-1-{name}.md"));
        let saved = fs::read_to_string(folder.path().join("a.md")).unwrap();
        assert_eq!(saved, fs::read_to_string(fixture).unwrap());
    }
}
