//! Matching one line against an expected line, which may have `<ANY>` wildcards and a tolerance for
//! its numbers.

use std::cell::OnceCell;
use std::fmt;
use std::ops::Range;

use super::numbers::{are_close, is_currency, number_at, with_signs_inside};
use super::quoting::quote;
use super::screen::Line;
use super::tokens::{TokenKind, tokens};
use crate::transcript::{ANY, ANY_LINES, MatchMode};

/// How far output may stray from what is expected: the case's `match=` and `tolerance=`.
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
    ActualLine::new(actual).fits(expected, leeway)
}

/// An actual line that is split into words and numbers only once, however many expected lines it is
/// compared with.
pub(super) struct ActualLine<'line> {
    line: &'line Line,
    tokenised: OnceCell<TokenisedLine>,
}

impl<'line> ActualLine<'line> {
    pub(super) fn new(line: &'line Line) -> Self {
        let tokenised = OnceCell::new();
        ActualLine { line, tokenised }
    }

    /// Whether the expected line allows this one.
    pub(super) fn fits(&self, expected: &Line, leeway: Leeway) -> bool {
        let (pattern, text) = (expected.text(), self.line.text());
        if std::mem::discriminant(expected) != std::mem::discriminant(self.line) {
            return false;
        }
        if !pattern.contains(ANY) && leeway.tolerance.is_none() {
            return pattern == text;
        }
        let tokenised = self.tokenised.get_or_init(|| TokenisedLine::new(text));
        tokenised.miss(pattern, leeway).is_none()
    }
}

/// Why a text does not fit a pattern. It displays as a sentence for the student.
pub(super) enum PatternMismatch<'pattern> {
    /// A stretch of the pattern between wildcards was not found.
    MissingText {
        /// Where it should have been, such as `start with`.
        verb: &'static str,
        stretch: &'pattern str,
    },
    NumberTooFar {
        wanted: String,
        got: String,
        tolerance: f64,
    },
}

impl fmt::Display for PatternMismatch<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            PatternMismatch::MissingText { verb, stretch } => {
                write!(
                    formatter,
                    "This line should {verb} \"{}\".",
                    quote(stretch.trim_start())
                )
            }
            PatternMismatch::NumberTooFar {
                wanted,
                got,
                tolerance,
            } => {
                let (wanted, got) = (quote(wanted), quote(got));
                write!(
                    formatter,
                    "The number should be within {tolerance} of {wanted}, but is {got}."
                )
            }
        }
    }
}

/// Why the text does not fit the pattern, or `None` if it does.
pub(super) fn miss<'pattern>(
    pattern: &'pattern str,
    text: &str,
    leeway: Leeway,
) -> Option<PatternMismatch<'pattern>> {
    TokenisedLine::new(text).miss(pattern, leeway)
}

/// An actual line, and the places where a wildcard may start or end in it.
struct TokenisedLine {
    /// The line, with a space added at each end for patterns that may use one.
    text: String,
    /// For each byte offset in `text`, whether one token ends and another starts there.
    is_between_tokens: Vec<bool>,
}

impl TokenisedLine {
    fn new(text: &str) -> Self {
        let text = format!(" {} ", with_signs_inside(text));
        let mut is_between_tokens = vec![true];
        for (_, token) in tokens(&text) {
            is_between_tokens.extend((1..=token.len()).map(|length| length == token.len()));
        }
        TokenisedLine {
            text,
            is_between_tokens,
        }
    }

    /// The part of the text that a pattern must cover. It takes in the added space beside an outer
    /// wildcard, since a wildcard that stands for nothing needs no space of its own.
    fn span_to_cover(&self, pattern: &str, mode: MatchMode) -> Range<usize> {
        let before = (pattern.strip_prefix(ANY)).is_some_and(|rest| rest.starts_with(' '));
        let after = (pattern.strip_suffix(ANY)).is_some_and(|rest| rest.ends_with(' '));
        let left_out = |is_used: bool| usize::from(!is_used || mode == MatchMode::Exact);
        left_out(before)..self.text.len() - left_out(after)
    }

    /// Why this line does not fit the pattern, or `None` if it does.
    ///
    /// The pattern is cut at its wildcards into stretches of text, and each is taken at the first
    /// place where it fits. That never spoils a later one, so nothing is tried twice, however many
    /// wildcards there are.
    fn miss<'pattern>(
        &self,
        pattern: &'pattern str,
        leeway: Leeway,
    ) -> Option<PatternMismatch<'pattern>> {
        let span = self.span_to_cover(pattern, leeway.mode);
        let signed = with_signs_inside(pattern);
        let written = pattern.split(ANY);
        let mut stretches = signed.split(ANY).zip(written).enumerate().peekable();
        let mut at = span.start;
        while let Some((index, (stretch, as_written))) = stretches.next() {
            let (is_first, is_last) = (index == 0, stretches.peek().is_none());
            if stretch.is_empty() && !pattern.is_empty() {
                continue;
            }
            // `a <ANY> b` matches `a b`, whose one space serves both stretches.
            let shares_space = leeway.mode != MatchMode::Exact
                && stretch.starts_with(' ')
                && self.text[span.start..at].ends_with(' ');
            let last_start = if is_first { span.start } else { span.end };
            let pieces: Vec<_> = tokens(stretch).collect();
            let mut stray = None;
            let end = (at - usize::from(shares_space)..=last_start)
                .filter(|start| self.can_start(*start))
                .filter_map(|start| {
                    self.match_stretch(&pieces, start, leeway.tolerance, &mut stray)
                })
                .find(|end| match is_last {
                    true => *end == span.end,
                    false => *end <= span.end && self.can_end(*end),
                });
            let Some(end) = end else {
                let verb = match (is_first, is_last) {
                    (true, true) => "be",
                    (true, false) => "start with",
                    (false, true) => "end with",
                    (false, false) if at == span.start => "have, as whole words and numbers,",
                    (false, false) => "go on to have, as whole words and numbers,",
                };
                return Some(match (stray, leeway.tolerance) {
                    (Some((wanted, got)), Some(tolerance)) => PatternMismatch::NumberTooFar {
                        wanted: wanted.to_owned(),
                        got: got.to_owned(),
                        tolerance,
                    },
                    _ => PatternMismatch::MissingText {
                        verb,
                        stretch: as_written,
                    },
                });
            };
            at = end;
        }
        None
    }

    /// Whether a stretch may start at this byte, which it may not inside a word or a number. A
    /// pattern that spells out the comma in `100,200` means it as a list, so it may start there.
    fn can_start(&self, at: usize) -> bool {
        let splits_word = || {
            let last = self.text[..at].char_indices().next_back();
            last.is_some_and(|(last, _)| self.is_inner_apostrophe(last))
        };
        (self.is_between_tokens[at] && !splits_word())
            || self.text.as_bytes().get(at) == Some(&b',')
    }

    /// Whether a stretch may end at this byte. Besides the ends of tokens, that is after a comma,
    /// or after the currency mark and sign of an amount.
    fn can_end(&self, at: usize) -> bool {
        let before = &self.text[..at];
        (self.is_between_tokens[at] && !self.is_inner_apostrophe(at))
            || before.ends_with(',')
            || (before.strip_suffix('-')).is_some_and(|rest| rest.ends_with(is_currency))
    }

    /// Whether this is the mark in `can't`, which a wildcard may not take from one half.
    fn is_inner_apostrophe(&self, at: usize) -> bool {
        let (before, rest) = self.text.split_at(at);
        let after = rest.strip_prefix(['\'', '’']).unwrap_or_default();
        after.starts_with(char::is_alphabetic) && before.ends_with(char::is_alphabetic)
    }

    /// Where the pieces of a stretch end, if the text has them starting at `at`. A number that is
    /// too far off goes into `stray_number`, after the one that was wanted.
    fn match_stretch<'pattern, 'text>(
        &'text self,
        pieces: &[(TokenKind, &'pattern str)],
        mut at: usize,
        tolerance: Option<f64>,
        stray_number: &mut Option<(&'pattern str, &'text str)>,
    ) -> Option<usize> {
        for (index, &(kind, piece)) in pieces.iter().enumerate() {
            at += match tolerance.filter(|_| kind == TokenKind::Number) {
                Some(tolerance) => {
                    let mut number = number_at(&self.text, at)?;
                    let is_in_list = pieces.get(index + 1).is_some_and(|next| next.1 == ",");
                    if is_in_list && !are_close(piece, number, tolerance) {
                        number = number.split(',').next()?;
                    }
                    if !are_close(piece, number, tolerance) {
                        *stray_number = Some((piece, number));
                        return None;
                    }
                    number.len()
                }
                None => self.text[at..].starts_with(piece).then_some(piece.len())?,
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
        miss(&pattern.replace('*', &ANY.to_string()), text, leeway).is_none()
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
            ("*97*", "2,3,97,101", "97,101"),
            (
                "*5.00*",
                "$5.00|$4-$5.00",
                "-$5.00|$-5.00|-$ 5.00|-£5.00|−5.00",
            ),
            ("*$5.00*", "Pay $5.00.", "-$5.00"),
            ("*-5.00*", "-$5.00|$-5.00", "$5.00"),
            ("Left: -$*", "Left: -$5|Left: $-5", "Left: $5"),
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
            ("1,000.00", "999.999|1000|1,000.01", "1,0|1|1,00|1,000.02"),
            ("-$1,000.00", "-$999.999|$-1000", "$1,000.00|-1000"),
            ("100,*", "100,200|100.001,7", "101,200"),
            ("1.10.2", "1.10.2", "1.1.2"),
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
