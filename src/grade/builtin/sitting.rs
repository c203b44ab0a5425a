//! Running one program on the scripts.

use std::ffi::OsString;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{env, fs, io::Read};

use crate::games::marking::{
    CLEAR, Dialect, Recorder, Reply, Run, Script, State, Subject, Syllabus,
};
use crate::grade::judge;
use crate::grade::marksheet::Verdict;
use crate::grade::options::Options;
use crate::grade::play::{Played, play};
use crate::grade::program::{Language, Launch, Program, Unready};
use crate::grade::run::{self, Conversation, Heard};
use crate::grade::scratch::Scratch;
use crate::grade::screen::{self, Line};
use crate::transcript::{Case, MatchMode};

/// Only the end of a longer reply or drawing is kept, so that a flood is cheap to read.
const MOST_BYTES: usize = 16 * 1024;

/// More than this much drawing in one turn is not looked at.
const MOST_LOG_BYTES: u64 = 16 << 20;

const LOG: &str = "parlour-canvas.log";

/// Python imports this before the program, and so before it can find a module of its own.
const PRELOADER: &str = "sitecustomize.py";

/// After a timeout, a run gets this long, and this many times the slowest sound run so far.
const LEAST_SECONDS: f64 = 0.25;
const LEAST_SLEEP_SECONDS: f64 = 1.0;
const SLOWDOWN: f64 = 5.0;

/// A run, and the verdict and message for a crash or a limit that ended it.
pub(super) type Attempt = (Run, Option<(Verdict, String)>);

/// One program at its examination.
pub(super) struct Sitting<'a> {
    syllabus: &'a Syllabus,
    program: &'a Program,
    options: &'a Options,
    recorder: Option<Recorder>,
    pub dialect: Option<&'a Dialect>,
    has_timed_out: AtomicBool,
    slowest_microseconds: AtomicU64,
    has_guessed: AtomicBool,
}

impl<'a> Sitting<'a> {
    pub(super) fn new(syllabus: &'a Syllabus, program: &'a Program, options: &'a Options) -> Self {
        let may_be_python = is_python(program) || program.language() == Language::Other;
        Sitting {
            syllabus,
            program,
            options,
            recorder: syllabus.marker.recorder().filter(|_| may_be_python),
            dialect: None,
            has_timed_out: AtomicBool::new(false),
            slowest_microseconds: AtomicU64::new(0),
            has_guessed: AtomicBool::new(false),
        }
    }

    pub(super) fn has_guessed(&self) -> bool {
        self.has_guessed.load(Relaxed)
    }

    /// `ours` is what our own dialogue replies to the script.
    pub(super) fn attempt(&self, script: &Script, ours: &[String]) -> Result<Attempt, Unready> {
        let mut candidate = self.start(&self.options.builtin.program_args())?;
        let run = script.play(ours, self.syllabus.marker, self.dialect, &mut candidate);
        (self.has_guessed).fetch_or(candidate.conversation.guessed(), Relaxed);
        (self.slowest_microseconds).fetch_max(candidate.sound_microseconds, Relaxed);
        if let Some((Verdict::Timeout, message)) = &mut candidate.failure {
            self.has_timed_out.store(true, Relaxed);
            // Which limit it met depends on which case timed out first.
            *message = "The program ran out of time: it spins or sleeps without asking for input."
                .to_owned();
        }
        Ok((run, candidate.failure))
    }

    /// Plays one of the handout's transcripts as it stands.
    pub(super) fn transcript(&self, case: &Case) -> Result<Played, Unready> {
        Ok(play(
            &mut self.start(&case.settings.args)?.conversation,
            &case.dialogue,
        ))
    }

    /// A shorter time limit, once the program has shown that it can hang.
    fn patience(&self, limit: Duration, least: f64) -> Option<f64> {
        let slowest = self.slowest_microseconds.load(Relaxed) as f64 / 1e6;

        let seconds = least + SLOWDOWN * slowest;
        (self.has_timed_out.load(Relaxed) && seconds < limit.as_secs_f64()).then_some(seconds)
    }

    fn start(&self, args: &[String]) -> Result<Candidate, Unready> {
        let limits = self.options.running.limits(None);
        let mut launch = Launch {
            args,
            time: self.patience(limits.cpu, LEAST_SECONDS),
            sleep: self.patience(limits.sleep, LEAST_SLEEP_SECONDS),
            ..Launch::default()
        };
        let Some(Recorder { file, source }) = self.recorder else {
            return Ok(Candidate::new(self.program.start(&launch)?, Log::None));
        };
        let preload = format!("import {}\n", file.trim_end_matches(".py"));
        let files = [(file, source.as_bytes()), (PRELOADER, preload.as_bytes())];
        if self.program.is_submission() {
            launch.files = &files;
            launch.environment = &[("PYTHONPATH", "."), ("PARLOUR_CANVAS", LOG)];
            return Ok(Candidate::new(self.program.start(&launch)?, Log::InCopy));
        }
        let folder = Scratch::new()?;
        for (name, contents) in files {
            fs::write(folder.path().join(name), contents)?;
        }
        let (path, log) = (python_path(folder.path()), folder.path().join(LOG));
        let (path, log) = (path.to_string_lossy(), log.to_string_lossy());
        let environment = [("PYTHONPATH", &*path), ("PARLOUR_CANVAS", &*log)];
        launch.environment = &environment;
        Ok(Candidate::new(
            self.program.start(&launch)?,
            Log::In(folder),
        ))
    }
}

pub(super) fn is_python(program: &Program) -> bool {
    matches!(program.language(), Language::Python2 | Language::Python3)
}

fn python_path(first: &Path) -> OsString {
    let mut path = first.as_os_str().to_owned();
    if let Some(rest) = env::var_os("PYTHONPATH") {
        path.push(":");
        path.push(rest);
    }
    path
}

/// Where the recorder's log is.
enum Log {
    None,
    InCopy,
    In(Scratch),
}

/// One run in progress.
struct Candidate {
    conversation: Conversation,
    log: Log,
    log_read: u64,
    started: Instant,
    /// How long it had run by its last reply that met no limit.
    sound_microseconds: u64,
    failure: Option<(Verdict, String)>,
}

impl Candidate {
    fn new(conversation: Conversation, log: Log) -> Self {
        Candidate {
            conversation,
            log,
            log_read: 0,
            started: Instant::now(),
            sound_microseconds: 0,
            failure: None,
        }
    }

    /// What has been drawn since the last look. There is no log until something is.
    fn drawing(&mut self) -> std::io::Result<String> {
        let mut bytes = Vec::new();
        match &self.log {
            Log::None => {}
            Log::InCopy => {
                bytes = self
                    .conversation
                    .read_file(LOG, self.log_read, MOST_LOG_BYTES)?
            }
            Log::In(folder) => {
                let mut file = run::open_plain_file(&folder.path().join(LOG))?;
                std::io::Seek::seek_relative(&mut file, self.log_read as i64)?;
                file.take(MOST_LOG_BYTES).read_to_end(&mut bytes)?;
            }
        }
        self.log_read += bytes.len() as u64;
        Ok(String::from_utf8_lossy(&bytes[bytes.len().saturating_sub(MOST_BYTES)..]).into_owned())
    }
}

impl Subject for Candidate {
    fn reply(&mut self, answer: Option<&str>, likely_prompt: Option<&str>) -> Reply {
        if let Some(answer) = answer {
            self.conversation.answer(answer);
        }
        let heard = self.conversation.listen(likely_prompt);
        self.failure = judge::failure(&heard);
        let state = match (heard.state, &self.failure) {
            (run::State::Waiting, _) => State::Waiting,
            (_, None) => State::Exited,
            (_, Some((Verdict::Crashed, _))) => State::Crashed,
            _ => State::Stopped,
        };
        if state != State::Stopped {
            self.sound_microseconds = self.started.elapsed().as_micros() as u64;
        }
        Reply {
            text: plain_text(&heard),
            drawing: self.drawing().unwrap_or_default(),
            state,
        }
    }
}

fn plain_text(Heard { output, .. }: &Heard) -> String {
    let output = &output[output.ceil_char_boundary(output.len().saturating_sub(MOST_BYTES))..];
    if !output.contains('\x1B') {
        return screen::without_codes(output);
    }
    let plain = screen::lines(output, MatchMode::Words, true)
        .into_iter()
        .map(|line| match line {
            Line::Text(text) => text + "\n",
            Line::Prompt(text) => text,
            Line::Clear => format!("{CLEAR}\n"),
        });
    plain.collect()
}
