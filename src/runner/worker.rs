//! A run's bots on a machine that has none of their files.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use super::Settings;
use super::bots::ENVIRONMENT_PYTHON;
use crate::arena::fingerprints::{bot_paths, is_interpreter};
use crate::arena::{Arena, Bot, Error, Extras, Result, refuse};
use crate::store::settings::changes;
use crate::system::PYTHON;

/// The settings as text, and for each file that the bots need, its place under a worker's root and its
/// path here. Tablebases are too large to send, and an interpreter does not run without its installation.
pub(crate) fn pack(settings: &Settings) -> Result<(String, BTreeMap<PathBuf, PathBuf>)> {
    let (mut settings, mut files) = (settings.clone(), Vec::new());
    let latest = |bot: &Bot| Some((bot.name.clone(), settings.latest_hashes(&bot.name)?.clone()));
    settings.hashes = settings.bots.iter().filter_map(latest).collect();
    for bot in settings.bots.iter_mut().filter(|bot| !bot.function) {
        let Some(program) = bot.command.first_mut() else {
            files.extend(bot.option("EvalFile").map(PathBuf::from).filter(|path| path.is_file()));
            continue;
        };
        if program == ENVIRONMENT_PYTHON {
            *program = PYTHON.into();
        }
        let interpreter = bot.file(&bot.command[0]).filter(|path| is_interpreter(path));
        files.extend(bot_paths(bot).filter(|path| Some(path) != interpreter.as_ref()));
    }
    Ok((settings.to_text()?, files.into_iter().map(|path| (without_root(&path), path)).collect()))
}

fn without_root(path: &Path) -> PathBuf {
    let mut relative = PathBuf::new();
    for component in path.components() {
        match component {
            Component::Normal(name) => relative.push(name),
            Component::ParentDir => drop(relative.pop()),
            _ => {}
        }
    }
    relative
}

/// The settings that `pack` wrote, with the bots' files under `root`.
pub(crate) fn unpack(text: &str, root: &Path) -> Result<Settings> {
    let mut settings: Settings = toml::from_str(text).map_err(Error::bad_input)?;
    for bot in &mut settings.bots {
        for path in bot.folder.iter_mut().chain(&mut bot.class).chain(&mut bot.own).chain(&mut bot.read) {
            *path = root.join(without_root(path));
        }
        if let Some(folder) = &bot.folder {
            std::fs::create_dir_all(folder).map_err(Error::writing(folder))?;
        }
        let is_sent = |name: &str| !name.eq_ignore_ascii_case("TablebasePath");
        let values = bot.options.iter_mut().filter(|(name, _)| is_sent(name)).map(|(_, value)| value);
        for word in bot.command.iter_mut().chain(values) {
            // A path may also follow a flag, as in `--net=/nets/a.bin`.
            let start = word.find('=').filter(|_| word.starts_with('-')).map_or(0, |at| at + 1);
            let (path, moved) =
                (Path::new(&word[start..]), root.join(without_root(Path::new(&word[start..]))));
            if path.is_absolute() && path.parent().is_some() && moved.exists() {
                word.replace_range(start.., &moved.to_string_lossy());
            }
        }
    }
    Ok(settings)
}

/// An arena of one thread with the bots started. A built-in bot must play as it does for the caller.
pub(crate) fn arena(settings: &Settings) -> Result<Arena> {
    let mut arena = Arena::new(&settings.play, 1)?;
    let built_in = Vec::from_iter(settings.bots.iter().filter(|bot| bot.is_built_in()).cloned());
    for (Bot { name, .. }, found) in built_in.iter().zip(arena.vet(&built_in)?) {
        let found = found.map_err(|cause| Error::BadInput(format!("{name} cannot play: {cause}")))?;
        if let Some(details) = changes("hashes", &settings.hashes.get(name), &Some(&found.hashes)) {
            refuse!(
                "{name} has another engine or other tablebases (the caller's against the worker's):{details}"
            );
        }
    }
    arena.keep(Extras { decisions: settings.record_moves, ..Extras::default() });
    arena.enlist(&settings.bots).map(|()| arena)
}
