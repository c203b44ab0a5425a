//! Taking turns with a running program: typing a line, and collecting what it prints until it waits
//! for the next one, ends, or passes a limit.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{MAIN_SEPARATOR, PathBuf};
use std::time::{Duration, Instant};

use super::abandon::are_abandoned;
use super::known_timeouts::RunHistory;
use super::system::{self, Process};
use super::waiting::{PromptProgress, ThreadActivity};
use super::warm::Lease;
use super::{Invocation, Limit, Limits, State, unmet_needs};
use crate::grade::compare::screen;
use crate::grade::run::scratch::Scratch;

/// The bounds on the pause between two checks of the program. Output ends a pause at once. While
/// there is none, each pause is twice as long as the last.
const SHORTEST_PAUSE: Duration = Duration::from_micros(50);
const LONGEST_PAUSE: Duration = Duration::from_millis(20);

/// The most time that is charged to the program between two checks. A longer gap means that the
/// grader was held up, which is not the program's fault.
const LONGEST_STEP: Duration = Duration::from_millis(100);

/// How often its processor time and memory are measured.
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
    /// What it printed, with any escape codes, for [`screen::lines`]. The paths of temporary
    /// folders are taken out.
    pub output: String,
    /// What it added to its [log](Invocation::log).
    pub log: String,
    /// The end of its standard error, if its input is [piped](Invocation::piped).
    pub errors: String,
    pub state: State,
    /// If it failed because this machine lacks something, what that is: "a sound device", say.
    pub needs: Option<String>,
}

impl Turn {
    /// Adds what came next, when it turns out that the turn had not really ended.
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
    /// The folder with this run's own copy of the program, if it has one.
    scratch: Option<Scratch>,
    /// The warm Python that it was forked from. Fields are dropped in order, and this must be
    /// handed back only after the process and the folder have gone.
    _lease: Option<Lease>,
    /// Its standard error, where that is kept apart from its output.
    errors: Option<File>,
    log: Option<PathBuf>,
    log_bytes_read: u64,
    /// The files that it is to write.
    writes: Vec<PathBuf>,
    /// Whether it has been given the end of its input. On a terminal that ends only one read, so
    /// each later read must be ended too.
    input_has_ended: bool,
    /// Paths that differ on every run, and so are taken out of its output.
    temporary_paths: Vec<String>,
    limits: Limits,
    history: RunHistory,
    /// Printed since the last turn ended.
    output: Vec<u8>,
    /// How many more bytes it may print.
    output_allowance: u64,
    /// What a line editor would print back of the last answer.
    echo: Option<String>,
    /// The length of the last answer, with its newline.
    typed_bytes: u64,
    /// How long it has been left to run, in all of its turns.
    elapsed: Duration,
    /// What `elapsed` was when its usage was last measured.
    measured_at: Duration,
    /// How it ended, once it has.
    ending: Option<State>,
    /// See [`Self::guessed`].
    guessed: bool,
}

impl Conversation {
    /// Starts a command, such as a compiler, that works in the submission's `home` folder itself.
    pub(in crate::grade) fn start(invocation: &Invocation, home: &Scratch) -> io::Result<Self> {
        Self::start_in(invocation, None, None, home)
    }

    /// Starts a program. `scratch` holds this run's own copy of it, and is deleted when the run is
    /// over. With a `lease`, it is forked from that warm Python if it can be.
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
            // A build writes in `home`, so its user must own all of it. A case only has to enter
            // `home`, and writes in its own copy.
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
            history: RunHistory::default(),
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

    /// Has this run share what is known about where the program times out with its other runs.
    pub(in crate::grade) fn with_history(mut self, history: RunHistory) -> Self {
        self.history = history;
        self
    }

    /// Lets the program run until it waits for input, ends or passes a limit.
    ///
    /// `prompt` is what the output is expected to end with: its last line, or better, all of it.
    /// Where the system shows that a program is reading, this only saves time. Elsewhere it helps
    /// to guess that the program is waiting.
    ///
    /// Once the program is over, this returns the same state with no output.
    pub(super) fn listen(&mut self, prompt: Option<&str>) -> Turn {
        self.next_turn(prompt, true)
    }

    /// Like `listen`, for a command that should need no input, such as a compiler. Silence is never
    /// taken for a wait.
    pub(in crate::grade) fn run_to_end(&mut self) -> Turn {
        self.next_turn(None, false)
    }

    /// Types a line. Call it only when the program is waiting.
    pub(super) fn answer(&mut self, text: &str) {
        // A line editor, such as Node's, takes over the terminal and does its own echoing.
        self.echo = self.process.is_raw().then(|| format!("{text}\r\n"));
        self.typed_bytes = text.len() as u64 + 1;
        self.history.extend(Some(text));
        self.process.type_line(text);
    }

    /// Ends the input of a program that is waiting, and lets it run to its end.
    pub(super) fn end_input(&mut self) -> Turn {
        self.input_has_ended = true;
        self.history.extend(None::<&str>);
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

    /// Ends a program that is waiting for input. Returns `Waiting`, unless its final usage shows
    /// that it passed a limit between two measurements.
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

    /// Runs the program for one turn, and gathers all that it produced. With `may_guess`, a program
    /// that cannot be seen reading counts as waiting once it has been quiet for long enough.
    fn next_turn(&mut self, prompt: Option<&str>, may_guess: bool) -> Turn {
        let state = (self.ending).unwrap_or_else(|| self.poll_until_turn_ends(prompt, may_guess));
        let output = self.take_output();
        self.history.record_if_timed_out(state);
        self.history.extend(&output);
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
                .find_map(|said| unmet_needs::need(said, ended != State::Exited(0), copy)),
        };
        Turn {
            output,
            log,
            errors,
            state,
            needs: needs.or_else(|| self.process.unmet_need(state)),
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

    /// The end of what has been added to its log since the last turn.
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

    /// Checks on the program again and again, until it waits for input, ends or passes a limit.
    fn poll_until_turn_ends(&mut self, expected: Option<&str>, may_guess: bool) -> State {
        let mut prompt = PromptProgress::of(&self.output, expected);
        let mut pause = first_pause(prompt);
        // How long it has been idle since it last ran or printed, and in this turn as a whole.
        let (mut quiet, mut slept) = (Duration::ZERO, Duration::ZERO);
        let mut last_check = Instant::now();
        loop {
            let events = self.process.wait_for_events(pause);
            let has_printed = events.any() && self.read_output();
            if events.has_ended {
                return self.end(None);
            }
            let step = last_check.elapsed().min(LONGEST_STEP);
            last_check = Instant::now();
            self.elapsed += step;
            if let Some(limit) = self.broken_limit(slept) {
                return self.end(Some(limit));
            }
            pause = (pause * 2).min(LONGEST_PAUSE);
            if has_printed {
                prompt = PromptProgress::of(&self.output, expected);
                (pause, quiet) = (first_pause(prompt), Duration::ZERO);
                if prompt != PromptProgress::Arrived {
                    continue;
                }
            }

            // This must come before the look at its threads. Otherwise the read that takes the
            // last answer could be mistaken for a read that wants the next one.
            let has_read_all_input = self.process.unread_bytes() == 0;
            // Looking at every thread is slow, and one that reads or runs usually settles it. If
            // one keeps running long after the prompt, though, another may be reading.
            let is_decisive = |activity: ThreadActivity| match prompt {
                PromptProgress::Arrived => {
                    activity.reading || (activity.running && pause < LONGEST_PAUSE)
                }
                _ => activity.running,
            };
            let activity = self.process.combined_activity(&is_decisive);
            if activity.running {
                quiet = Duration::ZERO;
            } else if !has_printed {
                quiet += step;
                slept += step;
            }
            let period = activity.quiet_period(prompt);
            let seems_to_wait = has_read_all_input && period.is_some_and(|period| quiet >= period);
            if seems_to_wait && (activity.reading || may_guess) && !self.has_pending_events() {
                if !self.input_has_ended {
                    self.guessed |= !activity.reading;
                    return State::Waiting;
                }
                self.process.type_end();
                (pause, quiet) = (SHORTEST_PAUSE, Duration::ZERO);
            }
        }
    }

    /// Whether it has printed or ended since the last check.
    fn has_pending_events(&self) -> bool {
        self.process.wait_for_events(Duration::ZERO).any()
    }

    /// Takes in new output, and says whether there was any.
    fn read_output(&mut self) -> bool {
        let before = self.output.len();
        self.process.read(&mut self.output, self.output_allowance);
        self.output.len() > before
    }

    fn printed_too_much(&self) -> Option<Limit> {
        let too_much = self.output.len() as u64 > self.output_allowance;
        too_much.then_some(Limit::Output(self.limits.output_bytes))
    }

    /// The limit that it has passed, if any. `slept` is how long it has been idle in this turn.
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
                .or_else(|| self.history.predicted_timeout(usage.cpu, slept))
        }
    }

    /// Ends the program, and returns its final state. `limit` is the one that it is being stopped
    /// for, if any.
    fn end(&mut self, limit: Option<Limit>) -> State {
        let (state, usage) = self.process.end(&self.limits);
        let limit = limit.or(self.printed_too_much());
        (limit.or(self.limits.broken_by(&usage))).map_or(state, State::Stopped)
    }

    /// This turn's output as text, cut to the limit on output, and without any echo of the answer.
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
        // The processes must end before their folder is deleted. Their supervisor need not, so it
        // is waited for afterwards.
        self.process.stop();
        self.scratch = None;
    }
}

/// How long to pause after output, before the next check. There is no hurry while the prompt is
/// still on its way.
fn first_pause(prompt: PromptProgress) -> Duration {
    match prompt {
        PromptProgress::Arrived => SHORTEST_PAUSE,
        PromptProgress::Unknown => SHORTEST_PAUSE * 4,
        PromptProgress::Unfinished => LONGEST_PAUSE / 2,
    }
}

fn ran_out_of_memory(output: &str) -> bool {
    OUT_OF_MEMORY.iter().any(|words| output.contains(words))
}
