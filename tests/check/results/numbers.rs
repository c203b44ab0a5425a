//! What a number is under wildcards and tolerance, and where in long output a difference is.

use crate::lab::Lab;

#[test]
fn a_number_has_its_sign_its_grouping_and_all_its_digits() {
    for (settings, expected, right, wrong) in [
        ("", "<ANY>5.00<ANY>", "$5.00", "-$5.00"),
        ("tolerance=0.01", "1,000.00", "999.999", "1,0"),
        (
            "tolerance=0",
            "9007199254740993",
            "9007199254740993.0",
            "9007199254740992.0",
        ),
    ] {
        let lab = Lab::setting(settings, expected);
        lab.try_sh(&format!("echo '{right}'")).is("pass");
        lab.try_sh(&format!("echo '{wrong}'")).is("wrong-output");
    }
}

/// Trying each of the 2,000 readings on each line would take minutes.
#[test]
fn a_long_block_of_wildcards_is_found_at_the_end_of_long_output() {
    let lab = Lab::setting(
        "",
        &format!("<ANY LINES>\n{}End", "row <ANY>\n".repeat(2000)),
    );
    let rows = "seq -f 'row %g' 60000";
    lab.try_sh(&format!("{rows}; echo End")).is("pass");
    lab.try_sh(rows).is("wrong-output").says("expected: End");
}

#[test]
fn a_difference_among_like_lines_says_where_it_is() {
    let zeros = "0\n".repeat(6);
    let script = "echo; seq 20 | while read n; do echo 0; done";
    for settings in ["", "all wording=20"] {
        let lab = Lab::setting(settings, &format!("{zeros}1\n{zeros}{zeros}0"));
        let checked = lab.try_sh(script);
        checked.says("expected: 1\n  actual: 0");
        assert!(checked.message().ends_with("at line 8 of the output."));
        lab.check("main.sh --verbose").says(
            "       5 | 0\n       6 | 0\n       7 | 0\n>      8 | 0\n       9 | 0\n      10 | 0\n",
        );
    }
}
