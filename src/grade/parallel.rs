//! Doing the same work on many items at once.

use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

/// Maps the items on up to `jobs` threads. The results keep the items' order.
pub(crate) fn map<Item: Sync, Done: Send>(
    items: &[Item],
    jobs: usize,
    work: impl Fn(&Item) -> Done + Sync,
) -> Vec<Done> {
    let threads = jobs.min(items.len());
    // A worker that waits for an inner pool takes on more of its own pool's items meanwhile,
    // so a pool of one would let a class run more than `jobs` programs at once.
    match (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build()) {
        Some(Ok(pool)) => pool.install(|| items.par_iter().with_max_len(1).map(&work).collect()),
        _ => items.iter().map(work).collect(),
    }
}

/// Like [`map`], but an item that `is_held` starts only once all the others have finished.
pub(crate) fn map_holding_back<Item: Sync, Done: Send>(
    items: &[Item],
    jobs: usize,
    is_held: impl Fn(&Item) -> bool,
    work: impl Fn(&Item) -> Done + Sync,
) -> Vec<Done> {
    let (held, free): (Vec<&Item>, Vec<&Item>) = items.iter().partition(|item| is_held(item));
    let mut done = [free, held].map(|batch| map(&batch, jobs, |item| work(item)).into_iter());
    let next = |item| done[usize::from(is_held(item))].next();
    items.iter().filter_map(next).collect()
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    #[test]
    fn nested_work_keeps_to_its_share_of_the_jobs() {
        for (students, jobs) in [(12, 1), (12, 3), (2, 5)] {
            let running = AtomicUsize::new(0);
            super::map(&vec![(); students], jobs, |()| {
                super::map(&[(); 6], (jobs / students).max(1), |()| {
                    assert!(running.fetch_add(1, SeqCst) < jobs);
                    std::thread::sleep(std::time::Duration::from_millis(2));
                    running.fetch_sub(1, SeqCst);
                })
            });
        }
    }
}
