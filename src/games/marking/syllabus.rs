//! A game's cases, and the words that our own dialogue uses in them. Built once for a class.

use super::phrasebook::Phrasebook;
use super::{Expected, Facts, Marker, Script};
use crate::console::{Console, Entry, Question, Stop, tidy_answer};
use crate::games::assignment::Assignment;
use crate::games::{Game, Options};

/// The line that stands for clearing the screen.
pub(crate) const CLEAR: &str = "<THE SCREEN CLEARS>";

pub(crate) struct Syllabus {
    pub game: &'static dyn Game,
    pub marker: &'static dyn Marker,
    pub options: Options,
    pub scripts: Vec<Script>,
    /// What we print at each step of each script.
    pub replies: Vec<Vec<String>>,
    /// Each kind of line in the dialogue, with its first example, in the order that they appear.
    pub lines: Vec<(String, String)>,
    pub(super) prompts: Phrasebook,
}

impl Syllabus {
    /// The handout's cases, followed by generated ones.
    pub(crate) fn new(assignment: &Assignment, options: Options, handout: Vec<Script>) -> Self {
        let mut syllabus = Syllabus {
            game: assignment.game,
            marker: assignment.marker,
            scripts: handout,
            options,
            replies: Vec::new(),
            lines: Vec::new(),
            prompts: Phrasebook::default(),
        };
        let marker = syllabus.marker;
        syllabus.scripts.extend(marker.scripts(&syllabus.options));
        for script in &syllabus.scripts {
            let replies = syllabus.our_replies(&script.answers, &[]);
            let expected = syllabus.predict(&script.answers, &[]);
            syllabus.prompts.add_ours(&replies, &expected);
            syllabus.replies.push(replies);
        }
        let scripted = syllabus
            .replies
            .iter()
            .flatten()
            .flat_map(|text| text.lines());
        let lines = scripted.chain(marker.unscripted_lines().iter().copied());
        for line in lines.map(str::trim_end).filter(|line| !line.is_empty()) {
            let kind = marker.kind_of_line(line);
            if !syllabus.has_kind(&kind) {
                syllabus.lines.push((kind, line.to_owned()));
            }
        }
        syllabus
    }

    /// Adds a case of the user's own.
    pub(crate) fn add(&mut self, script: Script) {
        self.replies.push(self.our_replies(&script.answers, &[]));
        self.scripts.push(script);
    }

    /// What our dialogue prints before the first answer and after each, pauses apart.
    pub(crate) fn our_replies(&self, answers: &[String], choices: &[String]) -> Vec<String> {
        self.rehearse(answers, choices).replies
    }

    /// The answers as a person types them, with an empty line for each pause.
    pub(crate) fn as_typed(&self, answers: &[String]) -> Vec<String> {
        self.rehearse(answers, &[]).typed
    }

    /// Whether the rules settle all that these answers do.
    pub(crate) fn is_settled(&self, answers: &[String]) -> bool {
        self.predict(answers, &[]).iter().all(|step| !step.is_open)
    }

    fn rehearse<'a>(&self, answers: &'a [String], choices: &'a [String]) -> Rehearsal<'a> {
        let mut rehearsal = Rehearsal {
            answers: answers.iter(),
            choices: choices.iter(),
            replies: vec![String::new()],
            typed: Vec::new(),
        };
        // Running out of answers is how a script that leaves the game unfinished ends.
        _ = self.game.play(&self.options, &mut rehearsal);
        rehearsal
    }

    /// What a program with these faults shows at each step, until the answers or the game end.
    pub(super) fn predict(&self, answers: &[String], faults: &[super::Fault]) -> Vec<Expected> {
        let mut model = self.marker.model(&self.options, faults);
        let mut steps = vec![model.opening()];
        for answer in answers {
            if steps.last().and_then(Expected::question).is_some() {
                steps.push(model.answer(answer, &Facts::default()));
            }
        }
        steps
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

struct Rehearsal<'a> {
    answers: std::slice::Iter<'a, String>,
    choices: std::slice::Iter<'a, String>,
    replies: Vec<String>,
    typed: Vec<String>,
}

impl Rehearsal<'_> {
    fn print(&mut self, text: &str) {
        if let Some(reply) = self.replies.last_mut() {
            reply.push_str(text);
        }
    }
}

impl Console for Rehearsal<'_> {
    fn say(&mut self, text: &str) -> Result<(), Stop> {
        self.print(text);
        self.print("\n");
        Ok(())
    }

    fn ask(&mut self, question: &Question) -> Result<String, Stop> {
        self.print(question.text());
        if question.entry != Entry::SameLine {
            self.print("\n");
        }
        if question.entry == Entry::AnyKey {
            self.typed.push(String::new());
            return Ok(String::new());
        }
        let answer = self.answers.next().ok_or(Stop::EndOfInput)?;
        self.typed.push(answer.clone());
        self.replies.push(String::new());
        Ok(tidy_answer(answer))
    }

    fn clear(&mut self) -> Result<(), Stop> {
        self.say(CLEAR)
    }

    fn choose(&mut self, moves: &[String], think: &dyn Fn() -> usize) -> Result<usize, Stop> {
        let chosen = self.choices.next();
        let index = moves.iter().position(|name| Some(name) == chosen);
        Ok(index.unwrap_or_else(think))
    }
}
