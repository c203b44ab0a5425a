//! Giving a program all of a case's answers, and keeping what it says.

use super::program::{Launch, Program, Unready};
use super::run::{Conversation, Heard, State};
use super::screen;
use crate::transcript::{Case, Dialogue, Event};

/// A whole run of a program.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Played {
    /// The turn before each answer that it took, and the one after the last. Never empty.
    pub turns: Vec<Heard>,
    /// What followed an extra Enter, if it was still waiting when it should have ended.
    pub after_pause: Option<Heard>,
    /// Whether any wait was guessed rather than seen.
    pub guessed: bool,
}

/// What a dialogue expects before each answer, and after the last.
pub(crate) fn expected_turns(dialogue: &Dialogue) -> Vec<String> {
    let printed = |event: &Event| match event {
        Event::Output(text) => text.clone(),
        _ => screen::CLEAR.to_owned(),
    };
    let turns = dialogue
        .events
        .split(|event| matches!(event, Event::Answer(_)));
    turns
        .map(|turn| turn.iter().map(printed).collect())
        .collect()
}

/// Runs one case. The error is the machine's fault.
pub(crate) fn play_case(program: &Program, case: &Case) -> Result<Played, Unready> {
    let mut conversation = program.start(&Launch::of(case))?;
    Ok(play(&mut conversation, &case.dialogue))
}

/// Keeps answering past any difference, since a later crash or limit outranks it.
pub(crate) fn play(conversation: &mut Conversation, dialogue: &Dialogue) -> Played {
    let expected = expected_turns(dialogue);
    let mut turns = Vec::new();
    let mut turn = conversation.listen(Some(&expected[0]));
    for (answer, prompt) in dialogue.answers().zip(&expected[1..]) {
        match reply(conversation, &mut turn, answer, Some(prompt)) {
            Some(next) => turns.push(std::mem::replace(&mut turn, next)),
            None => break,
        }
    }
    let mut after_pause = None;
    if !dialogue.still_waiting {
        after_pause = reply(conversation, &mut turn, "", None);
    } else {
        if conversation.guessed() {
            // The prompt has arrived, but only silence shows that nothing follows it.
            extend(&mut turn, conversation.listen(None));
        }
        turn.state = conversation.hang_up();
    }
    turns.push(turn);
    Played {
        turns,
        after_pause,
        guessed: conversation.guessed(),
    }
}

/// Answers a turn that ended in a wait, and returns the next. If the program turns out never to
/// have wanted the answer, there is no next turn: what followed is added to this one.
pub(crate) fn reply(
    conversation: &mut Conversation,
    turn: &mut Heard,
    answer: &str,
    prompt: Option<&str>,
) -> Option<Heard> {
    if turn.state != State::Waiting {
        return None;
    }
    conversation.answer(answer);
    let next = conversation.listen(prompt);
    if next.state != State::Waiting && conversation.guessed() && conversation.answer_is_unread() {
        extend(turn, next);
        return None;
    }
    Some(next)
}

fn extend(turn: &mut Heard, more: Heard) {
    turn.output += &more.output;
    turn.state = more.state;
}
