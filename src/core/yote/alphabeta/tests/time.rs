//! Time management, on a clock that the search itself drives.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::*;

/// A millisecond passes whenever the search asks whether to stop.
#[derive(Default)]
struct Ticks(AtomicU64);

impl Host for Ticks {
    fn now(&self) -> Duration {
        Duration::from_millis(self.0.load(Relaxed))
    }

    fn should_stop(&self) -> bool {
        self.0.fetch_add(1, Relaxed);
        false
    }
}

fn milliseconds_spent(history: &History<Position>, limits: Limits) -> u64 {
    let (mut search, ticks) = (AlphaBeta::new(Classical, 1, Params::default()).unwrap(), Ticks::default());
    run_with(&mut search, history, limits, 1, &ticks);
    ticks.0.into_inner()
}

fn on_the_clock(left: u64, increment: u64, moves_to_go: Option<u32>) -> Limits {
    Limits {
        time: [Some(left), Some(1), None, None],
        increment: [increment, 0, 0, 0],
        moves_to_go,
        ..Limits::default()
    }
}

#[test]
fn a_move_takes_about_its_share_of_the_movers_clock() {
    let history = game("yote", "6/6/6/6/6 w 12 12", "c3 d4 a1 b5");
    assert_eq!(milliseconds_spent(&history, Limits { movetime: Some(40), ..Limits::default() }), 40);
    for (limits, share) in [
        (on_the_clock(960, 0, None), 40),
        (on_the_clock(480, 80, None), 80),
        (on_the_clock(600, 0, Some(5)), 120),
    ] {
        let spent = milliseconds_spent(&history, limits);
        assert!((share / 3..=share * 4).contains(&spent), "{spent} ms of a share of {share}");
    }
    assert!(milliseconds_spent(&history, on_the_clock(30, 1000, None)) <= 10);
}

#[test]
fn an_only_move_saves_its_time() {
    let history = game("yote", "4bb/6/b5/b5/w5 w 0 0", "");
    assert_eq!(history.position().moves().len(), 1);
    assert!(milliseconds_spent(&history, on_the_clock(24_000, 0, None)) < 5);
}
