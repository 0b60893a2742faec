//! Deals games to threads and puts the results back in order.

use std::collections::VecDeque;
use std::ops::{ControlFlow, Range};
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::players::Mishap;
use super::record::Finished;
use super::{Error, Result};
use crate::engine::Signals;
use crate::system::lock;

/// How far the threads may run ahead of a slow game or a slow disk. It bounds the memory.
const WINDOW: usize = 1 << 13;
/// Games are gathered this often, so that a fast one costs no wake-up.
const TICK: Duration = Duration::from_millis(20);

/// Where games go, in order, on the thread that asked for them.
pub(crate) trait Sink {
    /// A break ends the run, and drops the games that are under way.
    fn accept(&mut self, game: Finished) -> Result<ControlFlow<()>>;

    /// Asked every tick. Once it says so, the run ends with `Error::Interrupted`.
    fn is_interrupted(&mut self) -> bool;

    /// Called after each batch, and every tick without one.
    fn pause(&mut self, _queue: &Queue) -> Result<()> {
        Ok(())
    }
}

struct State {
    unclaimed: Range<u64>,
    /// The claimed games that the sink has not had, up to the first that is unclaimed.
    slots: VecDeque<Option<Finished>>,
    workers: usize,
    failure: Option<Error>,
    /// The last moment at which the run was known not to be interrupted.
    undisturbed: Instant,
}

impl State {
    fn claim(&mut self) -> Option<u64> {
        self.unclaimed.next().inspect(|_| self.slots.push_back(None))
    }

    fn stands(&self, slot: &Option<Finished>) -> bool {
        slot.as_ref().is_some_and(|game| game.stands_from.is_none_or(|from| from <= self.undisturbed))
    }
}

pub(crate) struct Queue {
    state: Mutex<State>,
    has_room: Condvar,
    has_news: Condvar,
    /// Stops every search and every wait for an engine.
    pub(super) halt: Signals,
}

/// Runs its closure when dropped, so that a panic on one side never leaves the other waiting.
struct Finally<F: FnMut()>(F);

impl<F: FnMut()> Drop for Finally<F> {
    fn drop(&mut self) {
        (self.0)();
    }
}

impl Queue {
    pub(super) fn new(unclaimed: Range<u64>, workers: usize) -> Self {
        let (slots, undisturbed) = (VecDeque::new(), Instant::now());
        let state = Mutex::new(State { unclaimed, slots, workers, failure: None, undisturbed });
        Self { state, has_room: Condvar::new(), has_news: Condvar::new(), halt: Signals::default() }
    }

    fn stop(&self) {
        self.halt.stop();
        let _state = lock(&self.state);
        self.has_room.notify_all();
    }

    /// The finished games that wait for an earlier one.
    pub(crate) fn waiting(&self) -> Vec<Finished> {
        let state = lock(&self.state);
        state.slots.iter().filter(|slot| state.stands(slot)).flatten().cloned().collect()
    }

    pub(crate) fn is_halted(&self) -> bool {
        self.halt.is_stopped()
    }

    /// One thread's share of the work.
    pub(super) fn work(&self, play: impl Fn(u64) -> Result<Finished, Mishap>) {
        self.serve(|| {
            std::iter::from_fn(|| self.claim())
                .try_for_each(|index| play(index).map(|game| self.deliver(index, game)))
        });
    }

    /// Runs one of the workers, which claims games and delivers them. Its mishap halts the others.
    pub(super) fn serve(&self, worker: impl FnOnce() -> Result<(), Mishap>) {
        let _leave = Finally(|| {
            if thread::panicking() {
                self.stop();
            }
            lock(&self.state).workers -= 1;
            self.has_news.notify_one();
        });
        match worker() {
            Ok(()) => {}
            Err(Mishap::Halted) => self.stop(),
            Err(Mishap::Host(cause) | Mishap::Fault(_, cause)) => {
                lock(&self.state).failure.get_or_insert(Error::Failed(cause));
                self.stop();
            }
        }
    }

    pub(super) fn deliver(&self, index: u64, game: Finished) {
        let mut state = lock(&self.state);
        let slot = state.slots.len() - (state.unclaimed.start - index) as usize;
        state.slots[slot] = Some(game);
    }

    pub(super) fn is_all_claimed(&self) -> bool {
        lock(&self.state).unclaimed.is_empty()
    }

    /// The next game, unless `lead` games are claimed that the sink has not had.
    pub(super) fn claim_within(&self, lead: usize) -> Option<u64> {
        Some(lock(&self.state)).filter(|state| state.slots.len() < lead)?.claim()
    }

    fn claim(&self) -> Option<u64> {
        let is_full = |state: &mut State| state.slots.len() >= WINDOW && !self.is_halted();
        let mut state =
            self.has_room.wait_while(lock(&self.state), is_full).unwrap_or_else(PoisonError::into_inner);
        if self.is_halted() { None } else { state.claim() }
    }

    /// Feeds `sink` until the workers have left. Stopping `interruption` interrupts the run, as the sink can.
    pub(super) fn collect(&self, sink: &mut dyn Sink, interruption: &Signals) -> Result<()> {
        let _stop = Finally(|| self.stop());
        let (mut batch, mut is_interrupted) = (Vec::new(), false);
        loop {
            let now = Instant::now();
            is_interrupted = is_interrupted || interruption.is_stopped() || sink.is_interrupted();
            match is_interrupted {
                true => self.stop(),
                false => lock(&self.state).undisturbed = now,
            }
            let have_left = self.gather(&mut batch);
            for game in batch.drain(..) {
                if sink.accept(game)?.is_break() {
                    return Ok(());
                }
            }
            sink.pause(self)?;
            let mut state = lock(&self.state);
            match state.slots.front() {
                _ if !have_left => {}
                None if state.unclaimed.is_empty() => return Ok(()),
                _ if is_interrupted => return Err(Error::Interrupted),
                Some(Some(_)) => {}
                _ => return Err(state.failure.take().unwrap_or(Error::Interrupted)),
            }
        }
    }

    /// Waits a tick unless much is ready, takes the games that are next, and says if no more will come.
    fn gather(&self, batch: &mut Vec<Finished>) -> bool {
        let is_quiet = |state: &mut State| match state.slots.front() {
            Some(first @ Some(_)) if !state.stands(first) => true,
            Some(Some(_)) => state.workers > 0 && state.slots.len() < WINDOW / 4,
            _ => state.workers > 0,
        };
        let waited = self.has_news.wait_timeout_while(lock(&self.state), TICK, is_quiet);
        let (mut state, _) = waited.unwrap_or_else(PoisonError::into_inner);
        let ready = state.slots.iter().take_while(|slot| state.stands(slot)).count();
        batch.extend(state.slots.drain(..ready).flatten());
        self.has_room.notify_all();
        state.workers == 0
    }
}
