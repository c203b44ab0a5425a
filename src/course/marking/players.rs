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

/// The token for a player whose number is missing, as in `Player None`.
const NOBODY: &str = "player ?";

/// How far above its prompt a program may say whose turn it is.
const LINES_ABOVE: usize = 3;

/// What a program calls the first player and the second.
pub(crate) struct Names([BTreeSet<String>; 2]);

/// What one reply says about the players, who are 0 and 1.
#[derive(Clone, Copy, Default)]
pub(crate) struct Said {
    /// The player whom the program's usual prompt names.
    pub turn: Option<usize>,
    /// The player named last. Like `likely_wins`, it can confirm and never convict.
    pub likely_turn: Option<usize>,
    /// Whether the usual prompt has something else in place of the name, such as `Player None`.
    pub asks_nobody: bool,
    wins: [bool; 2],
    likely_wins: [bool; 2],
    /// Whether any line has both a player and a word of winning.
    pub hails_a_winner: bool,
}

impl Names {
    pub(crate) fn new(names: [&[&str]; 2]) -> Self {
        Names(names.map(|names| names.iter().map(|&name| name.to_owned()).collect()))
    }

    /// Adds the words that end every reply that asks one player, and none that asks the other.
    pub(crate) fn learn(mut self, asking: [Vec<&str>; 2]) -> Self {
        let at_depth = |depth: usize| {
            let ending =
                |text: &&str| BTreeSet::from_iter(last_lines(text).take(depth).flat_map(tokens));
            let [first, second] =
                (asking.each_ref()).map(|texts| Vec::from_iter(texts.iter().map(ending)));
            let own = |own: &[BTreeSet<String>], other: &[BTreeSet<String>]| {
                let mut words = own.first()?.clone();
                words.retain(|word| word != NOBODY);
                words.retain(|word| own.iter().all(|set| set.contains(word)));
                words.retain(|word| !other.iter().any(|set| set.contains(word)));
                Some(words).filter(|words| !words.is_empty())
            };
            Some([own(&first, &second)?, own(&second, &first)?])
        };
        let learnt = (1..=LINES_ABOVE).find_map(at_depth).unwrap_or_default();
        // The usual names the other way round are the wrong player starting, and not new names.
        if learnt[0].is_disjoint(&self.0[1]) || learnt[1].is_disjoint(&self.0[0]) {
            self.0 = [0, 1].map(|side| &(&self.0[side] - &learnt[1 - side]) | &learnt[side]);
        }
        self
    }

    fn side(&self, token: &String) -> Option<usize> {
        self.0.iter().position(|names| names.contains(token))
    }

    /// The player whom a line names, if it names just one.
    pub(crate) fn only_one(&self, line: &str) -> Option<usize> {
        let tokens = tokens(line);
        let mut named = tokens.iter().filter_map(|token| self.side(token));
        named
            .next()
            .filter(|&first| named.all(|other| other == first))
    }

    pub(crate) fn likely_turn(&self, text: &str) -> Option<usize> {
        last_lines(text)
            .take(LINES_ABOVE)
            .find_map(|line| self.only_one(line))
    }

    /// `usual` is the prompt with which the program asked for the game's first move.
    pub(crate) fn read(&self, exchange: &Exchange, usual: &str, captions: &str) -> Said {
        let unnamed = |line| {
            tokens(line)
                .into_iter()
                .filter(|token| self.side(token).is_none())
        };
        let prompt = exchange.prompt();
        let is_a_player = |token: &String| token.starts_with("player ");
        let mut said = Said {
            asks_nobody: self.only_one(usual).is_some()
                && unnamed(prompt).any(|token| is_a_player(&token))
                && unnamed(prompt)
                    .filter(|token| !is_a_player(token))
                    .eq(unnamed(usual)),
            turn: (self.only_one(prompt)).filter(|_| unnamed(prompt).eq(unnamed(usual))),
            likely_turn: self.likely_turn(&exchange.text),
            ..Said::default()
        };
        let mut follows_announcement = false;
        for line in exchange
            .text
            .lines()
            .chain(captions.lines())
            .filter(|line| has_letters(line))
        {
            let announces = words::has_roughly(line, WINNING);
            if !(announces || follows_announcement) || words::has(line, LOSING) {
                continue;
            }
            let first_named = tokens(line).iter().find_map(|token| self.side(token));
            follows_announcement = announces && first_named.is_none();
            if let Some(side) = first_named {
                let is_plain =
                    |word: String| PLAIN.contains(&&*word) || words::has_roughly(&word, WINNING);
                said.likely_wins[side] = true;
                said.wins[side] |=
                    announces && self.only_one(line).is_some() && unnamed(line).all(is_plain);
            }
        }
        said.hails_a_winner = said.likely_wins != [false; 2];
        if !said.hails_a_winner {
            let mut lines = last_lines(&exchange.text).filter(|line| !words::has(line, LOSING));
            let named = lines.find_map(|line| self.only_one(line));
            said.likely_wins = [0, 1].map(|side| named == Some(side));
        }
        said
    }
}

impl Said {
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

fn last_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().rev().filter(|line| has_letters(line))
}

/// A line's words in lower case, with `P1` or `player one` as `player 1` and other numbers as `#`.
pub(crate) fn tokens(line: &str) -> Vec<String> {
    let mut tokens: Vec<String> = Vec::new();
    for word in words::split(line) {
        match (tokens.last_mut(), words::number(&word)) {
            (Some(last), Some(number)) if last == "p" || words::is_roughly(last, "player") => {
                *last = format!("player {number}");
            }
            (Some(last), None) if last == "player" && words::is_missing_value(&word) => {
                *last = NOBODY.to_owned();
            }
            (_, Some(_)) => tokens.push("#".to_owned()),
            (_, None) => tokens.push(word),
        }
    }
    tokens
}

#[cfg(test)]
mod tests {
    use super::*;

    fn numbered() -> Names {
        Names::new([&["player 1"], &["player 2"]])
    }

    /// Who is said to win for sure, and who is likely to.
    fn winners(names: &Names, text: &str) -> [Option<usize>; 2] {
        let said = names.read(&Exchange::saying("", text), "", "");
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
