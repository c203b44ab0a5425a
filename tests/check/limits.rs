//! Time, memory, output, files and processes.

use crate::lab::{GREETING, JAVA, Lab, SH, block, check_file, check_sh};

#[test]
fn spinning_is_a_timeout_in_a_child_too() {
    for script in ["while :; do :; done", "(while :; do :; done) & wait"] {
        check_sh(GREETING, script, "--time 0.2")
            .is("timeout")
            .says("0.2 s of processor time");
    }
}

#[test]
fn sleeping_or_stopping_is_a_timeout() {
    for script in ["printf 'Name: '; sleep 100", "kill -STOP $$"] {
        check_sh(GREETING, script, "--sleep 0.3")
            .is("timeout")
            .says("slept for 0.3 s");
    }
}

#[test]
fn a_slow_case_passes_though_every_other_hangs() {
    let case = |nap| block(&format!("Nap: <<{nap}>>\nup"));
    let suite = [99.0, 99.0, 99.0, 1.2, 99.0].map(case).concat();
    let lab = Lab::new().with("suite.md", suite);
    let lab = lab.with("main.sh", "printf 'Nap: '; read nap; sleep $nap; echo up");
    let [alone, together] = [1, 2].map(|jobs| lab.check(&format!("--sleep 2 -j {jobs} main.sh")));
    assert_eq!(alone.json["score"], 1);
    assert_eq!(alone.json, together.json);
}

#[test]
fn a_dead_end_is_waited_out_only_twice() {
    let lab = Lab::new().with("suite.md", block(GREETING).repeat(3));
    let lab = lab.with(
        "main.sh",
        "echo began >> log; sleep 2.5; echo woke >> log; sleep 99",
    );
    let checked = lab.check("--sleep 4 -j 1 -- sh main.sh");
    checked.is("timeout").says("slept for 4 s");
    assert_eq!(lab.read("log"), "began\nwoke\nbegan\nwoke\nbegan\n");
}

#[test]
fn sleep_is_not_processor_time() {
    check_sh(GREETING, &format!("sleep 0.6\n{SH}"), "--time 0.3").is("pass");
}

#[test]
fn a_case_sets_its_own_time() {
    let suite = format!("<!-- parlour: time=0.1 -->\n{}", block(GREETING));
    let lab = Lab::new()
        .with("suite.md", suite)
        .with("main.sh", "while :; do :; done");
    lab.check("--time 50 main.sh").is("timeout").says("0.1 s");
}

#[test]
fn printing_without_end_is_the_output_limit() {
    let checked = check_file("main.sh", "yes again");
    checked.is("output-limit").says("1 MiB").says("again");
    let checked = check_sh(GREETING, "cat /dev/zero", "--max-output 0.1");
    assert!(checked.is("output-limit").message().len() < 2000);
}

#[test]
fn a_huge_file_is_the_output_limit() {
    let script = "exec head -c 3000000 /dev/zero > big";
    check_sh(GREETING, script, "--max-file 1")
        .is("output-limit")
        .says("file of more than 1 MiB");
}

#[test]
fn allocating_without_end_is_the_memory_limit() {
    let script = "text=x; while :; do text=$text$text; done";
    check_sh(GREETING, script, "--memory 32")
        .is("memory-limit")
        .says("32 MiB");
}

#[test]
#[ignore = "needs Python, Java, Node and a C compiler"]
fn every_language_meets_the_memory_limit() {
    let hoard =
        "var all = new java.util.ArrayList<long[]>(); while (all != null) all.add(new long[9999]);";
    for (name, source) in [
        (
            "list.py",
            "items = []\nwhile True: items.append('x' * 9999 + str(len(items)))",
        ),
        ("once.py", "print(len('x' * 10**11))"),
        ("brief.py", "len(b'x' * 150_000_000)"),
        (
            "untouched.c",
            "#include <stdlib.h>\nint main() { for (;;) malloc(1 << 24); }",
        ),
        (
            "main.js",
            "for (const all = []; ; ) all.push(new Array(9999).fill(1));",
        ),
        (
            "Main.java",
            &JAVA.replace("System.out.print(\"Name: \");", hoard),
        ),
    ] {
        let lab = Lab::new().with(name, source);
        lab.check(&format!("--memory 100 {name}"))
            .is("memory-limit");
    }
}

#[test]
fn too_many_processes_are_stopped() {
    let script = "for n in $(seq 250); do setsid sleep 100 & done; wait";
    check_file("main.sh", script)
        .is("memory-limit")
        .says("more than 200 processes");
}

#[test]
fn a_build_is_limited_too() {
    let flags = "--build 'while :; do :; done' --build-time 0.2";
    check_sh(GREETING, SH, flags)
        .is("build-failed")
        .says("0.2 s of processor time");
    check_sh(GREETING, SH, "--build cat")
        .is("build-failed")
        .says("waited for input");
}

#[test]
fn an_oversized_submission_is_refused() {
    let lab = Lab::new().with("work/main.sh", SH);
    let film = std::fs::File::create(lab.path("work/film.mp4")).unwrap();
    film.set_len(65 << 20).unwrap();
    crate::support::assert_refused(&lab.parlour("check suite.md work"), "over 64 MiB");
}

#[test]
fn long_output_within_the_limit_arrives_whole() {
    let numbers: Vec<String> = (1..=50_000).map(|number| number.to_string()).collect();
    check_sh(&numbers.join("\n"), "seq 50000", "").is("pass");
}

#[test]
fn a_brief_peak_counts_in_a_case_that_ends_waiting() {
    let script = "dd if=/dev/zero of=/dev/null bs=80M count=1 2>/dev/null; printf '? '; read a";
    check_sh("? <STILL WAITING>", script, "--memory 79").is("memory-limit");
}

crate::lab::also_warm!(
    spinning_is_a_timeout_in_a_child_too,
    sleeping_or_stopping_is_a_timeout,
    a_case_sets_its_own_time,
    allocating_without_end_is_the_memory_limit,
    too_many_processes_are_stopped,
    a_brief_peak_counts_in_a_case_that_ends_waiting
);
