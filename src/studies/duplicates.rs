//! How far the groups of a calibration or a tuning repeat each other, and when too few are new.

use std::collections::VecDeque;

use crate::arena::record::GameRecord;
use crate::arena::repeats::{ADVICE, Repeats, game_hash, with_bots};
use crate::arena::{MatchConfig, Result, refuse};
use crate::stats::Dependence;

const LEAST_WATCHED: usize = 32;
/// Settings change all the time, so even one opening keeps giving the odd new game.
const LEAST_SHARE_OF_NEWS: f64 = 0.2;

/// Stands for the moves of a game, and for who played them if `bots` are given.
pub(super) fn key(game: &GameRecord, bots: &[usize]) -> u64 {
    with_bots(game_hash(&game.start, &game.moves), bots)
}

pub(super) fn keys_text(keys: &[u64]) -> String {
    keys.iter().map(|key| format!("{key:016x}")).collect::<Vec<_>>().join(" ")
}

pub(super) fn read_keys(text: &str) -> Option<Vec<u64>> {
    text.split_whitespace().map(|word| u64::from_str_radix(word, 16).ok()).collect()
}

pub(super) struct Duplicates {
    repeats: Repeats,
    dependence: Dependence,
    /// The lines of the book, which the groups take in turn; 0 if there is none.
    lines: u64,
    /// Whether each of the latest groups was new: `watched` of them, which is once through the book.
    latest: VecDeque<bool>,
    watched: usize,
    latest_news: usize,
    /// Whether the study ends in an interval, which groups that depend on each other cannot narrow for ever.
    has_interval: bool,
}

impl Duplicates {
    pub(super) fn new(config: &MatchConfig, has_interval: bool) -> Self {
        Self {
            repeats: Repeats::new(config.has_chance()),
            dependence: Dependence::default(),
            lines: config.openings.len() as u64,
            latest: VecDeque::new(),
            watched: config.openings.len().max(LEAST_WATCHED),
            latest_news: 0,
            has_interval,
        }
    }

    /// Counts the next group, by the keys of its games and its result from 0 to 1.
    pub(super) fn add(&mut self, keys: &[u64], result: f64) {
        let line = self.repeats.groups.checked_rem(self.lines);
        let is_new = self.dependence.add(&self.repeats.add(result, line, &mut keys.to_vec()));
        self.latest.push_back(is_new);
        self.latest_news += usize::from(is_new);
        if self.latest.len() > self.watched {
            self.latest_news -= usize::from(self.latest.pop_front() == Some(true));
        }
    }

    /// How many groups are worth one independent group.
    pub(super) fn design_effect(&self) -> f64 {
        self.dependence.design_effect()
    }

    pub(super) fn is_exhausted(&self) -> bool {
        let has_little_news = (self.latest_news as f64) < LEAST_SHARE_OF_NEWS * self.watched as f64;
        self.latest.len() == self.watched
            && (has_little_news || self.has_interval && self.dependence.is_saturated())
    }

    /// Refuses to go on, or to give a result, once more games would tell next to nothing.
    pub(super) fn check(&self) -> Result<()> {
        if self.is_exhausted() {
            refuse!("there is no result. {}", self.warning().unwrap_or(ADVICE.into()));
        }
        Ok(())
    }

    pub(super) fn warning(&self) -> Option<String> {
        self.repeats.remark(self.design_effect())
    }
}
