//! One pass over the rows of a slice, whose result is the same for any number of threads.

use std::ops::Range;
use std::sync::Mutex;

use arrayvec::ArrayVec;
use rayon::prelude::*;

use super::full::Full;
use super::lanes::Lanes;
use super::rough::Rough;
use super::row::{BLOCK, Cells, FINE_BITS, Movers, Steps, Task, new_cells};
use super::schedule::{BATCH, Schedule, Step, captures, waiting};
use crate::cpu::with_cpu;
use crate::yut::rules::MAX_PIECES;
use crate::yut::solution::index::{Index, Side};

/// For a block of movers, each one's chance when it hands the sticks to each rival of a batch.
type Ends = [[u16; BLOCK]; BATCH];

/// One thread's memory.
#[derive(Default)]
pub(super) struct Scratch {
    layers: Vec<Box<Cells>>,
    movers: Movers,
    ends: Vec<[u16; BLOCK]>,
    /// The chance of each free mover before its throw by a rough turn and by a full one, with `FINE_BITS`.
    rough: Vec<u32>,
    full: Vec<u32>,
}

/// One rival's share of the solver's arrays.
struct Row<'a, 'store> {
    rival: usize,
    /// Its place in the batch.
    at: usize,
    values: &'a mut [u16],
    corrections: &'a mut [i16],
    kept: &'store mut [Lanes],
}

#[derive(Clone, Copy)]
pub(super) struct Sweep<'a> {
    pub(super) index: &'a Index,
    pub(super) steps: &'a Steps,
    pub(super) rough: &'a Rough,
    /// With this, full turns give the values and the corrections. Without it, corrected rough turns give the values.
    pub(super) full: Option<&'a Full>,
    /// How many pieces the movers have left. Those with fewer are passed through in the course of a turn.
    pub(super) left: usize,
    /// One for each thread of the pool.
    pub(super) scratches: &'a [Mutex<Scratch>],
}

impl Sweep<'_> {
    /// Keeps rows in `store`, counts them to `progress`, and returns the largest change of a value.
    pub(super) fn run(
        self,
        schedule: &Schedule,
        (values, corrections): (&mut [u16], &mut [i16]),
        mut store: &mut [Lanes],
        progress: &mut dyn FnMut(usize),
    ) -> u16 {
        let index = self.index;
        let mut shelves = schedule.shelves.map(|(rows, cells)| {
            let shelf = store.split_off_mut(..rows * cells).unwrap_or_default();
            shelf.chunks_mut(cells.max(1)).collect::<Vec<_>>()
        });
        let mut kept: Vec<&mut [Lanes]> = index.sides.iter().map(|_| Default::default()).collect();
        let mut ends = vec![[[0; BLOCK]; BATCH]; index.with_left(self.left).end.div_ceil(BLOCK)];
        let mut largest = 0;
        for step in &schedule.steps {
            match step {
                Step::Forget(rivals) => {
                    for &rival in rivals {
                        shelves[waiting(index, rival)].push(std::mem::take(&mut kept[rival]));
                    }
                }
                Step::Play(rivals) => {
                    self.read_ends(rivals, values, &mut ends);
                    let shelf = &mut shelves[waiting(index, rivals[0])];
                    let spans = || rivals.iter().map(|&rival| index.rows[rival].span(self.left));
                    let entries = parts(values, spans()).zip(parts(corrections, spans()));
                    let row = |(at, (values, corrections))| Row {
                        rival: rivals[at],
                        at,
                        values,
                        corrections,
                        kept: shelf.pop().unwrap_or_default(),
                    };
                    let mut rows: Vec<Row<'_, '_>> = entries.enumerate().map(row).collect();
                    let changes = rows.par_iter_mut().with_max_len(1).map(|row| self.play(row, &ends, &kept));
                    largest = largest.max(changes.max().unwrap_or(0));
                    rows.into_iter().for_each(|row| kept[row.rival] = row.kept);
                    progress(rivals.len());
                }
            }
        }
        largest
    }

    /// Rivals that differ only in their foremost piece are close in the table, so they are read together.
    fn read_ends(self, rivals: &[usize], values: &[u16], ends: &mut [Ends]) {
        const BLOCKS_A_THREAD: usize = 16;
        let rivals: Vec<Side> = rivals.iter().map(|&rival| self.index.sides[rival]).collect();
        let groups: Vec<&[Side]> = rivals.chunk_by(|a, b| a.ranks[1..] == b.ranks[1..]).collect();
        let rows = self.index.rows[..self.index.with_left(self.left).end].par_chunks(BLOCK);
        ends.par_iter_mut().zip(rows).with_min_len(BLOCKS_A_THREAD).for_each(|(ends, rows)| {
            for (mover, row) in rows.iter().enumerate() {
                let mut ends = ends.iter_mut();
                for group in &groups {
                    let values = &values[row.followers(&group[0])..];
                    for (rival, ends) in group.iter().zip(&mut ends) {
                        ends[mover % BLOCK] = u16::MAX - values[row.foremost(rival)];
                    }
                }
            }
        });
    }

    fn play(self, row: &mut Row<'_, '_>, ends: &[Ends], kept: &[&mut [Lanes]]) -> u16 {
        let Self { index, steps, scratches, .. } = self;
        let scratch = &scratches[rayon::current_thread_index().unwrap_or(0) % scratches.len()];
        let scratch = &mut *scratch.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        let (width, waiting) = (index.with_left(self.left).end, waiting(index, row.rival));
        let (stacks, caught): (ArrayVec<_, MAX_PIECES>, ArrayVec<_, MAX_PIECES>) =
            captures(index, row.rival).unzip();
        with_cpu!(_cpu => scratch.movers.sort(steps, width, &stacks));
        scratch.ends.clear();
        scratch.ends.extend(ends.iter().map(|ends| ends[row.at]));
        let layers = self.full.map_or(1, |full| full.working_layers(waiting));
        scratch.layers.resize_with(layers.max(scratch.layers.len()), new_cells);

        let kept_from = |cell: usize| {
            std::array::from_fn(|stack| caught.get(stack).map_or(&[][..], |&side| &kept[side][cell..]))
        };
        let task = Task {
            steps,
            movers: &scratch.movers,
            waiting,
            width,
            ends: scratch.ends.as_flattened(),
            after_capture: kept_from(0),
        };
        let (kept_rough, kept_full) = row.kept.split_at_mut(width.min(row.kept.len()));
        scratch.rough.resize(row.values.len(), 0);
        self.rough.play(task, &mut scratch.layers[0], kept_rough, &mut scratch.rough);
        // The movers before these belong to slices that are finished.
        let live = index.rows[row.rival].span(self.left - 1).len();
        let (values, corrections, rough) =
            (&mut row.values[live..], &mut row.corrections[live..], &scratch.rough[live..]);
        let change = match self.full {
            None => {
                with_cpu!(_cpu => renew(values, rough.iter().zip(corrections).map(|(&rough, &mut by)| rough as i32 + i32::from(by))))
            }
            Some(full) => {
                scratch.full.resize(scratch.rough.len(), 0);
                full.play(
                    Task { after_capture: kept_from(width), ..task },
                    &mut scratch.layers,
                    kept_full,
                    &mut scratch.full,
                );
                for ((correction, &full), &rough) in
                    corrections.iter_mut().zip(&scratch.full[live..]).zip(rough)
                {
                    *correction = (full as i32 - rough as i32).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
                }
                renew(values, scratch.full[live..].iter().map(|&full| full as i32))
            }
        };
        // A capture that empties the hand leads to a position of the table, whose value is better than a rough one.
        if !kept_rough.is_empty() {
            task.free().zip(&*row.values).for_each(|(mover, &value)| kept_rough[mover].0[0] = value);
        }
        change
    }
}

/// Stores `results`, which have `FINE_BITS`, and returns the largest change.
#[inline(always)]
fn renew(values: &mut [u16], results: impl Iterator<Item = i32>) -> u16 {
    let mut largest = 0;
    for (value, fine) in values.iter_mut().zip(results) {
        let new = ((fine + (1 << (FINE_BITS - 1))) >> FINE_BITS).clamp(0, u16::MAX.into()) as u16;
        largest = largest.max(std::mem::replace(value, new).abs_diff(new));
    }
    largest
}

/// The parts of `whole` at `spans`, which ascend.
pub(super) fn parts<T>(
    mut whole: &mut [T],
    spans: impl Iterator<Item = Range<usize>>,
) -> impl Iterator<Item = &mut [T]> {
    let mut passed = 0;
    spans.map(move |span| {
        let (head, tail) = std::mem::take(&mut whole).split_at_mut(span.end - passed);
        let part = &mut head[span.start - passed..];
        (whole, passed) = (tail, span.end);
        part
    })
}
