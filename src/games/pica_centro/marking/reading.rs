//! The facts in a Pica Centro program's replies.

use super::{DEFEAT, VICTORY, score_text};
use crate::games::marking::{Facts, Run, words};
use crate::games::pica_centro::rules::{self, DIGITS, Number, Scoring};
use crate::games::pica_centro::table_text;

const SURE: [(&str, &[&str]); 2] = [
    (
        VICTORY,
        &[
            "you win",
            "you won",
            "you have won",
            "guesser wins",
            "congratulations",
        ],
    ),
    (
        DEFEAT,
        &[
            "you lose",
            "you lost",
            "selector wins",
            "out of guesses",
            "no more guesses",
        ],
    ),
];

const LIKELY: [(&str, &[&str]); 2] = [
    (
        VICTORY,
        &[
            "got it",
            "guessed it",
            "found it",
            "cracked",
            "well done",
            "winner",
            "correct",
        ],
    ),
    (
        DEFEAT,
        &[
            "game over",
            "sorry",
            "better luck",
            "ran out",
            "failed",
            "no guesses",
        ],
    ),
];

#[derive(Clone, Copy, PartialEq)]
enum Label {
    Guess,
    Pica,
    Centro,
}

pub(super) fn facts(runs: &[Run]) -> Vec<Vec<Facts>> {
    let mut all = Vec::new();
    let (mut read, mut right) = (0, 0);
    for run in runs {
        let mut digits = Vec::new();
        let mut steps = Vec::new();
        for step in &run.steps {
            let digit = rules::read_digit(&step.answer);
            digits.extend(digit);
            let (&[secret, .., guess], [], Ok(_)) =
                (digits.as_chunks().0, digits.as_chunks::<DIGITS>().1, digit)
            else {
                steps.push(Facts::default());
                continue;
            };
            let facts = after_guess(&step.reply.text, guess);
            let picas = rules::count_picas(secret, guess, Scoring::PerDigit);
            read += usize::from(facts.board.is_some());
            right += usize::from(
                facts.board == Some(score_text(picas, rules::count_centros(secret, guess))),
            );
            steps.push(facts);
        }
        all.push(steps);
    }
    // A misread layout would be wrong far more often than this.
    if right * 3 >= read * 2 {
        all.iter_mut()
            .flatten()
            .for_each(|facts| facts.is_doubtful = false);
    }
    all
}

/// Whether the program is waiting, in any words, for the key that hides the secret.
pub(super) fn is_pause_after_secret(run: &Run) -> bool {
    let step = run.last();
    (run.steps.len(), step.asides) == (DIGITS + 1, 0)
        && words::has(
            step.prompt(),
            &["clear", "begin", "start", "ready", "continue", "hide"],
        )
        && !words::has_roughly(step.prompt(), &["digit", "first"])
}

fn after_guess(text: &str, guess: Number) -> Facts {
    let lines: Vec<Vec<String>> = text
        .lines()
        .map(words::split)
        .filter(|words| !words.is_empty())
        .collect();
    let own_layout = || in_table(&lines, guess).or_else(|| labelled(text));
    let own_layout = || own_layout().map(|[picas, centros]| score_text(picas, centros));
    let in_handouts_table = in_handouts_table(text);
    let prose = lines
        .iter()
        .map(|words| words.join(" "))
        .collect::<Vec<_>>()
        .join(" \n ");
    let prose = format!(" {prose} ");
    let said = |(_, phrases): &&(&str, &[&str])| {
        phrases
            .iter()
            .any(|phrase| prose.contains(&format!(" {phrase} ")))
    };
    let is_sure = |entry: &&(&str, &[&str])| {
        said(entry)
            || lines
                .iter()
                .flatten()
                .any(|word| words::is_roughly(word, entry.0))
    };
    let sure: Vec<_> = SURE.iter().filter(is_sure).collect();
    Facts {
        is_doubtful: in_handouts_table.is_none(),
        board: in_handouts_table.or_else(own_layout),
        result: match sure[..] {
            [] => None,
            [(result, _)] => Some((*result).to_owned()),
            _ => Some("both victory and defeat".to_owned()),
        },
        likely_result: LIKELY
            .iter()
            .find(said)
            .map(|(result, _)| (*result).to_owned()),
        ..Facts::default()
    }
}

/// The score in a table of one row under the handout's own heading, which cannot be misread.
fn in_handouts_table(text: &str) -> Option<String> {
    let ours = table_text([0; DIGITS], 0, 0);
    let (_, below) = text.split_once(ours.lines().nth(1)?)?;
    let rows: Vec<&str> = below.lines().filter(|line| line.starts_with('|')).collect();
    let cells: Vec<&str> = rows.iter().flat_map(|row| row.split('|')).collect();
    let [_, _, picas, centros, _] = cells[..] else {
        return None;
    };
    let count = |cell: &str| cell.trim().parse::<i32>().ok();
    Some(score_text(count(picas)?, count(centros)?))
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
fn labelled(text: &str) -> Option<[usize; 2]> {
    let count = |word: &String| match word.as_str() {
        "no" | "zero" => Some(0),
        "one" => Some(1),
        "two" => Some(2),
        "three" => Some(3),
        _ => word.parse().ok(),
    };
    let lines: Vec<Vec<String>> = text
        .lines()
        .map(|line| words::split(&line.replace("(s)", "")))
        .collect();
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
            "That is two pica(s) and one centro(s).\nPick 1st digit:",
        ];
        for layout in layouts {
            let board = after_guess(layout, [6, 3, 2]).board;
            assert_eq!(board.as_deref(), Some("pica 2, centro 1"), "{layout}");
        }
    }

    #[test]
    fn a_table_with_a_column_that_we_do_not_know_is_not_read() {
        let table = "Guess Pica Centro Left\n6 3 2  2  1  7";
        assert_eq!(after_guess(table, [6, 3, 2]).board, None);
    }
}
