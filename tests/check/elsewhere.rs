//! A program that works on the student's machine works here, or gets no mark: never a zero.

use serde_json::{Value, json};

use crate::lab::{Checked, Lab, block, check_sh};
use crate::support::{PARLOUR, assert_has};

/// Checks a folder of these files against a page that expects `Hi`.
#[track_caller]
fn check(files: &[(&str, &str)]) -> Checked {
    let add = |lab: Lab, (name, text): &(&str, &str)| lab.with(&format!("work/{name}"), text);
    files.iter().fold(Lab::expecting("Hi"), add).check("work")
}

fn java(body: &str) -> String {
    format!(
        "public class Main {{ public static void main(String[] a) throws Exception {{\n{body}\n}} }}"
    )
}

#[track_caller]
fn assert_needs(checked: &Checked, need: &str) {
    let case = &checked.json["cases"][0];
    assert_eq!(case["verdict"], "needs-review", "{}", checked.message());
    assert_has(checked.message().lines().next().unwrap(), need);
    assert_has(checked.json["reason"].as_str().unwrap(), need);
    assert_eq!(checked.json["score"], Value::Null);
    assert_eq!(checked.json["score_range"], json!([0, 1]));
}

#[test]
fn windows_commands_work_in_any_case() {
    for command in [
        "CLS; Cls; @cls",
        "color 0A; COLOR f0; title My game; TITLE x",
        "mode con: cols=80; chcp 65001; timeout /t 2; timeout 2 /nobreak",
        "cmd /c cls; cmd.exe /C 'color 0A'",
    ] {
        check_sh("Hi", &format!("{command}; echo Hi"), "").is("pass");
    }
    check_sh("Hi", "echo Hi; PAUSE", "").is("pass");
    check_sh("Hi", "timeout 9 echo Hi", "").is("pass");
}

#[test]
fn an_accent_is_the_same_joined_to_its_letter_or_apart() {
    check_sh("caf\u{E9}", "echo cafe\u{301}", "").is("pass");
    check_sh("cafe\u{301}", "echo CAF\u{C9}", "--match loose").is("pass");
    check_sh("caf\u{E9}", "echo cafe\u{300}", "").is("wrong-output");
}

#[test]
#[ignore = "needs Python and Node"]
fn an_interpreters_warnings_are_not_dialogue() {
    check(&[("main.py", "n = 1\nif n is 1: print('Hi')")]).is("pass");
    check(&[("main.py", "import re\nre.compile('[[a]')\nprint('Hi')")]).is("pass");
    check(&[("main.js", "new Buffer(1); console.log('Hi')")]).is("pass");
}

#[test]
#[ignore = "needs C and C++ compilers"]
fn void_main_has_no_exit_code_but_exit_does() {
    let main = "#include <stdio.h>\n#include <stdlib.h>\nvoid main() { printf(\"Hi\\n\"); END }";
    check(&[("main.c", &main.replace("END", ""))]).is("pass");
    check(&[("main.cpp", &main.replace("END", "return;"))]).is("pass");
    check(&[("main.c", &main.replace("END", "exit(2);"))]).is("crashed");
    let broken = check(&[("main.c", &main.replace("END", "oops"))]);
    assert!(!broken.is("build-failed").message().contains("void_main"));
}

#[test]
#[ignore = "needs a C++ compiler"]
fn cpp_is_built_in_the_newest_standard_that_takes_it() {
    let new = "#include <cstdio>\nconsteval int one() { return 1; }\nint main() { puts(\"Hi\"); }";
    check(&[("main.cpp", new)]).is("pass");
    let old = "#include <cstdio>\nvoid f() throw(int) {}\nint main() { puts(\"Hi\"); }";
    check(&[("main.cpp", old)]).is("pass");
    for source in [new, old] {
        let broken = check(&[("main.cpp", &source.replace("puts", "putz"))]);
        let message = broken.is("build-failed").says("putz").message();
        assert_eq!(message.matches("error").count(), 1, "{message}");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_project_starts_where_its_files_are_found() {
    let read = |name: &str| format!("print(open({name}).read())");
    for (entry, name, data) in [
        ("p/src/main.py", "'data.txt'", "p/data.txt"),
        ("p/src/main.py", "'data.txt'", "p/src/data.txt"),
        ("p/src/main.py", "'../data.txt'", "p/data.txt"),
        ("p/code/main.py", "'code/data.txt'", "p/code/data.txt"),
        ("p/src/main.py", "'da' + 'ta.txt'", "p/data.txt"),
    ] {
        check(&[(entry, &read(name)), (data, "Hi")]).is("pass");
    }
    let main = ("app/main.py", "from lib.words import HI\nprint(HI)");
    check(&[main, ("lib/words.py", "HI = 'Hi'")]).is("pass");
}

#[test]
#[ignore = "needs Java"]
fn java_runs_as_in_an_ide() {
    let main = java(
        r#"new ProcessBuilder("cmd", "/c", "cls").inheritIO().start().waitFor();
        System.out.println(new java.util.Scanner(new java.io.File("data.txt")).next());
        System.out.println(java.text.NumberFormat.getCurrencyInstance().format(2.5));"#,
    );
    let lab = Lab::expecting("Hi\n$2.50")
        .with("work/src/Main.java", main)
        .with("work/data.txt", "Hi");
    lab.check("work").is("pass");
    lab.check("work --run 'java src/Main.java'").is("pass");
}

#[test]
#[ignore = "needs Java and Node"]
fn a_long_stack_keeps_the_name_of_its_error() {
    check(&[("Main.java", &java("main(a);"))])
        .is("crashed")
        .says("StackOverflowError")
        .says("Main.java:2");
    check(&[("main.js", "function f() { f(); }\nf();")])
        .is("crashed")
        .says("RangeError");
}

#[test]
#[ignore = "needs Python and Node"]
fn what_is_missing_at_run_time_is_named() {
    for (source, need) in [
        ("from absent_colours import cprint", "module absent_colours"),
        ("print('Hi')\ninput()\nimport msvcrt", "module msvcrt"),
        ("import os\nos.startfile('a')", "Windows"),
        ("import subprocess\nsubprocess.run(['notepad'])", "notepad"),
        ("print(open('Data.TXT').read())", "data.txt"),
        // Either Tk or its display is missing.
        ("import turtle\nturtle.forward(1)", "The program needs"),
    ] {
        assert_needs(&check(&[("main.py", source), ("data.txt", "Hi")]), need);
    }
    assert_needs(&check(&[("absent1.py", "import absent")]), "absent");
    assert_needs(
        &check(&[("main.js", "require('absent-sync')")]),
        "absent-sync",
    );
}

#[test]
#[ignore = "needs Python and Node"]
fn a_students_own_slip_is_still_a_crash() {
    for source in [
        "import randon",
        "import Math",
        "import os.pth",
        "import helpr",
        "from helper import absent",
        "open('absent.txt')",
        "try: import msvcrt\nexcept ImportError: 1 / 0",
        "print(f'{1')",
    ] {
        let main = format!("{source}\nprint('Hi')");
        check(&[("main.py", &main), ("helper.py", "SIZE = 3")]).is("crashed");
    }
    check(&[("main.js", "require('./absent')")]).is("crashed");
}

#[test]
#[ignore = "needs Python"]
fn the_cases_that_could_be_judged_set_the_range() {
    let suite = ["? <<1>>\n1", "? <<2>>\n3", "? <<0>>\n0"]
        .map(block)
        .concat();
    let main = "n = input('? ')\nif n == '0': import winsound\nprint(n)";
    let lab = Lab::new().with("suite.md", suite).with("main.py", main);
    let report = lab.check("main.py").json;
    assert_eq!(report["score"], Value::Null);
    assert_eq!(report["score_range"], json!([1, 2]));
}

#[test]
#[ignore = "needs a C compiler"]
fn a_missing_header_is_the_machines_unless_it_is_the_students() {
    let with = |line: &str| check(&[("main.c", &format!("{line}\nint main() {{}}"))]);
    assert_needs(&with("#include <conio.h>"), "conio.h");
    assert_needs(&with("#include \"windows.h\""), "windows.h");
    assert_needs(&with("int scanf_s(); void f() { scanf_s(); }"), "scanf_s");
    for slip in [
        "#include <studio.h>",
        "#include <stdio>",
        "#include \"mine.h\"",
    ] {
        with(slip).is("build-failed");
    }
}

#[test]
#[ignore = "needs Java"]
fn java_without_a_display_or_a_library_needs_review() {
    let window = java("javax.swing.JOptionPane.showMessageDialog(null, \"Bye\");");
    assert_needs(&check(&[("Main.java", &window)]), "a display");
    let with = |line: &str| check(&[("Main.java", &format!("{line}\n{}", java("")))]);
    assert_needs(&with("import javafx.stage.Stage;"), "javafx.stage");
    with("import java.utl.Scanner;").is("build-failed");
    check(&[("Main.java", &java("system.out.println();"))]).is("build-failed");
}

#[test]
#[ignore = "needs Python"]
fn the_users_own_packages_can_be_imported() {
    let lab = Lab::expecting("Hi").with("main.py", "import mine");
    lab.shell(
        r#"export HOME=$PWD/home; site=$(/usr/bin/python3 -m site --user-site)
        mkdir -p $site; echo 'print("Hi")' > $site/mine.py"#,
    );
    let mut command = lab.command(PARLOUR, "check suite.md main.py --format json");
    command
        .env("HOME", lab.path("home"))
        .env("PATH", "/usr/bin");
    Checked::from(lab.run(&mut command, "")).is("pass");
}

#[test]
#[ignore = "needs Python"]
fn idle_threads_are_not_memory() {
    let main = "import threading, time\n\
        for _ in range(400): threading.Thread(target=time.sleep, args=[0.3]).start()\n\
        print('Hi')";
    check(&[("main.py", main)]).is("pass");
}
