//! Groups of games, counted by who played and who scored what.

use std::collections::BTreeMap;

use arrayvec::ArrayVec;

use super::{Duel, Rating, ratings};

pub(super) const MAX_PLAYERS: usize = 4;

/// Points are held in twelfths, so that a draw divides exactly among two, three or four players.
const UNITS_PER_POINT: u32 = 12;

pub(super) type Few<T> = ArrayVec<T, MAX_PLAYERS>;

/// The results of a tournament, in memory that does not grow with repeated results.
///
/// ```
/// use yote_core::stats::Samples;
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
}

/// The players in rising order, and their points.
type Key = (ArrayVec<u16, MAX_PLAYERS>, [u32; MAX_PLAYERS]);

/// All the groups with the same players and the same points.
pub(super) struct Sample {
    pub(super) players: Few<usize>,
    pub(super) points: Few<f64>,
    pub(super) groups: f64,
}

impl Samples {
    /// No games yet among players numbered from 0.
    pub fn new(players: u16) -> Self {
        Self { players: players.into(), counts: BTreeMap::new() }
    }

    /// Counts one group: games among the same `players`, of which each won `wins` and nobody won `draws`.
    ///
    /// # Panics
    /// Unless there are two to four distinct, known players, each with an entry in `wins`.
    pub fn add_group(&mut self, players: &[usize], wins: &[u16], draws: u16) {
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
            *self.counts.entry(key).or_default() += 1;
        }
    }

    /// Each player's rating from one maximum-likelihood fit, with mean 0 or with `anchor` at 0.
    ///
    /// A player's chance to win is proportional to 10^(rating / 400), and a draw shares the point: the
    /// Bradley–Terry model for two players, and the winner-only Plackett–Luce model for more.
    pub fn ratings(&self, anchor: Option<usize>) -> Vec<Rating> {
        self.anchored_ratings(anchor.map(|anchor| (anchor, 0.0)).as_slice())
    }

    /// Like `ratings`, with any number of distinct players held at given ratings.
    pub fn anchored_ratings(&self, anchors: &[(usize, f64)]) -> Vec<Rating> {
        ratings::rate(self, anchors)
    }

    /// The record of each ordered pair of players that met.
    pub fn duels(&self) -> BTreeMap<(usize, usize), Duel> {
        let mut duels = BTreeMap::<_, Duel>::new();
        for Sample { players, points, groups } in self.iter() {
            for (a, b) in ordered_pairs(players.len()) {
                duels.entry((players[a], players[b])).or_default().add(points[a], points[b], groups);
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
        })
    }
}

/// Every pair of different numbers below `count`, both ways round.
pub fn ordered_pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(move |a| (0..count).filter(move |&b| b != a).map(move |b| (a, b)))
}
