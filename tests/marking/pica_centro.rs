//! Marking Pica Centro.

use pretty_assertions::assert_eq;

use crate::fixture::{Fixture, Marks, wrong_rules};

const PICA: &str = "elif guess[i] in secret:";
const LOOP: &str = "while guesses < 10 and not won:";
const WON: &str = "won = centros == 3";

fn marks(name: &str, patch: &[(&str, &str)]) -> Marks {
    Fixture::new("pica-centro", name, patch).marks(&[])
}

wrong_rules! { "pica-centro":
    counting_centros_as_picas "centros-counted-as-picas" [(PICA, "if guess[i] in secret:")];
    swapping_the_columns "picas-and-centros-swapped"
        [("        show_table(guess, picas, centros)", "        show_table(guess, centros, picas)")];
    forgetting_the_third_digit "no-pica-for-third-digit" [(PICA, "elif guess[i] in secret and i < 2:")];
    looking_only_right "picas-only-from-later-places" [(PICA, "elif guess[i] in secret[i:]:")];
    looking_only_next_door "picas-only-from-next-place" [(PICA, "elif guess[i] in secret[max(i - 1, 0):i + 2]:")];
    a_flag_for_a_count "at-most-one-pica" [("picas += 1", "picas = 1")];
    running_totals "counts-not-reset" [
        ("    picas = 0\n    centros = 0\n", "    global picas, centros\n"),
        ("RULE = ", "picas = centros = 0\nRULE = "),
    ];
    nine_guesses "nine-guesses" [(LOOP, "while guesses < 9 and not won:")];
    eleven_guesses "eleven-guesses" [(LOOP, "while guesses <= 10 and not won:")];
    endless_guesses "no-guess-limit" [(LOOP, "while not won:")];
    a_tenth_guess_that_cannot_win "tenth-guess-cannot-win" [("if won:", "if guesses < 10:")];
    any_order "any-order-wins" [(WON, "won = picas + centros == 3")];
    no_win_check "no-victory" [(WON, "pass")];
    playing_on "plays-on-after-victory" [(LOOP, "while guesses < 10:"), (WON, "won = won or centros == 3")];
    revealing_the_secret_is_no_defeat "unknown" [("YOU LOSE.  You are out of guesses.  ", "")];
    not_hiding_the_secret "unknown" [("    print(\"\\n\" * 100)\n", "")];
    looking_only_left_is_not_in_the_catalogue "unknown" [(PICA, "elif guess[i] in secret[:i]:")];
    refusing_a_nine_is_not_in_the_catalogue "unknown" [("answer.isdigit()", "(answer < '9' or 'number' in prompt)")];
}

#[test]
#[ignore = "needs Python 2 and 3, and Java"]
fn correct_programs_in_other_styles() {
    marks("correct.py", &[]).assert("rules full, wording full", &[]);
    for name in ["python2.py", "PicaCentro.java"] {
        marks(name, &[]).assert("rules full, wording less", &[]);
    }
}

#[test]
#[ignore = "needs Python 3"]
fn a_pause_that_wants_a_real_key_gets_one() {
    let patch = [(
        "    print(\"\\n\" * 100)",
        "    while not input():\n        pass\n    print(\"\\n\" * 100)",
    )];
    marks("correct.py", &patch).assert("rules full, wording full", &[]);
}

#[test]
fn a_rust_program_in_its_own_words() {
    marks("pica_centro.rs", &[]).assert("rules full, wording less", &[]);
    let both = marks("pica_centro.rs", &[(".count() - centro", ".count()")]);
    assert_eq!(both.mistakes(), ["centros-counted-as-picas"], "{both}");
}

#[test]
#[ignore = "needs Python 2 and 3"]
fn repeated_digits_count_only_when_a_reading_is_named() {
    for (name, own, other) in [
        ("correct.py", "per-digit", "match-once"),
        ("python2.py", "match-once", "per-digit"),
    ] {
        let program = Fixture::new("pica-centro", name, &[]);
        assert_eq!(program.marks(&["--scoring", own]).share("rules"), Some(1.0));
        assert_eq!(
            program.marks(&["--scoring", other]).mistakes(),
            ["other-scoring"]
        );
    }
}

#[test]
#[ignore = "needs Python 3"]
fn other_readings_of_the_open_points_cost_nothing() {
    let strict = [(
        "    return [first, second, third]",
        "    assert (noun == 'guess' or len({first, second, third}) == 3) and first != '0'\n    return [first, second, third]",
    )];
    let trusting = [("len(answer) == 1 and answer.isdigit()", "int(answer) >= 0")];
    for patch in [strict, trusting] {
        let program = Fixture::new("pica-centro", "correct.py", &patch);
        for seed in ["0", "1", "2"] {
            program
                .marks(&["--seed", seed])
                .assert("rules full, wording full", &[]);
        }
    }
}

#[test]
#[ignore = "needs Python 3"]
fn a_program_from_the_earlier_handout_may_refuse_a_repeated_digit() {
    let source = include_str!("cases/pica-correct.py");
    let guess = "        g = three(\"guess\")\n";
    assert!(source.contains(guess));
    let again = format!(
        "{guess}        while len(set(g)) < 3:\n            print('No repeats')\n    {guess}"
    );
    let strict = Fixture::written("pica-centro", "game.py", &source.replace(guess, &again));
    strict.marks(&[]).assert("rules full, wording full", &[]);
}

#[test]
#[ignore = "needs Python 3"]
fn any_one_typo_costs_the_same_one_line() {
    let typos: [&[(&str, &str)]; 5] = [
        &[("input(prompt)", "input(prompt.replace('Please', 'Plese'))")],
        &[("the second digit", "the first digit")],
        &[("VICTORY", "VICTROY")],
        &[("| PICA ", "| PIKA ")],
        &[("PRESS ANY", "PRES ANY")],
    ];
    let shares = typos.map(|typo| {
        let marks = marks("correct.py", typo);
        marks.assert("rules full, wording less", &[]);
        marks.share("wording")
    });
    assert_eq!(shares, [shares[0]; 5]);
}

#[test]
#[ignore = "needs Python 3"]
fn what_cannot_be_followed_needs_review() {
    let one_line = [(
        "    first = ask",
        "    return list(input('Your ' + noun + ': ').zfill(3))\n    first = ask",
    )];
    let stars = [(
        "{picas}       | {centros}",
        "{'*' * picas}       | {'*' * centros}",
    )];
    let windows = [("RULE = ", "import msvcrt\nRULE = ")];
    for patch in [one_line, stars, windows] {
        let marks = marks("correct.py", &patch);
        assert_eq!(
            (marks.share("rules"), marks.mistakes()),
            (None, vec![]),
            "{marks}"
        );
    }
}
