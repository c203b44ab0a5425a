//! The loop that every suite uses to run a program: it types the answers, and records the turns.

use super::conversation::{Conversation, Turn};
use super::limits::State;

/// The note for a report in which any wait was guessed.
pub(crate) const GUESSED_NOTE: &str = "The program could not be seen waiting for input, so \
    answers were sent once its prompt had arrived or it had gone quiet.";

/// A line to type.
pub(crate) struct Answer {
    pub text: String,
    /// What the output is likely to end with afterwards: see [`Conversation::listen`].
    pub then: Option<String>,
}

/// What a waiting program is given.
pub(crate) enum Input {
    Line(Answer),
    /// Input ends and stays ended, so the next turn is the last.
    End,
}

impl From<Answer> for Input {
    fn from(answer: Answer) -> Self {
        Input::Line(answer)
    }
}

/// A whole run of a program.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Played {
    /// The opening, and one more turn for each answer that it took.
    pub turns: Vec<Turn>,
    /// Whether any wait was guessed rather than seen.
    pub guessed: bool,
    /// What is in each file that it was to write, if it left one.
    pub written: Vec<Option<String>>,
}

impl Played {
    /// The program's state after its last turn.
    pub(crate) fn ending(&self) -> State {
        self.turns[self.turns.len() - 1].state
    }
}

/// Runs a program to its end, or until `choose` has no more answers for it.
///
/// `choose` is shown the turns so far whenever the program waits. `opening` is what the first turn
/// is likely to end with.
pub(crate) fn play<Choice: Into<Input>>(
    mut conversation: Conversation,
    opening: Option<&str>,
    mut choose: impl FnMut(&[Turn]) -> Option<Choice>,
) -> Played {
    let mut turns = vec![conversation.listen(opening)];
    while turns[turns.len() - 1].state == State::Waiting {
        let last = turns.len() - 1;
        let Some(choice) = choose(&turns) else {
            if conversation.guessed() {
                // The prompt has arrived, but only silence shows that nothing follows it.
                turns[last].extend(conversation.listen(None));
            }
            turns[last].state = conversation.hang_up();
            break;
        };
        let Input::Line(answer) = choice.into() else {
            turns.push(conversation.end_input());
            break;
        };
        conversation.answer(&answer.text);
        let next = conversation.listen(answer.then.as_deref());
        // If the wait was only a guess and the program ended without reading the answer, it was
        // never waiting. What it printed next is then part of the same turn.
        let never_wanted_it = next.state != State::Waiting
            && conversation.guessed()
            && conversation.answer_is_unread();
        match never_wanted_it {
            true => turns[last].extend(next),
            false => turns.push(next),
        }
    }
    Played {
        turns,
        guessed: conversation.guessed(),
        written: conversation.written(),
    }
}
