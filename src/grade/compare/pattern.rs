//! One expected line, with its wildcards and its tolerance.

use std::fmt;

use super::quoting::quote;
use super::screen::Line;
use super::tokens::{Kind, are_close, leading_number, tokens};
use crate::transcript::{ANY, ANY_LINES, MatchMode};

/// How far output may stray from what is expected.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Leeway {
    pub mode: MatchMode,
    pub tolerance: Option<f64>,
}

/// Whether a line is `<ANY LINES>`.
pub(crate) fn is_any_lines(line: &Line) -> bool {
    line.text().starts_with(ANY_LINES)
}

/// Whether a line is nothing but wildcards, so that it need not be there at all.
pub(crate) fn is_optional(line: &Line) -> bool {
    let text = line.text();
    is_any_lines(line) || (text.contains(ANY) && text.chars().all(|c| c == ANY || c == ' '))
}

/// Whether an actual line is one that the expected line allows. Both are in their normal form.
pub(crate) fn fits(expected: &Line, actual: &Line, leeway: Leeway) -> bool {
    std::mem::discriminant(expected) == std::mem::discriminant(actual)
        && text_fits(expected.text(), actual.text(), leeway)
}

pub(crate) fn text_fits(pattern: &str, text: &str, leeway: Leeway) -> bool {
    match pattern.contains(ANY) || leeway.tolerance.is_some() {
        true => miss(pattern, text, leeway).is_none(),
        false => pattern == text,
    }
}

/// Why a text does not fit a pattern.
pub(super) enum Miss<'pattern> {
    /// A verb for where this stretch of the pattern should be.
    Lacks(&'static str, &'pattern str),
    /// The number that was wanted, the one in its place, and the tolerance.
    Strays(&'pattern str, String, f64),
}

impl fmt::Display for Miss<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Miss::Lacks(verb, stretch) => {
                write!(
                    formatter,
                    "This line should {verb} \"{}\".",
                    quote(stretch.trim_start())
                )
            }
            Miss::Strays(wanted, got, tolerance) => {
                let (wanted, got) = (quote(wanted), quote(got));
                write!(
                    formatter,
                    "The number should be within {tolerance} of {wanted}, but is {got}."
                )
            }
        }
    }
}

/// `None` if the text fits.
///
/// Each stretch between wildcards is taken at the first place where it fits. That never spoils a
/// later one, so nothing is tried twice, however many wildcards there are.
pub(super) fn miss<'pattern>(
    pattern: &'pattern str,
    text: &str,
    leeway: Leeway,
) -> Option<Miss<'pattern>> {
    // A wildcard that stands for nothing needs no space of its own.
    let is_lax = leeway.mode != MatchMode::Exact;
    let margin = |has_one: bool| if is_lax && has_one { " " } else { "" };
    let before = margin(
        pattern
            .strip_prefix(ANY)
            .is_some_and(|rest| rest.starts_with(' ')),
    );
    let after = margin(
        pattern
            .strip_suffix(ANY)
            .is_some_and(|rest| rest.ends_with(' ')),
    );
    let subject = Subject::new(format!("{before}{text}{after}"), leeway.tolerance);

    let mut stretches = pattern.split(ANY).enumerate().peekable();
    let mut at = 0;
    while let Some((index, stretch)) = stretches.next() {
        let (is_first, is_last) = (index == 0, stretches.peek().is_none());
        if stretch.is_empty() && !pattern.is_empty() {
            continue;
        }
        let shares_space = is_lax && stretch.starts_with(' ') && subject.text[..at].ends_with(' ');
        let last_start = if is_first { 0 } else { subject.text.len() };
        let pieces: Vec<_> = tokens(stretch).collect();
        let mut stray_number = None;
        let end = (at - usize::from(shares_space)..=last_start)
            .filter(|start| subject.can_start(*start))
            .filter_map(|start| subject.follow(&pieces, start, &mut stray_number))
            .find(|end| match is_last {
                true => *end == subject.text.len(),
                false => subject.can_end(*end),
            });
        let Some(end) = end else {
            let verb = match (is_first, is_last) {
                (true, true) => "be",
                (true, false) => "start with",
                (false, true) => "end with",
                (false, false) if at == 0 => "have, as whole words and numbers,",
                (false, false) => "go on to have, as whole words and numbers,",
            };
            return Some(match (stray_number, leeway.tolerance) {
                (Some((wanted, got)), Some(most)) => Miss::Strays(wanted, got.to_owned(), most),
                _ => Miss::Lacks(verb, stretch),
            });
        };
        at = end;
    }
    None
}

/// An actual line, and the places where a wildcard may start or end in it.
struct Subject {
    text: String,
    /// For each byte offset.
    is_between_tokens: Vec<bool>,
    tolerance: Option<f64>,
}

impl Subject {
    fn new(text: String, tolerance: Option<f64>) -> Self {
        let mut is_between_tokens = vec![true];
        for (_, token) in tokens(&text) {
            is_between_tokens.extend((1..=token.len()).map(|length| length == token.len()));
        }
        Subject {
            text,
            is_between_tokens,
            tolerance,
        }
    }

    fn can_start(&self, at: usize) -> bool {
        self.is_between_tokens[at]
            && !(self.text[..at].char_indices().next_back())
                .is_some_and(|(last, _)| self.joins(last))
    }

    fn can_end(&self, at: usize) -> bool {
        self.is_between_tokens[at] && !self.joins(at)
    }

    /// Whether this is the mark in `can't` or `1,000`, which a wildcard may not take from one half.
    fn joins(&self, at: usize) -> bool {
        let (before, rest) = self.text.split_at(at);
        if let Some(after) = rest.strip_prefix(',') {
            let digits = after.bytes().take(4).take_while(u8::is_ascii_digit);
            return before.ends_with(|last: char| last.is_ascii_digit()) && digits.count() == 3;
        }
        let after = rest.strip_prefix(['\'', '’']).unwrap_or_default();
        after.starts_with(char::is_alphabetic) && before.ends_with(char::is_alphabetic)
    }

    /// Where the pieces end, if they are found from `at`. A number that is too far off is noted.
    fn follow<'pattern, 'text>(
        &'text self,
        pieces: &[(Kind, &'pattern str)],
        mut at: usize,
        stray_number: &mut Option<(&'pattern str, &'text str)>,
    ) -> Option<usize> {
        for &(kind, piece) in pieces {
            let rest = &self.text[at..];
            at += if kind == Kind::Number && self.tolerance.is_some() {
                let number = leading_number(rest)?;
                if !are_close(piece, number, self.tolerance) {
                    *stray_number = Some((piece, number));
                    return None;
                }
                number.len()
            } else {
                rest.starts_with(piece).then_some(piece.len())?
            };
        }
        Some(at)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn matches(pattern: &str, text: &str, tolerance: Option<f64>) -> bool {
        let leeway = Leeway {
            tolerance,
            ..Leeway::default()
        };
        text_fits(&pattern.replace('*', &ANY.to_string()), text, leeway)
    }

    #[test]
    fn a_wildcard_never_splits_a_word_or_a_number() {
        for (pattern, right, wrong) in [
            (
                "*4*",
                "4|is 4.|3-4|4kg|(4)|14 or 4|1,4",
                "14|-4|4.5|0.4|.4|41|4e5|4,000|",
            ),
            ("*can*", "I can|can!|'can'", "scan|cans|can't|cané"),
            ("*'s turn", "Ann's turn", "Ann's turn!"),
            ("*,200", "100,200", "100,2000"),
            ("*-05", "12-05", "12-051"),
            ("Hi *", "Hi|Hi Ann Lee", "High| Hi"),
            ("a * b", "a b|a x b", "ab|a xb"),
            ("*a*a", "a a|b a, a", "a|a a b"),
            ("*是*", "这是猫", "这猫"),
        ] {
            for text in right.split('|') {
                assert!(matches(pattern, text, None), "{pattern} {text}");
            }
            for text in wrong.split('|') {
                assert!(!matches(pattern, text, None), "{pattern} {text}");
            }
        }
    }

    #[test]
    fn a_tolerance_reaches_exactly_as_far_as_it_says() {
        let big = "15511210043330985984000000";
        for (pattern, right, wrong) in [
            (
                "x 71.25",
                "x 71.26|x 71.24|x 7.125e1",
                "x 71.261|x -71.25|y 71.25|x 71.25 |x nan",
            ),
            ("0.00", "-0.00|0|-0.01|.01", "0.02|1e999"),
            ("*2.5*", "a 9 b 2.501.", "12.5|-2.5"),
            (big, big, "15511210043330985984000001"),
        ] {
            assert!(
                right
                    .split('|')
                    .all(|text| matches(pattern, text, Some(0.01))),
                "{pattern}"
            );
            assert!(
                !wrong
                    .split('|')
                    .any(|text| matches(pattern, text, Some(0.01))),
                "{pattern}"
            );
        }
    }

    /// A matcher that backtracked would never finish this.
    #[test]
    fn many_wildcards_fail_quickly_on_a_mebibyte() {
        let text = "a ".repeat(1 << 19);
        assert!(!matches(&("*a".repeat(200) + "*b*"), &text, None));
        assert!(matches(&("*a".repeat(200) + "*b*"), &(text + "b"), None));
    }
}
