//! A turn played with every hand.
//!
//! A hand is a run, its `yut` and `mo`, and the rest. Each run has a lane and each rest a layer of cells. The
//! one cut is that a `yut` or `mo` which would make the run too long is used before the throw that it earns.

use super::lanes::{LANES, Lanes, Shuffle};
use super::row::{Cells, FINE_BITS, Task};
use crate::cpu::{Cpu, with_cpu};
use crate::yut::{Hand, TOTAL_WEIGHT, Throw, Variant};

const REPEATING: [Throw; 2] = [Throw::Yut, Throw::Mo];
/// How many `yut` and `mo` each lane holds: any four, or five `yut`.
#[rustfmt::skip]
const RUNS: [[i8; 2]; LANES] = [
    [0, 0], [1, 0], [0, 1], [2, 0], [1, 1], [0, 2], [3, 0], [2, 1],
    [1, 2], [0, 3], [4, 0], [3, 1], [2, 2], [1, 3], [0, 4], [5, 0],
];
const LONGEST_RUN: usize = 5;

pub(super) struct Full {
    variant: Variant,
    /// The results that end the throwing.
    ending: Vec<Throw>,
    /// Every hand of those that can come up, the shorter first.
    rests: Vec<Hand>,
    /// For `yut` and `mo`: from the run with one fewer, from that with one more, and in place where there is none.
    using: [Shuffle; 2],
    adding: [Shuffle; 2],
    overflowing: [Shuffle; 2],
}

impl Full {
    pub(super) fn new(variant: Variant) -> Self {
        let ending: Vec<Throw> = variant.throws().iter().copied().filter(|throw| !throw.repeats()).collect();
        let (mut rests, mut next) = (vec![Hand::default()], 0);
        while rests[next].len() <= variant.pieces.into() {
            for &throw in &ending {
                let longer = rests[next].with(throw);
                if !rests.contains(&longer) {
                    rests.push(longer);
                }
            }
            next += 1;
        }
        let changed = |lane: usize, kind: usize, by: i8| {
            let mut run = RUNS[lane];
            run[kind] += by;
            RUNS.iter().position(|&other| other == run)
        };
        Self {
            variant,
            ending,
            rests,
            using: [0, 1].map(|kind| Shuffle::new(|lane| changed(lane, kind, -1))),
            adding: [0, 1].map(|kind| Shuffle::new(|lane| changed(lane, kind, 1))),
            overflowing: [0, 1]
                .map(|kind| Shuffle::new(|lane| changed(lane, kind, 1).is_none().then_some(lane))),
        }
    }

    /// How many rests can be held with a throw due, and how many with a move due. A rest grows beyond one
    /// result only by a capture with `yut` or `mo`, and each of those leaves another piece waiting.
    fn layers(&self, waiting: usize) -> (usize, usize) {
        let captures = if self.variant.double_throw() { waiting as u32 } else { 0 };
        let up_to = |length: u32| self.rests.partition_point(|rest| rest.len() <= length);
        (up_to(captures), up_to(captures + 1))
    }

    fn layer_of(&self, rest: Hand) -> usize {
        self.rests.iter().take_while(|&&other| other != rest).count()
    }

    /// How many layers are kept of a row whose rival has `waiting` pieces waiting.
    pub(super) fn kept_layers(&self, waiting: usize) -> usize {
        if self.variant.double_throw() { self.layers(waiting).0 } else { self.working_layers(waiting) }
    }

    /// How many layers it takes to work such a row out.
    pub(super) fn working_layers(&self, waiting: usize) -> usize {
        let (throwing, moving) = self.layers(waiting);
        throwing + moving
    }

    /// Gives each free mover's chance before its throw, and fills what layers `kept` has.
    pub(super) fn play(
        &self,
        task: Task<'_>,
        layers: &mut [Box<Cells>],
        kept: &mut [Lanes],
        results: &mut [u32],
    ) {
        let (throwing, moving) = self.layers(task.waiting);
        let (before_throw, before_move) = layers.split_at_mut(throwing);
        // Without `DoubleThrow`, a capture with `yut` or `mo` leads to the layers that have a move due.
        let after_long_capture = if self.variant.double_throw() { 0 } else { throwing };
        for layer in 0..moving {
            let (shorter, cells) = before_move.split_at_mut(layer);
            with_cpu!(cpu => {
                task.copy_captures(after_long_capture + layer, &mut cells[0]);
                self.choose_moves(cpu, task, shorter, &mut cells[0]);
            });
            if layer == 0 && !self.variant.double_throw() {
                task.copy_captures(0, &mut cells[0]);
            }
        }
        for (layer, cells) in before_throw.iter_mut().enumerate().rev() {
            with_cpu!(cpu => {
                task.copy_captures(layer, cells);
                self.average_throws(cpu, task, layer, before_move, cells, results);
            });
        }
        for (kept, cells) in kept.chunks_mut(task.width).zip(layers) {
            kept.copy_from_slice(&cells[..task.width]);
        }
    }

    /// Fills the layer with a move due that comes after `shorter`.
    #[inline(always)]
    fn choose_moves(&self, cpu: impl Cpu, task: Task<'_>, shorter: &[Box<Cells>], cells: &mut Cells) {
        let rest = self.rests[shorter.len()];
        let uses: Vec<(Throw, &Cells)> =
            rest.kinds().map(|throw| (throw, &*shorter[self.layer_of(rest.without(throw))])).collect();
        for mover in task.free() {
            let moves = task.steps.of(mover);
            let mut best = if uses.is_empty() { task.end(cpu, mover) } else { Lanes::LOST };
            for &(throw, after) in &uses {
                if throw != Throw::BackDo || !moves.cannot_go_back(mover) {
                    best = best.max(cpu, moves.best(cpu, after, throw));
                } else if uses.len() == 1 {
                    // With no run either, nothing can be used and the turn passes.
                    best = task.end(cpu, mover);
                }
            }
            for (throw, using) in REPEATING.into_iter().zip(&self.using) {
                best = best.max(cpu, moves.best(cpu, cells, throw).shuffled(cpu, using));
            }
            cells[mover] = best;
        }
    }

    /// Fills a layer with a throw due, and `results` with its first lane.
    #[inline(always)]
    fn average_throws(
        &self,
        cpu: impl Cpu,
        task: Task<'_>,
        layer: usize,
        before_move: &[Box<Cells>],
        cells: &mut Cells,
        results: &mut [u32],
    ) {
        let outcome = |&throw: &Throw| {
            let weight = self.variant.weight(throw);
            (weight, Lanes::odds(weight), &*before_move[self.layer_of(self.rests[layer].with(throw))])
        };
        let outcomes: Vec<(u32, Lanes, &Cells)> = self.ending.iter().map(outcome).collect();
        let weights = REPEATING.map(|throw| self.variant.weight(throw));
        let odds = weights.map(Lanes::odds);
        for (mover, result) in task.free().zip(results) {
            let (moves, mut last, mut total) = (task.steps.of(mover), Lanes::LOST, 0);
            for &(weight, odds, after) in &outcomes {
                last = last.plus(cpu, after[mover].scaled(cpu, odds));
                total += weight * u32::from(after[mover].first_four(cpu)[0]);
            }
            for kind in 0..2 {
                let used_at_once = moves.best(cpu, cells, REPEATING[kind]);
                last = last
                    .plus(cpu, used_at_once.shuffled(cpu, &self.overflowing[kind]).scaled(cpu, odds[kind]));
            }
            // Each round settles the runs that are one shorter. The empty one is summed apart, with more bits.
            let mut chances = last;
            for _ in 1..LONGEST_RUN {
                let yut = chances.shuffled(cpu, &self.adding[0]).scaled(cpu, odds[0]);
                let mo = chances.shuffled(cpu, &self.adding[1]).scaled(cpu, odds[1]);
                chances = last.plus(cpu, yut).plus(cpu, mo);
            }
            let [_, yut, mo, _] = chances.first_four(cpu).map(u32::from);
            total += weights[0] * yut + weights[1] * mo;
            *result = ((total << FINE_BITS) + TOTAL_WEIGHT / 2) / TOTAL_WEIGHT;
            cells[mover] = chances.with_first(cpu, ((total + TOTAL_WEIGHT / 2) / TOTAL_WEIGHT) as u16);
        }
    }
}
