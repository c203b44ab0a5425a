//! `examples/gradescope`, laid out and run as Gradescope would.

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use crate::lab::Lab;
use crate::support::{PARLOUR, assert_has, project};

const LEAP: &str = r#"year = ""
while not year.isdigit():
    year = input("Year: ")
number = int(year)
leap = number % 4 == 0 and (number % 100 != 0 or number % 400 == 0)
print(year, "is a leap year." if leap else "is not a leap year.")
"#;

fn autograder() -> Lab {
    let lab = Lab::new();
    let example = project("examples/gradescope");
    lab.shell(&format!(
        "cp -r {example:?} source; cp source/run_autograder .; mkdir submission"
    ));
    lab
}

fn results(lab: &Lab) -> Value {
    // Submissions may run as another user, who cannot reach the tools in our home.
    lab.shell("chmod a+x . tmp; PATH=/usr/bin:/bin ./run_autograder");
    serde_json::from_str(&lab.read("results/results.json")).unwrap()
}

#[test]
#[ignore = "needs Python and a C compiler"]
fn the_example_marks_right_wrong_and_empty_submissions() {
    let lab = autograder();
    // A zip loses the permission to execute.
    lab.shell(&format!(
        "cp '{PARLOUR}' source/parlour; chmod -x source/parlour; bash source/setup.sh"
    ));
    assert_eq!(results(&lab)["score"], 0);

    let lab = lab.with("submission/leap.py", LEAP);
    assert_eq!(results(&lab)["score"], 5);

    let lab = lab.with("submission/leap.py", LEAP.replace("!= 0", "!= -1"));
    let wrong = results(&lab);
    let failed = &wrong["tests"][3];
    let seen = json!([wrong["score"], failed["status"], failed["visibility"]]);
    assert_eq!(seen, json!([3, "failed", "hidden"]));

    lab.shell("sed -i s/=hidden$/=after_published/ run_autograder");
    assert_eq!(results(&lab)["tests"][3]["visibility"], "after_published");

    lab.shell("mv submission/leap.py submission/leap.ipynb");
    let unmarked = results(&lab);
    assert_eq!(unmarked["score"], 0);
    assert_has(unmarked["output"].as_str().unwrap(), "a person will mark");
}

#[test]
#[ignore = "needs a C compiler, and root or sudo"]
fn a_submission_is_built_and_run_by_a_user_who_cannot_read_the_suite() {
    let lab = autograder();
    let program = format!(
        "#include <stdio.h>\n#include <unistd.h>\n\
         int main() {{ printf(\"%d %d %d\", getuid(), !fopen({:?}, \"r\"), !fopen(\"a\", \"w\")); }}",
        lab.path("source/suite.md")
    );
    let lab = lab
        .with("submission/main.c", program)
        .with("source/suite.md", "# Who\n```console\n65534 1 0\n```\n");
    // Without Landlock, only the change of user stands in the way.
    let as_root = if rustix::process::geteuid().is_root() {
        ""
    } else {
        "sudo"
    };
    lab.shell(&format!(
        "cp '{PARLOUR}' source/parlour; chmod a+x . tmp
        sed -i 's/--jobs 1/& --no-confine/' run_autograder
        {as_root} ./run_autograder; {as_root} chown -R $(id -u) ."
    ));
    let results: Value = serde_json::from_str(&lab.read("results/results.json")).unwrap();
    assert_eq!(results["score"], 1, "{results}");
}

#[test]
#[ignore = "needs Python and a C compiler"]
fn setup_says_when_the_zip_has_no_parlour_for_linux() {
    // `.ci/packaging` tries it with the real Linux wheel.
    let lab = autograder().with("source/parlour-9.0.0-py3-none-win_amd64.whl", "");
    let run = lab.run(&mut lab.command("bash", "source/setup.sh"), "");
    assert_has(&run.stderr, "put parlour");
    assert_eq!(run.code, Some(1));
}
