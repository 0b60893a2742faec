//! Where replies go.

use std::fmt::Display;
use std::sync::{Arc, Mutex, PoisonError};

type Sink = dyn FnMut(&str) + Send;

/// The session's output, shared by its threads.
#[derive(Clone)]
pub(super) struct Output(Arc<Mutex<Sink>>);

impl Output {
    /// `sink` gets a line at a time.
    pub(super) fn new(mut sink: impl FnMut(&str) + Send + 'static) -> Self {
        Self(Arc::new(Mutex::new(move |text: &str| text.lines().for_each(|line| sink(line.trim_end())))))
    }

    /// `sink` gets the lines of each `write` together, so that they wake the host only once.
    pub(super) fn in_blocks(mut sink: impl FnMut(&str) + Send + 'static) -> Self {
        Self(Arc::new(Mutex::new(move |text: &str| {
            sink(&Vec::from_iter(text.lines().map(str::trim_end)).join("\n"))
        })))
    }

    /// Writes each line of `text`, with no other thread's line between them.
    pub(super) fn write(&self, text: &str) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)(text);
    }

    pub(super) fn note(&self, note: &str) {
        self.write(&format!("info string {}", note.replace(char::is_control, " ")));
    }

    pub(super) fn error(&self, error: impl Display) {
        self.note(&format!("error: {error}"));
    }
}
