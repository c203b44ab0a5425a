//! Playing a session with nobody at the keyboard, and writing down what is said.

use super::{Progress, Session};
use crate::console::{Console, Entry, Question, Stop, tidy_answer};
use crate::text::printable;
use crate::transcript::{Dialogue, Event};

/// What happened when a session's answers were played.
#[derive(Default)]
pub(crate) struct Record {
    pub dialogue: Dialogue,
    /// The answers that were left when the game ended.
    pub unused: Vec<String>,
    /// The index of the first answer that the game refused, and why.
    pub first_refusal: Option<(usize, String)>,
    /// Where, among the dialogue's answers, the scribe pressed Enter at a pause.
    pub pauses: Vec<usize>,
    /// The computer's moves.
    pub choices: Vec<String>,
    /// A recorded computer move that was not legal, and so ended the dialogue.
    pub illegal_choice: Option<String>,
}

impl Session<'_> {
    /// Plays the answers until they or the game end.
    pub(crate) fn transcribe(&self) -> Record {
        self.transcribe_then(&mut |_| {})
    }

    /// The same, handing over the question that is left unanswered, if there is one.
    pub(crate) fn transcribe_then(&self, on_waiting: &mut dyn FnMut(&Question)) -> Record {
        self.write_down(false, on_waiting)
    }

    /// Plays answers that leave out the pauses, with the computer making these moves first.
    pub(crate) fn transcribe_script(mut self, choices: &[String]) -> Record {
        self.choices = choices.to_vec();
        self.write_down(true, &mut |_| {})
    }

    fn write_down(&self, skips_pauses: bool, on_waiting: &mut dyn FnMut(&Question)) -> Record {
        let mut scribe = Scribe {
            session: self,
            skips_pauses,
            used: Progress::default(),
            record: Record::default(),
            on_waiting,
        };
        // The scribe is the only source of a stop, and its record says what happened.
        _ = self.game.play(&self.options, &mut scribe);
        scribe.record.unused = self.answers[scribe.used.answers..].to_vec();
        scribe.record
    }
}

struct Scribe<'a> {
    session: &'a Session<'a>,
    skips_pauses: bool,
    used: Progress,
    record: Record,
    on_waiting: &'a mut dyn FnMut(&Question),
}

impl Console for Scribe<'_> {
    fn say(&mut self, text: &str) -> Result<(), Stop> {
        self.record.dialogue.push_output(&format!("{text}\n"));
        Ok(())
    }

    fn ask(&mut self, question: &Question) -> Result<String, Stop> {
        let dialogue = &mut self.record.dialogue;
        dialogue.push_output(question.text());
        if question.entry.is_on_next_line() {
            dialogue.push_output("\n");
        }
        if self.skips_pauses && matches!(question.entry, Entry::AnyKey { .. }) {
            self.record.pauses.push(dialogue.answers().count());
            dialogue.events.push(Event::Answer(String::new()));
            return Ok(String::new());
        }
        let Some(answer) = self.session.answers.get(self.used.answers) else {
            dialogue.still_waiting = true;
            (self.on_waiting)(question);
            return Err(Stop::EndOfInput);
        };
        self.used.answers += 1;
        let typed = printable(answer.trim_end_matches('\r'));
        dialogue.events.push(Event::Answer(typed));
        Ok(tidy_answer(answer))
    }

    fn clear(&mut self) -> Result<(), Stop> {
        self.record.dialogue.events.push(Event::Clear);
        Ok(())
    }

    fn refuse(&mut self, reason: &str) -> Result<(), Stop> {
        let refusal = (self.used.answers.saturating_sub(1), reason.to_owned());
        self.record.first_refusal.get_or_insert(refusal);
        Ok(())
    }

    fn choose(&mut self, moves: &[String], think: &dyn Fn() -> usize) -> Result<usize, Stop> {
        let recorded = self.session.choices.get(self.used.choices);
        let index = (self.session.next_choice(&mut self.used, moves, think))
            .inspect_err(|_| self.record.illegal_choice = recorded.cloned())?;
        self.record.choices.push(moves[index].clone());
        Ok(index)
    }
}
