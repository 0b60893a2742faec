//! A folder of bots, in which each entrant has a file or a folder.

use std::fs;
use std::path::{Path, PathBuf};

use super::Bot;
use super::program::{check_count, from_file, has_extension, stem};
use crate::arena::{Error, Result, refuse};
use crate::system::is_executable;

/// Files that belong to other tools, or to a run's results.
const NO_BOTS: [&str; 9] = [
    "Cargo.toml",
    "pyproject.toml",
    "ruff.toml",
    "rustfmt.toml",
    "setup.py",
    "conftest.py",
    "run.toml",
    "tune.toml",
    "Makefile",
];
/// A folder with one of these is a library, an environment or results.
const NO_ENTRANT: [&str; 4] = ["__init__.py", "pyvenv.cfg", "run.toml", "tune.toml"];

/// The bots by the names of their files and folders. What a bot file runs counts only there.
pub(super) fn read(folder: &Path, warnings: &mut Vec<String>) -> Result<Vec<Bot>> {
    let (entries, mut found, mut wrapped) = (entries(folder)?, Vec::new(), Vec::new());
    for path in entries.iter().filter(|path| is_bot_file(path)) {
        let bots = from_file(path, &stem(path))?;
        if has_extension(path, "toml") {
            let files = bots[0].command.iter().filter_map(|word| bots[0].file(word));
            wrapped.extend(files.chain(bots[0].folder.clone()).filter_map(|path| path.canonicalize().ok()));
        }
        found.extend(bots.into_iter().map(|bot| (path, bot)));
        check_count(found.len().saturating_sub(wrapped.len()))?;
    }
    let is_wrapped =
        |path: &Path| path.canonicalize().is_ok_and(|path| wrapped.iter().any(|own| own.starts_with(&path)));
    found.retain(|(path, _)| has_extension(path, "toml") || !is_wrapped(path));
    for entrant in entries.iter().filter(|path| path.is_dir() && !is_wrapped(path)) {
        let name = entrant.file_name().unwrap_or_default().to_string_lossy();
        match main_file(entrant, &name, true) {
            Ok(Some(file)) => found.extend(from_file(&file, &name)?.into_iter().map(|bot| (entrant, bot))),
            Ok(None) => {}
            Err(cause) => warnings.push(format!("{name} is passed over: {cause}")),
        }
        check_count(found.len())?;
    }
    if found.is_empty() {
        refuse!("{} holds no .toml file, .py file or executable, and no folder with one", folder.display());
    }
    found.sort_by_key(|&(path, _)| path);
    let class = folder.canonicalize().ok();
    let entrant = |(path, bot): (&PathBuf, Bot)| match bot.is_built_in() {
        true => bot,
        false => {
            let files = bot.command.iter().filter_map(|word| bot.file(word)).filter(|_| path.is_file());
            let own = files.chain([path.clone()]).filter_map(|path| path.canonicalize().ok());
            let own = own.filter(|own| class.as_ref().is_some_and(|class| own.starts_with(class))).collect();
            Bot { class: class.clone(), own, read: Vec::new(), ..bot }
        }
    };
    Ok(found.into_iter().map(entrant).collect())
}

fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let paths = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> =
        paths.map_err(|error| Error::BadInput(format!("cannot read {}: {error}", folder.display())))?;
    paths.retain(|path| !path.file_name().unwrap_or_default().to_string_lossy().starts_with(['.', '_']));
    paths.sort();
    Ok(paths)
}

/// Copies from a USB stick or Windows mark every file executable, so documents go by their names.
fn is_bot_file(path: &Path) -> bool {
    const DOCUMENTS: [&str; 14] =
        ["txt", "md", "csv", "json", "log", "pdf", "html", "docx", "xlsx", "zip", "png", "so", "dll", "pyc"];
    let is_program = is_executable(path) && !DOCUMENTS.iter().any(|kind| has_extension(path, kind));
    path.is_file() && (has_extension(path, "toml") || has_extension(path, "py") || is_program)
}

/// The file that is an entrant's bot: its only one, or the one named for the part. A bot file comes
/// before a program. An unpacked archive may have it one folder further down.
fn main_file(folder: &Path, name: &str, may_descend: bool) -> Result<Option<PathBuf>> {
    if NO_ENTRANT.iter().any(|mark| folder.join(mark).exists()) {
        return Ok(None);
    }
    let (folders, mut files): (Vec<_>, Vec<_>) = entries(folder)?.into_iter().partition(|path| path.is_dir());
    files.retain(|path| is_bot_file(path) && !NO_BOTS.iter().any(|other| path.ends_with(other)));
    if files.iter().any(|path| has_extension(path, "toml")) {
        files.retain(|path| has_extension(path, "toml"));
    }
    let named = |title: &str| files.iter().find(|path| stem(path).eq_ignore_ascii_case(title));
    match (&files[..], &folders[..]) {
        ([only], _) => Ok(Some(only.clone())),
        ([], [inner]) if may_descend => main_file(inner, name, false),
        ([], _) => refuse!("{} holds no .toml file, .py file or executable", folder.display()),
        _ => match ["bot", "main", name].into_iter().find_map(named) {
            Some(file) => Ok(Some(file.clone())),
            None => refuse!("{} holds several files that could be its bot; name one 'bot'", folder.display()),
        },
    }
}
