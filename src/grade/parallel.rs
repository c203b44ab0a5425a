//! Doing the same work on many items at once.
//!
//! Work within work shares the same workers. One that runs out of students takes on the cases of a
//! student who is still being marked, so that a slow one does not hold up the class.

use std::cell::RefCell;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope};

thread_local! {
    static CREW: RefCell<Option<Arc<Crew>>> = const { RefCell::new(None) };
}

/// Maps up to `jobs` items at once, taking them up in order. The results keep that order.
pub(crate) fn map<Item: Sync, Done: Send>(
    items: &[Item],
    jobs: usize,
    work: impl Fn(&Item) -> Done + Sync,
) -> Vec<Done> {
    let outer = CREW.take();
    let crew = outer
        .clone()
        .unwrap_or_else(|| Arc::new(Crew::new(jobs.saturating_sub(1))));
    CREW.set(Some(Arc::clone(&crew)));
    let done = Mutex::new(Vec::new());
    let batch = Batch {
        crew: &crew,
        count: items.len(),
        next: AtomicUsize::new(0),
        is_helped: AtomicBool::new(false),
        work: &|index| {
            let result = work(&items[index]);
            lock(&done).push((index, result));
        },
    };
    let has_lent = thread::scope(|scope| {
        batch.recruit(scope, jobs.min(items.len()).saturating_sub(1));
        let mut shift = Shift {
            batch: &batch,
            frees_place: true,
        };
        batch.work_through();
        // Its place is free only while it has helpers to wait for.
        shift.frees_place = batch.is_helped.load(SeqCst);
        shift.frees_place
    });
    if has_lent {
        crew.take_place(|| false);
    }
    CREW.set(outer);
    let mut done = done.into_inner().unwrap_or_else(PoisonError::into_inner);
    done.sort_by_key(|(index, _)| *index);
    done.into_iter().map(|(_, result)| result).collect()
}

/// Like [`map`], with `jobs` workers of its own. It is for work that mostly waits.
///
/// Only one such call runs at a time, so that the extra workers do not multiply.
pub(crate) fn map_apart<Item: Sync, Done: Send>(
    items: &[Item],
    jobs: usize,
    work: impl Fn(&Item) -> Done + Sync,
) -> Vec<Done> {
    static APART: Mutex<()> = Mutex::new(());
    let _turn = (!items.is_empty()).then(|| lock(&APART));
    let outer = CREW.take();
    let done = map(items, jobs, work);
    CREW.set(outer);
    done
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Counts the places for threads that are not in use. A thread works only while it holds one.
struct Crew {
    free: Mutex<usize>,
    changed: Condvar,
}

impl Crew {
    fn new(free: usize) -> Self {
        Crew {
            free: Mutex::new(free),
            changed: Condvar::new(),
        }
    }

    /// Waits for a place, and says whether it took one before it was `too_late`.
    fn take_place(&self, too_late: impl Fn() -> bool) -> bool {
        let waited = (self.changed).wait_while(lock(&self.free), |free| *free == 0 && !too_late());
        let mut free = waited.unwrap_or_else(PoisonError::into_inner);
        let is_taken = !too_late();
        *free -= usize::from(is_taken);
        is_taken
    }
}

/// One call of [`map`].
struct Batch<'call> {
    crew: &'call Arc<Crew>,
    count: usize,
    next: AtomicUsize,
    is_helped: AtomicBool,
    work: &'call (dyn Fn(usize) + Sync),
}

/// One thread's work on a batch. When it ends, even in a panic, no more items are taken up.
struct Shift<'call> {
    batch: &'call Batch<'call>,
    frees_place: bool,
}

impl Drop for Shift<'_> {
    fn drop(&mut self) {
        let Batch {
            crew, count, next, ..
        } = self.batch;
        next.store(*count, SeqCst);
        *lock(&crew.free) += usize::from(self.frees_place);
        crew.changed.notify_all();
    }
}

impl<'call> Batch<'call> {
    fn work_through(&self) {
        let taken = std::iter::repeat_with(|| self.next.fetch_add(1, SeqCst));
        for index in taken.take_while(|index| *index < self.count) {
            (self.work)(index);
        }
    }

    /// Starts a helper for each free place, and one that waits for a place and then does the same.
    fn recruit<'scope>(&'call self, scope: &'scope Scope<'scope, 'call>, wanted: usize) {
        let at_once = {
            let mut free = lock(&self.crew.free);
            let at_once = wanted.min(*free);
            *free -= at_once;
            at_once
        };
        let help = move || {
            let _shift = Shift {
                batch: self,
                frees_place: true,
            };
            self.is_helped.store(true, SeqCst);
            CREW.set(Some(Arc::clone(self.crew)));
            self.work_through();
        };
        for _ in 0..at_once {
            if thread::Builder::new().spawn_scoped(scope, help).is_err() {
                *lock(&self.crew.free) += 1;
            }
        }
        if wanted > at_once {
            // With no thread to spare, those that there are do the work.
            _ = thread::Builder::new().spawn_scoped(scope, move || {
                if self
                    .crew
                    .take_place(|| self.next.load(SeqCst) >= self.count)
                {
                    self.recruit(scope, wanted - at_once - 1);
                    help();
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
