//! Groups of games, counted by who played and who scored what.

use std::collections::BTreeMap;

use arrayvec::ArrayVec;

use super::dependence::Dependence;
use super::difference::Duel;
use super::seen::Overlap;

pub(super) const MAX_PLAYERS: usize = 4;

/// Points are held in twelfths, so that a draw divides exactly among two, three or four players.
const UNITS_PER_POINT: u32 = 12;

pub(super) type Few<T> = ArrayVec<T, MAX_PLAYERS>;

/// The results of a tournament, in memory that does not grow with repeated results.
///
/// ```
/// # use yote_core as yote_engine;
/// use yote_engine::stats::Samples;
///
/// let mut samples = Samples::new(2);
/// for _ in 0..10 {
///     samples.add_group(&[0, 1], &[1, 0], 1);
/// }
/// assert_eq!(samples.ratings(Some(1))[0].elo.round(), 191.0);
/// ```
#[derive(Clone, Debug)]
pub struct Samples {
    players: usize,
    counts: BTreeMap<Key, u64>,
    dependence: BTreeMap<Lineup, Dependence>,
}

/// The players in rising order.
type Lineup = ArrayVec<u16, MAX_PLAYERS>;
/// A line-up and its points.
type Key = (Lineup, [u32; MAX_PLAYERS]);

/// All the groups with the same players and the same points.
pub(super) struct Sample {
    pub(super) players: Few<usize>,
    pub(super) points: Few<f64>,
    pub(super) groups: f64,
    /// That of all the groups of these players.
    pub(super) design_effect: f64,
}

impl Samples {
    /// No games yet among players numbered from 0.
    pub fn new(players: u16) -> Self {
        Self { players: players.into(), counts: BTreeMap::new(), dependence: BTreeMap::new() }
    }

    /// Counts one independent group: games among the same `players`, of which each won `wins` and nobody
    /// won `draws`.
    ///
    /// # Panics
    /// Unless there are two to four distinct, known players, each with an entry in `wins`.
    pub fn add_group(&mut self, players: &[usize], wins: &[u16], draws: u16) {
        self.add_overlapping(players, wins, draws, None);
    }

    /// The same, for a group that may share its opening or its games with earlier ones.
    #[doc(hidden)]
    pub fn add_overlapping(
        &mut self,
        players: &[usize],
        wins: &[u16],
        draws: u16,
        overlap: Option<&Overlap>,
    ) {
        assert!((2..=MAX_PLAYERS).contains(&players.len()) && wins.len() == players.len());
        let mut entries: Few<(usize, u16)> = players.iter().copied().zip(wins.iter().copied()).collect();
        entries.sort_unstable();
        assert!(
            entries.is_sorted_by(|a, b| a.0 < b.0) && players.iter().all(|&player| player < self.players)
        );
        let drawn = u32::from(draws) * UNITS_PER_POINT / players.len() as u32;
        let mut key = Key::default();
        for (at, &(player, wins)) in entries.iter().enumerate() {
            key.0.push(player as u16);
            key.1[at] = u32::from(wins) * UNITS_PER_POINT + drawn;
        }
        if key.1 != [0; MAX_PLAYERS] {
            overlap.inspect(|overlap| _ = self.dependence.entry(key.0.clone()).or_default().add(overlap));
            *self.counts.entry(key).or_default() += 1;
        }
    }

    /// How many groups are worth one independent group, on average.
    #[doc(hidden)]
    pub fn design_effect(&self) -> f64 {
        let groups = self.counts.values().sum::<u64>().max(1) as f64;
        1.0 + self.iter().map(|sample| sample.groups * (sample.design_effect - 1.0)).sum::<f64>() / groups
    }

    /// The record of each ordered pair of players that met.
    #[doc(hidden)]
    pub fn duels(&self) -> BTreeMap<(usize, usize), Duel> {
        let mut duels = BTreeMap::<_, Duel>::new();
        for Sample { players, points, groups, design_effect } in self.iter() {
            for (a, b) in ordered_pairs(players.len()) {
                let duel = duels.entry((players[a], players[b])).or_default();
                duel.add_dependent(points[a], points[b], groups, design_effect);
            }
        }
        duels
    }

    pub(super) fn players(&self) -> usize {
        self.players
    }

    /// The samples in an order that depends on nothing else; those with the same players are adjacent.
    pub(super) fn iter(&self) -> impl Iterator<Item = Sample> {
        self.counts.iter().map(|((players, units), &groups)| Sample {
            players: players.iter().map(|&player| player.into()).collect(),
            points: units[..players.len()]
                .iter()
                .map(|&u| f64::from(u) / f64::from(UNITS_PER_POINT))
                .collect(),
            groups: groups as f64,
            design_effect: self.dependence.get(players).map_or(1.0, Dependence::design_effect),
        })
    }
}

/// Every pair of different numbers below `count`, both ways round.
pub fn ordered_pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(move |a| (0..count).filter(move |&b| b != a).map(move |b| (a, b)))
}
