//! Playing a session at a live console: its past in silence, and then for real.

use std::io;

use super::{Progress, Session, Turn};
use crate::console::{Console, MoveReview, Plain, Question, Stop, View, tidy_answer};

/// How much of a session's past to print before play goes on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Recap {
    Nothing,
    /// What was printed after the last answer.
    LastReply,
    /// Everything since the screen was last cleared.
    WholeScreen,
}

impl Session<'_> {
    /// Plays on from where the session stands, recording the new answers and choices.
    pub(crate) fn resume(&mut self, live: &mut dyn Console, recap: Recap) -> Result<(), Stop> {
        self.play_through(live, recap, false)
    }

    /// Plays the session's past with nobody watching, and has the game judge a person's moves.
    pub(super) fn replay_for_review(&mut self) {
        let mut nobody = Plain::new(io::empty(), io::sink());
        // An unfinished game stops for want of input, having offered every move so far.
        _ = self.play_through(&mut nobody, Recap::Nothing, true);
    }

    fn play_through(
        &mut self,
        live: &mut dyn Console,
        recap: Recap,
        is_judging: bool,
    ) -> Result<(), Stop> {
        let (game, options) = (self.game, self.options.clone());
        self.turns.clear();
        self.reviewable_turns.clear();
        self.reasons.clear();
        self.is_over = false;
        let mut resumer = Resumer {
            session: self,
            live,
            used: Progress::default(),
            last_turn_count: 0,
            last_undone: Vec::new(),
            answers_at_last_reason: 0,
            recap,
            is_judging,
            past: Some(Past::default()),
        };
        game.play(&options, &mut resumer)?;
        resumer.session.is_over = true;
        resumer.go_live()
    }
}

struct Resumer<'a, 'game> {
    session: &'a mut Session<'game>,
    live: &'a mut dyn Console,
    used: Progress,
    /// How many turns there were before the last answer, in case it is refused.
    last_turn_count: usize,
    /// What could be redone before the last answer, likewise.
    last_undone: Vec<Turn>,
    answers_at_last_reason: usize,
    recap: Recap,
    /// Whether to have the game judge the moves that it has not judged yet.
    is_judging: bool,
    /// What the live console has missed. `None` once it has caught up.
    past: Option<Past>,
}

#[derive(Default)]
struct Past {
    lines: Vec<String>,
    /// The last board, and how many of the lines came before it.
    view: Option<(usize, View)>,
}

impl Past {
    fn forget_lines(&mut self) {
        self.lines.clear();
        if let Some((lines_before, _)) = &mut self.view {
            *lines_before = 0;
        }
    }
}

impl Resumer<'_, '_> {
    fn go_live(&mut self) -> Result<(), Stop> {
        let Some(mut past) = self.past.take().filter(|_| self.recap != Recap::Nothing) else {
            return Ok(());
        };
        if let Some((lines_before, view)) = past.view {
            (past.lines.drain(..lines_before)).try_for_each(|line| self.live.say(&line))?;
            self.live.show(&view)?;
        }
        past.lines.iter().try_for_each(|line| self.live.say(line))
    }

    fn replay(&mut self, question: &Question) -> Option<String> {
        let past = self.past.as_mut()?;
        let answer = tidy_answer(self.session.answers.get(self.used.answers)?);
        if self.recap == Recap::LastReply {
            past.forget_lines();
        } else {
            let typed = if question.is_secret {
                "*"
            } else {
                question.spelling(&answer)
            };
            past.lines.push(question.with_answer(typed));
        }
        Some(answer)
    }
}

impl Console for Resumer<'_, '_> {
    fn say(&mut self, text: &str) -> Result<(), Stop> {
        match &mut self.past {
            Some(past) => past.lines.push(text.to_owned()),
            None => self.live.say(text)?,
        }
        Ok(())
    }

    fn ask(&mut self, question: &Question) -> Result<String, Stop> {
        let answer = match self.replay(question) {
            Some(answer) => answer,
            None => {
                self.go_live()?;
                let answer = self.live.ask(question)?;
                self.last_undone = std::mem::take(&mut self.session.undone);
                (self.session.answers).push(question.spelling(&answer).to_owned());
                answer
            }
        };
        let turns = &mut self.session.turns;
        self.last_turn_count = turns.len();
        if question.is_secret {
            turns.clear();
            // No move before a secret can be taken back, so a review starts after the last one.
            if !self.session.reviewable_turns.is_empty() {
                self.session.reviewable_turns.clear();
                self.session.reviews.clear();
            }
        } else if question.opens_turn {
            turns.push(self.used);
        }
        self.used.answers += 1;
        Ok(answer)
    }

    fn clear(&mut self) -> Result<(), Stop> {
        match &mut self.past {
            Some(past) => past.forget_lines(),
            None => self.live.clear()?,
        }
        Ok(())
    }

    fn show(&mut self, view: &View) -> Result<(), Stop> {
        match &mut self.past {
            Some(past) => past.view = Some((past.lines.len(), view.clone())),
            None => self.live.show(view)?,
        }
        Ok(())
    }

    /// A refused answer changed nothing, so it is neither kept nor a turn to take back.
    fn refuse(&mut self, reason: &str) -> Result<(), Stop> {
        self.session.turns.truncate(self.last_turn_count);
        if self.past.is_some() {
            return Ok(());
        }
        self.session.answers.pop();
        self.session.undone = std::mem::take(&mut self.last_undone);
        self.used.answers = self.session.answers.len();
        self.live.refuse(reason)
    }

    fn explain(&mut self, reasons: &str) {
        if self.answers_at_last_reason != self.used.answers {
            self.answers_at_last_reason = self.used.answers;
            self.session.reasons.clear();
        }
        self.session.reasons.push(reasons.to_owned());
    }

    fn offer_review(&mut self, judge: &dyn Fn() -> MoveReview) {
        let turns = &self.session.turns;
        // The move is a person's unless the computer has chosen since their turn began.
        if (turns.last()).is_some_and(|start| start.choices == self.used.choices) {
            self.session.reviewable_turns.push(turns.len() - 1);
            let is_new = self.session.reviews.len() < self.session.reviewable_turns.len();
            if self.is_judging && is_new {
                self.session.reviews.push(judge());
            }
        }
    }

    fn choose(&mut self, moves: &[String], think: &dyn Fn() -> usize) -> Result<usize, Stop> {
        let index = self.session.next_choice(&mut self.used, moves, think)?;
        if self.used.choices > self.session.choices.len() {
            self.session.choices.push(moves[index].clone());
        }
        if self.past.is_none() {
            // The live console has no say in the move, but may want to pace it.
            self.live.choose(moves, &|| index)?;
        }
        Ok(index)
    }
}
