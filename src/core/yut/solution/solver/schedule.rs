//! The order in which a sweep takes its rows.
//!
//! A row needs the rows that its captures lead to, and with four pieces those do not all fit in memory. So rivals
//! whose pieces stand close together form a tile, and only what one tile needs is kept; some is worked out again.

use std::collections::BTreeSet;

use super::full::Full;
use super::lanes::Lanes;
use crate::yut::Team;
use crate::yut::rules::MAX_PIECES;
use crate::yut::rules::board::{PLACES, WAITING, is_station};
use crate::yut::solution::index::Index;

/// The most rows that are worked out together, from the table as it stood before them.
pub(super) const BATCH: usize = 32;

pub(super) enum Step {
    /// Rivals in ascending order, with equally many pieces waiting.
    Play(Vec<usize>),
    Forget(Vec<usize>),
}

pub(super) struct Schedule {
    pub(super) steps: Vec<Step>,
    /// For each number of pieces waiting, the most rows that are kept at once, and the cells of each.
    pub(super) shelves: [(usize, usize); MAX_PIECES + 1],
    work: usize,
}

pub(super) fn waiting(index: &Index, side: usize) -> usize {
    index.sides[side].team.count(WAITING)
}

/// The rank of each station that `rival` holds, and the side that a capture there leaves.
pub(super) fn captures(index: &Index, rival: usize) -> impl Iterator<Item = (usize, usize)> {
    let team = index.sides[rival].team;
    team.stacks().filter(|&(place, _)| is_station(place)).map(move |(place, _)| {
        let caught = team.stations().map(|at| if at == place { WAITING } else { at });
        (index.rank(place), index.number(Team::sorted(caught)))
    })
}

impl Schedule {
    /// The quickest schedule for the rivals with `left` pieces left that keeps at most `bytes`, or else the smallest.
    /// A row keeps a layer of `movers` cells for the rough turn, and then those of the `full` one if that is played.
    pub(super) fn new(index: &Index, full: Option<&Full>, left: usize, movers: usize, bytes: u64) -> Self {
        let tiled = |widths| Self::tiled(index, full, left, movers, widths);
        let whole = tiled([PLACES as u8; 2]);
        if whole.bytes() <= bytes {
            return whole;
        }
        let widths =
            [15, 14, 10, 8, 7, 6, 5, 4, 3, 2].into_iter().flat_map(|width| [[width, width], [width, 1]]);
        widths.map(tiled).min_by_key(|schedule| (schedule.bytes().max(bytes), schedule.work)).unwrap_or(whole)
    }

    /// In a tile, the hindmost piece ranges over `last_width` ranks and each other over `width`.
    fn tiled(
        index: &Index,
        full: Option<&Full>,
        left: usize,
        movers: usize,
        [width, last_width]: [u8; 2],
    ) -> Self {
        let tile = |&rival: &usize| -> [u8; MAX_PIECES] {
            let ranks = index.sides[rival].ranks;
            std::array::from_fn(|piece| ranks[piece] / if piece + 1 == left { last_width } else { width })
        };
        let mut rivals: Vec<usize> =
            index.with_left(left).filter(|&rival| waiting(index, rival) == 0).collect();
        rivals.sort_by_key(tile);
        let layers = |waiting| 1 + full.map_or(0, |full| full.kept_layers(waiting));
        let cells = |waiting| if (1..=left).contains(&waiting) { layers(waiting) * movers } else { 0 };
        let shelves = std::array::from_fn(|waiting| (0, cells(waiting)));
        let mut schedule = Self { steps: Vec::new(), shelves, work: 0 };
        let mut kept: [BTreeSet<usize>; MAX_PIECES + 1] = Default::default();
        for rivals in rivals.chunk_by(|a, b| tile(a) == tile(b)) {
            let mut needed: [BTreeSet<usize>; MAX_PIECES + 1] = Default::default();
            needed[0].extend(rivals);
            for level in 0..left {
                for (_, caught) in needed[level].clone().into_iter().flat_map(|rival| captures(index, rival))
                {
                    needed[waiting(index, caught)].insert(caught);
                }
            }
            let unneeded = (1..=left).flat_map(|level| kept[level].difference(&needed[level]));
            schedule.steps.push(Step::Forget(unneeded.copied().collect()));
            for level in (0..=left).rev() {
                let missing: Vec<usize> = needed[level].difference(&kept[level]).copied().collect();
                schedule.steps.extend(missing.chunks(BATCH).map(|batch| Step::Play(batch.to_vec())));
                schedule.work += missing.len() * full.map_or(1, |full| full.working_layers(level));
                schedule.shelves[level].0 = schedule.shelves[level].0.max(needed[level].len());
            }
            kept = needed;
        }
        schedule
    }

    pub(super) fn cells(&self) -> usize {
        self.shelves.iter().map(|(rows, cells)| rows * cells).sum()
    }

    fn bytes(&self) -> u64 {
        self.cells() as u64 * size_of::<Lanes>() as u64
    }

    /// How many rows are worked out.
    pub(super) fn rows(&self) -> usize {
        self.steps.iter().map(|step| if let Step::Play(batch) = step { batch.len() } else { 0 }).sum()
    }
}
