//! Finds the groups that repeat earlier games or reuse an opening. They count in full in every estimate,
//! and `stats::Dependence` works out what they are worth in its interval.

use super::openings::STARTPOS;
use crate::seed;
use crate::stats::{Overlap, Seen};

/// A record does not say where its opening ends. Random openings and the lines that `book` makes are no shorter.
const OPENING_PLIES: usize = 4;
/// Chance alone seldom makes openings seem to matter as much as this.
const NOTABLE_EFFECT: f64 = 2.0;

/// What to change when games repeat.
pub(crate) const ADVICE: &str =
    "give --openings a larger book, or leave it out for random openings, or use bots that vary";

/// Stands for the moves of a game. Tunings and calibrations store it, so it must never change.
pub(crate) fn game_hash(start: &str, moves: &str) -> u64 {
    mixed(0, start.bytes().chain([b'\n']).chain(moves.bytes()).map(u64::from))
}

/// Stands for where a game began: its position, or else its first moves.
pub(crate) fn opening_hash(start: &str, moves: &str) -> u64 {
    let plies = if start == STARTPOS { OPENING_PLIES } else { 0 };
    moves
        .split_whitespace()
        .take(plies)
        .fold(game_hash(start, ""), |hash, word| seed::mix(hash) ^ game_hash(word, ""))
}

/// Makes a hash differ with the bots and their order.
pub(crate) fn with_bots(hash: u64, bots: &[usize]) -> u64 {
    mixed(hash, bots.iter().map(|&bot| bot as u64))
}

fn mixed(hash: u64, parts: impl Iterator<Item = u64>) -> u64 {
    parts.fold(hash, |hash, part| seed::mix(hash ^ part))
}

#[derive(Clone, Debug)]
pub(crate) struct Repeats {
    pub(crate) seen: Seen,
    has_chance: bool,
    pub(crate) groups: u64,
    /// Those that hold no new game.
    pub(crate) repeated_groups: u64,
}

impl Repeats {
    pub(crate) fn new(has_chance: bool) -> Self {
        Self { seen: Seen::default(), has_chance, groups: 0, repeated_groups: 0 }
    }

    /// Takes the next group as `Seen::add` does. In a game of chance it is independent: its throws are fresh.
    pub(crate) fn add(&mut self, score: f64, opening: Option<u64>, games: &mut [u64]) -> Overlap {
        let overlap = self.seen.add(score, opening.filter(|_| !self.has_chance), games);
        let overlap = if self.has_chance { Overlap::none(score) } else { overlap };
        self.groups += 1;
        self.repeated_groups += u64::from(overlap.is_repeat());
        overlap
    }

    /// What a reader must know, if the groups are far from independent.
    pub(crate) fn remark(&self, design_effect: f64) -> Option<String> {
        let Self { repeated_groups, groups, .. } = *self;
        let cause = match repeated_groups {
            0 if design_effect < NOTABLE_EFFECT => return None,
            0 => "Groups with the same opening ended alike".into(),
            _ => format!("{repeated_groups} of {groups} groups only repeat earlier games"),
        };
        let worth = (groups as f64 / design_effect).round();
        Some(format!(
            "{cause}. Every game counts, but the {groups} groups tell only as much as {worth} would if independent: {ADVICE}"
        ))
    }
}
