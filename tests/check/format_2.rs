//! Each mark and setting of format 2, with a right program and a nearly right one.

use pretty_assertions::assert_eq;

use crate::lab::{Lab, block, case, check_sh};
use crate::support::{assert_refused, project};

const SUM: &str = "sum=0; while read n; do sum=$((sum + n)); done; ";

#[test]
fn any_matches_whole_words_within_a_line() {
    let lab = Lab::setting("", "<ANY><<2>>\n<ANY>4<ANY>");
    for script in ["read a; echo 4", "printf 'N? '; read a; echo 'It is 4.'"] {
        lab.try_sh(script).is("pass");
    }
    for wrong in ["14", "-4", "4.5"] {
        let shown = format!("expected: <ANY>4<ANY>\n  actual: Got {wrong}\n");
        (lab.try_sh(&format!("read a; echo Got {wrong}"))
            .is("wrong-output"))
        .says(&shown);
    }
    lab.try_sh("read a; echo Answer; echo 4").is("wrong-output");
    let loose = Lab::setting("match=loose", "Dear <ANY>,  HELLO");
    loose.try_sh("echo ' dear Ann, hello'").is("pass");
}

#[test]
fn any_lines_stays_within_its_turn() {
    let lab = Lab::setting("", "<ANY LINES>\n<<1>>\n<ANY LINES>\nTotal 1\nBye");
    lab.try_sh("read a; echo Total 1; echo Bye").is("pass");
    (lab.try_sh("echo Hi; printf 'N: '; read a; echo Total 1; echo So; echo Total 1; echo Bye"))
        .is("pass");
    (lab.try_sh("read a; echo Adding; echo Total 2; echo Bye")
        .is("wrong-output"))
    .says("expected: Total 1\n  actual: Total 2");
    lab.try_sh("echo Total 1; read a; echo Bye")
        .is("wrong-output");
    (lab.try_sh("read a; echo Total 1; echo Bye; echo More")
        .is("wrong-output"))
    .says("actual: More");
}

#[test]
fn input_ends_and_stays_ended() {
    let lab = Lab::setting("", "<<1>>\n<<2>>\n<END OF INPUT>\n3");
    let again = format!("{SUM}for i in $(seq 600); do read n && exit; done; echo $sum");
    for script in [&format!("{SUM}echo $sum"), &again, "read a; read b; echo 3"] {
        lab.try_sh(script).is("pass");
    }
    lab.try_sh(&format!("{SUM}read more; echo $sum")).is("pass");
    lab.check("main.sh --no-wait-detector").is("pass");
    (lab.try_sh(&format!("{SUM}echo wrong")).is("wrong-output"))
        .says("1 2, then the end of input\nexpected: 3\n  actual: wrong");
    lab.try_sh("read a; echo 3").is("ended-early");
    let lab = lab.with("spin.sh", "while :; do read a; done");
    lab.check("spin.sh --time 0.3").is("timeout");
}

#[test]
#[ignore = "needs Python"]
fn python_reads_to_the_end_and_exits_with_a_message() {
    let lab = Lab::setting("", "<<1>>\n<<2>>\n<END OF INPUT>\n3")
        .with("main.py", "import sys\nprint(sum(map(int, sys.stdin)))")
        .with("wrong.py", "import sys\nsys.stdin.read()\nprint('wrong')");
    lab.check("main.py").is("pass");
    lab.check("wrong.py").is("wrong-output");

    let lab = Lab::setting("exit=1", "<ANY LINES>\n<ANY>Bad age")
        .with("main.py", "exit('Bad age')")
        .with("raises.py", "raise ValueError('Bad age')")
        .with("broken.py", "Bad age");
    lab.check("main.py").is("pass");
    lab.check("raises.py").is("crashed").says("ValueError");
    lab.check("broken.py").is("crashed").says("SyntaxError");
    let lab = lab.with("suite.md", block("Bad age"));
    lab.check("main.py")
        .is("crashed")
        .says("deliberate exit with exit code 1");
}

#[test]
fn the_new_marks_are_text_in_format_1_and_a_failure_says_so() {
    let page = "<ANY>\n<ANY LINES>\n<END OF INPUT>\n<any>";
    check_sh(page, &format!("echo '{page}'"), "").is("pass");
    for (dialogue, script) in [
        ("Hi <ANY>", "echo Hi Ann"),
        ("<END OF INPUT>\n0", "cat; echo 0"),
    ] {
        check_sh(dialogue, script, "")
            .says("is ordinary text in this case")
            .says("format=2");
    }
}

#[test]
fn numbers_may_differ_by_the_tolerance() {
    let lab = Lab::setting("tolerance=0.01", "Mean: 71.25 of 4");
    lab.try_sh("echo Mean: 71.2599 of 4.0").is("pass");
    (lab.try_sh("echo Mean: 71.27 of 4").is("wrong-output"))
        .says("within 0.01 of 71.25, but is 71.27");
    lab.try_sh("echo Mean 71.25 of 4").is("wrong-output");
}

#[test]
fn the_exit_code_is_held_to_but_a_crash_is_never_one() {
    let lab = Lab::setting("exit=2", "Usage");
    lab.try_sh("echo Usage; exit 2").is("pass");
    lab.try_sh("echo Usage; read a; exit 2").is("pass");
    (lab.try_sh("echo Usage").is("wrong-output")).says("exit code 0, but this case expects 2");
    lab.try_sh("echo Usage; exit 1").is("wrong-output");

    let lab = Lab::setting("exit=any", "Usage\n<ANY LINES>");
    lab.try_sh("echo Usage; exit 255").is("pass");
    lab.try_sh("echo Usage").is("pass");
    for crash in [
        "kill -SEGV $$",
        "sh -c 'kill -SEGV $$'; exit $?",
        "echo $((1 +))",
    ] {
        lab.try_sh(&format!("echo Usage; {crash}")).is("crashed");
    }
}

#[test]
fn defaults_hold_for_the_rest_of_the_page() {
    let page = format!(
        "{0}<!-- parlour: format=2 all points=3 tolerance=1 -->\n\n{0}<!-- parlour: points=5 -->\n{0}",
        block("4")
    );
    let checked = Lab::new().with("suite.md", page).try_sh("echo 5");
    assert_eq!(
        (&checked.json["score"], &checked.json["max_score"]),
        (&8.into(), &9.into())
    );
}

#[test]
fn a_case_gets_its_own_files_and_no_others() {
    let page = case("A", "files='a.txt lib'", "one\ntwo")
        + &case("B", "hidden files=b.txt", "own\nsecret");
    let script = "cat a.txt lib/deep/c.txt b.txt 2>/dev/null; true";
    let lab = (Lab::new().with("suite.md", page))
        .with("a.txt", "one\n")
        .with("b.txt", "secret\n")
        .with("lib/deep/c.txt", "two\n")
        .with("work/ann/a.txt", "own\n")
        .with("work/ann/main.sh", script);
    lab.check("work").is("pass");
    lab.check("--case A work --build 'test -f b.txt' --run 'cat a.txt lib/*/*; test ! -e b.txt'")
        .is("pass");
    (lab.try_sh("echo own").is("wrong-output")).says("expected: one\n  actual: own");
}

#[test]
fn a_written_file_is_compared_as_output_is() {
    let page = case("A", "tolerance=0.1", "Done")
        + "<!-- parlour: writes=out/a.txt -->\n```\n<ANY> 2.5\n```";
    let lab = Lab::new()
        .with("suite.md", page)
        .with("right.txt", "Sum 2.5");
    let writing = |text| format!("mkdir -p out; echo {text} > out/a.txt; echo Done");
    lab.try_sh(&writing("Sum 2.55")).is("pass");
    lab.check("-- sh main.sh").is("pass");
    assert!(!lab.path("out").exists());
    (lab.try_sh(&writing("Sum 3")).is("wrong-output"))
        .says("out/a.txt differs")
        .says("expected: <ANY> 2.5\n  actual: Sum 3");

    // Neither a file that was handed in nor a link to another will do.
    let lab = lab
        .with("work/out/a.txt", "Sum 2.5")
        .with("work/main.sh", "echo Done");
    lab.check("work").says("did not leave the file out/a.txt");
    let link = format!(
        "mkdir out; ln -s {} out/a.txt; echo Done",
        lab.path("right.txt").display()
    );
    lab.try_sh(&link).says("did not leave");
}

#[test]
#[ignore = "needs a C compiler"]
fn supplied_sources_are_built_with_the_program() {
    let lab = Lab::setting("files='main.c twice.h'", "42")
        .with("twice.h", "int twice(int);")
        .with("main.c", "#include <stdio.h>\n#include \"twice.h\"\nint main(void) { printf(\"%d\\n\", twice(21)); }")
        .with("right/src/twice.c", "#include \"twice.h\"\nint twice(int n) { return 2 * n; }")
        .with("wrong/twice.c", "int twice(int n) { return n * n; }");
    lab.check("right").is("pass");
    lab.check("wrong").says("actual: 441");
}

#[test]
#[ignore = "needs Python"]
fn a_seed_fixes_what_python_draws() {
    // After `random.seed(7)`, Python's first `randint(1, 100)` is 42.
    let lab = Lab::setting("seed=7", "42")
        .with(
            "main.py",
            "from random import randint\nprint(randint(1, 100))",
        )
        .with(
            "wrong.py",
            "from random import randint\nprint(randint(0, 99))",
        );
    lab.check("main.py").is("pass");
    lab.check("-- python3 main.py").is("pass");
    lab.check("wrong.py").is("wrong-output").says("actual: 41");
}

#[test]
fn a_seed_never_convicts_another_language() {
    let checked = Lab::setting("seed=7", "42").try_sh("echo 17");
    assert!(checked.is("needs-review").says("Python").json["score"].is_null());
}

#[test]
fn a_suite_says_how_to_build_and_run() {
    let page = "<!-- parlour: format=2 all build='tr a-z A-Z <word >made' run='cat made' -->\n";
    let lab = Lab::new().with("suite.md", page.to_owned() + &block("HI"));
    let lab = lab.with("right/word", "hi").with("wrong/word", "ho");
    lab.check("right").is("pass");
    lab.check("wrong").is("wrong-output").says("actual: HO");
    lab.check("wrong --run 'echo HI'").is("pass");
    let peek = format!(
        "<!-- parlour: all run='cat {}' -->\n",
        lab.path("right/word").display()
    );
    lab.with("suite.md", peek + &block("hi"))
        .check("wrong")
        .says("Permission denied");
}

#[test]
fn a_malformed_mark_or_setting_is_refused_with_its_line() {
    let refuses = |page: String, cause: &str| {
        let lab = Lab::new()
            .with("all/a.md", page)
            .with("main.sh", "")
            .with("outside.txt", "");
        std::os::unix::fs::symlink("../outside.txt", lab.path("all/link")).unwrap();
        assert_refused(
            &lab.parlour("check all main.sh"),
            &format!("all/a.md:{cause}"),
        );
    };
    for (settings, cause) in [
        ("tolerance=-1", "tolerance must be"),
        ("tolerance=0,1", "tolerance must be"),
        ("exit=256", "exit must be"),
        ("seed=x", "seed must be"),
        ("all=yes", "all takes no value"),
        ("all wording=101", "wording must be"),
        ("all run=''", "run needs a value"),
        ("wording=20", "wording and starter hold for the whole suite"),
        ("writes=../a", "writes must name"),
        ("writes=a", "writes goes after its case"),
        ("files=absent", "cannot supply \"absent\": no file"),
        (
            "files=../outside.txt",
            "cannot supply \"../outside.txt\": it leads outside",
        ),
        ("files=link", "cannot supply \"link\": it leads outside"),
        (
            "files=.",
            "cannot supply \".\": that would give the program a page",
        ),
    ] {
        refuses(case("A", settings, "Hi"), &format!("3: {cause}"));
    }
    for line in [
        "a <ANY LINES>",
        "<any>",
        "<ANY LINE>",
        "a <ANY",
        "<END OF INPUT> a",
    ] {
        refuses(case("A", "", line), "6: this mark is malformed");
    }
    refuses(case("A", "", "<<END OF INPUT>>"), "6: write <END OF INPUT>");
    refuses(
        case("A", "", "<END OF INPUT>\n<<1>>"),
        "7: only output can follow",
    );
    refuses(
        block("a") + "<!-- parlour: writes=a -->",
        "4: writes needs a fenced block",
    );
    refuses(
        format!("<!-- parlour: format=1 exit=1 -->\n{}", block("a")),
        "1: exit needs format=2",
    );
    refuses(
        case("A", "all wording=1", "a") + &case("B", "all wording=2", "a"),
        "11: wording holds",
    );
}

/// The files in `tests/saves` must open in every later release: never edit them.
#[test]
fn the_format_2_fixture_keeps_its_meaning() {
    let program = r#"case $1 in
--help) echo Usage: average; exit 1;;
--version) echo average 1.0; exit 9;;
--marks) echo '<ANY LINES>'; echo '<END OF INPUT>'; exit;;
esac
echo Welcome; echo "Read $(wc -l < format-2-scores.csv) scores on Monday"
while printf 'Score: ' && read score; do :; done
echo; echo Average: 71.251; echo '<ANY> is only text here'; echo 71.25 > average.txt"#;
    let lab = (Lab::new().with("right/main.txt", program)).with(
        "wrong/main.txt",
        program
            .replace("exit 1", "exit")
            .replace("<ANY> is", "It is"),
    );
    lab.shell(&format!(
        "cp '{0}'/format-2-s* .; mv format-2-suite.md suite.md",
        project("tests/saves").display()
    ));
    assert_eq!(lab.check("right").is("pass").json["score"], 100);
    // It earns 6 of the 10 points, which share 80.
    assert_eq!(lab.check("wrong").json["marks"]["results"]["score"], 48);
}
