//! A thread's limits: when it looks up from the search, and whether it may go on.

use std::sync::atomic::Ordering::Relaxed;

use super::lockstep::Lockstep;
use super::shared::Shared;
use super::table::Record;

/// Nodes between looks at the clock: about 0.1 ms.
const POLL_NODES: u64 = 512;

pub(super) struct Pace<'a> {
    shared: &'a Shared<'a>,
    thread: usize,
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

impl<'a> Pace<'a> {
    pub(super) fn new(shared: &'a Shared<'a>, thread: usize) -> Self {
        let most_nodes =
            shared.clock.max_nodes().saturating_sub(thread as u64).div_ceil(shared.threads as u64);
        let round_end = shared.lockstep.as_ref().map_or(u64::MAX, |_| Lockstep::round_end(0));
        Self {
            shared,
            thread,
            next_poll: POLL_NODES.min(most_nodes).min(round_end),
            most_nodes,
            round_end,
            is_released: shared.lockstep.is_none(),
            published_nodes: 0,
            tablebase_hits: 0,
            totals: [0; 2],
        }
    }

    /// Whether the thread must stop, at this count of its `nodes`. If a round ends, it hands in its `writes`.
    pub(super) fn must_stop(&mut self, nodes: u64, writes: &mut Vec<Record>) -> bool {
        let mut stops = nodes >= self.most_nodes || self.shared.clock.must_stop();
        if self.shared.lockstep.is_none() {
            self.publish(nodes);
            stops |= self.shared.finished.load(Relaxed);
        } else if !stops && nodes >= self.round_end {
            self.end_round(nodes, writes);
            stops = self.is_released;
        }
        self.next_poll =
            if stops { 0 } else { (nodes + POLL_NODES).min(self.most_nodes).min(self.round_end) };
        stops
    }

    /// The nodes and tablebase hits of all threads: this one's up to now, and the others' as last seen.
    pub(super) fn totals(&self, nodes: u64) -> [u64; 2] {
        [self.totals[0] + nodes - self.published_nodes, self.totals[1] + self.tablebase_hits]
    }

    /// Ends this thread's part, and if it is the caller's thread, the search.
    pub(super) fn retire(&mut self, nodes: u64, writes: &mut Vec<Record>) {
        if self.thread == 0 {
            self.shared.finished.store(true, Relaxed);
        }
        while !self.is_released {
            self.end_round(nodes, writes);
        }
        self.publish(nodes);
    }

    fn end_round(&mut self, nodes: u64, writes: &mut Vec<Record>) {
        let Shared { lockstep: Some(lockstep), table, counts, finished, .. } = self.shared else { return };
        self.publish(nodes);
        let totals = lockstep.end_round(self.thread, writes, table, counts, finished);
        self.is_released = totals.is_none();
        self.totals = totals.unwrap_or_default();
        self.round_end = Lockstep::round_end(nodes);
    }

    fn publish(&mut self, nodes: u64) {
        let nodes = nodes - std::mem::replace(&mut self.published_nodes, nodes);
        let (hits, counts) = (std::mem::take(&mut self.tablebase_hits), &self.shared.counts);
        self.totals = [
            counts.nodes.fetch_add(nodes, Relaxed) + nodes,
            counts.tablebase_hits.fetch_add(hits, Relaxed) + hits,
        ];
    }
}
