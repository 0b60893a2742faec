//! From a word on the command line to bots: a shipped name, a file or a folder.

use std::path::{Path, PathBuf};

use super::class::{self, Entry};
use super::kind::stem;
use super::load::{Loaded, no_bots};
use super::recipe::python;
use super::{Bot, BuildOptions, file, tell_apart};
use crate::arena::{Assist, MatchConfig, Result, refuse};
use crate::games::with_game;
use crate::search::Searchable;
use crate::suggest::{excerpt, nearest};
use crate::system::{self, has_extension};

macro_rules! shipped {
    ($($file:literal),*) => { &[$(($file, include_str!(concat!("../../../bots/", $file)))),*] };
}

const SHIPPED: &[(&str, &str)] = shipped![
    "random.toml",
    "alphabeta.toml",
    "mcts.toml",
    "expectimax.toml",
    "easy.toml",
    "medium.toml",
    "hard.toml",
    "template.py"
];

/// The bots of a run that names none.
pub(crate) fn standard(config: &MatchConfig) -> Vec<String> {
    let search = with_game!(config.rules, G => G::SEARCH).to_string();
    let mut names = Vec::from([&search, "mcts", "random", "easy"].map(String::from));
    names.dedup();
    names.truncate(config.seats().max(3));
    names
}

/// The bots that `specs` name, in order and each with a name of its own, and the entries that give none.
pub(crate) fn gather(specs: &[impl AsRef<Path>], options: &BuildOptions) -> Result<Loaded> {
    let mut loaded = Loaded::default();
    for spec in specs.iter().map(AsRef::as_ref) {
        match shipped_bots(spec)? {
            Some(bots) => loaded.bots.extend(bots),
            None => loaded.add(&entries(spec)?, options)?,
        }
    }
    tell_apart(&mut loaded.bots);
    Ok(loaded)
}

/// The bot that `spec` names, for commands that take no folder or list.
pub(crate) fn load_one(spec: impl AsRef<Path>) -> Result<Bot> {
    load_single(spec, false)
}

/// The same. With `trust`, its build is not confined.
pub(crate) fn load_single(spec: impl AsRef<Path>, trust: bool) -> Result<Bot> {
    let loaded = gather(&[&spec], &BuildOptions { trust, ..BuildOptions::default() })?;
    loaded.check_whole()?;
    match <[Bot; 1]>::try_from(loaded.bots) {
        Ok([bot]) => Ok(bot),
        Err(bots) => refuse!("{} makes {} bots, and one is needed", spec.as_ref().display(), bots.len()),
    }
}

/// The bot that `text` names, or else the one that it starts as a command line.
pub(crate) fn guest(text: &str, trust: bool) -> Result<Bot> {
    if shipped(text).is_some() || system::file_in(Path::new(""), text).is_some() {
        return load_single(text, trust);
    }
    let Some(command) = system::split_command(text) else { refuse!("a quotation mark is not closed") };
    let Some(program) = command.iter().skip(1).find(|word| Path::new(word).is_file()).or(command.first())
    else {
        refuse!("the command is empty")
    };
    let name = Path::new(program).file_stem().unwrap_or_default().to_string_lossy().into_owned();
    Ok(Bot { name, command, assist: Assist::Auto, ..Bot::default() })
}

fn shipped(word: &str) -> Option<(&'static str, &'static str)> {
    SHIPPED.iter().copied().find(|(file, _)| stem(Path::new(file)).eq_ignore_ascii_case(word))
}

/// A shipped name wins over a file of that name, so that it means the same in every folder.
fn shipped_bots(spec: &Path) -> Result<Option<Vec<Bot>>> {
    let Some((file, text)) = shipped(&spec.to_string_lossy()) else { return Ok(None) };
    let file = Path::new(file);
    Ok(Some(match has_extension(file, "py") {
        true => vec![python(&stem(file), &["-c", text])],
        false => file::parse(text, file, &stem(file))?.bots,
    }))
}

fn entries(spec: &Path) -> Result<Vec<Entry>> {
    let word = spec.to_string_lossy();
    let nearby = ["toml", "py"].map(|extension| Path::new("bots").join(format!("{word}.{extension}")));
    let program = system::file_in(Path::new(""), &word);
    match [spec.into()].into_iter().chain(program).chain(nearby).find(|path: &PathBuf| path.exists()) {
        Some(folder) if folder.is_dir() && !class::is_project(&folder) => {
            Some(class::entries(&folder)?).filter(|all| !all.is_empty()).ok_or_else(|| no_bots(&folder))
        }
        Some(path) => Ok(vec![Entry::named(&path)]),
        None if word.contains(['/', '\\', '.']) => {
            refuse!("there is no bot file or folder {}", spec.display())
        }
        None => {
            let nearest = nearest(&word, SHIPPED.iter().filter_map(|(file, _)| file.split('.').next()))
                .unwrap_or_default();
            refuse!("'{}' is no file, folder or built-in bot; the nearest is '{nearest}'", excerpt(&word))
        }
    }
}
