//! Maximum-likelihood strengths, in log odds, by Newton's method.

use super::graph::reach;
use super::matrix::{Matrix, dot};
use super::samples::{Few, ordered_pairs};

/// In log odds.
const LONGEST_STEP: f64 = 8.0;

/// All the games among one set of players.
#[derive(Clone, Debug)]
pub(super) struct Table {
    pub(super) players: Few<usize>,
    pub(super) points: Few<f64>,
    pub(super) design_effect: f64,
}

impl Table {
    pub(super) fn games(&self) -> f64 {
        self.points.iter().sum()
    }

    /// The curvature of the log-likelihood, as springs between pairs of players, half in each direction.
    pub(super) fn springs(&self, strengths: &[f64]) -> impl Iterator<Item = (usize, usize, f64)> {
        let (chances, games) = (chances(&self.players, strengths), self.games());
        ordered_pairs(self.players.len())
            .map(move |(a, b)| (self.players[a], self.players[b], games * chances[a] * chances[b] / 2.0))
    }

    pub(super) fn meetings(&self) -> impl Iterator<Item = (usize, usize)> {
        ordered_pairs(self.players.len()).map(|(a, b)| (self.players[a], self.players[b]))
    }
}

/// Each player's chance to win a game among `players`.
pub(super) fn chances(players: &[usize], strengths: &[f64]) -> Few<f64> {
    let best = players.iter().map(|&player| strengths[player]).fold(f64::MIN, f64::max);
    let weights: Few<f64> = players.iter().map(|&player| libm::exp(strengths[player] - best)).collect();
    let total: f64 = weights.iter().sum();
    weights.iter().map(|weight| weight / total).collect()
}

/// Moves `strengths` to their likeliest values. Players with the same entry in `blocks` move together.
///
/// The maximum must be finite: the blocks that meet must all have taken points from each other, if indirectly.
pub(super) fn maximise(tables: &[Table], blocks: &[usize], strengths: &mut Vec<f64>) {
    let meetings = tables.iter().flat_map(Table::meetings).map(|(a, b)| (blocks[a], blocks[b]));
    let pools = reach(blocks.len(), meetings).components();
    for _ in 0..200 {
        let (gradient, mut curvature) = derivatives(tables, blocks, strengths);
        pin(&mut curvature, &pools);
        let step = curvature.factor().solve(&gradient);
        let moved = |scale: f64| -> Vec<f64> {
            strengths.iter().zip(blocks).map(|(strength, &block)| strength + scale * step[block]).collect()
        };
        // Twice the gain that the step promises. Once that is small, a whole step is safe.
        let promise = dot(&gradient, &step);
        let mut scale = 1.0;
        if promise > 1e-3 {
            // Far from the maximum, where anchors can start a player, the curvature all but vanishes.
            scale = (LONGEST_STEP / step.iter().fold(0.0, |longest, part| part.abs().max(longest))).min(1.0);
            let least = 1e-9 * scale;
            let before = log_likelihood(tables, strengths);
            while scale > least && log_likelihood(tables, &moved(scale)) < before + 0.25 * scale * promise {
                scale /= 2.0;
            }
        }
        *strengths = moved(scale);
        if promise < 1e-12 {
            return;
        }
    }
}

/// Only differences matter, so the first member of each pool is held in place to leave one solution.
pub(super) fn pin(curvature: &mut Matrix, pools: &[usize]) {
    for first in (0..pools.len()).filter(|&node| pools[node] == node) {
        curvature[first][first] = 2.0 * curvature[first][first] + 1.0;
    }
}

fn derivatives(tables: &[Table], blocks: &[usize], strengths: &[f64]) -> (Vec<f64>, Matrix) {
    let (mut gradient, mut curvature) = (vec![0.0; blocks.len()], Matrix::zero(blocks.len()));
    for table in tables {
        for (at, chance) in chances(&table.players, strengths).into_iter().enumerate() {
            gradient[blocks[table.players[at]]] += table.points[at] - table.games() * chance;
        }
        for (a, b, weight) in table.springs(strengths).filter(|&(a, b, _)| blocks[a] != blocks[b]) {
            curvature.link(blocks[a], blocks[b], weight);
        }
    }
    (gradient, curvature)
}

fn log_likelihood(tables: &[Table], strengths: &[f64]) -> f64 {
    let of_table = |table: &Table| {
        let chances = chances(&table.players, strengths);
        let logs: Few<f64> = chances.iter().map(|chance| libm::log(chance.max(f64::MIN_POSITIVE))).collect();
        dot(&table.points, &logs)
    };
    tables.iter().map(of_table).sum()
}
