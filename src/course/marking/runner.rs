//! Playing scripts against one program, and keeping going whatever it prints.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::run::Cause;
use super::{Dialect, Exchange, ReferenceGames, Run, Script, Strategy};
use crate::grade::run::{Answer, Conversation, Played, State, play};
use crate::grade::schedule::{Terms, run_cases};
use crate::grade::submission::{Language, Launch, PrepareError, Program};

/// A program that keeps asking side questions is out of step, and the judge will say so.
const MOST_UNSCRIPTED: usize = 5;

pub(super) struct ScriptRunner<'a> {
    reference: &'a ReferenceGames,
    program: &'a Program,
    dialect: Option<&'a Dialect>,
    has_guessed: AtomicBool,
}

impl<'a> ScriptRunner<'a> {
    pub(super) fn new(
        reference: &'a ReferenceGames,
        program: &'a Program,
        dialect: Option<&'a Dialect>,
    ) -> Self {
        ScriptRunner {
            reference,
            program,
            dialect,
            has_guessed: AtomicBool::new(false),
        }
    }

    pub(super) fn has_guessed(&self) -> bool {
        self.has_guessed.load(Relaxed)
    }

    /// Plays scripts. The suite's own come with how our game plays them.
    pub(super) fn attempt(
        &self,
        scripts: &[Script],
        ours: &[Run],
        jobs: usize,
    ) -> Result<Vec<Run>, PrepareError> {
        let runs = self.attempt_until(scripts, ours, jobs, |_| false)?;
        Ok(runs.into_iter().flatten().collect())
    }

    /// The same, but once a run `is_last`, the scripts that have not been started are left out.
    pub(super) fn attempt_until(
        &self,
        scripts: &[Script],
        ours: &[Run],
        jobs: usize,
        is_last: impl Fn(&Run) -> bool + Sync,
    ) -> Result<Vec<Option<Run>>, PrepareError> {
        let is_over = AtomicBool::new(false);
        run_cases(
            &Vec::from_iter(scripts.iter().enumerate()),
            jobs,
            |_| Terms::default(),
            |&(game, script), is_shortened| {
                if is_over.load(Relaxed) {
                    return Ok((None, State::Exited(0)));
                }
                let ours = ours.get(game).map_or(&[][..], |run| &run.exchanges);
                let run = self.play(script, ours, is_shortened)?;
                let ending = run.last().state;
                is_over.fetch_or(is_last(&run), Relaxed);
                Ok((Some(run), ending))
            },
        )
    }

    fn play(
        &self,
        script: &Script,
        ours: &[Exchange],
        is_shortened: bool,
    ) -> Result<Run, PrepareError> {
        let (played, typed) = self.converse(script, ours, is_shortened)?;
        self.has_guessed.fetch_or(played.guessed, Relaxed);
        Ok(Run::of(&played.turns, &typed))
    }

    /// The turns of one game, and each line that was typed with the reason for it.
    pub(super) fn converse(
        &self,
        script: &Script,
        ours: &[Exchange],
        is_shortened: bool,
    ) -> Result<(Played, Vec<(String, Cause)>), PrepareError> {
        let args = self.reference.marker.program_args(&self.reference.options);
        let conversation = self.start(&args, is_shortened)?;
        let mut strategy = script.strategy.as_ref().map(|start| start());
        let (mut so_far, mut typed) = (Run::default(), Vec::new());
        let opening = ours.first().map(Exchange::prompt);
        let played = play(conversation, opening, |turns| {
            so_far.add(turns.last()?, typed.last());
            let (text, cause) = self.next_line(script, strategy.as_mut(), &so_far)?;
            let at = so_far.exchanges.len() - usize::from(!matches!(cause, Cause::Script(_)));
            typed.push((text.clone(), cause));
            let then = likely_prompt(at, ours, &so_far).map(str::to_owned);
            Some(Answer { text, then })
        });
        Ok((played, typed))
    }

    fn next_line(
        &self,
        script: &Script,
        strategy: Option<&mut Strategy>,
        run: &Run,
    ) -> Option<(String, Cause)> {
        if run.last().unscripted < MOST_UNSCRIPTED
            && let Some(unscripted) = self.reference.marker.unscripted_answer(run)
        {
            let is_open_point = unscripted.is_open_point;
            return Some((unscripted.answer, Cause::Unscripted { is_open_point }));
        }
        let scripted = script.answers.get(run.exchanges.len() - 1).cloned();
        let answer = scripted.or_else(|| strategy?(run))?;
        let typed = match self.dialect {
            Some(dialect) => (dialect.translate)(&run.answers().collect::<Vec<_>>(), &answer),
            None => answer.clone(),
        };
        Some((typed, Cause::Script(answer)))
    }

    pub(super) fn start(
        &self,
        args: &[String],
        is_shortened: bool,
    ) -> Result<Conversation, PrepareError> {
        let language = self.program.language();
        let may_be_python = language.is_python() || language == Language::Other;
        self.program.start(&Launch {
            args,
            is_shortened,
            module: self.reference.marker.recorder().filter(|_| may_be_python),
            ..Launch::default()
        })
    }
}

/// Our last reply may end the game. Beyond it, prompts tend to alternate.
fn likely_prompt<'a>(at: usize, ours: &'a [Exchange], run: &'a Run) -> Option<&'a str> {
    match at + 1 < ours.len() {
        true => Some(ours[at].prompt()),
        false => Some(run.exchanges[at.checked_sub(2)?].prompt()),
    }
}
