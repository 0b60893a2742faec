//! The `yote-engine` command line.

mod tablebase;
mod train;

use std::io::{self, Write};
use std::process::{self, ExitCode};
use std::time::Instant;

use clap::{Parser, Subcommand, value_parser};

use crate::cli::flags::RuleFlags;
use crate::engine::{self, Signals, bench};
use crate::game::{Game, PositionError, RuleError};
use crate::games::with_game;
use crate::protocol::{MAX_PERFT_DEPTH, per_second};
use crate::report::cell;
use crate::search::Tunable;

/// An engine for Yote and Yut Nori.
///
/// With no command it speaks UGI on standard input and output: start it and type `help`.
#[derive(Parser)]
#[command(name = "yote-engine", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Search fixed positions on one thread; the node count is the same on every machine
    Bench {
        /// Time uniformly random games of yote instead
        #[arg(long)]
        playouts: bool,
        /// Search to this depth
        #[arg(long, default_value_t = bench::DEPTH, value_parser = value_parser!(u32).range(1..), conflicts_with = "playouts")]
        depth: u32,
    },
    /// Count the move sequences of a given length, on one thread
    Perft(Perft),
    /// Build endgame tables for Yote, or solve two-player Yut Nori
    Tablebase(tablebase::Args),
    /// List the search parameters that setoption takes but ugi does not show, as CSV
    Params,
    /// Train a net by self-play
    #[command(subcommand)]
    Train(train::Train),
}

#[derive(clap::Args)]
struct Perft {
    /// The length in plies
    #[arg(value_parser = value_parser!(u32).range(..=i64::from(MAX_PERFT_DEPTH)))]
    depth: u32,
    #[command(flatten)]
    rules: RuleFlags,
    /// Count from this position instead of the start
    #[arg(long, value_name = "TEXT")]
    fen: Option<String>,
    /// Also give the count after each first move
    #[arg(long)]
    divide: bool,
}

/// An argument that cannot be used, in a full message.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct BadInput(String);

/// Runs the command line, and gives the exit status: 2 for bad usage or input, 1 for other failures.
pub fn main() -> ExitCode {
    crate::system::share_heap_if_limited();
    let outcome = match super::output::arguments::<Arguments>().command {
        None => speak_protocol(),
        Some(Command::Bench { playouts: true, .. }) => {
            bench_playouts();
            Ok(())
        }
        Some(Command::Bench { depth, .. }) => bench_search(depth),
        Some(Command::Perft(perft)) => perft.run(),
        Some(Command::Tablebase(args)) => args.run(),
        Some(Command::Params) => {
            list_params();
            Ok(())
        }
        Some(Command::Train(train)) => train.run(),
    };
    let Err(error) = outcome.and_then(|()| super::output::check_written()) else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    let bad_input = error.is::<RuleError>() || error.is::<PositionError>() || error.is::<BadInput>();
    ExitCode::from(if bad_input { 2 } else { 1 })
}

/// Prints and flushes a line. When nobody is reading any more, there is nothing left to do.
fn say(line: &str) {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(format!("{line}\n").as_bytes()).and_then(|()| stdout.flush()) {
        Ok(()) => {}
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => process::exit(0),
        Err(error) => {
            eprintln!("error: cannot write the output: {error}");
            process::exit(1)
        }
    }
}

fn speak_protocol() -> anyhow::Result<()> {
    // Should any thread panic, the host must see a crash rather than wait for a reply.
    let print_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        print_panic(panic);
        process::exit(101)
    }));
    Ok(engine::serve(io::BufReader::new(io::stdin()), say)?)
}

fn bench_search(depth: u32) -> anyhow::Result<()> {
    let report = |game: &str, position: &str, nodes| say(&format!("{game:<12}{position:<44}{nodes:>10}"));
    let work = bench::search(depth, &Signals::default(), report).map_err(anyhow::Error::from_boxed)?;
    say(&format!("{} nodes {} nps", work.count, per_second(work.count, work.time)));
    Ok(())
}

fn bench_playouts() {
    const GAMES: u64 = 500_000;
    let plies = bench::playouts(GAMES);
    say(&format!("{GAMES} games, {} plies, {} ms", plies.count, plies.time.as_millis()));
    say(&format!(
        "{} playouts/s {} plies/s",
        per_second(GAMES, plies.time),
        per_second(plies.count, plies.time)
    ));
}

fn list_params() {
    say("name,default,min,max");
    for Tunable { name, default, min, max } in crate::games::tunables() {
        say(cell::line([name.to_string(), default.to_string(), min.to_string(), max.to_string()]).trim_end());
    }
}

impl Perft {
    fn run(&self) -> anyhow::Result<()> {
        let rules = self.rules.read()?;
        with_game!(rules, G => {
            let position = self.fen.as_ref().map_or(Ok(G::start(&rules)), |fen| G::parse(fen, &rules))?;
            self.count(&position);
        });
        Ok(())
    }

    fn count(&self, position: &impl Game) {
        let started = Instant::now();
        let leaves = if self.divide && self.depth > 0 {
            let counts = position.moves().into_iter().map(|mv| (mv, position.play(mv).perft(self.depth - 1)));
            counts.inspect(|(mv, leaves)| say(&format!("{mv} {leaves}"))).map(|(_, leaves)| leaves).sum()
        } else {
            position.perft(self.depth)
        };
        let time = started.elapsed();
        say(&format!("{leaves} leaves {} ms {} leaves/s", time.as_millis(), per_second(leaves, time)));
    }
}
