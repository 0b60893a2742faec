//! The lines that an engine has written and its host has not yet read.
//!
//! A channel would leave thread-local data in the host's threads, which keeps a library from being unloaded.

use std::collections::VecDeque;
use std::ffi::{CString, c_char};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

#[derive(Default)]
struct State {
    unread: VecDeque<CString>,
    /// The line that the host may still be looking at.
    last_read: CString,
    has_ended: bool,
}

#[derive(Default)]
pub(super) struct Replies {
    state: Mutex<State>,
    changed: Condvar,
}

impl Replies {
    pub(super) fn push(&self, line: &str) {
        let line = CString::new(line.replace('\0', " ")).unwrap_or_default();
        self.change(|state| state.unread.extend((!state.has_ended).then_some(line)));
    }

    /// No more lines will come. A panic is told in a last one.
    pub(super) fn end(&self, how: thread::Result<()>) {
        if let Err(panic) = how {
            let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
            let cause = cause.unwrap_or("no cause is known").replace(char::is_control, " ");
            self.push(&format!("info string error: the engine has crashed: {cause}"));
        }
        self.change(|state| state.has_ended = true);
    }

    /// Nor will any more be read.
    pub(super) fn discard(&self) {
        self.change(|state| (state.unread, state.has_ended) = (VecDeque::new(), true));
    }

    /// The next line, which stays in place until the one after it is taken.
    pub(super) fn next(&self, timeout: Option<Duration>) -> Option<*const c_char> {
        let is_due = |state: &mut State| state.unread.is_empty() && !state.has_ended;
        let mut state = match timeout {
            Some(timeout) => {
                self.changed
                    .wait_timeout_while(self.lock(), timeout, is_due)
                    .unwrap_or_else(PoisonError::into_inner)
                    .0
            }
            None => self.changed.wait_while(self.lock(), is_due).unwrap_or_else(PoisonError::into_inner),
        };
        state.last_read = state.unread.pop_front()?;
        Some(state.last_read.as_ptr())
    }

    fn change(&self, change: impl FnOnce(&mut State)) {
        change(&mut self.lock());
        self.changed.notify_all();
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
