//! Noticing an author's typing mistakes that leave a page valid, but would silently drop a case or
//! its settings.

use super::Repl;
use super::marks::answer_mark;
use super::settings::{Comment, Settings, is_setting};

/// Whether a fenced block that is not labelled `console` was probably meant as a case: its label is
/// a misspelling such as `consle`, or its body has `<<answers>>`.
pub(super) fn is_lost_case(fence_word: &str, body: &str) -> bool {
    let has_answers = (body.lines()).any(|line| answer_mark(line.trim_end()).is_some());
    let quotes_a_page = body.contains("```") && fence_word.starts_with(['m', 'M']);
    is_within_two_edits(fence_word, "console") || (has_answers && !quotes_a_page)
}

/// Which REPL's prompt a fenced block starts with, such as Python's `>>>`. Such a block was
/// probably meant as a case of calls, unless it is labelled `text`.
pub(super) fn lost_calls(fence_word: &str, body: &str) -> Option<Repl> {
    let starts_session = |repl: &Repl| body.trim_start().starts_with(repl.prompts()[0]);
    let repl = [Repl::Python, Repl::Java].into_iter().find(starts_session);
    repl.filter(|_| !fence_word.eq_ignore_ascii_case("text"))
}

/// Whether a line that was not read as settings was probably meant as some. The comment may have a
/// misspelt label, as in `<!-- parlor: hidden -->`, or none, as in `<!-- hidden -->`.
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
        let is_unlabelled_settings = inside.split_once("-->").is_some_and(|(text, _)| {
            !text.trim().is_empty() && Comment::parse(text, 0, &Settings::default()).is_ok()
        });
        (is_within_two_edits(label, "parlour") && is_labelled) || is_unlabelled_settings
    })
}

/// Whether `word`, in any case, is at most two edits away from one of the format's keywords.
///
/// This is looser than the grader's `is_one_slip` on purpose. That test forgives a student's word,
/// so it must not take one word for another. This one only tells an author to look again, and a
/// miss would lose a case without a word.
fn is_within_two_edits(word: &str, keyword: &str) -> bool {
    word.len() < 2 * keyword.len()
        && strsim::damerau_levenshtein(&word.to_lowercase(), keyword) <= 2
}
