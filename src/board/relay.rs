//! Joins one WebSocket to one engine process. When either ends, so does the other.
//!
//! A message in either direction is text of one or more whole lines.

use std::collections::VecDeque;
use std::time::Duration;

use axum::extract::ws::{CloseFrame, Message, WebSocket};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::process::ChildStdout;
use tokio::sync::OwnedSemaphorePermit;
use tokio::time::{Instant, MissedTickBehavior};

use super::bot_options::BotOptions;
use super::filter;
use super::program::Program;
use crate::arena::Meter;

const MAX_ENGINE_LINE_BYTES: usize = 64 << 10;
/// While more than this waits for the engine, the page must wait too.
const MAX_BACKLOG_BYTES: usize = 1 << 20;
/// For an engine that neither reads nor writes behind a full backlog.
const TIMEOUT: Duration = Duration::from_secs(15);
const SAMPLE_EVERY: Duration = Duration::from_millis(200);

/// The close codes, which `assets/engine/socket.js` reads.
const ENGINE_FAILED: u16 = 4000;
const NO_ROOM: u16 = 4001;

pub(super) async fn run(
    mut socket: WebSocket,
    program: Program,
    slot: Option<OwnedSemaphorePermit>,
    on_stderr: fn(&[u8]),
) {
    let (code, reason) = match slot {
        Some(_held) => match serve(&mut socket, &program, on_stderr).await {
            Ok(()) => return,
            Err(reason) => (ENGINE_FAILED, reason),
        },
        None => (NO_ROOM, "too many engines are running"),
    };
    // Closing with messages unread would reset the connection, and the page would miss the reason.
    if socket.send(Message::Close(Some(CloseFrame { code, reason: reason.into() }))).await.is_ok() {
        let drain = async { while let Some(Ok(_)) = socket.recv().await {} };
        let _ = tokio::time::timeout(Duration::from_secs(1), drain).await;
    }
}

/// Returns `Ok` when the page has gone, and otherwise what went wrong with the engine.
async fn serve(socket: &mut WebSocket, program: &Program, on_stderr: fn(&[u8])) -> Result<(), &'static str> {
    let (process, mut stdin, stdout) = program.start(on_stderr).map_err(|_| "it could not be started")?;
    let mut output = Output { stdout, unsent: Vec::new() };
    let mut options = BotOptions::new(&program.bot);
    let mut backlog = VecDeque::new();
    let mut meter = Meter::new(program.sandbox.memory_mib().filter(|_| !program.bot.is_built_in()));
    let mut samples = tokio::time::interval(SAMPLE_EVERY);
    samples.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let mut last_active = Instant::now();
    loop {
        let is_full = backlog.len() > MAX_BACKLOG_BYTES;
        // Reading and writing go on side by side, so that neither pipe can fill while the other is waited for.
        let reply = tokio::select! {
            lines = output.lines() => lines.inspect(|lines| options.read_declared(lines))?,
            written = stdin.write(backlog.as_slices().0), if !backlog.is_empty() => {
                // An engine that has closed its input may still have last words.
                last_active = Instant::now();
                backlog.drain(..written.unwrap_or(backlog.len()));
                continue;
            }
            _ = samples.tick(), if meter.has_limit() => {
                meter.sample(&process);
                match meter.excess() {
                    Some(_) => return Err("it held more memory than --memory allows"),
                    None => continue,
                }
            }
            () = tokio::time::sleep_until(last_active + TIMEOUT), if is_full => return Err("it stopped reading"),
            message = socket.recv(), if !is_full => match message {
                Some(Ok(Message::Text(text))) => match vet(&text, &mut options) {
                    Ok(lines) => {
                        last_active = Instant::now();
                        backlog.extend(lines.as_bytes());
                        continue;
                    }
                    Err(refusal) => format!("info string error: {refusal}\n"),
                },
                Some(Ok(Message::Ping(_) | Message::Pong(_))) => continue,
                _ => return Ok(()),
            },
        };
        last_active = Instant::now();
        if socket.send(Message::Text(reply.into())).await.is_err() {
            return Ok(());
        }
    }
}

/// One refused line refuses the whole message, since later lines may rely on it.
fn vet(message: &str, options: &mut BotOptions<'_>) -> Result<String, String> {
    let lines: Result<Vec<_>, _> = message.lines().map(filter::vet).collect();
    let lines = lines.map_err(|refusal| refusal.to_string())?;
    lines.into_iter().map(|line| options.amend(line).map(|line| line + "\n")).collect()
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
