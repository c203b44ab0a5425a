//! The words and numbers in a line.

use unicode_normalization::char::is_combining_mark;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Word,
    /// With its sign, fraction and exponent.
    Number,
    /// One character of any other sort.
    Other,
}

/// The pieces of a line, which together make it up.
pub(crate) fn tokens(line: &str) -> impl Iterator<Item = (Kind, &str)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let (before, rest) = line.split_at(at);
        let first = rest.chars().next()?;
        // In `3-4`, `--4` and `1.2.3`, the mark before the last digit is not part of it.
        let may_start = first.is_ascii_digit()
            || !before.ends_with(|last: char| last.is_alphanumeric() || last == first);
        let (kind, length) = match leading_number(rest).filter(|_| may_start) {
            Some(number) => (Kind::Number, number.len()),
            None if is_letter(first) => {
                let is_end = |next: char| !is_letter(next) && !is_combining_mark(next);
                (Kind::Word, rest.find(is_end).unwrap_or(rest.len()))
            }
            None if first.is_alphanumeric() => (Kind::Word, first.len_utf8()),
            None => (Kind::Other, first.len_utf8()),
        };
        at += length;
        Some((kind, &rest[..length]))
    })
}

/// Chinese and Japanese have no spaces, so each of their characters counts as a word.
fn is_letter(character: char) -> bool {
    character.is_alphabetic() && !('\u{2E80}'..='\u{9FFF}').contains(&character)
}

/// The number with which a text starts.
pub(super) fn leading_number(text: &str) -> Option<&str> {
    let digits_after = |at: usize, lead: &str| {
        let rest = text[at..].strip_prefix(lead)?;
        let count = rest.bytes().take_while(u8::is_ascii_digit).count();
        (count > 0).then_some(at + lead.len() + count)
    };
    let start = usize::from(text.starts_with('-'));
    let whole = digits_after(start, "");
    let end = digits_after(whole.unwrap_or(start), ".").or(whole)?;
    let leads = ["e", "e-", "e+", "E", "E-", "E+"];
    let exponent = leads.into_iter().find_map(|lead| digits_after(end, lead));
    Some(&text[..exponent.unwrap_or(end)])
}

/// Whether two numbers are written alike, or differ by no more than a tolerance.
pub(crate) fn are_close(one: &str, other: &str, tolerance: Option<f64>) -> bool {
    let (Some(tolerance), Ok(a), Ok(b)) = (tolerance, one.parse::<f64>(), other.parse::<f64>())
    else {
        return one == other;
    };
    // A long whole number has more digits than a float keeps.
    let is_long = |text: &str| text.len() > 15 && !text.contains(['.', 'e', 'E']);
    if is_long(one) && is_long(other) {
        let gap = one.parse::<i128>().ok().zip(other.parse().ok());
        return gap.map_or(one == other, |(a, b)| a.abs_diff(b) as f64 <= tolerance);
    }
    // In binary, 71.26 - 71.25 is a little over 0.01.
    let noise = 2.0 * f64::EPSILON * a.abs().max(b.abs());
    one == other || (noise.is_finite() && (a - b).abs() <= tolerance + noise)
}
