use std::process::Command;

use parlour::games::ALL;
use pretty_assertions::assert_eq;
use pulldown_cmark::{Event, Options, Parser};

use crate::pages;
use crate::support::{parlour, project};

/// The words after `parlour` in each command that a page shows, in a block or in passing.
fn commands(page: &str) -> Vec<Vec<String>> {
    let spans = Parser::new_ext(page, Options::ENABLE_TABLES).filter_map(|event| match event {
        Event::Code(code) => Some(code.into_string()),
        _ => None,
    });
    let lines = sh_blocks(page)
        .into_iter()
        .flat_map(str::lines)
        .map(str::to_owned);
    let words = |line: String| {
        let rest = line
            .strip_prefix("parlour ")
            .or(line.strip_prefix("cargo run -- "))?;
        shlex::split(rest.trim_end_matches('\\'))
    };
    spans.chain(lines).filter_map(words).collect()
}

fn sh_blocks(page: &str) -> Vec<&str> {
    let starts = page.split("```sh\n").skip(1);
    starts
        .map(|rest| rest.split("```").next().unwrap())
        .collect()
}

/// The command or flag that `--help` does not know, if there is one.
fn unknown_word(words: &[String]) -> Option<&String> {
    let command = words.first().filter(|word| !word.starts_with('-'))?;
    let mut help = parlour([command, "--help"]);
    if help.code != Some(0) {
        return Some(command);
    }
    if ["play", "transcript", "solve"].contains(&command.as_str()) {
        help.stdout += &parlour(["list", "--options"]).stdout;
    }
    let ours = words.iter().take_while(|word| *word != "--");
    let is_known = |flag: &str| help.stdout.split([' ', ',', '\n']).any(|word| word == flag);
    ours.filter(|word| word.starts_with("--"))
        .find(|flag| !is_known(flag.split('=').next().unwrap()))
}

#[test]
fn every_command_and_flag_in_the_docs_exists() {
    let mut count = 0;
    for (path, page) in pages() {
        for words in commands(&page) {
            assert_eq!(unknown_word(&words), None, "{}: {words:?}", path.display());
            count += 1;
        }
    }
    assert!(count > 10 * ALL.len());
    for line in ["`parlour mark`", "`parlour grade --output x`"] {
        assert!(unknown_word(&commands(line)[0]).is_some());
    }
}

#[test]
fn the_reference_lists_every_command() {
    let help = parlour(["--help"]).stdout;
    let listed = help
        .split("Commands:\n")
        .nth(1)
        .unwrap()
        .split("\n\n")
        .next()
        .unwrap();
    let documented = commands(include_str!("../../docs/commands.md"));
    for name in listed
        .lines()
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
    {
        let is_documented = documented.iter().any(|words| words[0] == name);
        assert!(is_documented || matches!(name, "help" | ""), "{name}");
    }
}

/// Runs the guide's own commands in order, with a synthetic solution and download.
#[cfg(unix)]
#[test]
#[ignore = "needs Python"]
fn the_instructors_guide_works_as_written() {
    use crate::support::terminal::Terminal;
    use crate::support::{PARLOUR, run};

    let desk = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink(project("examples"), desk.path().join("examples")).unwrap();
    let mut zip = Command::new("python3");
    zip.args("-m zipfile -c submissions.zip examples/class/synthetic-correct.py".split(' '));
    assert!(zip.current_dir(&desk).status().unwrap().success());

    let gradebook =
        "Student,ID,Section,Mancala (8)\nPoints Possible,,,10\n\"Correct, Synthetic\",1,A,\n";
    std::fs::write(desk.path().join("gradebook.csv"), gradebook).unwrap();

    let guide = sh_blocks(include_str!("../../docs/instructors.md")).concat();
    let copy = guide.lines().find(|line| line.starts_with("cp ")).unwrap();
    run(
        Command::new("sh").args(["-c", copy]).current_dir(&desk),
        b"",
    );
    let mut codes = Vec::new();
    for words in commands(&format!("```sh\n{guide}```")) {
        let mut command = Command::new(PARLOUR);
        command.args(&words).current_dir(&desk);
        codes.push(if words[0] == "record" {
            let mut terminal = Terminal::start(&mut command);
            terminal.expect("On the card: ");
            terminal.send("20\n21\n").finish().code()
        } else {
            run(&mut command, b"").code
        });
    }
    // Only the starter fails.
    assert_eq!(codes, [0, 0, 0, 0, 1, 0, 0].map(Some));
    let gradebook = std::fs::read_to_string(desk.path().join("report/grades.csv")).unwrap();
    crate::support::assert_has(&gradebook, "synthetic-correct,100,100,");
    let upload = std::fs::read_to_string(desk.path().join("report/upload.csv")).unwrap();
    crate::support::assert_has(&upload, ",1,A,10\n");
}
