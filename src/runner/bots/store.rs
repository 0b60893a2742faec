//! A folder of built copies of entries, each named for its content, so that none is built twice.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, thread};

use super::build::{self, BuildOptions};
use super::cache::{self, READY, lock_of};
use super::class::Entry;
use super::kind::file_name;
use super::left_out::{Failure, Problem};
use super::listing::Listing;
use super::recipe::{Build, ENVIRONMENT, Recipe};
use super::{absolute, is_path_option};
use crate::arena::{Bot, Error};
use crate::system::{Lock, write_file};

const FILES: &str = "files";
const LONGEST_LABEL: usize = 40;

pub(crate) struct Store {
    /// No build can read this, or the folder that holds it.
    pub(crate) folder: PathBuf,
    pub(crate) options: BuildOptions,
}

/// An entry's bots, which run from its copy.
#[derive(Clone, Debug)]
pub(crate) struct Copied {
    pub(crate) hash: String,
    pub(crate) bots: Vec<Bot>,
}

/// An entry as it stands at one moment.
pub(crate) struct Snapshot {
    entry: Entry,
    recipe: Recipe,
    pub(crate) listing: Listing,
}

impl Snapshot {
    pub(crate) fn take(entry: &Entry, warnings: &mut Vec<String>) -> Result<Self, Failure> {
        Self::of(entry, Recipe::of(entry, warnings)?)
    }

    pub(super) fn of(entry: &Entry, recipe: Recipe) -> Result<Self, Failure> {
        let mut entry = entry.clone();
        // The user's own bot file may be built from anything in its folder.
        if !entry.is_entrant && matches!(recipe.build, Some(Build::Command(_))) {
            (entry.path, entry.own) = (recipe.folder.clone(), vec![recipe.folder.clone()]);
        }
        let listing = Listing::new(entry.parent(), &entry.own, recipe.build.is_some())?;
        Ok(Self { entry, recipe, listing })
    }

    fn check_unchanged(&self) -> Result<(), Failure> {
        let now = Listing::new(self.entry.parent(), &self.entry.own, self.recipe.build.is_some())?;
        if now == self.listing { Ok(()) } else { Err(Failure::Changing) }
    }

    /// Where `path` lies in a copy below `root`, if it is part of the entry.
    fn in_copy(&self, path: &Path, root: &Path) -> Option<PathBuf> {
        if path == self.entry.parent() {
            return Some(root.into());
        }
        self.entry.own.iter().find_map(|own| {
            let rest = path.strip_prefix(own).or_else(|_| path.strip_prefix(absolute(own))).ok()?;
            Some(root.join(own.file_name()?).iter().chain(rest).collect())
        })
    }

    /// The bots as they run from a copy below `root`.
    fn bots(&self, root: &Path, program: &str) -> Vec<Bot> {
        let mut bots = self.recipe.bots.clone();
        for bot in &mut bots {
            let is_built_in = bot.folder.is_none();
            bot.folder = (!is_built_in)
                .then(|| self.in_copy(&self.recipe.folder, root).unwrap_or(self.recipe.folder.clone()));
            bot.command.extend((!program.is_empty()).then(|| program.into()));
            let options = bot.options.iter_mut().filter(|(name, _)| !is_built_in || is_path_option(name));
            for word in bot.command.iter_mut().chain(options.map(|(_, value)| value)) {
                if Path::new(word).is_absolute()
                    && let Some(copy) = self.in_copy(&absolute(Path::new(word)), root)
                {
                    *word = copy.to_string_lossy().into();
                }
            }
            if bot.class.is_some() {
                bot.own = vec![root.into()];
            }
        }
        bots
    }
}

impl Store {
    /// The store for all but leagues, in the user's cache.
    pub(super) fn cache(options: BuildOptions) -> Self {
        Self { folder: cache::folder(), options }
    }

    /// Copies the entry and builds it, unless that has been done. A copy that fails is not kept.
    pub(crate) fn add(&self, snapshot: &Snapshot) -> Result<Copied, Failure> {
        let salt = match &snapshot.recipe.build {
            Some(Build::Command(words)) => words.join("\0"),
            _ => String::new(),
        };
        let hash = snapshot.listing.hash(&salt)?;
        snapshot.check_unchanged()?;
        let label = file_name(&snapshot.entry.path).replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        fs::create_dir_all(&self.folder).map_err(Error::writing(&self.folder))?;
        let place = absolute(&self.folder).join(format!("{label:.LONGEST_LABEL$}-{hash}"));
        let program = match fs::read_to_string(place.join(READY)) {
            Ok(program) => program,
            Err(_) => self.fill(&place, snapshot)?,
        };
        cache::touch(&place);
        Ok(Copied { hash, bots: snapshot.bots(&place.join(FILES), &program) })
    }

    fn fill(&self, place: &Path, snapshot: &Snapshot) -> Result<String, Failure> {
        // The shards of a run may all ask for one build at once.
        let lock_path = lock_of(place);
        let _lock = loop {
            Error::if_interrupted()?;
            match Lock::take(&lock_path).map_err(Error::writing(&lock_path))? {
                Some(lock) => break lock,
                None => thread::sleep(Duration::from_millis(50)),
            }
        };
        let ready = place.join(READY);
        if let Ok(program) = fs::read_to_string(&ready) {
            return Ok(program);
        }
        // A build may have left files that cannot be deleted.
        if place.exists() && fs::remove_dir_all(place).is_err() {
            let aside = tempfile::tempdir_in(&self.folder).and_then(|aside| fs::rename(place, aside.path()));
            aside.map_err(Error::writing(place))?;
        }
        let built = self.copy_and_build(place, snapshot);
        match &built {
            Ok(program) => {
                write_file(&ready, program.as_bytes()).map_err(Error::writing(&ready))?;
                let _ = fs::remove_file(&lock_path);
            }
            Err(_) => drop(fs::remove_dir_all(place)),
        }
        built
    }

    fn copy_and_build(&self, place: &Path, snapshot: &Snapshot) -> Result<String, Failure> {
        let (root, recipe) = (place.join(FILES), &snapshot.recipe);
        snapshot.listing.copy(&root)?;
        snapshot.check_unchanged()?;
        if recipe.is_ready() {
            return Ok(String::new());
        }
        let Some(folder) = snapshot.in_copy(&recipe.folder, &root) else {
            return Err(Problem::BadFile.because("a bot that is built must have its folder within the entry"));
        };
        if recipe.installs {
            let _ = fs::remove_dir_all(folder.join(ENVIRONMENT));
        }
        (self.options.announce)(&snapshot.entry.name);
        let (Bot { class, read, .. }, scratch) = (recipe.bots[0].clone(), place.join("scratch"));
        let hidden = class.into_iter().chain(self.folder.parent().map(Into::into)).collect();
        let is_entrants = snapshot.entry.is_entrant;
        build::build(recipe, build::Place { root, folder, scratch, read, hidden, is_entrants }, &self.options)
    }
}
