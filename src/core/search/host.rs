//! What a search needs from outside: the time, and word of when to stop.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// The program around a search. Every thread of the search asks it, some thousands of times a
/// second, so the answers should be cheap.
pub trait Host: Sync {
    /// The time since any fixed moment. It must never go back.
    fn now(&self) -> Duration;

    /// Whether the search must end now. Once true, it should stay so until the search has returned.
    fn should_stop(&self) -> bool {
        false
    }

    /// When, by [`now`](Self::now), the move that a pondering search expects was played.
    fn ponder_hit(&self) -> Option<Duration> {
        None
    }
}

/// The usual host: the system's clock, and a stop that any thread can give.
///
/// `wasm32-unknown-unknown` has no clock. Its time stands still there, so bring a [`Host`] of your own.
#[derive(Debug, Default)]
pub struct Signals {
    stopped: AtomicBool,
    ponder_hit: OnceLock<Duration>,
}

impl Signals {
    pub(crate) const HAS_CLOCK: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

    /// Ends the search under way, and any later one that is given this host.
    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    /// Starts the clock of a pondering search.
    pub fn hit_ponder(&self) {
        self.ponder_hit.get_or_init(|| self.now());
    }

    #[inline]
    #[doc(hidden)]
    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }
}

impl Host for Signals {
    fn now(&self) -> Duration {
        static ORIGIN: OnceLock<Instant> = OnceLock::new();
        if Self::HAS_CLOCK { ORIGIN.get_or_init(Instant::now).elapsed() } else { Duration::ZERO }
    }

    fn should_stop(&self) -> bool {
        self.is_stopped()
    }

    fn ponder_hit(&self) -> Option<Duration> {
        self.ponder_hit.get().copied()
    }
}
