//! The settings of a generation, and the reports of its progress.

use rand::RngCore;

use super::fit::Errors;
use crate::seed;

/// How one generation is made. It may differ from one generation to the next.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Recipe {
    pub(crate) seed: u64,
    pub(crate) games: u64,
    pub(crate) nodes: u64,
    /// How many generations of games, this one included, the fit learns from.
    pub(crate) window: u32,
    pub(crate) epochs: u64,
    /// The most that the gate may take to decide.
    pub(crate) gate_games: u64,
}

impl Recipe {
    pub(super) fn seed_of(&self, generation: u32) -> u64 {
        seed::stream(self.seed, "generation", generation.into()).next_u64()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    SelfPlay,
    Fit,
    Gate,
}

/// Follows the work of a generation, from any thread.
pub(crate) trait Watcher: Sync {
    fn begin(&self, step: Step, total: u64);
    fn advance(&self, amount: u64);
    fn fitted(&self, errors: Errors);
}
