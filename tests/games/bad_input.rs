//! Answers that are far too long, or far too many.

use parlour::console::{Console, Plain, Question};
use pretty_assertions::assert_eq;

#[test]
fn an_answer_over_four_kib_is_invalid_and_the_next_line_is_intact() {
    for (length, is_valid) in [(4096, true), (4097, false), (4098, false), (60_000, false)] {
        for ending in ["\n", "\r\n"] {
            let input = format!("{:length$}{ending}next{ending}", "4");
            let mut console = Plain::new(input.as_bytes(), std::io::sink());
            let mut ask = || console.ask(&Question::new("? ")).unwrap();
            assert_eq!(ask() == "4", is_valid, "{length} bytes");
            assert_eq!(ask(), "next");
        }
    }
}

/// The game must still be won, in far less memory than the input takes.
#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow: pipes in a gigabyte, and ten million lines"]
fn a_flood_of_input_fits_in_sixteen_megabytes() {
    use crate::support::{PARLOUR, run};
    let script = r#"{ head -c 1000000000 /dev/zero; yes 9 | head -n 10000000; printf '%s\n' 2 4 4 5 2 3; } |
        (ulimit -d 16384; exec "$0" play mancala) | tail -n 1"#;
    let run = run(
        std::process::Command::new("sh").args(["-c", script, PARLOUR]),
        b"",
    );
    assert_eq!(
        (run.stdout.as_str(), run.stderr.as_str()),
        ("Player 2 wins!\n", "")
    );
}
