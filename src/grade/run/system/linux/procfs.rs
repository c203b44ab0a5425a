//! Reading Linux's `/proc`. A process can vanish at any moment, so anything may be missing.

use std::cell::OnceCell;
use std::fs::{self, File};
use std::os::unix::fs::FileExt;
use std::time::Duration;

use rustix::fs::AtFlags;

/// One thread of a process.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Thread {
    pub process: u32,
    pub id: u32,
}

impl Thread {
    /// A process's first thread, which has the same id as the process.
    pub(super) fn main(process: u32) -> Self {
        Thread {
            process,
            id: process,
        }
    }

    /// The path of one of this thread's files in `/proc`.
    pub(super) fn path(self, file: &str) -> String {
        format!("/proc/{}/task/{}/{file}", self.process, self.id)
    }

    fn children(self) -> Vec<u32> {
        let list = fs::read_to_string(self.path("children")).unwrap_or_default();
        ids(&list).collect()
    }
}

/// The children of all a process's threads.
pub(super) fn children(process: u32) -> impl Iterator<Item = u32> {
    let threads = Vec::from_iter(numbered_entries(&format!("/proc/{process}/task")));
    (threads.into_iter()).flat_map(move |id| Thread { process, id }.children())
}

/// The threads of a process's descendants, parents first, stopping soon after `most` processes.
pub(super) fn descendants(ancestor: u32, most: usize) -> Vec<Thread> {
    let mut processes = Thread::main(ancestor).children();
    let mut threads = Vec::new();
    let mut visited = 0;
    while let Some(&process) = processes.get(visited).filter(|_| visited <= most) {
        for id in numbered_entries(&format!("/proc/{process}/task")) {
            let thread = Thread { process, id };
            processes.extend(thread.children());
            threads.push(thread);
        }
        visited += 1;
    }
    threads
}

/// The names in a folder that are numbers, such as the process ids in `/proc`.
pub(super) fn numbered_entries(folder: &str) -> impl Iterator<Item = u32> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}

/// A thread's files, held open: finding them again would cost more than reading them.
pub(super) struct OpenThread {
    thread: Thread,
    stat: File,
    system_call: Option<File>,
    descriptors: OnceCell<Option<File>>,
    children: ChildList,
}

impl OpenThread {
    /// `None` if the thread has gone. Its system call can be read only if it is opened
    /// `with_calls`.
    pub(super) fn new(thread: Thread, with_calls: bool) -> Option<Self> {
        let open = |name| File::open(thread.path(name)).ok();
        Some(OpenThread {
            thread,
            stat: open("stat")?,
            system_call: with_calls.then(|| open("syscall")).flatten(),
            descriptors: OnceCell::new(),
            children: ChildList::of(thread),
        })
    }

    pub(super) fn stat(&self) -> Option<Stat> {
        Stat::parse(&reread(&self.stat)?)
    }

    /// The line that says which system call it is in. `None` if the grader may not see that.
    pub(super) fn system_call(&self) -> Option<String> {
        reread(self.system_call.as_ref()?)
    }

    /// Whether its process has no other thread, child or sibling.
    pub(super) fn is_alone(&self, stat: &Stat, siblings: &ChildList) -> bool {
        stat.threads == 1 && self.children.are(&[]) && siblings.are(&[self.thread.process])
    }

    /// The details of the file that it has open under this descriptor.
    pub(super) fn descriptor(&self, number: i32) -> Option<rustix::fs::Stat> {
        let folder = (self.descriptors).get_or_init(|| File::open(self.thread.path("fd")).ok());
        rustix::fs::statat(folder.as_ref()?, number.to_string(), AtFlags::empty()).ok()
    }
}

/// The list of a thread's children, held open once it is wanted.
pub(super) struct ChildList {
    parent: Thread,
    file: OnceCell<Option<File>>,
}

impl ChildList {
    pub(super) fn of(parent: Thread) -> Self {
        let file = OnceCell::new();
        ChildList { parent, file }
    }

    /// Whether the children are now exactly these processes.
    fn are(&self, expected: &[u32]) -> bool {
        let open = || File::open(self.parent.path("children")).ok();
        let file = self.file.get_or_init(open);
        let list = file.as_ref().and_then(reread);
        list.is_some_and(|list| ids(&list).eq(expected.iter().copied()))
    }
}

fn ids(list: &str) -> impl Iterator<Item = u32> {
    list.split(' ').filter_map(|id| id.parse().ok())
}

/// Reads a file that has only one line.
pub(super) fn read_line(path: &str) -> Option<String> {
    reread(&File::open(path).ok()?)
}

/// Reads an open file from its start. Each time, `/proc` gives the current figures.
fn reread(file: &File) -> Option<String> {
    let mut buffer = [0; 1024];
    let length = file.read_at(&mut buffer, 0).ok()?;
    Some(String::from_utf8_lossy(&buffer[..length]).into_owned())
}

/// What we need of a `stat` file.
pub(super) struct Stat {
    /// Such as `R` for running, `S` for sleeping, `T` for stopped or `Z` for ended.
    pub state: char,
    pub parent: u32,
    pub group: u32,
    pub session: u32,
    pub threads: u32,
    /// Its own processor time, and that of the children which it has reaped.
    pub cpu: Duration,
}

impl Stat {
    pub(super) fn of(process: u32) -> Option<Self> {
        Stat::parse(&read_line(&format!("/proc/{process}/stat"))?)
    }

    fn parse(line: &str) -> Option<Self> {
        // The fields follow the process's name, which is in brackets and may itself hold anything.
        // `man 5 proc` lists them: `fields[0]` is its number 3.
        let fields: Vec<&str> = line[line.rfind(')')? + 1..]
            .split_ascii_whitespace()
            .take(18)
            .collect();
        let times = fields.get(11..15)?.iter();
        let ticks: u64 = times.filter_map(|field| field.parse::<u64>().ok()).sum();
        Some(Stat {
            state: fields[0].chars().next()?,
            parent: fields[1].parse().ok()?,
            group: fields[2].parse().ok()?,
            session: fields[3].parse().ok()?,
            threads: fields.get(17)?.parse().ok()?,
            cpu: Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second()),
        })
    }
}

/// The bytes of a process's own memory that are resident, and that are allocated.
pub(super) fn memory(process: u32) -> Option<(u64, u64)> {
    let line = read_line(&format!("/proc/{process}/statm"))?;
    let pages: Vec<u64> = line
        .split(' ')
        .map_while(|field| field.parse().ok())
        .collect();
    let [_, resident, shared, _, _, data, ..] = pages[..] else {
        return None;
    };
    let page = rustix::param::page_size() as u64;
    Some((resident.saturating_sub(shared) * page, data * page))
}

/// Reads a line of a `syscall` file: the number of the call in which a thread is blocked, and its
/// arguments.
pub(super) fn parse_system_call(line: &str) -> Option<(libc::c_long, Vec<u64>)> {
    let mut words = line.split_whitespace();
    let number = words.next()?.parse().ok()?;
    let hexadecimal = |word: &str| u64::from_str_radix(word.strip_prefix("0x")?, 16).ok();
    let arguments: Vec<u64> = words.map_while(hexadecimal).collect();
    (arguments.len() >= 6).then_some((number, arguments))
}
