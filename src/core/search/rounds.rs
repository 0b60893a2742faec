//! Threads that work in rounds, so that what each does cannot depend on how fast the others run.

use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::{Condvar, LazyLock, Mutex, PoisonError};
use std::thread::available_parallelism;

/// About as long as the threads of a round differ by. Waking a sleeper takes longer than that.
const SPINS: u32 = 4096;

/// A barrier whose last arrival does some work alone before it lets the others go.
pub(crate) struct Rounds {
    threads: AtomicUsize,
    spins: u32,
    arrived: AtomicUsize,
    finished: AtomicU64,
    closed: AtomicBool,
    /// How many threads have given up spinning.
    sleepers: Mutex<usize>,
    changed: Condvar,
}

impl Rounds {
    pub(crate) fn new(threads: usize) -> Self {
        let (sleepers, changed) = Default::default();
        static CORES: LazyLock<usize> = LazyLock::new(|| available_parallelism().map_or(1, usize::from));
        Self {
            threads: threads.into(),
            // With too few cores, a spinning thread would keep one from those that it waits for.
            spins: if threads <= *CORES { SPINS } else { 0 },
            arrived: 0.into(),
            finished: 0.into(),
            closed: false.into(),
            sleepers,
            changed,
        }
    }

    /// Goes on without a thread that the system refused. Call it before your own first `meet`.
    pub(crate) fn excuse(&self) {
        self.threads.fetch_sub(1, Relaxed);
    }

    /// Waits for every thread. One of them runs `between` meanwhile, and says whether another round
    /// follows; all get that answer.
    pub(crate) fn meet(&self, between: impl FnOnce() -> bool) -> bool {
        let round = self.finished.load(Acquire);
        if self.arrived.fetch_add(1, AcqRel) + 1 == self.threads.load(Relaxed) && !self.closed.load(Acquire) {
            self.arrived.store(0, Relaxed);
            self.closed.fetch_or(!between(), Release);
            self.finished.store(round + 1, Release);
            self.wake();
        }
        let is_open = || self.finished.load(Acquire) == round && !self.closed.load(Acquire);
        for _ in (0..self.spins).take_while(|_| is_open()) {
            std::hint::spin_loop();
        }
        if is_open() {
            let mut sleepers = self.sleepers.lock().unwrap_or_else(PoisonError::into_inner);
            *sleepers += 1;
            *self.changed.wait_while(sleepers, |_| is_open()).unwrap_or_else(PoisonError::into_inner) -= 1;
        }
        !self.closed.load(Acquire)
    }

    /// Ends the rounds when dropped, so that a panic in one thread leaves nobody waiting.
    pub(crate) fn closer(&self) -> impl Drop {
        struct Closer<'a>(&'a Rounds);
        impl Drop for Closer<'_> {
            fn drop(&mut self) {
                self.0.closed.store(true, Release);
                self.0.wake();
            }
        }
        Closer(self)
    }

    fn wake(&self) {
        // Notifying is a system call even when nobody waits.
        if *self.sleepers.lock().unwrap_or_else(PoisonError::into_inner) > 0 {
            self.changed.notify_all();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_thread_has_done_a_round_before_any_begins_the_next() {
        let (rounds, steps) = (Rounds::new(4), AtomicU64::new(0));
        rounds.excuse();
        let work = || {
            (1..).find(|&round| {
                steps.fetch_add(1, Relaxed);
                !rounds.meet(|| steps.load(Relaxed) == 3 * round && round < 200)
            })
        };
        let last =
            std::thread::scope(|scope| [(); 3].map(|()| scope.spawn(work)).map(|it| it.join().unwrap()));
        assert_eq!(last, [Some(200); 3]);
    }
}
