//! A child's input and output where pipes cannot be polled: a thread does the blocking for each.

use std::io::{self, Read, Write};
use std::process::{ChildStdin, ChildStdout};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError};
use std::time::Duration;
use std::{mem, thread};

use super::Flow;

/// How many chunks may wait in each direction.
const BACKLOG: usize = 4;

pub(crate) struct Pipes {
    input: SyncSender<Vec<u8>>,
    output: Receiver<Vec<u8>>,
}

impl Pipes {
    pub(crate) fn new(mut input: ChildStdin, mut output: ChildStdout) -> io::Result<Self> {
        let (to_engine, to_write) = mpsc::sync_channel::<Vec<u8>>(BACKLOG);
        let (read, from_engine) = mpsc::sync_channel(BACKLOG);
        thread::Builder::new()
            .spawn(move || to_write.iter().try_for_each(|bytes| input.write_all(&bytes)))?;
        thread::Builder::new().spawn(move || {
            let mut chunk = vec![0; 1 << 16];
            while let Ok(count @ 1..) = output.read(&mut chunk)
                && read.send(chunk[..count].to_vec()).is_ok()
            {}
        })?;
        Ok(Self { input: to_engine, output: from_engine })
    }

    /// Takes from `unsent` what can be written without waiting.
    pub(crate) fn write(&mut self, unsent: &mut Vec<u8>) {
        if !unsent.is_empty()
            && let Err(TrySendError::Full(bytes)) = self.input.try_send(mem::take(unsent))
        {
            *unsent = bytes;
        }
    }

    /// Hands `unsent` over if there is room, and reads what comes within `patience`.
    pub(crate) fn exchange(
        &mut self,
        unsent: &mut Vec<u8>,
        hear: impl FnOnce(&[u8]),
        patience: Duration,
    ) -> Flow {
        self.write(unsent);
        match self.output.recv_timeout(patience) {
            Ok(bytes) => {
                hear(&bytes);
                Flow::Moved
            }
            Err(RecvTimeoutError::Timeout) => Flow::Idle,
            Err(RecvTimeoutError::Disconnected) => Flow::Closed,
        }
    }
}
