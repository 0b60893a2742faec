//! A clock that stands still while this process does: Ctrl-Z, `kill -STOP`, a paused virtual machine.

use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use crate::system::lock;

const BEAT: Duration = Duration::from_millis(5);
/// A gap between two beats that is at least this long was a halt.
const HALT: Duration = Duration::from_millis(9);
/// What the clock advances across a halt, so that deadlines pass on a host that halts all the time.
const ACROSS_HALT: Duration = Duration::from_millis(1);
/// More than any load keeps a sleeping thread waiting.
const LONG_HALT: Duration = Duration::from_millis(500);

/// A thread beats for as long as the detector lives. Its times are microseconds since `origin`.
pub(crate) struct SuspendDetector {
    origin: Instant,
    last_beat: AtomicU64,
    halted: AtomicU64,
    long_halts: AtomicU64,
    beating: Mutex<()>,
}

impl SuspendDetector {
    pub(crate) fn start() -> Arc<Self> {
        let [last_beat, halted, long_halts] = Default::default();
        let (origin, beating) = (Instant::now(), Mutex::new(()));
        let detector = Arc::new(Self { origin, last_beat, halted, long_halts, beating });
        let watched = Arc::downgrade(&detector);
        let beat = move || {
            while watched.upgrade().inspect(|detector| detector.beat()).is_some() {
                thread::sleep(BEAT);
            }
        };
        if thread::Builder::new().stack_size(1 << 18).spawn(beat).is_err() {
            // With no beats, no gap may count as a halt.
            detector.last_beat.store(u64::MAX, SeqCst);
        }
        detector
    }

    /// How long the process has been awake since the detector began.
    pub(crate) fn now(&self) -> Duration {
        let now = self.origin.elapsed();
        // After a halt, the caller may wake before the beating thread.
        if self.gap(now) >= HALT {
            self.beat();
        }
        now.saturating_sub(Duration::from_micros(self.halted.load(SeqCst)))
    }

    /// How many halts were long enough to spoil a timed search.
    pub(crate) fn long_halts(&self) -> u64 {
        self.now();
        self.long_halts.load(SeqCst)
    }

    fn gap(&self, now: Duration) -> Duration {
        now.saturating_sub(Duration::from_micros(self.last_beat.load(SeqCst)))
    }

    fn beat(&self) {
        let _beating = lock(&self.beating);
        let now = self.origin.elapsed();
        let gap = self.gap(now);
        if gap >= HALT {
            self.halted.fetch_add((gap - ACROSS_HALT).as_micros() as u64, SeqCst);
            self.long_halts.fetch_add(u64::from(gap >= LONG_HALT), SeqCst);
        }
        self.last_beat.store(now.as_micros() as u64, SeqCst);
    }
}
