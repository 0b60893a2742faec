//! Counting the nodes of a search against its limits.

use crate::search::Clock;

/// The search ran out of time or nodes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stopped;

/// Counts positions, and says when to stop.
pub(super) trait Meter {
    fn count(&mut self) -> Result<(), Stopped>;
}

pub(super) struct Unlimited;

impl Meter for Unlimited {
    #[inline(always)]
    fn count(&mut self) -> Result<(), Stopped> {
        Ok(())
    }
}

/// Counts nodes against a limit, and looks at the clock now and then.
#[derive(Clone, Copy)]
pub(super) struct Allowance<'a> {
    clock: &'a Clock<'a>,
    used: u64,
    limit: u64,
}

impl<'a> Allowance<'a> {
    const NODES_PER_LOOK: u64 = 256;

    pub(super) fn new(clock: &'a Clock<'a>) -> Self {
        Self { clock, used: 0, limit: clock.max_nodes() }
    }

    pub(super) fn used(self) -> u64 {
        self.used
    }

    pub(super) fn left(self) -> u64 {
        self.limit - self.used
    }

    /// What is left, for another walk to count from 0.
    pub(super) fn rest(self) -> Self {
        Self { used: 0, limit: self.left(), ..self }
    }

    /// Takes the nodes of other walks, as far as the limit.
    pub(super) fn spend(&mut self, nodes: u64) {
        self.used += nodes.min(self.left());
    }

    #[cold]
    pub(super) fn must_stop(self) -> bool {
        self.clock.must_stop()
    }
}

impl Meter for Allowance<'_> {
    #[inline(always)]
    fn count(&mut self) -> Result<(), Stopped> {
        if self.used == self.limit || self.used.is_multiple_of(Self::NODES_PER_LOOK) && self.must_stop() {
            return Err(Stopped);
        }
        self.used += 1;
        Ok(())
    }
}
