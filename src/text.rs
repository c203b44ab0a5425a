//! Small helpers for messages: making other people's text safe to print, writing a command line,
//! and suggesting the name that was meant.

/// `text` with each character that a terminal would obey replaced by a visible one.
/// Newlines and tabs stay.
pub(crate) fn printable(text: &str) -> String {
    text.chars().map(visible).collect()
}

fn visible(character: char) -> char {
    const CONTROL_PICTURES: u32 = 0x2400;
    match character {
        '\n' | '\t' => character,
        '\0'..='\x1F' => char::from_u32(CONTROL_PICTURES + character as u32).unwrap_or('?'),
        // Delete, the 8-bit controls, and the marks that reverse the direction of writing.
        '\x7F'..='\u{9F}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => '\u{FFFD}',
        _ => character,
    }
}

/// The words as a shell command line, quoted only where they need it.
pub(crate) fn shell_line(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let quote = |word: &str| {
        let word = printable(word);
        shlex::try_quote(&word).map_or_else(|_| word.clone(), String::from)
    };
    let quoted: Vec<String> = words.into_iter().map(|word| quote(word.as_ref())).collect();
    quoted.join(" ")
}

/// A flag before each of some values: `--case a --case b`.
pub(crate) fn flag_words(
    flag: &str,
    values: impl IntoIterator<Item = impl ToString>,
) -> Vec<String> {
    let pair = |value| [flag.to_owned(), ToString::to_string(&value)];
    values.into_iter().flat_map(pair).collect()
}

/// The name to suggest for a word that was not understood, if any is near enough: one that starts
/// with the word, or else one that differs from it by no more than a slip in every three letters.
pub(crate) fn closest<'a>(typed: &str, names: &[&'a str]) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let slips = |name: &str| match typed.len() > 1 && name.starts_with(&typed) {
        true => 0,
        false => strsim::osa_distance(&typed, name),
    };
    let near = (names.iter()).filter(|name| slips(name) <= name.len() / 3);
    near.min_by_key(|name| slips(name)).copied()
}
