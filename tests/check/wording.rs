//! Results apart from wording.

use pretty_assertions::assert_eq;
use serde_json::json;

use crate::lab::{Checked, Lab, case};
use crate::support::{assert_has, assert_refused};

const RIGHT: &str = r#"echo Welcome; printf 'Number: '; read n
if [ $((n % 2)) = 0 ]; then echo "$n is even"; else echo "$n is odd"; fi; echo Bye"#;

/// Three lines of wording and one form of result, so that each is worth 5 of the 20.
fn parity(defaults: &str) -> Lab {
    let one = |n, settings, word| {
        case(
            word,
            settings,
            &format!("Welcome\nNumber: <<{n}>>\n{n} is {word}\nBye"),
        )
    };
    let cases = [
        one(4, "", "even"),
        one(7, "", "odd"),
        one(991, "hidden points=2", "odd"),
    ];
    Lab::new().with(
        "suite.md",
        format!(
            "<!-- parlour: format=2 all {defaults} -->\n{}",
            cases.concat()
        ),
    )
}

fn scores(checked: &Checked) -> [f64; 2] {
    ["results", "wording"].map(|mark| checked.json["marks"][mark]["score"].as_f64().unwrap())
}

fn of_two(first: &str, second: &str) -> Lab {
    Lab::new().with(
        "suite.md",
        case("A", "all wording=20", first) + &case("B", "", second),
    )
}

#[test]
fn each_slip_is_charged_once_and_costs_no_result() {
    let lab = parity("wording=20");
    let right = lab.try_sh(RIGHT);
    let marks = json!({"results": {"score": 80, "max_score": 80}, "wording": {"score": 20, "max_score": 20}});
    assert_eq!(right.is("pass").json["marks"], marks);
    for (old, new, wording) in [
        ("Number: ", "Type one> ", 15.0),
        ("printf 'Number: '", "echo Number:", 15.0),
        ("printf 'Number: '", ":", 15.0),
        ("; echo Bye", "", 15.0),
        ("is odd", "IS  odd!", 15.0),
        ("Welcome; printf 'Number", "Hi; printf 'N", 10.0),
        ("read n", "read n; echo debug $n", 16.0),
        ("echo Bye", "echo Bye; printf 'Press Enter'; read a", 20.0),
    ] {
        let checked = lab.try_sh(&RIGHT.replace(old, new));
        assert_eq!(scores(&checked), [80.0, wording], "{new}");
        assert_eq!(checked.json["score"], 80.0 + wording);
    }
    let lab = lab.with("main.sh", RIGHT.replace("Number", "Numbr"));
    let text = lab.parlour("check suite.md main.sh");
    assert_eq!(
        (text.code, text.stdout.matches("actual: Numbr:").count()),
        (Some(1), 1)
    );
}

#[test]
fn a_wrong_result_costs_its_case_and_no_wording() {
    let lab = parity("wording=20");
    for (old, new, results) in [
        ("$n is odd", "$n is even", 20.0),
        ("$n is odd", "$n is not odd", 20.0),
        ("$n is odd", "-$n is odd", 20.0),
        ("echo Bye", "echo $n is even; echo $n is odd; echo Bye", 0.0),
        ("echo Bye", "echo Bye; read a; echo More", 0.0),
    ] {
        assert_eq!(
            scores(&lab.try_sh(&RIGHT.replace(old, new))),
            [results, 20.0],
            "{new}"
        );
    }
    (lab.try_sh(&RIGHT.replace("is even", "is odd")))
        .says("expected: 4 is even\n  actual: 4 is odd");
    assert_eq!(scores(&lab.try_sh("exit")), [0.0, 0.0]);
}

#[test]
fn a_slip_in_a_hidden_case_is_charged_but_not_shown() {
    let lab = parity("wording=20").with(
        "main.sh",
        RIGHT.replace("read n", "read n; [ $n -lt 99 ] || echo big $n"),
    );
    assert_eq!(scores(&lab.check("main.sh")), [80.0, 16.0]);
    assert!(!lab.parlour("check suite.md main.sh").stdout.contains("991"));
}

#[test]
fn the_flag_works_on_any_suite_and_is_suggested_where_it_would_help() {
    let lab = parity("");
    let notes = |script: &str| lab.try_sh(script).json["notes"].to_string();
    for script in [RIGHT.to_owned(), RIGHT.replace("is", "isn't")] {
        assert!(!notes(&script).contains("--wording-weight"));
    }
    assert_has(
        &notes(&RIGHT.replace("Welcome", "Hello")),
        "--wording-weight",
    );
    assert_eq!(
        scores(&lab.check("main.sh --wording-weight 40")),
        [60.0, 30.0]
    );
    assert_eq!(
        scores(&lab.check("main.sh --wording-weight 40 --case odd")),
        [60.0, 30.0]
    );
    assert_refused(
        &lab.parlour("check suite.md main.sh --wording-weight 101"),
        "share of 100",
    );
}

#[test]
fn a_program_that_prints_nothing_passes_no_case() {
    let lab = of_two("N: <<1>>\nDone", "N: <<2>>\nFound 2\nDone");
    lab.try_sh("read n").is("wrong-output");
}

#[test]
fn a_program_that_prints_nothing_earns_no_wording_however_long_the_output() {
    let numbers = |from: u32| {
        (from..from + 200)
            .map(|n| format!("{n}\n"))
            .collect::<String>()
    };
    let lab = of_two(&numbers(0), &numbers(500));
    assert_eq!(scores(&lab.try_sh("true")), [0.0, 0.0]);
}

#[test]
fn the_reason_for_lost_wording_names_a_line() {
    let lab = parity("wording=20");
    let reason = |script: &str| lab.try_sh(script).json["marks"]["wording"]["reason"].clone();
    assert_eq!(
        reason(&RIGHT.replace("Number", "Numbr")),
        "1 line differs, first \"Number:\""
    );
    assert_eq!(reason("echo Welcome; exit 1"), "2 lines were never reached");
    let only_if_hidden = RIGHT.replace("read n", "read n; [ $n -lt 99 ] || echo big $n");
    assert_eq!(reason(&only_if_hidden), "1 line differs");
}

#[test]
fn a_number_in_a_prompt_that_is_not_fixed_is_a_result() {
    let lab = of_two(
        "Take: <<1>>\n9 left: <STILL WAITING>",
        "Take: <<2>>\n8 left: <STILL WAITING>",
    );
    let script = |start| format!("read n; printf \"You have $(({start} - n))> \"; read n");
    assert_eq!(scores(&lab.try_sh(&script(10)))[0], 80.0);
    lab.try_sh(&script(11))
        .is("wrong-output")
        .says("expected: 9 left:\n  actual: You have 10>");
}

#[test]
fn pictures_and_marks_that_tell_results_apart_are_not_wording() {
    let lab = of_two("<<1>>\n #\nGrade: B+", "<<2>>\n##\nGrade: B-");
    let script =
        "read n; [ $n = 1 ] && echo ' #' && echo grade B+ || { echo '##'; echo grade B-; }";
    assert_eq!(scores(&lab.try_sh(script))[0], 80.0);
    for (old, new) in [
        ("' #'", "'#'"),
        ("B+", "B-"),
        ("B+", "B"),
        ("echo '##'", "echo '##'; echo '###'"),
    ] {
        assert_eq!(
            scores(&lab.try_sh(&script.replace(old, new)))[0],
            40.0,
            "{new}"
        );
    }
}

#[test]
#[ignore = "needs Python"]
fn what_this_machine_lacks_leaves_both_marks_open() {
    let lab = parity("wording=20").with("main.py", "import msvcrt");
    let json = lab.check("main.py").is("needs-review").json.clone();
    assert_eq!(
        (&json["score"], &json["score_range"]),
        (&json!(null), &json!([0, 100]))
    );
}
