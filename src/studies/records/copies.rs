//! Finds the games that an earlier file already gave: a run beside its own PGN, a copy of it, its shards,
//! or the run that it was joined or extended from.
//!
//! Two different runs may share some games by chance, and to drop those would select games by how they
//! went. So files overlap only if they agree on every game that has the same number and players in both.

use std::collections::HashMap;

use super::entry::{Entry, hash};

#[derive(Default)]
pub(super) struct Copies {
    /// For each earlier file, the course of each game by its number and players.
    files: Vec<HashMap<u64, u64>>,
}

impl Copies {
    /// Takes up the next file, and says for each of its games whether it is a copy.
    pub(super) fn mark(&mut self, entries: &[Entry]) -> Vec<bool> {
        let game = |entry: &Entry| {
            Some((hash((entry.number, &entry.bots)), hash((entry.fingerprint?, entry.outcome.to_string()))))
        };
        let own: HashMap<u64, u64> = entries.iter().filter_map(game).collect();
        let agrees = |earlier: &&HashMap<u64, u64>| {
            own.iter().all(|(slot, course)| earlier.get(slot).is_none_or(|other| other == course))
        };
        let originals = Vec::from_iter(self.files.iter().filter(agrees));
        let is_known = |(slot, course)| originals.iter().any(|earlier| earlier.get(&slot) == Some(&course));
        let marks = entries.iter().map(|entry| game(entry).is_some_and(is_known)).collect();
        self.files.push(own);
        marks
    }
}
