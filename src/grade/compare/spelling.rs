//! Reading a program's words in spite of its typing mistakes.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::numbers::is_currency;
use super::tokens::{TokenKind, tokens};

/// A word is compared with no more than this many others, so that a flood of output stays quick.
const MOST_CANDIDATES: usize = 500;

/// Whether two words differ by one slip: a letter added, dropped or changed, or two swapped.
pub(crate) fn is_one_slip(word: &str, meant: &str) -> bool {
    // One slip cannot change both ends of a word of three letters, which is much quicker to see.
    let [own, right] = [word, meant].map(|text| (text.chars().next(), text.chars().next_back()));
    let may_be = own.0 == right.0 || own.1 == right.1 || meant.chars().nth(2).is_none();
    may_be && strsim::osa_distance(word, meant) == 1
}

/// The words, numbers and currency marks of the expected output, in lower case. It corrects a
/// program's typing mistakes to those words.
#[derive(Default)]
pub(crate) struct Dictionary {
    known: HashSet<String>,
    /// The words that a misspelling may be corrected to.
    correctable: BTreeSet<String>,
    /// Each two neighbouring tokens run together, and how they are really written: `yourname` gives
    /// `your name`.
    neighbours: HashMap<String, String>,
    currencies: HashSet<char>,
}

impl Dictionary {
    /// Adds a text's words. `forgives` says whether a slip in a word is still that word.
    pub(crate) fn learn(&mut self, text: &str, mut forgives: impl FnMut(&str) -> bool) {
        let text = text.to_lowercase();
        (self.currencies).extend(text.chars().filter(|mark| is_currency(*mark)));
        let (mut previous, mut between) = ("", String::new());
        for (kind, token) in tokens(&text) {
            between += token;
            if kind == TokenKind::Other {
                continue;
            }
            if kind == TokenKind::Word && !self.correctable.contains(token) && forgives(token) {
                self.correctable.insert(token.to_owned());
            }
            self.known.insert(token.to_owned());
            let comma = if kind == TokenKind::Number { "," } else { "" };
            let written = std::mem::replace(&mut between, token.to_owned());
            if !previous.is_empty() {
                (self.neighbours).insert(format!("{previous}{comma}{token}"), written);
            }
            previous = token;
        }
    }

    pub(crate) fn knows(&self, word: &str) -> bool {
        self.known.contains(word)
    }

    /// Whether the texts have a currency, and this is the mark of another.
    pub(crate) fn is_foreign_currency(&self, mark: &str) -> bool {
        let is_foreign = |mark: char| is_currency(mark) && !self.currencies.contains(&mark);
        !self.currencies.is_empty() && mark.starts_with(is_foreign)
    }

    /// The text with each slip mended, and each missing or stray space put right. If `game over` is
    /// known, both `gameover` and `ga me over` become that.
    pub(crate) fn correct(&self, text: &str) -> String {
        let all: Vec<(TokenKind, &str)> = tokens(text).collect();
        let (mut corrected, mut rest) = (String::new(), &all[..]);
        while let [(kind, token), later @ ..] = rest {
            rest = later;
            if let (TokenKind::Word, [(_, " " | "-"), (TokenKind::Word, second), later @ ..]) =
                (kind, later)
            {
                let whole = format!("{token}{second}").to_lowercase();
                if self.knows(&whole) && !self.neighbours.contains_key(&whole) {
                    (corrected, rest) = (corrected + &whole, later);
                    continue;
                }
            }
            corrected += self.correction(*kind, token).as_deref().unwrap_or(token);
            // Without its space, the sign in `Total -5` reads as a hyphen.
            if let (TokenKind::Word, [(_, "-"), (TokenKind::Number, digits), ..]) = (kind, later)
                && self.knows(&format!("-{digits}"))
            {
                corrected.push(' ');
            }
        }
        corrected
    }

    /// The correction for a token, if it is unknown and there is one.
    fn correction(&self, kind: TokenKind, token: &str) -> Option<String> {
        let token = Some(token.to_lowercase()).filter(|token| !self.knows(token))?;
        match kind {
            // The list `101, 103` without its space reads as one number.
            TokenKind::Number => {
                let first_two = Vec::from_iter(token.split(',').take(2)).join(",");
                (self.neighbours.contains_key(&first_two)).then(|| token.replace(',', ", "))
            }
            TokenKind::Word => self.neighbours.get(&token).cloned().or_else(|| {
                let mut candidates = self.correctable.iter().take(MOST_CANDIDATES);
                candidates.find(|word| is_one_slip(&token, word)).cloned()
            }),
            TokenKind::Other => None,
        }
    }
}
