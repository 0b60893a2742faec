//! A run's folder: claiming it, and its settings.

mod checks;
mod forfeits;
mod moves;
mod records;
mod restore;
mod stored;
mod timings;

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

pub(super) use forfeits::with_faults;
pub(super) use records::Records;
#[cfg(feature = "python")]
pub(super) use stored::games;
pub(super) use stored::{Contents, Stored};

use super::Settings;
use crate::arena::{Error, Result, refuse};
use crate::report::Standings;
use crate::store;
use crate::system::Lock;

pub(super) const SETTINGS: &str = "run.toml";
/// The settings as the run began, to tell when `run.toml` has been edited.
const ORIGINAL_SETTINGS: &str = ".started.toml";
/// The settings of a `join` or `merge`, until all games are copied. Only then does it become `run.toml`.
const COPYING: &str = ".copying.toml";
/// How many games have been on the disk, to tell a `games.csv` that has lost some from a run that was stopped.
const SYNCED: &str = ".synced";
const CHECKS: &str = ".checks.csv";
pub(super) const GAMES: &str = "games.csv";
const TIMINGS: &str = "timings.csv";
const MOVES: &str = "moves.csv";
const FORFEITS: &str = "forfeits";
pub(super) const LOGS: &str = "logs";
const PGN: &str = "games.pgn";
/// Finished games that wait for an earlier one before they can go into `games.csv`.
const AHEAD: &str = "ahead.csv";
const OUTPUTS: [&str; 7] = [SETTINGS, COPYING, GAMES, TIMINGS, MOVES, PGN, AHEAD];
const DEFAULT_PARENT: &str = "results";

/// While it lives, no other runner can write the folder. The system frees the lock however we end.
pub(crate) struct Folder {
    pub(super) path: PathBuf,
    _lock: Lock,
}

impl Folder {
    /// Refuses a folder that holds results.
    pub(super) fn check_unused(path: &Path) -> Result<()> {
        if path.exists() && !path.is_dir() {
            refuse!("--out {} is not a folder", path.display());
        }
        let Some(file) = OUTPUTS.iter().chain(&Standings::FILES).find(|file| path.join(file).exists()) else {
            return Ok(());
        };
        let folder = path.display();
        let hint = if *file == SETTINGS {
            format!(", or go on with 'yote-runner resume {folder}'")
        } else {
            "".into()
        };
        refuse!(
            "{folder} already holds {file}, and results are never overwritten: choose another --out{hint}"
        )
    }

    /// Begins a run in `path`, or in a new folder under `results/`.
    pub(super) fn create(path: Option<&Path>, settings: &Settings) -> Result<Self> {
        let text = settings.to_text()?;
        let folder = Self::lock(&path.map_or_else(numbered_folder, |path| Ok(path.into()))?)?;
        Self::check_unused(&folder.path)?;
        folder.replace(ORIGINAL_SETTINGS, text.as_bytes())?;
        folder.replace(SETTINGS, text.as_bytes())?;
        Ok(folder)
    }

    /// Refuses a folder that holds results, other than a copy that was stopped.
    pub(super) fn check_free_for_copy(path: &Path) -> Result<()> {
        if is_stopped_copy(path) { Ok(()) } else { Self::check_unused(path) }
    }

    /// Begins a run whose first games come from other folders. It is no run until `finish_copy`, so that
    /// `resume` never plays what is yet to be copied.
    pub(super) fn begin_copy(path: &Path, settings: &Settings) -> Result<Self> {
        let (text, folder) = (settings.to_text()?, Self::lock(path)?);
        Self::check_free_for_copy(path)?;
        folder.replace(COPYING, text.as_bytes())?;
        for file in
            [GAMES, TIMINGS, MOVES, AHEAD].map(|name| path.join(name)).iter().filter(|file| file.exists())
        {
            fs::remove_file(file).map_err(Error::writing(file))?;
        }
        folder.replace(ORIGINAL_SETTINGS, text.as_bytes()).map(|()| folder)
    }

    pub(super) fn finish_copy(&self) -> Result<()> {
        let path = self.path.join(SETTINGS);
        fs::rename(self.path.join(COPYING), &path).map_err(Error::writing(&path))
    }

    pub(super) fn holds_run(path: &Path) -> bool {
        path.join(SETTINGS).is_file()
    }

    pub(super) fn reopen(path: &Path) -> Result<(Self, Settings)> {
        check_holds_run(path)?;
        let folder = Self::lock(path)?;
        Ok((folder, read_settings(path)?))
    }

    fn lock(path: &Path) -> Result<Self> {
        Ok(Self { _lock: store::lock(path)?, path: path.into() })
    }

    pub(super) fn save_settings(&self, settings: &Settings) -> Result<()> {
        self.replace(SETTINGS, settings.to_text()?.as_bytes())
    }

    fn replace(&self, name: &str, bytes: &[u8]) -> Result<()> {
        store::save(&self.path.join(name), bytes)
    }
}

fn numbered_folder() -> Result<PathBuf> {
    let parent = Path::new(DEFAULT_PARENT);
    fs::create_dir_all(parent).map_err(Error::writing(parent))?;
    let number_of =
        |entry: fs::DirEntry| entry.file_name().to_str()?.strip_prefix("run-")?.parse::<u32>().ok();
    let entries = fs::read_dir(parent).map_err(Error::writing(parent))?;
    let mut number = u64::from(entries.flatten().filter_map(number_of).max().unwrap_or(0));
    loop {
        number += 1;
        let path = parent.join(format!("run-{number:04}"));
        match fs::create_dir(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            made => return made.map_err(Error::writing(&path)).map(|()| path.clone()),
        }
    }
}

fn is_stopped_copy(folder: &Path) -> bool {
    folder.join(COPYING).exists() && !folder.join(SETTINGS).exists()
}

fn check_holds_run(folder: &Path) -> Result<()> {
    if is_stopped_copy(folder) {
        refuse!(
            "the 'join' or 'merge' into {} has not copied all its games: give that command again",
            folder.display()
        );
    } else if !Folder::holds_run(folder) {
        refuse!("{} is not the folder of a run: it has no {SETTINGS}", folder.display());
    }
    Ok(())
}

/// The settings under which the games in `folder` were played.
pub(super) fn read_settings(folder: &Path) -> Result<Settings> {
    check_holds_run(folder)?;
    let (path, original_path) = (folder.join(SETTINGS), folder.join(ORIGINAL_SETTINGS));
    let settings = Settings::read(&path)?;
    if original_path.exists() {
        let mut original = Settings::read(&original_path)?;
        // `resume --games` may have done the same.
        let _ = original.extend(Some(settings.schedule.games));
        // All else in a league's settings follows its class.
        let changes = match (&original.league, &settings.league) {
            (Some(_), Some(_)) => store::settings::changes("play", &original.play, &settings.play),
            _ => settings.changes_from(&original),
        };
        if let Some(changes) = changes {
            refuse!("{} was changed after the run began (then against now):{changes}", path.display());
        }
    }
    Ok(settings)
}
