//! Which question each of a program's prompts asks.
//!
//! A difference counts against a program only if we know that it took our answers as we meant
//! them. We know that of the handout's prompts, and of prompts whose answers it acted on. A prompt
//! is known by its `Exchange::prompt_key`, and a question by its description, such as "a row".

use std::collections::{BTreeMap, BTreeSet};

use super::{Run, words};

/// One time that a prompt was given a valid answer to a question.
pub(super) struct AnsweredPrompt<'run> {
    pub prompt_key: &'run str,
    pub game: usize,
    pub question: &'static str,
    /// Whether the program was then seen to act on the answer.
    pub had_effect: bool,
}

/// What we know of one program's prompts, by their keys.
#[derive(Default)]
pub(super) struct KnownPrompts {
    known: BTreeMap<String, KnownPrompt>,
    /// Prompts, such as a menu's, that many games answered with no sign that the answer was taken.
    ignored: BTreeSet<String>,
}

struct KnownPrompt {
    /// A program may use the same words for several questions.
    questions: BTreeSet<&'static str>,
    /// Whether it is known well enough to say that it asks no other question.
    is_well_known: bool,
}

impl KnownPrompts {
    /// Works out what another program's prompts ask. A prompt that is one of these, but for a typo,
    /// asks the same. It also asks any question whose answer the program usually acted on.
    pub(super) fn learn(&self, runs: &[Run], answered: &[AnsweredPrompt]) -> Self {
        let is_many = |games: usize| games * 3 >= runs.len();
        let exchanges = runs.iter().flat_map(|run| &run.exchanges);
        let keys: BTreeSet<&str> = exchanges.map(|exchange| &*exchange.prompt_key).collect();
        let mut learnt = KnownPrompts::default();
        for key in keys {
            let answers = Vec::from_iter(answered.iter().filter(|one| one.prompt_key == key));
            let games_answered = count_games(&answers, |_| true);
            let mut questions = self.questions_of_similar(key);
            let is_well_known =
                !questions.is_empty() || is_many(count_games(&answers, |one| one.had_effect));
            for question in BTreeSet::from_iter(answers.iter().map(|one| one.question)) {
                // A program that is out of step still seems to obey the odd answer.
                let obeyed =
                    count_games(&answers, |one| one.had_effect && one.question == question);
                if obeyed * 2 >= games_answered {
                    questions.insert(question);
                }
            }
            if !questions.is_empty() {
                let prompt = KnownPrompt {
                    questions,
                    is_well_known,
                };
                learnt.known.insert(key.to_owned(), prompt);
            } else if is_many(games_answered) {
                learnt.ignored.insert(key.to_owned());
            }
        }
        learnt
    }

    /// What is asked by the known prompts that are at most one typo away from this one.
    fn questions_of_similar(&self, key: &str) -> BTreeSet<&'static str> {
        let similar = self
            .known
            .iter()
            .filter(|(known, _)| words::is_roughly(key, known));
        similar
            .flat_map(|(_, prompt)| prompt.questions.clone())
            .collect()
    }

    pub(super) fn knows(&self, key: &str) -> bool {
        self.known.contains_key(key)
    }

    pub(super) fn ignores_answers_to(&self, key: &str) -> bool {
        self.ignored.contains(key)
    }

    /// Whether this is among the questions that the prompt is known to ask.
    pub(super) fn may_ask(&self, key: &str, question: &str) -> bool {
        (self.known.get(key)).is_some_and(|prompt| prompt.questions.contains(question))
    }

    /// What the prompt asks, if that is surely not `question`.
    pub(super) fn asks_instead(&self, key: &str, question: &str) -> Option<&'static str> {
        let prompt = self.known.get(key)?;
        let differs = prompt.is_well_known && !prompt.questions.contains(question);
        prompt.questions.first().copied().filter(|_| differs)
    }
}

/// How many different games have an answer that `counts`.
fn count_games(answers: &[&AnsweredPrompt], counts: impl Fn(&AnsweredPrompt) -> bool) -> usize {
    let counted = answers.iter().filter(|one| counts(one));
    BTreeSet::from_iter(counted.map(|one| one.game)).len()
}
