//! Reading the picas and centros from a table or a sentence.

use super::terms::score_text;
use crate::course::marking::{Facts, words};
use crate::games::pica_centro::rules::{DIGITS, Number};

const WALLS: [char; 3] = ['|', '│', '║'];

/// Words that come between a label and its count, or stand in for a table's walls.
const FILLERS: [&str; 5] = ["is", "are", "count", "s", "i"];

#[derive(Clone, Copy, PartialEq)]
enum Label {
    Guess,
    Pica,
    Centro,
}

/// The score that follows this guess, as the `board` of otherwise empty facts.
pub(super) fn read(text: &str, guess: Number) -> Facts {
    let walled = in_walled_table(text, guess);
    let loose = || {
        let mut lines: Vec<Vec<String>> = text.lines().map(words::split).collect();
        for words in &mut lines {
            words.retain(|word| !FILLERS.contains(&word.as_str()));
        }
        lines.retain(|words| !words.is_empty());
        let [picas, centros] = in_table(&lines, guess).or_else(|| labelled(&lines, text))?;
        Some(score_text(picas, centros))
    };
    Facts {
        is_doubtful: walled.is_none(),
        board: walled.or_else(loose),
        ..Facts::default()
    }
}

/// The score in a table with walls between its columns, which cannot be misread.
fn in_walled_table(text: &str, guess: Number) -> Option<String> {
    let walled = text.lines().filter(|line| line.contains(WALLS));
    let table: Vec<Vec<&str>> = walled.map(|line| line.split(WALLS).collect()).collect();
    let columns = |row: &[&str]| {
        let names = |cell: &str| -> Vec<Label> {
            words::split(cell)
                .iter()
                .filter_map(|word| label(word))
                .collect()
        };
        let column = |wanted| {
            row.iter()
                .position(|cell| names(cell) == [wanted] && !cell.contains(char::is_numeric))
        };
        Some([column(Label::Pica)?, column(Label::Centro)?])
    };
    let (at, [picas, centros]) =
        (table.iter().enumerate().rev()).find_map(|(at, row)| Some((at, columns(row)?)))?;
    let score = |row: &Vec<&str>| {
        let count = |column: usize| row.get(column)?.trim().parse::<i32>().ok();
        Some(score_text(count(picas)?, count(centros)?)).filter(|_| row.len() == table[at].len())
    };
    let rows: Vec<_> = table[at + 1..]
        .iter()
        .filter(|row| score(row).is_some())
        .collect();
    let is_guess = |cell: &&str| {
        cell.bytes()
            .filter(u8::is_ascii_digit)
            .map(|digit| digit - b'0')
            .eq(guess)
    };
    match rows[..] {
        [only] => score(only),
        _ => score(rows.iter().rfind(|row| row.iter().any(is_guess))?),
    }
}

fn label(word: &str) -> Option<Label> {
    let is = |wanted| words::is_roughly(word, wanted);
    match word {
        _ if is("pica") || word == "p" => Some(Label::Pica),
        _ if is("centro") || word == "c" => Some(Label::Centro),
        _ if is("guess") || word == "number" => Some(Label::Guess),
        _ => None,
    }
}

/// The picas and centros in the row for this guess, under a heading that names both.
fn in_table(lines: &[Vec<String>], guess: Number) -> Option<[usize; 2]> {
    let labels =
        |line: &[String]| -> Vec<Label> { line.iter().filter_map(|word| label(word)).collect() };
    let is_heading = |line: &Vec<String>| {
        let labels = labels(line);
        labels.contains(&Label::Pica)
            && labels.contains(&Label::Centro)
            && !line.iter().any(|word| words::is_number(word))
    };
    let heading = lines.iter().rposition(is_heading)?;
    let columns = labels(&lines[heading]);
    let is_row = |line: &&Vec<String>| line.iter().all(|word| words::is_number(word));
    let rows: Vec<&Vec<String>> = lines[heading + 1..].iter().take_while(is_row).collect();
    // A table that keeps the earlier guesses may add the new one at either end.
    let digits: String = guess.iter().map(u8::to_string).collect();
    let counts = |row: &[String]| match columns.last()? {
        Label::Guess => row
            .split_first_chunk::<2>()
            .map(|(counts, rest)| (counts.clone(), rest.concat())),
        _ => row
            .split_last_chunk::<2>()
            .map(|(rest, counts)| (counts.clone(), rest.concat())),
    };
    let rows: Vec<_> = rows.into_iter().filter_map(|row| counts(row)).collect();
    let own = rows.iter().rfind(|(_, rest)| rest.ends_with(&digits));
    let guess_width = if columns.contains(&Label::Guess) {
        DIGITS
    } else {
        0
    };
    let ([first, second], _) = own.or(rows.last().filter(|(_, rest)| rest.len() == guess_width))?;
    let (first, second) = (first.parse().ok()?, second.parse().ok()?);
    match columns.iter().find(|&&label| label != Label::Guess)? {
        Label::Pica => Some([first, second]),
        _ => Some([second, first]),
    }
}

/// Reads `PICA = 1, CENTRO = 0`, `1 pica and no centros`, or the same on two lines.
fn labelled(lines: &[Vec<String>], text: &str) -> Option<[usize; 2]> {
    let count = |word: &String| match word.as_str() {
        "no" | "zero" => Some(0),
        "one" => Some(1),
        "two" => Some(2),
        "three" => Some(3),
        _ => word.parse().ok(),
    };

    let beside = |wanted: Label, [name, number]: [usize; 2]| {
        let pairs = lines.iter().flat_map(|words| words.windows(2));
        pairs
            .rev()
            .find_map(|pair| count(&pair[number]).filter(|_| label(&pair[name]) == Some(wanted)))
    };
    let both = |order| Some([beside(Label::Pica, order)?, beside(Label::Centro, order)?]);
    let (after, before) = (both([0, 1]), both([1, 0]));
    let lower = text.to_lowercase();
    let counts_first = ["pica,", "picas,", "centro,", "centros,"]
        .iter()
        .any(|end| lower.contains(end));
    if counts_first {
        before.or(after)
    } else {
        after.or(before)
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
            "2 picas, 1 centro, 7 guesses left",
            "│ Guess │ Pica │ Centro │ Left │\n│ 6-3-2 │ 2 │ 1 │ 7 │",
            "I GUESS I PICA I CENTRO I\nI 6 3 2 I 2 I 1 I",
            "Number of picas is 2\nNumber of centros is 1",
            "That is two pica(s) and one centro(s).\nPick 1st digit:",
        ];
        for layout in layouts {
            let board = read(layout, [6, 3, 2]).board;
            assert_eq!(board.as_deref(), Some("pica 2, centro 1"), "{layout}");
        }
    }

    #[test]
    fn a_table_with_a_column_that_we_do_not_know_is_not_read() {
        let table = "Guess Pica Centro Left\n6 3 2  2  1  7";
        assert_eq!(read(table, [6, 3, 2]).board, None);
    }
}
