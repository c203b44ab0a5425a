//! Playing scripts against one program, and keeping going whatever it prints.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::run::Cause;
use super::{Dialect, Exchange, ReferenceGames, Run, Script, Strategy};
use crate::grade::report::marksheet::Verdict;
use crate::grade::run::{Answer, Conversation, play};
use crate::grade::submission::{Language, Launch, PrepareError, Program};

/// A program that keeps asking side questions is out of at, and the judge will say so.
const MOST_UNSCRIPTED: usize = 5;

/// After a timeout, a run gets this long, and this many times the slowest sound run so far.
const LEAST_SECONDS: f64 = 0.25;
const LEAST_SLEEP_SECONDS: f64 = 1.0;
const SLOWDOWN: f64 = 5.0;

pub(super) struct ScriptRunner<'a> {
    reference: &'a ReferenceGames,
    program: &'a Program,
    pub dialect: Option<&'a Dialect>,
    has_timed_out: AtomicBool,
    slowest_microseconds: AtomicU64,
    has_guessed: AtomicBool,
}

impl<'a> ScriptRunner<'a> {
    pub(super) fn new(reference: &'a ReferenceGames, program: &'a Program) -> Self {
        ScriptRunner {
            reference,
            program,
            dialect: None,
            has_timed_out: AtomicBool::new(false),
            slowest_microseconds: AtomicU64::new(0),
            has_guessed: AtomicBool::new(false),
        }
    }

    pub(super) fn has_guessed(&self) -> bool {
        self.has_guessed.load(Relaxed)
    }

    /// `ours` is how our own game plays the script.
    pub(super) fn attempt(&self, script: &Script, ours: &Run) -> Result<Run, PrepareError> {
        let args = self.reference.marker.program_args(&self.reference.options);
        let conversation = self.start(&args)?;
        let started = Instant::now();
        let note_time =
            || (self.slowest_microseconds).fetch_max(started.elapsed().as_micros() as u64, Relaxed);
        let mut strategy = script.strategy.as_ref().map(|start| start());
        let (mut so_far, mut typed) = (Run::default(), Vec::new());
        let opening = ours.exchanges.first().map(Exchange::prompt);
        let played = play(conversation, opening, |turns| {
            note_time();
            so_far.add(turns.last()?, typed.last());
            let (text, cause) = self.next_line(script, strategy.as_mut(), &so_far)?;
            let at = so_far.exchanges.len() - usize::from(!matches!(cause, Cause::Script(_)));
            typed.push((text.clone(), cause));
            let then = likely_prompt(at, ours, &so_far).map(str::to_owned);
            Some(Answer { text, then })
        });
        self.has_guessed.fetch_or(played.guessed, Relaxed);
        let mut run = Run::of(&played.turns, &typed);
        if !run.met_limit() {
            note_time();
        }
        if let Some((Verdict::Timeout, message)) = &mut run.failure {
            self.has_timed_out.store(true, Relaxed);
            // Which limit it met depends on which case timed out first.
            *message = "The program ran out of time: it spins or sleeps without asking for input."
                .to_owned();
        }
        Ok(run)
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

    /// A shorter time limit, once the program has shown that it can hang.
    fn patience(&self, limit: Duration, least: f64) -> Option<f64> {
        let slowest = self.slowest_microseconds.load(Relaxed) as f64 / 1e6;
        let seconds = least + SLOWDOWN * slowest;
        (self.has_timed_out.load(Relaxed) && seconds < limit.as_secs_f64()).then_some(seconds)
    }

    pub(super) fn start(&self, args: &[String]) -> Result<Conversation, PrepareError> {
        let (limits, language) = (self.program.limits(), self.program.language());
        let may_be_python = language.is_python() || language == Language::Other;
        self.program.start(&Launch {
            args,
            time: self.patience(limits.cpu, LEAST_SECONDS),
            sleep: self.patience(limits.sleep, LEAST_SLEEP_SECONDS),
            module: self.reference.marker.recorder().filter(|_| may_be_python),
            ..Launch::default()
        })
    }
}

/// Our last reply may end the game. Beyond it, prompts tend to alternate.
fn likely_prompt<'a>(at: usize, ours: &'a Run, run: &'a Run) -> Option<&'a str> {
    match at + 1 < ours.exchanges.len() {
        true => Some(ours.exchanges[at].prompt()),
        false => Some(run.exchanges[at.checked_sub(2)?].prompt()),
    }
}
