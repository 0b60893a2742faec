//! What makes a threaded search repeat exactly. The threads search a fixed number of nodes each
//! while the shared table stands still. Then their writes go into it, in the order of the threads.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use super::searcher::{Counts, Shared};
use super::table::Record;
use crate::search::rounds::Rounds;

/// The nodes of a thread's first round. Short rounds share more, and long ones wait less.
const SHORTEST_ROUND: u64 = 256;
const LONGEST_ROUND: u64 = 16_384;
/// Between the two, a round is this fraction of the nodes before it.
const ROUND_FRACTION: u64 = 32;

pub(super) struct Lockstep {
    pub(super) rounds: Rounds,
    writes: Vec<Mutex<Vec<Record>>>,
    /// As they stood when the last round ended.
    counts: Counts,
}

impl Lockstep {
    pub(super) fn new(threads: usize) -> Self {
        let writes = (0..threads).map(|_| Mutex::default()).collect();
        Self { rounds: Rounds::new(threads), writes, counts: Counts::default() }
    }

    /// The count at which a thread's round ends, when it begins at `nodes`.
    pub(super) fn round_end(nodes: u64) -> u64 {
        nodes + (nodes / ROUND_FRACTION).clamp(SHORTEST_ROUND, LONGEST_ROUND)
    }

    /// Hands in a thread's `writes` and waits until the table has everyone's. Gives the counts of all
    /// threads, or `None` when the search is over.
    pub(super) fn end_round(
        &self,
        thread: usize,
        writes: &mut Vec<Record>,
        shared: &Shared<'_>,
    ) -> Option<[u64; 2]> {
        let of = |thread: usize| self.writes[thread].lock().unwrap_or_else(PoisonError::into_inner);
        std::mem::swap(&mut *of(thread), writes);
        let goes_on = self.rounds.meet(|| {
            for mut writes in (0..self.writes.len()).map(of) {
                writes.iter().for_each(|record| shared.table.prefetch(record.key));
                writes.drain(..).for_each(|record| shared.table.store(record));
            }
            self.counts.nodes.store(shared.counts.nodes.load(Relaxed), Relaxed);
            self.counts.tablebase_hits.store(shared.counts.tablebase_hits.load(Relaxed), Relaxed);
            !shared.finished.load(Relaxed)
        });
        goes_on.then(|| self.counts.get())
    }
}
