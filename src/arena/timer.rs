//! The time that a player is charged: the host's halts and its lack of free cores are not the player's doing.

use std::time::Duration;

use super::SuspendDetector;

/// What a player has had of the processor so far, where the system tells.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Load {
    /// For each of its cores.
    pub(crate) computed: Duration,
    /// How long it was ready to run and had no core.
    pub(crate) waited: Duration,
}

pub(crate) struct Timer {
    begun: Duration,
    load: Load,
}

impl Timer {
    pub(crate) fn start(load: Load, clock: &SuspendDetector) -> Self {
        Self { begun: clock.now(), load }
    }

    /// The time since the start, less halts.
    pub(crate) fn awake(&self, clock: &SuspendDetector) -> Duration {
        clock.now().saturating_sub(self.begun)
    }

    /// The part of `awake` that counts. A player whose own threads keep each other waiting gains nothing,
    /// since all the time in which it computed counts.
    pub(crate) fn charge(&self, awake: Duration, load: Load) -> Duration {
        let computed = load.computed.saturating_sub(self.load.computed);
        awake.saturating_sub(load.waited.saturating_sub(self.load.waited)).max(computed.min(awake))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waiting_for_a_core_is_free_but_computing_never_is() {
        let ms = Duration::from_millis;
        let timer = Timer { begun: ms(0), load: Load { computed: ms(500), waited: ms(70) } };
        let charge = |computed: u64, waited: u64| {
            timer.charge(ms(100), Load { computed: ms(500 + computed), waited: ms(70 + waited) })
        };
        assert_eq!(
            [charge(0, 0), charge(10, 90), charge(100, 900), charge(400, 0)],
            [100, 10, 100, 100].map(ms)
        );
    }
}
