//! The files that grow with a run. `games.csv` is the truth: the ratings can be made again from it.

use std::fmt::Write as _;
use std::path::PathBuf;
use std::{fs, io};

use super::{AHEAD, FORFEITS, Folder, GAMES, MOVES, PGN, Stored, TIMINGS, forfeits, moves, timings};
use crate::arena::record::Finished;
use crate::arena::schedule::Schedule;
use crate::arena::tally::Tally;
use crate::arena::{Error, Result};
use crate::report::{GAMES_HEADER, RowFormat, cell, write_pgn};
use crate::runner::Settings;
use crate::system::{Journal, interrupt};

/// After Ctrl-C there is no time to write more games than this as PGN.
const MOST_GAMES_IN_HASTE: u64 = 20_000;

/// A CSV file that only grows.
struct Sheet {
    path: PathBuf,
    out: csv::Writer<Journal>,
}

impl Sheet {
    fn open(path: PathBuf, kept: u64, header: &str) -> Result<Self> {
        let out = cell::writer(Journal::open(&path, kept, header).map_err(Error::writing(&path))?);
        Ok(Self { path, out })
    }

    fn with(&mut self, write: impl FnOnce(&mut csv::Writer<Journal>) -> io::Result<()>) -> Result<()> {
        write(&mut self.out).map_err(Error::writing(&self.path))
    }
}

pub(crate) struct Records {
    pub(crate) tally: Tally,
    pub(crate) schedule: Schedule,
    format: RowFormat,
    games: Sheet,
    timings: Sheet,
    moves: Option<Sheet>,
    /// The numbers of the games in `ahead.csv`.
    ahead: Vec<u64>,
    // Last, so that the lock outlasts the journals' final writes.
    pub(crate) folder: Folder,
}

impl Records {
    /// Takes up the games that the folder holds, and cuts off whatever is torn.
    pub(crate) fn open(folder: Folder, settings: &Settings) -> Result<Self> {
        let (mut tally, mut schedule) = (Tally::new(settings.setup()?), settings.fixtures()?);
        let mut stored = Stored::open(&folder.path, settings)?;
        while let Some(game) = stored.next(&schedule)? {
            tally.add_in_full(&game);
            schedule.note(&game.record);
        }
        let [games, timings, moves] = stored.whole_bytes;
        let sheet = |name, kept, header| Sheet::open(folder.path.join(name), kept, header);
        Ok(Self {
            tally,
            schedule,
            format: RowFormat::new(&settings.play.rules, &settings.names()),
            games: sheet(GAMES, games, GAMES_HEADER)?,
            timings: sheet(TIMINGS, timings, timings::HEADER)?,
            moves: settings.record_moves.then(|| sheet(MOVES, moves, moves::HEADER)).transpose()?,
            ahead: Vec::new(),
            folder,
        })
    }

    pub(crate) fn add(&mut self, game: &Finished) -> Result<()> {
        let names = &self.tally.setup.names;
        // These go first, so that no kill leaves a game without them.
        forfeits::save(&self.folder.path, game, names);
        if let Some(sheet) = &mut self.moves {
            sheet.with(|out| moves::write(game, names, out).and_then(|()| out.flush()))?;
        }
        self.games.with(|out| self.format.write(&game.record, out))?;
        self.timings.with(|out| timings::write(game, out))?;
        self.tally.add_in_full(game);
        self.schedule.note(&game.record);
        Ok(())
    }

    /// Adds the game that another folder has just given.
    pub(crate) fn copy(&mut self, game: &Finished, from: &Stored) -> Result<()> {
        if let Some(sheet) = &mut self.moves {
            sheet.with(|out| Ok(from.moves().iter().try_for_each(|row| out.write_record(row))?))?;
        }
        self.add(game)
    }

    /// Hands the games to the system, where killing the runner cannot harm them.
    pub(crate) fn flush(&mut self) -> Result<()> {
        [&mut self.timings, &mut self.games].into_iter().try_for_each(|sheet| sheet.with(csv::Writer::flush))
    }

    /// Has the system put them on the disk, where a power cut cannot either.
    pub(crate) fn sync(&mut self) -> Result<()> {
        self.flush()?;
        self.moves
            .iter_mut()
            .chain([&mut self.games])
            .try_for_each(|sheet| sheet.with(|out| out.get_ref().sync()))
    }

    /// If that fails, the games are only played again after a kill. So are those whose moves are recorded.
    pub(crate) fn save_ahead(&mut self, games: &[Finished]) {
        let numbers: Vec<_> = games.iter().map(|game| game.record.game).collect();
        if numbers.is_empty() || self.moves.is_some() {
            let _ = fs::remove_file(self.folder.path.join(AHEAD));
        } else if numbers != self.ahead {
            let mut text = Vec::from(GAMES_HEADER);
            let mut out = cell::writer(&mut text);
            for game in games {
                if self.ahead.binary_search(&game.record.game).is_err() {
                    forfeits::save(&self.folder.path, game, &self.tally.setup.names);
                }
                let _ = self.format.write(&game.record, &mut out);
            }
            drop(out);
            let _ = self.folder.replace(AHEAD, &text);
        }
        self.ahead = numbers;
    }

    /// Writes the ratings and the report as they stand. Gives the ranking whether or not they could be.
    pub(crate) fn write_standings(&mut self) -> (String, Result<()>) {
        self.tally.bracket.clone_from(&self.schedule.bracket);
        let standings = self.tally.standings();
        (standings.to_string(), standings.write(&self.folder.path))
    }

    /// Writes every file that is made from the games, and gives the summary for the terminal.
    pub(crate) fn publish(&mut self, settings: &Settings) -> (String, Result<()>) {
        let flushed = self.flush();
        let (ranking, mut written) = self.write_standings();
        let (games, repeats, folder) = (self.tally.games(), &self.tally.repeats, &self.folder.path);
        if settings.play.seats() == 2 && (!interrupt::requested() || games <= MOST_GAMES_IN_HASTE) {
            let pgn = write_pgn(folder, &settings.play.rules, &settings.names());
            written = written.and(pgn.map_err(Error::writing(&folder.join(PGN))));
        }
        let at_least = if repeats.is_full() { "at least " } else { "" };
        let mut text = format!(
            "{games} games, {at_least}{} of them duplicates, in {}\n",
            repeats.games,
            folder.display()
        );
        if folder.join(FORFEITS).is_dir() {
            let _ = writeln!(text, "What led to each forfeit is in {}", folder.join(FORFEITS).display());
        }
        text.extend(settings.remarks().map(|remark| remark + "\n"));
        (format!("{text}\n{}", ranking.trim_end()), flushed.and(written))
    }
}
