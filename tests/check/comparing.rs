//! The three match modes, and how a difference is shown.

use pretty_assertions::assert_eq;

use crate::lab::{Lab, SH, block, check_file, check_sh};

/// The modes in which a script passes.
fn passes_in(dialogue: &str, script: &str) -> String {
    let passes = |mode: &&str| {
        check_sh(dialogue, script, &format!("--match {mode}"))
            .run
            .code
            == Some(0)
    };
    let modes: Vec<&str> = ["exact", "words", "loose"]
        .into_iter()
        .filter(passes)
        .collect();
    modes.join(" ")
}

#[test]
fn each_mode_ignores_only_what_it_says() {
    for (printed, modes) in [
        (r"A b\nc\n", "exact words loose"),
        (r"A b\r\nc", "exact words loose"),
        (r"A b \t\nc\n", "words loose"),
        (r"\nA b\n\nc\n\n", "words loose"),
        (r"\033[1;31mA\033[0m b\nc\n", "words loose"),
        (r"\033[2JA b\nc\n", "words loose"),
        (r"a B\nc\n", "loose"),
        (r"  A   b\nc\n", "loose"),
        (r"Ab\nc\n", ""),
        (r"A b c\n", ""),
        (r"c\nA b\n", ""),
        (r"A b\n", ""),
        (r"A b\n\033[Kc\n", "words loose"),
        (r"...\rA b\nc\n", "words loose"),
        (r"A x\bb\nc, \b\b \n", "words loose"),
        (r"Loading\r\033[KA b\nwait\n\033[A\033[2Kc\n", "words loose"),
        (
            r"\033[?25l\033]0;Title\007A b\007\nc\033[?25h\n",
            "words loose",
        ),
        (r"Loading\rA b\nc\n", ""),
        (r"A b\rc\n", "exact"),
        (r"A b\n\033[5;5Hc\n", ""),
    ] {
        assert_eq!(
            passes_in("A b\nc", &format!("printf '{printed}'")),
            modes,
            "{printed}"
        );
    }
}

#[test]
fn a_cases_own_mode_wins_over_the_flag() {
    let lab = Lab::new().with(
        "suite.md",
        "<!-- parlour: match=loose -->\n".to_owned() + &block("HI"),
    );
    lab.with("main.sh", "echo hi")
        .check("--match exact main.sh")
        .is("pass");
}

#[test]
fn an_expected_clear_must_happen_in_its_place() {
    let dialogue = "secret\n<THE SCREEN CLEARS>\ngame";
    for clear in [
        "clear",
        "cls",
        r"printf '\033c'",
        r"printf '\033[1;1H\033[J'",
        "yes '' | head -n 20",
    ] {
        let script = format!("echo secret; {clear}; echo game");
        assert_eq!(passes_in(dialogue, &script), "exact words loose", "{clear}");
    }
    for script in [
        "echo secret; yes '' | head -n 19; echo game",
        "clear; echo secret; echo game",
    ] {
        check_sh(dialogue, script, "")
            .is("wrong-output")
            .says("should have been cleared");
    }
}

#[test]
fn the_line_on_which_an_answer_is_typed_counts() {
    let beside = check_sh("Go:\n<<1>>", "printf Go:; read a", "");
    beside.is("wrong-output").says("should end with a newline");
    let below = check_sh("Go: <<1>>", "echo Go:; read a", "");
    below
        .is("wrong-output")
        .says("should not end with a newline");
    assert_eq!(passes_in("Go: <<1>>", "printf Go:; read a"), "words loose");
}

#[test]
fn output_must_come_in_its_own_turn() {
    check_sh("A\n<<1>>\nB\n<<2>>", "echo A; echo B; read a; read b", "").is("no-prompt");
}

#[test]
fn a_failure_shows_the_answers_and_marks_the_difference() {
    let checked = check_file("main.sh", SH.replace("year", "Year"));
    let message = "\
The output differs.
Answers so far: Ann 4
expected: Next year: 5
  actual: Next Year: 5
               ^
Column 6 should be \"y\", but is \"Y\".";
    assert_eq!(checked.message(), message);
}

#[test]
fn expected_and_actual_never_look_the_same() {
    let long = "x".repeat(500);
    for (expected, printed, shown) in [
        ("a", "a ", "a<SPACE>"),
        ("a b", "a\tb", "a<TAB>b"),
        ("pace", "p\u{430}ce", "p<U+0430>ce"),
        ("ab", "a\u{200B}b", "a<U+200B>b"),
        ("caf\u{E9}", "cafe\u{301}", "caf<U+00E9>"),
        ("a", "a\x1B]0;title\x07", "a<ESC>]0;title<U+0007>"),
        (&format!("{long}1{long}"), &format!("{long}2{long}"), "x2x"),
    ] {
        let checked = check_sh(expected, &format!("echo '{printed}'"), "--match exact");
        assert!(checked.is("wrong-output").says(shown).message().len() < 700);
    }
}

#[test]
fn a_loose_difference_is_placed_in_the_line_as_printed() {
    // The lower case of a dotted I is two characters, and a last sigma has a form of its own.
    check_sh("İ οδος x", "echo '  İ   ΟΔΟΣ  y'", "--match loose")
        .is("wrong-output")
        .says("Column 13 should be \"x\", but is \"y\".");
}
