//! Seeing what a program's threads are doing, and what they use.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use rustix::fs::FileType;

use super::procfs::{self, Children, OpenThread, Stat, Thread};
use crate::grade::run::limits::{MAX_PROCESSES, Usage};
use crate::grade::run::system::unix::process::Watch;
use crate::grade::run::waiting::ThreadActivity;

/// A container can hide system calls, and an emulator shows another processor's numbers.
/// So we first look at our own, which must be the call that is doing the looking.
static CALLS_ARE_VISIBLE: LazyLock<bool> = LazyLock::new(|| {
    let line = procfs::line("/proc/thread-self/syscall").unwrap_or_default();
    procfs::system_call(&line).is_some_and(|(number, _)| number == libc::SYS_pread64)
});

pub(super) struct Watcher {
    keeper: u32,
    kept: Children,
    /// What the keeper had been charged with before this run, if it is a warm process.
    earlier_cpu: Duration,
    terminal_device: u64,
    sees_calls: bool,
    /// The thread most likely to read: the last that did, or else the first.
    reader: Option<OpenThread>,
}

impl Watcher {
    pub(super) fn new(keeper: u32, terminal: &Path, detect_waits: bool) -> Self {
        Watcher {
            keeper,
            kept: Children::of(Thread::main(keeper)),
            earlier_cpu: Stat::of(keeper).map(|stat| stat.cpu).unwrap_or_default(),
            terminal_device: fs::metadata(terminal).map_or(0, |terminal| terminal.rdev()),
            sees_calls: detect_waits && *CALLS_ARE_VISIBLE,
            reader: None,
        }
    }

    /// What it does, and its `stat` if that had to be read. `None` if the thread has gone.
    fn look_at(&self, thread: &OpenThread) -> Option<(ThreadActivity, Option<Stat>)> {
        let activity = match thread.system_call() {
            None => ThreadActivity::BLIND,
            Some(line) if line.starts_with("running") => return Some((RUNNING, None)),
            Some(line) => match procfs::system_call(&line) {
                Some((number, arguments)) => self.interpret(thread, number, &arguments),
                None => RUNNING,
            },
        };
        // A thread that has its input can still be held up inside `read`, but not in state S.
        let stat = thread.stat()?;
        let activity = match stat.state {
            'S' => activity,
            'Z' | 'T' | 't' => ThreadActivity::default(),
            _ => RUNNING,
        };
        Some((activity, Some(stat)))
    }

    fn interpret(
        &self,
        thread: &OpenThread,
        number: libc::c_long,
        arguments: &[u64],
    ) -> ThreadActivity {
        let blocked = |has_timer| ThreadActivity {
            has_timer,
            ..ThreadActivity::default()
        };
        let polling = |has_timer| ThreadActivity {
            perhaps_reading: true,
            ..blocked(has_timer)
        };
        let pointer = |index: usize| arguments[index] != 0;
        let milliseconds = |index: usize| arguments[index] as i32 >= 0;
        let selecting = || match arguments[0] as i32 {
            0 => blocked(pointer(4)),
            1 if pointer(1) && !pointer(4) => self.reading(thread, 0),
            _ => polling(pointer(4)),
        };
        match number {
            libc::SYS_read | libc::SYS_readv | libc::SYS_splice => {
                self.reading(thread, arguments[0] as i32)
            }
            libc::SYS_pselect6 => selecting(),
            libc::SYS_ppoll => polling(pointer(2)),
            libc::SYS_epoll_pwait => polling(milliseconds(3)),
            libc::SYS_epoll_pwait2 => polling(pointer(3)),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_select => selecting(),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_poll => polling(milliseconds(2)),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_epoll_wait => polling(milliseconds(3)),
            libc::SYS_futex => blocked(pointer(3)),
            libc::SYS_wait4 | libc::SYS_waitid => blocked(false),
            _ => blocked(true),
        }
    }

    fn reading(&self, thread: &OpenThread, descriptor: i32) -> ThreadActivity {
        let terminals = [self.terminal_device, libc::makedev(5, 0)];
        if !thread
            .descriptor(descriptor)
            .is_some_and(|file| terminals.contains(&file.st_rdev))
        {
            return ThreadActivity::default();
        }
        // In `cat | program` or `program | tee`, one process waits while another has more to say.
        let relayed = thread
            .descriptor(1)
            .is_some_and(|file| FileType::from_raw_mode(file.st_mode) == FileType::Fifo);
        ThreadActivity {
            reading: !relayed,
            perhaps_reading: relayed,
            ..ThreadActivity::default()
        }
    }

    fn processes(&self, most: usize) -> Vec<u32> {
        let threads = procfs::descendants(self.keeper, most);
        let mut processes: Vec<u32> = threads.iter().map(|thread| thread.process).collect();
        processes.dedup();
        processes
    }
}

impl Watch for Watcher {
    fn look(&mut self, decisive: &dyn Fn(ThreadActivity) -> bool) -> ThreadActivity {
        if let Some(reader) = &self.reader
            && let Some((activity, stat)) = self.look_at(reader)
            && (decisive(activity) || stat.is_some_and(|stat| reader.is_alone(&stat, &self.kept)))
        {
            return activity;
        }
        let threads = procfs::descendants(self.keeper, MAX_PROCESSES);
        if threads.is_empty() {
            // Either children cannot be listed here, or it has ended and the report is on its way.
            let listed = Path::new(&Thread::main(self.keeper).path("children")).exists();
            return if listed {
                RUNNING
            } else {
                ThreadActivity::BLIND
            };
        }
        let mut all = ThreadActivity::default();
        for thread in threads {
            let thread = OpenThread::new(thread, self.sees_calls);
            let activity = thread.as_ref().and_then(|thread| self.look_at(thread));
            // A thread that has just gone may have left the others something to do.
            let activity = activity.map_or(RUNNING, |(activity, _)| activity);
            if activity.reading || self.reader.is_none() {
                self.reader = thread;
            }
            all.reading |= activity.reading;
            all.perhaps_reading |= activity.perhaps_reading;
            all.running |= activity.running;
            all.has_timer |= activity.has_timer;
        }
        all
    }

    fn usage(&mut self) -> Usage {
        let cpu = |process| Some(Stat::of(process)?.cpu);
        // Parents are read first, so that a child which is reaped meanwhile is not counted twice.
        let mut usage = Usage {
            cpu: (cpu(self.keeper).unwrap_or_default()).saturating_sub(self.earlier_cpu),
            ..Usage::default()
        };
        for process in self.processes(MAX_PROCESSES) {
            let (resident, allocated) = procfs::memory(process).unwrap_or_default();
            usage.cpu += cpu(process).unwrap_or_default();
            usage.resident_bytes += resident;
            usage.allocated_bytes = usage.allocated_bytes.max(allocated);
            usage.processes += 1;
        }
        usage
    }
}

const RUNNING: ThreadActivity = ThreadActivity {
    reading: false,
    perhaps_reading: false,
    running: true,
    has_timer: false,
};
