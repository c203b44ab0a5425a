//! Slips that leave a page valid, but drop a case or its settings.

use super::Repl;
use super::marks::answer_mark;
use super::settings::{Comment, Settings, is_setting};

/// Whether a block that is not a `console` block was probably meant as one.
pub(super) fn is_lost_case(fence_word: &str, body: &str) -> bool {
    let has_answers = (body.lines()).any(|line| answer_mark(line.trim_end()).is_some());
    let quotes_a_page = body.contains("```") && fence_word.starts_with(['m', 'M']);
    nearly(fence_word, "console") || (has_answers && !quotes_a_page)
}

/// The prompt at which a block shows a session, unless its label says that it is only text.
pub(super) fn lost_calls(fence_word: &str, body: &str) -> Option<Repl> {
    let starts_session = |repl: &Repl| body.trim_start().starts_with(repl.prompts()[0]);
    let repl = [Repl::Python, Repl::Java].into_iter().find(starts_session);
    repl.filter(|_| !fence_word.eq_ignore_ascii_case("text"))
}

/// Whether a line that was not read as settings was probably meant as some.
pub(super) fn is_lost_comment(line: &str) -> bool {
    // Word processors turn the hyphens into dashes.
    const OPENING: [char; 6] = ['!', '-', '–', '—', ' ', '\u{A0}'];
    let outside_code: String = line.split('`').step_by(2).collect();
    let mut openings = outside_code.split('<').skip(1);
    openings.any(|opening| {
        let inside = opening.trim_start_matches(OPENING);
        let end = inside.find(|character: char| !character.is_alphabetic());
        let (label, rest) = inside.split_at(end.unwrap_or(inside.len()));
        let names_a_setting = rest.split([' ', '=', ';', ',']).any(is_setting);
        let is_labelled = rest.trim_start().starts_with(':') || names_a_setting;
        let is_bare = inside.split_once("-->").is_some_and(|(text, _)| {
            !text.trim().is_empty() && Comment::parse(text, 0, &Settings::default()).is_ok()
        });
        (nearly(label, "parlour") && is_labelled) || is_bare
    })
}

fn nearly(word: &str, right: &str) -> bool {
    word.len() < 2 * right.len() && strsim::damerau_levenshtein(&word.to_lowercase(), right) <= 2
}
