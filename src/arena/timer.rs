//! The time that a player is charged: the host's halts and its lack of free cores are not the player's doing.

use std::time::{Duration, Instant};

use super::SuspendDetector;

/// What a player has had of the processor so far, where the system tells.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Load {
    /// For each of its cores.
    pub(crate) computed: Duration,
    /// How long it was ready to run and had no core.
    pub(crate) waited: Duration,
}

impl Load {
    /// The part of `awake` that counts, if the load went from `before` to this. A player whose own threads keep
    /// each other waiting gains nothing, since all the time in which it computed counts.
    fn charge(self, before: Self, awake: Duration) -> Duration {
        let computed = self.computed.saturating_sub(before.computed);
        awake.saturating_sub(self.waited.saturating_sub(before.waited)).max(computed.min(awake))
    }
}

pub(crate) struct Timer {
    begun: Instant,
    halted: Duration,
    load: Load,
}

impl Timer {
    pub(crate) fn start(load: Load, suspends: &SuspendDetector) -> Self {
        Self { halted: suspends.halted(), begun: Instant::now(), load }
    }

    /// The time since the start, and the part of it that is charged to a player whose load is now `load`.
    pub(crate) fn read(
        &self,
        load: impl FnOnce() -> Load,
        suspends: &SuspendDetector,
    ) -> (Duration, Duration) {
        let (elapsed, load) = (self.begun.elapsed(), load());
        let awake = elapsed.saturating_sub(suspends.catch_up().halted() - self.halted);
        (elapsed, load.charge(self.load, awake))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waiting_for_a_core_is_free_but_computing_never_is() {
        let ms = Duration::from_millis;
        let before = Load { computed: ms(500), waited: ms(70) };
        let charge = |computed: u64, waited: u64| {
            Load { computed: ms(500 + computed), waited: ms(70 + waited) }.charge(before, ms(100))
        };
        assert_eq!(
            [charge(0, 0), charge(10, 90), charge(100, 900), charge(400, 0)],
            [100, 10, 100, 100].map(ms)
        );
    }
}
