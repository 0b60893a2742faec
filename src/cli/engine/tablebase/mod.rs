//! `yote-engine tablebase`.

mod yut;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, bail};

use super::{BadInput, say};
use crate::cli::flags::{RuleFlags, ThreadFlag};
use crate::cli::progress;
use crate::game::{GameName, Rules};
use crate::report::cell;
use crate::system::replace_file;
use crate::yote::tablebase::{Builder, Census, MAX_PIECES, MIN_PIECES};
use crate::yut::{Variant, solution};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Yote: solve every position with at most this many pieces, those in hand included (2 to 8). Yut Nori: the rule Pieces
    #[arg(long, value_name = "N")]
    pieces: Option<u32>,
    /// The folder to write to; give it to the engine as TablebasePath
    #[arg(long, value_name = "DIR", required_unless_present = "census")]
    out: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    threads: ThreadFlag,
    /// Yut Nori: the least time between checkpoints
    #[arg(long, value_name = "SECONDS", default_value_t = 300)]
    checkpoint: u64,
    /// Yote: write no files, and print as CSV who wins with empty hands and no quiet limit, and the longest wins
    #[arg(long, conflicts_with = "out")]
    census: bool,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let rules = self.rules.read()?;
        self.threads.pool()?.install(|| match rules.game() {
            GameName::Yote | GameName::YotePhased => self.solve_yote(&rules),
            GameName::Yut => self.solve_yut(rules),
            game => bail!(BadInput(format!("{game} has no tablebases"))),
        })
    }

    fn solve_yut(&self, mut rules: Rules) -> anyhow::Result<()> {
        self.pieces.map(|pieces| rules.set("Pieces", &pieces.to_string())).transpose()?;
        let variant = Variant::of(&rules);
        match (solution::obstacle(variant), &self.out) {
            (Some(obstacle), _) => bail!(BadInput(obstacle.into())),
            (None, None) => bail!(BadInput("--census is for yote and yote-phased, not yut".into())),
            (None, Some(folder)) => yut::run(variant, create(folder)?, Duration::from_secs(self.checkpoint)),
        }
    }

    fn solve_yote(&self, rules: &Rules) -> anyhow::Result<()> {
        let Some(pieces @ MIN_PIECES..=MAX_PIECES) = self.pieces else {
            let given = self.pieces.map_or(String::new(), |pieces| format!(", not '{pieces}'"));
            bail!(BadInput(format!(
                "{} needs --pieces, from {MIN_PIECES} to {MAX_PIECES}{given}",
                rules.game()
            )));
        };
        match &self.out {
            Some(folder) => Self::write_files(rules, pieces, create(folder)?),
            None => Self::print_census(rules, pieces),
        }
    }

    fn write_files(rules: &Rules, most: u32, folder: &Path) -> anyhow::Result<()> {
        let started = Instant::now();
        Self::solve(Builder::for_play(rules), most, |builder, pieces| {
            let path = builder.path(folder, pieces);
            replace_file(&path, |out| builder.write(out, pieces))
                .with_context(|| format!("cannot write '{}'", path.display()))?;
            let (bytes, seconds) = (path.metadata()?.len(), started.elapsed().as_secs_f64());
            let mut lines = vec![format!("{}: {bytes} bytes, {seconds:.1} s", path.display())];
            lines.extend(builder.census(pieces).iter().map(summary));
            Ok(lines)
        })
    }

    fn print_census(rules: &Rules, most: u32) -> anyhow::Result<()> {
        say("mover_pieces,other_pieces,positions,wins,draws,losses,longest_win,example");
        Self::solve(Builder::for_census(rules), most, |builder, pieces| {
            Ok(builder.census(pieces).iter().map(csv_row).collect())
        })
    }

    /// Solves each number of pieces in turn, and prints the lines that `conclude` gives for it.
    fn solve(
        mut builder: Builder,
        most: u32,
        conclude: impl Fn(&Builder, u32) -> anyhow::Result<Vec<String>>,
    ) -> anyhow::Result<()> {
        let counts = MIN_PIECES..=most;
        let bar = progress::bar(counts.clone().map(|pieces| builder.entries(pieces)).sum(), "entries");
        for pieces in counts {
            bar.set_message(format!("{pieces} pieces"));
            (builder.solve(pieces, |entries| bar.inc(entries)))
                .with_context(|| format!("not enough memory for {pieces} pieces"))?;
            let lines = conclude(&builder, pieces)?;
            bar.suspend(|| lines.iter().for_each(|line| say(line)));
        }
        bar.finish_and_clear();
        Ok(())
    }
}

fn create(folder: &Path) -> Result<&Path, BadInput> {
    let refusal = |error| BadInput(format!("cannot create the folder '{}': {error}", folder.display()));
    std::fs::create_dir_all(folder).map(|()| folder).map_err(refusal)
}

fn summary(census: &Census) -> String {
    let Census { pieces: [ours, theirs], wins, draws, losses, longest } = census;
    let longest =
        longest.map(|(plies, _)| format!("; a win captures within {plies} plies")).unwrap_or_default();
    format!("  {ours} against {theirs} on the board: {wins} wins, {draws} draws, {losses} losses{longest}")
}

fn csv_row(census: &Census) -> String {
    let Census { pieces: [ours, theirs], wins, draws, losses, longest } = census;
    let (plies, example) = longest.map(|(plies, position)| (plies, position.to_string())).unwrap_or_default();
    let cells: [&dyn ToString; 8] =
        [ours, theirs, &census.positions(), wins, draws, losses, &plies, &example];
    cell::line(cells.map(ToString::to_string)).trim_end().into()
}
