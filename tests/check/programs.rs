//! Right programs that were once marked wrong for how they were saved, built or started.

use serde_json::Value;

use crate::lab::{Checked, IS_WARM, Lab, block, case};
use crate::support::assert_has;

const HI: &str = "#include <stdio.h>\nint main(void) { puts(\"Hi\"); }";

pub(crate) fn folder(files: &[(&str, &str)]) -> Lab {
    let add = |lab: Lab, (name, text): &(&str, &str)| lab.with(&format!("work/{name}"), text);
    files.iter().fold(Lab::expecting("Hi"), add)
}

#[track_caller]
pub(crate) fn assert_review(checked: &Checked, reason: &str) {
    assert_eq!(checked.json["score"], Value::Null, "{}", checked.message());
    assert_has(checked.json["reason"].as_str().unwrap(), reason);
}

fn utf16(text: &str) -> Vec<u8> {
    (format!("\u{FEFF}{text}").encode_utf16())
        .flat_map(u16::to_le_bytes)
        .collect()
}

#[test]
#[ignore = "needs Python"]
fn a_warm_start_finalises_what_the_library_has_cached() {
    let class = "import sys, os, typing, functools\nclass Student:\n    def name(self): pass\n";
    let suite = case("A", "", "True") + "<!-- parlour: writes=out.txt -->\n```text\nAnn\n```\n";
    for cache in [
        "typing.List[Student]",
        "typing.Optional[Student]",
        "typing.kept = Student",
    ] {
        for ending in ["", "sys.exit()"] {
            // It prints False from a cold start, so only a warm one can pass.
            let main = format!(
                "{class}{cache}\nout = open('out.txt', 'w')\nout.write('Ann\\n')\nprint({IS_WARM})\n{ending}"
            );
            let lab = Lab::new().with("suite.md", &suite).with("main.py", main);
            Checked::from(lab.parlour_once("check suite.md main.py --format json")).is("pass");
        }
    }
    let main = format!(
        "{class}    def __del__(self): print(self.is_warm)\n\
         typing.List[Student]\nann = Student()\nann.is_warm = {IS_WARM}"
    );
    let lab = Lab::expecting("True").with("main.py", main);
    Checked::from(lab.parlour_once("check suite.md main.py --format json")).is("pass");
}

#[test]
#[ignore = "needs Python"]
fn a_program_that_fails_only_warm_is_marked_cold() {
    for trouble in [
        "print('Oh')",
        "1 / 0",
        "os.abort()",
        "exec('while True: pass')",
    ] {
        let main = format!("import os\nif {IS_WARM}: {trouble}\nprint('Hi')");
        let lab = Lab::expecting("Hi").with("main.py", main);
        lab.check("main.py --time 0.5").is("pass");
    }
}

/// Each run of the program adds a letter to a file: `w` if it started warm, and else `c`.
#[test]
#[ignore = "needs Python"]
fn only_a_program_that_lost_marks_is_run_cold_and_then_once() {
    for (printed, cold_runs) in [("Hi", 0), ("Ho", 1)] {
        let lab = Lab::new().with("suite.md", block("Hi").repeat(3));
        let log = lab.path("log");
        let main =
            format!("import os\nopen({log:?}, 'a').write('cw'[{IS_WARM}])\nprint({printed:?})");
        let lab = lab.with("main.py", main);
        lab.parlour_once("check suite.md main.py --no-confine");
        assert_eq!(lab.read("log").matches('c').count(), cold_runs);
        assert_eq!(lab.read("log").len(), 3 + 2 * cold_runs);
    }
}

#[test]
#[ignore = "needs Python"]
fn marking_cold_shows_nothing_of_a_hidden_case() {
    let suite = case("Shown", "", "? <<a>>\nHi") + &case("Unseen", "hidden", "? <<secret>>\nHi");
    let lab = Lab::new().with("suite.md", suite);
    let main = format!(
        "import os\nnote = open({:?}, 'a+')\nnote.write(input('? '))\nnote.seek(0)\n\
         print('Ho' if {IS_WARM} else note.read())",
        lab.path("note")
    );
    let run = lab
        .with("main.py", main)
        .parlour_once("check suite.md main.py --no-confine");
    assert_has(&run.stdout, "actual: Ho");
    assert!(!run.stdout.contains("secret"), "{}", run.stdout);
}

#[test]
#[ignore = "needs a C compiler and make"]
fn the_source_is_marked_and_not_what_an_earlier_build_left() {
    for (makefile, leftovers) in [
        (
            "prog: main.o\n\tcc main.o -o prog",
            "cc -c old.c -o work/main.o",
        ),
        ("prog: main.c\n\tcc main.c -o prog", "cc old.c -o work/prog"),
        ("prog:\n\tcc main.c -o prog", "cc old.c -o work/prog"),
        ("prog.exe:\n\tcc main.c -o prog", "echo MZ > work/prog.exe"),
        (
            "prog: all.a\n\tcc all.a -o prog\nall.a: main.c\n\tcc -c main.c; ar rc all.a main.o",
            "cc -c old.c -o main.o; ar rc work/all.a main.o",
        ),
    ] {
        let lab =
            folder(&[("Makefile", makefile), ("main.c", HI)]).with("old.c", HI.replace("Hi", "Ho"));
        lab.shell(leftovers);
        lab.check("work --build make").is("pass");
        // Each case's copy has fresh dates again, so a library is made anew only by `--build`.
        if !makefile.contains("all.a") {
            lab.check("work --run 'make -s && ./prog'").is("pass");
        }
        let lab = lab
            .with("old.c", HI)
            .with("work/main.c", "int main(void) { oops }");
        lab.shell(leftovers);
        lab.check("work --build make --run ./prog")
            .is("build-failed");
    }
    // An object file with no source is a library from the course.
    let lab = folder(&[
        (
            "Makefile",
            "prog: main.o given.o\n\tcc main.o given.o -o prog",
        ),
        ("main.c", "void hi(void);\nint main(void) { hi(); }"),
    ]);
    let lab = lab.with("given.c", HI.replace("int main", "void hi"));
    lab.shell("cc -c given.c -o work/given.o");
    lab.check("work --build make").is("pass");
}

#[test]
#[ignore = "needs a C compiler and make"]
fn a_makefile_is_tried_where_our_build_fails() {
    let main = HI.replace("\"Hi\"", "WORD");
    let with = |makefile: &str| folder(&[("Makefile", makefile), ("src/a.c", &main)]);
    let makefile = "CC = cc\nhi: src/a.c\n\t$(CC) -DWORD='\"Hi\"' src/a.c -o hi\n";
    with(makefile).check("work").is("pass");
    with(&makefile.replace('\n', "\r\n"))
        .check("work")
        .is("pass");
    with(&makefile.replace("= cc", "= absent-cc"))
        .check("work")
        .is("pass");
    with(makefile)
        .with("work/src/old.c", HI.replace("Hi", "Ho"))
        .check("work")
        .is("pass");
    let in_angles = format!("#include <word.h>\n{main}");
    (with("hi:\n\tcc -Iheaders src/a.c -o hi").with("work/src/a.c", in_angles))
        .with("work/headers/word.h", "#define WORD \"Hi\"")
        .check("work")
        .is("pass");

    let lacking = |from, to| with(&makefile.replace(from, to)).check("work");
    assert_review(&lacking("$(CC)", "absent-cc"), "the command absent-cc");
    assert_review(&lacking("-o hi", "-o hi -labsent"), "the library absent");
    let for_windows =
        with("no rule here").with("work/src/a.c", format!("#include <conio.h>\n{HI}"));
    assert_review(&for_windows.check("work"), "conio.h");
    let broken = with(makefile).with("work/src/a.c", main.replace("puts", "oops oops"));
    broken
        .check("work")
        .is("build-failed")
        .says("oops")
        .says("Makefile");
}

#[test]
#[ignore = "needs a C compiler and CMake"]
fn a_cmake_project_with_flags_is_tried_too() {
    let project = "cmake_minimum_required(VERSION 3.20)\nproject(hi C)\nadd_executable(hi a.c)\n\
        target_compile_definitions(hi PRIVATE WORD=\"Hi\")";
    let main = HI.replace("\"Hi\"", "WORD");
    folder(&[("CMakeLists.txt", project), ("a.c", &main)])
        .check("work")
        .is("pass");
}

#[test]
fn a_pair_saved_on_windows_reads_as_plain_text() {
    let check = |input: &[u8], output: &[u8], script: &str| {
        let lab = Lab::new()
            .with("tests/1.in", input)
            .with("tests/1.out", output);
        let lab = lab.with("main.sh", script);
        let checked = Checked::from(lab.parlour("check tests main.sh --format json"));
        (checked, lab.parlour("refresh tests main.sh --dry-run").code)
    };
    let script = "read word; if [ \"$word\" = olá ]; then echo sí; else echo no; fi";
    for (input, output) in [
        ("olá\r\n".into(), "sí\r\n".into()),
        ("\u{FEFF}olá\n".into(), "sí\n".into()),
        (utf16("olá\r\n"), utf16("sí\r\n")),
        (b"ol\xE1\r\n".to_vec(), b"s\xED\r\n".to_vec()),
    ] {
        let (checked, refreshed) = check(&input, &output, script);
        checked.is("pass");
        assert_eq!(refreshed, Some(0));
        check(&input, &output, "echo no")
            .0
            .is("wrong-output")
            .says("expected: sí");
    }
    // What passes byte for byte still does.
    for (input, output, script) in [
        (&b"ab\r\n"[..], &b"4\n"[..], "wc -c"),
        (b"ol\xE1\n", b"ol\xE1\n", "printf 'ol\\341'"),
    ] {
        let (checked, refreshed) = check(input, output, script);
        checked.is("pass");
        assert_eq!(refreshed, Some(0));
    }
}

#[test]
#[ignore = "needs C and C++ compilers, Python and Node"]
fn source_saved_in_the_windows_code_page_keeps_its_accents() {
    let header = &b"#define WORD \"Ol\xE1\"\r\n"[..];
    let c = &b"#include <stdio.h>\r\nint main(void) { puts(\"Ol\xE1\"); }"[..];
    let uses_header =
        &b"#include <stdio.h>\n#include \"word.h\"\nint main(void) { puts(WORD); }"[..];
    for (name, source) in [
        ("a.c", c),
        ("a.cpp", c),
        ("a.c", uses_header),
        (
            "a.c",
            b"#include <stdio.h>\n/* \xE9 */ int main(void) { puts(\"Ol\xC3\xA1\"); }",
        ),
        ("a.js", b"console.log('Ol\xE1')"),
        ("a.py", b"print('Ol\xE1')"),
        ("a.py", b"# -*- coding: cp1252 -*-\nprint('Ol\xE1')"),
    ] {
        let lab = Lab::expecting("Olá").with("work/word.h", header);
        lab.with(&format!("work/{name}"), source)
            .check("work")
            .is("pass");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_package_with_relative_imports_runs_as_a_module() {
    let hi = "def hi(): print('Hi')";
    let main = "from .words import hi\nhi()";
    for files in [
        &[
            ("game/__init__.py", ""),
            ("game/__main__.py", main),
            ("game/words.py", hi),
        ][..],
        &[("my-game/play.py", main), ("my-game/words.py", hi)],
        &[("__main__.py", main), ("words.py", hi)],
        &[
            ("src/game/ui/main.py", "from .. import words\nwords.hi()"),
            ("src/game/words.py", hi),
        ],
        &[
            ("game/__init__.py", "from .words import hi"),
            ("game/__main__.py", "from . import hi\nhi()"),
            ("game/words.py", "def hi(): print(WORD)\nWORD = str('Hi')"),
        ],
        &[
            ("game/__main__.py", main),
            ("game/words.py", "def hi(): print(open('data.txt').read())"),
            ("data.txt", "Hi"),
        ],
    ] {
        folder(files).check("work").is("pass");
    }
    folder(&[("game/main.py", "from .absent import hi\nhi()")])
        .check("work")
        .is("crashed");
}

#[test]
#[ignore = "needs Python and a C compiler"]
fn what_confinement_denies_is_never_a_zero() {
    let pool = "import multiprocessing\nif __name__ == '__main__':\n    \
        with multiprocessing.Pool(2) as pool: print(*pool.map(str, ['Hi']))";
    let lab = folder(&[("main.py", pool)]);
    assert_review(&lab.check("work"), "--no-confine");
    lab.check("work --no-confine").is("pass");

    let lab = Lab::expecting("Hi");
    let outside = format!("{:?}", lab.path("outside"));
    let caught =
        format!("try: open({outside}, 'w'); print('Hi')\nexcept OSError as why: print(why)");
    let silent = format!(
        "#include <stdio.h>\nint main(void) {{ if (tmpfile()) puts(\"Hi\"); }} // {outside}"
    );
    let lab = lab.with("caught.py", caught).with("silent.c", silent);
    for program in ["caught.py", "silent.c"] {
        assert_review(&lab.check(program), "--no-confine");
        lab.check(&format!("{program} --no-confine")).is("pass");
    }
    // A login exercise refuses people by itself.
    let own = "print('Login: Permission denied')\nraise PermissionError('not an admin')";
    (Lab::expecting("Login: Permission denied")
        .with("main.py", own)
        .check("main.py"))
    .is("crashed");
}

#[test]
#[ignore = "needs Python"]
fn chance_that_escapes_the_seed_needs_review() {
    // Seeded with 0, Python's generator starts with this number.
    let check = |source: &str| {
        let lab = Lab::setting("seed=0", "0.8444218515250481");
        let lab = lab.with("main.py", format!("import random, time\n{source}"));
        Checked::from(lab.parlour_once("check suite.md main.py --format json"))
    };
    for (source, reason) in [
        (
            "random.seed()\nprint(random.random())",
            "main.py:2, and its runs differ from each other",
        ),
        (
            "print(random.Random().random())",
            "its runs differ from each other",
        ),
        ("print(time.time_ns())", "runs differ from each other"),
        (
            "random.seed(42)\nprint(random.random())",
            "own seed or generator at main.py:2.",
        ),
    ] {
        assert_review(&check(source), reason);
    }
    check("random.seed(0)\nprint(random.random())").is("pass");
    check("print(random.random() * 2) # random.seed()").is("wrong-output");
}

#[test]
#[ignore = "needs Java"]
fn a_second_scanner_on_a_pipe_is_named() {
    let check = |members: &str, main: &str| {
        let source = format!(
            "import java.util.Scanner;\npublic class Main {{\n{members}\n\
             public static void main(String[] a) {{\n{main}\n}} }}"
        );
        let lab = Lab::new()
            .with("tests/1.in", "1\n2\n")
            .with("tests/1.out", "3\n");
        Checked::from(
            lab.with("Main.java", source)
                .parlour("check tests Main.java --format json"),
        )
    };
    let ask = "static int ask() { return new Scanner(System.in).nextInt(); }";
    (check(ask, "System.out.println(ask() + ask());").is("crashed"))
        .says("second Scanner or reader of System.in can be made at Main.java:3");
    let two = "int n = new Scanner(System.in).nextInt();\nScanner in = new Scanner(System.in);\n\
        System.out.println(in.hasNextInt() ? n + in.nextInt() : n);";
    check("", two).is("wrong-output").says("Main.java:6");
    let one = check(
        "",
        "Scanner in = new Scanner(System.in); while (true) in.nextInt();",
    );
    assert!(!one.is("crashed").message().contains("second Scanner"));
}

#[test]
#[ignore = "needs Python and a C compiler"]
fn what_an_ide_or_a_test_runner_left_is_not_the_program() {
    let (c, python) = (("main.c", HI), ("src/greet.py", "print('Hi')"));
    let probe = "int main(void) { return 0; }";
    for files in [
        &[
            c,
            ("CMakeLists.txt", ""),
            ("cmake-build-debug/CMakeCache.txt", ""),
            ("cmake-build-debug/moc.c", "oops"),
        ][..],
        &[
            c,
            ("CMakeLists.txt", ""),
            ("CMakeFiles/3.26/CompilerIdC/CMakeCCompilerId.c", probe),
        ],
        &[c, ("tempCodeRunnerFile.c", probe)],
        &[python, ("build/lib/greet.py", "print('Ho')")],
        &[
            python,
            ("main.py", "def print_hi(name): pass\nprint_hi('PyCharm')"),
        ],
        &[python, ("run_checks.py", "import pytest\npytest.main()")],
        &[
            python,
            ("runner/__init__.py", ""),
            (
                "runner/__main__.py",
                "import unittest\nunittest.main(module=None)",
            ),
            ("runner/points.py", "POINTS = dict()"),
        ],
    ] {
        folder(files).check("work").is("pass");
    }
    folder(&[python, ("other.py", "print('Ho')")])
        .check("work")
        .is_unmarked("could start at");
}

#[test]
#[ignore = "needs Python"]
fn a_supplied_driver_that_is_not_run_gets_a_warning() {
    let area = "def area(w, h): return w * h\n";
    let check = |settings: &str, shapes: &str| {
        let suite = format!(
            "<!-- parlour: format=2 all {settings} -->\n\n{}",
            block("6")
        );
        let lab = Lab::new()
            .with("suite.md", suite)
            .with("work/shapes.py", shapes);
        let lab = lab.with("driver.py", "from shapes import area\nprint(area(2, 3))");
        let run = lab
            .with("given.py", "SIX = int('6')")
            .parlour("check suite.md work");
        (
            run.code,
            run.stdout.contains("driver.py was not run") && run.stdout.contains("set run="),
            run.stdout.contains("Warning"),
        )
    };
    let guarded = format!("{area}if __name__ == '__main__': print(area(1, 1))");
    assert_eq!(check("files=driver.py", &guarded), (Some(1), true, true));
    assert_eq!(check("files=driver.py", area), (Some(0), false, false));
    assert_eq!(
        check("files=driver.py run='python3 driver.py'", &guarded),
        (Some(0), false, false)
    );
    assert_eq!(
        check("files=given.py", "import given\nprint(given.SIX)"),
        (Some(0), false, false)
    );
}

#[test]
#[ignore = "needs Python"]
fn a_program_that_draws_with_our_graphics_runs_without_a_window() {
    let main = "from graphics import graphics\ngui = graphics(9, 9, 'A')\n\
        gui.text(1, 1, 'x')\ngui.update()\nprint('Hi')";
    let ours = include_str!("../../src/course/mancala/starters/python/graphics.py");
    let lab = folder(&[("main.py", main), ("graphics.py", ours)]);
    lab.check("work").is("pass");
    lab.check("work/main.py").is("pass");
    assert_eq!(lab.parlour("record new.md work").code, Some(0));
    assert_has(&lab.read("new.md"), "\nHi\n");

    let in_text = "class graphics:\n    def __init__(self): print('Hi')";
    let own = [
        ("main.py", "import graphics\ngraphics.graphics()"),
        ("graphics.py", in_text),
    ];
    folder(&own).check("work").is("pass");
}

#[test]
fn recording_a_binary_file_names_it() {
    let lab = Lab::new().with("main.sh", "printf '\\200' > out.bin; echo Hi");
    let run = lab.parlour("record new.md main.sh --writes out.bin");
    assert_has(&run.stderr, "The file out.bin has the byte 80");
    assert!(!lab.path("new.md").exists());
}
