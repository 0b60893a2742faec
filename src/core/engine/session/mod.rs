//! The protocol without a process: lines in, lines out.
//!
//! The caller's thread only reads commands into the inbox. A worker thread carries them out in
//! order, and an endless search gets a third thread, so that the worker can answer queries.

mod dispatch;
mod go;
mod handler;
mod inbox;
mod interpreter;
mod output;
mod pipe;
mod query;
mod request;
mod threads;

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use inbox::Inbox;
pub use interpreter::Interpreter;
use interpreter::work;
use output::Output;
pub use pipe::serve;
use threads::{join, spawn};

use crate::search::abort::Abort;

/// The engine inside your own program, for where a child process cannot be started.
///
/// It speaks exactly the protocol of the `yote-engine` binary, which `protocol.md` describes.
/// Dropping it is `quit`.
///
/// ```
/// # use yote_core as yote_engine;
/// use std::sync::mpsc;
/// use yote_engine::engine::Session;
///
/// let (sender, replies) = mpsc::channel();
/// let engine = Session::new(move |line| drop(sender.send(line.to_owned())))?;
/// engine.send("position fen 6/6/2wb2/6/6 w 0 0");
/// engine.send("go depth 3 searchmoves c3e3");
/// let answer = replies.iter().find(|line| line.starts_with("bestmove"));
/// assert_eq!(answer.as_deref(), Some("bestmove c3e3"));
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Session {
    inbox: Arc<Inbox>,
    worker: Option<JoinHandle<()>>,
    abort: Abort,
}

impl Session {
    /// Starts an engine, which fails only when the system refuses it a thread.
    ///
    /// `output` gets each line of reply, without a line end. It is called one line at a time from
    /// any thread, the caller's included, and must not call back into the session.
    pub fn new(output: impl FnMut(&str) + Send + 'static) -> io::Result<Self> {
        let output = Output::new(output);
        let inbox = Arc::new(Inbox::new(output.clone()));
        let shared = Arc::clone(&inbox);
        Self::start(inbox, move || work(&shared, output, || {}))
    }

    /// A session whose [`send`](Self::send) queues any amount. `ended` is called after its last line,
    /// with the panic that ended it, if one did.
    #[doc(hidden)]
    pub fn unbounded(
        output: impl FnMut(&str) + Send + 'static,
        ended: impl FnOnce(thread::Result<()>) + Send + 'static,
    ) -> io::Result<Self> {
        let output = Output::new(output);
        let inbox = Arc::new(Inbox::unbounded(output.clone()));
        let shared = Arc::clone(&inbox);
        let run = AssertUnwindSafe(move || work(&shared, output, || {}));
        Self::start(inbox, move || ended(catch_unwind(run)))
    }

    fn start(inbox: Arc<Inbox>, work: impl FnOnce() + Send + 'static) -> io::Result<Self> {
        let abort = Abort::default();
        let watched = abort.clone();
        let worker = spawn("engine", move || {
            watched.watch();
            work();
        })?;
        Ok(Self { inbox, worker: Some(worker), abort })
    }

    /// Hands over one or more whole lines, without waiting for their replies. Gives `false` once
    /// `quit` has been sent, after which lines are ignored.
    pub fn send(&self, lines: &str) -> bool {
        self.inbox.post_lines(lines);
        self.inbox.is_open()
    }

    /// Ends the input: returns once every command has been answered. An endless search is stopped.
    pub fn finish(mut self) {
        self.inbox.close();
        if let Some(worker) = self.worker.take() {
            join(worker);
        }
    }

    /// Ends it at once. `quit` would first answer the quick commands before it, and wait for a perft.
    /// The lines that still come must be thrown away.
    #[doc(hidden)]
    pub fn abort(self) {
        self.abort.raise();
        self.inbox.abandon();
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        if let Some(worker) = self.worker.take() {
            self.inbox.post_lines("quit");
            // A panic there has been printed already, and must not become a second one here.
            worker.join().ok();
        }
    }
}

impl std::fmt::Debug for Session {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Session").finish_non_exhaustive()
    }
}
