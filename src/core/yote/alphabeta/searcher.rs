//! One search thread: its state, its tables, and the checks that every node begins with.

use super::pace::Pace;
use super::params::Params;
use super::score::{self, MAX_PLY};
use super::shared::Shared;
use super::table::{Entry, Record};
use super::teams::Team;
use super::thread_data::ThreadData;
use crate::cpu::Cpu;
use crate::game::Internals;
use crate::yote::eval::MAX_EVAL;
use crate::yote::{Move, Position};

/// Within this many plies of the quiet limit, the count changes a position's value.
const QUIET_HORIZON: u16 = 32;

/// One ply of the line being searched.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub(super) key: u64,
    pub(super) played: Move,
    pub(super) killer: Move,
    pub(super) eval: i32,
}

pub(super) struct Searcher<'a, C> {
    pub(super) cpu: C,
    pub(super) shared: &'a Shared<'a>,
    pub(super) params: Params,
    pub(super) data: &'a mut ThreadData,
    pub(super) team: Team,
    pub(super) frames: [Frame; MAX_PLY + 2],
    pub(super) has_policy: bool,
    pub(super) stopped: bool,
    pub(super) nodes: u64,
    pub(super) pace: Pace<'a>,
}

impl<'a, C: Cpu> Searcher<'a, C> {
    pub(super) fn new(cpu: C, shared: &'a Shared<'a>, data: &'a mut ThreadData, thread: usize) -> Self {
        let frame = Frame { key: shared.root.key(), played: Move::PASS, killer: Move::PASS, eval: 0 };
        Self {
            cpu,
            shared,
            params: shared.params,
            has_policy: data.evaluator.has_policy(),
            data,
            team: Team::of(thread, shared.threads, &shared.params),
            frames: [frame; _],
            stopped: false,
            nodes: 0,
            pace: Pace::new(shared, thread),
        }
    }

    /// Counts a node, and gives its score when it needs no search.
    #[inline(always)]
    pub(super) fn enter(&mut self, position: &Position, ply: usize) -> Option<i32> {
        if self.nodes >= self.pace.next_poll && self.must_stop() {
            return Some(0);
        }
        self.nodes += 1;
        self.data.deepest_ply = self.data.deepest_ply.max(ply);
        self.data.lines[ply].clear();
        if let Some(ending) = position.ending() {
            return Some(score::of_ending(ending, position, ply).unwrap_or(self.draw(ply)));
        }
        self.frames[ply].key = position.key();
        if position.quiet() >= 2 && (position.quiet_limit_reached() || self.repeats(position, ply)) {
            return Some(self.draw(ply));
        }
        if let Some(verdict) = self.shared.tablebases.and_then(|tables| tables.probe(position)) {
            self.pace.tablebase_hits += 1;
            return Some(score::of_verdict(verdict, position, ply).unwrap_or(self.draw(ply)));
        }
        (ply >= MAX_PLY).then(|| self.evaluate(position))
    }

    #[cold]
    fn must_stop(&mut self) -> bool {
        self.stopped = self.stopped || self.pace.must_stop(self.nodes, &mut self.data.writes);
        self.stopped
    }

    #[inline(always)]
    fn draw(&self, ply: usize) -> i32 {
        if ply.is_multiple_of(2) { -self.params.contempt } else { self.params.contempt }
    }

    /// A position counts as drawn when it recurs inside the search, since whoever steered there can
    /// do so again, or when it stands for the third time in the game.
    #[inline(always)]
    pub(super) fn repeats(&self, position: &Position, ply: usize) -> bool {
        let (key, reach) = (self.frames[ply].key, usize::from(position.quiet()));
        let mut back = 4;
        while back < ply.min(reach + 1) {
            if self.frames[ply - back].key == key {
                return true;
            }
            back += 2;
        }
        reach >= ply && self.shared.was_seen_twice(key)
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64, depth: i32) {
        self.data.near.prefetch(key);
        if depth > self.params.near_depth {
            self.shared.table.prefetch(key);
        }
    }

    /// A deep node may have been a shallow one in the last iteration, and in lockstep the thread's
    /// own table has what the shared one has yet to get.
    #[inline(always)]
    pub(super) fn probe(&self, key: u64, depth: i32) -> Option<Entry> {
        let near = || self.data.near.probe(key);
        if depth <= self.params.near_depth {
            return near();
        }
        match self.shared.table.probe(key) {
            Some(far) if self.shared.lockstep.is_some() => {
                Some(near().filter(|near| near.depth() > far.depth()).unwrap_or(far))
            }
            None => near(),
            far => far,
        }
    }

    #[inline(always)]
    pub(super) fn store(&mut self, record: Record) {
        let (is_near, waits) = (record.depth <= self.params.near_depth, self.shared.lockstep.is_some());
        if waits && !is_near {
            self.data.writes.push(record);
        }
        if is_near || waits { &self.data.near } else { self.shared.table }.store(record);
    }

    /// The key under which the table files a position.
    #[inline(always)]
    pub(super) fn table_key(&self, position: &Position) -> u64 {
        let plies_left = position.rules().quiet_limit.saturating_sub(position.quiet());
        let urgency = QUIET_HORIZON.saturating_sub(plies_left).div_ceil(4);
        position.key() ^ u64::from(urgency).wrapping_mul(0xd6e8_feb8_6659_fd93) ^ self.shared.key_salt
    }

    #[inline(always)]
    pub(super) fn evaluate(&mut self, position: &Position) -> i32 {
        let correction = self.data.corrections.get(position, self.params.correction_weight);
        let score = (self.data.evaluator.evaluate(position) + correction).clamp(-MAX_EVAL, MAX_EVAL);
        // Kept off the score of a draw, so that a report can tell the two apart.
        score - score.signum() * i32::from(score.abs() == self.params.contempt.abs())
    }

    /// Makes `mv`, followed by the best line below it, the best line at `ply`.
    #[inline(always)]
    pub(super) fn extend_line(&mut self, ply: usize, mv: Move) {
        let (upper, lower) = self.data.lines.split_at_mut(ply + 1);
        let line = &mut upper[ply];
        line.clear();
        line.extend([mv].into_iter().chain(lower[0].iter().copied()).take(MAX_PLY));
    }
}
