//! The `yote-board` command line.

use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use clap::Parser;
use tokio::sync::Notify;

use super::signals::keeping_nohup;
use crate::board::{AS_ENGINE, Board, GamesFile, Program, is_own_board};
use crate::cli::flags::SandboxFlags;

/// Fixed, because a browser keeps saved games apart for each port.
const DEFAULT_PORT: u16 = 8529;

/// Play, analyse and replay Yote and Yut Nori in your browser.
#[derive(Parser)]
#[command(name = "yote-board", version)]
struct Arguments {
    /// The port on 127.0.0.1; 0 picks a free one [default: 8529]
    #[arg(long, value_name = "N")]
    port: Option<u16>,

    /// Only print the address; do not open a browser
    #[arg(long)]
    no_open: bool,

    /// Let in the other users of this machine too
    #[arg(long)]
    any_user: bool,

    /// Seat another engine as the opponent: any bot that yote-runner takes, or a command such as "python3 bot.py"
    #[arg(long, value_name = "COMMAND")]
    engine: Option<String>,

    #[command(flatten)]
    sandbox: SandboxFlags,

    /// A folder made by `yote-engine tablebase`, for exact analysis, reviews, hints and top-level play; may be repeated
    #[arg(long, value_name = "DIR")]
    tablebase: Vec<PathBuf>,

    /// A runner's games.csv to step through, or the folder that holds it
    #[arg(value_name = "GAMES.csv")]
    games: Option<PathBuf>,
}

/// Runs `yote-board`.
pub fn main() -> ExitCode {
    if std::env::var_os(AS_ENGINE).is_some() {
        return super::engine::main();
    }
    let arguments = Arguments::parse_from(crate::system::arguments());
    super::output::print_logged_warnings();
    let (error, status) = match prepare(&arguments) {
        Err(error) => (error, 2),
        Ok(board) => match serve(board, &arguments) {
            Err(error) => (error, 1),
            Ok(()) => return ExitCode::SUCCESS,
        },
    };
    eprintln!("error: {error:#}");
    ExitCode::from(status)
}

fn prepare(arguments: &Arguments) -> Result<Board> {
    let mut warnings = Vec::new();
    let guest = arguments
        .engine
        .as_deref()
        .map(|text| Program::guest(text, arguments.sandbox.options(), &mut warnings));
    super::output::warn(warnings);
    Ok(Board {
        guest: guest.transpose().context("--engine")?,
        expert: Program::expert(&arguments.tablebase).context("--tablebase")?,
        games: arguments.games.clone().map(GamesFile::open).transpose()?,
        any_user: arguments.any_user,
        on_stderr: |text| drop(io::stderr().write_all(text)),
    })
}

fn serve(board: Board, arguments: &Arguments) -> Result<()> {
    let interrupted = Arc::new(Notify::new());
    let interrupt = Arc::clone(&interrupted);
    keeping_nohup(|| ctrlc::set_handler(move || interrupt.notify_one()))?;

    let is_plain = arguments.engine.is_none() && arguments.games.is_none() && arguments.tablebase.is_empty();
    let listener = match arguments.port {
        Some(port) => Some(
            bind(port)
                .with_context(|| format!("cannot listen on port {port} (--port 0 picks a free one)"))?,
        ),
        None => claim(DEFAULT_PORT, is_plain && !arguments.any_user)?,
    };
    let Some(listener) = listener else {
        announce(DEFAULT_PORT, "Your board is running there already.", arguments);
        return Ok(());
    };
    announce(listener.local_addr()?.port(), "Press Ctrl-C to stop.", arguments);
    Ok(board.serve(listener, interrupted.notified())?)
}

fn announce(port: u16, remark: &str, arguments: &Arguments) {
    let address = format!("http://127.0.0.1:{port}/");
    // A closed output is no reason to stop serving.
    let _ = writeln!(io::stdout(), "{address}\n{remark}");
    if !arguments.no_open && open::that_detached(&address).is_err() {
        eprintln!("note: no browser could be started; open {address} yourself");
    }
}

fn bind(port: u16) -> io::Result<TcpListener> {
    TcpListener::bind((Ipv4Addr::LOCALHOST, port))
}

/// Listens on the port that has the saved games, and never on another. Gives `None` if this user's board is
/// there already and `may_reuse` says that it will do.
fn claim(port: u16, may_reuse: bool) -> Result<Option<TcpListener>> {
    let cause = match bind(port) {
        Ok(listener) => return Ok(Some(listener)),
        Err(error) if error.kind() != io::ErrorKind::AddrInUse => error.to_string(),
        Err(_) if !is_own_board(port) => "another program or user has it".into(),
        Err(_) if may_reuse => return Ok(None),
        Err(_) => "your other yote-board has it".into(),
    };
    bail!(
        "cannot listen on port {port}: {cause}. The browser keeps your games under that port, so free it, \
         or add --port 0 to go on without them"
    )
}

#[cfg(test)]
mod tests {
    use std::thread;

    use super::*;

    #[test]
    fn a_taken_port_is_reused_only_if_it_is_the_users_own_board() {
        let refusal = |port, may_reuse| claim(port, may_reuse).unwrap_err().to_string();
        let stranger = bind(0).unwrap();
        let port = stranger.local_addr().unwrap().port();
        thread::scope(|scope| {
            scope.spawn(|| drop(stranger.accept()));
            assert!(refusal(port, true).contains("another program or user has it"));
        });

        let listener = claim(0, true).unwrap().unwrap();
        let port = listener.local_addr().unwrap().port();
        let stop = Arc::new(Notify::new());
        let stopped = Arc::clone(&stop);
        let board = prepare(&Arguments::parse_from(["yote-board"])).unwrap();
        let server = thread::spawn(move || board.serve(listener, stopped.notified()));
        assert!(claim(port, true).unwrap().is_none());
        assert!(refusal(port, false).contains("your other yote-board has it"));
        stop.notify_one();
        server.join().unwrap().unwrap();
    }
}
