//! Taking turns with a program whose waits cannot be seen.

use crate::lab::{GREETING, Lab, NODE, SH, check_file, check_sh};

const BLIND: &str = "--no-wait-detector";

#[test]
fn a_correct_program_passes_and_the_report_says_how() {
    assert!(check_sh(GREETING, SH, BLIND).is("pass").used_the_fallback());
    assert!(!check_sh(GREETING, SH, "").is("pass").used_the_fallback());
}

#[test]
fn a_pause_in_mid_prompt_or_at_the_end_still_passes() {
    let script = SH.replace("printf 'Age: '", "printf Ag; sleep 0.3; printf 'e: '");
    check_sh(GREETING, &(script + "sleep 0.1"), BLIND).is("pass");
    check_sh(GREETING, &format!("{SH}echo Press Enter; read a"), BLIND).is("pass");
}

#[test]
fn other_wording_is_answered_after_a_quiet_period() {
    let checked = check_sh(GREETING, &SH.replace("Age", "Years"), BLIND);
    checked.is("wrong-output").says("actual: Years:");
}

#[test]
fn a_wrong_guess_never_passes() {
    let deaf =
        r"printf 'Name: '; sleep 0.2; printf 'Hello, Ann!\nAge: '; sleep 0.2; echo Next year: 5";
    check_sh(GREETING, deaf, BLIND).is("ended-early");
    check_sh("Name: <STILL WAITING>", "printf 'Name: '; sleep 0.1", BLIND).is("ended-early");
    check_sh(GREETING, &format!("{SH}echo debug; sleep 0.1"), BLIND).is("wrong-output");
}

#[test]
fn the_other_verdicts_still_hold() {
    check_sh(GREETING, &format!("{SH}read a; read b"), BLIND).is("extra-input");
    check_sh(GREETING, &format!("{SH}exit 1"), BLIND).is("crashed");
    check_sh(
        GREETING,
        "while :; do :; done",
        &format!("{BLIND} --time 0.2"),
    )
    .is("timeout");
}

#[test]
fn a_program_in_a_pipeline_is_not_taken_to_be_waiting_when_its_neighbour_is() {
    let slow = SH.replace("read name;", "read name; sleep 0.2;");
    let lab =
        Lab::expecting("Name: <<Ann>>\nHello, Ann!\nAge: <STILL WAITING>").with("main.sh", slow);
    for pipeline in ["cat | sh main.sh", "sh main.sh | cat"] {
        assert!(
            lab.check(&format!("-- sh -c '{pipeline}'"))
                .is("pass")
                .used_the_fallback()
        );
    }
}

#[test]
#[ignore = "needs Node"]
fn node_takes_turns_and_its_echo_is_not_output() {
    assert!(check_file("main.js", NODE).is("pass").used_the_fallback());
    check_file("main.js", NODE.replace("Age", "Years")).is("wrong-output");
    check_file("main.js", NODE.replace("lines.close();", "")).is("extra-input");
    check_file("main.js", format!("setTimeout(() => {{ {NODE} }}, 1200);")).is("pass");
    let silent = NODE.replace("console.log(`Hello, ${name}!`);", "");
    let lab = Lab::expecting("Name: <<Ann>>\nAnn\nAge: <STILL WAITING>");
    lab.with("main.js", silent)
        .check("main.js")
        .is("wrong-output");
}
