//! Reading whose turn it is and who has won, in whatever a program calls its two players.

use std::collections::BTreeSet;

use super::{Check, Exchange, Findings, words};
use crate::grade::compare::quoting::quote;

const WINNING: &[&str] = &[
    "win",
    "wins",
    "won",
    "winner",
    "victory",
    "victorious",
    "champion",
    "beats",
    "defeats",
    "defeated",
    "congratulations",
    "congrats",
];
const LOSING: &[&str] = &[
    "lose", "loses", "lost", "loser", "not", "sorry", "luck", "next", "try",
];

/// A line with only these, a name and a winning word can mean nothing else.
const PLAIN: &[&str] = &[
    "the", "is", "has", "and", "for", "you", "game", "over", "player",
];

/// What stands for a player whose number is missing, as in `Player None`.
const NOBODY: &str = "player ?";

/// How far above its prompt a program may say whose turn it is.
const LINES_ABOVE: usize = 3;

/// What a program calls the first player and the second.
pub(crate) struct PlayerNames([BTreeSet<String>; 2]);

/// What one reply says about the players, who are 0 and 1.
#[derive(Clone, Copy, Default)]
pub(crate) struct SaidAboutPlayers {
    /// The player whom the program's usual prompt names.
    pub turn: Option<usize>,
    /// The player who is named last. This and `likely_wins` are guesses, so they may show that a
    /// program is right, but never that it is wrong.
    pub likely_turn: Option<usize>,
    /// Whether the usual prompt has something else in place of the name, such as `Player None`.
    pub asks_nobody: bool,
    /// For each player, whether a line plainly says that they win.
    wins: [bool; 2],
    likely_wins: [bool; 2],
    /// Whether any line has both a player and a word of winning.
    pub mentions_a_winner: bool,
}

impl PlayerNames {
    pub(crate) fn new(names: [&[&str]; 2]) -> Self {
        PlayerNames(names.map(|names| names.iter().map(|&name| name.to_owned()).collect()))
    }

    /// Learns the program's own names for the players, such as "Green" and "Blue". `asking` has the
    /// replies that should ask the first player to move, and those that should ask the second.
    pub(crate) fn learn(mut self, asking: [Vec<&str>; 2]) -> Self {
        let names_in_last = |lines: usize| {
            let ending = |text: &&str| {
                BTreeSet::from_iter(last_lines(text).take(lines).flat_map(normalised_words))
            };
            let [first, second] =
                (asking.each_ref()).map(|texts| Vec::from_iter(texts.iter().map(ending)));
            Some([
                words_only_in(&first, &second)?,
                words_only_in(&second, &first)?,
            ])
        };
        let learnt = (1..=LINES_ABOVE)
            .find_map(names_in_last)
            .unwrap_or_default();
        // The usual names the other way round are the wrong player starting, and not new names.
        if learnt[0].is_disjoint(&self.0[1]) || learnt[1].is_disjoint(&self.0[0]) {
            for side in [0, 1] {
                self.0[side].retain(|name| !learnt[1 - side].contains(name));
                self.0[side].extend(learnt[side].iter().cloned());
            }
        }
        self
    }

    /// The player whom a word names, if any.
    fn side(&self, token: &String) -> Option<usize> {
        self.0.iter().position(|names| names.contains(token))
    }

    /// The player whom a line names, if it names just one.
    pub(crate) fn only_one(&self, line: &str) -> Option<usize> {
        let words = normalised_words(line);
        let mut named = words.iter().filter_map(|word| self.side(word));
        named
            .next()
            .filter(|&first| named.all(|other| other == first))
    }

    /// The player who is named last in the last few lines of a reply.
    pub(crate) fn likely_turn(&self, text: &str) -> Option<usize> {
        last_lines(text)
            .take(LINES_ABOVE)
            .find_map(|line| self.only_one(line))
    }

    /// Reads what one reply says about the players. `usual` is the prompt with which the program
    /// asked for the game's first move, and `captions` is any text in its window.
    pub(crate) fn read(
        &self,
        exchange: &Exchange,
        usual: &str,
        captions: &str,
    ) -> SaidAboutPlayers {
        let prompt = exchange.prompt();
        let (prompt_words, usual_words) = (self.other_words(prompt), self.other_words(usual));
        let is_a_player = |word: &&String| word.starts_with("player ");
        let asks_nobody = self.only_one(usual).is_some()
            && prompt_words.iter().any(|word| is_a_player(&word))
            && prompt_words
                .iter()
                .filter(|word| !is_a_player(word))
                .eq(&usual_words);
        let mut said = SaidAboutPlayers {
            asks_nobody,
            turn: self
                .only_one(prompt)
                .filter(|_| prompt_words == usual_words),
            likely_turn: self.likely_turn(&exchange.text),
            ..SaidAboutPlayers::default()
        };
        self.read_winners(exchange.text.lines().chain(captions.lines()), &mut said);
        said.mentions_a_winner = said.likely_wins.contains(&true);
        // With no word of winning, the likeliest winner is the player who is named last.
        if !said.mentions_a_winner {
            let mut lines = last_lines(&exchange.text).filter(|line| !words::has(line, LOSING));
            let named = lines.find_map(|line| self.only_one(line));
            said.likely_wins = [0, 1].map(|side| named == Some(side));
        }
        said
    }

    /// Notes each player who is named in a line about winning, or in the line after one that names
    /// nobody, such as "And the winner is...".
    fn read_winners<'a>(&self, lines: impl Iterator<Item = &'a str>, said: &mut SaidAboutPlayers) {
        let is_plain =
            |word: &String| PLAIN.contains(&&**word) || words::has_roughly(word, WINNING);
        let mut follows_announcement = false;
        for line in lines.filter(|line| has_letters(line)) {
            let announces = words::has_roughly(line, WINNING);
            if !(announces || follows_announcement) || words::has(line, LOSING) {
                continue;
            }
            let first_named = normalised_words(line)
                .iter()
                .find_map(|word| self.side(word));
            follows_announcement = announces && first_named.is_none();
            if let Some(side) = first_named {
                said.likely_wins[side] = true;
                said.wins[side] |= announces
                    && self.only_one(line).is_some()
                    && self.other_words(line).iter().all(is_plain);
            }
        }
    }

    /// The words of a line that name neither player.
    fn other_words(&self, line: &str) -> Vec<String> {
        let mut words = normalised_words(line);
        words.retain(|word| self.side(word).is_none());
        words
    }
}

/// The words that every one of `own` has and none of `others` has, unless there are no such words.
fn words_only_in(
    own: &[BTreeSet<String>],
    others: &[BTreeSet<String>],
) -> Option<BTreeSet<String>> {
    let mut words = own.first()?.clone();
    words.retain(|word| word != NOBODY);
    words.retain(|word| own.iter().all(|set| set.contains(word)));
    words.retain(|word| !others.iter().any(|set| set.contains(word)));
    Some(words).filter(|words| !words.is_empty())
}

impl SaidAboutPlayers {
    /// Whether a line plainly says that one of the players wins.
    pub(crate) fn announces_winner(&self) -> bool {
        self.wins.contains(&true)
    }

    /// Checks that the reply which ends a game names the winner. `names` are the handout's.
    pub(crate) fn judge_winner(
        &self,
        winner: usize,
        names: [&str; 2],
        check: Check,
        findings: &mut Findings,
    ) {
        let should = || format!("The program should say that {} wins", names[winner]);
        if self.wins[1 - winner] {
            let loser = quote(names[1 - winner]);
            findings.wrong(check, || format!("{}, but it names {loser}.", should()));
        } else if self.likely_wins[winner] {
            findings.right(check);
        } else {
            findings.missing(check, || format!("{}, but it does not.", should()));
        }
    }
}

fn has_letters(line: &str) -> bool {
    line.contains(char::is_alphabetic)
}

/// The lines that have letters in them, from the last to the first.
fn last_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().rev().filter(|line| has_letters(line))
}

/// A line's words in lower case, with `P1` or `player one` as `player 1` and other numbers as `#`.
pub(crate) fn normalised_words(line: &str) -> Vec<String> {
    let mut normal: Vec<String> = Vec::new();
    for word in words::split(line) {
        match (normal.last_mut(), words::number(&word)) {
            (Some(last), Some(number)) if last == "p" || words::is_roughly(last, "player") => {
                *last = format!("player {number}");
            }
            (Some(last), None) if last == "player" && words::is_missing_value(&word) => {
                *last = NOBODY.to_owned();
            }
            (_, Some(_)) => normal.push("#".to_owned()),
            (_, None) => normal.push(word),
        }
    }
    normal
}

#[cfg(test)]
mod tests {
    use super::*;

    fn numbered() -> PlayerNames {
        PlayerNames::new([&["player 1"], &["player 2"]])
    }

    /// Who is said to win for sure, and who is likely to.
    fn winners(names: &PlayerNames, text: &str) -> [Option<usize>; 2] {
        let said = names.read(&Exchange::new("", text), "", "");
        [said.wins, said.likely_wins].map(|wins| wins.iter().position(|&wins| wins))
    }

    #[test]
    fn only_a_plain_announcement_is_sure() {
        let read = |text| winners(&numbered(), text);
        assert_eq!(read("Player 2 wns!"), [Some(1); 2]);
        assert_eq!(read("Game over! The winner is player one"), [Some(0); 2]);
        assert_eq!(read("Player 2 beats Player 1"), [None, Some(1)]);
        assert_eq!(read("And the winner is...\n\n  P2"), [None, Some(1)]);
        assert_eq!(read("Player 1 wins a chip!"), [None, Some(0)]);
        assert_eq!(read("Player 1 wins: 0"), [None, Some(0)]);
        assert_eq!(
            read("Well done, P1\nBetter luck next time, P2"),
            [None, Some(0)]
        );
    }

    #[test]
    fn a_programs_own_names_are_learnt_from_its_prompts() {
        let learnt = |first, second| numbered().learn([vec![first], vec![second]]);
        assert_eq!(
            winners(&learnt("Green, move:", "Blue, move:"), "Blue wins"),
            [Some(1); 2]
        );
        assert_eq!(
            winners(&learnt("Player 0:", "Player 1:"), "Player 1 wins"),
            [Some(1); 2]
        );
        assert_eq!(
            winners(&learnt("Player 2:", "Player 1:"), "Player 1 wins"),
            [Some(0); 2]
        );
    }
}
