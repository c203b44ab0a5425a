//! Taking turns with a running program.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{MAIN_SEPARATOR, PathBuf};
use std::time::{Duration, Instant};

use super::abandon::are_abandoned;
use super::dead_ends::Trail;
use super::system::{self, Process};
use super::waiting::{Prompt, ThreadActivity};
use super::warm::Lease;
use super::{Invocation, Limit, Limits, State, missing};
use crate::grade::compare::screen;
use crate::grade::run::scratch::Scratch;

/// Output wakes us at once. Without any, we look at the program less and less often.
const SHORTEST_PAUSE: Duration = Duration::from_micros(50);
const LONGEST_PAUSE: Duration = Duration::from_millis(20);

/// A longer gap between looks means that we were held up, which is not the program's fault.
const LONGEST_STEP: Duration = Duration::from_millis(100);

const MEASURE_EVERY: Duration = Duration::from_millis(20);

/// Of one turn's log, this many bytes are read, and only the end of those is kept.
const MOST_LOG_READ: u64 = 16 << 20;
const MOST_LOG_KEPT: usize = 16 << 10;

/// What each language says when it dies of a refused allocation.
const OUT_OF_MEMORY: &[&str] = &[
    "\nMemoryError",
    "java.lang.OutOfMemoryError",
    "std::bad_alloc",
    "memory allocation of ",
    "JavaScript heap out of memory",
];

/// One turn of a program: what it printed, and what it did next.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Turn {
    /// As printed, codes and all, for [`screen::lines`]. Scratch folders' names are taken out.
    pub output: String,
    /// What it added to its [log](Invocation::log).
    pub log: String,
    /// The end of its standard error, if its input is [piped](Invocation::piped).
    pub errors: String,
    pub state: State,
    /// What it failed for want of, where that is this machine's fault.
    pub needs: Option<String>,
}

impl Turn {
    pub(super) fn extend(&mut self, more: Turn) {
        self.output += &more.output;
        self.log += &more.log;
        self.errors += &more.errors;
        self.state = more.state;
        self.needs = more.needs.or(self.needs.take());
    }
}

/// A running program. Dropping this ends every process that it started, and deletes its copy.
pub(crate) struct Conversation {
    process: Box<dyn Process>,
    scratch: Option<Scratch>,
    /// It must be handed back only after the process and the folder have gone.
    _lease: Option<Lease>,
    /// Its standard error, where that is kept apart from its output.
    errors: Option<File>,
    log: Option<PathBuf>,
    log_bytes_read: u64,
    /// The files that it is to write.
    writes: Vec<PathBuf>,
    /// A terminal ends only one read at a time, so each later wait must be ended too.
    input_has_ended: bool,
    /// Paths that differ on every run.
    temporary_paths: Vec<String>,
    limits: Limits,
    trail: Trail,
    /// Printed since the last turn ended.
    output: Vec<u8>,
    output_allowance: u64,
    /// What a line editor would print back of the last answer.
    echo: Option<String>,
    typed_bytes: u64,
    elapsed: Duration,
    measured_at: Duration,
    ending: Option<State>,
    guessed: bool,
}

impl Conversation {
    pub(in crate::grade) fn start(invocation: &Invocation, home: &Scratch) -> io::Result<Self> {
        Self::start_in(invocation, None, None, home)
    }

    /// Starts it in a folder of its own, and warm if that came with a lease.
    pub(in crate::grade) fn start_in(
        invocation: &Invocation,
        scratch: Option<Scratch>,
        mut lease: Option<Lease>,
        home: &Scratch,
    ) -> io::Result<Self> {
        if are_abandoned() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        if let Some(user) = invocation.user {
            // A build writes in `home`. A case only has to get into it.
            system::hand_over(home.path(), user, 0)?;
            system::hand_over(scratch.as_ref().unwrap_or(home).path(), user, usize::MAX)?;
        }
        let temporary = scratch.iter().chain([home]).map(Scratch::path);
        let temporary_paths = (invocation.folder.as_deref().into_iter().chain(temporary))
            .map(|path| path.display().to_string())
            .collect();
        let errors = (invocation.piped.as_ref().map(|_| tempfile::tempfile())).transpose()?;
        let warm = (lease.as_mut()).and_then(|lease| lease.start(invocation, errors.as_ref()));
        let process = match warm {
            Some(process) => process,
            None => system::current().start(invocation, errors.as_ref())?,
        };
        Ok(Conversation {
            process,
            scratch,
            _lease: lease,
            errors,
            log: invocation.log.clone(),
            log_bytes_read: 0,
            writes: (invocation.folder.iter())
                .flat_map(|folder| invocation.writes.iter().map(|name| folder.join(name)))
                .collect(),
            input_has_ended: invocation.piped.is_some(),
            temporary_paths,
            limits: invocation.limits,
            trail: Trail::default(),
            output: Vec::new(),
            output_allowance: invocation.limits.output_bytes,
            echo: None,
            typed_bytes: 0,
            elapsed: Duration::ZERO,
            measured_at: Duration::ZERO,
            ending: None,
            guessed: false,
        })
    }

    /// Shares what is learned of the program's dead ends with its other runs.
    pub(in crate::grade) fn following(mut self, trail: Trail) -> Self {
        self.trail = trail;
        self
    }

    /// Lets the program run until it waits for input, ends or passes a limit.
    ///
    /// `prompt` is what the output should end with: its last line, or better, all of it. It never
    /// changes what is heard from a program whose wait can be seen, but it saves time.
    /// Once the program is over, this returns the same state with no output.
    pub(super) fn listen(&mut self, prompt: Option<&str>) -> Turn {
        self.hear(prompt, true)
    }

    /// Like `listen`, for a command that should need no input: it never guesses at a wait.
    pub(in crate::grade) fn run_to_end(&mut self) -> Turn {
        self.hear(None, false)
    }

    /// Types a line. Call it only when the program is waiting.
    pub(super) fn answer(&mut self, text: &str) {
        // A line editor, such as Node's, takes over the terminal and does its own echoing.
        self.echo = self.process.is_raw().then(|| format!("{text}\r\n"));
        self.typed_bytes = text.len() as u64 + 1;
        self.trail.extend(Some(text));
        self.process.type_line(text);
    }

    /// Ends the input of a program that is waiting, and lets it run to its end.
    pub(super) fn end_input(&mut self) -> Turn {
        self.input_has_ended = true;
        self.trail.extend(None::<&str>);
        self.process.type_end();
        self.listen(None)
    }

    /// What is in each file that it was to write. Call it only when the program is over.
    pub(super) fn written(&self) -> Vec<Option<String>> {
        let read = |path: &PathBuf| {
            // The program could have left a link to something that it may not read.
            let real = crate::files::canonical(path).ok()?;
            (self.scratch.as_ref()).filter(|copy| real.starts_with(copy.path()))?;
            let mut bytes = Vec::new();
            let file = system::open_plain_file(&real).ok()?;
            (file.take(self.limits.file_bytes).read_to_end(&mut bytes)).ok()?;
            Some(screen::decode(&bytes))
        };
        self.writes.iter().map(read).collect()
    }

    /// Ends a program that is waiting. The state stays `Waiting` unless its final figures show
    /// that it passed a limit between two of our looks.
    pub(super) fn hang_up(&mut self) -> State {
        let state = (self.ending).unwrap_or_else(|| match self.end(None) {
            stopped @ State::Stopped(_) => stopped,
            _ => State::Waiting,
        });
        *self.ending.insert(state)
    }

    /// Whether the last answer is still unread, which shows that a guess at a wait was wrong.
    pub(super) fn answer_is_unread(&self) -> bool {
        self.process.unread_bytes() >= self.typed_bytes.max(1)
    }

    /// Whether any wait so far was guessed from the prompt or from silence, rather than seen.
    pub(super) fn guessed(&self) -> bool {
        self.guessed
    }

    fn hear(&mut self, prompt: Option<&str>, may_guess: bool) -> Turn {
        let state = (self.ending).unwrap_or_else(|| self.watch(prompt, may_guess));
        let output = self.take_output();
        self.trail.note(state);
        self.trail.extend(&output);
        let errors = self.take_errors().unwrap_or_default();
        let errors = self.without_temporary_paths(screen::decode(&errors).replace("\r\n", "\n"));
        let state = match state {
            State::Exited(1..) | State::Signalled(_)
                if ran_out_of_memory(&output) || ran_out_of_memory(&errors) =>
            {
                State::Stopped(Limit::Memory(self.limits.memory_bytes))
            }
            _ => state,
        };
        self.ending = Some(state).filter(|state| *state != State::Waiting);
        // There is no log until something is written to it.
        let log = self.take_log().unwrap_or_default();
        let copy = self.scratch.as_ref().map(Scratch::path);
        let needs = match state {
            State::Waiting | State::Stopped(_) => None,
            ended => [&errors, &output]
                .iter()
                .find_map(|said| missing::need(said, ended != State::Exited(0), copy)),
        };
        Turn {
            output,
            log,
            errors,
            state,
            needs: needs.or_else(|| self.process.lacks(state)),
        }
    }

    /// The end of a standard error that was kept apart, once the program is over.
    fn take_errors(&mut self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        if let Some(mut file) = self.errors.take() {
            let start = file.metadata()?.len().saturating_sub(MOST_LOG_KEPT as u64);
            file.seek(SeekFrom::Start(start))?;
            file.read_to_end(&mut bytes)?;
        }
        Ok(bytes)
    }

    fn take_log(&mut self) -> io::Result<String> {
        let mut bytes = Vec::new();
        if let Some(log) = &self.log {
            let mut file = system::open_plain_file(log)?;
            file.seek(SeekFrom::Start(self.log_bytes_read))?;
            self.log_bytes_read += file.take(MOST_LOG_READ).read_to_end(&mut bytes)? as u64;
        }
        let kept = &bytes[bytes.len().saturating_sub(MOST_LOG_KEPT)..];
        Ok(String::from_utf8_lossy(kept).into_owned())
    }

    fn watch(&mut self, expected: Option<&str>, may_guess: bool) -> State {
        let mut prompt = Prompt::progress(&self.output, expected);
        let mut pause = first_pause(prompt);
        let (mut quiet, mut slept) = (Duration::ZERO, Duration::ZERO);
        let mut last_look = Instant::now();
        loop {
            let [has_output, ended] = self.process.pause(pause);
            let printed = (has_output || ended) && self.collect();
            if ended {
                return self.end(None);
            }
            let step = last_look.elapsed().min(LONGEST_STEP);
            last_look = Instant::now();
            self.elapsed += step;
            if let Some(limit) = self.broken_limit(slept) {
                return self.end(Some(limit));
            }
            pause = (pause * 2).min(LONGEST_PAUSE);
            if printed {
                prompt = Prompt::progress(&self.output, expected);
                (pause, quiet) = (first_pause(prompt), Duration::ZERO);
                if prompt != Prompt::Arrived {
                    continue;
                }
            }

            // The order matters: it must have taken the last answer before it is seen reading.
            let hungry = self.process.unread_bytes() == 0;
            // One thread that reads or runs usually settles it. If that goes on, look at them all.
            let decisive = |activity: ThreadActivity| match prompt {
                Prompt::Arrived => activity.reading || (activity.running && pause < LONGEST_PAUSE),
                _ => activity.running,
            };
            let activity = self.process.look(&decisive);
            if activity.running {
                quiet = Duration::ZERO;
            } else if !printed {
                quiet += step;
                slept += step;
            }
            let period = activity.quiet_period(prompt);
            let waits = hungry && period.is_some_and(|period| quiet >= period);
            if waits && (activity.reading || may_guess) && !self.has_news() {
                if !self.input_has_ended {
                    self.guessed |= !activity.reading;
                    return State::Waiting;
                }
                self.process.type_end();
                (pause, quiet) = (SHORTEST_PAUSE, Duration::ZERO);
            }
        }
    }

    fn has_news(&self) -> bool {
        self.process.pause(Duration::ZERO).contains(&true)
    }

    /// Takes in new output, and says whether there was any.
    fn collect(&mut self) -> bool {
        let before = self.output.len();
        self.process.read(&mut self.output, self.output_allowance);
        self.output.len() > before
    }

    fn printed_too_much(&self) -> Option<Limit> {
        let too_much = self.output.len() as u64 > self.output_allowance;
        too_much.then_some(Limit::Output(self.limits.output_bytes))
    }

    fn broken_limit(&mut self, slept: Duration) -> Option<Limit> {
        if slept > self.limits.sleep {
            Some(Limit::Sleep(self.limits.sleep))
        } else if self.elapsed > self.limits.wall_clock() || are_abandoned() {
            Some(Limit::WallClock(self.limits.wall_clock()))
        } else if self.elapsed < self.measured_at + MEASURE_EVERY {
            self.printed_too_much()
        } else {
            self.measured_at = self.elapsed;
            let usage = self.process.usage();
            (self.printed_too_much().or(self.limits.broken_by(&usage)))
                .or_else(|| self.trail.foregone(usage.cpu, slept))
        }
    }

    fn end(&mut self, limit: Option<Limit>) -> State {
        let (state, usage) = self.process.end(&self.limits);
        let limit = limit.or(self.printed_too_much());
        (limit.or(self.limits.broken_by(&usage))).map_or(state, State::Stopped)
    }

    fn take_output(&mut self) -> String {
        let mut bytes = std::mem::take(&mut self.output);
        bytes.truncate(self.output_allowance as usize);
        self.output_allowance -= bytes.len() as u64;
        let echo = self.echo.take().unwrap_or_default();
        let text = screen::decode(bytes.strip_prefix(echo.as_bytes()).unwrap_or(&bytes));
        self.without_temporary_paths(text)
    }

    fn without_temporary_paths(&self, mut text: String) -> String {
        for path in &self.temporary_paths {
            if text.contains(path) {
                text = text
                    .replace(&format!("{path}{MAIN_SEPARATOR}"), "")
                    .replace(path, ".");
            }
        }
        text
    }
}

impl Drop for Conversation {
    fn drop(&mut self) {
        // The processes must end before their folder goes, but the keeper can exit meanwhile.
        self.process.stop();
        self.scratch = None;
    }
}

/// There is no hurry to look while the prompt is still on its way.
fn first_pause(prompt: Prompt) -> Duration {
    match prompt {
        Prompt::Arrived => SHORTEST_PAUSE,
        Prompt::Unknown => SHORTEST_PAUSE * 4,
        Prompt::Unfinished => LONGEST_PAUSE / 2,
    }
}

fn ran_out_of_memory(output: &str) -> bool {
    OUT_OF_MEMORY.iter().any(|words| output.contains(words))
}
