//! A rating list: the fit, the prior where the fit is not finite, and the intervals.
//!
//! A *pool* is a set of players that games connect. A *tier* is a set within which each has taken points
//! from each other, if only indirectly. The plain fit is finite within a tier and infinite between tiers.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::fit::{Table, chances, maximise, pin};
use super::graph::{Reach, reach};
use super::matrix::{Factor, Matrix, dot};
use super::samples::{Few, Samples, ordered_pairs};
use super::scale::{ELO_PER_LOGIT, UNKNOWN_ERROR, Z95, variance_floor};

/// One player's place on a rating list.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rating {
    /// On the standard scale, where 400 points are odds of ten to one.
    pub elo: f64,
    /// The half-width of the 95% interval for the gap to the anchor, or else to the mean of the players not
    /// marked `prior`; 1000 for a player with no games.
    pub error95: f64,
    /// Whether the plain fit puts this player infinitely far from the main body, so that a prior was used.
    pub prior: bool,
    /// Whether the games set no upper limit to that gap, so that `error95` holds for the lower side alone.
    pub unbounded_above: bool,
    /// Whether they set no lower limit to it.
    pub unbounded_below: bool,
    /// Ratings compare only within a pool, a set of players that games connect. Pools count from 0: the
    /// anchor's first, then by falling size.
    pub pool: usize,
}

impl Samples {
    /// Each player's rating from one maximum-likelihood fit, with mean 0 or with `anchor` at 0.
    ///
    /// A player's chance to win is proportional to 10^(rating / 400), and a draw shares the point: the
    /// Bradley–Terry model for two players, and the winner-only Plackett–Luce model for more.
    pub fn ratings(&self, anchor: Option<usize>) -> Vec<Rating> {
        self.anchored_ratings(anchor.map(|anchor| (anchor, 0.0)).as_slice())
    }

    /// Like `ratings`, with any number of distinct players held at given ratings.
    #[doc(hidden)]
    pub fn anchored_ratings(&self, anchors: &[(usize, f64)]) -> Vec<Rating> {
        rate(self, anchors)
    }
}

/// `anchors` are players and the ratings at which they are held.
fn rate(samples: &Samples, anchors: &[(usize, f64)]) -> Vec<Rating> {
    let fit = Fit::new(samples, anchors);
    let spread = Spread::new(samples, &fit);
    let unknown = Rating {
        elo: 0.0,
        error95: UNKNOWN_ERROR,
        prior: false,
        unbounded_above: false,
        unbounded_below: false,
        pool: 0,
    };
    let mut ratings = vec![unknown; samples.players()];
    let anchor_in = |members: &[usize]| anchors.first().filter(|(anchor, _)| members.contains(anchor));
    let mut pools = classes(&fit.pools, 0..samples.players());
    pools.sort_by_key(|members| (anchor_in(members).is_none(), Reverse(members.len())));
    for (pool, members) in pools.iter().enumerate() {
        let anchor = anchor_in(members).map(|&(anchor, _)| vec![anchor]);
        let zero = anchor.as_ref().unwrap_or(members);
        let origin = zero.iter().map(|&player| fit.strengths[player]).sum::<f64>() / zero.len() as f64;
        let base = anchor_in(members).map_or(0.0, |&(_, elo)| elo);
        let body = main_body(&fit.tiers, members, &spread.groups);
        let reference = anchor.as_ref().or(body.as_ref()).unwrap_or(members);
        for &player in members {
            let rating = &mut ratings[player];
            rating.pool = pool;
            rating.elo = base + ELO_PER_LOGIT * (fit.strengths[player] - origin);
            if members.len() > 1 {
                rating.error95 = ELO_PER_LOGIT * Z95 * spread.variance(player, reference).sqrt();
                rating.prior = !body.as_ref().is_some_and(|body| body.contains(&player));
                rating.unbounded_above = !reference.iter().all(|&other| fit.scored.leads(other, player));
                rating.unbounded_below = !reference.iter().all(|&other| fit.scored.leads(player, other));
            }
        }
    }
    ratings
}

/// `players` split by their labels.
fn classes(labels: &[usize], players: impl Iterator<Item = usize>) -> Vec<Vec<usize>> {
    let mut classes = BTreeMap::<usize, Vec<usize>>::new();
    players.for_each(|player| classes.entry(labels[player]).or_default().push(player));
    classes.into_values().collect()
}

/// The largest tier of a pool, unless every player stands alone.
fn main_body(tiers: &[usize], pool: &[usize], groups: &[f64]) -> Option<Vec<usize>> {
    let size =
        |tier: &Vec<usize>| (tier.len(), tier.iter().map(|&player| groups[player] as u64).sum::<u64>());
    classes(tiers, pool.iter().copied()).into_iter().filter(|tier| tier.len() > 1).max_by_key(size)
}

struct Fit {
    tables: Vec<Table>,
    pools: Vec<usize>,
    tiers: Vec<usize>,
    /// Who took points from whom, if only indirectly. That alone bounds a gap from below.
    scored: Reach,
    /// Each player itself, except that all the anchors go by the lowest of them, since they move as one.
    blocks: Vec<usize>,
    strengths: Vec<f64>,
}

impl Fit {
    /// Fits each tier by itself and then shifts whole tiers, so that the prior bends no finite gap.
    fn new(samples: &Samples, anchors: &[(usize, f64)]) -> Self {
        let (players, tables) = (samples.players(), tables(samples));
        let (mut blocks, mut strengths) = (Vec::from_iter(0..players), vec![0.0; players]);
        let lowest = anchors.iter().map(|&(anchor, _)| anchor).min().unwrap_or(0);
        let middle = anchors.iter().map(|&(_, elo)| elo).sum::<f64>() / anchors.len() as f64;
        for &(anchor, elo) in anchors {
            (blocks[anchor], strengths[anchor]) = (lowest, (elo - middle) / ELO_PER_LOGIT);
        }
        // The gaps between anchors are known, so they are in one tier even if they never met.
        let ties = || anchors.iter().flat_map(|&(anchor, _)| [(anchor, lowest), (lowest, anchor)]);
        let pools = reach(players, tables.iter().flat_map(Table::meetings).chain(ties())).components();
        let scored = reach(players, tables.iter().flat_map(points_taken).chain(ties()));
        let tiers = scored.components();
        let inner: Vec<Table> = tables.iter().map(|table| within_tier(table, &tiers)).collect();
        maximise(&inner, &blocks, &mut strengths);
        if tiers != pools {
            maximise(&between_tiers(&tables, &tiers), &tiers, &mut strengths);
        }
        Self { tables, pools, tiers, scored, blocks, strengths }
    }
}

fn tables(samples: &Samples) -> Vec<Table> {
    let mut tables = Vec::<Table>::new();
    for sample in samples.iter() {
        let points = sample.points.iter().map(|points| points * sample.groups);
        match tables.last_mut().filter(|table| table.players == sample.players) {
            Some(table) => table.points.iter_mut().zip(points).for_each(|(total, more)| *total += more),
            None => tables.push(Table {
                points: points.collect(),
                players: sample.players,
                design_effect: sample.design_effect,
            }),
        }
    }
    tables
}

/// Who took points in whose presence.
fn points_taken(table: &Table) -> impl Iterator<Item = (usize, usize)> {
    ordered_pairs(table.players.len())
        .filter(|&(a, _)| table.points[a] > 0.0)
        .map(|(a, b)| (table.players[a], table.players[b]))
}

/// The place at `table` of a player who scored. All who did are in one tier.
fn scorer(table: &Table) -> usize {
    table.points.iter().position(|&points| points > 0.0).unwrap_or(0)
}

/// `table` without the players of lower tiers, whose chance is nil in the plain fit.
fn within_tier(table: &Table, tiers: &[usize]) -> Table {
    let top = tiers[table.players[scorer(table)]];
    let kept = || (0..table.players.len()).filter(|&at| tiers[table.players[at]] == top);
    Table {
        players: kept().map(|at| table.players[at]).collect(),
        points: kept().map(|at| table.points[at]).collect(),
        design_effect: table.design_effect,
    }
}

/// The tables that mix tiers, with one drawn game added for each two tiers, spread over their meetings.
/// The draw is repeated as the games are, so that repeats do not outweigh it.
fn between_tiers(tables: &[Table], tiers: &[usize]) -> Vec<Table> {
    let shut_out = |table: &Table| -> Few<(usize, (usize, usize))> {
        let top = tiers[table.players[scorer(table)]];
        let places = table.players.iter().enumerate();
        places
            .filter(|&(_, &player)| tiers[player] != top)
            .map(|(at, &player)| (at, (top, tiers[player])))
            .collect()
    };
    let mut games = BTreeMap::<_, f64>::new();
    for table in tables {
        shut_out(table).iter().for_each(|&(_, pair)| *games.entry(pair).or_default() += table.games());
    }
    let with_draws = |table: &Table| {
        let mut softened = table.clone();
        for (at, pair) in shut_out(table) {
            let half = 0.5 * table.design_effect * table.games() / games[&pair];
            softened.points[at] += half;
            softened.points[scorer(table)] += half;
        }
        softened
    };
    tables.iter().filter(|table| !shut_out(table).is_empty()).map(with_draws).collect()
}

/// The sandwich estimate of the fit's covariance, which takes the scatter of whole groups from the data.
struct Spread {
    curvature: Factor,
    scatter: Matrix,
    /// Each player's row in both.
    blocks: Vec<usize>,
    /// How many groups each player was in, and the sum of their design effects.
    groups: Vec<f64>,
    effects: Vec<f64>,
    /// Makes up for the scatter that fitting has absorbed.
    inflation: f64,
}

impl Spread {
    fn new(samples: &Samples, fit: &Fit) -> Self {
        let (players, blocks) = (samples.players(), fit.blocks.clone());
        let (mut curvature, mut scatter) = (Matrix::zero(players), Matrix::zero(players));
        for table in &fit.tables {
            let springs = table.springs(&fit.strengths).map(|(a, b, weight)| (blocks[a], blocks[b], weight));
            for (a, b, weight) in springs.filter(|(a, b, _)| a != b) {
                curvature.link(a, b, weight);
                // One-sided results show no scatter, so between tiers the model's own is used.
                if fit.tiers[a] != fit.tiers[b] {
                    scatter.link(a, b, weight * table.design_effect);
                }
            }
        }
        // The empty row of an anchor that goes by another is a pool of its own.
        let pool = |player: usize| if blocks[player] == player { fit.pools[player] } else { player };
        pin(&mut curvature, &Vec::from_iter((0..players).map(pool)));
        let (mut groups, mut effects, mut total) = (vec![0.0; players], vec![0.0; players], 0.0);
        for sample in samples.iter() {
            let (games, chances) =
                (sample.points.iter().sum::<f64>(), chances(&sample.players, &fit.strengths));
            let surprise = |at: usize| sample.points[at] - games * chances[at];
            let weight = sample.groups * sample.design_effect;
            for (a, &row) in sample.players.iter().enumerate() {
                groups[row] += sample.groups;
                effects[row] += weight;
                for (b, &column) in sample.players.iter().enumerate() {
                    scatter[blocks[row]][blocks[column]] += weight * surprise(a) * surprise(b);
                }
            }
            total += sample.groups / sample.design_effect * (sample.players.len() - 1) as f64;
        }
        let fitted = (0..players).filter(|&player| pool(player) != player).count() as f64;
        let inflation = total / (total - fitted).max(1.0);
        Self { curvature: curvature.factor(), scatter, blocks, groups, effects, inflation }
    }

    /// The variance of `player`'s strength less the mean strength of `reference`.
    fn variance(&self, player: usize, reference: &[usize]) -> f64 {
        let mut contrast = vec![0.0; self.groups.len()];
        reference.iter().for_each(|&other| contrast[self.blocks[other]] -= 1.0 / reference.len() as f64);
        contrast[self.blocks[player]] += 1.0;
        let response = self.curvature.solve(&contrast);
        let effect = (self.effects[player] / self.groups[player].max(1.0)).max(1.0);
        let floor = dot(&contrast, &response) * effect * variance_floor(self.groups[player] / effect);
        (self.inflation * self.scatter.quadratic(&response)).max(floor).max(0.0)
    }
}
