//! Long work on a thread of its own, while the calling thread stays Python's: it notices Ctrl-C,
//! and makes every call into Python, so that a debugger, a notebook's output and thread-locals work.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;

use crate::engine::Signals;

const SIGNAL_CHECK: Duration = Duration::from_millis(20);
/// Room for a deep search, which some systems do not give Python's own threads.
const STACK_BYTES: usize = 32 << 20;

type Callback = Box<dyn FnOnce(Python<'_>) -> PyResult<()> + Send>;

/// The way from the work back to the calling thread. `None` says that the work has ended.
#[derive(Clone)]
pub(super) struct Callbacks(Sender<Option<Callback>>);

impl Callbacks {
    /// Has `callback` run soon, unless an exception has ended the attendance.
    pub(super) fn post(&self, callback: impl FnOnce(Python<'_>) -> PyResult<()> + Send + 'static) {
        self.0.send(Some(Box::new(callback))).ok();
    }

    /// The same, waiting for its answer. There is none after an exception.
    pub(super) fn ask<T: Send + 'static>(
        &self,
        callback: impl FnOnce(Python<'_>) -> PyResult<T> + Send + 'static,
    ) -> Option<T> {
        let (sender, answer) = mpsc::channel();
        self.post(move |py| callback(py).map(|value| drop(sender.send(value))));
        answer.recv().ok()
    }
}

/// Wakes the calling thread at the end of the work, even after a panic.
struct Farewell(Callbacks);

impl Drop for Farewell {
    fn drop(&mut self) {
        self.0.0.send(None).ok();
    }
}

/// Runs `work` without the GIL, and `meanwhile` with it now and then. An exception from that, a signal
/// or a callback stops `halt`, which must end the work, and is raised once it has.
pub(super) fn attend<T: Send>(
    py: Python<'_>,
    halt: &Signals,
    meanwhile: impl Fn() -> PyResult<()>,
    work: impl FnOnce(&Callbacks) -> T + Send,
) -> PyResult<T> {
    let (sender, mut callbacks) = mpsc::channel();
    let farewell = Farewell(Callbacks(sender));
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
            let farewell = farewell;
            work(&farewell.0)
        })?;
        let attended = loop {
            let callbacks = &mut callbacks;
            let done = match py.detach(move || callbacks.recv_timeout(SIGNAL_CHECK)) {
                Ok(Some(callback)) => callback(py),
                Err(RecvTimeoutError::Timeout) => meanwhile(),
                Ok(None) | Err(RecvTimeoutError::Disconnected) => break Ok(()),
            };
            if let Err(error) = done.and_then(|()| py.check_signals()) {
                halt.stop();
                break Err(error);
            }
        };
        drop(callbacks);
        let result = py.detach(|| worker.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        attended.map(|()| result)
    })
}
