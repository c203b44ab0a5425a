//! A class over a whole term: no mark changes in silence.

use std::collections::BTreeMap;
use std::fs;

use pretty_assertions::assert_eq;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use crate::support::assert_has;
use crate::{Desk, RIGHT, SUITE, WRONG, columns, listed, zip};

/// The download's name, the id, the real name and the login.
const PEOPLE: [(&str, u32, &str, &str); 5] = [
    ("foxdi", 104, "Fox, Di", "dfox"),
    ("kimed", 105, "Kim, Ed", "ekim"),
    ("leeann", 101, "Lee, Ann", "alee"),
    ("poecy", 103, "Poe, Cy", "cpoe"),
    ("raybob", 102, "Ray, Bob", "bray"),
];

/// A stand-in for Canvas: each student's cell in a column that is worth 10.
#[derive(Default)]
struct Canvas(BTreeMap<String, String>);

impl Canvas {
    fn export(&self, desk: &Desk) {
        let mut book =
            "Student,ID,SIS Login ID,Section,Doubler (8)\nPoints Possible,,,,10\n".to_owned();
        for (_, id, name, login) in PEOPLE {
            let cell = self.0.get(login).map_or("", String::as_str);
            book += &format!("\"{name}\",{id},{login},A,{cell}\n");
        }
        desk.put("book.csv", book);
    }

    fn import(&mut self, desk: &Desk) {
        let mut upload = csv::Reader::from_path(desk.path("out/upload.csv")).unwrap();
        for row in upload.records().skip(1).map(Result::unwrap) {
            self.0.insert(row[2].to_owned(), row[4].to_owned());
        }
    }

    fn marks(&self) -> String {
        let marks = self.0.iter().map(|(login, mark)| format!("{login}:{mark}"));
        Vec::from_iter(marks).join(" ")
    }
}

/// Grades, and checks every student's score and every change that is listed.
#[track_caller]
fn stage(desk: &Desk, words: &str, scores: &str, changes: &[&str]) -> String {
    let said = desk.said(&format!("suite.md {words}"));
    assert_eq!(desk.scores().join(" "), scores);
    assert_eq!(listed(desk, &said), changes);
    said
}

#[test]
fn a_term_from_the_first_run_to_a_fresh_export() {
    const FLAGS: &str = "--gradebook book.csv --late-penalty 25";
    let (desk, mut canvas) = (Desk::new(), Canvas::default());
    let worded = RIGHT.replace("N: ", "Number: ");
    let mut class = vec![
        ("foxdi_104_9004_a.sh", worded.as_str()),
        ("leeann_101_9001_a.sh", WRONG),
        ("poecy_103_9003_a.ipynb", "{}"),
        ("raybob_LATE_102_9002_a.sh", RIGHT),
    ];
    desk.put("class.zip", zip(&class));
    canvas.export(&desk);
    let scores = "foxdi:0 leeann:1 poecy: raybob:3";
    stage(&desk, &format!("class.zip {FLAGS}"), scores, &[]);
    canvas.import(&desk);
    assert_eq!(canvas.marks(), "alee:2.5 bray:7.5 dfox:0");

    // A late download.
    desk.put("late.zip", zip(&[("kimed_LATE_105_9005_a.sh", &worded)]));
    canvas.export(&desk);
    stage(
        &desk,
        &format!("late.zip {FLAGS}"),
        "foxdi:0 kimed:0 leeann:1 poecy: raybob:3",
        &["Kim, Ed: from no mark to 0 / 4: first marked, from late.zip"],
    );

    // Overrides, by a real name and by a login.
    let overrides = "student,score,note,adjust\nCy Poe,2,Ran it by hand.,\nalee,,Tidy.,+0.5\n";
    desk.put("out/overrides.csv", overrides);
    stage(
        &desk,
        &format!("class.zip {FLAGS}"),
        "foxdi:0 kimed:0 leeann:1.5 poecy:2 raybob:3",
        &[
            "Lee, Ann: from 1 / 4 to 1.5 / 4: the line in overrides.csv was added",
            "Poe, Cy: from needs review to 2 / 4: the line in overrides.csv was added",
        ],
    );
    canvas.import(&desk);
    assert_eq!(canvas.marks(), "alee:3.75 bray:7.5 cpoe:5 dfox:0 ekim:0");

    // A perfect resubmission, which the mark by hand must not beat.
    class[2] = ("poecy_103_9006_a.sh", RIGHT);
    desk.put("class.zip", zip(&class));
    canvas.export(&desk);
    let said = stage(
        &desk,
        &format!("class.zip {FLAGS}"),
        "foxdi:0 kimed:0 leeann:1.5 poecy: raybob:3",
        &[
            "Poe, Cy: from 2 / 4 to needs review: new work in class.zip; \
           the line in overrides.csv was written for other work",
        ],
    );
    assert_has(&said, "change or remove it; as it is, it earns 4\n");
    assert_has(&said, "stays until the review: Poe, Cy (5)\n");
    assert!(!desk.read("out/feedback/poecy.html").contains("Ran it"));

    // One regrade, with every flag left off. The edit to Ann's line has to wait.
    desk.put(
        "out/overrides.csv",
        "student,score,note,adjust\nalee,,Tidy.,1\n",
    );
    let said = stage(
        &desk,
        "class.zip --student cpoe",
        "foxdi:0 kimed:0 leeann:1.5 poecy:4 raybob:3",
        &["Poe, Cy: from needs review to 4 / 4: the line in overrides.csv was removed"],
    );
    assert_has(&said, "wait for a run without --student: Lee, Ann\n");
    canvas.import(&desk);
    assert_eq!(canvas.marks(), "alee:3.75 bray:7.5 cpoe:10 dfox:0 ekim:0");

    // Di appeals: the prompt was never specified. The new suite reaches Ed's late work too.
    let relaxed = SUITE.replace("N: ", "<ANY>: ");
    desk.put(
        "suite.md",
        format!("<!-- parlour: format=2 all -->\n\n{relaxed}"),
    );
    stage(
        &desk,
        &format!("class.zip {FLAGS}"),
        "foxdi:4 kimed:3 leeann:2 poecy:4 raybob:3",
        &[
            "Fox, Di: from 0 / 4 to 4 / 4: the suite changed",
            "Kim, Ed: from 0 / 4 to 3 / 4: the suite changed",
            "Lee, Ann: from 1.5 / 4 to 2 / 4: the line in overrides.csv was changed",
        ],
    );

    // A fresh export has our earlier marks, and one that a colleague has typed over.
    canvas.0.insert("bray".to_owned(), "9".to_owned());
    canvas.export(&desk);
    let scores = "foxdi:4 kimed:3 leeann:2 poecy:4 raybob:3";
    let said = stage(&desk, &format!("class.zip {FLAGS}"), scores, &[]);
    assert_has(
        &said,
        "earlier mark: Fox, Di (0, now 10); Kim, Ed (0, now 7.5); Lee, Ann (3.75, now 5)\n",
    );
    assert_has(&said, "already there: Ray, Bob (9, not 7.5)\n");
    canvas.import(&desk);
    assert_eq!(canvas.marks(), "alee:5 bray:9 cpoe:10 dfox:10 ekim:7.5");
    assert_has(&desk.read("out/index.html"), "first marked, from late.zip");

    // The colleague now types a mark that happens to be an old one of ours.
    canvas.export(&desk);
    stage(&desk, &format!("class.zip {FLAGS}"), scores, &[]);
    canvas.0.insert("dfox".to_owned(), "0".to_owned());
    canvas.export(&desk);
    let said = stage(&desk, &format!("class.zip {FLAGS}"), scores, &[]);
    assert_has(&said, "already there: Fox, Di (0, not 10); Ray");
}

/// Something that happens during a term. A student is given by their place in [`PEOPLE`].
#[derive(Clone, Debug)]
enum Event {
    HandIn(usize, &'static str, &'static str, bool),
    WriteLine(usize, &'static str),
    EditSuite,
    ImportAndExport,
    Grade(&'static str, Option<usize>, Vec<&'static str>),
}

fn events() -> impl Strategy<Value = Vec<Event>> {
    use proptest::sample::{select, subsequence};
    let student = || 0..PEOPLE.len();
    let download = || select(&["class", "late"][..]);
    let program = select(&[RIGHT, WRONG, "#!/bin/sh\nexit 3\n", "{}"][..]);
    let flags = &[
        "--gradebook book.csv",
        "--late-penalty 25",
        "--fresh",
        "--show-hidden",
    ][..];
    let event = prop_oneof![
        3 => (student(), download(), program, any::<bool>())
            .prop_map(|(who, download, program, late)| Event::HandIn(who, download, program, late)),
        2 => (student(), select(&["3,,", "0.5,Late.,", ",,-1", ",Good.,", ",,"][..]))
            .prop_map(|(who, line)| Event::WriteLine(who, line)),
        1 => Just(Event::EditSuite),
        1 => Just(Event::ImportAndExport),
        5 => (download(), proptest::option::of(student()), subsequence(flags, 0..=3))
            .prop_map(|(download, who, flags)| Event::Grade(download, who, flags)),
    ];
    proptest::collection::vec(event, 14)
}

fn hand_in(desk: &Desk, who: usize, download: &str, program: &str, is_late: bool) {
    let (name, id, ..) = PEOPLE[who];
    for file in fs::read_dir(desk.path(download)).into_iter().flatten() {
        let file = file.unwrap();
        if file.file_name().to_string_lossy().starts_with(name) {
            fs::remove_file(file.path()).unwrap();
        }
    }
    let late = if is_late { "LATE_" } else { "" };
    let ending = if program == "{}" { "ipynb" } else { "sh" };
    desk.put(
        format!("{download}/{name}_{late}{id}_9{id}_a.{ending}"),
        program,
    );
}

/// Each student's mark in `grades.csv`, in the words of the list of changes.
fn marks(desk: &Desk) -> [String; 5] {
    let rows = desk.rows();
    PEOPLE.map(
        |(name, ..)| match rows.iter().find(|row| row["student"] == name) {
            None => "no mark".to_owned(),
            Some(row) if row["score"].is_empty() => "needs review".to_owned(),
            Some(row) => format!("{} / {}", row["score"], row["max_score"]),
        },
    )
}

/// Grades, and returns how many marks changed.
fn grade_and_check(desk: &Desk, words: &str, only: Option<usize>) -> usize {
    let (before, had_upload) = (marks(desk), desk.path("out/upload.csv").exists());
    let run = desk.run(&format!("suite.md {words} --out out"));
    let after = marks(desk);
    if run.code != Some(0) {
        // `--student` or a line of overrides.csv names someone who is not in the class.
        assert_has(&run.stderr, "handed in nothing");
        assert_eq!(after, before);
        return 0;
    }
    let changed = Vec::from_iter((0..PEOPLE.len()).filter(|who| before[*who] != after[*who]));
    let lines = listed(desk, &run.stdout);
    assert_eq!(lines.len(), changed.len(), "{}", run.stdout);
    for (line, &who) in lines.iter().zip(&changed) {
        let start = format!(
            "{}: from {} to {}: ",
            PEOPLE[who].2, before[who], after[who]
        );
        let why = line.strip_prefix(&start).expect(line);
        // These programs always do the same, so every change has a cause that can be named.
        assert!(
            !why.contains("another result") && !why.contains("grades.csv"),
            "{line}"
        );
        assert!(only.is_none_or(|only| only == who), "{}", run.stdout);
    }
    if only.is_some() && had_upload {
        assert!(desk.path("out/upload.csv").exists());
    }
    if let Ok(upload) = fs::read_to_string(desk.path("out/upload.csv")) {
        // Nobody else has typed in this gradebook, so it must get every mark that we have.
        for row in columns(&desk.rows(), &["id", "score", "max_score"]) {
            let Ok(row) = row
                .split(':')
                .map(str::parse)
                .collect::<Result<Vec<f64>, _>>()
            else {
                continue;
            };
            let line = upload
                .lines()
                .find(|it| it.contains(&format!(",{},", row[0])));
            let cell: f64 = line.unwrap().rsplit(',').next().unwrap().parse().unwrap();
            assert!((cell - 10.0 * row[1] / row[2]).abs() < 0.0051, "{upload}");
        }
    }
    changed.len()
}

fn play(events: &[Event]) -> usize {
    let (desk, mut canvas) = (Desk::new(), Canvas::default());
    for (who, program) in [WRONG, RIGHT, "{}"].into_iter().enumerate() {
        hand_in(&desk, who, "class", program, who < 2);
    }
    hand_in(&desk, 3, "late", RIGHT, true);
    canvas.export(&desk);
    desk.said("suite.md class --gradebook book.csv --late-penalty 50");
    let (mut lines, mut points, mut changes) = (BTreeMap::new(), 3, 0);
    for event in events {
        match event {
            Event::HandIn(who, download, program, is_late) => {
                hand_in(&desk, *who, download, program, *is_late);
            }
            Event::WriteLine(who, _) if marks(&desk)[*who] == "no mark" => {}
            Event::WriteLine(who, line) => {
                lines.insert(who, format!("{},{line}\n", PEOPLE[*who].3));
                let lines: String = lines.values().cloned().collect();
                desk.put(
                    "out/overrides.csv",
                    format!("student,score,note,adjust\n{lines}"),
                );
            }
            Event::EditSuite => {
                points += 1;
                desk.put(
                    "suite.md",
                    SUITE.replace("points=3", &format!("points={points}")),
                );
            }
            Event::ImportAndExport if !desk.path("out/upload.csv").exists() => {}
            Event::ImportAndExport => {
                canvas.import(&desk);
                canvas.export(&desk);
            }
            Event::Grade(download, only, flags) => {
                let student = only.map(|who| format!("--student {}", PEOPLE[who].3));
                let words = [*download].into_iter().chain(flags.iter().copied());
                let words = Vec::from_iter(words.chain(student.as_deref())).join(" ");
                changes += grade_and_check(&desk, &words, *only);
            }
        }
    }
    changes
}

#[test]
fn no_sequence_of_runs_changes_a_mark_without_listing_it() {
    let config = Config {
        failure_persistence: None,
        max_shrink_iters: 30,
        ..Config::with_cases(20)
    };
    let cases = std::env::var("PROPTEST_CASES").map_or(config.cases, |it| it.parse().unwrap());
    let seeded = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let changes = std::cell::Cell::new(0);
    let mut runner = TestRunner::new_with_rng(Config { cases, ..config }, seeded);
    let outcome = runner.run(&events(), |events| {
        changes.set(changes.get() + play(&events));
        Ok(())
    });
    outcome.unwrap();
    assert!(changes.get() > 2 * cases as usize, "too little happened");
}
