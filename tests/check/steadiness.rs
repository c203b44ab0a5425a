//! A correct program passes every time, however busy the machine is.
//!
//! `PARLOUR_RUNS=1000 cargo test --test check steadiness -- --ignored` is the long form.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::lab::{C, Checked, GREETING, Lab, PYTHON, block};
use crate::support::PARLOUR;

fn passes_under_load(name: &str, source: &str, flags: &str) {
    let runs: usize = std::env::var("PARLOUR_RUNS").map_or(100, |runs| runs.parse().unwrap());
    let lab = Lab::new()
        .with("suite.md", block(GREETING).repeat(runs))
        .with(name, source);
    let mut command = lab.command(
        PARLOUR,
        &format!("check suite.md --format json {flags} {name}"),
    );
    let finished = AtomicBool::new(false);
    let output = std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().unwrap().get() {
            scope.spawn(|| {
                while !finished.load(Ordering::Relaxed) {
                    std::hint::spin_loop()
                }
            });
        }
        let run = crate::support::run_once(&mut command, b"");
        finished.store(true, Ordering::Relaxed);
        run
    });
    assert_eq!(Checked::from(output).is("pass").json["score"], runs);
    lab.assert_clean();
}

#[test]
#[ignore = "needs Python"]
fn python() {
    passes_under_load("main.py", PYTHON, "");
}

#[test]
#[ignore = "needs Python"]
fn python_started_cold() {
    passes_under_load("main.py", PYTHON, "--cold");
}

#[test]
#[ignore = "needs a C compiler"]
fn c() {
    passes_under_load("main.c", C, "");
}

#[test]
#[ignore = "needs a C compiler"]
fn c_with_the_fallback() {
    passes_under_load("main.c", C, "--no-wait-detector");
}
