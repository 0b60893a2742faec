//! The `yote-board` command line.

use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, Result};
use clap::Parser;
use tokio::sync::Notify;

use super::sandbox::SandboxFlags;
use super::signals::keeping_nohup;
use crate::board::{AS_ENGINE, Board, GamesFile, Program};

/// Fixed, because a browser keeps saved games apart for each port.
const DEFAULT_PORT: u16 = 8529;

/// Play, analyse and replay Yote and Yut Nori in your browser.
#[derive(Parser)]
#[command(name = "yote-board", version)]
struct Arguments {
    /// The port on 127.0.0.1; 0 picks a free one [default: 8529, or a free one if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,

    /// Only print the address; do not open a browser
    #[arg(long)]
    no_open: bool,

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
        overhear: |text| drop(io::stderr().write_all(text)),
    })
}

fn serve(board: Board, arguments: &Arguments) -> Result<()> {
    let interrupted = Arc::new(Notify::new());
    let interrupt = Arc::clone(&interrupted);
    keeping_nohup(|| ctrlc::set_handler(move || interrupt.notify_one()))?;

    let listener = listen(arguments.port)?;
    let port = listener.local_addr()?.port();
    let address = format!("http://127.0.0.1:{port}/");
    // A closed output is no reason to stop serving.
    let _ = writeln!(io::stdout(), "{address}\nPress Ctrl-C to stop.");
    if arguments.port.is_none() && port != DEFAULT_PORT {
        eprintln!("note: port {DEFAULT_PORT} is taken, so games and statistics saved there will not show");
    }
    if !arguments.no_open && open::that_detached(&address).is_err() {
        eprintln!("note: no browser could be started; open {address} yourself");
    }
    Ok(board.serve(listener, interrupted.notified())?)
}

fn listen(port: Option<u16>) -> Result<TcpListener> {
    let bind = |port| {
        TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .with_context(|| format!("cannot listen on port {port} (--port 0 picks a free one)"))
    };
    port.map_or_else(|| bind(DEFAULT_PORT).or_else(|_| bind(0)), bind)
}
