//! Which groups of a calibration or a tuning are new evidence, and when too few are.

use std::collections::VecDeque;

use crate::arena::record::GameRecord;
use crate::arena::{MatchConfig, Repeats, Result, refuse};
use crate::seed;

const LEAST_WATCHED: usize = 32;
/// Settings change all the time, so even one opening keeps giving the odd new game.
const LEAST_SHARE_OF_NEWS: f64 = 0.2;

/// Stands for the moves of a game, and for who played them if `bots` are given. It is stored, so it must never change.
pub(super) fn key(game: &GameRecord, bots: &[usize]) -> u64 {
    let text = [game.start.as_bytes(), b"\n", game.moves.as_bytes()].into_iter().flatten();
    let parts = text.map(|&byte| byte.into()).chain(bots.iter().map(|&bot| bot as u64));
    parts.fold(0, |hash, part: u64| seed::mix(hash ^ part))
}

pub(super) fn keys_text(keys: &[u64]) -> String {
    keys.iter().map(|key| format!("{key:016x}")).collect::<Vec<_>>().join(" ")
}

pub(super) fn read_keys(text: &str) -> Option<Vec<u64>> {
    text.split_whitespace().map(|word| u64::from_str_radix(word, 16).ok()).collect()
}

pub(super) struct Duplicates {
    repeats: Repeats,
    has_chance: bool,
    /// Whether each of the latest groups was new: `watched` of them, which is once through the book.
    latest: VecDeque<bool>,
    watched: usize,
    latest_news: usize,
}

impl Duplicates {
    pub(super) fn new(config: &MatchConfig) -> Self {
        Self {
            repeats: Repeats::default(),
            has_chance: config.has_chance(),
            latest: VecDeque::new(),
            watched: config.openings.len().max(LEAST_WATCHED),
            latest_news: 0,
        }
    }

    /// Counts the group whose games have these keys, and says whether it is evidence.
    pub(super) fn add(&mut self, keys: &[u64]) -> bool {
        keys.iter().for_each(|&key| self.repeats.add_game(&[], Some(key)));
        let is_new = self.repeats.end_group(self.has_chance);
        self.latest.push_back(is_new);
        self.latest_news += usize::from(is_new);
        if self.latest.len() > self.watched {
            self.latest_news -= usize::from(self.latest.pop_front() == Some(true));
        }
        is_new
    }

    pub(super) fn is_exhausted(&self) -> bool {
        self.latest.len() == self.watched
            && (self.latest_news as f64) < LEAST_SHARE_OF_NEWS * self.watched as f64
    }

    /// Refuses to go on, or to give a result, once the games are nearly all repeats.
    pub(super) fn check(&self) -> Result<()> {
        if self.is_exhausted() {
            let (stale, watched) = (self.watched - self.latest_news, self.watched);
            refuse!(
                "there is no result, because {stale} of the last {watched} groups only repeat earlier games: {}",
                Repeats::ADVICE
            );
        }
        Ok(())
    }

    pub(super) fn warning(&self) -> Option<String> {
        self.repeats.remark()
    }
}
