//! Reading suites, and choosing their cases.

use pretty_assertions::assert_eq;
use serde_json::Value;

use crate::lab::{Checked, GREETING, Lab, SH, block};
use crate::support::{self, PARLOUR, assert_refused};

fn names(checked: &Checked) -> Vec<&str> {
    let cases = checked.json["cases"].as_array().unwrap();
    cases
        .iter()
        .filter_map(|case| case["name"].as_str())
        .collect()
}

#[test]
fn our_own_binary_passes_the_three_handouts() {
    for game in ["mancala", "pebble", "pica-centro"] {
        let handout = support::project(&format!("docs/{game}.md"));
        let handout = handout.to_str().unwrap();
        let words = [
            "check",
            "--all",
            "--match=exact",
            "--format=json",
            handout,
            "--",
            PARLOUR,
            "play",
            game,
        ];
        let checked = Checked::from(support::parlour(words));
        let blocks = std::fs::read_to_string(handout)
            .unwrap()
            .matches("```console")
            .count();
        assert_eq!(checked.is("pass").json["score"], blocks);
    }
}

#[test]
fn a_suite_gives_the_same_result_however_it_was_saved() {
    let page = format!(
        "# Café\n\n{}\n# Wrong\n\n{}",
        block("Né: <<é>>\né  "),
        block("Né: <<1>>\n2")
    );
    let windows = page.replace('\n', "\r\n");
    let utf16 = || {
        format!("\u{FEFF}{windows}")
            .encode_utf16()
            .collect::<Vec<u16>>()
    };
    let result = |bytes: Vec<u8>| -> Value {
        let lab = Lab::new().with("Étape 1/ma série.md", bytes);
        let lab = lab.with("Zoë's work/mon jeu.sh", "printf 'Né: '; read a; echo $a");
        Checked::from(lab.parlour("check 'Étape 1/ma série.md' \"Zoë's work\" --format json")).json
    };
    let clean = result(page.clone().into());
    assert_eq!(
        (&clean["score"], &clean["max_score"]),
        (&1.into(), &2.into())
    );
    for bytes in [
        windows.clone().into_bytes(),
        format!("\u{FEFF}{windows}").into_bytes(),
        utf16().into_iter().flat_map(u16::to_le_bytes).collect(),
        utf16().into_iter().flat_map(u16::to_be_bytes).collect(),
        windows.chars().map(|character| character as u8).collect(),
        page.replace("  \n", "\n").into_bytes(),
    ] {
        assert_eq!(result(bytes), clean);
    }
}

#[test]
fn a_folder_is_read_in_order_and_its_names_are_kept_apart() {
    let page = |name: &str| format!("# {name}\n{}", block(GREETING));
    let lab = (Lab::new().with("main.sh", SH))
        .with("all/b/deep.md", page("Same"))
        .with("all/a.MD", page("Same"))
        .with("all/c.md", block(GREETING))
        .with("all/README.md", "No cases here.")
        .with("all/._a.md", "```console")
        .with("all/notes.txt", page("Not Markdown"));
    let checked = Checked::from(lab.parlour("check all main.sh --format json"));
    assert_eq!(
        names(checked.is("pass")),
        ["Same", "Same (b/deep.md:3)", "c"]
    );
}

#[test]
fn ungraded_cases_run_only_when_asked_for() {
    let page = format!(
        "# A\n{0}# B\n<!-- parlour: ungraded -->\n{0}",
        block(GREETING)
    );
    let lab = Lab::new().with("suite.md", page).with("main.sh", SH);
    assert_eq!(names(&lab.check("main.sh")), ["A"]);
    assert_eq!(names(&lab.check("main.sh --all")), ["A", "B"]);
    assert_eq!(names(&lab.check("main.sh --case B")), ["B"]);
    assert_refused(
        &lab.parlour("check suite.md main.sh --case C"),
        "no case is called \"C\"",
    );
}

#[test]
fn args_reach_the_program_and_the_dollar_line_is_never_run() {
    let page =
        "<!-- parlour: args=\"'a b' $HOME\" -->\n".to_owned() + &block("$ touch ran\n[a b][$HOME]");
    let lab = Lab::new()
        .with("suite.md", page)
        .with("main.sh", "printf '[%s]' \"$@\"");
    for program in ["main.sh", "main.sh --run 'sh main.sh'", "-- sh main.sh"] {
        lab.check(program).is("pass");
    }
    assert!(!lab.path("ran").exists());
}

#[test]
fn a_bad_or_oversized_suite_is_refused() {
    let case = block(GREETING);
    for (page, cause) in [
        ("# Only prose".to_owned(), "no case"),
        (
            "\n```console\nHi\n".to_owned(),
            "suite.md:2: this console block is never closed",
        ),
        (
            format!("<!-- parlour: pionts=2 -->\n{case}"),
            "suite.md:1: unknown setting",
        ),
        (format!("<!-- parlour: format=4 -->\n{case}"), "newer"),
        (format!("<!-- parlour: ungraded -->\n{case}"), "--all"),
        (case.repeat(5001), "at most 5000 cases"),
        (block(&"<<1>>\n".repeat(10_001)), "at most 10000 answers"),
        (
            block(&format!("<<{}>>", "1".repeat(4001))),
            "over 4000 bytes",
        ),
        (" ".repeat(5 << 20), "over 4096 KiB"),
    ] {
        let lab = Lab::new().with("suite.md", page).with("main.sh", SH);
        assert_refused(&lab.parlour("check suite.md main.sh"), cause);
    }
    let lab = Lab::new().with("main.sh", SH).with("all/huge.md", "");
    assert_refused(&lab.parlour("check absent.md main.sh"), "absent.md");
    std::fs::File::create(lab.path("all/huge.md"))
        .unwrap()
        .set_len(1 << 30)
        .unwrap();
    assert_refused(&lab.parlour("check all main.sh"), "at most 16 MiB");
}

#[test]
fn the_longest_answer_arrives_whole() {
    let lab = Lab::expecting(&format!("?<<{}>>\n4000", "x".repeat(4000)));
    lab.with("main.sh", "printf ?; read a; echo ${#a}")
        .check("main.sh")
        .is("pass");
}

#[test]
fn wrong_usage_exits_with_2() {
    let lab = Lab::new().with("main.sh", SH);
    for words in [
        "",
        "main.sh -- sh",
        "main.sh --time 0",
        "main.sh --memory NaN",
        "main.sh -j0",
        "--run x -- sh",
    ] {
        assert_eq!(
            lab.parlour(&format!("check suite.md {words}")).code,
            Some(2),
            "{words}"
        );
    }
}
