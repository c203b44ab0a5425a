//! `check` and `grade` take in any submission alike.

use std::process::Command;

use pretty_assertions::assert_eq;

use crate::support::{self, PARLOUR, assert_has};
use crate::{Desk, RIGHT, WRONG, columns, gzip, tar, zip};

/// As for [`zip`], a name that ends in `@` is a link.
type Files = Vec<(String, Vec<u8>)>;

/// A name, what is handed in, the score, and part of the reason for it.
type Example = (&'static str, Files, &'static str, &'static str);

fn files(files: &[(&str, &str)]) -> Files {
    let owned = |&(name, text): &(&str, &str)| (name.to_owned(), text.into());
    files.iter().map(owned).collect()
}

fn right_with(others: Files) -> Files {
    [files(&[("main.sh", RIGHT)]), others].concat()
}

fn zipped(name: &str, files: Files) -> Files {
    vec![(name.to_owned(), zip(&files))]
}

/// Hands in each example as a folder and as a zip: to `check`, and to `grade` in both kinds of class.
fn assert_alike(examples: Vec<Example>, flags: &str) {
    for (name, files, score, reason) in examples {
        let desk = Desk::new();
        desk.put("suite.md", "# Three\n```console\nN: <<3>>\n6\n```\n");
        let within = |(file, contents): &(String, Vec<u8>)| (format!("a/{file}"), contents.clone());
        let mut class: Files = files.iter().map(within).collect();
        class.extend(zipped("b.zip", files));
        desk.put("class.zip", zip(&class));
        for (file, contents) in &class {
            let file = format!("class/{file}");
            let Some(link) = file.strip_suffix('@').map(|link| desk.path(link)) else {
                desk.put(file, contents);
                continue;
            };
            std::fs::create_dir_all(link.parent().unwrap()).unwrap();
            std::os::unix::fs::symlink(str::from_utf8(contents).unwrap(), link).unwrap();
        }

        let mut results = Vec::new();
        for work in ["class/a", "class/b.zip"] {
            let mut check = Command::new(PARLOUR);
            let words = format!("check suite.md {work} --format json{flags}");
            check.current_dir(desk.path("")).args(words.split(' '));
            let report = support::run(&mut check, b"").stdout;
            let report: serde_json::Value = serde_json::from_str(&report).unwrap();
            let score = report["score"].as_f64().map(|score| score.to_string());
            let reason = report["reason"].as_str().unwrap_or_default();
            results.push(format!("{}:{reason}", score.unwrap_or_default()));
        }
        assert!(
            results[0].starts_with(&format!("{score}:")),
            "{name}: {results:?}"
        );
        assert_has(&results[0], reason);
        assert_eq!(results[0], results[1], "{name}");
        for class in ["class", "class.zip"] {
            let rows = desk.grade(&format!("suite.md {class}{flags}"));
            assert_eq!(
                columns(&rows, &["score", "reason"]),
                results,
                "{name} in {class}"
            );
        }
    }
}

#[test]
fn what_tools_leave_never_costs_a_mark() {
    let environment = |name: &str| {
        let made = files(&[
            ("pyvenv.cfg", ""),
            ("bin/python@", "/usr/bin/python3"),
            ("lib64@", "lib"),
            ("lib/site-packages/pip.py", "print('pip')"),
        ]);
        let within = |(file, contents)| (format!("{name}/{file}"), contents);
        made.into_iter().map(within).collect::<Files>()
    };
    let inside = [environment("hw"), files(&[("hw/main.sh", RIGHT)])].concat();
    let needs_module = [("main.sh", ". node_modules/a"), ("node_modules/a", RIGHT)];
    let huge = vec![("node_modules/a".to_owned(), vec![0; 64 << 20])];
    let unmarked = files(&[("venv/lib/pip.py", "print('pip')")]);
    assert_alike(
        vec![
            ("env", right_with(environment("env")), "1", ""),
            ("work in an environment", inside, "1", ""),
            ("an old venv", right_with(unmarked), "1", ""),
            ("work in target", files(&[("target/a.sh", RIGHT)]), "1", ""),
            ("a needed module", files(&needs_module), "1", ""),
            ("huge modules", right_with(huge), "1", ""),
            ("only litter", files(&[(".DS_Store", "")]), "0", "is empty"),
        ],
        "",
    );
}

#[test]
fn only_links_within_the_submission_are_kept() {
    let inner = [
        ("main.sh", ". ./a"),
        ("a@", "b"),
        ("b@", "c/d"),
        ("c/d", RIGHT.trim_start_matches("#!/bin/sh")),
    ];
    let outer = files(&[
        (
            "main.sh",
            &format!("[ -L up -o -L root ] && exit 1\n{RIGHT}"),
        ),
        ("up@", ".."),
        ("root@", "/"),
    ]);
    assert_alike(
        vec![
            ("inner", files(&inner), "1", ""),
            ("outer", outer, "1", ""),
            ("alone", files(&[("main.sh@", "../x")]), "0", "is a link"),
        ],
        "",
    );
}

#[test]
fn zips_are_opened_where_they_may_hold_the_work() {
    let nested = zipped("1.zip", zipped("2.zip", right_with(vec![])));
    let reads_data = files(&[("main.sh", &format!("[ -f data.zip ] || exit 1\n{RIGHT}"))]);
    let data = [reads_data, zipped("data.zip", files(&[("a.txt", "")]))].concat();
    let older = || zipped("old.zip", files(&[("main.sh", WRONG)]));
    let with_code = [
        files(&[("run.sh", RIGHT), ("a.c", "")]),
        zipped("old.zip", files(&[("run.sh", WRONG)])),
    ]
    .concat();
    assert_alike(
        vec![
            ("nested", nested.clone(), "1", ""),
            ("data", data, "1", ""),
            ("a backup beside code", with_code, "1", ""),
            ("either script", right_with(older()), "", "old/main.sh"),
            ("damaged", files(&[("a.zip", "PK")]), "", "zip is damaged"),
            (
                "damaged data",
                right_with(files(&[("a.zip", "PK")])),
                "1",
                "",
            ),
        ],
        "",
    );
    assert_alike(
        vec![("in the top folder", nested, "1", "")],
        " --run sh\tmain.sh",
    );
}

#[test]
fn the_limits_hold_at_their_stated_figures() {
    let with_files =
        |count: usize| right_with((1..count).map(|n| (format!("data/{n}"), vec![])).collect());
    let with_bytes = |count: usize| right_with(vec![("film".into(), vec![0; count - RIGHT.len()])]);
    assert_alike(
        vec![
            ("5,000", with_files(5000), "1", ""),
            ("5,001", with_files(5001), "0", "over 5000 files"),
            ("64 MiB", with_bytes(64 << 20), "1", ""),
            (
                "a byte more",
                with_bytes((64 << 20) + 1),
                "0",
                "over 64 MiB",
            ),
        ],
        "",
    );
}

#[test]
fn tars_are_opened_like_zips() {
    let work = tar(&[
        ("hw/main.sh", ". ./link"),
        ("hw/link@", "part.txt"),
        ("hw/part.txt", RIGHT.trim_start_matches("#!/bin/sh")),
    ]);
    let escape = tar(&[("main.sh", RIGHT), ("../escaped", "")]);
    let one = |name: &str, bytes: &[u8]| vec![(name.to_owned(), bytes.to_vec())];
    assert_alike(
        vec![
            ("tar", one("a.tar", &work), "1", ""),
            ("tar.gz", one("a.tar.gz", &gzip(&work)), "1", ""),
            ("tgz", one("a.TGZ", &gzip(&work)), "1", ""),
            ("misnamed", one("a.zip", &gzip(&work)), "1", ""),
            ("cut", one("a.tar", &work[..515]), "", "tar is damaged"),
            ("cut gzip", one("a.tgz", &gzip(&work)[..40]), "", "damaged"),
            ("escape", one("a.tar", &escape), "0", "points outside"),
        ],
        "",
    );
}

#[test]
fn work_that_only_a_person_can_read_is_not_a_zero() {
    let one = |name| files(&[(name, "work")]);
    let with_module = files(&[("hw.ipynb", "{}"), ("helper.py", "def f():\n    pass\n")]);
    assert_alike(
        vec![
            ("notebook", one("hw.ipynb"), "", "hw.ipynb is a notebook"),
            ("with a module", with_module, "", "is a notebook"),
            ("document", one("hw.DOCX"), "", "is a document"),
            ("entry", one("onlinetext.html"), "", "is a text entry"),
            ("as text", one("main.py.txt"), "", "saved as text"),
            ("rar", one("hw.rar"), "", "cannot be opened"),
            ("other language", one("hw.hs"), "", "no language known"),
            ("with a report", right_with(one("report.pdf")), "1", ""),
            ("nothing", files(&[("a.txt", "")]), "0", "has no program"),
        ],
        "",
    );
    let named = files(&[("a.txt", RIGHT.trim_start_matches("#!/bin/sh"))]);
    assert_alike(
        vec![
            ("notebook", one("hw.ipynb"), "", "is a notebook"),
            ("named by --run", named, "1", ""),
        ],
        " --run sh\ta.txt",
    );
}
