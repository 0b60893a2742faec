//! Tells when this process stood still: Ctrl-Z, a closed lid, a batch system's suspension.

use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::{Error, Result};
use crate::system::lock;

const BEAT: Duration = Duration::from_millis(20);
/// The least that is noticed. It is below the default margin.
pub(super) const SHORT_HALT: Duration = Duration::from_millis(200);
/// More than any load keeps a sleeping thread waiting.
pub(super) const LONG_HALT: Duration = Duration::from_millis(500);

pub(super) struct SuspendDetector(Mutex<Beats>);

struct Beats {
    last: Instant,
    /// When each halt ended and its length, less those that a later one outlasts.
    halts: Vec<(Instant, Duration)>,
}

impl SuspendDetector {
    /// Beats on a thread of its own, which no disk or game holds up, while `work` runs.
    pub(super) fn during(work: impl FnOnce(&Self) -> Result<()>) -> Result<()> {
        let suspends = &Self(Mutex::new(Beats { last: Instant::now(), halts: Vec::new() }));
        thread::scope(|scope| {
            let (_working, has_ended) = mpsc::channel::<()>();
            let beat = move || {
                while has_ended.recv_timeout(BEAT) == Err(RecvTimeoutError::Timeout) {
                    lock(&suspends.0).beat();
                }
            };
            (thread::Builder::new().stack_size(1 << 18).spawn_scoped(scope, beat))
                .map_err(|error| Error::Failed(format!("cannot start a thread: {error}")))?;
            work(suspends)
        })
    }

    pub(super) fn longest_halt_since(&self, begun: Instant) -> Duration {
        let mut beats = lock(&self.0);
        // The caller may have woken before the beating thread.
        beats.beat();
        beats.halts.iter().find(|(ended, _)| *ended > begun).map_or(Duration::ZERO, |&(_, length)| length)
    }
}

impl Beats {
    fn beat(&mut self) {
        let now = Instant::now();
        let gap = now - std::mem::replace(&mut self.last, now);
        if gap >= SHORT_HALT {
            self.halts.retain(|&(_, length)| length > gap);
            self.halts.push((now, gap));
        }
    }
}
