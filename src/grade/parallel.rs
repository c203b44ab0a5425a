//! Doing the same work on many items at once, with one limit on threads for nested calls.
//!
//! Grading maps over the students, and for each student over the cases. Both levels draw on the
//! same `jobs` permits, and a thread works only while it holds one. When no students are left to
//! start, the free permits go to the cases of those still being marked, so one slow student does
//! not hold up the class.
//!
//! `rayon` also shares threads between nested calls, but it is made for short computations, and
//! each item here blocks on a child process, sometimes for minutes. A `rayon` thread that is
//! waiting for its student's last case takes on other queued work meanwhile, on top of the same
//! stack. That can be a whole other student, so the first could not be finished until the second
//! was. Within [`map_on_extra_threads`], which holds a lock while it waits, it could deadlock. Here
//! a waiting thread only lends out its permit, and runs nothing else.

use std::cell::RefCell;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope};

thread_local! {
    /// The permits of the outermost [`map`] that this thread is working for, if there is one.
    static CURRENT_PERMITS: RefCell<Option<Arc<Permits>>> = const { RefCell::new(None) };
}

/// Maps up to `jobs` items at once, starting them in order. The results keep that order.
pub(crate) fn map<Item: Sync, Done: Send>(
    items: &[Item],
    jobs: usize,
    work: impl Fn(&Item) -> Done + Sync,
) -> Vec<Done> {
    let outer_permits = CURRENT_PERMITS.take();
    let permits = match &outer_permits {
        Some(permits) => Arc::clone(permits),
        // The calling thread works too, so it counts as holding one permit already.
        None => Arc::new(Permits::new(jobs.saturating_sub(1))),
    };
    CURRENT_PERMITS.set(Some(Arc::clone(&permits)));
    let results = Mutex::new(Vec::new());
    let queue = WorkQueue {
        permits: &permits,
        item_count: items.len(),
        next_index: AtomicUsize::new(0),
        has_other_workers: AtomicBool::new(false),
        work: &|index| {
            let result = work(&items[index]);
            lock(&results).push((index, result));
        },
    };
    let has_lent_permit = thread::scope(|scope| {
        queue.spawn_workers(scope, jobs.min(items.len()).saturating_sub(1));
        let mut guard = WorkerGuard {
            queue: &queue,
            releases_permit: true,
        };
        queue.work_until_empty();
        // If this thread must now wait for other workers, it lends out its permit meanwhile.
        guard.releases_permit = queue.has_other_workers.load(SeqCst);
        guard.releases_permit
    });
    if has_lent_permit {
        permits.acquire_unless(|| false);
    }
    CURRENT_PERMITS.set(outer_permits);
    let mut results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}

/// Like [`map`], but with `jobs` permits of its own, on top of those of any outer call. It is for
/// work that mostly sleeps.
///
/// Only one such call runs at a time, so that the extra threads do not multiply.
pub(crate) fn map_on_extra_threads<Item: Sync, Done: Send>(
    items: &[Item],
    jobs: usize,
    work: impl Fn(&Item) -> Done + Sync,
) -> Vec<Done> {
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _guard = (!items.is_empty()).then(|| lock(&ONE_AT_A_TIME));
    let outer_permits = CURRENT_PERMITS.take();
    let results = map(items, jobs, work);
    CURRENT_PERMITS.set(outer_permits);
    results
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A counting semaphore. A thread works only while it holds one of its permits.
struct Permits {
    free: Mutex<usize>,
    /// Notified when a permit is released or a queue is finished.
    changed: Condvar,
}

impl Permits {
    fn new(free: usize) -> Self {
        Permits {
            free: Mutex::new(free),
            changed: Condvar::new(),
        }
    }

    /// Takes up to `wanted` permits without waiting, and returns how many it took.
    fn acquire_up_to(&self, wanted: usize) -> usize {
        let mut free = lock(&self.free);
        let taken = wanted.min(*free);
        *free -= taken;
        taken
    }

    /// Waits for a permit, but gives up once `is_too_late`. Returns whether it took one.
    fn acquire_unless(&self, is_too_late: impl Fn() -> bool) -> bool {
        let must_wait = |free: &mut usize| *free == 0 && !is_too_late();
        let waited = self.changed.wait_while(lock(&self.free), must_wait);
        let mut free = waited.unwrap_or_else(PoisonError::into_inner);
        if is_too_late() {
            return false;
        }
        *free -= 1;
        true
    }
}

/// The items of one call of [`map`], which its threads take one at a time.
struct WorkQueue<'call> {
    permits: &'call Arc<Permits>,
    item_count: usize,
    next_index: AtomicUsize,
    /// Whether any thread but the caller's has begun to work on it.
    has_other_workers: AtomicBool,
    /// Maps the item with this index, and stores the result.
    work: &'call (dyn Fn(usize) + Sync),
}

/// Tidies up when a thread stops working on a queue, even in a panic: no more items are started,
/// its permit is released, and the threads that wait for one are woken.
struct WorkerGuard<'call> {
    queue: &'call WorkQueue<'call>,
    releases_permit: bool,
}

impl Drop for WorkerGuard<'_> {
    fn drop(&mut self) {
        let queue = self.queue;
        queue.next_index.store(queue.item_count, SeqCst);
        // The lock is taken even to add nothing, so that no waiting thread misses the notice.
        *lock(&queue.permits.free) += usize::from(self.releases_permit);
        queue.permits.changed.notify_all();
    }
}

impl<'call> WorkQueue<'call> {
    fn is_empty(&self) -> bool {
        self.next_index.load(SeqCst) >= self.item_count
    }

    fn work_until_empty(&self) {
        loop {
            let index = self.next_index.fetch_add(1, SeqCst);
            if index >= self.item_count {
                return;
            }
            (self.work)(index);
        }
    }

    /// Starts up to `wanted` threads on this queue: one for each permit that is free now, and if
    /// those are too few, one more that waits for a permit and then starts the rest in the same
    /// way.
    fn spawn_workers<'scope>(&'call self, scope: &'scope Scope<'scope, 'call>, wanted: usize) {
        let worker = move || {
            let _guard = WorkerGuard {
                queue: self,
                releases_permit: true,
            };
            self.has_other_workers.store(true, SeqCst);
            CURRENT_PERMITS.set(Some(Arc::clone(self.permits)));
            self.work_until_empty();
        };
        // If the system refuses to start a thread, those that are running do all of the work.
        let acquired = self.permits.acquire_up_to(wanted);
        for _ in 0..acquired {
            if thread::Builder::new().spawn_scoped(scope, worker).is_err() {
                *lock(&self.permits.free) += 1;
            }
        }
        if wanted > acquired {
            _ = thread::Builder::new().spawn_scoped(scope, move || {
                if self.permits.acquire_unless(|| self.is_empty()) {
                    self.spawn_workers(scope, wanted - acquired - 1);
                    worker();
                }
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
    use std::sync::mpsc;
    use std::time::Duration;

    use super::{lock, map};

    #[test]
    fn nested_work_keeps_to_the_jobs_and_to_its_order() {
        for (students, jobs) in [(12, 1), (12, 3), (2, 5), (0, 2)] {
            let running = AtomicUsize::new(0);
            let marks = map(&Vec::from_iter(0..students), jobs, |student| {
                map(&[0, 1, 2, 3, 4, 5], jobs, |case| {
                    assert!(running.fetch_add(1, SeqCst) < jobs);
                    std::thread::sleep(Duration::from_millis(2));
                    running.fetch_sub(1, SeqCst);
                    student * 6 + case
                })
            });
            assert_eq!(marks.concat(), Vec::from_iter(0..students * 6));
        }
    }

    #[test]
    fn an_idle_worker_takes_a_slow_students_next_case() {
        for slow in 0..4 {
            let (sender, receiver) = mpsc::channel();
            let receiver = std::sync::Mutex::new(receiver);
            map(&[0, 1, 2, 3], 2, |student| {
                map(&[0, 1], 2, |case| match (*student == slow, case) {
                    (true, 0) => lock(&receiver)
                        .recv_timeout(Duration::from_secs(60))
                        .unwrap(),
                    (true, _) => sender.send(()).unwrap(),
                    _ => {}
                })
            });
        }
    }
}
