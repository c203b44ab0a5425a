//! Tests of reading crashes, on traces as Python and Java print them.

use super::read;

fn place(output: &str) -> String {
    let crash = read(output, |file| file != "driver.py").unwrap();
    crash.place.unwrap().to_string()
}

#[test]
fn the_place_is_the_students_own_line_on_any_system() {
    for library in [
        "/usr/lib/python3.11/random.py",
        r"C:\Python312\Lib\random.py",
        "<frozen runpy>",
        "driver.py",
    ] {
        let output = format!(
            "Name: Traceback (most recent call last):\r\n  File \"main.py\", line 9, in <module>\r\n    roll()\r\n  \
             File \"lib\\dice.py\", line 2, in roll\r\n    pick([])\r\n  \
             File \"{library}\", line 373, in choice\r\n    raise IndexError\r\nIndexError: empty\r\n"
        );
        assert_eq!(place(&output), "dice.py:2 in roll");
    }
    assert_eq!(
        place("  File \"a.py\", line 1\n    if x\n        ^\nSyntaxError: no"),
        "a.py:1"
    );
}

#[test]
fn a_java_error_is_placed_at_its_cause() {
    let output = "Exception in thread \"main\" java.lang.RuntimeException: wrapped\n\
        \tat Main.main(Main.java:9)\n\
        Caused by: java.lang.NumberFormatException: For input string: \"x\"\n\
        \tat java.base/java.lang.Integer.parseInt(Integer.java:668)\n\
        \tat game.Main$Board.<init>(Main.java:3)\n\
        \t... 1 more\n";
    assert_eq!(place(output), "Main.java:3 in Board");
    assert_eq!(
        place(&output.replace("<init>", "lambda$sow$0")),
        "Main.java:3 in sow"
    );
}

#[test]
fn other_output_is_no_crash() {
    for output in [
        "",
        "Traceback (most recent call last):",
        "  File \"",
        "Exception in thread \"",
    ] {
        assert!(read(output, |_| true).is_none(), "{output}");
    }
}
