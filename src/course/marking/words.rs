//! Reading students' sentences, which have their own wording and the odd typo.

/// Real words that are one letter away from a word that we look for.
const NOT_TYPOS: &[&str] = &["pick", "played", "players", "lift", "wind", "bins"];

const WINNING: &[&str] = &[
    "wins",
    "winner",
    "victory",
    "victorious",
    "champion",
    "beats",
    "defeats",
    "congratulations",
];

/// Words that show a sentence to be about something other than whose turn it is.
const NEWS: &[&str] = &[
    "store", "stores", "score", "scored", "scores", "has", "moved", "sowed", "sent", "home",
    "hopped", "hops", "wins", "won", "lost", "loses", "skips", "passes", "ended", "ends", "over",
    "blocked", "blocks", "blocking", "way", "there", "cannot", "can",
];

/// The words and numbers of a line. `P1:` is `P` and `1`.
fn pieces(line: &str) -> impl Iterator<Item = &str> {
    let mut rest = line;
    std::iter::from_fn(move || {
        rest = &rest[rest.find(char::is_alphanumeric)?..];
        let is_numeric = is_number(rest);
        let ends = |next: char| !next.is_alphanumeric() || next.is_numeric() != is_numeric;
        let piece;
        (piece, rest) = rest.split_at(rest.find(ends).unwrap_or(rest.len()));
        Some(piece)
    })
}

/// The words and numbers of a line, in lower case.
pub(crate) fn split(line: &str) -> Vec<String> {
    pieces(line).map(str::to_ascii_lowercase).collect()
}

/// A line's words without its numbers, which is what stays the same in a prompt.
pub(crate) fn gist(line: &str) -> String {
    let words: Vec<&str> = pieces(line).filter(|word| !is_number(word)).collect();
    words.join(" ").to_ascii_lowercase()
}

pub(crate) fn is_number(word: &str) -> bool {
    word.starts_with(char::is_numeric)
}

/// The line with each run of digits as one `0`.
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

/// Whether the line has one of these words, in either case.
pub(crate) fn has(line: &str, wanted: &[&str]) -> bool {
    pieces(line).any(|word| {
        wanted
            .iter()
            .any(|wanted| word.eq_ignore_ascii_case(wanted))
    })
}

/// Whether the line has one of these words, allowing for a typo.
pub(crate) fn has_roughly(line: &str, wanted: &[&str]) -> bool {
    pieces(&line.to_ascii_lowercase())
        .any(|word| wanted.iter().any(|wanted| is_roughly(word, wanted)))
}

/// Whether `word` is `wanted`, or is a long enough word with one slip of the fingers.
pub(crate) fn is_roughly(word: &str, wanted: &str) -> bool {
    if wanted.len() < 4 || word.len().abs_diff(wanted.len()) > 1 || NOT_TYPOS.contains(&word) {
        return word == wanted;
    }
    strsim::osa_distance(word, wanted) <= 1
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

/// Finds the players that a sentence names, as 0 and 1.
pub(crate) type Names = fn(&str) -> Vec<usize>;

/// The players in "Player 1", "player two" or "P2".
pub(crate) fn numbered_players(sentence: &str) -> Vec<usize> {
    let sentence = sentence.to_ascii_lowercase();
    let words: Vec<&str> = pieces(&sentence).collect();
    let player = |pair: &[&str]| match pair[1] {
        _ if pair[0] != "p" && !is_roughly(pair[0], "player") => None,
        "1" | "one" => Some(0),
        "2" | "two" => Some(1),
        _ => None,
    };
    words.windows(2).filter_map(player).collect()
}

fn only_player(sentence: &str, names: Names) -> Option<usize> {
    let named = names(sentence);
    (named.first().copied()).filter(|first| named.iter().all(|other| other == first))
}

fn sentences(line: &str) -> impl DoubleEndedIterator<Item = &str> {
    (line.split(['.', '!', ';'])).filter(|sentence| sentence.contains(char::is_alphabetic))
}

/// The player whom this line calls on to move.
pub(crate) fn player_to_move(line: &str, names: Names) -> Option<usize> {
    let sentence = sentences(line).rfind(|sentence| !names(sentence).is_empty())?;
    only_player(sentence, names).filter(|_| !has(sentence, NEWS))
}

/// The player whom this text declares the winner.
pub(crate) fn winner(text: &str, names: Names) -> Option<usize> {
    let announces = |line: &str| {
        (has_roughly(line, WINNING) || has(line, &["won"]))
            && !has(line, &["to", "if", "not", "needs", "first"])
    };
    let lines: Vec<&str> = (text.lines().filter(|line| !line.trim().is_empty())).collect();
    let at = lines
        .iter()
        .rposition(|line| sentences(line).any(announces))?;
    let mut parts = lines[at].split(['.', '!', ';', ',']);
    let in_part = || {
        let part = parts.find(|part| announces(part))?;
        let loser = ["beats", "defeats"].iter().find_map(|verb| part.find(verb));
        only_player(&part[..loser.unwrap_or(part.len())], names)
    };
    // "The winner is:" leaves the name for the next line.
    let below = || {
        only_player(
            lines.get(at + 1).filter(|_| names(lines[at]).is_empty())?,
            names,
        )
    };
    (only_player(lines[at], names).or_else(in_part)).or_else(below)
}

/// The player named last, who is probably the winner if the game has just ended.
pub(crate) fn last_named(text: &str, names: Names) -> Option<usize> {
    let line = text.lines().rfind(|line| !names(line).is_empty())?;
    only_player(line, names).filter(|_| !has(line, &["loses", "lost", "lose", "loser"]))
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

    #[test]
    fn the_winner_is_found_in_many_wordings() {
        let read = |text| winner(text, numbered_players);
        assert_eq!(read("Player 2 wns!"), Some(1));
        assert_eq!(read("Player 2 beats Player 1"), Some(1));
        assert_eq!(read("Player one has won. Bad luck, Player two."), Some(0));
        assert_eq!(read("And the winner is...\n\n  P2"), Some(1));
        assert_eq!(read("Congratulations, Player 1, well played"), Some(0));
        assert_eq!(read("Player 1 needs one more to win"), None);
    }

    #[test]
    fn news_about_a_player_is_not_their_turn() {
        let read = |line| player_to_move(line, numbered_players);
        assert_eq!(read("Player 1 scored! Player 2, pick a hole:"), Some(1));
        assert_eq!(read("Player 1 scored! Next:"), None);
    }
}
