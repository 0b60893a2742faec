//! Reads a run's games back, checked against its schedule, with all that the folder holds of each.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use csv::StringRecord;

use super::{AHEAD, GAMES, MOVES, TIMINGS, forfeits, moves, timings};
use crate::arena::record::{Finished, GameRecord};
use crate::arena::schedule::Schedule;
use crate::arena::{Error, Result, refuse};
use crate::report::{GamesReader, Rows};
use crate::runner::Settings;
use crate::system::WholeLines;

fn lines(path: &Path) -> Result<WholeLines> {
    WholeLines::open(path)
        .map_err(|error| Error::BadInput(format!("cannot read {}: {error}", path.display())))
}

fn games(path: &Path, settings: &Settings) -> Result<GamesReader> {
    Ok(GamesReader::new(lines(path)?, &settings.play.rules, &settings.names(), settings.play.seats()))
}

/// The games of an earlier sitting that never got their turn in `games.csv`.
pub(crate) fn read_ahead(folder: &Path, settings: &Settings) -> Result<BTreeMap<u64, Finished>> {
    let whole = |record: GameRecord| {
        (record.game, Finished { faults: forfeits::read(folder, &record), ..record.into() })
    };
    Ok(games(&folder.join(AHEAD), settings)?.map_while(Result::ok).map(whole).collect())
}

/// A file with rows for each game, read as far as it is whole. It is never worth refusing a run for.
struct Annex {
    rows: Rows,
    /// The game of the row that has been read and not yet taken.
    next_game: Option<u64>,
    /// The length of the header and the rows that were taken, or 0 before any was.
    taken_bytes: u64,
    taken: Vec<StringRecord>,
}

impl Annex {
    fn open(path: &Path, header: &'static str) -> Result<Self> {
        let mut annex = Self {
            rows: Rows::new(lines(path)?, header),
            next_game: None,
            taken_bytes: 0,
            taken: Vec::new(),
        };
        annex.advance();
        Ok(annex)
    }

    fn advance(&mut self) {
        self.next_game = (self.rows.advance() == Ok(true)).then(|| self.rows.cells[0].parse().ok()).flatten();
    }

    fn take(&mut self, game: u64) -> &[StringRecord] {
        self.taken.clear();
        while let Some(own) = self.next_game.filter(|&own| own <= game) {
            self.taken.extend((own == game).then(|| self.rows.cells.clone()));
            self.taken_bytes = self.rows.bytes();
            self.advance();
        }
        &self.taken
    }
}

pub(crate) struct Stored {
    folder: PathBuf,
    games: GamesReader,
    timings: Annex,
    moves: Option<Annex>,
    count: u64,
    /// Where `games.csv`, `timings.csv` and `moves.csv` end, less what is torn.
    pub(super) whole_bytes: [u64; 3],
}

impl Stored {
    pub(crate) fn open(folder: &Path, settings: &Settings) -> Result<Self> {
        let moves =
            settings.record_moves.then(|| Annex::open(&folder.join(MOVES), moves::HEADER)).transpose()?;
        Ok(Self {
            folder: folder.into(),
            games: games(&folder.join(GAMES), settings)?,
            timings: Annex::open(&folder.join(TIMINGS), timings::HEADER)?,
            moves: moves.filter(|moves| moves.next_game.is_some()),
            count: 0,
            whole_bytes: [0; 3],
        })
    }

    /// How many whole games the folder holds.
    pub(crate) fn count(mut self, schedule: &Schedule) -> Result<u64> {
        while self.next(schedule)?.is_some() {}
        Ok(self.count)
    }

    pub(crate) fn next(&mut self, schedule: &Schedule) -> Result<Option<Finished>> {
        Error::if_interrupted()?;
        let Some(record) = self.next_record(schedule)? else { return Ok(None) };
        if let Some(annex) = &mut self.moves {
            // A power cut can take the last moves and leave their games, which are then played again.
            if !moves::are_whole(annex.take(record.game), &record) && annex.next_game.is_none() {
                return Ok(None);
            }
            self.whole_bytes[2] = annex.taken_bytes;
        }
        let rows = self.timings.take(record.game);
        let efforts = rows.iter().take(record.bots.len()).map_while(timings::read).collect();
        (self.whole_bytes[0], self.whole_bytes[1]) = (self.games.good_bytes(), self.timings.taken_bytes);
        self.count += 1;
        Ok(Some(Finished { efforts, faults: forfeits::read(&self.folder, &record), ..record.into() }))
    }

    /// The rows of `moves.csv` for the game that was last given.
    pub(super) fn moves(&self) -> &[StringRecord] {
        self.moves.as_ref().map_or(&[], |moves| &moves.taken)
    }

    fn next_record(&mut self, schedule: &Schedule) -> Result<Option<GameRecord>> {
        let (path, line) = (|| self.folder.join(GAMES).display().to_string(), self.count + 2);
        let record =
            self.games.next().transpose().map_err(|error| Error::BadInput(format!("{}, {error}", path())))?;
        let Some(record) = record else { return Ok(None) };
        let moves =
            record.moves.bytes().filter(|&byte| byte == b' ').count() + usize::from(!record.moves.is_empty());
        if self.count >= schedule.games() {
            refuse!("{}, line {line}: there are more games than the {} that are planned", path(), self.count);
        } else if !schedule.fixture(self.count).is_recorded_in(&record) {
            refuse!(
                "{}, line {line}: game {} with these bots is not the one that run.toml has here",
                path(),
                record.game
            );
        } else if moves != record.plies as usize {
            refuse!("{}, line {line}: {} plies, but {moves} moves", path(), record.plies);
        }
        Ok(Some(record))
    }
}
