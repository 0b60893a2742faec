//! The rows of `yote_engine.Results`, from a run or from `rate`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use pyo3::prelude::*;

use super::values::{failure, refusal, sprt};
use crate::arena::openings::STARTPOS;
use crate::arena::record::Finished;
use crate::arena::tally::Tally;
use crate::arena::{Record, Result};
use crate::game::{Game as _, Outcome};
use crate::games::with_game;
use crate::report::Anchors;
use crate::runner::Tournament;
use crate::stats::{Difference, Sequential, Sprt};
use crate::studies::rate;
use crate::studies::records::table::Rows;
use crate::studies::records::{Columns, ResultFiles};

#[derive(IntoPyObject)]
pub(super) struct Tables {
    games: Vec<GameRow>,
    ratings: Vec<RatingRow>,
    winrates: Vec<DuelRow>,
    verdict: Option<String>,
    /// The state of a test, as the runner prints it.
    test: Option<String>,
    folder: Option<PathBuf>,
    seed: Option<u64>,
    warnings: Vec<String>,
}

#[derive(IntoPyObject)]
struct GameRow {
    game: u64,
    group: u64,
    rules: String,
    players: Vec<String>,
    result: String,
    winner: Option<String>,
    reason: &'static str,
    plies: u32,
    start: String,
    moves: String,
    forfeits: String,
}

#[derive(IntoPyObject)]
struct RatingRow {
    bot: String,
    elo: f64,
    error95: f64,
    games: u64,
    wins: u64,
    draws: u64,
    losses: u64,
    prior: bool,
    pool: usize,
}

#[derive(IntoPyObject)]
struct DuelRow {
    bot: String,
    opponent: String,
    games: u64,
    wins: u64,
    draws: u64,
    losses: u64,
    elo: f64,
    error95: f64,
    los: f64,
    prior: bool,
}

impl Tables {
    fn of(tally: &Tally) -> Self {
        let (name, samples) = (|bot: usize| tally.setup.names[bot].clone(), tally.samples());
        let ratings =
            samples.anchored_ratings(&tally.setup.anchors).into_iter().enumerate().map(|(bot, own)| {
                let record @ Record { wins, draws, losses } = tally.records[bot];
                let (elo, error95, prior, pool) = (own.elo, own.error95, own.prior, own.pool + 1);
                RatingRow {
                    bot: name(bot),
                    elo,
                    error95,
                    games: record.games(),
                    wins,
                    draws,
                    losses,
                    prior,
                    pool,
                }
            });
        let duels = samples.duels();
        let winrates = tally.versus.iter().map(|(pair, record @ &Record { wins, draws, losses })| {
            let Difference { elo, error95, los, prior, .. } =
                duels.get(pair).copied().unwrap_or_default().difference();
            let (bot, opponent, games) = (name(pair.0), name(pair.1), record.games());
            DuelRow { bot, opponent, games, wins, draws, losses, elo, error95, los, prior }
        });
        let test = tally.sequential.as_ref();
        Self {
            games: Vec::new(),
            ratings: ratings.collect(),
            winrates: winrates.collect(),
            verdict: test.and_then(|test| test.decided).map(|(verdict, _)| format!("{verdict:?}")),
            test: test.map(Sequential::line),
            folder: None,
            seed: None,
            warnings: Vec::from_iter(tally.repeats.remark(tally.design_effect())),
        }
    }

    pub(super) fn of_run(run: &Tournament) -> Result<Self> {
        let (rules, names) = (run.settings().play.rules, &run.tally().setup.names);
        let first = with_game!(rules, G => G::start(&rules).to_string());
        let row = |Finished { record, faults, .. }| {
            let players = Vec::from_iter(record.bots.iter().map(|&bot| names[bot].clone()));
            let causes =
                BTreeMap::from_iter(faults.iter().map(|own| (own.seat.index(), format!(": {}", own.cause))));
            let forfeits = record.forfeits.iter().enumerate().filter_map(|(seat, kind)| {
                kind.map(|kind| {
                    format!("p{}:{kind}{}", seat + 1, causes.get(&seat).map_or("", String::as_str))
                })
            });
            GameRow {
                game: record.game,
                group: record.group,
                rules: rules.to_string(),
                result: record.outcome.to_string(),
                winner: if let Outcome::Win(seat) = record.outcome {
                    Some(players[seat.index()].clone())
                } else {
                    None
                },
                players,
                reason: record.cause.word(),
                plies: record.plies,
                forfeits: Vec::from_iter(forfeits).join("\n"),
                start: if record.start == STARTPOS { first.clone() } else { record.start },
                moves: record.moves,
            }
        };
        let games = run.recorded()?.into_iter().map(row).collect();
        Ok(Self {
            games,
            folder: Some(run.path().into()),
            seed: Some(run.settings().play.seed),
            ..Self::of(run.tally())
        })
    }
}

/// The headers, and then the rows.
struct Cells {
    lines: Vec<Vec<String>>,
    at: usize,
}

impl Rows for Cells {
    fn headers(&self) -> &[String] {
        &self.lines[0]
    }

    fn next_row(&mut self) -> Result<bool> {
        self.at += 1;
        Ok(self.at < self.lines.len())
    }

    fn get(&self, column: usize) -> &str {
        self.lines[self.at].get(column).map_or("", |text| text.trim())
    }

    fn line(&self) -> u64 {
        self.at as u64
    }

    fn place_of(&self, line: u64) -> String {
        line.checked_sub(1).map_or("the columns".into(), |row| format!("rows[{row}]"))
    }
}

/// Rates the games in `paths`, or if there are none, in `lines`. The last two are the test's error rates.
#[pyfunction]
pub(super) fn rate_games(
    py: Python<'_>,
    paths: Vec<PathBuf>,
    lines: Vec<Vec<String>>,
    roles: BTreeMap<String, String>,
    anchors: Vec<String>,
    #[pyo3(from_py_with = sprt)] test: Option<Sprt>,
    errors: (f64, f64),
) -> PyResult<Tables> {
    let test = test.map(|test| test.with_errors(errors.0, errors.1)).transpose().map_err(refusal)?;
    let mut columns = Columns::default();
    roles.iter().try_for_each(|(role, header)| columns.set(role, header)).map_err(refusal)?;
    let rate = || {
        let mut files = ResultFiles::of_paths(&paths, &columns)?;
        let mut sources = Vec::from_iter(paths.iter().map(|path| path.display().to_string()));
        if paths.is_empty() {
            sources.push("the rows".into());
            if lines.len() > 1 {
                files.read_rows(&mut Cells { lines, at: 0 }, &columns)?;
            }
        }
        let (tally, warnings) = rate::tally(files, &sources, Anchors::new(&anchors), test)?;
        let tables = Tables::of(&tally);
        Ok(Tables { warnings: [warnings, tables.warnings].concat(), ..tables })
    };
    py.detach(rate).map_err(failure)
}
