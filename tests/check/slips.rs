//! Slips in a page that would silently change what it means.

use pretty_assertions::assert_eq;

use crate::lab::{GREETING, Lab, SH, block};
use crate::support::assert_has;

fn warnings(rest: impl AsRef<[u8]>) -> String {
    let page = [block(GREETING).as_bytes(), b"\n", rest.as_ref()].concat();
    Lab::new().with("suite.md", page).try_sh(SH).run.stderr
}

#[test]
fn a_block_that_is_nearly_a_case_gets_a_warning() {
    for rest in [
        "```consol\nHello\n```",
        "```text\nName: <<Ann>>\n```",
        "```\n<<Ann>>\n```",
        "    Name: <<Ann>>\n",
        "<details>```console\nHello\n```\n</details>",
    ] {
        assert_has(
            &warnings(rest),
            "warning: suite.md:8: this block is not a case",
        );
    }
}

#[test]
fn a_comment_that_is_nearly_ours_gets_a_warning() {
    for comment in [
        "<!-- parlor: points=5 hidden -->",
        "<!-- parlour points=five hidden -->",
        "<!--- parlour: hidden --->",
        "<!– parlour: hidden –>",
        "<-- Palrour: hidden -->",
        "<!-- hidden -->",
        "    <!-- parlour: hidden -->",
    ] {
        let said = warnings(format!("{comment}\n\n{}", block(GREETING)));
        assert_has(&said, "warning: suite.md:8: these settings are ignored");
    }
}

#[test]
fn ordinary_prose_and_code_get_none() {
    let rest = "<!-- parlour is fun --> <!-- a note -->\n\nWrite `<!-- parlour: hidden -->`.\n\n\
                ```c\nx = 1 << 2;\n```\n\n````markdown\n<!-- parlour: hidden -->\n```console\n<<1>>\n```\n````\n\
                <!--\n```console\nRetired\n```\n-->";
    assert_eq!(warnings(rest), "");
}

#[test]
fn a_tab_after_console_keeps_the_case() {
    let page = block(GREETING).replace("console", "console\tignore");
    Lab::new().with("suite.md", page).try_sh(SH).is("pass");
}

#[test]
fn the_first_line_that_is_not_utf_8_is_named() {
    assert_has(
        &warnings(b"caf\xC3\xA9\r\ncaf\xE9\n\xE9"),
        "warning: suite.md:9: this line is not UTF-8",
    );
}
