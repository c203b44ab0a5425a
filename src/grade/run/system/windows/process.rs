//! A program on pipes, made to look as much as it can like one on a terminal.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, PipeReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use walkdir::WalkDir;

use super::environment;
use super::input::{self, InputPipe, READS_ARE_VISIBLE};
use super::job::{self, Job};
use super::signals::EXCEPTIONS;
use crate::files::read_text;
use crate::grade::compare::screen::CLEAR;
use crate::grade::run::invocation::Invocation;
use crate::grade::run::limits::{Limits, MIB, State, Usage};
use crate::grade::run::system::interface::{Process, ProcessEvents};
use crate::grade::run::waiting::ThreadActivity;

/// A pipe cannot be waited on, so it is looked at this often.
const POLL_EVERY: Duration = Duration::from_micros(500);

/// Windows counts processor time in steps of 16 ms, so measuring more often would show nothing.
const MEASURE_EVERY: Duration = Duration::from_millis(100);

/// Calls that wait for a console's own keys, which never come through a pipe.
const WAITS_FOR_KEYS: &[&str] = &["getch(", "getche(", "getwch", "kbhit(", "ReadConsole"];
/// Calls that give `null` to a program on pipes, which then usually crashes.
const FINDS_NO_CONSOLE: &[&str] = &["System.console("];

/// A [`Process`] in a Job Object, with pipes for its input and output.
pub(super) struct OnPipes {
    job: Job,
    child: RefCell<Child>,
    input: InputPipe,
    output: PipeReader,
    folder: Option<PathBuf>,
    /// Whether it can be seen waiting for input, so that a wait need not be guessed.
    sees_reads: bool,
    measured_at: Instant,
    usage: Usage,
    /// Whether it used the processor between the last two measurements, and has not printed since.
    is_running: bool,
    is_stopped: bool,
}

impl OnPipes {
    pub(super) fn start(invocation: &Invocation, errors: Option<&File>) -> io::Result<Self> {
        let mut invocation = invocation.clone();
        // Windows would look for a relative executable from our folder, not from the program's.
        if let Some(folder) = &invocation.folder {
            invocation.command[0] = folder.join(&invocation.command[0]).into();
        }
        let (mut input, their_input) = InputPipe::open()?;
        let (output, their_output) = io::pipe()?;
        let their_errors = match errors {
            Some(file) => Stdio::from(file.try_clone()?),
            None => Stdio::from(their_output.try_clone()?),
        };
        let mut command = invocation.to_command();
        command.envs(environment::additions(&invocation));
        command
            .stdin(their_input)
            .stdout(their_output)
            .stderr(their_errors);
        if let Some(bytes) = invocation.piped {
            input.send(bytes);
            input.close();
        }
        // Node waits in a read of no bytes, which takes up no room in the pipe.
        let name = Path::new(&invocation.command[0]).file_stem();
        let is_node = name.is_some_and(|name| name.eq_ignore_ascii_case("node"));
        let job = Job::new(&invocation.limits)?;
        Ok(OnPipes {
            child: job.spawn(&mut command)?.into(),
            job,
            input,
            output,
            folder: invocation.folder,
            sees_reads: invocation.detect_waits && !is_node && *READS_ARE_VISIBLE,
            measured_at: Instant::now(),
            usage: Usage::default(),
            is_running: true,
            is_stopped: false,
        })
    }
}

impl Process for OnPipes {
    fn wait_for_events(&self, longest: Duration) -> ProcessEvents {
        let start = Instant::now();
        loop {
            let has_ended = !matches!(self.child.borrow_mut().try_wait(), Ok(None));
            let has_output = input::available(&self.output) > 0;
            let events = ProcessEvents {
                has_output,
                has_ended,
            };
            let left = longest.saturating_sub(start.elapsed());
            if events.any() || left.is_zero() {
                return events;
            }
            thread::sleep(left.min(POLL_EVERY));
        }
    }

    fn read(&mut self, output: &mut Vec<u8>, most: u64) {
        let mut buffer = [0; 4096];
        while output.len() as u64 <= most && input::available(&self.output) > 0 {
            let Ok(count @ 1..) = self.output.read(&mut buffer) else {
                return;
            };
            append(output, &buffer[..count]);
            self.input.has_moved_on();
            self.is_running = false;
        }
    }

    fn type_line(&mut self, text: &str) {
        self.input.send(format!("{text}\n").into());
    }

    fn type_end(&mut self) {
        self.input.close();
    }

    fn is_raw(&self) -> bool {
        false
    }

    fn unread_bytes(&self) -> u64 {
        match self.is_stopped {
            true => self.input.bytes_left_over(),
            false => self.input.unread_bytes(),
        }
    }

    fn combined_activity(&mut self, _: &dyn Fn(ThreadActivity) -> bool) -> ThreadActivity {
        let reading = self.sees_reads && self.input.is_being_read();
        ThreadActivity {
            reading,
            perhaps_reading: !self.sees_reads,
            running: self.is_running && !reading,
            has_timer: true,
        }
    }

    fn usage(&mut self) -> Usage {
        if self.measured_at.elapsed() >= MEASURE_EVERY {
            let usage = self.job.usage();
            self.is_running = usage.cpu != self.usage.cpu;
            (self.usage, self.measured_at) = (usage, Instant::now());
        }
        self.usage
    }

    fn end(&mut self, _: &Limits) -> (State, Usage) {
        let peak = job::memory(self.child.get_mut()).PeakWorkingSetSize;
        self.stop();
        let status = self.child.get_mut().wait();
        let state = match status.ok().and_then(|status| status.code()).unwrap_or(1) {
            code if EXCEPTIONS.contains(&(code as u32)) => State::Signalled(code),
            // A transcript's `exit=` means the same everywhere, and Unix keeps only the last byte.
            code => State::Exited(code & 0xFF),
        };
        let usage = Usage {
            cpu: self.job.cpu().unwrap_or(self.usage.cpu),
            resident_bytes: peak as u64,
            ..Usage::default()
        };
        (state, usage)
    }

    fn stop(&mut self) {
        self.job.terminate();
        self.is_stopped = true;
    }

    fn unmet_need(&self, ending: State) -> Option<String> {
        let calls = match ending {
            State::Exited(1..) => FINDS_NO_CONSOLE,
            _ if ending.is_timeout() => WAITS_FOR_KEYS,
            _ => return None,
        };
        let files = WalkDir::new(self.folder.as_ref()?).into_iter().flatten();
        let mut texts = files.filter_map(|file| read_text(file.path(), MIB).ok());
        texts
            .any(|text| calls.iter().any(|call| text.contains(call)))
            .then(|| "a console to read keys from".to_owned())
    }
}

/// Appends output as the same program would have printed it on Unix.
fn append(output: &mut Vec<u8>, bytes: &[u8]) {
    for &byte in bytes {
        match byte {
            b'\n' => {
                output.pop_if(|last| *last == b'\r');
                output.push(byte);
            }
            // A form feed is what `cls` prints when it has no screen to clear.
            b'\x0C' => output.extend(CLEAR.as_bytes()),
            _ => output.push(byte),
        }
    }
}
