//! A folder of bots, in which each entrant has a file or a folder.

use std::path::{Path, PathBuf};

use super::kind::{self, Kind, after_word, children, file_name, stem};
use super::listing::Listing;
use super::{absolute, file, folder_of};
use crate::arena::{Error, Result};
use crate::report::name_key;
use crate::system::has_extension;

/// A folder with more levels than this is not taken for data.
const DEEPEST_DATA: u32 = 3;

/// What one entrant handed in, or what the command line names.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entry {
    pub(crate) name: String,
    /// Its file or folder.
    pub(crate) path: PathBuf,
    /// That, and the files and folders beside it that it uses.
    pub(super) own: Vec<PathBuf>,
    /// Whether it was found in a class, and so is not the user's own.
    pub(super) is_entrant: bool,
    /// The other entries that its bot file names. It gets none of them.
    pub(super) rivals: Vec<PathBuf>,
}

impl Entry {
    /// The entry at `path`, with those of `shared` that it names, if only through another.
    fn new(path: PathBuf, is_entrant: bool, mut own: Vec<PathBuf>, shared: &[PathBuf]) -> Self {
        own.insert(0, path.clone());
        let (mut others, mut searched) = (Vec::from(shared), 0);
        others.retain(|other| !own.contains(other) && !path.join(&*file_name(other)).exists());
        while searched < own.len() && !others.is_empty() {
            let files = children(&own[searched]).unwrap_or_else(|_| vec![own[searched].clone()]);
            for text in files.iter().filter(|file| may_name_others(file)).filter_map(|file| kind::text(file))
            {
                own.extend(others.extract_if(.., |other| names(&text, other)));
            }
            searched += 1;
        }
        Self { name: entry_name(&path), path, own, is_entrant, rivals: Vec::new() }
    }

    /// A file or a project's folder that the user names.
    pub(super) fn named(path: &Path) -> Self {
        let path = if path.is_dir() {
            absolute(path)
        } else {
            folder_of(path).join(path.file_name().unwrap_or_default())
        };
        let is_compiled = matches!(Kind::of_file(&path), Kind::Source | Kind::Module);
        let beside = if is_compiled { children(&folder_of(&path)).unwrap_or_default() } else { Vec::new() };
        Self::new(path, false, Vec::new(), &shared(&beside))
    }

    pub(crate) fn file_name(&self) -> String {
        file_name(&self.path).into()
    }

    pub(crate) fn listing(&self) -> Option<Listing> {
        Listing::new(self.parent(), &self.own, true).ok()
    }

    /// The folder in which it lies.
    pub(super) fn parent(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }
}

fn entry_name(path: &Path) -> String {
    if path.is_dir() { file_name(path) } else { stem(path) }.trim().into()
}

fn may_name_others(file: &Path) -> bool {
    Kind::of_file(file) != Kind::Shared || has_extension(file, "h hpp") || file.ends_with("Makefile")
}

/// Whether a program's text names a file or folder as code does.
fn names(text: &str, path: &Path) -> bool {
    let has = |word: &str| after_word(text, word).next().is_some();
    let name = file_name(path);
    match path.is_dir() {
        true if name.starts_with('_') || kind::is_package(path) => has(&name),
        true => after_word(text, &name).any(|rest| rest.starts_with(['/', '\\', '"', '\''])),
        false if has_extension(path, "py") => has(&stem(path)),
        false if Kind::of_file(path) == Kind::Module => has(&name) || has(&format!("{}.h", stem(path))),
        false => has(&name) || name == "Makefile" && text.contains("build") && has("make"),
    }
}

/// What bots may use of `paths`: all that could not be somebody's bot.
fn shared(paths: &[PathBuf]) -> Vec<PathBuf> {
    let is_shared = |path: &&PathBuf| match Kind::of(path) {
        Kind::Shared => !file_name(path).ends_with('~') && !has_extension(path, "part crdownload"),
        Kind::Module => true,
        Kind::Folder => holds_only_data(path, DEEPEST_DATA),
        _ => false,
    };
    paths.iter().filter(|path| path.exists()).filter(is_shared).cloned().collect()
}

fn holds_only_data(folder: &Path, depth: u32) -> bool {
    let is_data = |path: &PathBuf| match Kind::of(path) {
        Kind::Folder => depth > 0 && holds_only_data(path, depth - 1),
        kind => kind == Kind::Shared,
    };
    children(folder).is_ok_and(|all| all.iter().all(is_data))
}

/// Every entry by the name of its file or folder, whether or not it can play.
pub(crate) fn entries(class: &Path) -> Result<Vec<Entry>> {
    let paths = children(&absolute(class))
        .map_err(|error| Error::BadInput(format!("cannot read {}: {error}", class.display())))?;
    let mut found = Vec::from_iter(paths.iter().map(|path| (path, Kind::of(path))));
    found.retain(|(_, kind)| !matches!(kind, Kind::Shared | Kind::Results));
    // A program beside its source was built from it, perhaps long ago or for another system.
    let sources =
        Vec::from_iter(found.iter().filter(|(_, kind)| *kind == Kind::Source).map(|(path, _)| stem(path)));
    found.retain(|&(path, kind)| {
        let is_program = matches!(kind, Kind::Executable | Kind::OtherCode)
            && (path.extension().is_none() || has_extension(path, "exe"));
        !(is_program && sources.contains(&stem(path)))
    });
    // A data file with a program's name, such as `ada.json` beside `ada.py`, goes only with that program.
    let programs =
        found.iter().filter(|(_, kind)| matches!(kind, Kind::Python | Kind::Source | Kind::Executable));
    let programs = Vec::from_iter(programs.map(|(path, _)| stem(path)));
    let (private, shared): (Vec<_>, Vec<_>) = shared(&paths)
        .into_iter()
        .partition(|path| path.is_file() && programs.contains(&stem(path)) && Kind::of(path) == Kind::Shared);
    let entry = |&(path, kind): &(&PathBuf, Kind)| {
        let named = if kind == Kind::BotFile { named_by(path, &paths) } else { Vec::new() };
        // What could be an entry is the bot file's only if it has that file's name.
        let is_rival =
            |other: &PathBuf| could_play(other) && name_key(&entry_name(other)) != name_key(&stem(path));
        let (rivals, mut own): (Vec<_>, Vec<_>) = named.into_iter().partition(is_rival);
        own.retain(|path| !private.contains(path));
        let stems = Vec::from_iter(own.iter().chain([path]).map(|path| stem(path).into_owned()));
        own.extend(private.iter().filter(|data| stems.iter().any(|own| *own == stem(data))).cloned());
        Entry { rivals, ..Entry::new(path.clone(), true, own, &shared) }
    };
    let mut entries = Vec::from_iter(found.iter().map(entry));
    let used = Vec::from_iter(entries.iter().flat_map(|entry| entry.own[1..].to_vec()));
    entries.retain(|entry| !used.contains(&entry.path));
    Ok(entries)
}

/// Those of `paths` that hold what a bot file builds or runs.
fn named_by(bot_file: &Path, paths: &[PathBuf]) -> Vec<PathBuf> {
    let Ok(file::BotFile { bots, build }) = file::read(bot_file, &stem(bot_file)) else { return Vec::new() };
    let files = bots[0].command.iter().chain(&build).filter_map(|word| bots[0].file(word));
    let options =
        bots.iter().flat_map(|bot| bot.options.values().map(|value| folder_of(bot_file).join(value)));
    let files = files.chain(options.filter(|path| path.is_file() || path.is_dir() && !could_play(path)));
    let used = Vec::from_iter(files.chain(bots[0].folder.clone()).map(|path| absolute(&path)));
    let is_used = |path: &&PathBuf| {
        !matches!(Kind::of(path), Kind::BotFile | Kind::Results)
            && used.iter().any(|file| file.starts_with(absolute(path)))
    };
    paths.iter().filter(is_used).cloned().collect()
}

fn could_play(path: &Path) -> bool {
    match Kind::of(path) {
        Kind::Folder => !holds_only_data(path, DEEPEST_DATA),
        kind => !matches!(kind, Kind::Shared | Kind::Module),
    }
}

/// Whether a folder that the command line names is one bot's project, and no class.
pub(super) fn is_project(folder: &Path) -> bool {
    let (paths, has) = (children(folder).unwrap_or_default(), |name: &str| folder.join(name).exists());
    let count = |kinds: &[Kind]| paths.iter().filter(|path| kinds.contains(&Kind::of(path))).count();
    let is_compiled =
        has("Cargo.toml") || (has("Makefile") || has("makefile")) && count(&[Kind::Source]) == 1;
    is_compiled && count(&[Kind::BotFile, Kind::Python]) == 0
        || (has("requirements.txt") || has(".venv")) && ["bot.py", "main.py", "bot.toml"].into_iter().any(has)
}
