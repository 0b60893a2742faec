//! One search thread: its state, its tables, and the checks that every node begins with.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use arrayvec::ArrayVec;

use super::history::HistoryTables;
use super::lockstep::Lockstep;
use super::pace::Pace;
use super::params::Params;
use super::reductions::Reductions;
use super::root::RootMove;
use super::score::{self, MAX_PLY};
use super::table::{Entry, Record, Table};
use crate::cpu::Cpu;
use crate::game::Internals;
use crate::search::{Clock, OutOfMemory};
use crate::yote::eval::AnyEvaluator;
use crate::yote::rules::move_set::BySlot;
use crate::yote::tablebase::Tablebases;
use crate::yote::{Move, Position};

/// Within this many plies of the quiet limit, the count changes a position's value.
const QUIET_HORIZON: u16 = 32;

const NEAR_BYTES: usize = 256 << 10;

pub(super) type Line = ArrayVec<Move, MAX_PLY>;

/// What the threads of one search have in common.
pub(super) struct Shared<'a> {
    pub(super) table: &'a Table,
    pub(super) reductions: &'a Reductions,
    pub(super) params: Params,
    pub(super) tablebases: Option<&'a Tablebases>,
    pub(super) has_tablebases: bool,
    pub(super) clock: &'a Clock<'a>,
    pub(super) root: Position,
    /// The keys of the positions that would draw the game by standing once more.
    pub(super) seen_twice: Vec<u64>,
    /// Contempt makes a score depend on who searches, so each side files its own under other keys.
    pub(super) key_salt: u64,
    pub(super) multipv: usize,
    pub(super) threads: usize,
    /// `None` when the threads run free, or there is one.
    pub(super) lockstep: Option<Lockstep>,
    pub(super) finished: AtomicBool,
    pub(super) counts: Counts,
}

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

/// One ply of the line being searched.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub(super) key: u64,
    pub(super) played: Move,
    pub(super) killer: Move,
    pub(super) eval: i32,
}

/// What a thread keeps between searches, so that a search allocates nothing.
// Each has cache lines of its own, since its thread writes to it at every node.
#[repr(align(128))]
pub(super) struct ThreadData {
    pub(super) evaluator: AnyEvaluator,
    pub(super) history: Box<HistoryTables>,
    /// The table for shallow nodes. It fits the core's own cache, and waiting for main memory
    /// would cost more than searching such a node again.
    pub(super) near: Table,
    pub(super) lines: Vec<Line>,
    /// For each ply, how far the policy rates each quiet move below the best.
    pub(super) policy_gaps: Vec<BySlot>,
    pub(super) root_moves: Vec<RootMove>,
    /// The deepest iteration finished in the last search.
    pub(super) depth: i32,
    pub(super) deepest_ply: usize,
    /// In lockstep, what the shared table gets when the round ends.
    pub(super) writes: Vec<Record>,
}

impl ThreadData {
    pub(super) fn new(evaluator: AnyEvaluator) -> Result<Self, OutOfMemory> {
        let (near, lines) = (Table::new(NEAR_BYTES)?, vec![Line::new(); MAX_PLY + 2]);
        let (root_moves, writes) = Default::default();
        Ok(Self {
            evaluator,
            history: HistoryTables::new(),
            near,
            lines,
            policy_gaps: vec![[0; _]; MAX_PLY + 2],
            root_moves,
            depth: 0,
            deepest_ply: 0,
            writes,
        })
    }
}

pub(super) struct Searcher<'a, C> {
    pub(super) cpu: C,
    pub(super) shared: &'a Shared<'a>,
    pub(super) params: Params,
    pub(super) data: &'a mut ThreadData,
    /// This thread's number; the caller's is 0.
    pub(super) thread: usize,
    pub(super) frames: [Frame; MAX_PLY + 2],
    pub(super) has_policy: bool,
    pub(super) stopped: bool,
    pub(super) nodes: u64,
    pub(super) pace: Pace,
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
            thread,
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

    #[inline(always)]
    fn draw(&self, ply: usize) -> i32 {
        if ply.is_multiple_of(2) { -self.params.contempt } else { self.params.contempt }
    }

    /// A position counts as drawn when it recurs inside the search, since whoever steered there can
    /// do so again, or when it stands for the third time in the game.
    #[inline(always)]
    fn repeats(&self, position: &Position, ply: usize) -> bool {
        let (key, reach) = (self.frames[ply].key, usize::from(position.quiet()));
        let mut back = 4;
        while back < ply.min(reach + 1) {
            if self.frames[ply - back].key == key {
                return true;
            }
            back += 2;
        }
        reach >= ply && self.shared.seen_twice.contains(&key)
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64, depth: i32) {
        if depth <= self.params.near_depth { &self.data.near } else { self.shared.table }.prefetch(key);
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
        let score = self.data.evaluator.evaluate(position);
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
