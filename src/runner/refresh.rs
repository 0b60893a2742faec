//! When the ratings and the pages are written while games are played.

use std::time::{Duration, Instant};

use crate::arena::Result;

/// A run that ends sooner is written only once, at its end.
const FIRST_PAUSE: Duration = Duration::from_secs(1);
const LEAST_PAUSE: Duration = Duration::from_secs(2);
/// Many bots are slow to fit, so the pause is at least so many times as long as the writing.
const PAUSE_TO_WORK: u32 = 30;
const LONGEST_PAUSE: Duration = Duration::from_secs(60);

pub(super) struct Refresh {
    next: Instant,
    /// How many games the files hold.
    written: Option<u64>,
    has_failed: bool,
}

impl Refresh {
    pub(super) fn new() -> Self {
        Self { next: Instant::now() + FIRST_PAUSE, written: None, has_failed: false }
    }

    /// Calls `write` if that is due and there is news among these `games`. Gives a warning when it begins to fail.
    pub(super) fn run(&mut self, games: u64, write: impl FnOnce() -> Result<()>) -> Option<String> {
        let begun = Instant::now();
        if begun < self.next || self.written == Some(games) {
            return None;
        }
        let error = write().err();
        self.next = Instant::now() + (PAUSE_TO_WORK * begun.elapsed()).clamp(LEAST_PAUSE, LONGEST_PAUSE);
        self.written = error.is_none().then_some(games);
        let had_failed = std::mem::replace(&mut self.has_failed, error.is_some());
        error.filter(|_| !had_failed).map(|error| format!("{error}; the run goes on, and keeps trying"))
    }
}
