//! A game in progress, kept as its options, answers and computer moves.
//!
//! Everything else is worked out by playing those again, so undo, saving and transcripts are
//! written once here, and games know nothing of them.

mod resume;
mod review;
mod save;
mod scribe;

pub(crate) use resume::Recap;
pub(crate) use review::Review;
pub(crate) use scribe::Record;

use crate::console::{MoveReview, Stop};
use crate::games::{Game, Options};

pub(crate) struct Session<'game> {
    pub game: &'game dyn Game,
    pub options: Options,
    answers: Vec<String>,
    choices: Vec<String>,
    /// The start of each turn that can be taken back.
    turns: Vec<Progress>,
    /// The index in `turns` of each move that a person made and the game can review.
    reviewable_turns: Vec<usize>,
    /// The game's judgement of as many of those moves as have been reviewed so far. Judging takes
    /// time, so it is done only on request, and only once for each move.
    reviews: Vec<MoveReview>,
    /// The answers and choices of each turn that was taken back, until a new answer is accepted.
    undone: Vec<Turn>,
    /// Whether play had reached the end of the game when it last stopped.
    pub is_over: bool,
    /// Why the last move, and any reply by the computer, did what it did.
    pub reasons: Vec<String>,
}

struct Turn {
    answers: Vec<String>,
    choices: Vec<String>,
}

/// How many answers and choices a game has used.
#[derive(Clone, Copy, Default)]
struct Progress {
    answers: usize,
    choices: usize,
}

impl<'game> Session<'game> {
    /// A game in which these answers have been given.
    pub(crate) fn new(game: &'game dyn Game, options: Options, answers: Vec<String>) -> Self {
        Session {
            game,
            options,
            answers,
            choices: Vec::new(),
            turns: Vec::new(),
            reviewable_turns: Vec::new(),
            reviews: Vec::new(),
            undone: Vec::new(),
            is_over: false,
            reasons: Vec::new(),
        }
    }

    /// Takes back a person's last turn, and the computer's reply. False if there is none.
    pub(crate) fn undo(&mut self) -> bool {
        let Some(start) = self.turns.pop() else {
            return false;
        };
        self.reviewable_turns
            .retain(|&turn| turn < self.turns.len());
        self.reviews.truncate(self.reviewable_turns.len());
        self.undone.push(Turn {
            answers: self.answers.split_off(start.answers),
            choices: self.choices.split_off(start.choices),
        });
        true
    }

    /// Plays again the last turn that was taken back. False if there is none.
    pub(crate) fn redo(&mut self) -> bool {
        let Some(turn) = self.undone.pop() else {
            return false;
        };
        self.answers.extend(turn.answers);
        self.choices.extend(turn.choices);
        true
    }

    /// Whether there is anything to lose by leaving the game.
    pub(crate) fn is_under_way(&self) -> bool {
        !self.is_over && !self.answers.is_empty()
    }

    /// The position before the turn that is due, as the value of `--from`.
    pub(crate) fn position(&self) -> Result<String, &'static str> {
        let mut position = Err("the game is over");
        self.transcribe_then(&mut |question| {
            position = (question.position.clone()).ok_or("there is no position to write down");
        });
        position
    }

    /// The words after `play` that start the same kind of game, with new luck.
    pub(crate) fn rematch(&self) -> Vec<String> {
        let mut options = self.options.clone();
        options.seed = None;
        [vec![self.game.name().to_owned()], options.words()].concat()
    }

    /// The command that prints this game's transcript.
    pub(crate) fn command(&self) -> String {
        let mut words = ["parlour", "transcript", self.game.name()]
            .map(String::from)
            .to_vec();
        words.extend(self.options.words());
        if self.answers.iter().any(|answer| answer.starts_with("--")) {
            words.push("--".to_owned());
        }
        crate::text::shell_line(words.iter().chain(&self.answers))
    }

    /// The index of the computer's next move: the recorded one, or else a new one.
    fn next_choice(
        &self,
        used: &mut Progress,
        moves: &[String],
        think: &dyn Fn() -> usize,
    ) -> Result<usize, Stop> {
        let index = match self.choices.get(used.choices) {
            Some(recorded) => moves.iter().position(|name| name == recorded),
            None => Some(think()).filter(|&index| index < moves.len()),
        };
        used.choices += 1;
        index.ok_or(Stop::Interrupted)
    }
}
