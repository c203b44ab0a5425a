//! How often `--watch` names the function in which a finished starter was changed by one step.
//!
//! Whether a mutant behaves differently is decided by random games, without the lesson or the marker.

mod changes;
#[path = "../../marking/sample.rs"]
mod sample;

use std::fs;
use std::process::Command;

use parlour::games::Dice;
use regex_lite::Regex;

use crate::project::Project;
use crate::support::{project, run_once};
use crate::watcher::Watcher;
use changes::{Mutant, mutants};

const FLOOR: f64 = 90.0;
const GAMES: usize = 60;

/// Answers for one game. Every program asks again after a bad one, so any order will do.
fn random_answers(game: &str, dice: &mut Dice) -> String {
    let mut picks = |count: usize, choices: &str| {
        let choices = Vec::from_iter(choices.split(','));
        Vec::from_iter((0..count).map(|_| choices[dice.below(choices.len())])).join(",")
    };
    match game {
        "mancala" => picks(60, "1,2,3,4,5,1,2,3,4,5,1,2,3,4,5, 2 ,0,6,-1,go,"),
        "pica-centro" => {
            let digits =
                ["0,1,2", "3,4,5,9", "0,6,7,8,9"][picks(1, "0,1,2").parse::<usize>().unwrap()];
            picks(60, &format!("{digits},{digits},{digits}, 9 ,12,x,"))
        }
        _ => [
            picks(2, "0,11,-1,go"),
            picks(1, "1,1,2,2,2,3,10"),
            picks(1, "no,1"),
            picks(1, "true,false"),
            picks(3000, "1,2,3,1,2,l,r,L,R,l,r,0,10,go"),
        ]
        .join(","),
    }
}

/// For each mutant: `same`, `differs`, `moved` or `uncompiled`.
fn behaviours(game: &str, finished: &str, mutants: &[Mutant]) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let sources = mutants.iter().map(|mutant| mutant.source.as_str());
    for (number, source) in [finished].into_iter().chain(sources).enumerate() {
        fs::write(folder.path().join(format!("{number}.txt")), source).unwrap();
    }
    let games = (0..GAMES).map(|number| random_answers(game, &mut Dice::new(0, number)) + "\n");
    fs::write(folder.path().join("games.txt"), String::from_iter(games)).unwrap();
    let (tool, flags, judge) = match game {
        "pebble" => (
            "java",
            &["-Xmx512m", "-XX:TieredStopAtLevel=1"][..],
            "Judge.java",
        ),
        _ => ("python3", &[][..], "judge.py"),
    };
    let mut command = Command::new(tool);
    (command.args(flags)).arg(project(&format!("tests/course/mutants/{judge}")));
    let judged = run_once(
        command.arg(folder.path()).arg(mutants.len().to_string()),
        b"",
    );
    assert_eq!(judged.stdout.lines().count(), mutants.len(), "{judged:?}");
    judged.stdout.lines().map(str::to_owned).collect()
}

fn names_the_mutated_function_first(game: &str, language: &str, file: &str) {
    let project = Project::in_language(game, language, file);
    let finished = project.source_after(project.solution.last_step());
    let mut mutants = mutants(&project.source_after(0), &finished);
    mutants.retain(|mutant| sample::includes(&mutant.change));
    let behaviours = behaviours(game, &finished, &mutants);

    let naming = Regex::new(r"  (\w+) is wrong\n|\.(?:py|java):\d+ in (\w+)").unwrap();
    let mut watcher = Watcher::start(game, &project.folder);
    watcher.screen();
    // How many were named and how many there are: of those that differ, and of those that only move.
    let [mut differing, mut moved] = [[0, 0]; 2];
    for (mutant, behaviour) in mutants.iter().zip(behaviours) {
        let counts = match behaviour.as_str() {
            "differs" => &mut differing,
            "moved" => &mut moved,
            _ => continue,
        };
        project.save(&mutant.source);
        let screen = watcher.screen();
        let named = (naming.captures(&screen)).and_then(|found| found.get(1).or(found.get(2)));
        let named = named.map_or("nothing", |name| name.as_str());
        counts[0] += u32::from(named == mutant.function);
        counts[1] += 1;
        if named != mutant.function {
            let Mutant {
                function, change, ..
            } = mutant;
            println!("{game}: {behaviour}, and names {named} for {function}, line {change}");
        }
    }
    let ([named, all], [named_moved, all_moved]) = (differing, moved);
    let percent = sample::percent(named, all);
    println!("{game}: {named} of {all} named first ({percent:.1}%)");
    println!("{game}: and {named_moved} of {all_moved} that only move a drawing a little");
    sample::assert_at_least(FLOOR, named, all, "mutants have their function named first");
}

#[test]
#[ignore = "needs Python 3, and a minute"]
fn python_mancala() {
    names_the_mutated_function_first("mancala", "python", "mancala.py");
}

#[test]
#[ignore = "needs Python 3, and a minute"]
fn python_pica_centro() {
    names_the_mutated_function_first("pica-centro", "python", "pica_centro.py");
}

#[test]
#[ignore = "needs Java 15, and a minute"]
fn java_pebble() {
    names_the_mutated_function_first("pebble", "java", "Pebble.java");
}
