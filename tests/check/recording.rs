//! `record` and `refresh` with format 2, and the closing pause.

use pretty_assertions::assert_eq;

use crate::authoring::record;
use crate::lab::{Lab, SH, block, case, check_file};
use crate::support::assert_has;

#[test]
fn record_writes_format_2_only_where_the_case_needs_it() {
    let script =
        "cat data.txt 2>/dev/null; n=0; while read a; do [ $a = q ] && exit; n=$((n + 1)); done
                  echo \"<ANY> $n\" | tee out.txt; [ $n != 0 ]";
    let lab = Lab::new()
        .with("main.sh", script)
        .with("data.txt", "Data\n");
    record(&lab, "new.md main.sh", "q\n");
    record(&lab, "new.md main.sh", "");
    record(
        &lab,
        "new.md main.sh --files data.txt --writes out.txt --tolerance 0.5",
        "a\n",
    );
    let page = [
        format!("## Case 1\n\n{}\n", block("<<q>>\n")),
        case("Case 2", "exit=1", "<END OF INPUT>\n<LITERAL><ANY> 0\n"),
        case(
            "Case 3",
            "files=\"data.txt\" tolerance=0.5",
            "Data\n<<a>>\n<END OF INPUT>\n<LITERAL><ANY> 1\n",
        ),
        "<!-- parlour: writes=out.txt -->\n\n```text\n<LITERAL><ANY> 1\n```\n".to_owned(),
    ];
    assert_eq!(lab.read("new.md"), page.concat());
    assert_eq!(lab.parlour("check new.md main.sh").code, Some(0));
}

#[test]
fn a_program_that_cannot_take_the_end_of_input_is_left_waiting() {
    let lab = Lab::new().with("main.sh", "printf 'N: '; read a || kill -SEGV $$");
    assert_has(
        &record(&lab, "new.md main.sh", "").stderr,
        "fails at the end of input",
    );
    assert_eq!(
        lab.read("new.md"),
        format!("## Case 1\n\n{}", block("N: <STILL WAITING>\n"))
    );
}

#[test]
fn output_that_varies_is_reported() {
    let lab = Lab::expecting("Process").with("main.sh", "echo Process $$");
    for run in [
        record(&lab, "new.md main.sh", ""),
        lab.parlour("refresh suite.md main.sh"),
    ] {
        assert_has(
            &run.stderr,
            "a second run came out differently. Write <ANY>",
        );
    }
}

#[test]
fn refresh_keeps_the_marks_that_still_match() {
    let page = |settings, prompt, total, file| {
        let dialogue =
            format!("<ANY LINES>\n{prompt}: <<2>>\nProcess <ANY>\nPi 3.14\nTotal {total}\n");
        case("A", settings, &dialogue)
            + &format!("<!-- parlour: writes=a -->\n```csv\nBy <ANY>\n{file}\n```\n")
    };
    let script =
        "echo Hi $$; echo Ho; printf 'N: '; read n; echo Process $$; echo Pi 3.1416; echo Total 4
                  echo By $$ > a; echo new >> a; exit 3";
    let lab = Lab::new()
        .with("suite.md", page("tolerance=0.01", "Old", 3, "old"))
        .with("main.sh", script);
    assert_eq!(lab.parlour("refresh suite.md main.sh").stderr, "");
    assert_eq!(
        lab.read("suite.md"),
        page("tolerance=0.01 exit=3", "N", 4, "new")
    );
}

#[test]
fn refresh_records_a_failing_exit_in_a_format_1_case() {
    let lab = Lab::expecting("<ANY>").with("main.sh", "echo '<ANY>'; exit 1");
    lab.parlour("refresh suite.md main.sh");
    assert_has(
        &lab.read("suite.md"),
        &case("Greets", "exit=1", "<LITERAL><ANY>\n").trim()[1..],
    );
    lab.check("main.sh").is("pass");
}

#[test]
fn nothing_is_free_after_a_closing_pause() {
    check_file("main.sh", format!("{SH}read a; echo wrong")).is("extra-input");
}

#[test]
fn refresh_never_leaves_a_case_without_its_result_in_silence() {
    let refresh = |script: &str| {
        let lab = Lab::expecting("<<1>>").with("main.sh", script);
        lab.parlour("refresh suite.md main.sh").stderr + &lab.read("suite.md")
    };
    assert_has(&refresh("read a; read b; echo 3"), "wants more answers");
    assert_has(&refresh("read a; echo 3; read b"), "<<1>>\n3\n");
    assert_has(&refresh("read a; printf 3; read b"), "expects no output");
}
