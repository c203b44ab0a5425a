//! Finding a submission's entry point, and building it.

use crate::lab::{C, Checked, GREETING, JAVA, Lab, NODE, PYTHON, RUST, SH, check_file, check_sh};
use crate::support::{PARLOUR, assert_refused};

const MANIFEST: &str = "[package]\nname = \"greet\"\nversion = \"0.1.0\"\nedition = \"2024\"\n";

const PYTHON_2: &str = "print 'Hello, ' + raw_input('Name: ') + '!'\nage = input('Age: ')\nprint 'Next year:', age + 1\n";

fn folder(files: &[(&str, &str)]) -> Lab {
    let add = |lab: Lab, (name, text): &(&str, &str)| lab.with(&format!("work/{name}"), text);
    files.iter().fold(Lab::new(), add)
}

/// Checks `work` with only the lab's `bin` on the PATH.
fn check_without_tools(lab: &Lab) -> Checked {
    let mut command = lab.command(PARLOUR, "check suite.md work --format json");
    Checked::from(lab.run(command.env("PATH", lab.path("bin")), ""))
}

#[test]
fn a_rust_file_with_a_module() {
    let main = format!("mod helper;\n{RUST}");
    folder(&[("my game.rs", &main), ("helper.rs", "pub fn main() {}")])
        .check("work")
        .is("pass");
}

#[test]
fn a_cargo_project_is_built_offline_and_left_as_it_was() {
    let lab = folder(&[("greet/Cargo.toml", MANIFEST), ("greet/src/main.rs", RUST)]);
    lab.check("work").is("pass");
    assert_eq!(
        std::fs::read_dir(lab.path("work/greet")).unwrap().count(),
        2
    );
    let broken = lab.with("work/greet/src/main.rs", "fn main() { oops }");
    broken
        .check("work")
        .is("build-failed")
        .says("src/main.rs:1");
}

#[test]
fn a_cached_crate_can_be_used_and_an_uncached_one_gets_no_mark() {
    let needing = |dependency: &str| {
        let manifest = format!("{MANIFEST}[dependencies]\n{dependency}\n");
        folder(&[("Cargo.toml", &manifest), ("src/main.rs", RUST)]).check("work")
    };
    // This project has just been built with it.
    needing("shlex = \"2\"").is("pass");
    needing("a-crate-that-was-never-downloaded = \"1\"").is_unmarked("cargo fetch");
}

#[test]
fn an_executable_needs_no_permission_to_execute() {
    let lab = Lab::new().with("main.rs", RUST);
    lab.shell("mkdir work; rustc main.rs -o work/game; chmod -x work/game");
    lab.check("work").is("pass");
}

#[test]
fn a_script_saved_on_windows_runs() {
    check_file(
        "main.sh",
        format!("#!/usr/bin/env sh\n{SH}").replace('\n', "\r\n"),
    )
    .is("pass");
}

#[test]
fn build_and_run_override_detection() {
    let lab = folder(&[("source.src", SH)]);
    lab.check("work --build 'cp source.src made' --run 'sh made'")
        .is("pass");
    lab.check("work --build 'echo no; false' --run 'sh made'")
        .is("build-failed")
        .says("no");
    lab.check("work --run 'no-such-interpreter made'")
        .is_unmarked("no-such-interpreter");
    let lab = folder(&[("game.txt", RUST)]);
    lab.check("work --build 'rustc game.txt'").is("pass");
}

#[test]
fn two_entry_points_are_both_named() {
    let lab = folder(&[("one.py", PYTHON), ("old/two.c", C)]);
    lab.check("work").is_unmarked("old/two.c or one.py");
}

#[test]
fn a_missing_program_is_refused() {
    let lab = folder(&[("notes.txt", "")]);
    assert_refused(&lab.parlour("check suite.md work"), "has no program");
    assert_refused(&lab.parlour("check suite.md absent.py"), "absent.py");
    assert_refused(&lab.parlour("check suite.md -- absent"), "absent");
    assert_refused(
        &lab.parlour("check suite.md -- ./work/notes.txt"),
        "notes.txt",
    );
}

#[test]
fn a_missing_interpreter_or_a_broken_shim_gets_no_mark() {
    let lab = folder(&[("main.py", PYTHON)]);
    check_without_tools(&lab).is_unmarked("python3");
    lab.shell("mkdir bin; printf '#!/bin/sh\\nexit 127\\n' > bin/python3; chmod +x bin/python3");
    check_without_tools(&lab).is_unmarked("python3");
    check_sh(GREETING, "#!/usr/bin/no-such-shell", "").is_unmarked("no-such-shell");
}

#[test]
fn the_version_of_python_follows_only_clear_signs() {
    for (source, version) in [
        ("name = raw_input('Name: ')", "python2"),
        ("if True: print 'hi'", "python2"),
        ("print total", "python2"),
        ("#!/usr/bin/env python2\nprint('hi')", "python2"),
        ("print('hi')", "python3"),
        ("print ('hi')", "python3"),
        (
            "# print 'hi'\nx = \"raw_input()\"\n'''\nprint it\n'''\nprinted = 1",
            "python3",
        ),
        (
            "try: raw_input\nexcept NameError: raw_input = input\nraw_input()",
            "python3",
        ),
    ] {
        check_without_tools(&folder(&[("main.py", source)])).is_unmarked(version);
    }
}

#[test]
#[ignore = "needs Python"]
fn a_shim_is_asked_once_for_the_real_interpreter() {
    let lab =
        folder(&[("main.py", PYTHON)]).with("suite.md", crate::lab::block(GREETING).repeat(3));
    lab.shell(
        r#"real=$(python3 -c 'import sys; print(sys.executable)'); mkdir bin
        printf '#!/bin/sh\necho asked >> log\nexec "%s" "$@"\n' "$real" > bin/python3
        chmod +x bin/python3"#,
    );
    check_without_tools(&lab).is("pass");
    // Once in the warm run, and once in the cold run that it is compared with.
    assert_eq!(lab.read("log"), "asked\nasked\n");
}

#[test]
#[ignore = "needs Python"]
fn a_shim_may_warn_and_leave_a_process_that_holds_its_output() {
    // The process leaves the lab's folder, where the test itself would wait for it.
    let shim = r#"#!/bin/sh
        echo "$0: a warning" >&2
        (log=$PWD/log; cd /; /bin/sleep 30; echo ended >> "$log") &
        "#;
    let lab = (folder(&[("main.py", PYTHON)]).with("log", "")).with("bin/python3", shim);
    lab.shell(
        r#"real=$(python3 -c 'import sys; print(sys.executable)')
        printf 'exec "%s" "$@"\n' "$real" >> bin/python3
        chmod +x bin/python3"#,
    );
    check_without_tools(&lab).is("pass");
    assert_eq!(lab.read("log"), "");
}

#[test]
#[ignore = "needs Python 2 and 3"]
fn python_2_is_detected_or_chosen() {
    let lab = folder(&[("main.py", PYTHON_2)]);
    lab.check("work").is("pass");
    lab.check("work --python 3")
        .is("crashed")
        .says("SyntaxError");
    let halves = Lab::expecting("0").with("main.py", "print(1 / 2)");
    halves.check("main.py --python 2").is("pass");
}

#[test]
#[ignore = "needs Python"]
fn modules_tests_and_clutter_are_not_entry_points() {
    let main = format!("from graphics import graphics\n{PYTHON}");
    let lab = folder(&[
        ("hw 1/game.py", &main),
        (
            "hw 1/graphics.py",
            "graphics = dict()\nif __name__ == '__main__': print('demo')",
        ),
        ("hw 1/unused.py", "SIZE = 3\ndef helper():\n    print('hi')"),
        ("hw 1/test_game.py", "import game\ngame.main()"),
        ("__MACOSX/hw 1/._game.py", "junk()"),
    ]);
    lab.check("work").is("pass");
    let utf16 = format!("\u{FEFF}{PYTHON}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect::<Vec<u8>>();
    check_file("main.py", utf16).is("pass");
}

#[test]
#[ignore = "needs Java"]
fn java_in_a_package_or_a_renamed_file() {
    let main =
        format!("\u{FEFF}package uni.hw;\n// class Old {{\n{JAVA}").replace("\"!\"", "Words.END");
    let words = "package uni.hw;\nclass Words { static String END = \"!\"; }";
    let lab = folder(&[
        ("src/uni/hw/Main (1).java", &main),
        ("src/uni/hw/Words.java", words),
    ]);
    lab.check("work").is("pass");
    check_file("Main.java", JAVA.replace("import", ""))
        .is("build-failed")
        .says("Main.java:1");
}

#[test]
#[ignore = "needs C and C++ compilers"]
fn c_and_cpp_in_several_files() {
    let main = "int next(int);\n".to_owned() + &C.replace("age + 1", "next(age)");
    let helper = "#include <math.h>\nint next(int age) { return sqrt(age * age) + 1; }";
    folder(&[("main.c", &main), ("next.c", helper)])
        .check("work")
        .is("pass");
    let unlinked = folder(&[("main.c", &main)]);
    assert_eq!(
        unlinked.check("work").is("build-failed").message(),
        unlinked.check("work").message()
    );

    let cpp = r#"#include <iostream>
        int main() {
            std::string name; int age;
            std::cout << "Name: "; std::cin >> name;
            std::cout << "Hello, " << name << "!\nAge: "; std::cin >> age;
            std::cout << "Next year: " << age + 1 << "\n";
        }"#;
    check_file("main.cpp", cpp).is("pass");
}

#[test]
#[ignore = "needs Node"]
fn javascript_with_a_module() {
    let main = format!("require('./words.js');\n{NODE}");
    folder(&[("game.js", &main), ("words.js", "exports.a = 1;")])
        .check("work")
        .is("pass");
}

#[test]
fn an_executable_for_another_system_gets_no_mark() {
    check_file("game", b"\xCF\xFA\xED\xFE\x0C\0\0\x01").is_unmarked("another kind of computer");
}

#[test]
#[ignore = "needs Python"]
fn the_program_itself_may_be_called_test() {
    let main = format!("import helper\n{PYTHON}");
    folder(&[("test.py", &main), ("helper.py", "SIZE = 3")])
        .check("work")
        .is("pass");
}

#[test]
#[ignore = "needs Python"]
fn a_virtual_environment_brings_its_packages() {
    let lab = folder(&[("main.py", &format!("import course\n{PYTHON}"))]);
    lab.shell(
        "python3 -m venv --copies --without-pip env
        for site in env/lib/*/site-packages; do touch $site/course.py; done",
    );
    let mut command = lab.command(PARLOUR, "check suite.md work --format json");
    Checked::from(lab.run(command.env("PATH", lab.path("env/bin")), "")).is("pass");
}
