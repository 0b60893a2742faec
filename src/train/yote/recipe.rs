//! The settings of a generation, and the reports of its progress.

use super::fit::Errors;

/// How one generation is made. It may differ from one generation to the next.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Recipe {
    pub(crate) seed: u64,
    pub(crate) games: u64,
    pub(crate) nodes: u64,
    /// How many generations of games, this one included, the fit learns from.
    pub(crate) window: u32,
    pub(crate) epochs: u64,
    pub(crate) gate_games: u64,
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
    fn fitted(&self, positions: usize, errors: Errors);
}
