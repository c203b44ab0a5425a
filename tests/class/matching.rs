//! A match between a file and a student is certain, or it is no match.

use pretty_assertions::assert_eq;

use crate::support::{assert_has, assert_refused};
use crate::{Desk, RIGHT, WRONG, columns, listed, tar};

const GRADE: &str = "suite.md class --gradebook book.csv";

fn desk(files: &[(&str, &str)], gradebook: &str) -> Desk {
    let desk = Desk::new();
    for (name, contents) in files {
        desk.put(format!("class/{name}"), contents);
    }
    desk.put("book.csv", gradebook);
    desk
}

/// Blackboard's gradebook, from each student's `last,first,username`.
fn blackboard(heading: &str, people: &[&str]) -> String {
    let rows: String = people.iter().map(|person| format!("{person},\n")).collect();
    format!("Last Name,First Name,Username,\"{heading}\"\n{rows}")
}

/// The last cell of each row of `upload.csv`.
fn uploaded(desk: &Desk) -> Vec<String> {
    let mut upload = csv::Reader::from_path(desk.path("out/upload.csv")).unwrap();
    let last = |row: csv::StringRecord| row.iter().next_back().unwrap().to_owned();
    upload.records().map(Result::unwrap).map(last).collect()
}

const LAB: &str = "Lab [Total Pts: 10 Score] |2";

#[test]
fn a_file_that_only_resembles_a_login_or_a_name_is_nobodys() {
    let people = [
        "Smith,Jo,jsmith",
        "Smith,Jay,jsmith2",
        "Lee,Anna,a.lee",
        "O'Day,Pat,p1",
    ];
    let book = blackboard(LAB, &people);
    for name in [
        "jsmith (2)",
        "jsmith-2",
        "jsmith_2",
        "j.smith",
        "alee",
        "Ann Alee",
        "Smith",
    ] {
        let desk = desk(&[(&format!("{name}.sh"), RIGHT)], &book);
        assert_has(&desk.said(GRADE), &format!("enter by hand: {name}\n"));
        assert_eq!(uploaded(&desk), ["", "", "", ""], "{name}");
    }
    for names in [
        ["JSmith", "jsmith2", "a.lee", "oday_pat"],
        ["smithjo", "Jay Smith", "lee-anna", "Pat O'Day"],
    ] {
        let files = names.map(|name| format!("{name}.sh"));
        let files = files
            .iter()
            .map(String::as_str)
            .zip([RIGHT, WRONG, WRONG, RIGHT]);
        let desk = desk(&Vec::from_iter(files), &book);
        desk.said(GRADE);
        assert_eq!(uploaded(&desk), ["10", "2.5", "2.5", "10"], "{names:?}");
    }
}

#[test]
fn blackboard_usernames_with_underscores_need_no_receipt() {
    let [a_lee, lee] =
        ["a_lee", "lee"].map(|it| format!("HW_1_{it}_attempt_2026-10-02-09-00-00_a.sh"));
    let people = ["Lee,Ann,a_lee", "Lee,Bo,lee"];
    let both = desk(&[(&a_lee, RIGHT), (&lee, WRONG)], &blackboard(LAB, &people));
    both.said(GRADE);
    assert_eq!(uploaded(&both), ["10", "2.5"]);
    // The earlier download has shown where the assignment's title ends.
    both.put(format!("late/{a_lee}"), "#!/bin/sh\n");
    both.said("suite.md late --gradebook book.csv");
    assert_eq!(uploaded(&both), ["0", "2.5"]);

    let alone = |book: &str| {
        let desk = desk(&[(&a_lee, RIGHT)], book);
        (desk.said(GRADE), uploaded(&desk))
    };
    let (said, marks) = alone(&blackboard(LAB, &people));
    assert_has(&said, "the username in HW_1_a_lee is not certain");
    assert_eq!(marks, ["", ""]);
    assert_eq!(alone(&blackboard(LAB, &people[..1])).1, ["10"]);
    assert_eq!(
        alone(&blackboard(&LAB.replace("Lab", "HW_1"), &people)).1,
        ["10", ""]
    );
}

#[test]
fn work_that_came_in_pieces_is_reviewed_unless_the_last_piece_is_perfect() {
    for pattern in [
        "1-9 - Ann Lee - Oct 9, 2026 92# PM/",
        "1-9 - Ann Lee - Oct 9, 2026 92# PM/src/",
        "1-9 - Ann Lee - Oct 9, 2026 92# PM - ",
        "HW_alee_attempt_2026-10-09-21-2#-00_",
    ] {
        for (last, program, score) in [
            ("helper.sh", "x=1", ""),
            ("main.sh", "x=1", "0"),
            ("helper.sh", RIGHT, "4"),
        ] {
            let [first, second] = ["6", "7"].map(|minute| pattern.replace('#', minute));
            let desk = desk(
                &[(&(first + "main.sh"), RIGHT), (&(second + last), program)],
                "",
            );
            let row = &desk.grade("suite.md class")[0];
            assert_eq!(row["score"], score, "{pattern} {last}");
            let is_explained = row["reason"].contains("main.sh, which the last lacks");
            assert_eq!(is_explained, score.is_empty(), "{row:?}");
        }
    }
}

#[test]
fn the_later_of_two_dates_counts_however_they_are_written() {
    for (earlier, later, score) in [
        ("9 October, 2026 926 PM", "10 October, 2026 926 PM", "1"),
        ("October 9, 2026 926 PM", "October 10, 2026 926 AM", "1"),
        ("30 Sept 2026 2126", "1 Oct 2026 0926", "1"),
        ("9 Oct 2026 1215 a.m.", "9 Oct 2026 1115 a.m.", "1"),
        ("9 Oct 2026 926 PM", "9 Oct 2026 1026 PM", "1"),
        ("2026-10-9 926 PM", "2026-10-10 926 PM", "1"),
        // Even the perfect attempt would be a guess.
        ("9 octobre 2026 2126", "10 octobre 2026 2126", ""),
    ] {
        let [earlier, later] = [earlier, later].map(|date| format!("1-9 - Ann - {date}/a.sh"));
        let desk = desk(&[(&earlier, RIGHT), (&later, WRONG)], "");
        desk.said("suite.md class");
        assert_eq!(desk.scores(), [format!("Ann:{score}")], "{later}");
    }
}

#[test]
fn a_brightspace_name_may_follow_an_id_and_touch_its_dash() {
    let book = "OrgDefinedId,Last Name,First Name,End-of-Line Indicator,Lab Points Grade\n\
        #N0000001,Lee-Ray,Ann,#,\n#N0000002,Lee-Ray,Ann,#,\n";
    for joint in [" - ", "/"] {
        let name = |day| {
            format!(
                "111111-50000 - N0000001 - Ann Lee-Ray- {day} October, 2026 926 PM{joint}a - b.sh"
            )
        };
        let desk = desk(&[(&name(9), RIGHT), (&name(10), WRONG)], book);
        let rows = desk.grade(GRADE);
        assert_eq!(
            columns(&rows, &["student", "id", "score"]),
            ["Ann Lee-Ray:111111:1"]
        );
        assert_eq!(uploaded(&desk), ["1", ""]);
    }
}

#[test]
fn other_headings_of_each_system_are_found_and_scaled() {
    let moodle = "Identifier,Full name,Username,Maximum Grade,Grade (Lab 1)\n\
        Participant 11,Ann Lee,alee,10,\n";
    let canvas = "LastName,FirstName,ID,Section,Lab 1 (8)\nPoints Possible,,,,10\nLee,Ann,11,A,\n";
    for (file, book, system) in [
        (
            "alee.sh",
            &*blackboard("Lab 1 [Total Pts: 10] |664617", &["Lee,Ann,alee"]),
            "Blackboard",
        ),
        ("Ann Lee_11_assignsubmission_file/a.sh", moodle, "Moodle"),
        ("leeann_11_900_a.sh", canvas, "Canvas"),
    ] {
        for column in [&[][..], &["--column", "lab 1"]] {
            let desk = desk(&[(file, WRONG)], book);
            let mut command = desk.command(&format!("{GRADE} --out out"));
            let said = crate::support::run(command.args(column), b"").stdout;
            assert_has(&said, &format!("1 of 1 rows of {system}'s column"));
            assert_eq!(uploaded(&desk).last().unwrap(), "2.5");
        }
    }
}

#[test]
fn moodles_drafts_late_work_and_locked_grades_are_noticed() {
    let book = "Identifier,Full name,Status,Grade can be changed,Maximum Grade,Grade\n\
        Participant 1,Ann,Draft (not submitted),Yes,10,\n\
        Participant 2,Bob,Submitted for grading - 2 days 3 hours late,Yes,10,\n\
        Participant 3,Cy,Submitted for grading - 5 mins late - Graded,Yes,10,\n\
        Participant 4,Di,Submitted for grading,No,10,\n";
    let files =
        ["Ann_1", "Bob_2", "Cy_3", "Di_4"].map(|it| format!("{it}_assignsubmission_file/a.sh"));
    let desk = desk(&files.each_ref().map(|name| (name.as_str(), RIGHT)), book);
    let said = desk.said(&format!("{GRADE} --late-penalty 25"));
    assert_has(&said, "draft, which was never submitted: Ann\n");
    assert_has(&said, "Locked, so not filled in: Di (10)\n");
    assert_eq!(uploaded(&desk), ["10", "7.5", "7.5", ""]);
    assert_eq!(columns(&desk.rows(), &["late"]), ["", "late", "late", ""]);
}

#[test]
fn a_tar_that_is_cut_off_anywhere_is_refused() {
    let desk = Desk::new();
    let whole = tar(&[("a.sh", RIGHT), ("b.sh", RIGHT)]);
    // Each entry is two blocks of 512 bytes.
    for length in [512, 600, 1024, 1100, 1536, 2048] {
        desk.put("class.tar", &whole[..length]);
        desk.put("class.tgz", crate::gzip(&whole[..length]));
        for class in ["class.tar", "class.tgz"] {
            let cause = if length == 1100 {
                "damaged"
            } else {
                "incomplete"
            };
            assert_refused(&desk.run(&format!("suite.md {class} --out out")), cause);
        }
    }
}

#[test]
fn a_namesake_in_a_second_download_takes_neither_the_row_nor_the_line() {
    let desk = desk(&[("leesam_1_10_a.sh", WRONG)], "");
    desk.said("suite.md class");
    desk.put("out/overrides.csv", "student,score\nleesam,2\n");
    desk.said("suite.md class");
    desk.put("late/leesam_2_11_a.sh", RIGHT);
    let said = desk.said("suite.md late");
    let change = "leesam (2): from no mark to 4 / 4: first marked, from late";
    assert_eq!(listed(&desk, &said), [change]);
    for download in ["late", "class"] {
        let rows = desk.grade(&format!("suite.md {download}"));
        assert_eq!(
            columns(&rows, &["student", "score", "feedback"]),
            [
                "leesam (1):2:feedback/leesam.html",
                "leesam (2):4:feedback/leesam-2.html"
            ]
        );
    }
    assert_eq!(desk.read("out/submissions/leesam/a.sh"), WRONG);
    assert_eq!(desk.read("out/submissions/leesam-2/a.sh"), RIGHT);
    desk.put("out/overrides.csv", "student,score\nLeeSam,2\n");
    assert_refused(&desk.run("suite.md late --out out"), "could be");
}

#[test]
fn work_that_replaces_other_work_by_name_alone_is_pointed_out() {
    let desk = desk(&[("sam.sh", RIGHT)], "");
    desk.said("suite.md class");
    desk.put("late/sam.sh", WRONG);
    let said = desk.said("suite.md late");
    assert_has(&said, "grade both downloads again): sam\n");
    let change = "sam: from 4 / 4 to 1 / 4: the work in late replaces that in class";
    assert_eq!(listed(&desk, &said), [change]);
    assert_has(&desk.read("out/grades-earlier.csv"), "\nsam,4,");
}

#[test]
fn any_name_in_the_gradebook_finds_its_student() {
    let book = "Student,ID,SIS User ID,SIS Login ID,Section,Lab (8)\n\
        \"Lee, Ann\",101,s7,alee@example.edu,A,\n\"Ray, Bob\",102,s8,bray,A,\n\
        \"Ray, Bob\",103,s9,bray2,A,\n";
    let desk = desk(
        &[("leeann_101_1_a.sh", WRONG), ("raybob_102_2_a.sh", RIGHT)],
        book,
    );
    let rows = desk.grade(GRADE);
    let names = columns(&rows, &["student", "name"]);
    assert_eq!(names, ["leeann:Lee, Ann", "raybob:Ray, Bob (102)"]);
    assert_has(&desk.read("out/feedback/leeann.html"), "<h1>Lee, Ann</h1>");
    assert_has(
        &desk.read("out/index.html"),
        "#student-leeann\">Lee, Ann</a>",
    );
    let names = [
        "Lee, Ann",
        "ann lee",
        "ALEE",
        "alee@example.edu",
        "s7",
        "101",
        "leeann",
    ];
    for (tenths, name) in names.iter().enumerate() {
        desk.put(
            "out/overrides.csv",
            format!("student,score\n\"{name}\",2.{tenths}1\n"),
        );
        let mut command = desk.command("suite.md class --out out --student");
        assert_eq!(crate::support::run(command.arg(name), b"").code, Some(0));
        assert_eq!(desk.scores()[0], format!("leeann:2.{tenths}1"));
    }
    for (name, cause) in [("Bob Ray", "could be"), ("bray2", "handed in nothing")] {
        desk.put("out/overrides.csv", format!("student,score\n{name},1\n"));
        assert_refused(&desk.run("suite.md class --out out"), cause);
    }

    // Work that came by e-mail, under a login, is the same student's.
    desk.put("out/overrides.csv", "student,score\n");
    desk.put("mail/alee.sh", RIGHT);
    let rows = desk.grade("suite.md mail --gradebook book.csv");
    assert_eq!(
        columns(&rows, &["name", "score"]),
        ["Lee, Ann:4", "Ray, Bob (102):4"]
    );
}
