//! From each course system's zip to the file that it takes back.
//!
//! In each, Ann Lee has a right program in two files, Bob Ray's second attempt earns 1 of 4, and
//! Cy Poe submits nothing.

use std::fs::File;
use std::io::read_to_string;

use pretty_assertions::assert_eq;

use crate::support::{assert_has, assert_refused};
use crate::{Desk, RIGHT, WRONG, zip};

const MAIN: &str = "#!/bin/sh\n. ./part.txt\n";
const PART: &str = "printf 'N: '\nread n\necho $((n * 2))\n";

const CANVAS: &str = "Student,ID,SIS User ID,Section,Quiz (7),Doubler (8),Current Score\n\
    \x20   Points Possible,,,,5.00,10.00,(read only)\n\
    \"Lee, Ann\",101,s1,A,4.00,,80\n\
    \"Ray, Bob\",102,s2,A,,,\n\
    \"Poe, Cy\",103,s3,A,3.00,,60\n";

const MOODLE: &str = "\u{FEFF}Identifier,Full name,Group,Grade,Maximum Grade,\
    Last modified (grade),Feedback comments\n\
    Participant 11,Ann Lee,Red,,10.00,-,- good\n\
    Participant 12,Bob Ray,Blue,,10.00,-,\n\
    Participant 13,Cy Poe,Blue,,10.00,-,\n";

fn desk(files: &[(&str, &str)], gradebook: impl AsRef<[u8]>) -> Desk {
    let desk = Desk::new();
    desk.put("class.zip", zip(files));
    desk.put("book.csv", gradebook);
    desk
}

/// Checks the layout and the one who submitted nothing, and returns `upload.csv`.
#[track_caller]
fn upload(desk: &Desk, flags: &str, layout: &str, absent: &str) -> String {
    let said = desk.said(&format!("suite.md class.zip --gradebook book.csv{flags}"));
    assert_has(&said, &format!("Layout: {layout}.\n"));
    assert_has(&said, &format!("Submitted nothing: {absent}\n"));
    assert!(!said.contains("matched"), "{said}");
    desk.read("out/upload.csv")
}

/// The names and contents of `feedback.zip`.
fn feedback(desk: &Desk) -> (Vec<String>, Vec<String>) {
    let mut zip = zip::ZipArchive::new(File::open(desk.path("out/feedback.zip")).unwrap()).unwrap();
    let count = zip.len();
    let read = |index| {
        let file = zip.by_index(index).unwrap();
        let name = String::from_utf8(file.name_raw().to_vec()).unwrap();
        (name, read_to_string(file).unwrap())
    };
    (0..count).map(read).unzip()
}

fn canvas_desk(gradebook: &str) -> Desk {
    let files = [
        ("leeann_101_9001_run.sh", MAIN),
        ("leeann_101_9002_part-1.txt", PART),
        ("raybob_LATE_102_9003_main-2.sh", WRONG),
    ];
    desk(&files, gradebook)
}

#[test]
fn canvas() {
    let desk = canvas_desk(CANVAS);
    let expected = (CANVAS
        .replace("4.00,,", "4.00,10,")
        .replace("A,,,", "A,,2.5,"))
    .replace("\"Poe, Cy\",103,s3,A,3.00,,60\n", "");
    let filled = upload(&desk, " --column doubler", "Canvas", "Poe, Cy");
    assert_eq!(filled, expected);
    let (names, texts) = feedback(&desk);
    let expected = [
        "for-leeann_101_9002_feedback.txt",
        "for-raybob_102_9003_feedback.txt",
    ];
    assert_eq!(names, expected);
    assert!(
        texts[1].starts_with("Ray, Bob\nTwo: 1 / 4\n  1 of 1 hidden case failed: -3\n"),
        "{texts:?}"
    );
    assert!(!texts[1].contains("617") && !texts[1].contains("unseen"));

    // A file with last time's marks must not be left to be uploaded.
    assert_has(
        &desk.said("suite.md class.zip"),
        "upload.csv is out of date",
    );
    assert!(!desk.path("out/upload.csv").exists());
}

#[test]
fn a_mark_that_is_there_stays_and_a_stranger_is_listed() {
    let book = CANVAS
        .replace("4.00,,", "4.00,7,")
        .replace("3.00,,", "3.00,EX,");
    let desk = canvas_desk(&book.replace(",102,", ",104,"));
    let said = desk.said("suite.md class.zip --gradebook book.csv --column Doubler");
    assert_has(&said, "already there: Lee, Ann (7, not 10)\n");
    assert_has(&said, "enter by hand: raybob\n");
    let expected = book.replace("\"Ray, Bob\",102,s2,A,,,\n", "");
    assert_eq!(desk.read("out/upload.csv"), expected);
}

#[test]
fn a_gradebook_keeps_its_semicolons_and_decimal_commas_and_its_names_stay_text() {
    let book = "Student;ID;Section;Doubler (8)\r\nPoints\u{A0}Possible;;;10,00\r\n=1+1;102;A;\r\n";
    let desk = canvas_desk(book);
    desk.said("suite.md class.zip --gradebook book.csv --late-penalty 10");
    let expected =
        "Student;ID;Section;Doubler (8)\nPoints\u{A0}Possible;;;10,00\n'=1+1;102;A;2,25\n";
    assert_eq!(desk.read("out/upload.csv"), expected);
}

#[test]
fn a_gradebook_that_cannot_be_filled_is_refused_before_any_marking() {
    for (book, flags, cause) in [
        (CANVAS, "", r#"--column: "Quiz (7)", "Doubler (8)""#),
        (CANVAS, " --column Trebler", "--column must be one of"),
        (CANVAS, " --column ID", "not a column of marks"),
        (&CANVAS.replace("5.00", "0"), " --column Quiz", "worth 0"),
        (
            &CANVAS.replace("5.00", "1.000"),
            " --column Quiz",
            "1 or 1000",
        ),
        (
            &CANVAS.replace("Cy\"", "Cy"),
            "",
            "line 5: a quote is never",
        ),
        (&MOODLE.replace("Maximum Grade", "Scale"), "", "a scale"),
        (
            "Username,A [Total Pts: 9 Letter] |1\nann,\n",
            "",
            "not show points",
        ),
        (&CANVAS.replace("5.00", ""), " --column Quiz", "maximum"),
        (
            &CANVAS.replace("Points Possible", "Punkte"),
            " --column Quiz",
            "line 2 has no student's id",
        ),
        ("name,mark\nAnn,3\n", "", "not a gradebook"),
    ] {
        let desk = canvas_desk(book);
        let words = format!("suite.md class.zip --out out --gradebook book.csv{flags}");
        assert_refused(&desk.run(&words), cause);
        assert!(!desk.path("out").exists());
    }
}

#[test]
fn moodle_in_folders_or_flat() {
    // Moodle keeps only the last attempt, here with a remark typed beside it.
    for joint in ["/", "_/", "_"] {
        let names = [
            format!("Ann Lee_11_assignsubmission_file{joint}run.sh"),
            format!("Ann Lee_11_assignsubmission_file{joint}part.txt"),
            format!("Bob Ray_12_assignsubmission_file{joint}main_2_1_new.sh"),
            format!("Bob Ray_12_assignsubmission_onlinetext{joint}onlinetext.html"),
        ];
        let names = names.iter().map(String::as_str);
        let desk = desk(
            &Vec::from_iter(names.zip([MAIN, PART, WRONG, "Again"])),
            MOODLE,
        );
        let expected = MOODLE
            .replace("Red,,", "Red,10,")
            .replace("Ray,Blue,,", "Ray,Blue,2.5,");
        assert_eq!(upload(&desk, "", "Moodle", "Cy Poe"), expected);
        let (names, pages) = feedback(&desk);
        assert_eq!(
            names[1],
            "for-bobray_12_assignsubmission_file_feedback.html"
        );
        assert_eq!(pages[1], desk.read("out/feedback/bob-ray.html"));
    }
}

#[test]
fn a_moodle_groups_number_is_not_taken_for_a_participants() {
    let desk = desk(&[("Blue_11_assignsubmission_file/a.sh", RIGHT)], MOODLE);
    let expected = MOODLE.replace("Blue,,", "Blue,10,");
    assert_eq!(upload(&desk, "", "Moodle", "Ann Lee"), expected);
    let (names, _) = feedback(&desk);
    assert!(names[0].starts_with("for-blue_12_") && names[1].starts_with("for-blue_13_"));
}

#[test]
fn moodle_marked_blind_in_another_language() {
    let book = "ID,Status,Bewertung,Bestwertung\nTeilnehmer/in11,A,,\"10,00\"\n\
        Teilnehmer/in12,B,,\"10,00\"\n";
    let desk = desk(
        &[("Teilnehmerin_11_assignsubmission_file/a.sh", WRONG)],
        book,
    );
    let filled = upload(&desk, " --column Bewertung", "Moodle", "B");
    assert_eq!(filled, book.replace("A,,", "A,\"2,5\","));
}

#[test]
fn blackboard() {
    let (ann, bob) = (
        "HW_1_a_lee_attempt_2026-10-02-09-00-00",
        "HW_1_20261_attempt_2026",
    );
    let receipt = format!(
        "Name: Ann Lee (a_lee)\nAssignment: HW_1\n\nFiles:\n\
         \tOriginal filename: part.txt\n\tFilename: {ann}_p5frt.txt\n"
    );
    let files = [
        (format!("{ann}.txt"), receipt.as_str()),
        (format!("{ann}_run.sh"), MAIN),
        (format!("{ann}_p5frt.txt"), PART),
        (format!("{bob}-09-30-23-00-00_main.sh"), RIGHT),
        (format!("{bob}-10-01-08-00-00_main.sh"), WRONG),
    ];
    let book = "Last Name\tFirst Name\tUsername\tTotal [Total Pts: up to 30 Score] |1\t\
        HW_1 [Total Pts: 10 Score] |2\n\
        Lee\tAnn\ta_lee\t\tNeeds Grading\nRay\tBob\t20261\t\tNeeds Grading\nPoe\tCy\tcpoe\t\t\n";
    let wide = format!("\u{FEFF}{book}");
    let wide: Vec<u8> = wide.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let desk = desk(
        &files.each_ref().map(|(name, text)| (name.as_str(), *text)),
        wide,
    );
    let filled = upload(&desk, "", "Blackboard", "Poe, Cy");
    let expected = [
        r#""Lee","Ann","a_lee","","10""#,
        r#""Ray","Bob","20261","","2.5""#,
        r#""Poe","Cy","cpoe","","""#,
    ];
    assert_eq!(Vec::from_iter(filled.lines().skip(1)), expected);
    assert_eq!(desk.scores(), ["Ann Lee:4", "20261:1"]);
}

const BRIGHTSPACE: &str = "OrgDefinedId,Username,Last Name,First Name,\
    Doubler Points Grade <Numeric MaxPoints:10 Weight:5>,End-of-Line Indicator\n\
    #1,#alee,Lee,Ann,,#\n#2,#bray,Ray,Bob,,#\n#3,#cpoe,Poe,Cy,,#\n";

#[test]
fn brightspace_in_folders_or_flat() {
    for joint in ["/", " - "] {
        let names = [
            format!("51-9 - Ann Lee - Oct 2, 2026 905 AM{joint}run.sh"),
            format!("51-9 - Ann Lee - Oct 2, 2026 905 AM{joint}part.txt"),
            format!("52-9 - bray Ray, Bob - Sep 30, 2026 1159 PM{joint}c - final.sh"),
            format!("52-9 - bray Ray, Bob - Oct 1, 2026 1230 PM{joint}c - final.sh"),
            format!("52-9 - bray Ray, Bob - Oct 1, 2026 105 PM{joint}c - final.sh"),
            "index.html".to_owned(),
        ];
        let files = names.iter().map(String::as_str);
        let files = files.zip([MAIN, PART, RIGHT, RIGHT, WRONG, "Contents"]);
        let desk = desk(&Vec::from_iter(files), BRIGHTSPACE);
        let expected = BRIGHTSPACE
            .replace("Ann,,", "Ann,10,")
            .replace("Bob,,", "Bob,2.5,");
        assert_eq!(upload(&desk, "", "Brightspace", "Poe, Cy"), expected);
        assert_has(&desk.read("out/index.html"), "last of 3 attempts");
    }
}

#[test]
fn a_name_that_two_rows_or_two_students_share_gets_no_mark() {
    let book = BRIGHTSPACE.replace("Poe,Cy", "Lee,Ann");
    let files = [
        ("ann_lee.sh", RIGHT),
        ("bray.sh", RIGHT),
        ("Bob Ray.sh", WRONG),
    ];
    let desk = desk(&files, &book);
    let said = desk.said("suite.md class.zip --gradebook book.csv");
    assert_has(&said, "enter by hand: ann_lee; Bob Ray; bray\n");
    assert!(!said.contains("Submitted nothing"));
    assert_eq!(desk.read("out/upload.csv"), book);
}

#[test]
fn gradescope() {
    let record = |folder: u32, name: &str, sid: &str, day: u32| {
        format!(
            "submission_{folder}:\n  :submitters:\n  - :name: {name}\n    :sid: {sid}\n    \
             :email: {sid}@example.edu\n  :created_at: 2026-10-0{day} 09:00:00.000000000 Z\n  \
             :results:\n    output: |\n      :name: Nobody\n"
        )
    };
    let metadata = [
        record(7, "Annie Lee", "s1", 1),
        record(8, "Bob Ray", "s2", 3),
        record(9, "Bob Ray", "s2", 2),
    ];
    let metadata = format!("---\n{}", metadata.concat());
    let files = [
        ("assignment_5_export/submission_metadata.yml", &*metadata),
        ("assignment_5_export/submission_7/run.sh", MAIN),
        ("assignment_5_export/submission_7/part.txt", PART),
        ("assignment_5_export/submission_8/a.sh", WRONG),
        ("assignment_5_export/submission_9/a.sh", RIGHT),
    ];
    let desk = desk(&files, CANVAS);
    let filled = upload(&desk, " --column Doubler", "Gradescope", "Poe, Cy");
    let expected = [
        "\"Lee, Ann\",101,s1,A,4.00,10,80",
        "\"Ray, Bob\",102,s2,A,,2.5,",
    ];
    assert_eq!(Vec::from_iter(filled.lines().skip(2)), expected);
    assert_eq!(desk.scores(), ["Annie Lee:4", "Bob Ray:1"]);
}
