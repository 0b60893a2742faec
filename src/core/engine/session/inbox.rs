//! Commands waiting their turn, and the three that may jump the queue.
//!
//! `isready` and `quit` keep their place while the worker is quick, so that a piped script is
//! answered in order. They go ahead only while it is busy with something long.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use super::output::Output;
use crate::protocol::Command;
use crate::search::{Host, Signals};

/// Input is not read on while this many bytes wait, so that a huge script takes bounded memory.
const MAX_WAITING_BYTES: usize = 8 << 20;
/// About what a waiting command costs beyond its text.
const BYTES_PER_COMMAND: usize = 256;

/// A command, and how to stop it should it be a search.
pub(super) struct Queued {
    pub(super) command: Command,
    pub(super) signals: Arc<Signals>,
    bytes: usize,
}

/// Something long that keeps the worker from its commands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Task {
    Search,
    Perft,
}

#[derive(Default)]
struct State {
    waiting: VecDeque<Queued>,
    waiting_bytes: usize,
    busy: Option<Task>,
    /// The signals of the last `go` that the worker took.
    search: Arc<Signals>,
    closed: bool,
    /// Whether `quit` has gone ahead of the queue.
    abandoned: bool,
    /// How many threads wait for a change.
    sleepers: usize,
}

impl State {
    /// The waiting commands that no `stop` follows yet.
    fn since_last_stop(&self) -> impl Iterator<Item = &Queued> {
        self.waiting.iter().rev().take_while(|queued| queued.command != Command::Stop)
    }

    fn abandon(&mut self) {
        self.search.stop();
        self.waiting.clear();
        (self.waiting_bytes, self.closed, self.abandoned) = (0, true, true);
    }
}

pub(super) struct Inbox {
    state: Mutex<State>,
    changed: Condvar,
    output: Output,
    /// How many bytes may wait before `post` does.
    room: usize,
}

impl Inbox {
    pub(super) fn new(output: Output) -> Self {
        Self { state: Mutex::default(), changed: Condvar::new(), output, room: MAX_WAITING_BYTES }
    }

    /// An inbox that never makes a sender wait.
    pub(super) fn unbounded(output: Output) -> Self {
        Self { room: usize::MAX, ..Self::new(output) }
    }

    pub(super) fn post_lines(&self, lines: &str) {
        for line in lines.lines() {
            if let Some(command) = Command::parse(line) {
                self.post(command, line.len());
            }
        }
    }

    /// Takes in a command that was read from `length` bytes of text.
    fn post(&self, command: Command, length: usize) {
        let urgent = matches!(command, Command::Stop | Command::Quit);
        let mut state = self.wait_while(|state| {
            let allowance = if urgent { self.room.saturating_mul(2) } else { self.room };
            state.waiting_bytes > allowance
        });
        match command {
            _ if state.closed => return,
            Command::IsReady if state.busy.is_some() => return self.output.write("readyok"),
            Command::Quit if state.busy.is_some() => return state.abandon(),
            Command::Quit => state.closed = true,
            Command::Stop => {
                state.search.stop();
                state.since_last_stop().for_each(|queued| queued.signals.stop());
                // A stopped search is as good as over, so what follows waits for its `bestmove`.
                state.busy.take_if(|task| *task == Task::Search);
            }
            _ => {}
        }
        let bytes = length + BYTES_PER_COMMAND;
        state.waiting_bytes += bytes;
        state.waiting.push_back(Queued { command, signals: Arc::default(), bytes });
        self.announce(state);
    }

    /// Marks the end of input.
    pub(super) fn close(&self) {
        self.lock().closed = true;
        self.changed.notify_all();
    }

    pub(super) fn is_open(&self) -> bool {
        !self.lock().closed
    }

    /// Whether `take` would wait.
    pub(super) fn would_wait(&self) -> bool {
        let state = self.lock();
        state.waiting.is_empty() && !state.closed
    }

    /// Waits for the next command; `None` when there will be no more.
    pub(super) fn take(&self) -> Option<Queued> {
        let mut state = self.wait_while(|state| state.waiting.is_empty() && !state.closed);
        let queued = state.waiting.pop_front()?;
        state.waiting_bytes -= queued.bytes;
        if matches!(queued.command, Command::Go { .. }) {
            // A new search ends an endless one, which a `stop` from now on would not reach.
            std::mem::replace(&mut state.search, Arc::clone(&queued.signals)).stop();
        }
        self.announce(state);
        Some(queued)
    }

    /// Lets `isready` and `quit` go ahead until `end`, those already waiting included.
    pub(super) fn begin(&self, task: Task) {
        let mut state = self.lock();
        let mut interrupted = false;
        for queued in std::mem::take(&mut state.waiting) {
            interrupted |= task == Task::Search && queued.command == Command::Stop;
            match queued.command {
                Command::IsReady if !interrupted => {
                    state.waiting_bytes -= queued.bytes;
                    self.output.write("readyok");
                }
                Command::Quit if !interrupted => state.abandon(),
                _ => state.waiting.push_back(queued),
            }
        }
        state.busy = (!interrupted).then_some(task);
        self.announce(state);
    }

    /// Ends a task. Call it before writing the task's answer, so that whatever the host sends on
    /// seeing that answer keeps its place.
    pub(super) fn end(&self) {
        self.lock().busy = None;
    }

    pub(super) fn is_abandoned(&self) -> bool {
        self.lock().abandoned
    }

    /// Ends what runs, drops what waits and refuses what comes.
    pub(super) fn abandon(&self) {
        self.lock().abandon();
        self.changed.notify_all();
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waking nobody would still cost a system call, which is more than a quick command does.
    fn announce(&self, state: MutexGuard<'_, State>) {
        let has_sleepers = state.sleepers > 0;
        drop(state);
        if has_sleepers {
            self.changed.notify_all();
        }
    }

    fn wait_while(&self, blocked: impl FnMut(&mut State) -> bool) -> MutexGuard<'_, State> {
        let mut state = self.lock();
        state.sleepers += 1;
        state = self.changed.wait_while(state, blocked).unwrap_or_else(PoisonError::into_inner);
        state.sleepers -= 1;
        state
    }
}

/// Who waits for a command to be carried out, which decides how a long one is interrupted.
#[derive(Clone, Copy)]
pub(super) enum Caller<'a> {
    /// A session, where another thread goes on reading commands.
    Threaded { inbox: &'a Inbox, signals: &'a Arc<Signals> },
    /// A host that can send nothing more until this command is done.
    Blocked(&'a dyn Host),
}
