//! A game's cases, and the words that our own dialogue uses in them. Built once for a class.

use super::facts::Seen;
use super::prompts::KnownPrompts;
use super::{CLEAR, Expected, Facts, Fault, Marker, Run, Script};
use crate::games::{Game, Options};
use crate::session::{Record, Session};
use crate::transcript::Event;

pub(crate) struct ReferenceGames {
    pub game: &'static dyn Game,
    pub marker: &'static dyn Marker,
    pub options: Options,
    pub scripts: Vec<Script>,
    /// What we print at each step of each script.
    pub replies: Vec<Vec<String>>,
    /// Each kind of line in the dialogue, with its first example, in the order that they appear.
    pub lines: Vec<(String, String)>,
    pub(super) prompts: KnownPrompts,
}

impl ReferenceGames {
    /// The handout's cases, followed by generated ones.
    pub(crate) fn new(
        game: &'static dyn Game,
        marker: &'static dyn Marker,
        options: Options,
        handout: Vec<Script>,
    ) -> Self {
        let mut reference = ReferenceGames {
            game,
            marker,
            scripts: handout,
            options,
            replies: Vec::new(),
            lines: Vec::new(),
            prompts: KnownPrompts::default(),
        };
        reference.scripts.extend(marker.scripts(&reference.options));
        for script in &reference.scripts {
            let replies = reference.our_replies(&script.answers, &[]);
            let expected = reference.predict(&script.answers, &[]);
            reference.prompts.add_ours(&replies, &expected);
            reference.replies.push(replies);
        }
        let scripted = reference
            .replies
            .iter()
            .flatten()
            .flat_map(|text| text.lines());
        let lines = scripted.chain(marker.unscripted_lines().iter().copied());
        for line in lines.map(str::trim_end).filter(|line| !line.is_empty()) {
            let kind = marker.kind_of_line(line);
            if !reference.has_kind(&kind) {
                reference.lines.push((kind, line.to_owned()));
            }
        }
        reference
    }

    /// Adds a case of the user's own.
    pub(crate) fn add(&mut self, script: Script) {
        self.replies.push(self.our_replies(&script.answers, &[]));
        self.scripts.push(script);
    }

    /// What our dialogue prints before the first answer and after each, pauses apart.
    pub(crate) fn our_replies(&self, answers: &[String], choices: &[String]) -> Vec<String> {
        let record = self.record(answers, choices);
        let (mut replies, mut reply, mut typed) = (Vec::new(), String::new(), 0..);
        for event in &record.dialogue.events {
            match event {
                Event::Output(text) => reply += text,
                Event::Clear => reply += &format!("{CLEAR}\n"),
                Event::Answer(_) if typed.next().is_some_and(|at| record.pauses.contains(&at)) => {}
                Event::Answer(_) => replies.push(std::mem::take(&mut reply)),
            }
        }
        replies.push(reply);
        replies
    }

    /// The answers as a person types them, with an empty line for each pause.
    pub(crate) fn as_typed(&self, answers: &[String]) -> Vec<String> {
        let dialogue = self.record(answers, &[]).dialogue;
        dialogue.answers().map(str::to_owned).collect()
    }

    fn record(&self, answers: &[String], choices: &[String]) -> Record {
        Session::new(self.game, self.options.clone(), answers.to_vec()).transcribe_script(choices)
    }

    /// Whether the rules settle all that these answers do.
    pub(crate) fn is_settled(&self, answers: &[String]) -> bool {
        self.predict(answers, &[]).iter().all(|step| !step.is_open)
    }

    /// What a program with these faults shows at each step, until the answers or the game end.
    pub(super) fn predict(&self, answers: &[String], faults: &[Fault]) -> Vec<Expected> {
        let mut model = self.marker.model(&self.options, faults);
        let mut steps = vec![model.opening()];
        for answer in answers {
            if steps.last().and_then(Expected::question).is_some() {
                steps.push(model.answer(answer, &Facts::default()));
            }
        }
        steps
    }

    /// What a program with these faults would have shown at each step of the run.
    pub(super) fn follow<'a>(
        &self,
        run: &'a Run,
        seen: &'a [Seen],
        faults: &[Fault],
    ) -> impl Iterator<Item = Expected> + use<'a> {
        let mut model = self.marker.model(&self.options, faults);
        let mut answers = run.answers().zip(&seen[1..]);
        std::iter::successors(Some(model.opening()), move |before| {
            let (answer, seen) = before.question().and(answers.next())?;
            Some(model.answer(answer, &seen.facts))
        })
    }

    pub(crate) fn has_kind(&self, kind: &str) -> bool {
        self.lines.iter().any(|(known, _)| known == kind)
    }

    /// Whether every line of the text is the handout's, so that nothing in it can be misread.
    pub(super) fn is_familiar(&self, text: &str) -> bool {
        let mut lines = text.lines().map(str::trim_end);
        lines.all(|line| line.is_empty() || self.has_kind(&self.marker.kind_of_line(line)))
    }
}
