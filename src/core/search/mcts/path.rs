//! The positions that led to the present one, for draws by repetition.

use crate::game::{Game, History};

/// The largest `QuietLimit` fits; nothing older can recur in a game that is not drawn already.
const MOST_EARLIER: usize = 1024;
const BUCKETS: usize = 2048;

/// Whether a move is wanted although a referee would have ended the game as a draw.
pub(super) fn plays_on<G: Game>(history: &History<G>) -> bool {
    history.ending().is_some()
}

pub(super) struct Path {
    /// The game's keys, the root's, and then those of the simulation under way.
    keys: Vec<u64>,
    /// How many of `keys` were really played.
    played: usize,
    /// Whether the host plays on past the quiet limit, and so must have other draw rules.
    overtime: bool,
    /// How many keys fall in each bucket: most positions are cleared without a scan.
    counts: Box<[u16; BUCKETS]>,
}

impl Path {
    pub(super) fn new(deepest: usize) -> Self {
        Self {
            keys: Vec::with_capacity(MOST_EARLIER + deepest + 2),
            played: 0,
            overtime: false,
            counts: Box::new([0; BUCKETS]),
        }
    }

    pub(super) fn begin<G: Game>(&mut self, history: &History<G>) {
        let earlier = if plays_on(history) { &[] } else { history.repeatable_keys() };
        self.overtime = history.position().quiet_limit_reached();
        self.played = 0;
        self.rewind(0);
        earlier[earlier.len().saturating_sub(MOST_EARLIER)..].iter().for_each(|&key| self.push(key));
        self.push(history.position().key());
        self.played = self.keys.len();
    }

    #[inline(always)]
    pub(super) fn push(&mut self, key: u64) {
        self.counts[key as usize % BUCKETS] += 1;
        self.keys.push(key);
    }

    /// Goes back to `plies` below the root.
    #[inline(always)]
    pub(super) fn rewind(&mut self, plies: usize) {
        for key in self.keys.drain(self.played + plies..) {
            self.counts[key as usize % BUCKETS] -= 1;
        }
    }

    /// Whether `next`, one ply beyond the path, is as good as drawn: it stands for the third time,
    /// or it closes a loop below the root, which could be gone round again.
    #[inline(always)]
    pub(super) fn draws<G: Game>(&self, next: &G) -> bool {
        if next.quiet_limit_reached() && !self.overtime {
            return true;
        }
        let reach = next.reversible_plies();
        if reach == 0 || self.counts[next.key() as usize % BUCKETS] == 0 {
            return false;
        }
        let key = next.key();
        let matches =
            (self.keys.len().saturating_sub(reach)..self.keys.len()).filter(|&at| self.keys[at] == key);
        matches.map(|at| if at < self.played { 1 } else { 2 }).sum::<u32>() >= 2
    }
}
