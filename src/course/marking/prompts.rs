//! Which question each of a program's prompts asks.
//!
//! A difference counts against a program only if we know that it took our answers as we meant
//! them. We know that of the handout's prompts, and of prompts whose answers had the right effect.

use std::collections::{BTreeMap, BTreeSet};

use super::facts::Seen;
use super::{Expected, Next, words};

#[derive(Clone, Default)]
pub(super) struct KnownPrompts {
    /// The questions that each prompt's gist is known to ask.
    questions: BTreeMap<String, BTreeSet<&'static str>>,
    /// Prompts that are known too little to say what they do not ask.
    rare: BTreeSet<String>,
}

impl KnownPrompts {
    pub(super) fn add_ours(&mut self, replies: &[String], expected: &[Expected]) {
        for (reply, expected) in replies.iter().zip(expected) {
            let prompt = words::gist(reply.lines().last().unwrap_or_default());
            if let Some(question) = expected.question() {
                self.questions.entry(prompt).or_default().insert(question);
            }
        }
    }

    /// This book, with what one program's runs teach about its own prompts.
    pub(super) fn learn(&self, runs: &[Vec<Seen>], expected: &[Vec<Expected>]) -> Self {
        let mut tallies: BTreeMap<&str, (usize, BTreeMap<&'static str, usize>)> = BTreeMap::new();
        for (seen, expected) in runs.iter().zip(expected) {
            let prompts: BTreeSet<&str> = seen.iter().map(|seen| seen.prompt.as_str()).collect();
            for prompt in prompts {
                tallies.entry(prompt).or_default().0 += 1;
            }
            for (prompt, question) in confirmed(seen, expected) {
                let (_, confirmations) = tallies.entry(prompt).or_default();
                *confirmations.entry(question).or_default() += 1;
            }
        }
        let mut book = KnownPrompts::default();
        for (prompt, (sightings, confirmations)) in tallies {
            // A program that is out of step still gets the odd game right by luck.
            let proven = confirmations.iter().filter(|(_, n)| **n * 3 >= sightings);
            let mut questions: BTreeSet<_> = proven.map(|(question, _)| *question).collect();
            let ours = (self.questions.iter()).filter(|(ours, _)| words::is_roughly(prompt, ours));
            let ours: Vec<_> = ours.flat_map(|(_, questions)| questions).collect();
            if ours.is_empty() && sightings * 2 < runs.len() {
                book.rare.insert(prompt.to_owned());
            }
            questions.extend(ours);
            if !questions.is_empty() {
                book.questions.insert(prompt.to_owned(), questions);
            }
        }
        book
    }

    pub(super) fn knows(&self, prompt: &str) -> bool {
        self.questions.contains_key(prompt)
    }

    /// What the prompt asks, if that is surely not `question`.
    pub(super) fn asks_instead(&self, prompt: &str, question: &str) -> Option<&'static str> {
        let questions = self.questions.get(prompt)?;
        let differs = !questions.contains(question) && !self.rare.contains(prompt);
        questions.first().copied().filter(|_| differs)
    }
}

/// The prompts that were followed by a right board or a right ending, with their questions.
fn confirmed<'a>(seen: &'a [Seen], expected: &[Expected]) -> BTreeSet<(&'a str, &'static str)> {
    let steps = seen.iter().zip(expected);
    let agreed: Vec<_> =
        (steps.take_while(|(seen, ours)| ours.difference(seen).is_none())).collect();
    let proves = |&(seen, ours): &(&Seen, &Expected)| {
        let shows_board = ours.board.is_some() && seen.facts.board.is_some();
        (shows_board && !ours.was_refused) || matches!(ours.next, Next::Over(_))
    };
    let proof = agreed.iter().rposition(proves).unwrap_or(0);
    (agreed[..proof].iter())
        .filter_map(|(seen, ours)| Some((seen.prompt.as_str(), ours.question()?)))
        .collect()
}
