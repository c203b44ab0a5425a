//! `parlour handout`.

use pretty_assertions::assert_eq;

use crate::lab::{Lab, block, case};
use crate::support::{assert_has, assert_refused};

fn all_text(lab: &Lab) -> String {
    let files = walkdir::WalkDir::new(lab.path("copy"))
        .into_iter()
        .flatten();
    files
        .flat_map(|file| std::fs::read_to_string(file.path()))
        .collect()
}

#[test]
fn the_copy_has_all_that_is_visible_and_nothing_that_is_hidden() {
    let hidden = format!("<!-- parlour: hidden -->\n{}", block("SECRET"));
    let page = [
        "# Task\n\nPrint <script>it</script>. ![Plan](plan.svg)\n\n",
        &case("First", "files=open.txt", "<b> <<1 & 2>>\n<ANY>"),
        &format!("SECRET too\n\n{hidden}\nSECRET after\n\n"),
        &case("SECRET name", "hidden files=closed.txt", "SECRET"),
        "<!-- parlour: writes=a -->\n```\nSECRET\n```\n\n### Why\n\nSECRET\n\n<!-- parlour: all points=3 -->\n\n",
        &format!(
            "## Last\n\nSECRET first\n\n{hidden}\n{}\nThe end.\n",
            block("<b> <<3>>\nopen")
        ),
    ];
    let lab = (Lab::new().with("all/a.md", page.concat()))
        .with(
            "all/z.md",
            format!("# SECRET\n\nSECRET\n\n## More\n{hidden}"),
        )
        .with("all/open.txt", "open")
        .with("all/plan.svg", "<svg/>")
        .with("all/closed.txt", "SECRET")
        .with(
            "all/solution.sh",
            "# SECRET\nprintf '<b> '; read a; cat open.txt 2>&- || echo open",
        );
    assert_has(
        &lab.parlour("handout all --out copy").stdout,
        "left out: 4.",
    );
    assert!(!all_text(&lab).contains("SECRET"), "{}", all_text(&lab));
    assert_has(
        &lab.parlour("check copy all/solution.sh").stdout,
        "Score: 4 / 4",
    );
    assert_eq!(lab.read("copy/plan.svg"), "<svg/>");
    let html = lab.read("copy/handout.html");
    for part in [
        "&lt;b&gt; <kbd>1 &amp; 2</kbd>",
        "&lt;script&gt;",
        "Files: open.txt",
        "The end.",
    ] {
        assert_has(&html, part);
    }

    let lab = lab.with("all/a.md", block("Hi"));
    assert_has(
        &lab.parlour("handout all --out copy").stderr,
        "open.txt is not part of this handout",
    );
}

#[test]
fn it_replaces_nothing_but_an_earlier_copy() {
    let lab = Lab::new().with("other/suite.md", "Mine");
    assert_refused(&lab.parlour("handout suite.md --out ."), "kept apart");
    assert_refused(&lab.parlour("handout other/suite.md --out copy"), "no case");
    assert_refused(
        &lab.parlour("handout suite.md --out other"),
        "already exists",
    );
    assert_eq!(lab.read("other/suite.md"), "Mine");
}

#[test]
fn a_game_has_one_too() {
    let lab = Lab::new();
    assert_eq!(lab.parlour("handout pebble --out copy").code, Some(0));
    assert_has(
        &lab.read("copy/handout.html"),
        "AI as 2nd player? <kbd>false</kbd>",
    );
    assert_has(&lab.read("copy/pebble.md"), "AI as 2nd player? <<false>>");
}
