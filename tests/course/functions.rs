//! In a Python or Java starter, `check` tries the functions in the lesson's order before the games.

use std::fs;

use pretty_assertions::assert_eq;

use crate::project::Project;
use crate::support::{assert_has, parlour, project};
use crate::watcher::Watcher;

const STARTERS: [[&str; 3]; 3] = [
    ["mancala", "python", "mancala.py"],
    ["pica-centro", "python", "pica_centro.py"],
    ["pebble", "java", "Pebble.java"],
];

/// A step, some right code, a beginner's version of it, the function, and what they are then told.
type Slip = (
    usize,
    &'static str,
    &'static str,
    &'static str,
    &'static str,
);

#[rustfmt::skip]
const MANCALA: &[Slip] = &[
    (1, "[[3] * HOLES, [3] * HOLES]", "[[3] * HOLES] * 2", "new_board", "Both rows are the same list"),
    (1, "return 3 - player", "3 - player", "opponent", "ends without `return`"),
    (1, "[number - 1]", "[number]", "chips", "Hole 1 is at index 0"),
    (2, "(640 - 100 * hole", "(40 + 100 * hole", "draw_board", "drawn backwards"),
    (3, "answer.isdecimal() and ", "", "read_hole", "taken to be a number"),
    (4, "return (opponent(sower), 1)", "return (sower, STORE)", "next_place", "comes after the opponent's row"),
    (4, "    if number < HOLES:", "    if number == STORE:\n        return (owner, 2)\n    if number < HOLES:", "next_place", "A hole is skipped"),
    (4, "chips(board, place) == 0", "chips(board, place) + 1 == 0", "sow", "before you drop it"),
    (4, "for chip in range(1, handful + 1):", "chip = 0\n    while chip < handful:", "sow", "in the loop at"),
    (4, "  sow(board, p", "  board = sow(board, p", "main", "AttributeError"),
    (5, ">= 3", "== 3", "winner", "Use >=, and not =="),
    (5, "            return player\n", "            return player\n        return None\n", "winner", "Player 2 never wins"),
    (5, "hole = ask_hole(player)", "while True: pass", "main", "in the loop at"),
];

#[rustfmt::skip]
const PICA_CENTRO: &[Slip] = &[
    (1, "\"{} {} {}\".format(number[0], number[1], number[2])", "str(100 * number[0] + 10 * number[1] + number[2])", "number_text", "loses its zeros"),
    (2, "len(answer) == 1 and answer in \"0123456789\"", "int(answer) < 10", "read_digit", "taken to be a number"),
    (3, "input(\"PRESS", "print(\"PRESS", "hide_secret", "Wait for Enter"),
    (5, "in range(DIGITS)", "in range(1, DIGITS)", "count_centros", "at index 0"),
    (6, "guess[place] != secret[place] and ", "", "count_picas", "counted as a pica too"),
    (7, "centros == DIGITS", "centros == DIGITS and guesses_made < 10", "outcome", "victory before defeat"),
];

#[rustfmt::skip]
const PEBBLE: &[Slip] = &[
    (1, "row.dishes - 1", "row.dishes", "home", "past the end"),
    (1, "int index = 0; index < rows", "int index = 1; index < rows", "newBoard", "\"board[0]\""),
    (2, "number <= most", "number <= most + 1", "askNumber", "is let in"),
    (2, "number <= most", "number < most", "askNumber", "is kept out"),
    (3, "\"|\";\n        for (int dish = 0; dish < row.dishes; dish++) {", "\"\";\n        for (int dish = 0; dish < row.dishes; dish++) { text += \"|\";", "rowText", "bars are doubled"),
    (3, "dish++", "dish += 0", "rowText", "in the loop at"),
    (4, "board[row - 1], player));", "board[row], player));", "askMove", "Row 1 is at index 0"),
    (5, " && next < row.dishes", "", "step", "Only one end"),
    (6, "landing == home(row, other)", "landing == 0 || landing == row.dishes - 1", "hop", "either end spares"),
    (7, "(player))) {\n                return false;\n            }", "(player))) {\n                return false;\n            }\n            return true;", "hasWon", "first row decides"),
    (8, "Direction.values()", "new Direction[] {Direction.LEFT}", "simpleAiMoves", "List those to the right"),
];

fn watched([game, language, file]: [&str; 3]) -> (Project, Watcher, String) {
    let project = Project::in_language(game, language, file);
    let mut watcher = Watcher::start(game, &project.folder);
    let opening = watcher.screen();
    (project, watcher, opening)
}

/// The word at the start of each step's row.
fn statuses(screen: &str) -> Vec<&str> {
    let words = screen
        .lines()
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let words = words.filter(|word| ["done", "next", "later", "review"].contains(word));
    words.collect()
}

fn follows_the_lesson(starter: [&str; 3], slips: &[Slip]) {
    let (project, mut watcher, mut screen) = watched(starter);
    let steps = project.solution.last_step();
    for written in 0..=steps {
        if written > 0 {
            project.save(&project.source_after(written));
            screen = watcher.screen();
        }
        let mut expected = [vec!["done"; written], vec!["next"], vec!["later"; steps]].concat();
        expected.truncate(steps);
        assert_eq!(statuses(&screen), expected, "{screen}");
        let ending = if written < steps {
            "is still to write"
        } else {
            "Score: 100 / 100"
        };
        assert_has(&screen, ending);
        assert!(
            !screen.contains("Landlock") && !screen.contains("not tried"),
            "{screen}"
        );
    }
    for &(step, right, wrong, function, advice) in slips {
        let source = project.source_after(step);
        assert_has(&source, right);
        project.save(&source.replacen(right, wrong, 1));
        let screen = watcher.screen();
        for part in [
            &format!("  next    {step} "),
            &format!(" in {function}"),
            advice,
        ] {
            assert_has(&screen, part);
        }
        assert!(screen.lines().count() <= 24, "{screen}");
    }
}

#[test]
#[ignore = "needs Python 3"]
fn python_mancala_is_followed_step_by_step() {
    follows_the_lesson(STARTERS[0], MANCALA);
}

#[test]
#[ignore = "needs Python 3"]
fn python_pica_centro_is_followed_step_by_step() {
    follows_the_lesson(STARTERS[1], PICA_CENTRO);
}

#[test]
#[ignore = "needs Java"]
fn java_pebble_is_followed_step_by_step() {
    follows_the_lesson(STARTERS[2], PEBBLE);
}

#[test]
fn a_lesson_shows_calls_of_every_function_and_nothing_that_is_hidden() {
    for [game, language, file] in STARTERS {
        let student = Project::in_language(game, language, file);
        let lesson = fs::read_to_string(student.folder.join("LESSON.md")).unwrap();
        let sections = Vec::from_iter(lesson.split("\n## Step "));
        for (step, code) in student.solution.lines() {
            if code.starts_with("def ") || code.starts_with("static ") {
                let name = code.split('(').next().unwrap().rsplit(' ').next().unwrap();
                let prompts = sections[step].lines();
                let mut calls =
                    prompts.filter(|line| line.starts_with(">>> ") || line.starts_with("jshell> "));
                assert!(
                    name == "main" || calls.any(|call| call.contains(&format!("{name}("))),
                    "{name}"
                );
            }
        }
        let notes = format!(
            "src/course/{}/starters/{language}/NOTES.md",
            game.replace('-', "_")
        );
        let notes = fs::read_to_string(project(&notes)).unwrap();
        let shown = notes.matches("parlour: step=").count() - notes.matches(" hidden").count();
        let blocks = lesson.matches("```pycon").count() + lesson.matches("```jshell").count();
        assert_eq!(blocks, shown, "{game}");
    }
}

#[test]
#[ignore = "needs Java"]
fn java_is_followed_when_its_methods_move_or_change() {
    let (project, mut watcher, _) = watched(STARTERS[2]);
    let source = project.source_after(1);
    project.save(&source.replace(" home(", " homeDish("));
    assert_has(&watcher.screen(), "does not define home");

    let source = format!("\n\n{}", source.replace("row.dishes - 1", "row.dishes"));
    let line = source
        .lines()
        .position(|line| line.contains(" home("))
        .unwrap()
        + 1;
    project.save(&source);
    assert_has(&watcher.screen(), &format!("Pebble.java:{line} in home"));
    project.save(&format!("\n{source}"));
    assert_has(
        &watcher.screen(),
        &format!("Pebble.java:{} in home", line + 1),
    );
}

#[test]
#[ignore = "needs Python 3"]
fn an_unwritten_main_is_named_once_the_functions_before_it_work() {
    let (project, mut watcher, _) = watched(STARTERS[0]);
    let [starter, drawing] = [0, 2].map(|step| project.source_after(step));
    let main_at = |source: &str| source.find("def main").unwrap();
    project.save(&[&drawing[..main_at(&drawing)], &starter[main_at(&starter)..]].concat());
    assert_has(&watcher.screen(), "2 drawing    main is still to write\n");
}

#[test]
#[ignore = "needs Python 3"]
fn a_step_is_not_done_while_main_lacks_its_part() {
    let (project, mut watcher, _) = watched(STARTERS[0]);
    project.save(
        &project
            .source_after(4)
            .replace("  sow(board, player, hole)", "  pass"),
    );
    let screen = watcher.screen();
    assert_eq!(statuses(&screen), ["done", "done", "done", "next", "later"]);
    assert_has(&screen, " in main");
}

#[test]
#[ignore = "needs Python 3"]
fn only_a_program_from_the_starter_is_asked_for_its_functions() {
    let [game, language, file] = STARTERS[0];
    let project = Project::in_language(game, language, file);
    let screen = || parlour(["check", game, project.folder.to_str().unwrap()]);
    let slipped = project.source_after(5).replace(">= 3", ">= 4");
    project.save(&slipped);
    assert_has(&screen().stdout, "winner is wrong");
    let with_lesson = project.check(&[game]);

    let names = ["chips", "sow", "_hole", "_board", "next_", "drop_"];
    project.save(
        &names
            .iter()
            .fold(slipped.clone(), |source, name| {
                source.replace(&format!("{name}("), &format!("{name}2("))
            })
            .replace("place(", "place2("),
    );
    assert_has(&screen().stdout, "  next    winning ");

    project.save(&slipped);
    fs::remove_file(project.folder.join("LESSON.md")).unwrap();
    assert_has(&screen().stdout, "  next    winning ");
    assert_eq!(project.check(&[game]), with_lesson);
}

#[test]
#[ignore = "needs Python 3"]
fn full_marks_outweigh_a_function_that_has_been_renamed() {
    let [game, language, file] = STARTERS[0];
    let project = Project::in_language(game, language, file);
    project.save(&project.source_after(5).replace("side(", "index_of("));
    let run = parlour(["check", game, project.folder.to_str().unwrap()]);
    assert_eq!(
        (run.code, statuses(&run.stdout)),
        (Some(0), vec!["done"; 5])
    );
}
