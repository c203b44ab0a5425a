//! One run of one transcript: its verdict, and the message that explains it.

use crate::grade::compare::difference::{self, Difference};
use crate::grade::compare::screen;
use crate::grade::explain::{answers_so_far, failure, no_prompt};
use crate::grade::report::marksheet::Verdict;
use crate::grade::run::{Answer, Conversation, Played, State, Turn, play};
use crate::grade::submission::Language;
use crate::transcript::{Dialogue, Event, MatchMode};

/// Gives all of a dialogue's answers, even past a difference, since a later crash or limit outranks
/// it. A program that still waits when it should have ended gets one Enter, for a closing pause.
pub(crate) fn play_dialogue(conversation: Conversation, dialogue: &Dialogue) -> Played {
    let expected = expected_turns(dialogue);
    let pause = (!dialogue.still_waiting).then_some("");
    let mut answers = dialogue.answers().chain(pause);
    play(conversation, Some(&expected[0]), |turns| {
        Some(Answer {
            text: answers.next()?.to_owned(),
            then: expected.get(turns.len()).cloned(),
        })
    })
}

/// The turns that belong to the dialogue, and what followed the Enter at a closing pause.
pub(super) fn split_at_pause<'run>(
    played: &'run Played,
    dialogue: &Dialogue,
) -> (&'run [Turn], Option<&'run Turn>) {
    let own = played.turns.len().min(dialogue.answers().count() + 1);
    (&played.turns[..own], played.turns.get(own))
}

/// What a dialogue expects before each answer, and after the last.
fn expected_turns(dialogue: &Dialogue) -> Vec<String> {
    let printed = |event: &Event| match event {
        Event::Output(text) => text.clone(),
        _ => screen::CLEAR.to_owned(),
    };
    let turns = (dialogue.events).split(|event| matches!(event, Event::Answer(_)));
    turns
        .map(|turn| turn.iter().map(printed).collect())
        .collect()
}

/// Returns the verdict, and a message that is empty for a pass.
///
/// `language` only chooses the advice for a missing prompt.
pub(crate) fn judge(
    expected: &Dialogue,
    played: &Played,
    mode: MatchMode,
    language: Language,
) -> (Verdict, String) {
    let (turns, after_pause) = split_at_pause(played, expected);
    let trial = Trial {
        expected: expected_turns(expected),
        answers: expected.answers().collect(),
        ends_waiting: expected.still_waiting,
        turns,
        after_pause,
        mode,
    };
    let last = turns.len() - 1;
    let differences: Vec<(usize, Difference)> = (0..=last)
        .filter_map(|turn| Some((turn, trial.difference(turn)?)))
        .collect();
    let unprompted = differences.iter().find(|(turn, difference)| {
        difference.actual.is_none() && trial.waited(*turn) && trial.should_wait(*turn)
    });

    let (verdict, turn, headline) = match (trial.bad_ending(), unprompted) {
        (Some((verdict @ Verdict::NeedsReview, why)), _) => return (verdict, why),
        (Some((verdict, why)), _) if verdict < Verdict::NoPrompt => (verdict, last, why),
        (_, Some((turn, _))) => (Verdict::NoPrompt, *turn, no_prompt(language)),
        (Some((verdict, why)), None) => (verdict, last, why),
        (None, None) => match differences.first() {
            Some((turn, _)) => (
                Verdict::WrongOutput,
                *turn,
                "The output differs.".to_owned(),
            ),
            None => return (Verdict::Pass, String::new()),
        },
    };
    let mut parts = vec![headline, answers_so_far(&trial.answers[..turn])];
    let shown =
        |found: &Difference| difference::show(found.expected.as_ref(), found.actual.as_ref(), mode);
    match differences.first() {
        Some((earlier, found)) if *earlier < turn => {
            let when = match earlier {
                0 => "before the first answer".to_owned(),
                _ => format!("after answer {earlier}"),
            };
            parts.push(format!(
                "The output had already gone wrong {when}:\n{}",
                shown(found)
            ));
        }
        // After a crash or a limit, the rest of the output is an error or is cut short.
        Some((_, found)) if verdict >= Verdict::NoPrompt => parts.push(shown(found)),
        _ => {}
    }
    (verdict, parts.join("\n"))
}

struct Trial<'run> {
    expected: Vec<String>,
    answers: Vec<&'run str>,
    ends_waiting: bool,
    turns: &'run [Turn],
    after_pause: Option<&'run Turn>,
    mode: MatchMode,
}

impl Trial<'_> {
    fn should_wait(&self, turn: usize) -> bool {
        turn < self.answers.len() || self.ends_waiting
    }

    fn waited(&self, turn: usize) -> bool {
        self.turns[turn].state == State::Waiting
    }

    fn pause_at(&self, turn: usize) -> Option<&Turn> {
        self.after_pause.filter(|_| turn == self.answers.len())
    }

    /// A closing pause, with what follows it, is one turn.
    fn difference(&self, turn: usize) -> Option<Difference> {
        let waiting = self.should_wait(turn) && self.waited(turn);
        let expected = screen::lines(&self.expected[turn], self.mode, waiting);
        let mut actual = screen::lines(&self.turns[turn].output, self.mode, waiting);
        let pause = self
            .pause_at(turn)
            .filter(|after| after.state == State::Exited(0));
        if let Some(after) = pause {
            actual.extend(screen::lines(&after.output, self.mode, false));
        }
        difference::first(&expected, &actual, self.mode, pause.is_some())
    }

    /// What is wrong with how the run ended, whatever it printed on the way.
    fn bad_ending(&self) -> Option<(Verdict, String)> {
        let turn = self.turns.len() - 1;
        let last = &self.turns[turn];
        if let Some(failure) = failure(last) {
            return Some(failure);
        }
        let Some(after) = self.pause_at(turn) else {
            let early = self.should_wait(turn) && !self.waited(turn);
            let why = "The program ended when it should have waited for an answer.";
            return early.then(|| (Verdict::EndedEarly, why.to_owned()));
        };
        let only_paused = || {
            self.difference(turn)
                .is_none_or(|found| found.expected.is_some())
        };
        match after.state {
            _ if after.needs.is_some() => failure(after),
            State::Exited(0) if only_paused() => None,
            // An error message here is most likely about our Enter, which is not in the case.
            State::Exited(1..) if after.output.trim().is_empty() => failure(after),
            _ => {
                let why = "The program asked for another answer when it should have ended.";
                Some((Verdict::ExtraInput, why.to_owned()))
            }
        }
    }
}
