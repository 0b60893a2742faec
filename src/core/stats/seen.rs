//! Remembers the games and openings of a run, to tell how much each group shares with earlier ones.

use std::collections::HashMap;

/// Later games and openings are compared only with these first ones. Together they cost 47 MiB.
const MOST_GAMES: usize = 1_800_000;
const MOST_OPENINGS: usize = 450_000;

/// What one group shares with the earlier groups of the same players.
#[derive(Clone, Copy, Debug)]
pub struct Overlap {
    /// The first player's share of the group's points.
    pub(super) score: f64,
    /// How many earlier groups had the same games, where one of a pair's two games counts as a half.
    /// `None` if the moves are not known.
    pub(super) copies: Option<f64>,
    /// The number of earlier groups from the same opening, and the sum of their scores.
    pub(super) opening: (f64, f64),
    pub(super) is_repeat: bool,
}

impl Overlap {
    /// That of a group with this score that is independent of all others, as fresh throws make it.
    pub fn none(score: f64) -> Self {
        Self { score, copies: Some(0.0), opening: (0.0, 0.0), is_repeat: false }
    }

    /// Whether every game of the group has been played before, move for move.
    pub fn is_repeat(&self) -> bool {
        self.is_repeat
    }
}

/// The games and openings so far, by their hashes.
#[derive(Clone, Debug, Default)]
pub struct Seen {
    games: HashMap<u64, u32>,
    openings: HashMap<u64, (f64, f64)>,
    duplicates: u64,
}

impl Seen {
    /// Takes the next group: the first player's share of its points, its opening if that is known, and
    /// its games if their moves are. The hashes must differ between line-ups.
    pub fn add(&mut self, score: f64, opening: Option<u64>, games: &mut [u64]) -> Overlap {
        games.sort_unstable();
        let (mut with_earlier, mut with_itself, mut is_repeat) = (0.0, 0.0, !games.is_empty());
        for alike in games.chunk_by(PartialEq::eq) {
            let count = alike.len() as u32;
            let earlier =
                update(&mut self.games, MOST_GAMES, alike[0], |earlier| earlier.saturating_add(count));
            with_earlier += f64::from(count) * f64::from(earlier);
            with_itself += f64::from(count) * f64::from(count);
            is_repeat &= earlier > 0;
            self.duplicates += u64::from(count - u32::from(earlier == 0));
        }
        let opening = opening.map_or((0.0, 0.0), |opening| {
            update(&mut self.openings, MOST_OPENINGS, opening, |(groups, sum)| (groups + 1.0, sum + score))
        });
        Overlap { score, copies: (!games.is_empty()).then(|| with_earlier / with_itself), opening, is_repeat }
    }

    /// How many games had the hash of an earlier one.
    pub fn duplicates(&self) -> u64 {
        self.duplicates
    }

    /// Whether some duplicates may have gone unnoticed.
    pub fn is_full(&self) -> bool {
        self.games.len() >= MOST_GAMES
    }
}

/// Changes the value of `key` and gives the one before. A map that has `most` keys takes no more.
fn update<T: Copy + Default>(map: &mut HashMap<u64, T>, most: usize, key: u64, change: impl Fn(T) -> T) -> T {
    let known = map.get(&key).copied();
    if known.is_some() || map.len() < most {
        map.insert(key, change(known.unwrap_or_default()));
    }
    known.unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_group_is_a_copy_in_proportion_to_the_games_that_it_shares() {
        let mut seen = Seen::default();
        let mut add = |games: &mut [u64]| {
            let overlap = seen.add(0.5, None, games);
            (overlap.copies, overlap.is_repeat(), seen.duplicates())
        };
        assert_eq!(add(&mut [1, 2]), (Some(0.0), false, 0));
        assert_eq!(add(&mut [2, 1]), (Some(1.0), true, 2));
        assert_eq!(add(&mut [3, 1]), (Some(1.0), false, 3));
        assert_eq!(add(&mut [4, 5, 4, 4]), (Some(0.0), false, 5));
        assert_eq!(add(&mut [4, 4, 4, 6]), (Some(0.9), false, 8));
        assert_eq!(add(&mut []), (None, false, 8));
    }

    #[test]
    fn a_full_memory_still_counts_the_games_that_it_holds() {
        let mut map = HashMap::new();
        let earlier = [1, 2, 3, 3, 1, 1].map(|key| update(&mut map, 2, key, |count: u32| count + 1));
        assert_eq!(earlier, [0, 0, 0, 0, 1, 2]);
    }

    #[test]
    fn it_is_full_at_the_most_games() {
        let mut seen =
            Seen { games: (1..MOST_GAMES as u64).map(|game| (game, 1)).collect(), ..Seen::default() };
        assert!(!seen.is_full());
        seen.add(0.5, None, &mut [0]);
        assert!(seen.is_full());
    }
}
