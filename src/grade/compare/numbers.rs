//! Finding numbers in text and comparing their values. Wildcards, tolerance and the wording mark
//! all use this, so they agree on what a number is.

use std::borrow::Cow;

use crate::transcript::ANY;

const MINUS_SIGNS: [char; 2] = ['-', '−'];

/// A number with a larger exponent than this is only ever compared as text.
const MOST_EXPONENT: i64 = 9999;

/// The number that starts at a byte of a line, with its sign, grouping, fraction and exponent.
///
/// `1,000` is one number, but `1,0` and `7,97,101` are lists, and `1.10.2` is three whole numbers.
pub(super) fn number_at(line: &str, at: usize) -> Option<&str> {
    let (before, text) = line.split_at(at);
    // Where the digits end, if `lead` and at least one digit come at `at`.
    let digits_after = |at: usize, lead: &str| {
        let rest = text[at..].strip_prefix(lead)?;
        let count = rest.bytes().take_while(u8::is_ascii_digit).count();
        (count > 0).then_some(at + lead.len() + count)
    };
    // Whether the text before the number ends in an item of a list and then `mark`, as `7,` does.
    let follows = |mark: char, is_item: fn(char) -> bool| {
        (before.strip_suffix(mark)).is_some_and(|earlier| earlier.ends_with(is_item))
    };
    let start = text.len() - text.strip_prefix(MINUS_SIGNS).unwrap_or(text).len();
    // Where the whole part ends, if commas group it by threes after its first digits.
    let grouped = |first: usize| {
        let is_first_group = first - start <= 3 && !text[start..].starts_with('0');
        let mut end = (is_first_group && !follows(',', char::is_alphanumeric)).then_some(first)?;
        while let Some(next) = digits_after(end, ",") {
            end = (next - end == ",000".len()).then_some(next)?;
        }
        Some(end)
    };
    let whole = digits_after(start, "").map(|first| grouped(first).unwrap_or(first));
    let fraction = digits_after(whole.unwrap_or(start), ".")
        .filter(|end| !follows('.', char::is_numeric) && digits_after(*end, ".").is_none());
    let end = fraction.or(whole)?;
    let leads = ["e", "e-", "e+", "E", "E-", "E+"];
    let exponent = leads.into_iter().find_map(|lead| digits_after(end, lead));
    Some(&text[..exponent.unwrap_or(end)])
}

pub(crate) fn is_currency(mark: char) -> bool {
    matches!(mark, '$' | '¢' | '£' | '¥' | '\u{20A0}'..='\u{20CF}')
}

/// The text with `-$5` written as `$-5`, so that every sign stands beside its digits.
pub(crate) fn with_signs_inside(text: &str) -> Cow<'_, str> {
    let mut moved = Cow::from(text);
    for (at, sign) in text.match_indices(MINUS_SIGNS) {
        let rest = &text[at + sign.len()..];
        let Some(amount) = rest.strip_prefix(is_currency) else {
            continue;
        };
        let amount = amount.trim_start_matches(' ');
        let has_amount = amount.starts_with(|next: char| next.is_ascii_digit() || next == ANY);
        // In `$5-$10` the dash makes a range.
        if has_amount && !text[..at].ends_with(char::is_numeric) {
            let swapped = [&rest[..rest.len() - amount.len()], sign].concat();
            (moved.to_mut()).replace_range(at..at + swapped.len(), &swapped);
        }
    }
    moved
}

/// The line with each run of digits as one `0`, so that `Move 9` and `Move 12` compare as equal.
pub(crate) fn mask_numbers(line: &str) -> String {
    let mut masked = String::new();
    for character in line.chars() {
        if !character.is_ascii_digit() {
            masked.push(character);
        } else if !masked.ends_with('0') {
            masked.push('0');
        }
    }
    masked
}

/// Whether the values of two numbers differ by no more than a tolerance.
///
/// The arithmetic is decimal and exact. A float would lose the last digits of a long number, and
/// would make 71.26 - 71.25 a little over 0.01.
pub(crate) fn are_close(one: &str, other: &str, tolerance: f64) -> bool {
    let by_value = || {
        let [one, other] = [Decimal::parse(one)?, Decimal::parse(other)?];
        let most = Decimal::parse(&tolerance.to_string())?;
        Some(!one.exceeds(&other, &most) && !other.exceeds(&one, &most))
    };
    one == other || by_value().unwrap_or(false)
}

/// A number of any length, kept exactly as its decimal digits.
struct Decimal {
    /// From the last digit to the first. Those of a negative number are all negative.
    digits: Vec<i32>,
    /// The power of ten that the last digit counts.
    last_place: i64,
}

impl Decimal {
    fn parse(text: &str) -> Option<Self> {
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let exponent = (exponent.parse().ok())
            .filter(|exponent: &i64| (-MOST_EXPONENT..=MOST_EXPONENT).contains(exponent))?;
        let (_, fraction) = mantissa.split_once('.').unwrap_or_default();
        let sign = if text.starts_with(MINUS_SIGNS) { -1 } else { 1 };
        let digits = mantissa
            .chars()
            .rev()
            .filter_map(|digit| digit.to_digit(10));
        Some(Decimal {
            digits: digits.map(|digit| sign * digit as i32).collect(),
            last_place: exponent - fraction.len() as i64,
        })
    }

    /// The digit that counts this power of ten.
    fn digit(&self, place: i64) -> i32 {
        let index = usize::try_from(place - self.last_place).ok();
        index
            .and_then(|index| self.digits.get(index).copied())
            .unwrap_or(0)
    }

    /// Whether `self - other - margin` is above zero.
    fn exceeds(&self, other: &Self, margin: &Self) -> bool {
        let all = [self, other, margin];
        let lowest = all.map(|number| number.last_place).into_iter().min();
        let tops = all.map(|number| number.last_place + number.digits.len() as i64);
        let mut sum = 0;
        for place in (lowest.unwrap_or(0)..tops.into_iter().max().unwrap_or(0)).rev() {
            sum = 10 * sum + self.digit(place) - other.digit(place) - margin.digit(place);
            // All the later places of three numbers add up to less than 3 of this one.
            if sum.abs() >= 3 {
                break;
            }
        }
        sum > 0
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn long_numbers_keep_every_digit() {
        let long = "123456789".repeat(9);
        for (one, other, tolerance, is_close) in [
            ("9007199254740993", "9007199254740992.0", 0.0, false),
            ("9007199254740993", "9,007,199,254,740,993.00", 0.0, true),
            ("9007199254740993", "9.007199254740993e15", 0.0, true),
            (&format!("{long}0"), &format!("{long}1"), 0.5, false),
            (&format!("{long}0"), &format!("{long}0.5"), 0.5, true),
            (
                "1e99999999999999999999",
                "1e99999999999999999998",
                1.0,
                false,
            ),
            ("−5", "-5.0", 0.0, true),
        ] {
            assert_eq!(are_close(one, other, tolerance), is_close, "{one} {other}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn closeness_agrees_with_whole_cents(one in -1200..1200_i32, gap in -30..30_i32, most in 0..30_i32) {
            let units = |cents: i32| f64::from(cents) / 100.0;
            let (short, long) = (units(one).to_string(), format!("{:.3}", units(one + gap)));
            prop_assert_eq!(are_close(&short, &long, units(most)), gap.abs() <= most);
        }
    }
}
