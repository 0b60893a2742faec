//! The files that grow with a run. `games.csv` is the truth: the ratings can be made again from it.

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::PathBuf;

use super::stored::MovesEnd;
use super::{AHEAD, Contents, FORFEITS, Folder, MOVES, PGN, SYNCED, Stored, forfeits, moves, timings};
use crate::arena::record::{Finished, GameRecord};
use crate::arena::schedule::Schedule;
use crate::arena::tally::Tally;
use crate::arena::{Error, Result, refuse};
use crate::report::{GAMES_HEADER, Replays, RowFormat, cell, write_pgn};
use crate::runner::Settings;
use crate::store::ResumeLog;
use crate::system::{self, interrupt};

/// After Ctrl-C there is no time to sync more games than this, or to write them as PGN.
const MOST_GAMES_IN_HASTE: u64 = 20_000;
const BUFFER_BYTES: usize = 1 << 16;

/// The writing end of a `ResumeLog`.
struct Sheet {
    path: PathBuf,
    out: csv::Writer<BufWriter<File>>,
}

impl Sheet {
    fn open(log: &ResumeLog, kept: u64) -> Result<Self> {
        let out = cell::writer(BufWriter::with_capacity(BUFFER_BYTES, log.cut(kept)?));
        Ok(Self { path: log.path().into(), out })
    }

    fn with(
        &mut self,
        write: impl FnOnce(&mut csv::Writer<BufWriter<File>>) -> io::Result<()>,
    ) -> Result<()> {
        write(&mut self.out).map_err(Error::writing(&self.path))
    }
}

pub(crate) struct Records {
    pub(crate) tally: Tally,
    pub(crate) schedule: Schedule,
    replays: Replays,
    format: RowFormat,
    games: Sheet,
    timings: Sheet,
    moves: Option<Sheet>,
    pub(super) moves_end: Option<MovesEnd>,
    /// How many games lack some rows of `moves.csv`.
    pub(super) without_moves: u64,
    /// What `ahead.csv` holds, by the games' numbers.
    ahead: BTreeMap<u64, GameRecord>,
    last_game: u64,
    // Last, so that the lock outlasts the sheets' final writes.
    pub(crate) folder: Folder,
}

impl Records {
    /// Goes on from the folder's `contents`. It cuts off a torn last row, and the rows that the other
    /// files have for games that never reached `games.csv`.
    pub(crate) fn open(folder: Folder, contents: Contents, settings: &Settings) -> Result<Self> {
        let Contents { tally, schedule, ahead, replays, stored } = contents;
        let Stored { games, timings, moves, moves_end, without_moves, last_game, .. } = stored;
        let path = timings.log.path();
        let timings_bytes = timings::widen(path, timings.taken_bytes).map_err(Error::writing(path))?;
        Ok(Self {
            format: RowFormat::new(&settings.play.rules, &settings.names()),
            games: Sheet::open(&games.log, games.log.bytes())?,
            timings: Sheet::open(&timings.log, timings_bytes)?,
            moves: moves.map(|moves| Sheet::open(&moves.log, moves.taken_bytes)).transpose()?,
            tally,
            schedule,
            replays,
            moves_end,
            without_moves,
            ahead,
            last_game,
            folder,
        })
    }

    /// Reads the folder, and goes on from there.
    pub(crate) fn read(folder: Folder, settings: &Settings) -> Result<Self> {
        let contents = Contents::read(&folder.path, settings, true)?;
        Self::open(folder, contents, settings)
    }

    pub(crate) fn add(&mut self, game: &Finished) -> Result<()> {
        // These go first, so that no kill leaves a game without them.
        forfeits::save(&self.folder.path, game, &self.tally.setup.names);
        self.add_moves(game)?;
        self.games.with(|out| self.format.write(&game.record, out))?;
        self.timings.with(|out| timings::write(game, out))?;
        self.tally.add_in_full(game);
        self.replays.add(&game.record, &self.tally);
        self.schedule.note(&game.record);
        self.last_game = game.record.game;
        Ok(())
    }

    pub(super) fn add_moves(&mut self, game: &Finished) -> Result<()> {
        let Some(sheet) = &mut self.moves else { return Ok(()) };
        sheet.with(|out| moves::write(game, &self.tally.setup.names, out).and_then(|()| out.flush()))
    }

    /// Adds the next game of another folder, which was seen to have one.
    pub(crate) fn copy_next(&mut self, from: &mut Stored, schedule: &Schedule) -> Result<()> {
        let Some(game) = from.next(schedule)? else {
            refuse!("{} changed while it was being copied", from.games.log.path().display());
        };
        if let Some(sheet) = &mut self.moves {
            sheet.with(|out| Ok(from.moves().iter().try_for_each(|row| out.write_record(row))?))?;
            self.without_moves += u64::from(!moves::are_whole(moves::last_ply(from.moves()), &game.record));
        }
        self.add(&game)
    }

    /// Makes the folder a run, once all that was copied is on the disk.
    pub(crate) fn finish_copy(&mut self) -> Result<()> {
        self.sync()?;
        self.folder.finish_copy()
    }

    /// Hands the games to the system, where killing the runner cannot harm them.
    pub(crate) fn flush(&mut self) -> Result<()> {
        [&mut self.timings, &mut self.games].into_iter().try_for_each(|sheet| sheet.with(csv::Writer::flush))
    }

    /// Has the system put them on the disk, where a power cut cannot either.
    pub(crate) fn sync(&mut self) -> Result<()> {
        self.flush()?;
        for sheet in self.moves.iter_mut().chain([&mut self.timings, &mut self.games]) {
            sheet.with(|out| system::sync(out.get_ref().get_ref()))?;
        }
        // It only serves to notice a later loss, so it must not stop the run.
        let _ = system::remake_file(&self.folder.path.join(SYNCED), |out| {
            writeln!(out, "{}", self.tally.games())
        });
        Ok(())
    }

    /// The games of `ahead.csv`, by their numbers.
    pub(crate) fn ahead(&self) -> BTreeMap<u64, Finished> {
        let whole =
            |record: &GameRecord| (record.game, forfeits::with_faults(&self.folder.path, record.clone()));
        self.ahead.values().map(whole).collect()
    }

    /// Adds games to `ahead.csv`, which keeps each until it is in `games.csv`. If that fails, they are
    /// only played again after a kill. So are those whose moves are recorded.
    pub(crate) fn save_ahead(&mut self, games: &[Finished]) {
        let numbers = Vec::from_iter(self.ahead.keys().copied());
        for game in games.iter().filter(|_| self.moves.is_none()) {
            self.ahead.entry(game.record.game).or_insert_with(|| {
                forfeits::save(&self.folder.path, game, &self.tally.setup.names);
                game.record.clone()
            });
        }
        self.ahead.retain(|&number, _| number > self.last_game);
        if self.ahead.is_empty() {
            self.drop_ahead();
        } else if self.ahead.keys().ne(&numbers) {
            let mut text = Vec::from(GAMES_HEADER);
            let mut out = cell::writer(&mut text);
            self.ahead.values().for_each(|record| _ = self.format.write(record, &mut out));
            drop(out);
            let _ = self.folder.replace(AHEAD, &text);
        }
    }

    /// At the end of a run, only games from beyond a test's verdict can still be waiting.
    pub(crate) fn drop_ahead(&self) {
        let _ = fs::remove_file(self.folder.path.join(AHEAD));
    }

    /// Writes the ratings and the report as they stand. Gives the ranking whether or not they could be.
    pub(crate) fn write_standings(&mut self) -> (String, Result<()>) {
        self.tally.bracket.clone_from(&self.schedule.bracket);
        let standings = self.tally.standings();
        (standings.to_string(), standings.write_with_links(&self.folder.path, &self.replays))
    }

    /// Writes every file that is made from the games, and gives the summary for the terminal.
    pub(crate) fn publish(&mut self, settings: &Settings) -> (String, Result<()>) {
        let (notes, finished) = self.finish_files(settings);
        let (ranking, written) = self.write_standings();
        let (games, repeats, folder) =
            (self.tally.games(), &self.tally.repeats.seen, self.folder.path.display());
        let (at_least, duplicates) = (if repeats.is_full() { "at least " } else { "" }, repeats.duplicates());
        let heading = format!("{games} games, {at_least}{duplicates} of them duplicates, in {folder}");
        (format!("{heading}\n{notes}\n{}", ranking.trim_end()), finished.and(written))
    }

    /// Puts the games on the disk and writes them as PGN. Gives the lines that a summary must have.
    pub(crate) fn finish_files(&mut self, settings: &Settings) -> (String, Result<()>) {
        let has_time = !interrupt::requested() || self.tally.games() <= MOST_GAMES_IN_HASTE;
        let mut written = if has_time { self.sync() } else { self.flush() };
        let (folder, mut text) = (&self.folder.path, String::new());
        if settings.play.seats() == 2 && has_time {
            let pgn = write_pgn(folder, &settings.play.rules, &settings.names());
            written = written.and(pgn.map_err(Error::writing(&folder.join(PGN))));
        }
        if folder.join(FORFEITS).is_dir() {
            let _ = writeln!(text, "What led to each forfeit is in {}", folder.join(FORFEITS).display());
        }
        if self.without_moves > 0 {
            let _ =
                writeln!(text, "{MOVES} lacks moves of {} games; games.csv has them all", self.without_moves);
        }
        text.extend(settings.remarks().map(|remark| remark + "\n"));
        (text, written)
    }

    /// Reads the folder again, under settings that have grown.
    pub(crate) fn reread(mut self, settings: &Settings) -> Result<Self> {
        self.sync()?;
        self.folder.save_settings(settings)?;
        Self::read(self.folder, settings)
    }
}
