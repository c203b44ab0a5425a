//! The names of the files that commands write, which scripts and course systems look for.

use std::fs::File;

use crate::desk::{DOUBLES, Desk};

const CANVAS: &str = "Student,ID,Section,Doubles (8)\nPoints Possible,,,10\n\"Lee, Ann\",101,A,\n";
const MOODLE: &str = "Identifier,Full name,Grade,Maximum Grade\nParticipant 101,Ann Lee,,10\n";

#[track_caller]
fn assert_files(desk: &Desk, folder: &str, names: &str) {
    for name in names.split(' ') {
        assert!(desk.path(folder).join(name).exists(), "{folder}/{name}");
    }
}

/// A desk at which Ann's work, at this path in a download, has been marked for this gradebook.
fn graded(work: &str, gradebook: &str) -> Desk {
    let desk = Desk::new().with(&format!("download/{work}"), DOUBLES);
    let desk = desk.with("book.csv", gradebook);
    desk.parlour("grade suite.md download --out out --gradebook book.csv", 0);
    desk
}

fn zipped_feedback(desk: &Desk) -> String {
    let mut zip = zip::ZipArchive::new(File::open(desk.path("out/feedback.zip")).unwrap()).unwrap();
    let folder = tempfile::tempdir().unwrap();
    zip.extract(&folder).unwrap();
    let only = folder.path().read_dir().unwrap().next().unwrap().unwrap();
    only.file_name().into_string().unwrap()
}

#[test]
fn a_report_folder_for_canvas() {
    let desk = graded("leeann_101_9001_a.sh", CANVAS);
    let names = "grades.csv index.html feedback/leeann.html overrides.csv upload.csv .parlour";
    assert_files(&desk, "out", names);
    assert_eq!(
        desk.read("out/upload.csv"),
        CANVAS.replace("A,\n", "A,10\n")
    );
    assert_eq!(zipped_feedback(&desk), "for-leeann_101_9001_feedback.txt");
}

#[test]
fn a_report_folder_for_moodle() {
    let desk = graded("Ann Lee_101_assignsubmission_file/a.sh", MOODLE);
    assert_eq!(desk.read("out/upload.csv"), MOODLE.replace(",,", ",10,"));
    let name = "for-annlee_101_assignsubmission_file_feedback.html";
    assert_eq!(zipped_feedback(&desk), name);
}

#[test]
fn a_gradebook_is_kept_if_it_was_edited_or_loses_a_student() {
    let grade = "grade suite.md class --out out";
    let desk = Desk::new();
    desk.parlour(grade, 0);
    let desk = desk.with("out/grades.csv", "edited");
    desk.parlour(grade, 0);
    std::fs::remove_file(desk.path("class/squares.sh")).unwrap();
    desk.parlour(grade, 0);
    assert_files(&desk, "out", "grades-edited.csv grades-earlier.csv");
}

#[test]
fn a_handout() {
    let desk = Desk::new();
    desk.parlour("handout suite.md --out copy", 0);
    assert_files(&desk, "copy", "suite.md handout.html");
}

#[test]
fn each_starter() {
    let rust = "Cargo.toml src/lib.rs src/main.rs tests/steps.rs";
    for (choice, names) in [
        ("mancala", rust),
        ("pebble", rust),
        ("pica-centro --language rust", rust),
        ("mancala --language python", "mancala.py graphics.py"),
        ("pica-centro --language Python", "pica_centro.py"),
        ("pebble --language java", "Pebble.java"),
    ] {
        let desk = Desk::new();
        desk.parlour(&format!("new {choice} project"), 0);
        assert_files(&desk, "project", &format!("LESSON.md HANDOUT.md {names}"));
    }
}
