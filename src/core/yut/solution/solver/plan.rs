//! The slices of a game and their schedules, which are known before any memory is taken.

use super::full::Full;
use super::lanes::Lanes;
use super::row::Cells;
use super::schedule::Schedule;
use crate::yut::Variant;
use crate::yut::solution::index::Index;

/// The memory for rows that are needed again. It shapes the order of the work, and so the file.
const STORE_BYTES: u64 = 3_900_000_000;

/// The positions in which the players have so many pieces `left`, whoever is to throw.
pub(super) struct Slice {
    pub(super) left: [usize; 2],
    pub(super) halves: Vec<Half>,
}

/// Those of them in which one of the two is to throw.
pub(super) struct Half {
    pub(super) movers_left: usize,
    /// For rough sweeps and for full ones.
    pub(super) schedules: [Schedule; 2],
}

pub struct Plan {
    pub(super) index: Index,
    pub(super) full: Full,
    /// Each comes after those that its moves lead to.
    pub(super) slices: Vec<Slice>,
}

impl Plan {
    /// `variant` is for two players, without `Retrace`.
    pub fn new(variant: Variant) -> Self {
        Self::within(variant, STORE_BYTES)
    }

    pub(in crate::yut::solution) fn within(variant: Variant, store_bytes: u64) -> Self {
        let (index, full) = (Index::new(variant), Full::new(variant));
        let half = |rivals_left: usize, movers_left: usize| {
            let movers = index.with_left(movers_left).end;
            let schedule = |full| Schedule::new(&index, full, rivals_left, movers, store_bytes);
            Half { movers_left, schedules: [None, Some(&full)].map(schedule) }
        };
        let slice = |[more, fewer]: [usize; 2]| {
            let other = (more > fewer).then(|| half(more, fewer));
            Slice { left: [more, fewer], halves: [half(fewer, more)].into_iter().chain(other).collect() }
        };
        let pairs = (1..=variant.pieces.into()).flat_map(|more| (1..=more).map(move |fewer| [more, fewer]));
        let slices = pairs.map(slice).collect();
        Self { index, full, slices }
    }

    pub fn positions(&self) -> u64 {
        self.index.positions as u64
    }

    pub(super) fn store_cells(&self) -> usize {
        let schedules = self.slices.iter().flat_map(|slice| &slice.halves).flat_map(|half| &half.schedules);
        schedules.map(Schedule::cells).max().unwrap_or(0)
    }

    /// About the most memory that solving takes, in bytes.
    pub fn memory(&self, threads: usize) -> u64 {
        // Only one rival has every piece waiting, so only one thread needs the layers for it.
        let layers = |waiting: u8| self.full.working_layers(waiting.into());
        let pieces = self.index.variant.pieces;
        let scratches =
            (layers(pieces) + (threads - 1) * layers(pieces - 1)) as u64 * size_of::<Cells>() as u64;
        2 * self.file_bytes() + self.store_cells() as u64 * size_of::<Lanes>() as u64 + scratches
    }

    /// About the most room that it takes on disk: a checkpoint is twice the file, and is there while the next is written.
    pub fn disk(&self) -> u64 {
        4 * self.file_bytes()
    }

    fn file_bytes(&self) -> u64 {
        self.positions() * size_of::<u16>() as u64
    }
}
