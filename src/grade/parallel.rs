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
