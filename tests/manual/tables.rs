//! The manual's tables say what the program does.
//!
//! Each test gets the truth from the running program where it prints it, and otherwise from its source.

use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;

use parlour::games::ALL;
use pretty_assertions::assert_eq;

use crate::files;
use crate::markdown::{column_under, page, rows_under};
use crate::support::{PARLOUR, parlour, run};

/// Every word of this text that is a long flag, such as `--watch`.
fn flags_in(text: &str) -> BTreeSet<String> {
    let words = text.split([' ', ',', '\n']);
    let flags = words.filter(|word| word.starts_with("--") && word.len() > 2);
    flags.map(str::to_owned).collect()
}

/// The flags that a command's `--help` lists, not counting `--help` itself.
fn flags_of(command: &str) -> BTreeSet<String> {
    let help = parlour([command, "--help"]).stdout;
    let entries = help.lines().filter(|line| starts_an_entry(line));
    let mut flags = BTreeSet::new();
    for entry in entries {
        let flag = entry.split(' ').find(|word| word.starts_with("--"));
        flags.extend(flag.map(str::to_owned));
    }
    flags.remove("--help");
    flags
}

/// Whether a line of `--help` introduces a flag, as `  -o, --output <FILE>` and `      --watch` do.
fn starts_an_entry(line: &str) -> bool {
    line.starts_with("  -") || line.starts_with("      --")
}

/// The flags in one column of the tables under a heading.
fn flags_under(name: &str, heading: &str, column: usize) -> BTreeSet<String> {
    flags_in(&column_under(&page(name), heading, column).join(" "))
}

#[test]
fn the_flags_of_check_are_listed() {
    let mut listed = flags_under("checking", "Flags", 0);
    listed.extend(flags_under("checking", "Limits", 1));
    listed.extend(flags_under("marking", "Flags", 0));
    assert_eq!(listed, flags_of("check"));
}

#[test]
fn the_flags_that_other_commands_add_are_listed() {
    let shared = flags_of("check");
    for (command, name, heading) in [
        ("grade", "classes", "Marking a class"),
        ("record", "suites", "Recording a case"),
        ("refresh", "suites", "Refreshing a suite"),
    ] {
        let listed = flags_under(name, heading, 0);
        let taken = flags_of(command);
        assert!(
            listed.is_subset(&taken),
            "{command} lacks one of {listed:?}"
        );
        assert_eq!(&listed - &shared, &taken - &shared, "{command}");
    }
}

#[test]
fn the_options_of_the_games_are_listed() {
    let taken = flags_in(&parlour(["list", "--options"]).stdout);
    assert_eq!(flags_under("commands", "Game options", 0), taken);
}

#[test]
fn the_commands_of_the_repl_are_listed() {
    let listed = column_under(&page("commands"), "The REPL", 0).join(" ");
    let listed: Vec<&str> = listed.split([' ', ',']).collect();
    let help = run(&mut Command::new(PARLOUR), b"help\n");
    // A line that describes a command has it in a column of its own.
    let entries: Vec<&str> = (help.stdout.lines().filter(|line| line.contains("  "))).collect();
    assert!(entries.len() > 20, "{}", help.stdout);
    for entry in entries {
        let command = entry.split(' ').next().unwrap();
        assert!(listed.contains(&command), "{command} is not listed");
    }
}

#[test]
fn the_limits_are_the_defaults_in_help() {
    let help = parlour(["check", "--help"]).stdout;
    let default_of = |flag: &str| {
        let (_, entry) = help.split_once(&format!("  {flag} <")).unwrap();
        let (_, rest) = entry.split_once("[default:").unwrap();
        rest.split(']').next().unwrap().trim().to_owned()
    };
    let rows = rows_under(&page("checking"), "Limits");
    let row_of = |flag: &str| rows.iter().find(|row| flags_in(&row[1]).contains(flag));
    let (for_a_case, for_the_build) = (2, 3);
    for (flag, column, unit) in [
        ("--time", for_a_case, "s"),
        ("--build-time", for_the_build, "s"),
        ("--memory", for_a_case, "MiB"),
        ("--max-output", for_a_case, "MiB"),
        ("--max-file", for_a_case, "MiB"),
    ] {
        let listed = &row_of(flag).unwrap()[column];
        assert_eq!(*listed, format!("{} {unit}", default_of(flag)), "{flag}");
    }
}

#[test]
fn the_settings_of_a_page_are_listed() {
    let folder = tempfile::tempdir().unwrap();
    let suite = folder.path().join("suite.md");
    std::fs::write(&suite, "<!-- parlour: nonesuch -->\n```console\nHi\n```\n").unwrap();
    let refusal = parlour(["check", suite.to_str().unwrap(), "--", "true"]).stderr;
    let (_, known) = refusal.split_once("the settings are ").unwrap();

    // A cell may hold several, as in `game=NAME, choices="2L 1L"`.
    let cells = column_under(&page("transcripts"), "Settings", 0).join(", ");
    let names = cells
        .split(", ")
        .map(|form| form.split('=').next().unwrap());
    assert_eq!(
        BTreeSet::from_iter(names),
        BTreeSet::from_iter(known.trim().split(", "))
    );
}

/// `WrongOutput` as `wrong-output`.
fn kebab_case(name: &str) -> String {
    let mut text = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && !text.is_empty() {
            text.push('-');
        }
        text.push(letter.to_ascii_lowercase());
    }
    text
}

#[test]
fn the_verdicts_are_listed_in_the_order_in_which_they_win() {
    let mut verdicts = Vec::new();
    for (_, source) in files("src/grade/report", "rs") {
        for item in syn::parse_file(&source).unwrap().items {
            if let syn::Item::Enum(found) = item
                && found.ident == "Verdict"
            {
                let names = found.variants.iter().map(|name| name.ident.to_string());
                verdicts.extend(names.map(|name| kebab_case(&name)));
            }
        }
    }
    assert_eq!(column_under(&page("checking"), "Verdicts", 0), verdicts);
}

/// Collects the string literals of a Rust file in order, including those inside macros.
#[derive(Default)]
struct Strings(Vec<String>);

impl Strings {
    fn read(&mut self, mut cursor: syn::buffer::Cursor) {
        while let Some((token, rest)) = cursor.token_tree() {
            if let Some((inside, ..)) = cursor.any_group() {
                self.read(inside);
            } else if let Ok(text) = syn::parse_str::<syn::LitStr>(&token.to_string()) {
                self.0.push(text.value());
            }
            cursor = rest;
        }
    }
}

/// Each mistake in a game's `faults.rs`, by its id, with the texts that follow that id.
fn mistakes_in_the_code(game: &str) -> BTreeMap<String, Vec<String>> {
    let file = format!("src/course/{}/faults.rs", game.replace('-', "_"));
    let (_, source) = &files(&file, "rs")[0];
    let mut strings = Strings::default();
    strings.read(syn::buffer::TokenBuffer::new2(source.parse().unwrap()).begin());

    let mut mistakes = Vec::new();
    for text in strings.0 {
        let is_an_id = !text.contains(' ');
        if is_an_id {
            mistakes.push((text, Vec::new()));
        } else if let Some((_, texts)) = mistakes.last_mut() {
            texts.push(text);
        }
    }
    BTreeMap::from_iter(mistakes)
}

#[test]
fn every_mistake_is_listed_with_its_title() {
    let headings = ["Mancala", "The pebble game", "Pica Centro"];
    assert_eq!(headings.len(), ALL.len());
    for (game, heading) in ALL.iter().zip(headings) {
        let mistakes = mistakes_in_the_code(game.name());
        let rows = rows_under(&page("marking"), heading);
        assert_eq!(
            BTreeSet::from_iter(rows.iter().map(|row| &row[0])),
            BTreeSet::from_iter(mistakes.keys())
        );
        for row in &rows {
            let (id, title) = (&row[0], &row[1]);
            assert!(mistakes[id].contains(title), "{id} is not {title:?}");
        }
    }
}

/// With all the weight on the rules, a step's highest score is its share of them.
#[cfg(unix)]
#[test]
fn every_step_is_listed_with_its_share() {
    let mut game = String::new();
    let mut listed = Vec::new();
    for row in rows_under(&page("marking"), "Steps") {
        // Only a game's first row names it.
        if !row[0].is_empty() {
            game.clone_from(&row[0]);
        }
        // Mancala's `drawing` is the display mark, and has no share.
        if !row[2].is_empty() {
            listed.push(format!("{game} {} {}", row[1], row[2]));
        }
    }

    let mut marked = Vec::new();
    for game in ALL.iter().map(|game| game.name()) {
        let check = format!("check {game} --wording-weight 0 --format json -- true");
        let report: serde_json::Value =
            serde_json::from_str(&parlour(check.split(' ')).stdout).unwrap();
        for step in report["steps"].as_array().unwrap() {
            let (id, share) = (step["id"].as_str().unwrap(), &step["max_score"]);
            if *share != 0 {
                marked.push(format!("{game} {id} {share}%"));
            }
        }
    }
    assert_eq!(listed, marked);
}

#[cfg(unix)]
#[test]
fn the_columns_of_the_class_marks_are_listed_in_order() {
    let desk = tempfile::tempdir().unwrap();
    let path = |name: &str| desk.path().join(name).to_str().unwrap().to_owned();
    // The manual writes a step's column as `step_ID`, so that is the name of this suite's one step.
    let suite = "<!-- parlour: format=3 all wording=20 step=ID -->\n```console\nHi\n```\n";
    std::fs::write(path("suite.md"), suite).unwrap();
    std::fs::create_dir(path("class")).unwrap();
    std::fs::write(path("class/ann.sh"), "echo Hi\n").unwrap();
    let (suite, class, report) = (path("suite.md"), path("class"), path("report"));
    let graded = parlour(["grade", &suite, &class, "--out", &report]);
    assert_eq!(graded.code, Some(0), "{graded:?}");

    let marks = std::fs::read_to_string(path("report/grades.csv")).unwrap();
    let listed = column_under(&page("classes"), "The columns of `grades.csv`", 0);
    assert_eq!(
        listed.join(",").replace(' ', ""),
        marks.lines().next().unwrap()
    );
}
