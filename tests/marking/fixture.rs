//! The programs in `programs/`, patched to order, and their marks.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use pretty_assertions::assert_eq;
use serde_json::Value;
use tempfile::TempDir;

use crate::support::{PARLOUR, project, run};

/// Text that occurs once in a program, and what replaces it.
pub(crate) type Patch = &'static [(&'static str, &'static str)];

/// A copy of a program, in a folder of its own.
pub(crate) struct Fixture {
    game: &'static str,
    pub file: PathBuf,
    pub folder: TempDir,
}

/// A JSON report.
pub(crate) struct Marks(pub Value);

impl Fixture {
    pub(crate) fn new(game: &'static str, name: &str, patch: &[(&str, &str)]) -> Self {
        Self::written(game, name, &patched(game, name, patch))
    }

    pub(crate) fn written(game: &'static str, name: &str, source: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let file = folder.path().join(name);
        fs::write(&file, source).unwrap();
        Fixture { game, file, folder }
    }

    pub(crate) fn marks(&self, flags: &[&str]) -> Marks {
        check(&[&[self.game, self.folder.path().to_str().unwrap()], flags].concat())
    }
}

pub(crate) fn patched(game: &str, name: &str, patch: &[(&str, &str)]) -> String {
    let path = format!("tests/marking/programs/{}/{name}", game.replace('-', "_"));
    let mut source = fs::read_to_string(project(&path)).unwrap();
    for (old, new) in patch {
        assert_eq!(source.matches(old).count(), 1, "{old:?} in {path}");
        source = source.replace(old, new);
    }
    source
}

/// The rows of `grades.csv` for a folder of programs.
pub(crate) fn gradebook(game: &str, class: &Path, flags: &[&str]) -> Vec<BTreeMap<String, String>> {
    let out = TempDir::new().unwrap();
    let mut command = Command::new(PARLOUR);
    command
        .args(["grade", game, "--no-diagnosis"])
        .args(flags)
        .arg(class);
    let graded = run(
        command
            .arg("--out")
            .arg(out.path())
            .env("PATH", path_with_quick_python()),
        b"",
    );
    assert_eq!(graded.code, Some(0), "{graded:?}");
    let mut rows = csv::Reader::from_path(out.path().join("grades.csv")).unwrap();
    rows.deserialize().map(Result::unwrap).collect()
}

pub(crate) fn check(words: &[&str]) -> Marks {
    let check = |flags: &[&str]| {
        let mut command = Command::new(PARLOUR);
        command
            .args(["check", "--format", "json"])
            .args(flags)
            .args(words);
        run(command.env("PATH", path_with_quick_python()), b"")
    };
    let run = check(&[]);
    // It takes four times as long, and a pebble program's moves may be random.
    if std::env::var_os("PARLOUR_ALSO_COLD").is_some() && words[0] != "pebble" {
        assert_eq!(run.stdout, check(&["--cold"]).stdout.replace(" --cold", ""));
    }
    Marks(serde_json::from_str(&run.stdout).unwrap_or_else(|_| panic!("{run:?}")))
}

/// The system's Python, if it has one, starts several times faster than a version manager's.
fn path_with_quick_python() -> String {
    // Rust's own folder stays in front, in case the system has an older compiler.
    let rust = Path::new(env!("CARGO")).with_file_name("");
    let rest = std::env::var("PATH").unwrap();
    format!("{}:/usr/bin:{rest}", rust.display())
}

impl Marks {
    /// The share of this mark that was earned, or `None` for needs-review.
    #[track_caller]
    pub(crate) fn share(&self, name: &str) -> Option<f64> {
        let mark = &self.0["marks"][name];
        let most = mark["max_score"]
            .as_f64()
            .unwrap_or_else(|| panic!("no {name} in {self}"));
        Some(mark["score"].as_f64()? / most)
    }

    /// Each mark's name, and whether it is `full`, `less`, `zero` or for `review`.
    pub(crate) fn summary(&self) -> String {
        let word = |name: &str| match self.share(name) {
            None => "review",
            Some(1.0) => "full",
            Some(0.0) => "zero",
            Some(_) => "less",
        };
        let names = ["rules", "wording", "display"].into_iter();
        let given = names.filter(|name| !self.0["marks"][name].is_null());
        given
            .map(|name| format!("{name} {}", word(name)))
            .collect::<Vec<_>>()
            .join(", ")
    }

    #[track_caller]
    pub(crate) fn score(&self, name: &str) -> f64 {
        let score = self.0["marks"][name]["score"].as_f64();
        score.unwrap_or_else(|| panic!("no score for {name} in {self}"))
    }

    pub(crate) fn steps(&self) -> impl Iterator<Item = &Value> {
        self.0["steps"].as_array().unwrap().iter()
    }

    pub(crate) fn step(&self, id: &str) -> &Value {
        self.steps().find(|step| step["id"] == id).unwrap()
    }

    /// The ids of the steps that are done.
    pub(crate) fn done(&self) -> Vec<&str> {
        let done = self.steps().filter(|step| step["status"] == "done");
        done.map(|step| step["id"].as_str().unwrap()).collect()
    }

    /// What the report says about the wording.
    pub(crate) fn wording(&self) -> String {
        let mut cases = self.0["cases"].as_array().unwrap().iter();
        let case = cases.find(|case| case["name"] == "The wording").unwrap();
        case["message"].as_str().unwrap().to_owned()
    }

    pub(crate) fn mistakes(&self) -> Vec<&str> {
        let mistakes = self.0["mistakes"].as_array().unwrap().iter();
        mistakes
            .map(|mistake| mistake["id"].as_str().unwrap())
            .collect()
    }

    #[track_caller]
    pub(crate) fn assert(&self, summary: &str, mistakes: &[&str]) {
        assert_eq!(
            (self.summary().as_str(), &self.mistakes()[..]),
            (summary, mistakes),
            "{self}"
        );
    }

    #[track_caller]
    pub(crate) fn assert_right_in_own_words(&self) {
        assert_eq!(
            (self.share("rules"), self.mistakes()),
            (Some(1.0), vec![]),
            "{self}"
        );
        assert!(
            self.share("wording").is_some_and(|share| share < 0.25),
            "{self}"
        );
    }

    /// Asserts that rules marks were lost, to these mistakes, and that nothing else was.
    #[track_caller]
    pub(crate) fn assert_only_rules_lost(&self, mistakes: &[&str]) {
        assert!(
            self.share("rules").is_some_and(|share| share < 1.0),
            "{mistakes:?}: {self}"
        );
        assert_eq!(self.mistakes(), mistakes, "{self}");
        let summary = self.summary();
        let others = summary.split(", ").skip(1);
        assert!(
            others.into_iter().all(|mark| mark.ends_with("full")),
            "{mistakes:?}: {self}"
        );
    }
}

impl std::fmt::Display for Marks {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let cases = self.0["cases"].as_array().unwrap().iter();
        let failed: Vec<_> = cases.filter(|case| case["verdict"] != "pass").collect();
        writeln!(formatter, "{}", self.0["marks"])?;
        for case in failed
            .iter()
            .take(2)
            .chain(failed.iter().skip(2).rev().take(2))
        {
            writeln!(
                formatter,
                "{}: {}",
                case["name"],
                case["message"].as_str().unwrap()
            )?;
        }
        Ok(())
    }
}

/// One test for each patch of `correct.py`, which must lose rules marks to that mistake alone.
macro_rules! wrong_rules {
    ($game:literal: $($test:ident $id:literal $patch:expr;)+) => {
        pub(crate) const WRONG_RULES: &[(&str, $crate::fixture::Patch)] = &[$(($id, &$patch)),+];

        $(
            #[test]
            #[ignore = "needs Python 3"]
            fn $test() {
                let program = $crate::fixture::Fixture::new($game, "correct.py", &$patch);
                program.marks(&[]).assert_only_rules_lost(&[$id]);
            }
        )+

        #[test]
        fn the_manual_lists_these_mistakes() {
            let manual = include_str!("../../docs/marking.md");
            for (id, _) in WRONG_RULES.iter().filter(|(id, _)| *id != "unknown") {
                $crate::support::assert_has(manual, &format!("| `{id}` |"));
            }
        }
    };
}
pub(crate) use wrong_rules;
