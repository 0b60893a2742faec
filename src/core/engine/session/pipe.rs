//! A session on a stream of input, as the engine's process runs it.
//!
//! Handing each command from a reading thread to a working one would cost more than a quick command
//! does. So the worker reads for itself, and the caller's thread takes the input over only while a
//! command lasts.

use std::io::{self, BufRead};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::inbox::Inbox;
use super::interpreter::work;
use super::output::Output;
use super::threads::STACK_BYTES;
use crate::protocol::read_line;

/// A command lasts when it spans one of these.
const TICK: Duration = Duration::from_micros(500);

#[derive(Default)]
struct Handover {
    /// How many commands the worker has begun.
    begun: u64,
    working: bool,
    /// Whether the caller's thread has the input.
    relieved: bool,
    /// Whether the caller's thread has stopped ticking, because nothing is happening.
    dormant: bool,
    over: bool,
}

struct Pipe<R> {
    inbox: Inbox,
    /// The stream, and the error that ended it.
    input: Mutex<(R, io::Result<()>)>,
    handover: Mutex<Handover>,
    changed: Condvar,
}

/// Answers every line of `input`, up to its end or `quit`. `output` gets one or more lines at a time.
pub fn serve(input: impl BufRead + Send, output: impl FnMut(&str) + Send + 'static) -> io::Result<()> {
    let output = Output::in_blocks(output);
    let pipe = Pipe {
        inbox: Inbox::new(output.clone()),
        input: Mutex::new((input, Ok(()))),
        handover: Mutex::default(),
        changed: Condvar::new(),
    };
    thread::scope(|scope| {
        thread::Builder::new().name("engine".into()).stack_size(STACK_BYTES).spawn_scoped(scope, || {
            work(&pipe.inbox, output, || pipe.fetch());
            pipe.handover().over = true;
            pipe.changed.notify_all();
        })?;
        pipe.watch();
        io::Result::Ok(())
    })?;
    pipe.input.into_inner().unwrap_or_else(PoisonError::into_inner).1
}

impl<R: BufRead> Pipe<R> {
    /// For the worker: returns once the inbox has a command, or will have no more.
    fn fetch(&self) {
        let mut handover = self.handover();
        handover.working = false;
        while self.inbox.would_wait() {
            if handover.relieved {
                handover = self.changed.wait(handover).unwrap_or_else(PoisonError::into_inner);
            } else {
                drop(handover);
                self.read();
                handover = self.handover();
            }
        }
        (handover.begun, handover.working) = (handover.begun + 1, true);
        if std::mem::take(&mut handover.dormant) {
            self.changed.notify_all();
        }
    }

    /// For the caller's thread: reads whenever the worker has spent a whole tick on one command.
    fn watch(&self) {
        let (mut handover, mut seen) = (self.handover(), 0);
        while !handover.over && self.inbox.is_open() {
            if std::mem::replace(&mut seen, handover.begun) != handover.begun {
                handover =
                    self.changed.wait_timeout(handover, TICK).unwrap_or_else(PoisonError::into_inner).0;
            } else if handover.working {
                handover.relieved = true;
                drop(handover);
                self.read();
                handover = self.handover();
                handover.relieved = false;
                self.changed.notify_all();
            } else {
                handover.dormant = true;
                handover = self.changed.wait(handover).unwrap_or_else(PoisonError::into_inner);
            }
        }
    }

    /// Moves one line from the input to the inbox.
    fn read(&self) {
        let (input, ending) = &mut *self.input.lock().unwrap_or_else(PoisonError::into_inner);
        let mut line = Vec::new();
        match read_line(input, &mut line) {
            Ok(true) => self.inbox.post_lines(&String::from_utf8_lossy(&line)),
            Ok(false) => self.inbox.close(),
            Err(error) => {
                *ending = Err(error);
                self.inbox.post_lines("quit");
            }
        }
    }

    fn handover(&self) -> MutexGuard<'_, Handover> {
        self.handover.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
