//! Seeing through `/proc` what a program's threads are doing, and what its processes use.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use rustix::fs::FileType;

use super::procfs::{self, ChildList, OpenThread, Stat, Thread};
use crate::grade::run::limits::{MAX_PROCESSES, Usage};
use crate::grade::run::system::unix::process::ProcessMonitor;
use crate::grade::run::waiting::ThreadActivity;

/// Whether `/proc` truly shows which system call a thread is in. A container can hide that, and an
/// emulator shows another processor's numbers. The test is to look at this very thread, which must
/// be in the `pread64` that is doing the looking.
static CALLS_ARE_VISIBLE: LazyLock<bool> = LazyLock::new(|| {
    let line = procfs::read_line("/proc/thread-self/syscall").unwrap_or_default();
    procfs::parse_system_call(&line).is_some_and(|(number, _)| number == libc::SYS_pread64)
});

/// Watches all the processes under one supervisor.
pub(super) struct ProcfsMonitor {
    supervisor: u32,
    /// The supervisor's children: the program, and any orphans that it has adopted.
    supervised: ChildList,
    /// The processor time of earlier cases, if the supervisor is a warm process that has run some.
    earlier_cpu: Duration,
    terminal_device: u64,
    sees_calls: bool,
    /// The thread most likely to read: the last that did, or if none has, the first that was found.
    reader: Option<OpenThread>,
}

impl ProcfsMonitor {
    pub(super) fn new(supervisor: u32, terminal: &Path, detect_waits: bool) -> Self {
        ProcfsMonitor {
            supervisor,
            supervised: ChildList::of(Thread::main(supervisor)),
            earlier_cpu: Stat::of(supervisor)
                .map(|stat| stat.cpu)
                .unwrap_or_default(),
            terminal_device: fs::metadata(terminal).map_or(0, |terminal| terminal.rdev()),
            sees_calls: detect_waits && *CALLS_ARE_VISIBLE,
            reader: None,
        }
    }

    /// What one thread is doing, and its `stat` if that had to be read. `None` if the thread has
    /// gone.
    fn activity_of(&self, thread: &OpenThread) -> Option<(ThreadActivity, Option<Stat>)> {
        let activity = match thread.system_call() {
            None => ThreadActivity::UNSEEN,
            Some(line) if line.starts_with("running") => return Some((RUNNING, None)),
            Some(line) => match procfs::parse_system_call(&line) {
                Some((number, arguments)) => self.activity_in_call(thread, number, &arguments),
                None => RUNNING,
            },
        };
        // A thread that already has its input can still be inside `read`. It is really blocked only
        // if its state is S, for sleeping.
        let stat = thread.stat()?;
        let activity = match stat.state {
            'S' => activity,
            'Z' | 'T' | 't' => ThreadActivity::default(),
            _ => RUNNING,
        };
        Some((activity, Some(stat)))
    }

    /// What it means that a thread is blocked in the system call with this number and arguments.
    fn activity_in_call(
        &self,
        thread: &OpenThread,
        number: libc::c_long,
        arguments: &[u64],
    ) -> ThreadActivity {
        let blocked = |has_timer| ThreadActivity {
            has_timer,
            ..ThreadActivity::default()
        };
        // Which files it polls cannot be seen from here, so the terminal may be among them.
        let polling = |has_timer| ThreadActivity {
            perhaps_reading: true,
            ..blocked(has_timer)
        };
        // A call with no timeout is given a null pointer, or a negative number of milliseconds.
        let is_non_null = |index: usize| arguments[index] != 0;
        let is_non_negative = |index: usize| arguments[index] as i32 >= 0;
        // The arguments of `select` are: how many descriptors, those to read, two more sets, and
        // the timeout. With no descriptors it is a sleep, and the first one is standard input.
        let selecting = || match arguments[0] as i32 {
            0 => blocked(is_non_null(4)),
            1 if is_non_null(1) && !is_non_null(4) => self.activity_in_read(thread, 0),
            _ => polling(is_non_null(4)),
        };
        match number {
            libc::SYS_read | libc::SYS_readv | libc::SYS_splice => {
                self.activity_in_read(thread, arguments[0] as i32)
            }
            libc::SYS_pselect6 => selecting(),
            libc::SYS_ppoll => polling(is_non_null(2)),
            libc::SYS_epoll_pwait => polling(is_non_negative(3)),
            libc::SYS_epoll_pwait2 => polling(is_non_null(3)),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_select => selecting(),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_poll => polling(is_non_negative(2)),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_epoll_wait => polling(is_non_negative(3)),
            libc::SYS_futex => blocked(is_non_null(3)),
            libc::SYS_wait4 | libc::SYS_waitid => blocked(false),
            _ => blocked(true),
        }
    }

    /// What it means that a thread is blocked reading this descriptor. Only the terminal counts.
    fn activity_in_read(&self, thread: &OpenThread, descriptor: i32) -> ThreadActivity {
        // Device 5, 0 is `/dev/tty`, another name for a process's own terminal.
        let terminals = [self.terminal_device, libc::makedev(5, 0)];
        if !thread
            .descriptor(descriptor)
            .is_some_and(|file| terminals.contains(&file.st_rdev))
        {
            return ThreadActivity::default();
        }
        // In `cat | program` or `program | tee`, one process waits while another may still be writing.
        let writes_to_pipe = thread
            .descriptor(1)
            .is_some_and(|file| FileType::from_raw_mode(file.st_mode) == FileType::Fifo);
        ThreadActivity {
            reading: !writes_to_pipe,
            perhaps_reading: writes_to_pipe,
            ..ThreadActivity::default()
        }
    }

    /// The ids of the processes under the supervisor, parents first, stopping soon after `most`.
    fn processes(&self, most: usize) -> Vec<u32> {
        let threads = procfs::descendants(self.supervisor, most);
        let mut processes: Vec<u32> = threads.iter().map(|thread| thread.process).collect();
        processes.dedup();
        processes
    }
}

impl ProcessMonitor for ProcfsMonitor {
    fn combined_activity(
        &mut self,
        is_decisive: &dyn Fn(ThreadActivity) -> bool,
    ) -> ThreadActivity {
        // One thread is enough if what it does settles the matter, or if there is no other.
        if let Some(reader) = &self.reader
            && let Some((activity, stat)) = self.activity_of(reader)
            && (is_decisive(activity)
                || stat.is_some_and(|stat| reader.is_alone(&stat, &self.supervised)))
        {
            return activity;
        }
        let threads = procfs::descendants(self.supervisor, MAX_PROCESSES);
        if threads.is_empty() {
            // Either children cannot be listed here, or the program has ended and the supervisor has
            // yet to report it.
            let listed = Path::new(&Thread::main(self.supervisor).path("children")).exists();
            return if listed {
                RUNNING
            } else {
                ThreadActivity::UNSEEN
            };
        }
        let mut all = ThreadActivity::default();
        for thread in threads {
            let thread = OpenThread::new(thread, self.sees_calls);
            let activity = thread.as_ref().and_then(|thread| self.activity_of(thread));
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
            cpu: (cpu(self.supervisor).unwrap_or_default()).saturating_sub(self.earlier_cpu),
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
