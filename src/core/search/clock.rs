//! When a search must end: limits, time management, `stop` and pondering.

use std::time::Duration;

use super::Host;
use crate::game::Seat;
use crate::protocol::Limits;

/// The moves that the remaining time is spread over when `movestogo` is not given.
const HORIZON_MOVES: u32 = 24;
/// The same with no increment, where the time must last through the longest games.
const SUDDEN_DEATH_MOVES: u32 = 40;
/// The overheads that are held back, so that a long game survives a stall.
const RESERVE_MOVES: u32 = 5;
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
        self.with_work(self.nodes.min(nodes), self.depth.min(depth))
    }

    /// The same time, with these nodes and this depth in place of its own.
    pub(crate) fn with_work(&self, nodes: u64, depth: u32) -> Self {
        Self { nodes, depth: depth.max(1), ..*self }
    }

    /// Whether time can end the search.
    pub(crate) fn is_timed(&self) -> bool {
        self.deadline.is_some()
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
    let horizon = if increment.is_zero() { SUDDEN_DEATH_MOVES } else { HORIZON_MOVES };
    let moves = moves_to_go.map_or(horizon, |moves| moves.clamp(1, 2 * HORIZON_MOVES));
    let usable = left.saturating_sub(overhead);
    let spare = left.saturating_sub(overhead.saturating_mul(moves.min(RESERVE_MOVES)));
    // The reserve is spent too, at half the pace, unless the last moves before a top-up need it.
    let spendable = if moves > RESERVE_MOVES { spare.max(usable / 2) } else { spare };
    // Within the reserve, an increment first pays for the move's overhead.
    let gain = increment.min(spare).max(increment.saturating_sub(overhead));
    let share = (spendable / moves).saturating_add(gain / 4 * 3);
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

    /// The shares of `moves` moves, in ms, when each takes its share and loses `lag` outside the engine.
    fn shares(mut left: f64, increment: f64, overhead: f64, lag: f64, moves: usize) -> Vec<f64> {
        let time = |milliseconds: f64| Duration::from_secs_f64(milliseconds / 1e3);
        let play = |_| {
            let share = plan(time(left), time(increment), None, time(overhead)).0.as_secs_f64() * 1e3;
            left -= share + lag;
            assert!(left > 0.0, "the clock ran out");
            left += increment;
            share
        };
        (0..moves).map(play).collect()
    }

    #[test]
    fn a_clock_of_a_few_overheads_is_still_used() {
        assert!(shares(50.0, 0.0, 10.0, 0.0, 1)[0] > 0.4);
        assert!(shares(400.0, 100.0, 100.0, 0.0, 1)[0] > 5.0);
        assert!(shares(400.0, 300.0, 100.0, 0.0, 1)[0] > 90.0);
    }

    #[test]
    fn one_second_lasts_through_a_long_game() {
        assert!(shares(1000.0, 0.0, 10.0, 0.05, 250).iter().all(|&share| share > 0.1));
    }

    #[test]
    fn an_increment_that_only_pays_for_the_overhead_never_loses_on_time() {
        assert!(shares(400.0, 100.0, 100.0, 100.0, 300).iter().sum::<f64>() > 250.0);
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
