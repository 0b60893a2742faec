//! Where replies go.

use std::fmt::Display;
use std::sync::{Arc, Mutex, PoisonError};

type Sink = dyn FnMut(&str) + Send;

/// The session's output, shared by its threads.
#[derive(Clone)]
pub(super) struct Output(Arc<Mutex<Sink>>);

impl Output {
    pub(super) fn new(sink: impl FnMut(&str) + Send + 'static) -> Self {
        Self(Arc::new(Mutex::new(sink)))
    }

    /// Writes each line of `text`, with no other thread's line between them.
    pub(super) fn write(&self, text: &str) {
        let mut sink = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        text.lines().for_each(|line| sink(line.trim_end()));
    }

    pub(super) fn note(&self, note: &str) {
        self.write(&format!("info string {}", note.replace(char::is_control, " ")));
    }

    pub(super) fn error(&self, error: impl Display) {
        self.note(&format!("error: {error}"));
    }
}
