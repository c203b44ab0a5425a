use std::path::Path;

use pretty_assertions::assert_eq;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn cases(page: &str) -> Vec<Case> {
    parse(Path::new("suite.md"), page).unwrap()
}

fn output(text: &str) -> Event {
    Event::Output(text.to_owned())
}

fn answer(text: &str) -> Event {
    Event::Answer(text.to_owned())
}

#[test]
fn every_mark_is_read() {
    let page = "```console\n$ run me\na << b: <<1>>  \nNext:\n<<>>\n<THE SCREEN CLEARS>\n\
                <LITERAL>x <<2>>\n$ <<ls>>\n> <STILL WAITING>\n\n```";
    let case = &cases(page)[0];
    assert_eq!(case.command.as_deref(), Some("run me"));
    assert!(case.dialogue.still_waiting);
    assert_eq!(
        case.dialogue.events,
        [
            output("a << b: "),
            answer("1"),
            output("Next:\n"),
            answer(""),
            Event::Clear,
            output("x <<2>>\n$ "),
            answer("ls"),
            output("> "),
        ]
    );
}

#[test]
fn cases_are_named_by_their_headings() {
    let block = "```console\nhi\n```\n";
    let quoted = format!("````markdown\n{block}````\n");
    let page = format!("{block}# The `add` *key*\n{block}{quoted}{block}\nOther\n---\n{block}");
    let names: Vec<String> = cases(&page).into_iter().map(|case| case.name).collect();
    assert_eq!(names, ["suite", "The add key", "The add key (2)", "Other"]);
}

#[test]
fn settings_apply_to_the_next_block_only() {
    let page = "<!-- a note -->\n<!-- parlour: points=2.5 hidden match=loose\n time=10 \
                args=\"--tag #1 'two words'\" -->\n```console\na\n```\n```console\nb\n```";
    let expected = Settings {
        points: Some(2.5),
        hidden: true,
        match_mode: Some(MatchMode::Loose),
        time: Some(10.0),
        args: ["--tag", "#1", "two words"].map(String::from).to_vec(),
        ..Settings::default()
    };
    let settings: Vec<Settings> = cases(page).into_iter().map(|case| case.settings).collect();
    assert_eq!(settings, [expected, Settings::default()]);
}

#[test]
fn small_slips_neither_drop_nor_reveal_a_case() {
    for (comment, is_hidden) in [
        ("parlour hidden", true),
        ("Parlour : hidden", true),
        ("parlour is fun", false),
    ] {
        let page = format!("<!-- {comment} -->\n```Console\u{A0}\na\n```");
        assert_eq!(cases(&page)[0].settings.hidden, is_hidden, "{comment}");
    }
}

#[test]
fn a_bad_setting_names_itself_and_its_line() {
    for (settings, problem) in [
        ("points=NaN", "points must be a number"),
        ("points=-1", "points must be a number"),
        ("time=0", "time must be a number"),
        ("points", "points needs a value"),
        ("hidden=no", "hidden takes no value"),
        ("hidden hidden", "given twice"),
        ("match=fuzzy", "exact, words or loose"),
        ("format=0", "format must be 1"),
        ("args=“--board”", "curly quotes"),
    ] {
        let page = format!("# A\n<!-- parlour: {settings} -->\n```console\na\n```");
        let error = parse(Path::new("suite.md"), &page).unwrap_err();
        assert!(error.problem.contains(problem), "{error}");
        assert_eq!(error.line, Some(2));
    }
}

/// Lines made of the pieces most likely to be mistaken for marks.
const AWKWARD: &str = r"(<<|>>|<LITERAL>|<STILL WAITING>|<THE SCREEN CLEARS>|<ANY>|<ANY LINES>|<END OF INPUT>|<any|```|\$ |a| ){0,4}";

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn what_is_written_reads_back_the_same(
        turns in proptest::collection::vec((AWKWARD, AWKWARD, "[a> ]{0,3}"), 0..4),
        still_waiting: bool,
    ) {
        let mut dialogue = Dialogue { still_waiting, ..Dialogue::default() };
        for (line, prompt, typed) in &turns {
            dialogue.push_output(&format!("{line}\n?{prompt}"));
            dialogue.events.push(answer(typed));
        }
        prop_assert_eq!(&cases(&block(None, &dialogue).unwrap())[0].dialogue, &dialogue);
    }

    #[test]
    fn so_does_format_2(lines in proptest::collection::vec(AWKWARD, 0..4), prompt in "[a<\u{FDD0} ]{0,3}") {
        let mut dialogue = Dialogue::default();
        dialogue.push_output(&format!("{ANY_LINES}\n?{prompt}"));
        dialogue.events.push(Event::EndOfInput);
        dialogue.push_output(&(lines.join("\n") + "\n"));
        let block = block_in(Format::Two, None, &dialogue).unwrap();
        prop_assert_eq!(&cases(&format!("<!-- parlour: format=2 -->\n{block}"))[0].dialogue, &dialogue);
    }
}
