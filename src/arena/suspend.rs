//! Tells how long this process has stood still: Ctrl-Z, `kill -STOP`, a paused virtual machine.

use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::{Duration, Instant};

use crate::system;

const BEAT: Duration = Duration::from_millis(5);
/// A gap between two beats that is at least this long was a halt, unless the thread waited for a core.
const HALT: Duration = Duration::from_millis(9);
/// So much of each gap is no halt, so that deadlines pass on a host that halts all the time.
const ACROSS_HALT: Duration = Duration::from_millis(1);
/// More than any load keeps a sleeping thread waiting.
const LONG_HALT: Duration = Duration::from_millis(500);

/// A thread beats for as long as the detector lives. Times are in microseconds, and moments since `origin`.
pub(crate) struct SuspendDetector {
    origin: Instant,
    last_beat: AtomicU64,
    halted: AtomicU64,
    long_halts: AtomicU64,
}

impl SuspendDetector {
    pub(crate) fn start() -> Arc<Self> {
        let [last_beat, halted, long_halts] = Default::default();
        let detector = Arc::new(Self { origin: Instant::now(), last_beat, halted, long_halts });
        let watched = Arc::downgrade(&detector);
        if thread::Builder::new().stack_size(1 << 18).spawn(|| Self::beat(watched)).is_err() {
            // Nobody is to wait for a beat.
            detector.last_beat.store(u64::MAX, SeqCst);
        }
        detector
    }

    /// The length of all halts that have been noticed.
    pub(crate) fn halted(&self) -> Duration {
        Duration::from_micros(self.halted.load(SeqCst))
    }

    /// Returns once every halt so far has been noticed. After one, the caller may wake before the beating thread.
    pub(crate) fn catch_up(&self) -> &Self {
        let now = self.origin.elapsed();
        while now.saturating_sub(Duration::from_micros(self.last_beat.load(SeqCst))) >= HALT {
            thread::sleep(Duration::from_micros(200));
        }
        self
    }

    /// How many halts were long enough to spoil a timed search.
    pub(crate) fn long_halts(&self) -> u64 {
        self.long_halts.load(SeqCst)
    }

    fn beat(detector: Weak<Self>) {
        let (mut last, mut waited) = (Duration::ZERO, Duration::ZERO);
        while let Some(detector) = detector.upgrade() {
            let (now, waited_now) = (detector.origin.elapsed(), system::thread_waited());
            let gap = match now - last {
                long if long >= LONG_HALT => long,
                gap => gap.saturating_sub(waited_now.saturating_sub(waited)),
            };
            if gap >= HALT {
                detector.halted.fetch_add((gap - ACROSS_HALT).as_micros() as u64, SeqCst);
                detector.long_halts.fetch_add(u64::from(gap >= LONG_HALT), SeqCst);
            }
            detector.last_beat.store(now.as_micros() as u64, SeqCst);
            (last, waited) = (now, waited_now);
            drop(detector);
            thread::sleep(BEAT);
        }
    }
}
