//! An engine in a child process. Every exchange has a deadline and costs bounded memory.

mod declared;
mod dialogue;
mod lines;
mod meter;

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Write};
use std::process::ExitStatus;
use std::time::{Duration, Instant};

pub(crate) use declared::Declared;
use dialogue::Dialogue;
pub(crate) use dialogue::Log;
use lines::Lines;
pub(crate) use meter::{Meter, SAMPLE_EVERY};

use crate::system::{Flow, Launch, Pipes, Process};

/// How often a wait looks up to see whether it was cancelled or the engine has died.
const GLANCE: Duration = Duration::from_millis(50);
/// How long an engine may take to leave, after `quit` or after closing its output.
const GRACE: Duration = Duration::from_millis(250);

/// How long to wait for a reply.
#[derive(Clone, Copy)]
pub(crate) struct Wait<'a> {
    pub(crate) until: Instant,
    pub(crate) cancelled: &'a dyn Fn() -> bool,
}

/// Why no reply came.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Silence {
    Late,
    /// The engine closed its output, and exited if there is a status.
    Ended(Option<ExitStatus>),
    Cancelled,
}

/// Dropping it ends the engine and whatever that started.
pub(crate) struct Client {
    pub(crate) process: Process,
    pipes: Pipes,
    unsent: Vec<u8>,
    lines: Lines,
    dialogue: Dialogue,
    is_paused: bool,
    leave_by: Option<Instant>,
}

impl Client {
    /// Starts an engine, copying the whole dialogue to `log`. On Linux the engine dies with the
    /// calling thread, so that not even a killed runner leaves it behind.
    pub(crate) fn spawn(launch: Launch, log: Option<File>) -> io::Result<Self> {
        let (process, input, output, errors) = Process::spawn(launch)?;
        Ok(Self {
            process,
            pipes: Pipes::new(input, output)?,
            unsent: Vec::new(),
            lines: Lines::default(),
            dialogue: Dialogue::new(errors, log)?,
            is_paused: false,
            leave_by: None,
        })
    }

    /// Queues a line. It is written by the next `receive`, under that call's deadline.
    pub(crate) fn send(&mut self, line: impl Display) {
        let start = self.unsent.len();
        let _ = writeln!(self.unsent, "{line}");
        self.dialogue.sent(&self.unsent[start..self.unsent.len() - 1]);
    }

    /// Reads lines until `answer` accepts one.
    pub(crate) fn receive<T>(
        &mut self,
        wait: Wait<'_>,
        mut answer: impl FnMut(&str) -> Option<T>,
    ) -> Result<T, Silence> {
        let mut end = None;
        self.resume();
        loop {
            while let Some(line) = self.lines.next() {
                let reply = answer(&String::from_utf8_lossy(line));
                self.dialogue.received(line, reply.is_some());
                if let Some(reply) = reply {
                    return Ok(reply);
                }
            }
            if let Some(silence) = end {
                return Err(silence);
            }
            end = self.exchange(wait);
        }
    }

    /// Keeps a confined engine from running until it is next waited for.
    pub(crate) fn pause(&mut self) {
        if self.process.workspace().is_some() && !std::mem::replace(&mut self.is_paused, true) {
            self.process.set_paused(true);
        }
    }

    fn resume(&mut self) {
        if std::mem::take(&mut self.is_paused) {
            // It then wakes once, to find its input there.
            self.pipes.write(&mut self.unsent);
            self.process.set_paused(false);
        }
    }

    /// One turn at the pipes. Gives the reason to wait no longer, if there is one.
    fn exchange(&mut self, wait: Wait<'_>) -> Option<Silence> {
        if (wait.cancelled)() {
            return Some(Silence::Cancelled);
        }
        let left = wait.until.saturating_duration_since(Instant::now());
        let ended =
            match self.pipes.exchange(&mut self.unsent, |bytes| self.lines.push(bytes), left.min(GLANCE)) {
                Flow::Moved => false,
                // A grandchild can hold the pipe open after the engine's death.
                Flow::Idle => self.process.status().is_some(),
                Flow::Closed => true,
            };
        if ended {
            self.pipes.exchange(&mut self.unsent, |bytes| self.lines.push(bytes), Duration::ZERO);
            self.lines.finish();
            return Some(Silence::Ended(self.process.status_by(Instant::now() + GRACE)));
        }
        left.is_zero().then_some(Silence::Late)
    }

    /// Writes a remark into the dialogue.
    pub(crate) fn remark(&mut self, text: impl Display) {
        self.dialogue.remark(&text.to_string());
    }

    /// The start of a line that the engine has not ended.
    pub(crate) fn unfinished_line(&self) -> String {
        String::from_utf8_lossy(self.lines.rest()).into_owned()
    }

    /// The end of what the engine wrote to standard error.
    pub(crate) fn errors(&self) -> String {
        self.with_real_paths(self.dialogue.errors())
    }

    fn with_real_paths(&self, text: String) -> String {
        self.process.workspace().map(|workspace| workspace.with_real_paths(&text)).unwrap_or(text)
    }

    /// The recent dialogue and standard error, as plain text.
    pub(crate) fn transcript(&self) -> String {
        self.with_real_paths(self.dialogue.transcript())
    }

    pub(crate) fn kill(&mut self) {
        self.process.kill();
    }

    /// Sends `quit`, and allows the engine a moment to obey when it is dropped.
    pub(crate) fn dismiss(&mut self) {
        self.send("quit");
        self.resume();
        self.pipes.exchange(&mut self.unsent, |bytes| self.lines.push(bytes), Duration::ZERO);
        self.leave_by = Some(Instant::now() + GRACE);
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        if let Some(deadline) = self.leave_by {
            self.process.status_by(deadline);
        }
    }
}
