//! What a run may use, and how it ends.

use std::time::Duration;

pub(crate) const MIB: u64 = 1 << 20;

/// A program with more processes than this at once is taken to be forking without end.
pub(super) const MAX_PROCESSES: usize = 200;

/// The bytes allowed for the stacks of a thousand threads. Each counts as allocated, though little
/// of it is used.
const THREAD_STACKS: u64 = 1000 * 8 * MIB;

/// The limits on one run, with all the processes that it starts.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub cpu: Duration,
    /// How long it may sleep between one answer and its next question.
    pub sleep: Duration,
    pub memory_bytes: u64,
    pub output_bytes: u64,
    pub file_bytes: u64,
}

/// The processor time, memory and processes in use.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Usage {
    pub cpu: Duration,
    pub resident_bytes: u64,
    /// The most that any one process has asked for, whether or not it has touched it.
    pub allocated_bytes: u64,
    pub processes: usize,
}

impl Limits {
    /// The limit on real time. It is a last resort, so far beyond the other limits that a right
    /// program does not reach it even on a busy machine.
    pub(super) fn wall_clock(&self) -> Duration {
        Duration::from_secs(60) + self.cpu * 10 + self.sleep
    }

    /// The size at which the kernel refuses to allocate more. It is well above the memory limit, so
    /// that a list which doubles is seen to pass that limit, and so that a runtime can reserve more
    /// than it uses.
    pub(super) fn heap_bytes(&self) -> u64 {
        self.memory_bytes * 3 + 512 * MIB
    }

    /// Like [`Self::heap_bytes`], for a system that also counts the whole of each thread's stack.
    pub(super) fn allocation_bytes(&self) -> u64 {
        self.heap_bytes() + THREAD_STACKS
    }

    /// The limit that this usage has passed, if any.
    pub(super) fn broken_by(&self, usage: &Usage) -> Option<Limit> {
        // The kernel never lets it pass its ceiling, so reaching 95% of that counts.
        let is_at_ceiling = usage.allocated_bytes > self.allocation_bytes() / 20 * 19;
        if usage.processes > MAX_PROCESSES {
            Some(Limit::Processes)
        } else if usage.resident_bytes > self.memory_bytes || is_at_ceiling {
            Some(Limit::Memory(self.memory_bytes))
        } else {
            (usage.cpu > self.cpu).then_some(Limit::Cpu(self.cpu))
        }
    }
}

/// A limit that was passed, with its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Limit {
    Cpu(Duration),
    Sleep(Duration),
    WallClock(Duration),
    Memory(u64),
    Processes,
    Output(u64),
    #[cfg_attr(windows, expect(dead_code, reason = "Windows has no such limit"))]
    FileSize(u64),
}

/// What a program is doing at the end of a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum State {
    /// It wants an answer. In every other state it is over, and so is all that it started.
    Waiting,
    /// It ended by itself, with this exit code.
    Exited(i32),
    /// This signal ended it. On Windows, the number is the code of an exception.
    Signalled(i32),
    /// It was stopped for passing this limit.
    Stopped(Limit),
}

impl State {
    pub(crate) fn is_timeout(self) -> bool {
        use Limit::*;
        matches!(self, State::Stopped(Cpu(_) | Sleep(_) | WallClock(_)))
    }
}
