//! What the threads of one search have in common.

use std::sync::atomic::AtomicBool;

use super::lockstep::{Counts, Lockstep};
use super::params::Params;
use super::reductions::Reductions;
use super::table::Table;
use super::teams::Team;
use crate::search::Clock;
use crate::yote::Position;
use crate::yote::tablebase::Tablebases;

pub(super) struct Shared<'a> {
    pub(super) table: &'a Table,
    pub(super) reductions: &'a Reductions,
    pub(super) params: Params,
    pub(super) tablebases: Option<&'a Tablebases>,
    pub(super) has_tablebases: bool,
    pub(super) clock: &'a Clock<'a>,
    pub(super) root: Position,
    /// The keys of the positions that would draw the game by standing once more.
    pub(super) seen_twice: Vec<u64>,
    /// Contempt makes a score depend on who searches, so each side files its own under other keys.
    pub(super) key_salt: u64,
    pub(super) multipv: usize,
    pub(super) threads: usize,
    /// `None` when the threads run free, or there is one.
    pub(super) lockstep: Option<Lockstep>,
    pub(super) finished: AtomicBool,
    pub(super) counts: Counts,
}

impl Shared<'_> {
    pub(super) fn has_teams(&self) -> bool {
        Team::count(self.threads, &self.params) > 1
    }

    // Every node's entry asks, and a copy of the loop in each would only make the program larger.
    #[inline(never)]
    pub(super) fn was_seen_twice(&self, key: u64) -> bool {
        self.seen_twice.contains(&key)
    }
}
