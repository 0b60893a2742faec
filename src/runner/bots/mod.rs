//! Bots as users name them and write them down.

mod build;
mod cache;
mod class;
mod file;
mod find;
mod kind;
mod left_out;
mod listing;
mod load;
mod recipe;
mod store;

use std::collections::HashSet;
use std::fmt::Write;
use std::path::{self, Path, PathBuf};

pub(crate) use build::BuildOptions;
pub(super) use cache::mark_used;
pub(super) use class::{Entry, entries};
pub(crate) use find::{gather, guest, load_one, load_single, standard};
pub(crate) use left_out::{Cause, Failure, Problem};
pub(super) use listing::Listing;
pub(crate) use load::Loaded;
pub(super) use load::{check_share, no_bots};
#[cfg(feature = "python")]
pub(super) use recipe::ENVIRONMENT_PYTHON;
pub(super) use store::{Copied, Snapshot, Store};

use crate::arena::bot::check_name;
use crate::arena::{Assist, Bot, MAX_BOTS};
use crate::report::name_key;

/// The built-in engine's options that name a file, relative to the bot's own.
const PATH_OPTIONS: [&str; 2] = ["EvalFile", "TablebasePath"];

pub(crate) fn is_path_option(name: &str) -> bool {
    PATH_OPTIONS.iter().any(|own| own.eq_ignore_ascii_case(name))
}

impl Bot {
    /// The bot as the text of a bot file that is to be saved at `path`.
    pub(crate) fn to_file_text(&self, path: &Path) -> String {
        let mut text = format!("name = {}\n", toml::Value::from(self.name.as_str()));
        if !self.is_built_in() {
            let _ = writeln!(text, "command = {}", toml::Value::from(self.command.clone()));
        }
        if let Some(folder) = self.folder.as_ref().filter(|&folder| *folder != folder_of(path)) {
            let _ = writeln!(text, "folder = {}", toml::Value::from(&*folder.to_string_lossy()));
        }
        for (key, paths) in [("read", &self.read), ("ignore", &self.ignore)] {
            if !paths.is_empty() {
                let paths = Vec::from_iter(paths.iter().map(|path| path.to_string_lossy().into_owned()));
                let _ = writeln!(text, "{key} = {}", toml::Value::from(paths));
            }
        }
        if !self.is_built_in() && self.assist != Assist::Auto {
            let _ = writeln!(text, "assist = {}", self.assist == Assist::On);
        }
        write_table(&mut text, "options", self.options.iter().map(|(name, value)| (&**name, value.clone())));
        write_table(&mut text, "limit", self.limit.parts());
        text
    }
}

/// Numbers and truth values are written bare, where they read back the same.
fn write_table<'a>(text: &mut String, title: &str, entries: impl Iterator<Item = (&'a str, String)>) {
    let typed = |value: String| match value.parse::<toml::Value>() {
        Ok(bare) if (bare.is_integer() || bare.is_float() || bare.is_bool()) && bare.to_string() == value => {
            bare
        }
        _ => value.into(),
    };
    let table: toml::Table = entries.map(|(name, value)| (name.into(), typed(value))).collect();
    if !table.is_empty() {
        let _ = write!(text, "\n[{title}]\n{table}");
    }
}

fn folder_of(file: &Path) -> PathBuf {
    let file = path::absolute(file).unwrap_or_else(|_| file.into());
    absolute(file.parent().unwrap_or(&file))
}

fn absolute(path: &Path) -> PathBuf {
    // Windows writes a canonical path in a form that many programs cannot start in.
    let canonical = path.canonicalize().ok().filter(|_| cfg!(unix));
    canonical.or_else(|| path::absolute(path).ok()).unwrap_or_else(|| path.into())
}

/// Gives the second bot of a name the suffix `-2`, and so on.
pub(crate) fn tell_apart(bots: &mut [Bot]) {
    let mut taken: HashSet<_> = bots.iter().map(|bot| name_key(&bot.name)).collect();
    let mut seen = HashSet::new();
    for bot in bots {
        if !seen.insert(name_key(&bot.name)) {
            let mut names = (2..).map(|number| format!("{}-{number}", bot.name));
            bot.name = names.find(|name| taken.insert(name_key(name))).unwrap_or_default();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bot_written_to_another_folder_reads_back_the_same() {
        let text = "command = ['python3', 'my bot.py']\nassist = true\nread = 'data'\n[options]\n'Play Style' = '007'";
        let mut bot = file::parse(text, Path::new("a.toml"), "a \"b\"").unwrap().bots.remove(0);
        bot.set("Risk", "0.25").unwrap();
        bot.set("clock", "1+0.01").unwrap();
        let path = Path::new("/elsewhere/out.toml");
        let again = file::parse(&bot.to_file_text(path), path, "out").unwrap().bots.remove(0);
        assert_eq!(Bot { places: bot.places.clone(), ..again }, bot);
    }

    #[test]
    fn a_suffix_never_takes_another_bots_name() {
        let mut bots = ["a", "A", "a-2", "a"].map(|name| Bot { name: name.into(), ..Bot::default() });
        tell_apart(&mut bots);
        assert_eq!(bots.map(|bot| bot.name), ["a", "A-3", "a-2", "a-4"]);
    }
}
