//! Each way in which a program can behave, and the verdict that it earns.

use crate::lab::{C, GREETING, JAVA, Lab, PYTHON, RUST, SH, check_file, check_sh};
use crate::support;

#[test]
#[ignore = "needs Java"]
fn a_new_scanner_for_each_prompt_passes_though_piped_input_crashes_it() {
    let lab = Lab::new().with("Main.java", JAVA);
    assert!(!lab.check("Main.java").is("pass").used_the_fallback());
    let piped = support::run(&mut lab.command("java", "Main.java"), b"Ann\n4\n");
    support::assert_has(&piped.stderr, "NoSuchElementException");
}

#[test]
#[ignore = "needs a C compiler"]
fn printf_with_no_flush_passes() {
    assert!(!check_file("main.c", C).is("pass").used_the_fallback());
}

#[test]
#[ignore = "needs Python"]
fn python_input_passes_with_or_without_readline() {
    for start in ["", "import readline\n"] {
        let checked = check_file("main.py", format!("{start}{PYTHON}"));
        assert!(!checked.is("pass").used_the_fallback());
    }
}

#[test]
fn a_pause_in_mid_prompt_passes() {
    let script = SH.replace("printf 'Age: '", "printf Ag; sleep 0.3; printf 'e: '");
    check_file("main.sh", script).is("pass");
}

#[test]
#[ignore = "needs Python"]
fn a_shell_wrapper_passes() {
    let lab = Lab::new().with("work/game.py", PYTHON);
    let lab = lab.with("work/run.sh", "#!/bin/sh\npython3 game.py\nexit $?\n");
    assert!(!lab.check("work").is("pass").used_the_fallback());
    lab.check("-- sh -c 'python3 work/game.py; true'")
        .is("pass");
}

#[test]
#[ignore = "needs Python"]
fn os_system_clear_passes_and_counts_as_a_clear() {
    let program = format!("import os\nos.system('clear')\n{PYTHON}");
    check_file("main.py", &program).is("pass");
    let lab = Lab::expecting(&format!("<THE SCREEN CLEARS>\n{GREETING}"));
    lab.with("main.py", &program).check("main.py").is("pass");
}

#[test]
fn a_trailing_space_or_crlf_passes() {
    check_sh("VICTORY", "echo 'VICTORY '", "").is("pass");
    check_sh("A\nVICTORY", r"printf 'A\r\nVICTORY\r\n'", "").is("pass");
}

#[test]
fn a_detached_child_passes_and_is_ended() {
    let script = format!("(setsid sleep 100 &)\nsleep 100 &\n{SH}");
    check_file("main.sh", script).is("pass");
}

#[test]
fn output_is_literal_and_complete() {
    for (expected, printed) in [
        ("4", "164"),
        ("| 2 1 4 |", "| 9 9 9 |"),
        ("[0.311]", "3"),
        ("[0.311]", "[0x311]"),
        ("a [..] z", "a b z"),
        ("...", "anything"),
        ("4", "debug\n4"),
        ("4", "4\ndebug"),
    ] {
        check_sh(expected, &format!("echo '{printed}'"), "").is("wrong-output");
    }
}

#[test]
fn an_odd_character_is_named() {
    for (printed, name) in [
        (r"It'\''s\302\240on", "NO-BREAK SPACE (U+00A0)"),
        (r"It'\''s on\302\240", "NO-BREAK SPACE (U+00A0)"),
        (
            r"It\342\200\231s on",
            "RIGHT SINGLE QUOTATION MARK (U+2019)",
        ),
        (r"It'\''s \377n", "the byte FF"),
    ] {
        let script = format!("printf '{printed}'");
        check_sh("It's on", &script, "")
            .is("wrong-output")
            .says(name);
    }
}

#[test]
fn echo_is_not_output() {
    for setup in ["", "stty echo;", "stty sane;"] {
        let script = format!("{setup} printf 'Say: '; read word");
        check_sh("Say: <<4>>\n4", &script, "").is("wrong-output");
        check_sh("Say: <<4>>\n4", &format!("{script}; echo $word"), "").is("pass");
    }
}

#[test]
fn reading_before_prompting_is_no_prompt() {
    let script = SH.replace("printf 'Name: '; read name", "read name; printf 'Name: '");
    check_file("main.sh", script)
        .is("no-prompt")
        .says("reads before it prints");
}

#[test]
fn rust_print_without_a_flush_is_no_prompt() {
    let program = RUST.replace("std::io::stdout().flush().unwrap();", "");
    check_file("main.rs", program)
        .is("no-prompt")
        .says("stdout().flush()");
}

#[test]
fn asking_for_more_answers_is_extra_input() {
    for ending in [
        "printf 'Again? '; read a; printf 'Sure? '; read b",
        "while true; do read a; done",
        "echo One; echo Two; read a",
        "printf 'Number: '; read a; echo 'not a number'; exit 1",
    ] {
        check_file("main.sh", format!("{SH}{ending}")).is("extra-input");
    }
}

#[test]
fn one_closing_pause_costs_nothing() {
    for ending in [
        "read a",
        "printf 'Press Enter'; read a",
        "echo; echo Press Enter; pause",
    ] {
        check_file("main.sh", format!("{SH}{ending}")).is("pass");
    }
    let wrong = SH.replace("Next", "Last") + "echo Press Enter; read a";
    check_file("main.sh", wrong).is("wrong-output");
    check_file("main.sh", format!("{SH}read a; exit 3")).is("crashed");
}

#[test]
fn exiting_too_soon_is_ended_early() {
    check_file("main.sh", SH.replace("read age", "exit")).is("ended-early");
    check_sh("Name: <STILL WAITING>", "printf 'Name: '", "").is("ended-early");
    check_sh("Name: <STILL WAITING>", SH, "").is("pass");
}

#[test]
fn a_program_that_never_reads_does_not_pass() {
    let script = r"printf 'Name: Hello, Ann!\nAge: Next year: 5\n'";
    check_file("main.sh", script).is("ended-early");
}

#[test]
#[ignore = "needs Python"]
fn a_traceback_is_crashed() {
    let checked = check_file("main.py", PYTHON.replace("+ 1", "// 0"));
    checked
        .is("crashed")
        .says("File \"main.py\", line 2")
        .says("ZeroDivisionError");
}

#[test]
fn a_panic_is_crashed() {
    let checked = check_file(
        "main.rs",
        RUST.replace("u8>().unwrap() + 1", "bool>().unwrap()"),
    );
    checked
        .is("crashed")
        .says("thread 'main' panicked at main.rs:9")
        .says("ParseBoolError");
}

#[test]
fn a_signal_or_any_failing_exit_is_crashed_even_after_the_right_output() {
    check_file("main.sh", format!("{SH}kill -SEGV $$"))
        .is("crashed")
        .says("SIGSEGV");
    check_file("main.sh", format!("{SH}exit 3"))
        .is("crashed")
        .says("exit code 3");
}

#[test]
fn a_late_crash_outranks_an_early_difference_and_both_are_shown() {
    let checked = check_file("main.sh", SH.replace("Hello", "Hi") + "exit 1");
    checked
        .is("crashed")
        .says("after answer 1")
        .says("actual: Hi, Ann!");
}

#[test]
#[ignore = "needs a C compiler"]
fn code_that_does_not_compile_is_build_failed() {
    let checked = check_file("main.c", C.replace("int age;", ""));
    checked.is("build-failed").says("main.c:8").says("age");
    assert_eq!(checked.json["score"], 0);
}
