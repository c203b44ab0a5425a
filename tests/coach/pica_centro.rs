//! How many guesses it takes to find all 1,000 secrets.

use std::collections::HashMap;

use parlour::games::pica_centro::PicaCentro;
use parlour::games::pica_centro::rules::{self, Number, Scoring};
use pretty_assertions::assert_eq;

use crate::driver::{play_choosing, script};

/// How many secrets take one guess, two guesses and so on, up to seven.
type Spread = [usize; 7];

fn total(spread: Spread) -> usize {
    (1..)
        .zip(spread)
        .map(|(guesses, secrets)| guesses * secrets)
        .sum()
}

fn number(code: usize) -> Number {
    [code / 100, code / 10 % 10, code % 10].map(|digit| digit as u8)
}

/// Knuth's strategy: leave the fewest secrets at worst, then prefer a possible one, then the lowest.
fn knuth(scoring: Scoring) -> Spread {
    let reply = |secret, guess| {
        4 * rules::count_centros(secret, guess) + rules::count_picas(secret, guess, scoring)
    };
    let replies: Vec<Vec<usize>> = (0..1000)
        .map(|guess| {
            (0..1000)
                .map(|secret| reply(number(secret), number(guess)))
                .collect()
        })
        .collect();
    let mut spread = Spread::default();
    let mut waiting = vec![(Vec::from_iter(0..1000), 0)];
    while let Some((secrets, guesses_made)) = waiting.pop() {
        let worst_case = |&guess: &usize| {
            let mut sizes = [0; 13];
            secrets
                .iter()
                .for_each(|&secret: &usize| sizes[replies[guess][secret]] += 1);
            (sizes.into_iter().max(), sizes[12] == 0)
        };
        let guess = (0..1000).min_by_key(worst_case).unwrap();
        spread[guesses_made] += usize::from(secrets.contains(&guess));
        for wrong_reply in 0..12 {
            let mut group = secrets.clone();
            group.retain(|&secret| replies[guess][secret] == wrong_reply);
            if !group.is_empty() {
                waiting.push((group, guesses_made + 1));
            }
        }
    }
    spread
}

#[test]
fn knuths_strategy_takes_the_published_totals() {
    let match_once = knuth(Scoring::MatchOnce);
    assert_eq!(match_once, [1, 2, 21, 97, 310, 484, 85]);
    assert_eq!(total(match_once), 5505);
    assert_eq!(total(knuth(Scoring::PerDigit)), 5547);
}

/// Each run of tables is put to the guesser once, and its reply reused for every secret that gives
/// those tables. That saves time, and a guesser that peeked would gain nothing.
fn guesser(scoring: &str) -> Spread {
    let options = format!("--computer guesser --scoring {scoring}");
    let mut replies = HashMap::new();
    let mut spread = Spread::default();
    for [first, second, third] in (0..1000).map(number) {
        let answers = format!("{first} {second} {third} _");
        let log = play_choosing(
            &PicaCentro,
            &options,
            script(&answers, |_| {}),
            |log, think| {
                let mut tables = log.said.clone();
                tables.retain(|text| text.contains("YOUR GUESS"));
                *replies.entry(tables).or_insert_with(think)
            },
        );
        assert_eq!(log.choices.last(), Some(&format!("{first}{second}{third}")));
        assert!(log.choices.len() <= 7, "{:?}", log.choices);
        spread[log.choices.len() - 1] += 1;
    }
    spread
}

#[test]
fn the_guesser_finds_every_secret_in_seven_guesses_and_5260_in_all() {
    for scoring in ["per-digit", "match-once"] {
        let spread = guesser(scoring);
        println!("{scoring}: {spread:?}, {} in all", total(spread));
        assert!(total(spread) <= 5260, "{scoring}: {}", total(spread));
    }
}
