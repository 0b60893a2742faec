//! Reads a run's games back, checked against its schedule, with all that the folder holds of each.
//!
//! `games.csv` alone says which games there are. Nothing here writes.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use arrayvec::ArrayVec;
use csv::StringRecord;

use super::{AHEAD, GAMES, MOVES, PGN, SYNCED, TIMINGS, forfeits, moves, timings};
use crate::arena::record::{Finished, GameRecord};
use crate::arena::schedule::Schedule;
use crate::arena::tally::Tally;
use crate::arena::{Error, Result, refuse};
use crate::report::{GamesReader, LOCAL_BOARD, Replays};
use crate::runner::Settings;
use crate::store::ResumeLog;

pub(crate) fn games(path: &Path, settings: &Settings) -> Result<GamesReader> {
    GamesReader::open(path, &settings.play.rules, &settings.names(), settings.play.seats())
}

/// How many games `games.csv` once held. Where the note of that is missing, as in a copy without hidden
/// files, the PGN tells, since it is made from them.
fn synced_games(folder: &Path) -> Option<u64> {
    let noted = fs::read_to_string(folder.join(SYNCED)).ok().and_then(|text| text.trim().parse().ok());
    noted.or_else(|| {
        let lines = BufReader::new(File::open(folder.join(PGN)).ok()?).lines().map_while(Result::ok);
        Some(lines.filter(|line| line.starts_with("[Event ")).count() as u64)
    })
}

/// All that a folder holds, read to the end and found sound.
pub(crate) struct Contents {
    pub(crate) tally: Tally,
    pub(crate) schedule: Schedule,
    /// The games that never got their turn in `games.csv`, by their numbers.
    pub(crate) ahead: BTreeMap<u64, GameRecord>,
    pub(super) replays: Replays,
    pub(super) stored: Stored,
}

impl Contents {
    /// Unless `force`d, it refuses a `games.csv` that has lost games which would not come out the same again.
    pub(crate) fn read(folder: &Path, settings: &Settings, force: bool) -> Result<Self> {
        // These two come first, because `join` may read a run that is going on.
        let synced = synced_games(folder);
        let (mut waiting, mut ahead) = (games(&folder.join(AHEAD), settings)?, BTreeMap::new());
        while let Some(record) = waiting.next()? {
            ahead.insert(record.game, record);
        }
        let (mut tally, mut schedule) = (Tally::new(settings.setup()?), settings.fixtures()?);
        let mut stored = Stored::open(folder, settings)?;
        let mut replays = Replays::new(&settings.play.rules, LOCAL_BOARD);
        while let Some(game) = stored.next(&schedule)? {
            tally.add_in_full(&game);
            replays.add(&game.record, &tally);
            schedule.note(&game.record);
        }
        if let Some(synced) = synced.filter(|&synced: &u64| synced > stored.count && !force)
            && (settings.is_timed() || settings.bots.iter().any(|bot| !bot.is_built_in()))
        {
            refuse!(
                "{} held {synced} games and now has {}, and the rest may not come out the same again: restore \
                 the file, or give --force to play others in their place",
                folder.join(GAMES).display(),
                stored.count
            );
        }
        Ok(Self { tally, schedule, ahead, replays, stored })
    }
}

/// A file with rows for each game, in the order of the games. It may lack any.
pub(super) struct GameRows {
    pub(super) log: ResumeLog,
    /// The row that has been read and not yet taken, with its game.
    next: Option<(u64, StringRecord)>,
    /// The length of the header and the rows that were taken.
    pub(super) taken_bytes: u64,
    taken: Vec<StringRecord>,
}

impl GameRows {
    fn open(path: &Path, header: &str) -> Result<Self> {
        let log = ResumeLog::open(path, header, "mend the file, or move it away to go on without it")?;
        let mut file = Self { taken_bytes: log.bytes(), log, next: None, taken: Vec::new() };
        file.advance().map(|_| file)
    }

    /// Reads a row, and gives the one before it.
    fn advance(&mut self) -> Result<Option<StringRecord>> {
        let earliest = self.next.as_ref().map_or(0, |&(game, _)| game);
        let next = self.log.parse(|cells| match cells[0].parse() {
            Ok(game) if game >= earliest => Ok((game, cells.clone())),
            _ => Err("the row is not in the order of the games".into()),
        })?;
        Ok(std::mem::replace(&mut self.next, next).map(|(_, cells)| cells))
    }

    fn take(&mut self, game: u64) -> Result<()> {
        self.taken.clear();
        while let Some(own) = self.next.as_ref().map(|&(own, _)| own).filter(|&own| own <= game) {
            if own < game {
                return Err(self.log.damage(format_args!("{GAMES} has no game {own}")));
            }
            self.taken_bytes = self.log.bytes();
            let row = self.advance()?;
            self.taken.extend(row);
        }
        Ok(())
    }

    /// What is left is of games that never reached `games.csv`, and is cut off. So it must be only that.
    fn check_rest(&mut self) -> Result<()> {
        while self.advance()?.is_some() {}
        Ok(())
    }
}

/// Where `moves.csv` ends, if that is before the games do.
#[derive(Clone, Copy)]
pub(super) struct MovesEnd {
    /// The place of the first game that lacks moves, from 0.
    pub(super) index: u64,
    /// The last of its plies that has a row.
    pub(super) ply: u32,
}

pub(crate) struct Stored {
    folder: PathBuf,
    pub(super) games: GamesReader,
    pub(super) timings: GameRows,
    pub(super) moves: Option<GameRows>,
    pub(super) moves_end: Option<MovesEnd>,
    /// How many games lack some rows of `moves.csv`.
    pub(super) without_moves: u64,
    count: u64,
    /// The number of the game that was last given.
    pub(super) last_game: u64,
}

impl Stored {
    pub(crate) fn open(folder: &Path, settings: &Settings) -> Result<Self> {
        Ok(Self {
            folder: folder.into(),
            games: games(&folder.join(GAMES), settings)?,
            timings: GameRows::open(&folder.join(TIMINGS), timings::header_of(&folder.join(TIMINGS)))?,
            moves: settings
                .record_moves
                .then(|| GameRows::open(&folder.join(MOVES), moves::HEADER))
                .transpose()?,
            moves_end: None,
            without_moves: 0,
            count: 0,
            last_game: 0,
        })
    }

    /// How many whole games the folder holds.
    pub(crate) fn count(mut self, schedule: &Schedule) -> Result<u64> {
        while self.next(schedule)?.is_some() {}
        Ok(self.count)
    }

    pub(crate) fn next(&mut self, schedule: &Schedule) -> Result<Option<Finished>> {
        Error::if_interrupted()?;
        let Some(record) = self.games.next()? else {
            return self
                .moves
                .iter_mut()
                .chain([&mut self.timings])
                .try_for_each(GameRows::check_rest)
                .map(|()| None);
        };
        if self.count >= schedule.games() {
            return Err(self.games.log.damage(format_args!("only {} games are planned", self.count)));
        } else if !schedule.fixture(self.count).is_recorded_in(&record) {
            let cause = format!("game {} with these bots is not the one that run.toml has here", record.game);
            return Err(self.games.log.damage(cause));
        }
        if let Some(file) = &mut self.moves {
            file.take(record.game)?;
            let ply = moves::last_ply(&file.taken);
            if !moves::are_whole(ply, &record) {
                self.without_moves += 1;
                // A file that was moved away is not wanted back.
                if self.moves_end.is_none() && file.next.is_none() && file.log.path().exists() {
                    self.moves_end = Some(MovesEnd { index: self.count, ply });
                }
            }
        }
        self.timings.take(record.game)?;
        let rows = self.timings.taken.iter().zip(&["p1", "p2", "p3", "p4"][..record.bots.len()]);
        let efforts: ArrayVec<_, _> =
            rows.map_while(|(row, &seat)| timings::read(row).filter(|_| row[1] == *seat)).collect();
        if efforts.len() < self.timings.taken.len() {
            let cause = format!("above this, game {} has not one row of numbers for each seat", record.game);
            return Err(self.timings.log.damage(cause));
        }
        (self.count, self.last_game) = (self.count + 1, record.game);
        Ok(Some(Finished { efforts, ..forfeits::with_faults(&self.folder, record) }))
    }

    /// The rows of `moves.csv` for the game that was last given.
    pub(super) fn moves(&self) -> &[StringRecord] {
        self.moves.as_ref().map_or(&[], |moves| &moves.taken)
    }
}
