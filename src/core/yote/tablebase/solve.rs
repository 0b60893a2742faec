//! Retrograde analysis of one material and its mirror, which steps and passes lead between.
//!
//! Captures and placements are exits into tables that are already solved. One pass over all
//! positions values those. Then, ply by ply, each newly decided position takes its last move back:
//! what leads to a loss is a win, and what leads only to wins is a loss. The rest is drawn.
//!
//! The pass for a distance writes only longer distances and trusts only its own and shorter ones, so
//! the threads need no ordering, and the tables do not depend on how many there are.

use std::collections::TryReserveError;
use std::ops::Range;
use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

#[cfg(feature = "solvers")]
use rayon::prelude::*;

use super::Verdict;
use super::layout::Layout;
use super::material::Material;
use super::table::{Storage, Table, TableSet};
use crate::cpu::with_cpu;
use crate::game::{Game, Seat};
use crate::yote::rules::board::{Direction, neighbours, squares};
use crate::yote::{HouseRules, Move, Position};

/// What a distance counts the plies to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    /// The next capture or placement, which must come within `QuietLimit`.
    Progress,
    /// The end of the game, with no quiet limit.
    End,
}

/// The code of an undecided position whose exits all lose. One with a drawing exit is a draw until
/// it proves a win.
const IN_DANGER: u16 = u16::MAX;
/// The entries that are skipped together once none of them has a distance still to come.
const BLOCK: usize = 128;
/// The blocks that a thread takes at once.
const BLOCKS_PER_TASK: usize = 16;

/// A table being solved.
struct Draft {
    material: Material,
    layout: Layout,
    codes: Vec<AtomicU16>,
    /// For each block, one more than the longest distance written in it.
    reach: Vec<AtomicU16>,
}

fn filled<T>(length: usize, fill: impl FnMut() -> T) -> Result<Vec<T>, TryReserveError> {
    let mut items = Vec::new();
    items.try_reserve_exact(length)?;
    items.resize_with(length, fill);
    Ok(items)
}

impl Draft {
    fn new(material: Material) -> Result<Self, TryReserveError> {
        let layout = Layout::new(material);
        let codes = filled(layout.entries(), AtomicU16::default)?;
        let reach = filled(layout.entries().div_ceil(BLOCK), AtomicU16::default)?;
        Ok(Self { material, layout, codes, reach })
    }

    #[inline(always)]
    fn code(&self, index: usize) -> u16 {
        self.codes[index].load(Relaxed)
    }

    #[inline(always)]
    fn decide(&self, index: usize, verdict: Verdict) {
        self.codes[index].store(verdict.code(), Relaxed);
        let reach = &self.reach[index / BLOCK];
        if let Some(plies) = verdict.plies().filter(|&plies| plies >= reach.load(Relaxed)) {
            reach.fetch_max(plies + 1, Relaxed);
        }
    }

    fn finish(self) -> Result<Table, TryReserveError> {
        let codes = self
            .codes
            .iter()
            .map(|code| code.load(Relaxed))
            .map(|code| if code == IN_DANGER { 0 } else { code });
        let width = if codes.clone().any(|code| code > u8::MAX.into()) { 2 } else { 1 };
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(width * self.codes.len())?;
        for plane in 0..width {
            bytes.extend(codes.clone().map(|code| code.to_le_bytes()[plane]));
        }
        Ok(Table { layout: self.layout, storage: Storage::Owned(bytes) })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Solver {
    pub(super) rules: HouseRules,
    pub(super) goal: Goal,
    /// Whether it works on rayon's threads, in a build that has them.
    pub(super) is_parallel: bool,
}

impl Solver {
    /// Adds those of `materials` that `tables` lacks, in their order. Every exit must lead to an earlier one, or
    /// to one that is there. `progress` is told of entries as they are finished. Once `must_stop` is true, which it
    /// must stay, no more are added.
    pub(super) fn solve(
        self,
        materials: &[Material],
        tables: &mut TableSet,
        must_stop: &(dyn Fn() -> bool + Sync),
        mut progress: impl FnMut(u64),
    ) -> Result<(), TryReserveError> {
        for &material in materials {
            if tables.get(material).is_none() {
                let group =
                    materials.iter().copied().filter(|other| [material, material.mirrored()].contains(other));
                let drafts =
                    self.solve_group(group.map(Draft::new).collect::<Result<_, _>>()?, tables, must_stop);
                if must_stop() {
                    break;
                }
                for draft in drafts {
                    progress(draft.codes.len() as u64);
                    tables.insert(draft.material, draft.finish()?);
                }
            }
        }
        Ok(())
    }

    /// Solves a material and its mirror, or one material whose quiet moves, if any, lead to itself.
    fn solve_group(
        self,
        drafts: Vec<Draft>,
        solved: &TableSet,
        must_stop: &(dyn Fn() -> bool + Sync),
    ) -> Vec<Draft> {
        let for_each_block = |draft: &Draft, reach: u16, work: &(dyn Fn(Range<usize>) + Sync)| {
            self.for_each_block(draft, reach, &|block| {
                if !must_stop() {
                    work(block)
                }
            })
        };
        for draft in &drafts {
            for_each_block(draft, 0, &|block| with_cpu!(_cpu => self.value_exits(draft, block, solved)));
        }
        let mirror = |draft: &Draft| drafts.iter().find(|other| other.material == draft.material.mirrored());
        let limit = if self.goal == Goal::Progress { self.rules.quiet_limit } else { IN_DANGER / 2 - 1 };
        for plies in 0..limit {
            let mut active = false;
            for (later, earlier) in drafts.iter().filter_map(|draft| Some((draft, mirror(draft)?))) {
                let step = Step { solver: self, solved, later, earlier, plies };
                active |= for_each_block(later, plies + 1, &|block| with_cpu!(_cpu => step.spread(block)));
            }
            if !active {
                break;
            }
        }
        drafts
    }

    /// Works on the entries of each block with at least this reach, and says if there was one.
    fn for_each_block(self, draft: &Draft, reach: u16, work: &(dyn Fn(Range<usize>) + Sync)) -> bool {
        let blocks = 0..draft.reach.len();
        let visit = |block: usize| {
            let entries = block * BLOCK..draft.codes.len().min((block + 1) * BLOCK);
            (draft.reach[block].load(Relaxed) >= reach).then(|| work(entries))
        };
        #[cfg(feature = "solvers")]
        if self.is_parallel {
            return blocks.into_par_iter().with_min_len(BLOCKS_PER_TASK).filter_map(visit).count() > 0;
        }
        blocks.filter_map(visit).count() > 0
    }

    #[inline(always)]
    fn position(&self, draft: &Draft, boards: [u32; 2]) -> Position {
        Position::from_parts(self.rules, boards, draft.material.hand, Seat::P1, 0)
    }

    #[inline(always)]
    fn value_exits(&self, draft: &Draft, block: Range<usize>, solved: &TableSet) {
        for index in block {
            let boards = draft.layout.boards(index);
            if draft.layout.weight(boards) == 0 {
                continue;
            }
            let position = self.position(draft, boards);
            let has_quiet_move = position.quiet_destinations().1 != [0; 4] || position.allows(Move::PASS);
            match Verdict::of_ending(&position) {
                Some(verdict) => draft.decide(index, verdict),
                None => match self.best_exit(&position, solved) {
                    Verdict::Loss(_) if has_quiet_move => draft.codes[index].store(IN_DANGER, Relaxed),
                    verdict => draft.decide(index, verdict),
                },
            }
        }
    }

    /// The best that a capture or placement achieves; `Loss(0)` when there is none.
    #[inline(always)]
    fn best_exit(&self, position: &Position, solved: &TableSet) -> Verdict {
        let mut best = Verdict::Loss(0);
        let mut consider = |mv| {
            if best != Verdict::Win(1) {
                let after = solved.verdict(&position.play(mv)).expect("exits are solved first");
                best =
                    best.max(if self.goal == Goal::Progress { after.at(0) } else { after }.one_ply_earlier());
            }
        };
        position.for_each_capture(&mut consider);
        squares(position.quiet_destinations().0).map(Move::place).for_each(consider);
        best
    }
}

/// Takes back one move from the positions of `later` that are decided in exactly `plies`.
struct Step<'a> {
    solver: Solver,
    solved: &'a TableSet,
    later: &'a Draft,
    earlier: &'a Draft,
    plies: u16,
}

impl Step<'_> {
    #[inline(always)]
    fn spread(&self, block: Range<usize>) {
        let (win, loss) = (Verdict::Win(self.plies).code(), Verdict::Loss(self.plies).code());
        for index in block {
            let code = self.later.code(index);
            if code == win || code == loss {
                let [us, them] = self.later.layout.boards(index);
                if neighbours(them) & !(us | them) == 0 {
                    self.take_back(code == loss, [them, us], Move::PASS);
                }
                for to in squares(them) {
                    for from in squares(neighbours(to.bit()) & !(us | them)) {
                        self.take_back(
                            code == loss,
                            [them ^ to.bit() ^ from.bit(), us],
                            Move::step(from, to),
                        );
                    }
                }
            }
        }
    }

    /// Revises the position with these boards, should `mv` be legal there.
    #[inline(always)]
    fn take_back(&self, wins: bool, boards: [u32; 2], mv: Move) {
        let index = self.earlier.layout.index(boards);
        let (code, win) = (self.earlier.code(index), Verdict::Win(self.plies + 1));
        // A win through an exit may still be bettered by a quicker one.
        let may_change = code == IN_DANGER || wins && (code == 0 || code % 2 == 1 && code > win.code());
        let position = self.solver.position(self.earlier, boards);
        if !may_change || position.ending().is_some() || !position.allows(mv) {
            return;
        }
        if wins {
            self.earlier.decide(index, win);
        } else if self.every_step_loses(&position) {
            let exit = if self.solver.goal == Goal::End {
                self.solver.best_exit(&position, self.solved)
            } else {
                Verdict::Loss(0)
            };
            self.earlier.decide(index, exit.max(Verdict::Loss(self.plies + 1)));
        }
    }

    #[inline(always)]
    fn every_step_loses(&self, position: &Position) -> bool {
        let (steps, slowest) = (position.quiet_destinations().1, Verdict::Win(self.plies).code());
        for direction in Direction::ALL {
            for to in squares(steps[direction as usize]) {
                let moved = position.us() ^ to.bit() ^ to.offset(-direction.offset()).bit();
                let code = self.later.code(self.later.layout.index([position.them(), moved]));
                if code.is_multiple_of(2) || code > slowest {
                    return false;
                }
            }
        }
        true
    }
}
