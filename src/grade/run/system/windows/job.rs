//! The Job Object that holds a program with all that it starts, and counts what they use.
//!
//! The crates that wrap Job Objects give neither their limits on memory nor their accounts.

use std::os::windows::io::{AsRawHandle, HandleOrInvalid, HandleOrNull, OwnedHandle, RawHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::ptr::{from_mut, from_ref, null, null_mut};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{io, mem, thread};

use windows_sys::Win32::Foundation::{FILETIME, HANDLE, NTSTATUS};
use windows_sys::Win32::System::Diagnostics::ToolHelp::{
    CreateToolhelp32Snapshot, TH32CS_SNAPTHREAD, THREADENTRY32, Thread32First, Thread32Next,
};
use windows_sys::Win32::System::JobObjects::*;
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_NO_WINDOW, CREATE_SUSPENDED, GetThreadTimes, OpenProcess, OpenThread,
    PROCESS_QUERY_LIMITED_INFORMATION, THREAD_QUERY_LIMITED_INFORMATION,
};
use windows_sys::core::BOOL;

use crate::grade::run::limits::{Limits, MAX_PROCESSES, Usage};

/// Windows refuses to start more than this, which is far enough past our limit for us to see it.
const PROCESS_CEILING: usize = MAX_PROCESSES * 2;

#[link(name = "ntdll")]
unsafe extern "system" {
    /// The standard library keeps a child's thread to itself, so `ResumeThread` cannot be used.
    fn NtResumeProcess(process: HANDLE) -> NTSTATUS;
}

/// A Job Object. Windows ends every process in it when its handle is closed, even if that is
/// because the grader died.
pub(super) struct Job(Arc<OwnedHandle>);

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for the whole list.
#[repr(C)]
struct ProcessList {
    assigned: u32,
    listed: u32,
    ids: [usize; PROCESS_CEILING],
}

impl Job {
    pub(super) fn new(limits: &Limits) -> io::Result<Self> {
        // SAFETY: both pointers may be null, and the new handle is ours alone.
        let handle = unsafe { owned(CreateJobObjectW(null(), null())) };
        let handle = Arc::new(handle.ok_or_else(io::Error::last_os_error)?);
        let mut settings = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        // Without the second of these, a crash would wait for someone to close a dialog.
        settings.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
            | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
            | JOB_OBJECT_LIMIT_ACTIVE_PROCESS
            | JOB_OBJECT_LIMIT_JOB_MEMORY;
        settings.BasicLimitInformation.ActiveProcessLimit = PROCESS_CEILING as u32;
        settings.JobMemoryLimit = limits.heap_bytes().try_into().unwrap_or(usize::MAX);
        // SAFETY: the pointer and the size are both those of `settings`, which suits this class.
        checked(unsafe {
            SetInformationJobObject(
                handle.as_raw_handle(),
                JobObjectExtendedLimitInformation,
                from_ref(&settings).cast(),
                size_of_val(&settings) as u32,
            )
        })?;
        live_jobs().push(Arc::clone(&handle));
        Ok(Job(handle))
    }

    /// Starts a program in this job. It joins before it runs, so it can start nothing outside the
    /// job. It has a hidden console of its own, so it cannot touch the grader's.
    pub(super) fn spawn(&self, command: &mut Command) -> io::Result<Child> {
        let mut child = (command.creation_flags(CREATE_SUSPENDED | CREATE_NO_WINDOW)).spawn()?;
        let (job, process) = (self.0.as_raw_handle(), child.as_raw_handle());
        // SAFETY: both handles are open.
        let has_started =
            unsafe { AssignProcessToJobObject(job, process) != 0 && NtResumeProcess(process) >= 0 };
        checked(has_started.into()).inspect_err(|_| _ = child.kill())?;
        Ok(child)
    }

    /// Ends every process, and waits a few seconds at most for them to go.
    pub(super) fn terminate(&self) {
        // After an interrupt this never returns, so a run that was cut short cannot reach a report.
        live_jobs().retain(|job| !Arc::ptr_eq(job, &self.0));
        terminate(&self.0);
    }

    /// The memory and processes in use now, and the processor time so far.
    pub(super) fn usage(&self) -> Usage {
        let processes = processes(&self.0);
        let mut usage = Usage {
            cpu: self.cpu().unwrap_or_else(|| cpu_of_threads(&processes)),
            processes: processes.len(),
            ..Usage::default()
        };
        for id in processes {
            // SAFETY: no memory is involved, and the new handle is ours alone.
            let process = unsafe { owned(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, id)) };
            let memory = process.map(|process| memory(&process)).unwrap_or_default();
            usage.resident_bytes += memory.WorkingSetSize as u64;
        }
        usage
    }

    /// The processor time used so far. `None` under Wine, which keeps no accounts for a job.
    pub(super) fn cpu(&self) -> Option<Duration> {
        let mut accounts = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        // SAFETY: this is the type for this class.
        unsafe { query(&self.0, JobObjectBasicAccountingInformation, &mut accounts) };
        let ticks = (accounts.TotalUserTime + accounts.TotalKernelTime) as u64;
        (ticks > 0).then(|| Duration::from_nanos(ticks * 100))
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.terminate();
    }
}

/// Locks the list of jobs to end if the grader is interrupted now.
fn live_jobs() -> MutexGuard<'static, Vec<Arc<OwnedHandle>>> {
    static JOBS: Mutex<Vec<Arc<OwnedHandle>>> = Mutex::new(Vec::new());
    JOBS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends every program, and lets no other start or be reported on.
pub(crate) fn end_all_programs() {
    let jobs = live_jobs();
    jobs.iter().for_each(|job| terminate(job));
    mem::forget(jobs);
}

fn terminate(job: &OwnedHandle) {
    for _ in 0..5000 {
        if processes(job).is_empty() {
            return;
        }
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(job.as_raw_handle(), 1) };
        thread::sleep(Duration::from_millis(1));
    }
}

/// The ids of the processes that are in a job now.
fn processes(job: &OwnedHandle) -> Vec<u32> {
    let mut list = ProcessList {
        assigned: 0,
        listed: 0,
        ids: [0; PROCESS_CEILING],
    };
    // SAFETY: this has the layout of the type for this class.
    unsafe { query(job, JobObjectBasicProcessIdList, &mut list) };
    let ids = list.ids.iter().take(list.listed as usize);
    ids.map(|id| *id as u32).collect()
}

/// A process's memory figures, which are all zero if it cannot be seen.
pub(super) fn memory(process: &impl AsRawHandle) -> PROCESS_MEMORY_COUNTERS {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: the handle is open, and the pointer and the size are both those of `counters`.
    unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size) };
    counters
}

/// The processor time of the threads that these processes have now.
fn cpu_of_threads(processes: &[u32]) -> Duration {
    let mut ticks = 0;
    let mut entry = THREADENTRY32 {
        dwSize: size_of::<THREADENTRY32>() as u32,
        ..THREADENTRY32::default()
    };
    // SAFETY: each new handle is ours alone, and each pointer is to a live local of the right type.
    unsafe {
        let all = HandleOrInvalid::from_raw_handle(CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0));
        let Ok(all) = OwnedHandle::try_from(all) else {
            return Duration::ZERO;
        };
        let mut has_entry = Thread32First(all.as_raw_handle(), &mut entry);
        while has_entry != 0 {
            let id = entry.th32ThreadID;
            if processes.contains(&entry.th32OwnerProcessID)
                && let Some(thread) = owned(OpenThread(THREAD_QUERY_LIMITED_INFORMATION, 0, id))
            {
                let [created, ended, kernel, user] = &mut [FILETIME::default(); 4];
                GetThreadTimes(thread.as_raw_handle(), created, ended, kernel, user);
                for time in [kernel, user] {
                    ticks += u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime);
                }
            }
            has_entry = Thread32Next(all.as_raw_handle(), &mut entry);
        }
    }
    Duration::from_nanos(ticks * 100)
}

/// Fills in `answer`, or leaves it as it is if Windows will not say.
///
/// # Safety
///
/// `T` must be the type that Windows documents for `class`.
unsafe fn query<T>(job: &OwnedHandle, class: JOBOBJECTINFOCLASS, answer: &mut T) {
    let (answer, size) = (from_mut(answer).cast(), size_of::<T>() as u32);
    // SAFETY: the handle is open, and the pointer and the size are both those of `answer`.
    unsafe { QueryInformationJobObject(job.as_raw_handle(), class, answer, size, null_mut()) };
}

/// Takes ownership of a handle that Windows has returned. `None` if it is null.
///
/// # Safety
///
/// The handle must be null, or else open and owned by nothing else.
unsafe fn owned(handle: RawHandle) -> Option<OwnedHandle> {
    // SAFETY: this is what the caller has promised.
    unsafe { HandleOrNull::from_raw_handle(handle) }
        .try_into()
        .ok()
}

/// Turns a Windows function's result of false into the error that it stands for.
fn checked(succeeded: BOOL) -> io::Result<()> {
    match succeeded {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}
