//! A child's input and output on Unix: pipes that never block, and no thread in between.

use std::io::{self, ErrorKind, Read, Write};
use std::process::{ChildStdin, ChildStdout};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::ioctl_fionbio;

use super::Flow;

pub(crate) struct Pipes {
    input: ChildStdin,
    output: ChildStdout,
    chunk: Vec<u8>,
}

impl Pipes {
    pub(crate) fn new(input: ChildStdin, output: ChildStdout) -> io::Result<Self> {
        ioctl_fionbio(&input, true)?;
        ioctl_fionbio(&output, true)?;
        Ok(Self { input, output, chunk: vec![0; 1 << 16] })
    }

    /// Takes from `unsent` what can be written without waiting.
    pub(crate) fn write(&mut self, unsent: &mut Vec<u8>) {
        if !unsent.is_empty() {
            match self.input.write(unsent) {
                Ok(written) => drop(unsent.drain(..written)),
                Err(error) if is_passing(&error) => {}
                // The engine has stopped listening. Its output tells the rest.
                Err(_) => unsent.clear(),
            }
        }
    }

    /// Writes what it can of `unsent`, and reads what comes within `patience`. Doing both at once
    /// keeps an engine that talks before it listens from blocking us.
    pub(crate) fn exchange(
        &mut self,
        unsent: &mut Vec<u8>,
        hear: impl FnOnce(&[u8]),
        patience: Duration,
    ) -> Flow {
        self.write(unsent);
        self.wait(!unsent.is_empty(), patience);
        match self.output.read(&mut self.chunk) {
            Ok(count @ 1..) => {
                hear(&self.chunk[..count]);
                Flow::Moved
            }
            Err(error) if is_passing(&error) => Flow::Idle,
            _ => Flow::Closed,
        }
    }

    fn wait(&self, to_write: bool, patience: Duration) {
        let mut watched =
            [PollFd::new(&self.output, PollFlags::IN), PollFd::new(&self.input, PollFlags::OUT)];
        // An error only ends the wait early.
        let _ = poll(&mut watched[..if to_write { 2 } else { 1 }], patience.try_into().ok().as_ref());
    }
}

fn is_passing(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}
