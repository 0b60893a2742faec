//! When a search must end: limits, time management, `stop` and pondering.

use std::time::Duration;

use super::Host;
use crate::game::Seat;
use crate::protocol::Limits;

/// The moves that the remaining time is spread over when `movestogo` is not given.
const HORIZON_MOVES: u32 = 24;
/// How far past its share an unsettled search may run.
const MOST_SHARES: u32 = 4;

/// The budget of one search.
pub(crate) struct Clock<'a> {
    started: Duration,
    /// The time to aim for on a game clock.
    share: Option<Duration>,
    deadline: Option<Duration>,
    nodes: u64,
    depth: u32,
    ponders: bool,
    host: &'a dyn Host,
}

impl<'a> Clock<'a> {
    /// Starts the clock. `overhead` is what a move loses outside the engine, on a game clock.
    #[inline]
    pub(crate) fn start(limits: &Limits, mover: Seat, overhead: Duration, host: &'a dyn Host) -> Self {
        let limits = if limits.infinite { &Limits::default() } else { limits };
        let plan = limits.time[mover.index()].map(|left| {
            let increment = Duration::from_millis(limits.increment[mover.index()]);
            plan(Duration::from_millis(left), increment, limits.moves_to_go, overhead)
        });
        let movetime = limits.movetime.map(Duration::from_millis);
        Self {
            started: host.now(),
            share: plan.map(|(share, _)| share),
            deadline: plan.map(|(_, most)| most).into_iter().chain(movetime).min(),
            nodes: limits.nodes.unwrap_or(u64::MAX),
            depth: limits.depth.map_or(u32::MAX, |depth| depth.max(1)),
            ponders: limits.ponder,
            host,
        }
    }

    /// The same clock with no more than these nodes and this depth.
    pub(crate) fn capped(&self, nodes: u64, depth: u32) -> Self {
        Self { nodes: self.nodes.min(nodes), depth: self.depth.min(depth.max(1)), ..*self }
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.host.now().saturating_sub(self.started)
    }

    /// The node limit over all threads, or `u64::MAX`.
    pub(crate) fn max_nodes(&self) -> u64 {
        self.nodes
    }

    /// The depth limit, at least 1, or `u32::MAX`.
    pub(crate) fn max_depth(&self) -> u32 {
        self.depth
    }

    /// Whether a count of work limits the search, which must then repeat exactly on several threads too.
    pub(crate) fn counts_work(&self) -> bool {
        self.nodes != u64::MAX || self.depth != u32::MAX
    }

    /// Whether time saved on this move can be spent on a later one.
    pub(crate) fn saves_time(&self) -> bool {
        self.share.is_some() && self.charged().is_some()
    }

    /// Whether the search must end now, by `stop` or by time. Ask at least every 0.2 ms.
    #[inline]
    pub(crate) fn must_stop(&self) -> bool {
        self.host.should_stop()
            || self.deadline.is_some_and(|deadline| self.charged().is_some_and(|spent| spent >= deadline))
    }

    /// Whether `shares` times this move's share of a game clock is spent. A search passes less
    /// than 1 when its choice is settled, and more when it is in doubt.
    pub(crate) fn has_spent(&self, shares: f64) -> bool {
        self.share.is_some_and(|share| {
            self.charged().is_some() && self.elapsed().as_secs_f64() >= share.as_secs_f64() * shares
        })
    }

    /// The time that counts against us: none while pondering.
    fn charged(&self) -> Option<Duration> {
        let since = if self.ponders { self.host.ponder_hit()? } else { self.started };
        Some(self.host.now().saturating_sub(since))
    }
}

/// The time to aim for and the most to spend.
fn plan(
    left: Duration,
    increment: Duration,
    moves_to_go: Option<u32>,
    overhead: Duration,
) -> (Duration, Duration) {
    let moves = moves_to_go.map_or(HORIZON_MOVES, |moves| moves.clamp(1, 2 * HORIZON_MOVES));
    let usable = left.saturating_sub(overhead);
    // Several overheads are held back, so that a long game on the increment survives a stall.
    let spendable = left.saturating_sub(overhead.saturating_mul(moves.min(5)));
    let share = (spendable / moves).saturating_add(increment.min(spendable) / 4 * 3);
    let ceiling = if moves == 1 { usable / 4 * 3 } else { usable / 3 };
    (share.min(ceiling), share.saturating_mul(MOST_SHARES).min(ceiling))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Signals;

    #[test]
    fn a_plan_never_spends_the_overhead_or_more_than_is_left() {
        let overhead = Duration::from_millis(10);
        for left in [0, 1, 9, 10, 11, 50, 1000, u64::MAX].map(Duration::from_millis) {
            for increment in [0, 10, 60_000, u64::MAX].map(Duration::from_millis) {
                for moves_to_go in [None, Some(0), Some(1), Some(2), Some(u32::MAX)] {
                    let (share, most) = plan(left, increment, moves_to_go, overhead);
                    assert!(share <= most && most <= left.saturating_sub(overhead));
                }
            }
        }
    }

    #[test]
    fn time_does_not_run_until_the_ponder_is_hit() {
        let signals = Signals::default();
        let limits = Limits { movetime: Some(0), ponder: true, ..Limits::default() };
        let clock = Clock::start(&limits, Seat::P1, Duration::ZERO, &signals);
        assert!(!clock.must_stop());
        signals.hit_ponder();
        assert!(clock.must_stop());
    }
}
