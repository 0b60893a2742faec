//! `yote-runner rate`.

use std::path::PathBuf;

use crate::arena::{Error, Result};
use crate::cli::output::{say, warn};
use crate::report::Anchors;
use crate::stats::Sprt;
use crate::studies::rate;
use crate::studies::records::{Columns, ResultFiles};

#[derive(clap::Args)]
pub(in crate::cli) struct Rate {
    /// A run's folder, a PGN file, or a CSV file with a row for each game
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The headers of a table that has unusual ones. Roles: p1 to p4, result, winner, loser, score1, score2
    #[arg(long, value_name = "ROLE=HEADER,…")]
    columns: Vec<String>,
    /// Hold a bot at this rating, or at 0; may be repeated [default: the mean is 0]
    #[arg(long, value_name = "BOT[=ELO]")]
    anchor: Vec<String>,
    /// Test whether the first row's p1 leads the other bot by ELO0 or by ELO1, in normalized Elo
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// The test's chance of accepting ELO1 when ELO0 holds
    #[arg(long, value_name = "A", requires = "sprt", default_value_t = 0.05)]
    alpha: f64,
    /// Its chance of accepting ELO0 when ELO1 holds
    #[arg(long, value_name = "B", requires = "sprt", default_value_t = 0.05)]
    beta: f64,
    /// Write elo.csv, winrates.csv, report.html and ranking.svg to this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Rate {
    pub(super) fn run(self) -> Result<()> {
        let sprt = self
            .sprt
            .map(|test| test.with_errors(self.alpha, self.beta))
            .transpose()
            .map_err(Error::bad_input)?;
        let columns = self.columns.join(",").parse::<Columns>();
        let columns = columns.map_err(|cause| Error::BadInput(format!("--columns: {cause}")))?;
        let files = ResultFiles::of_paths(&self.files, &columns)?;
        let sources = Vec::from_iter(self.files.iter().map(|path| path.display().to_string()));
        let (tally, warnings) = rate::tally(files, &sources, Anchors::new(&self.anchor), sprt)?;
        warn(warnings);
        let standings = tally.standings();
        self.out.iter().try_for_each(|folder| rate::save(&standings, folder))?;
        say(standings);
        Ok(())
    }
}
