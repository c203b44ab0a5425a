//! Playing scripts against one program, and keeping going whatever it prints.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::run::WhyTyped;
use super::{AnswerStyle, Exchange, ReferenceGames, Run, Script, Strategy};
use crate::grade::run::{Answer, Conversation, Played, State, play};
use crate::grade::schedule::{Terms, run_cases};
use crate::grade::submission::{Language, Launch, PrepareError, Program};

/// A program that keeps asking side questions is out of step, and the judge will say so.
const MOST_UNSCRIPTED: usize = 5;

/// Plays scripts against one program, typing the answers in one style.
pub(super) struct ScriptRunner<'a> {
    reference: &'a ReferenceGames,
    program: &'a Program,
    style: Option<&'a AnswerStyle>,
    has_guessed: AtomicBool,
}

impl<'a> ScriptRunner<'a> {
    pub(super) fn new(
        reference: &'a ReferenceGames,
        program: &'a Program,
        style: Option<&'a AnswerStyle>,
    ) -> Self {
        ScriptRunner {
            reference,
            program,
            style,
            has_guessed: AtomicBool::new(false),
        }
    }

    /// Whether any run had to guess that the program was waiting for an answer.
    pub(super) fn has_guessed(&self) -> bool {
        self.has_guessed.load(Relaxed)
    }

    /// Plays the scripts, up to `jobs` at once. `ours` is how our own game plays each, which tells
    /// what prompts to expect. It may be empty.
    pub(super) fn play_all(
        &self,
        scripts: &[Script],
        ours: &[Run],
        jobs: usize,
    ) -> Result<Vec<Run>, PrepareError> {
        let runs = self.play_until(scripts, ours, jobs, |_| false)?;
        Ok(runs.into_iter().flatten().collect())
    }

    /// Like `play_all`, but once a run `is_last`, scripts that have not been started give `None`.
    pub(super) fn play_until(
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

    /// Plays one script. Returns the program's turns, and each line that was typed with the reason.
    pub(super) fn converse(
        &self,
        script: &Script,
        ours: &[Exchange],
        is_shortened: bool,
    ) -> Result<(Played, Vec<(String, WhyTyped)>), PrepareError> {
        let args = self.reference.marker.program_args(&self.reference.options);
        let conversation = self.start(&args, is_shortened)?;
        let mut strategy = script.strategy.as_ref().map(|start| start());
        let (mut so_far, mut typed) = (Run::default(), Vec::new());
        let opening = ours.first().map(Exchange::prompt);
        let played = play(conversation, opening, |turns| {
            so_far.add(turns.last()?, typed.last());
            let (text, why) = self.next_line(script, strategy.as_mut(), &so_far)?;
            // The exchange that this line will belong to.
            let at = match why {
                WhyTyped::Script(_) => so_far.exchanges.len(),
                WhyTyped::Unscripted { .. } => so_far.exchanges.len() - 1,
            };
            typed.push((text.clone(), why));
            let then = likely_prompt(at, ours, &so_far).map(str::to_owned);
            Some(Answer { text, then })
        });
        Ok((played, typed))
    }

    /// What to type next: the answer to a side question, or else the script's next answer, or else
    /// its strategy's. `None` ends the game.
    fn next_line(
        &self,
        script: &Script,
        strategy: Option<&mut Strategy>,
        run: &Run,
    ) -> Option<(String, WhyTyped)> {
        if run.last().unscripted < MOST_UNSCRIPTED
            && let Some(unscripted) = (self.reference.marker.unscripted_answer)(run)
        {
            let is_open_point = unscripted.is_open_point;
            return Some((unscripted.answer, WhyTyped::Unscripted { is_open_point }));
        }
        let scripted = script.answers.get(run.exchanges.len() - 1).cloned();
        let answer = scripted.or_else(|| strategy?(run))?;
        let typed = match self.style {
            Some(style) => (style.translate)(&run.answers().collect::<Vec<_>>(), &answer),
            None => answer.clone(),
        };
        Some((typed, WhyTyped::Script(answer)))
    }

    /// Starts the program, with the stand-in for its graphics module if it may be Python.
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
            module: self
                .reference
                .marker
                .quirks
                .window_recorder
                .filter(|_| may_be_python),
            ..Launch::default()
        })
    }
}

/// The prompt that is likely to end exchange `at`: the one that our own game has there. Our last
/// reply may end the game, so from there on it is the program's own prompt of two exchanges ago,
/// since prompts tend to alternate.
fn likely_prompt<'a>(at: usize, ours: &'a [Exchange], run: &'a Run) -> Option<&'a str> {
    match at + 1 < ours.len() {
        true => Some(ours[at].prompt()),
        false => Some(run.exchanges[at.checked_sub(2)?].prompt()),
    }
}
