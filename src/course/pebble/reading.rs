//! The facts in a pebble program's replies.

use super::terms::{report, result};
use crate::course::marking::{Exchange, Facts, Run, UnscriptedAnswer, words};
use crate::games::pebble::rules::Player;

const PLAYERS: [Player; 2] = [Player::X, Player::O];

/// What an empty dish can look like.
const EMPTY: &[char] = &[' ', '.', '_', '-', '·', '~'];

const FEWEST_DISHES: usize = 4;

/// A row's dishes, each `X`, `O` or a space.
type Dishes = Vec<char>;

pub(super) fn facts_of_run(run: &Run) -> Vec<Facts> {
    let mut all: Vec<Facts> = (run.steps.iter().map(|step| facts(&step.text))).collect();
    // An opening that we read otherwise may be mirrored, say, and so may every later board.
    let opening = all
        .iter()
        .zip(&run.steps)
        .find_map(|(facts, step)| Some((facts.board.as_ref()?, step)));
    let is_odd = opening.is_some_and(|(board, step)| {
        let is_start = |row: &str| row.starts_with("| X") && row.ends_with("O |");
        !board.lines().all(is_start) && !step.text.lines().any(is_handout_row)
    });
    for facts in &mut all {
        facts.is_doubtful |= is_odd;
    }
    all
}

pub(super) fn facts(text: &str) -> Facts {
    let mut board: Vec<Dishes> = Vec::new();
    let mut sentences = Vec::new();
    let (mut has_gap, mut is_handouts) = (false, true);
    for line in text.lines() {
        let Some(row) = dishes(line) else {
            sentences.extend(line.contains(char::is_alphabetic).then_some(line));
            has_gap = true;
            continue;
        };
        if has_gap && board.first().is_some_and(|first| row.len() <= first.len()) {
            board.clear();
        }
        board.push(row);
        has_gap = false;
        is_handouts &= is_handout_row(line);
    }
    let is_upside_down =
        board.len() > 1 && board.is_sorted_by(|upper, lower| upper.len() > lower.len());
    if is_upside_down {
        board.reverse();
    }
    let prose = sentences.join("\n");
    let you_win = words::has(&prose, &["you"]) && words::has(&prose, &["win", "won"]);
    let likely = words::last_named(&prose, anyone).or(you_win.then_some(0));
    Facts {
        board: (!board.is_empty())
            .then(|| board.iter().map(row_text).collect::<Vec<_>>().join("\n")),
        is_doubtful: is_upside_down || (!is_handouts && !is_plausible(&board)),
        turn: sentences.iter().rev().find_map(|line| turn(line)),
        report: sentences.iter().rev().find_map(|line| reported_move(line)),
        result: words::winner(&prose, anyone).map(|side| result(PLAYERS[side])),
        likely_result: likely.map(|side| result(PLAYERS[side])),
    }
}

/// The row again, for a program that starts the whole turn over after refusing a direction.
pub(super) fn row_again(run: &Run) -> Option<UnscriptedAnswer> {
    let [earlier @ .., now] = &run.steps[..] else {
        return None;
    };
    let mut answers = earlier.iter().rev().map(|step| &step.answer);
    let row = answers
        .find(|answer| words::is_number(answer))
        .filter(|row| now.typed.iter().all(|(line, _)| line != *row))?;
    let first_turn = earlier
        .iter()
        .find(|step| ["true", "false"].contains(&step.answer.as_str()))?;
    let asks_for_row = |step: &Exchange| {
        let neutral = |step: &Exchange| words::gist(&step.prompt().replace(['X', 'O'], ""));
        let names_row = words::has(step.prompt(), &["row"])
            && !words::has(step.prompt(), &["direction", "left", "right", "l", "r"]);
        names_row || neutral(step) == neutral(first_turn)
    };
    if words::is_number(&now.answer) || !asks_for_row(now) || asks_for_row(earlier.last()?) {
        return None;
    }
    let after = facts(&now.text);
    let latest = |fact: fn(Facts) -> Option<String>| {
        (earlier.iter().rev()).find_map(|step| fact(facts(&step.text)))
    };
    let is_same_turn = (after.board.is_none() || after.board == latest(|facts| facts.board))
        && (after.turn.is_none() || after.turn == latest(|facts| facts.turn));
    is_same_turn.then(|| UnscriptedAnswer {
        answer: row.clone(),
        is_open_point: ["L", "R"].contains(&now.answer.as_str()),
    })
}

pub(super) fn is_handout_row(line: &str) -> bool {
    let cells = line
        .trim_end()
        .strip_prefix('|')
        .unwrap_or_default()
        .as_bytes();
    let is_cell = |cell: &[u8]| matches!(cell, [b' ', b' ' | b'X' | b'O', b' ', b'|']);
    !cells.is_empty() && cells.chunks(4).all(is_cell)
}

fn row_text(row: &Dishes) -> String {
    let cells = row.iter().flat_map(|&dish| [' ', dish, ' ', '|']);
    std::iter::once('|').chain(cells).collect()
}

fn is_plausible(board: &[Dishes]) -> bool {
    let has_one = |row: &Dishes, pebble| row.iter().filter(|&&dish| dish == pebble).count() == 1;
    (board.iter().zip(6..))
        .all(|(row, length)| row.len() == length && has_one(row, 'X') && has_one(row, 'O'))
}

fn dishes(line: &str) -> Option<Dishes> {
    const WALLS: [char; 5] = ['|', '│', '[', '(', ','];
    if !line.contains(['X', 'O', 'x', 'o']) {
        return None;
    }
    // Beside a capital O, a small one is an empty dish.
    let line = &line.replace('o', if line.contains('O') { "." } else { "o" });
    let row = match line.matches(WALLS).count() >= FEWEST_DISHES {
        true => walled_dishes(line)?,
        false => bare_dishes(line)?,
    };
    (row.len() >= FEWEST_DISHES && row.iter().any(|&dish| dish != ' ')).then_some(row)
}

/// Reads `| X |   | O |`, `[X][ ][O]` or `['X', ' ', 'O']`, after any label.
fn walled_dishes(line: &str) -> Option<Dishes> {
    let mut line = line.replace('│', "|");
    if !line.contains('|') {
        line = line.replace(['\'', '"'], "");
        for wall in ["] [", "][", ") (", ")(", "[", "]", "(", ")", ","] {
            line = line.replace(wall, "|");
        }
    }
    let cells: Vec<&str> = line.split('|').collect();
    let [first, inner @ .., last] = &cells[..] else {
        return None;
    };
    // Dishes that are only joined by walls leave none at the ends.
    let is_open_ended = dish(first).is_some() && dish(last).is_some() && first.len() == last.len();
    let is_dish = |end: &&&str| {
        !end.is_empty() && (is_open_ended || dish(end).is_some_and(|dish| dish != ' '))
    };
    let cells = [first]
        .into_iter()
        .filter(is_dish)
        .chain(inner)
        .chain([last].into_iter().filter(is_dish));
    cells
        .filter(|cell| !cell.is_empty())
        .map(|cell| dish(cell))
        .collect()
}

/// Reads `X . . . . O` or `Row 1: X____O`.
fn bare_dishes(line: &str) -> Option<Dishes> {
    let label =
        line.rfind(|character: char| character.is_ascii_digit() || ":>?".contains(character));
    let line = label.map_or(line, |end| {
        line[end + 1..]
            .strip_prefix(['.', ')'])
            .unwrap_or(&line[end + 1..])
    });
    let marks = line
        .chars()
        .filter(|mark| !mark.is_whitespace() && !"[]|".contains(*mark));
    let row: Dishes = marks
        .map(|mark| dish(mark.encode_utf8(&mut [0; 4])))
        .collect::<Option<_>>()?;
    // With one pebble it is more likely a heading, such as `--- X ---`.
    (row.contains(&'X') && row.contains(&'O')).then_some(row)
}

fn dish(cell: &str) -> Option<char> {
    match cell.trim_matches(EMPTY) {
        "" => Some(' '),
        "X" | "x" => Some('X'),
        "O" | "o" => Some('O'),
        _ => None,
    }
}

/// The players that a sentence names by letter or by number.
fn people(sentence: &str) -> Vec<usize> {
    let letters = sentence.split(|character: char| !character.is_alphanumeric());
    let named = letters.filter_map(|word| ["X", "O"].iter().position(|name| *name == word));
    named.chain(words::numbered_players(sentence)).collect()
}

fn anyone(sentence: &str) -> Vec<usize> {
    let mut named = people(sentence);
    named.extend(words::has(sentence, &["ai", "computer"]).then_some(1));
    named
}

fn turn(line: &str) -> Option<String> {
    let side = words::player_to_move(line, people)?;
    let words = words::split(line);
    let is_heading = ["x", "o", "player"].contains(&words.first()?.as_str())
        || words::has(line, &["turn", "next", "current"]);
    is_heading.then(|| PLAYERS[side].to_string())
}

/// Reads `Moved left on row 2.` or `The computer moves row 2 left`.
fn reported_move(line: &str) -> Option<String> {
    let words = words::split(line);
    let says = |wanted| words.iter().any(|word| words::is_roughly(word, wanted));
    let direction = match (says("left"), says("right")) {
        (true, false) => "left",
        (false, true) => "right",
        _ => return None,
    };
    let mut pairs = words.windows(2);
    let row = pairs.find(|pair| pair[0] == "row" && words::is_number(&pair[1]))?;
    let is_about_x = people(line).contains(&0) || words::has(line, &["you", "your"]);
    (!is_about_x).then(|| report(direction, &row[1]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_are_read_in_many_layouts() {
        let layouts = [
            "|   | X |   |   | O |   |",
            "1: | |X| | |O| |",
            "  | X |   |   | O |  ",
            "[ ][X][ ][ ][O][ ]",
            "( ) (x) ( ) ( ) (o) ( )",
            "[' ', 'X', ' ', ' ', 'O', ' ']",
            "Row 1:  . X . . O .",
            "1. _X__O_",
            "o X o o O o",
            "Row: Direction (L/R): |   | X |   |   | O |   |",
        ];
        for layout in layouts {
            assert_eq!(dishes(layout), Some(" X  O ".chars().collect()), "{layout}");
        }
    }

    #[test]
    fn headings_and_borders_are_not_rows() {
        for line in [
            "** X **",
            "--- O ---",
            "|---|---|---|---|---|",
            "X hops O, so, O, goes, home",
        ] {
            assert_eq!(dishes(line), None, "{line}");
        }
    }
}
