//! Value iteration over whole turns.
//!
//! Pieces that are home never come back, so the slices of positions by pieces left are finished one by one. Most
//! sweeps play a rough turn and add a correction for what it leaves out. Now and then a sweep plays full turns and
//! measures that correction afresh, and a slice is finished when such a sweep changes next to nothing.

mod checkpoint;
mod full;
mod lanes;
mod plan;
mod rough;
mod row;
mod schedule;
mod sweep;

use std::io;
use std::sync::Mutex;

use rayon::prelude::*;

use self::lanes::Lanes;
pub use self::plan::Plan;
use self::rough::Rough;
use self::row::Steps;
use self::sweep::{Scratch, Sweep, parts};
use super::{CERTAIN, file};
use crate::search::pages::Pages;
use crate::yut::eval::team_throws;

// These are the largest changes that a sweep makes to a stored value.
/// The first full sweep follows a rough one that changes no more than this.
const FIRST_GOAL: u16 = 2000;
/// The next follows one that changes this many times less than the full sweep did, or no more than `LAST_GOAL`.
const GAIN: u16 = 24;
const LAST_GOAL: u16 = 2;
/// A full sweep that changes no more than this finishes the slice.
const TOLERANCE: u16 = 4;

/// Where the work stands between two sweeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Stage {
    slice: u16,
    /// Rough sweeps go on until one changes no value by more than this; 0 once a full sweep is due.
    goal: u16,
}

impl Stage {
    fn first_of(slice: u16) -> Self {
        Self { slice, goal: FIRST_GOAL }
    }

    fn after(self, change: u16) -> Self {
        match self.goal {
            0 if change <= TOLERANCE => Self::first_of(self.slice + 1),
            0 => Self { goal: (change / GAIN).max(LAST_GOAL), ..self },
            goal if change <= goal => Self { goal: 0, ..self },
            _ => self,
        }
    }
}

/// What a sweep found.
#[derive(Clone, Copy, Debug)]
pub struct Swept {
    /// How many pieces the two players have left in its slice.
    pub left: [usize; 2],
    /// The most that it changed a chance.
    pub change: f64,
    pub is_full: bool,
    pub finishes_slice: bool,
}

pub struct Solver {
    plan: Plan,
    steps: Steps,
    rough: Rough,
    stage: Stage,
    values: Pages<u16>,
    corrections: Pages<i16>,
    store: Pages<Lanes>,
    scratches: Vec<Mutex<Scratch>>,
}

impl Solver {
    /// Fails when the system refuses the memory.
    pub fn new(plan: Plan) -> io::Result<Self> {
        let mut solver = Self {
            steps: Steps::new(&plan.index),
            rough: Rough::new(plan.index.variant),
            stage: Stage::first_of(0),
            values: Pages::new(plan.index.positions)?,
            corrections: Pages::new(plan.index.positions)?,
            store: Pages::new(plan.store_cells())?,
            scratches: (0..rayon::current_num_threads()).map(|_| Mutex::default()).collect(),
            plan,
        };
        solver.guess();
        Ok(solver)
    }

    /// Starts from the race alone, which saves a few sweeps over starting from even chances.
    fn guess(&mut self) {
        /// What it is worth to have the sticks, in throws, and how far luck reaches for each throw to go.
        const TEMPO: f32 = 0.65;
        const VARIANCE: f32 = 3.0;
        let index = &self.plan.index;
        let sides =
            index.sides[1..].iter().map(|side| (side.stations, team_throws(index.variant, side.team)));
        let sides: Vec<(u32, f32)> = sides.collect();
        let spans = index.rows[1..].iter().map(|row| row.span(index.variant.pieces.into()));
        let rows: Vec<&mut [u16]> = parts(&mut self.values, spans).collect();
        rows.into_par_iter().zip(&sides).for_each(|(values, &(taken, theirs))| {
            let movers = sides.iter().filter(|(stations, _)| stations & taken == 0);
            for (value, (_, ours)) in values.iter_mut().zip(movers) {
                let lead = theirs - ours + TEMPO;
                let edge = lead / (lead * lead + VARIANCE * (ours + theirs)).sqrt();
                *value = ((1.0 + edge) * (CERTAIN / 2.0) as f32) as u16;
            }
        });
    }

    /// Makes one sweep, or none if all is solved. `progress` is told the rows done and the rows in all.
    pub fn sweep(&mut self, mut progress: impl FnMut(usize, usize)) -> Option<Swept> {
        let Self { plan, steps, rough, scratches, stage, .. } = self;
        let (slice, is_full) = (plan.slices.get(usize::from(stage.slice))?, stage.goal == 0);
        let halves =
            || slice.halves.iter().map(|half| (half.movers_left, &half.schedules[usize::from(is_full)]));
        let (rows, mut done) = (halves().map(|(_, schedule)| schedule.rows()).sum(), 0);
        let mut count = |more| {
            done += more;
            progress(done, rows);
        };
        let mut change = 0;
        for (left, schedule) in halves() {
            let sweep = Sweep {
                index: &plan.index,
                steps,
                rough,
                full: is_full.then_some(&plan.full),
                left,
                scratches,
            };
            let table = (&mut *self.values, &mut *self.corrections);
            change = change.max(sweep.run(schedule, table, &mut self.store, &mut count));
        }
        let before = std::mem::replace(stage, stage.after(change));
        let finishes_slice = stage.slice > before.slice;
        Some(Swept { left: slice.left, change: f64::from(change) / CERTAIN, is_full, finishes_slice })
    }

    /// Writes the solution, once `sweep` has no more to do.
    pub fn write(&self, out: &mut dyn io::Write) -> io::Result<()> {
        file::write(&file::SOLUTION, out, self.plan.index.variant, &[&self.values])
    }
}
