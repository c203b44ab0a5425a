//! What `parlour new` writes, and what it leaves alone.

use std::fs;
use std::path::Path;
use std::process::Command;

use parlour::games::ALL;
use pretty_assertions::assert_eq;
use walkdir::WalkDir;

use crate::project::Project;
use crate::support::{PARLOUR, Run, assert_has, assert_refused, project, run};

fn new_in(folder: &Path, game: &str, dir: &str) -> Run {
    let mut command = Command::new(PARLOUR);
    run(command.current_dir(folder).args(["new", game, dir]), b"")
}

/// Every file, folder and link below `folder`.
fn listing(folder: &Path) -> Vec<String> {
    let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name();
    let paths = entries.into_iter().map(|entry| entry.unwrap().into_path());
    let name = |path: &Path| path.strip_prefix(folder).unwrap().display().to_string();
    paths.map(|path| name(&path).replace('\\', "/")).collect()
}

#[test]
fn it_makes_the_folder_and_says_what_to_do_next() {
    let folder = tempfile::tempdir().unwrap();
    let made = new_in(folder.path(), "Pebble", "term 1/race");
    assert_eq!((made.code, made.stderr.as_str()), (Some(0), ""));
    assert_has(&made.stdout, "cd 'term 1/race'\n    cargo test step_1\n");
    assert_eq!(
        listing(&folder.path().join("term 1/race")).join(" "),
        ".gitignore Cargo.toml HANDOUT.md LESSON.md src src/console.rs src/dice.rs src/lib.rs \
         src/main.rs tests tests/checks tests/checks/mod.rs tests/steps.rs"
    );
}

#[test]
fn a_starter_stands_alone() {
    for game in ALL.iter().map(|game| game.name()) {
        let starter = Project::new(game);
        let given = |file| fs::read_to_string(starter.folder.join(file)).unwrap();
        let ours = |page: String| fs::read_to_string(project(&page)).unwrap();
        assert!(!given("Cargo.toml").contains("dependencies"));
        let lesson = ours(format!("docs/lessons/{game}.md"));
        let shown = lesson.lines().filter(|line| !line.starts_with("<!--"));
        assert_eq!(
            given("LESSON.md").lines().collect::<Vec<_>>(),
            Vec::from_iter(shown)
        );

        let (handout, original) = (given("HANDOUT.md"), ours(format!("docs/{game}.md")));
        assert_eq!(handout.lines().count(), original.lines().count());
        for (line, original) in handout.lines().zip(original.lines()) {
            assert!(line == original || original.contains("]("), "{line}");
            assert!(!line.replace("](https://", "").contains("]("), "{line}");
        }
        assert_has(&handout, "Transcripts (Parlour's `docs/transcripts.md`)");
    }
}

#[test]
fn it_shares_a_folder_with_other_files() {
    let folder = tempfile::tempdir().unwrap();
    let readme = folder.path().join("README.md");
    fs::write(&readme, "mine").unwrap();
    assert_eq!(new_in(folder.path(), "mancala", ".").code, Some(0));
    assert!(folder.path().join("src/lib.rs").is_file());
    assert_eq!(fs::read_to_string(readme).unwrap(), "mine");
}

#[test]
fn it_writes_nothing_if_a_file_is_in_the_way() {
    for obstacle in [
        "a",
        "a/b",
        "a/b/Cargo.toml",
        "a/b/src",
        "a/b/tests/steps.rs",
    ] {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join(obstacle);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(&file, "mine").unwrap();
        let before = listing(folder.path());

        let name = obstacle.rsplit('/').next().unwrap();
        let refusal = new_in(folder.path(), "mancala", "a/b");
        assert_refused(&refusal, &format!("{name} already exists"));
        assert_eq!(listing(folder.path()), before);
        assert_eq!(fs::read_to_string(file).unwrap(), "mine");
    }
}

#[cfg(unix)]
#[test]
fn a_broken_link_is_in_the_way_too() {
    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink("elsewhere", folder.path().join("LESSON.md")).unwrap();
    assert_refused(&new_in(folder.path(), "pebble", "."), "LESSON.md");
    assert_eq!(listing(folder.path()), ["LESSON.md"]);
}

#[test]
fn a_failure_part_way_leaves_nothing_behind() {
    let folder = tempfile::tempdir().unwrap();
    let too_long = format!("a/b/{}", "c".repeat(300));
    let failure = new_in(folder.path(), "pebble", &too_long);
    assert_eq!(failure.code, Some(1));
    assert_has(&failure.stderr, "cannot write a/b/ccc");
    assert_eq!(listing(folder.path()), [""; 0]);
}

#[test]
fn an_unknown_game_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let refusal = new_in(folder.path(), "chess", "chess");
    assert_refused(&refusal, "choose from mancala, pebble, pica-centro");
    assert_eq!(listing(folder.path()), [""; 0]);
}

#[test]
fn a_language_with_no_starter_is_told_the_ones_there_are() {
    let folder = tempfile::tempdir().unwrap();
    for language in ["java", "cobol"] {
        let mut command = Command::new(PARLOUR);
        command.args(["new", "mancala", "work", "--language", language]);
        assert_refused(
            &run(command.current_dir(&folder), b""),
            "mancala in rust or python, pebble in rust or java, pica-centro in rust or python",
        );
    }
    assert_eq!(listing(folder.path()), [""; 0]);
}
