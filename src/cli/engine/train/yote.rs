//! `yote-engine train yote`.

use std::path::PathBuf;
use std::sync::Mutex;

use clap::value_parser;
use indicatif::ProgressBar;

use crate::arena::schedule::Shard;
use crate::cli::flags::ThreadFlag;
use crate::cli::output::say;
use crate::cli::progress;
use crate::system::lock;
use crate::train::yote::{Errors, Recipe, Step, Trainer, Watcher};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The folder for games, checkpoints and nets; the same command resumes in it
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Go on from this net, instead of starting from nothing
    #[arg(long, value_name = "NET")]
    from: Option<PathBuf>,
    /// Where all randomness comes from
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u64).range(..=i64::MAX as u64))]
    seed: u64,
    /// Stop after this generation
    #[arg(long, default_value_t = 20, value_parser = value_parser!(u32).range(1..10_000))]
    generations: u32,
    /// Stop when the newest generation gains less Elo than this
    #[arg(long, default_value_t = 15, allow_negative_numbers = true, value_name = "ELO")]
    min_gain: i32,
    /// Self-play games in each generation
    #[arg(long, default_value_t = 40_000, value_parser = value_parser!(u64).range(1..=20_000_000))]
    games: u64,
    /// Nodes a move, in self-play and in the gate match
    #[arg(long, default_value_t = 600, value_parser = value_parser!(u64).range(1..=1 << 40))]
    nodes: u64,
    /// How many of the latest generations' games each fit learns from
    #[arg(long, default_value_t = 5, value_parser = value_parser!(u32).range(1..))]
    window: u32,
    /// Passes over those games
    #[arg(long, default_value_t = 6, value_parser = value_parser!(u64).range(1..=10_000))]
    epochs: u64,
    /// The most games in the sequential test against the best net so far
    #[arg(long, default_value_t = 20_000, value_parser = value_parser!(u64).range(2..=1_000_000))]
    gate_games: u64,
    /// Only play the Ith of N shares of the next generation's games
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    threads: ThreadFlag,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<()> {
        self.threads.pool()?.install(|| self.train())
    }

    fn train(self) -> anyhow::Result<()> {
        let Self { seed, games, nodes, window, epochs, gate_games, .. } = self;
        let recipe = Recipe { seed, games, nodes, window, epochs, gate_games };
        let trainer =
            if self.shard.is_some() { Trainer::open_shared(self.out)? } else { Trainer::open(self.out)? };
        if let Some(net) = &self.from {
            trainer.start_from(net)?;
        }
        if let Some(shard) = self.shard {
            let display = Display::new(format!("shard {shard}"));
            let number = trainer.play_shard(shard, &recipe, &display)?;
            lock(&display.bar).finish_and_clear();
            say(format_args!(
                "generation {number}: shard {shard} is played. After the last, run this without --shard."
            ));
            return Ok(());
        }
        for number in 1..=self.generations {
            let display = Display::new(format!("generation {number}"));
            let gate = trainer.generation(number, &recipe, &display)?;
            lock(&display.bar).finish_and_clear();
            let (gain, verdict) = (gate.gain(), if gate.passed() { "accepted" } else { "rejected" });
            let (elo, error, games) = (gain.elo, gain.error95, gate.games());
            say(format_args!("generation {number}: {elo:+.0} ± {error:.0} Elo in {games} games, {verdict}"));
            if gain.elo < f64::from(self.min_gain) && !trainer.has_begun(number + 1) {
                break;
            }
        }
        match trainer.best_path() {
            best if best.exists() => {
                say(format_args!("The best net is {}; load it with EvalFile.", best.display()))
            }
            _ if trainer.has_first_net() => say("No net beat the one that was given; try more --games."),
            _ => say("No net beat the classical evaluation; try more --games."),
        }
        Ok(())
    }
}

struct Display {
    title: String,
    bar: Mutex<ProgressBar>,
}

impl Display {
    fn new(title: String) -> Self {
        Self { title, bar: Mutex::new(ProgressBar::hidden()) }
    }
}

impl Watcher for Display {
    fn begin(&self, step: Step, total: u64) {
        let (units, doing) = match step {
            Step::SelfPlay => ("games", "self-play"),
            Step::Fit => ("epochs", "fit"),
            Step::Gate => ("games", "gate match"),
        };
        let mut bar = lock(&self.bar);
        bar.finish_and_clear();
        *bar = progress::bar(total, units).with_message(format!("{}: {doing}", self.title));
    }

    fn advance(&self, amount: u64) {
        lock(&self.bar).inc(amount);
    }

    fn fitted(&self, Errors { positions, fitted, held_out, surprise }: Errors) {
        let value = format!("mean squared error {fitted:.5}, held out {held_out:.5}");
        progress::say(
            &lock(&self.bar),
            format!("  {positions} positions: {value}; policy loss {surprise:.3}"),
        );
    }
}
