//! What both ways to play out a turn have in common. They work on a row: one rival against every mover.
//!
//! A mover that shares a station with the rival is no position. Its cell holds the value after the capture
//! instead, copied from the row of the rival that the capture leaves, so that no move needs a test.

use super::lanes::Lanes;
use crate::cpu::Cpu;
use crate::yut::rules::MAX_PIECES;
use crate::yut::rules::board::{Departure, HOME, PLACES, WAITING, is_fork};
use crate::yut::solution::index::{Index, Side};
use crate::yut::{Team, Throw};

/// A row's results have this many bits more than a stored value.
pub(super) const FINE_BITS: u32 = 2;

/// A cell for every side, and so many that no number is out of bounds.
pub(super) type Cells = [Lanes; 1 << u16::BITS];

/// The sides that one result leads to, with repeats to fill the array.
type Ways = [u16; MAX_PIECES];

/// How many sides share a word of a set, and a block of `Task::ends`.
pub(super) const BLOCK: usize = u64::BITS as usize;

/// Where each result takes one side.
#[derive(Clone, Copy)]
pub(super) struct Moves<'a> {
    usual: &'a [Ways; Throw::COUNT],
    long: Option<&'a [Ways; Throw::COUNT]>,
}

impl Moves<'_> {
    /// The best, lane by lane, of the cells that `throw` can lead to.
    #[inline(always)]
    pub(super) fn best(self, cpu: impl Cpu, cells: &Cells, throw: Throw) -> Lanes {
        let best = best_of(cpu, cells, &self.usual[throw as usize]);
        match self.long {
            Some(long) => best.max(cpu, best_of(cpu, cells, &long[throw as usize])),
            None => best,
        }
    }

    /// The same for each of the first results.
    #[inline(always)]
    pub(super) fn each_best<const THROWS: usize>(self, cpu: impl Cpu, cells: &Cells) -> [Lanes; THROWS] {
        let mut each = [Lanes::LOST; THROWS];
        for (best, ways) in each.iter_mut().zip(self.usual) {
            *best = best_of(cpu, cells, ways);
        }
        if let Some(long) = self.long {
            for (best, ways) in each.iter_mut().zip(long) {
                *best = best.max(cpu, best_of(cpu, cells, ways));
            }
        }
        each
    }

    /// Whether `mover`, whose moves these are, has no piece on the board.
    #[inline(always)]
    pub(super) fn cannot_go_back(self, mover: usize) -> bool {
        usize::from(self.usual[Throw::BackDo as usize][0]) == mover
    }
}

/// What every row needs to know of the movers.
pub(super) struct Steps {
    usual: Vec<[Ways; Throw::COUNT]>,
    /// The moves that decline a shortcut; empty when the rules have none.
    long: Vec<[Ways; Throw::COUNT]>,
    /// For each rank, the set of sides that hold its station.
    holders: [Vec<u64>; PLACES],
}

impl Steps {
    pub(super) fn new(index: &Index) -> Self {
        let table = |long: bool| {
            index.sides.iter().map(|side| Throw::ALL.map(|throw| ways(index, side, throw, long))).collect()
        };
        let long = if index.variant.optional_shortcuts() { table(true) } else { Vec::new() };
        let holders = std::array::from_fn(|rank| {
            let add = |set: u64, side: &Side| set << 1 | u64::from(side.stations >> rank & 1);
            index.sides.chunks(BLOCK).map(|sides| sides.iter().rev().fold(0, add)).collect()
        });
        Self { usual: table(false), long, holders }
    }

    #[inline(always)]
    pub(super) fn of(&self, mover: usize) -> Moves<'_> {
        Moves { usual: &self.usual[mover], long: self.long.get(mover) }
    }
}

#[inline(always)]
fn best_of(cpu: impl Cpu, cells: &Cells, ways: &Ways) -> Lanes {
    let cell = |way: usize| cells[usize::from(ways[way])];
    cell(0).max(cpu, cell(1)).max(cpu, cell(2).max(cpu, cell(3)))
}

/// A side that cannot use `throw` stays as it is.
fn ways(index: &Index, side: &Side, throw: Throw, long: bool) -> Ways {
    let (pieces, back) = (side.team.stations(), throw == Throw::BackDo);
    let movable = side.team.stacks().filter(|&(from, _)| from != HOME && !(back && from == WAITING));
    let mut ends = movable.map(|(from, _)| {
        let to =
            Departure::new(from, long && !back && is_fork(from)).destination(throw, index.variant.finish);
        let moves = |piece: usize| pieces[piece] == from && (from != WAITING || piece == 0);
        index.number(Team::sorted(std::array::from_fn(|piece| if moves(piece) { to } else { pieces[piece] })))
    });
    let first = ends.next().unwrap_or_else(|| index.number(side.team));
    std::array::from_fn(|way| if way == 0 { first } else { ends.next().unwrap_or(first) } as u16)
}

/// The movers of a row that have not won, in ascending order.
#[derive(Default)]
pub(super) struct Movers {
    /// Those that share no station with the rival.
    pub(super) free: Vec<u16>,
    /// For each of the rival's stacks, those that share only its station, and so have just captured it.
    capturing: [Vec<u16>; MAX_PIECES],
}

impl Movers {
    /// Sorts the sides below `movers`, given the ranks of the rival's stacks.
    #[inline(always)]
    pub(super) fn sort(&mut self, steps: &Steps, movers: usize, stacks: &[usize]) {
        self.free.clear();
        self.capturing.iter_mut().for_each(Vec::clear);
        for block in 0..movers.div_ceil(BLOCK) {
            let list = |list: &mut Vec<u16>, mut set: u64| {
                list.extend((0..set.count_ones()).map(|_| {
                    let mover = block * BLOCK + set.trailing_zeros() as usize;
                    set &= set - 1;
                    mover as u16
                }));
            };
            let live = u64::MAX >> BLOCK.saturating_sub(movers - block * BLOCK) & !u64::from(block == 0);
            let holders = || stacks.iter().map(|&rank| steps.holders[rank][block]);
            let (once, twice) = holders().fold((0, 0), |(once, twice), set| (once | set, twice | once & set));
            list(&mut self.free, live & !once);
            self.capturing
                .iter_mut()
                .zip(holders())
                .for_each(|(movers, set)| list(movers, live & set & !twice));
        }
    }
}

/// One row to work out.
#[derive(Clone, Copy)]
pub(super) struct Task<'a> {
    pub(super) steps: &'a Steps,
    pub(super) movers: &'a Movers,
    /// How many of the rival's pieces are waiting.
    pub(super) waiting: usize,
    /// The cells in a layer that is kept: one more than the highest mover.
    pub(super) width: usize,
    /// Each mover's chance once its turn is over.
    pub(super) ends: &'a [u16],
    /// For each of the rival's stacks, the layers that were kept of the row that its capture leads to.
    pub(super) after_capture: [&'a [Lanes]; MAX_PIECES],
}

impl Task<'_> {
    #[inline(always)]
    pub(super) fn free(&self) -> impl Iterator<Item = usize> {
        self.movers.free.iter().map(|&mover| usize::from(mover))
    }

    /// Fills the cells of the movers that have just captured, from one layer of the rows that were kept.
    #[inline(always)]
    pub(super) fn copy_captures(&self, layer: usize, cells: &mut Cells) {
        for (movers, kept) in self.movers.capturing.iter().zip(self.after_capture) {
            for mover in movers.iter().map(|&mover| usize::from(mover)) {
                cells[mover] = kept[layer * self.width + mover];
            }
        }
    }

    /// The cell of `mover` as far as it is known before any move: only the empty hand.
    #[inline(always)]
    pub(super) fn end(&self, cpu: impl Cpu, mover: usize) -> Lanes {
        Lanes::LOST.with_first(cpu, self.ends[mover])
    }
}

/// A layer to work in.
pub(super) fn new_cells() -> Box<Cells> {
    let mut cells: Box<Cells> = bytemuck::zeroed_box();
    cells[0] = Lanes::WON;
    cells
}
