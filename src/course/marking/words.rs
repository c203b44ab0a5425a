//! Reading students' sentences, which have their own wording and the odd typo.

pub(crate) use crate::grade::compare::numbers::mask_numbers;
use crate::grade::compare::quoting::quote;
use crate::grade::compare::spelling::is_one_slip;
use crate::grade::compare::tokens::letter_and_digit_runs;

const NUMBERS: [&str; 13] = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve",
];

/// Real words that are one letter away from a word that we look for.
const NOT_TYPOS: &[&str] = &[
    "pick", "played", "players", "lift", "wind", "bins", "winter",
];

/// The words and numbers of a line, in lower case.
pub(crate) fn split(line: &str) -> Vec<String> {
    letter_and_digit_runs(line)
        .map(str::to_ascii_lowercase)
        .collect()
}

/// Whether a word in lower case is what a language prints in place of a value that is missing.
pub(crate) fn is_missing_value(word: &str) -> bool {
    matches!(word, "none" | "null" | "undefined")
}

/// A line's words in lower case, without numbers or missing values. That is what stays the same in
/// a prompt: `Player 1, move:` and `Player two, move:` both give `player move`.
pub(crate) fn without_numbers(line: &str) -> String {
    let mut words = split(line);
    words.retain(|word| !is_number(word) && number(word).is_none() && !is_missing_value(word));
    words.join(" ")
}

/// The value of a word in lower case, such as `2` or `two`.
pub(crate) fn number(word: &str) -> Option<usize> {
    (word.parse().ok()).or_else(|| NUMBERS.iter().position(|name| *name == word))
}

/// Why a person must mark a program that printed this line.
pub(crate) fn unreadable_line(line: &str) -> String {
    format!("its line \"{}\" could not be read", quote(line.trim()))
}

/// Whether a word starts with a digit.
pub(crate) fn is_number(word: &str) -> bool {
    word.starts_with(char::is_numeric)
}

/// One word with any number in it masked, so that `1:` is like `2:`, and `one:` is like `two:`.
pub(crate) fn mask_any_number(word: &str) -> String {
    let letters = word.trim_matches(|character: char| !character.is_alphabetic());
    match NUMBERS.contains(&&*letters.to_lowercase()) {
        true => word.replace(letters, NUMBERS[0]),
        false => mask_numbers(word),
    }
}

/// Whether the line has one of these words, in either case.
pub(crate) fn has(line: &str, wanted: &[&str]) -> bool {
    letter_and_digit_runs(line).any(|word| {
        wanted
            .iter()
            .any(|wanted| word.eq_ignore_ascii_case(wanted))
    })
}

/// Whether the line has one of these words, allowing for a typo.
pub(crate) fn has_roughly(line: &str, wanted: &[&str]) -> bool {
    letter_and_digit_runs(&line.to_ascii_lowercase())
        .any(|word| wanted.iter().any(|wanted| is_roughly(word, wanted)))
}

/// Whether `word` is `wanted`, or is a long enough word with one slip of the fingers.
pub(crate) fn is_roughly(word: &str, wanted: &str) -> bool {
    if wanted.len() < 4 || word.len().abs_diff(wanted.len()) > 1 || NOT_TYPOS.contains(&word) {
        return word == wanted;
    }
    word == wanted || is_one_slip(word, wanted)
}

/// Whether a prompt asks only for a key, as "Press Enter to start" does.
pub(crate) fn is_pause(prompt: &str) -> bool {
    let prompt = prompt.to_ascii_lowercase();
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| prompt.contains(phrase));
    let asks_for_key = says(&["any key", "enter to continue", "enter to start"])
        || (has_roughly(&prompt, &["press", "hit"])
            && has_roughly(&prompt, &["enter", "return", "key", "any"]));
    asks_for_key && !says(&["then", "and press", "and hit", " or ", "again"])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_slip_still_reads_as_the_word() {
        for typo in ["player", "plyer", "playyer", "plauer", "palyer", "playe"] {
            assert!(is_roughly(typo, "player"), "{typo}");
        }
        for other in ["played", "plyr", "", "prayers"] {
            assert!(!is_roughly(other, "player"), "{other}");
        }
    }

    #[test]
    fn a_pause_asks_for_nothing_else() {
        assert!(is_pause(
            "PRES ANY KEY TO CLEAR THE SCREEN AND BEGIN THE GAME"
        ));
        assert!(is_pause("(hit return when ready)"));
        assert!(!is_pause("Type a hole and press Enter:"));
        assert!(!is_pause("Press Enter to play again"));
    }
}
