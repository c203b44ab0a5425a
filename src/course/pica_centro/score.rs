//! Reading the picas and centros from a table or a sentence.

use crate::course::marking::words;
use crate::games::pica_centro::rules::{DIGITS, Number};

/// The indexes of the two counts, wherever they are kept as a pair.
pub(super) const PICAS: usize = 0;
pub(super) const CENTROS: usize = 1;

/// What separates the cells of a table.
const WALLS: [char; 3] = ['|', '│', '║'];

/// Words that come between a label and its count, or stand in for a table's walls.
const FILLERS: [&str; 3] = ["count", "s", "i"];

/// What a reply may say of the picas, or of the centros.
#[derive(Clone, Debug, Default)]
pub(super) struct ShownCount {
    /// Every number that could be meant.
    pub values: Vec<usize>,
    /// Whether the layout can mean nothing else. With no value, that is an empty cell.
    pub is_sure: bool,
    /// The line that has it, or names it.
    pub line: String,
}

impl ShownCount {
    /// Whether anything was found, if only an empty cell.
    pub(super) fn is_read(&self) -> bool {
        self.is_sure || !self.values.is_empty()
    }

    fn add(&mut self, value: usize, is_sure: bool) {
        if !self.values.contains(&value) {
            self.values.push(value);
        }
        self.is_sure |= is_sure;
    }
}

/// The picas and the centros that follow this guess.
pub(super) fn read(text: &str, guess: Number) -> [ShownCount; 2] {
    let mut counts = <[ShownCount; 2]>::default();
    let lines: Vec<&str> = text
        .lines()
        .filter(|line| line.contains(char::is_alphanumeric))
        .collect();
    for (at, line) in lines.iter().enumerate() {
        let words = plain_words(line);
        let labels: Vec<usize> = words.iter().filter_map(|word| label(word)).collect();
        for &kind in &labels {
            if !counts[kind].is_read() {
                counts[kind].line = line.to_string();
            }
        }
        if !labels.is_empty() {
            in_sentence(&without_guess(words, guess).0, &mut counts);
        }
        if !labels.is_empty() && !line.contains(char::is_numeric) {
            in_table(line, &lines[at + 1..], guess, &mut counts);
        }
    }
    counts
}

/// Whether the text has a number's digits in order, however they are written.
pub(super) fn shows(text: &str, number: Number) -> bool {
    without_guess(words::split(text), number).1
}

/// Its words in lower case, with `is` for `=` and `:`.
fn plain_words(line: &str) -> Vec<String> {
    let mut words = words::split(&line.replace(['=', ':'], " is "));
    words.retain(|word| !FILLERS.contains(&word.as_str()));
    words
}

/// Which count a word names, in full or by its first letter: [`PICAS`] or [`CENTROS`].
fn label(word: &str) -> Option<usize> {
    let is = |name: &str| word == &name[..1] || words::is_roughly(word, name);
    ["pica", "centro"].into_iter().position(is)
}

/// The count that a word gives, such as `2`, `two` or `no`.
fn count(word: &str) -> Option<usize> {
    words::number(word).or((word == "no").then_some(0))
}

/// The words without the guess's digits, and whether those were there.
fn without_guess(mut words: Vec<String>, guess: Number) -> (Vec<String>, bool) {
    let joined: String = guess.iter().map(u8::to_string).collect();
    let is_guess = |three: &[String]| {
        three
            .iter()
            .map(|word| words::number(word))
            .eq(guess.map(|digit| Some(digit.into())))
    };
    let whole = words
        .iter()
        .position(|word| *word == joined)
        .map(|at| at..at + 1);
    let place = whole.or_else(|| {
        words
            .windows(DIGITS)
            .position(is_guess)
            .map(|at| at..at + DIGITS)
    });
    let found = place.map(|place| words.drain(place).count()).is_some();
    (words, found)
}

/// Reads `PICA = 1, CENTRO = 0`, `1 pica and no centros` or `1P 0C`.
fn in_sentence(words: &[String], counts: &mut [ShownCount; 2]) {
    let labelled = words
        .iter()
        .enumerate()
        .filter_map(|(at, word)| Some((at, label(word)?)));
    let labelled: Vec<(usize, usize)> = labelled.collect();
    let stated = |at: usize| match &words[at + 1..] {
        [verb, number, ..] if verb == "is" || verb == "are" => count(number),
        _ => None,
    };
    let after = |at: usize| count(words.get(at + 1)?);
    let before = |at: usize| {
        words[..at]
            .iter()
            .rev()
            .take_while(|word| label(word).is_none())
            .find_map(|word| count(word))
    };
    // A form counts only if it gives a number for every label in the line.
    let mut try_form = |form: &dyn Fn(usize) -> Option<usize>, is_sure: bool| {
        let values: Option<Vec<usize>> = labelled.iter().map(|&(at, _)| form(at)).collect();
        for (&(_, kind), &value) in labelled.iter().zip(values.iter().flatten()) {
            counts[kind].add(value, is_sure);
        }
        values.is_some()
    };
    // "Picas is 1" can mean nothing else, but a bare number may belong to the label on either side.
    if !try_form(&stated, true) {
        try_form(&after, false);
        try_form(&before, false);
    }
}

/// Reads this guess's row from below a heading. A table may keep the earlier guesses at either end.
fn in_table(heading: &str, below: &[&str], guess: Number, counts: &mut [ShownCount; 2]) {
    let is_walled = heading.contains(WALLS);
    let is_row = |line: &&&str| match is_walled {
        true => line.split(WALLS).count() == heading.split(WALLS).count(),
        false => plain_words(line).iter().all(|word| words::is_number(word)),
    };
    let rows: Vec<&str> = below.iter().take_while(is_row).copied().collect();
    let own = rows.iter().rfind(|row| match is_walled {
        true => row.split(WALLS).any(|cell| shows(cell, guess)),
        false => shows(row, guess),
    });
    let Some(row) = own.or(rows.last()) else {
        return;
    };
    match is_walled {
        true => in_walled_row(heading, row, own.is_some() || rows.len() == 1, counts),
        false => in_bare_row(heading, row, guess, counts),
    }
}

/// The counts that a text names, in order.
fn labels(text: &str) -> Vec<usize> {
    plain_words(text)
        .iter()
        .filter_map(|word| label(word))
        .collect()
}

/// Reads each cell that is under a label. `is_sure` says that this is surely the guess's row.
fn in_walled_row(heading: &str, row: &str, is_sure: bool, counts: &mut [ShownCount; 2]) {
    for (name, cell) in heading.split(WALLS).zip(row.split(WALLS)) {
        let [kind] = labels(name)[..] else {
            continue;
        };
        let (count, cell) = (&mut counts[kind], cell.trim());
        count.line = row.to_owned();
        match words::number(&cell.to_lowercase()) {
            Some(value) => count.add(value, is_sure),
            None => count.is_sure |= is_sure && cell.is_empty(),
        }
    }
}

/// Reads a row of numbers with no walls, whose columns cannot be matched with the heading's. The
/// counts are taken to be side by side, at the end of the row or just before a guess that ends it.
fn in_bare_row(heading: &str, row: &str, guess: Number, counts: &mut [ShownCount; 2]) {
    let cells = plain_words(row);
    let numbers = Vec::from_iter(cells.iter().filter_map(|word| words::number(word)));
    let ends_with_count = plain_words(heading)
        .last()
        .is_some_and(|last| label(last).is_some());
    let end = if ends_with_count {
        Some(numbers.len())
    } else {
        // The guess is one number in `632`, and three in `6 3 2`.
        let is_joined = cells.last().is_some_and(|last| last.len() == DIGITS);
        let guess_start = numbers
            .len()
            .checked_sub(if is_joined { 1 } else { DIGITS });
        guess_start.filter(|&start| shows(&cells[start..].join(" "), guess))
    };
    let kinds = labels(heading);
    let values = end.and_then(|end| numbers.get(end.checked_sub(kinds.len())?..end));
    for (&kind, &value) in kinds.iter().zip(values.unwrap_or_default()) {
        counts[kind].add(value, false);
        counts[kind].line = row.to_owned();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_are_read_in_many_layouts() {
        let layouts = [
            "| YOUR GUESS | PICA | CENTRO |\n+--+\n|   6 3 2    |  2   |   1    |\nGUESS #04",
            "Centros Picas Guess\n1 2 632",
            "#  Guess  Pica  Centro\n1  786  1  0\n2  632  2  1",
            "Guess Pica Centro\n632 2 1\n786 1 0",
            "You guessed 6 3 2 PICA = 2, CENTRO = 1",
            "| Guess  | 632 |\n| Centro | 1 |\n| Pica   | 2 |",
            "2 picas and 1 centro. 7 guesses left",
            "│ Guess │ Pica │ Centro │ Left │\n│ 6-3-2 │ 2 │ 1 │ 7 │",
            "I GUESS I PICA I CENTRO I\nI 6 3 2 I 2 I 1 I",
            "Number of picas is 2\nNumber of centros is 1",
            "That is two pica(s) and one centro(s).\nPick 1st digit:",
            "6 3 2: 2P 1C",
        ];
        for layout in layouts {
            assert_eq!(
                read(layout, [6, 3, 2]).map(|count| count.values),
                [[2], [1]],
                "{layout}"
            );
        }
    }

    #[test]
    fn a_table_with_a_column_that_we_do_not_know_is_not_read() {
        let counts = read("Guess Pica Centro Left\n6 3 2  2  1  7", [6, 3, 2]);
        assert!(!counts.iter().any(ShownCount::is_read));
    }

    #[test]
    fn talk_about_centros_leaves_the_real_count_among_the_possible_ones() {
        let [_, centros] = read("Picas: 2, Centros: 1\nYou need three centros", [6, 3, 2]);
        assert_eq!(centros.values, [1, 3]);
    }
}
