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
struct Duty {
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
    duty: Mutex<Duty>,
    duty_changed: Condvar,
}

/// Answers every line of `input`, up to its end or `quit`. `output` gets one or more lines at a time.
pub fn serve(input: impl BufRead + Send, output: impl FnMut(&str) + Send + 'static) -> io::Result<()> {
    let output = Output::in_blocks(output);
    let pipe = Pipe {
        inbox: Inbox::new(output.clone()),
        input: Mutex::new((input, Ok(()))),
        duty: Mutex::default(),
        duty_changed: Condvar::new(),
    };
    thread::scope(|scope| {
        thread::Builder::new().name("engine".into()).stack_size(STACK_BYTES).spawn_scoped(scope, || {
            work(&pipe.inbox, output, || pipe.fetch());
            pipe.duty().over = true;
            pipe.duty_changed.notify_all();
        })?;
        pipe.watch();
        io::Result::Ok(())
    })?;
    pipe.input.into_inner().unwrap_or_else(PoisonError::into_inner).1
}

impl<R: BufRead> Pipe<R> {
    /// For the worker: returns once the inbox has a command, or will have no more.
    fn fetch(&self) {
        let mut duty = self.duty();
        duty.working = false;
        while self.inbox.is_hungry() {
            if duty.relieved {
                duty = self.duty_changed.wait(duty).unwrap_or_else(PoisonError::into_inner);
            } else {
                drop(duty);
                self.read();
                duty = self.duty();
            }
        }
        (duty.begun, duty.working) = (duty.begun + 1, true);
        if std::mem::take(&mut duty.dormant) {
            self.duty_changed.notify_all();
        }
    }

    /// For the caller's thread: reads whenever the worker has spent a whole tick on one command.
    fn watch(&self) {
        let (mut duty, mut seen) = (self.duty(), 0);
        while !duty.over && self.inbox.is_open() {
            if std::mem::replace(&mut seen, duty.begun) != duty.begun {
                duty = self.duty_changed.wait_timeout(duty, TICK).unwrap_or_else(PoisonError::into_inner).0;
            } else if duty.working {
                duty.relieved = true;
                drop(duty);
                self.read();
                duty = self.duty();
                duty.relieved = false;
                self.duty_changed.notify_all();
            } else {
                duty.dormant = true;
                duty = self.duty_changed.wait(duty).unwrap_or_else(PoisonError::into_inner);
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

    fn duty(&self) -> MutexGuard<'_, Duty> {
        self.duty.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
