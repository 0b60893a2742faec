//! What makes a threaded search repeat exactly. The threads search a fixed number of nodes each
//! while the shared table stands still. Then each puts everyone's writes into its own part of the table, in
//! the order of the threads.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{PoisonError, RwLock};

use super::table::{Record, Table};
use crate::search::rounds::Rounds;

/// The nodes of a thread's first round. Short rounds share more, and long ones wait less.
const SHORTEST_ROUND: u64 = 256;
const LONGEST_ROUND: u64 = 16_384;
/// Between the two, a round is this fraction of the nodes before it.
const ROUND_FRACTION: u64 = 32;

/// Totals over all threads. They have a cache line to themselves, since every thread writes them.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Counts {
    pub(super) nodes: AtomicU64,
    pub(super) tablebase_hits: AtomicU64,
}

impl Counts {
    pub(super) fn get(&self) -> [u64; 2] {
        [self.nodes.load(Relaxed), self.tablebase_hits.load(Relaxed)]
    }
}

pub(super) struct Lockstep {
    pub(super) rounds: Rounds,
    writes: Vec<RwLock<Vec<Record>>>,
    /// As they stood when the last round ended.
    counts: Counts,
}

impl Lockstep {
    pub(super) fn new(threads: usize) -> Self {
        let writes = (0..threads).map(|_| RwLock::default()).collect();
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
        table: &Table,
        counts: &Counts,
        finished: &AtomicBool,
    ) -> Option<[u64; 2]> {
        let part = |record: &Record| table.part(record.key, self.writes.len());
        // Sorted, so that no thread reads what is for the others.
        writes.sort_by_key(part);
        std::mem::swap(&mut *self.writes[thread].write().unwrap_or_else(PoisonError::into_inner), writes);
        writes.clear();
        self.rounds.meet(|| true).then_some(())?;
        for list in &self.writes {
            let list = list.read().unwrap_or_else(PoisonError::into_inner);
            let rest = &list[list.partition_point(|record| part(record) < thread)..];
            writes.extend(rest.iter().take_while(|record| part(record) == thread));
        }
        writes.iter().for_each(|record| table.prefetch(record.key));
        writes.drain(..).for_each(|record| table.store(record));
        let goes_on = self.rounds.meet(|| {
            self.counts.nodes.store(counts.nodes.load(Relaxed), Relaxed);
            self.counts.tablebase_hits.store(counts.tablebase_hits.load(Relaxed), Relaxed);
            !finished.load(Relaxed)
        });
        goes_on.then(|| self.counts.get())
    }
}
