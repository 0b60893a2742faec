//! A thread's limits: when it looks up from the search, and whether it may go on.

use std::sync::atomic::Ordering::Relaxed;

use super::lockstep::Lockstep;
use super::searcher::{Searcher, Shared};
use crate::cpu::Cpu;

/// Nodes between looks at the clock: about 0.1 ms.
const POLL_NODES: u64 = 512;

pub(super) struct Pace {
    pub(super) next_poll: u64,
    /// This thread's part of the node limit.
    most_nodes: u64,
    round_end: u64,
    /// Whether the rounds are over, or there are none.
    is_released: bool,
    published_nodes: u64,
    /// Those not yet published.
    pub(super) tablebase_hits: u64,
    /// The nodes and tablebase hits of all threads, as last seen.
    totals: [u64; 2],
}

impl Pace {
    pub(super) fn new(shared: &Shared<'_>, thread: usize) -> Self {
        let most_nodes =
            shared.clock.max_nodes().saturating_sub(thread as u64).div_ceil(shared.threads as u64);
        let round_end = shared.lockstep.as_ref().map_or(u64::MAX, |_| Lockstep::round_end(0));
        Self {
            next_poll: POLL_NODES.min(most_nodes).min(round_end),
            most_nodes,
            round_end,
            is_released: shared.lockstep.is_none(),
            published_nodes: 0,
            tablebase_hits: 0,
            totals: [0; 2],
        }
    }
}

impl<C: Cpu> Searcher<'_, C> {
    #[cold]
    pub(super) fn must_stop(&mut self) -> bool {
        self.stopped = self.stopped || self.nodes >= self.pace.most_nodes || self.shared.clock.must_stop();
        if self.shared.lockstep.is_none() {
            self.publish();
            self.stopped |= self.shared.finished.load(Relaxed);
        } else if !self.stopped && self.nodes >= self.pace.round_end {
            self.end_round();
            self.stopped = self.pace.is_released;
        }
        let next_poll = (self.nodes + POLL_NODES).min(self.pace.most_nodes).min(self.pace.round_end);
        self.pace.next_poll = if self.stopped { 0 } else { next_poll };
        self.stopped
    }

    /// The nodes and tablebase hits of all threads: this one's up to now, and the others' as last seen.
    pub(super) fn totals(&self) -> [u64; 2] {
        let Pace { totals: [nodes, hits], published_nodes, tablebase_hits, .. } = self.pace;
        [nodes + self.nodes - published_nodes, hits + tablebase_hits]
    }

    /// Ends this thread's part, and if it is the caller's thread, the search.
    pub(super) fn retire(&mut self) {
        if self.thread == 0 {
            self.shared.finished.store(true, Relaxed);
        }
        while !self.pace.is_released {
            self.end_round();
        }
        self.publish();
    }

    fn end_round(&mut self) {
        let Some(lockstep) = &self.shared.lockstep else { return };
        self.publish();
        let totals = lockstep.end_round(self.thread, &mut self.data.writes, self.shared);
        self.pace.is_released = totals.is_none();
        self.pace.totals = totals.unwrap_or_default();
        self.pace.round_end = Lockstep::round_end(self.nodes);
    }

    fn publish(&mut self) {
        let (pace, counts) = (&mut self.pace, &self.shared.counts);
        let nodes = self.nodes - std::mem::replace(&mut pace.published_nodes, self.nodes);
        let hits = std::mem::take(&mut pace.tablebase_hits);
        pace.totals = [
            counts.nodes.fetch_add(nodes, Relaxed) + nodes,
            counts.tablebase_hits.fetch_add(hits, Relaxed) + hits,
        ];
    }
}
