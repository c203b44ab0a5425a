//! The three guides are short, and work as they are written.

use crate::markdown::page;

/// About ten minutes of reading.
const MOST_WORDS: usize = 1500;

#[test]
fn each_guide_is_read_in_ten_minutes() {
    for guide in ["students", "players", "instructors"] {
        let words = page(guide).split_whitespace().count();
        assert!(words <= MOST_WORDS, "{guide}.md has {words} words");
    }
}

/// Each test here does what a guide says, and looks for the output that the guide shows.
#[cfg(unix)]
mod as_written {
    use std::fs;
    use std::path::Path;
    use std::process::Command;

    use pretty_assertions::assert_eq;

    use crate::markdown::{blocks, page};
    use crate::support::terminal::Terminal;
    use crate::support::{PARLOUR, Run, assert_has, project, run_once};

    /// A command for a line of a guide, which finds the `parlour` that is being tested.
    fn shell(line: &str, folder: &Path) -> Command {
        let ours = Path::new(PARLOUR).parent().unwrap().display();
        let mut command = Command::new("sh");
        // With `exec`, the process that a test ends is the program itself, and not its shell.
        command.args(["-c", &format!("exec {line}")]);
        command.env("PATH", format!("{ours}:{}", std::env::var("PATH").unwrap()));
        command.current_dir(folder);
        command
    }

    fn type_in(line: &str, folder: &Path) -> Run {
        run_once(&mut shell(line, folder), b"")
    }

    #[test]
    #[ignore = "needs Python"]
    fn the_students_guide() {
        let guide = page("students");
        let commands = blocks(&guide, "sh").concat();
        let [new, cd, watch, check] = commands.lines().collect::<Vec<_>>()[..] else {
            panic!("the guide has other commands: {commands}");
        };
        let [first_mistake, full_marks] = &blocks(&guide, "text")[..] else {
            panic!("the guide shows other screens");
        };
        let desk = tempfile::tempdir().unwrap();
        assert_has(&type_in(new, desk.path()).stdout, cd);
        let folder = desk.path().join(cd.strip_prefix("cd ").unwrap());
        let program = folder.join("mancala.py");

        let mut terminal = Terminal::start(&mut shell(watch, &folder));
        terminal.expect("new_board is still to write");
        let starter = fs::read_to_string(&program).unwrap();
        let stub = (starter.split_inclusive('\n')).find(|line| line.contains("(\"step 1"));
        let attempt = starter.replace(stub.unwrap(), &blocks(&guide, "python")[0]);
        fs::write(&program, attempt).unwrap();
        terminal.expect(first_mistake);
        terminal.child.kill().unwrap();
        terminal.child.wait().unwrap();

        fs::copy(project("examples/class/synthetic-correct.py"), &program).unwrap();
        assert_has(&type_in(check, &folder).stdout, full_marks);
    }

    #[test]
    fn the_players_guide() {
        let desk = tempfile::tempdir().unwrap();
        let mut parlour = Command::new(PARLOUR);
        parlour.current_dir(&desk).env("TERM", "xterm");
        parlour.env_remove("DISPLAY");
        let mut terminal = Terminal::start(&mut parlour);
        // What is typed too early is dropped when a game ends, so each line waits for its reply.
        let (next_move, menu) = ("moving chips at:", "quit leaves");
        terminal.expect("parlour> ");
        for (line, reply) in [
            ("mancala best", next_move),
            ("2", next_move),
            (":why", next_move),
            (":undo", next_move),
            (":hint", next_move),
            ("2", next_move),
            ("1", next_move),
            ("1", menu),
            ("review", "retry plays on"),
            ("retry", next_move),
            (":save game.md", next_move),
            (":quit", menu),
            ("load game.md", next_move),
            (":quit", menu),
        ] {
            terminal.enter(line).expect(reply);
        }
        assert_eq!(terminal.enter("quit").finish().code(), Some(0));

        let screen = terminal.text();
        for line in blocks(&page("players"), "text").concat().lines() {
            // The line editor draws its prompt and what is typed apart.
            assert_has(&screen, line.trim_start_matches("parlour> "));
        }
    }

    const GRADEBOOK: &str = "\
Student,ID,SIS Login ID,Section,Fares (8)
Points Possible,,,,10
\"Lee, Ann\",1,ann,A,
\"Ray, Bob\",2,bob,A,
\"Poe, Cy\",3,cy,A,
\"Fox, Di\",4,di,A,
\"Kim, Ed\",5,ed,A,
";

    /// Writes the downloads of the guide's synthetic class of five, and its gradebook.
    fn download_the_class(desk: &Path) {
        let example = |name: &str| {
            fs::read_to_string(project("examples/assignments/fares").join(name)).unwrap()
        };
        let solution = example("solution.py");
        for (name, text) in [
            ("ann.py", solution.clone()),
            ("bob.py", example("fares.py")),
            ("cy.py", solution.replace("age < 16", "age <= 16")),
            ("di.ipynb", "{}".to_owned()),
            ("ed.py", solution.clone()),
            ("gradebook.csv", GRADEBOOK.to_owned()),
        ] {
            fs::write(desk.join(name), text).unwrap();
        }
        for zip in [
            "submissions.zip ann.py bob.py cy.py di.ipynb",
            "late.zip ed.py",
        ] {
            let zipped = type_in(&format!("python3 -m zipfile -c {zip}"), desk);
            assert_eq!(zipped.code, Some(0), "{zipped:?}");
        }
    }

    #[test]
    #[ignore = "needs Python"]
    fn the_instructors_guide() {
        let guide = page("instructors");
        let desk = tempfile::tempdir().unwrap();
        let desk = desk.path();
        std::os::unix::fs::symlink(project("examples"), desk.join("examples")).unwrap();
        download_the_class(desk);

        let overrides = desk.join("report/overrides.csv");
        let (mut printed, mut failures) = (String::new(), Vec::new());
        for line in blocks(&guide, "sh").concat().lines() {
            let run = type_in(line, desk);
            assert_ne!(run.code, Some(2), "{line}: {}", run.stderr);
            if run.code != Some(0) {
                failures.push(line.rsplit(' ').next().unwrap().to_owned());
            }
            printed += &run.stdout;
            // The instructor marks by hand as soon as there is a report.
            if overrides.exists() {
                fs::write(&overrides, &blocks(&guide, "csv")[0]).unwrap();
            }
        }
        assert_eq!(failures, ["mine/fares.py", "report/submissions/cy"]);
        for shown in blocks(&guide, "text") {
            assert_has(&printed, &shown);
        }

        let upload = fs::read_to_string(desk.join("report/upload.csv")).unwrap();
        for row in ["ann,A,9.09", "bob,A,0", "cy,A,9.09", "di,A,8.18", "ed,A,10"] {
            assert_has(&upload, &format!("{row}\n"));
        }
    }
}
