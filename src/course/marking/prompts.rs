//! Which question each of a program's prompts asks.
//!
//! A difference counts against a program only if we know that it took our answers as we meant
//! them. We know that of the handout's prompts, and of prompts whose answers it acted on.

use std::collections::{BTreeMap, BTreeSet};

use super::{Run, words};

/// One valid answer to a prompt.
pub(super) struct Sighting<'run> {
    pub gist: &'run str,
    pub game: usize,
    pub question: &'static str,
    pub had_effect: bool,
}

#[derive(Default)]
pub(super) struct KnownPrompts {
    known: BTreeMap<String, Prompt>,
    /// Prompts, such as a menu's, that many games answered with no sign that the answer was taken.
    ignored: BTreeSet<String>,
}

struct Prompt {
    questions: BTreeSet<&'static str>,
    /// Whether it is known well enough to say what it does not ask.
    is_common: bool,
}

impl KnownPrompts {
    /// What one program's runs teach about its prompts, added to what these say of any like them.
    pub(super) fn learn(&self, runs: &[Run], sightings: &[Sighting]) -> Self {
        let exchanges = runs.iter().flat_map(|run| &run.exchanges);
        let gists: BTreeSet<&str> = exchanges.map(|exchange| exchange.gist.as_str()).collect();
        let learn = |gist: &str| {
            let ours = self
                .known
                .iter()
                .filter(|(ours, _)| words::is_roughly(gist, ours));
            let mut questions =
                BTreeSet::from_iter(ours.flat_map(|(_, ours)| ours.questions.clone()));
            let seen = sightings.iter().filter(|seen| seen.gist == gist);
            let games = |keep: &dyn Fn(&&Sighting) -> bool| {
                BTreeSet::from_iter(seen.clone().filter(keep).map(|seen| seen.game)).len()
            };
            let is_common =
                !questions.is_empty() || games(&|seen| seen.had_effect) * 3 >= runs.len();
            // A program that is out of step still seems to obey the odd answer.
            let mut obeyed = BTreeSet::from_iter(seen.clone().map(|seen| seen.question));
            obeyed.retain(|&question| {
                games(&|seen| seen.had_effect && seen.question == question) * 2 >= games(&|_| true)
            });
            questions.extend(obeyed);
            (!questions.is_empty()).then(|| {
                (
                    gist.to_owned(),
                    Prompt {
                        questions,
                        is_common,
                    },
                )
            })
        };
        let known: BTreeMap<String, Prompt> = gists.iter().copied().filter_map(learn).collect();
        let is_ignored = |gist: &&str| {
            let seen = sightings.iter().filter(|seen| seen.gist == *gist);
            let games = BTreeSet::from_iter(seen.map(|seen| seen.game));
            !known.contains_key(*gist) && games.len() * 3 >= runs.len()
        };
        let ignored = gists.into_iter().filter(is_ignored).map(str::to_owned);
        KnownPrompts {
            ignored: ignored.collect(),
            known,
        }
    }

    pub(super) fn knows(&self, gist: &str) -> bool {
        self.known.contains_key(gist)
    }

    pub(super) fn ignores_answers_to(&self, gist: &str) -> bool {
        self.ignored.contains(gist)
    }

    pub(super) fn may_ask(&self, gist: &str, question: &str) -> bool {
        (self.known.get(gist)).is_some_and(|prompt| prompt.questions.contains(question))
    }

    /// What the prompt asks, if that is surely not `question`.
    pub(super) fn asks_instead(&self, gist: &str, question: &str) -> Option<&'static str> {
        let prompt = self.known.get(gist)?;
        let differs = prompt.is_common && !prompt.questions.contains(question);
        prompt.questions.first().copied().filter(|_| differs)
    }
}
