//! Joins one WebSocket to one engine process. When either ends, so does the other.
//!
//! A message in either direction is text of one or more whole lines.

use axum::extract::ws::{CloseFrame, Message, WebSocket};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::process::{ChildStdin, ChildStdout};
use tokio::sync::{OwnedSemaphorePermit, mpsc};

use super::filter;
use super::program::Program;

const MAX_ENGINE_LINE_BYTES: usize = 64 << 10;
/// Messages that may wait for an engine that is not reading.
const BACKLOG: usize = 64;

/// The close codes, which `assets/engine/connection.js` reads.
const ENGINE_FAILED: u16 = 4000;
const NO_ROOM: u16 = 4001;

pub(super) async fn run(mut socket: WebSocket, program: Program, slot: Option<OwnedSemaphorePermit>) {
    let (code, reason) = match slot {
        Some(_held) => match serve(&mut socket, &program).await {
            Ok(()) => return,
            Err(reason) => (ENGINE_FAILED, reason),
        },
        None => (NO_ROOM, "too many engines are running"),
    };
    // Closing with messages unread would reset the connection, and the page would miss the reason.
    if socket.send(Message::Close(Some(CloseFrame { code, reason: reason.into() }))).await.is_ok() {
        let drain = async { while let Some(Ok(_)) = socket.recv().await {} };
        let _ = tokio::time::timeout(std::time::Duration::from_secs(1), drain).await;
    }
}

/// Returns `Ok` when the page has gone, and otherwise what went wrong with the engine.
async fn serve(socket: &mut WebSocket, program: &Program) -> Result<(), &'static str> {
    let (_process, stdin, stdout) = program.start().map_err(|_| "it could not be started")?;
    let (commands, backlog) = mpsc::channel(BACKLOG);
    tokio::spawn(feed(stdin, backlog));
    let mut output = Output { stdout, unsent: Vec::new() };
    loop {
        let reply = tokio::select! {
            lines = output.lines() => lines?,
            message = socket.recv() => match message {
                Some(Ok(Message::Text(text))) => match vet(&text) {
                    Ok(lines) => {
                        commands.try_send(lines).map_err(|_| "it stopped reading")?;
                        continue;
                    }
                    Err(refusal) => format!("info string error: {refusal}\n"),
                },
                Some(Ok(Message::Ping(_) | Message::Pong(_))) => continue,
                _ => return Ok(()),
            },
        };
        if socket.send(Message::Text(reply.into())).await.is_err() {
            return Ok(());
        }
    }
}

/// One refused line refuses the whole message, since later lines may rely on it.
fn vet(message: &str) -> Result<String, filter::Refusal> {
    message.lines().map(|line| filter::vet(line).map(|line| line + "\n")).collect()
}

/// Writes apart from the reading, so that neither pipe can fill while the other is waited for.
async fn feed(mut stdin: ChildStdin, mut backlog: mpsc::Receiver<String>) {
    while let Some(lines) = backlog.recv().await {
        if stdin.write_all(lines.as_bytes()).await.is_err() || stdin.flush().await.is_err() {
            return;
        }
    }
}

struct Output {
    stdout: ChildStdout,
    unsent: Vec<u8>,
}

impl Output {
    /// Every whole line that has arrived. Cancelling it loses nothing.
    async fn lines(&mut self) -> Result<String, &'static str> {
        let mut chunk = [0; 16 << 10];
        loop {
            let length = self.stdout.read(&mut chunk).await.unwrap_or(0);
            if length == 0 {
                return Err("it exited");
            }
            self.unsent.extend_from_slice(&chunk[..length]);
            if let Some(last) = self.unsent.iter().rposition(|&byte| byte == b'\n') {
                let rest = self.unsent.split_off(last + 1);
                let lines = std::mem::replace(&mut self.unsent, rest);
                return Ok(String::from_utf8_lossy(&lines).into_owned());
            }
            if self.unsent.len() > MAX_ENGINE_LINE_BYTES {
                return Err("it wrote an overlong line");
            }
        }
    }
}
