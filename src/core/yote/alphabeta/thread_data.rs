//! What a thread keeps between searches, so that a search allocates nothing.

use arrayvec::ArrayVec;

use super::correction::Corrections;
use super::history::HistoryTables;
use super::quiets::PolicyGaps;
use super::score::MAX_PLY;
use super::table::{Record, Table};
use crate::search::OutOfMemory;
use crate::yote::Move;
use crate::yote::eval::AnyEvaluator;

const NEAR_BYTES: usize = 256 << 10;

pub(super) type Line = ArrayVec<Move, MAX_PLY>;

#[derive(Clone)]
pub(super) struct RootMove {
    /// The move, and the best play known after it.
    pub(super) line: Line,
    /// The latest score that raised alpha, if any has.
    pub(super) score: Option<i32>,
    pub(super) nodes: u64,
    pub(super) is_put_off: bool,
}

impl RootMove {
    pub(super) fn new(mv: Move) -> Self {
        Self { line: [mv].into_iter().collect(), score: None, nodes: 0, is_put_off: false }
    }
}

// Each has cache lines of its own, since its thread writes to it at every node.
#[repr(align(128))]
pub(super) struct ThreadData {
    pub(super) evaluator: AnyEvaluator,
    pub(super) history: Box<HistoryTables>,
    pub(super) corrections: Box<Corrections>,
    /// The table for shallow nodes. It fits the core's own cache, and waiting for main memory
    /// would cost more than searching such a node again.
    pub(super) near: Table,
    pub(super) lines: Vec<Line>,
    /// Those of each ply.
    pub(super) policy_gaps: Vec<PolicyGaps>,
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
            corrections: bytemuck::zeroed_box(),
            near,
            lines,
            policy_gaps: vec![PolicyGaps([0; _]); MAX_PLY + 2],
            root_moves,
            depth: 0,
            deepest_ply: 0,
            writes,
        })
    }
}
