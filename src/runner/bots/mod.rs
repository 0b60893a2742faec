//! Bots: who plays, with which options and limit.

mod file;
mod find;

use std::collections::{BTreeMap, HashSet};
use std::fmt::Write;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use serde::{Deserialize, Serialize};

pub(crate) use find::{load, load_one, standard};

use super::Limit;
use super::results::MAX_BOTS;
use crate::engine::Options;
use crate::game::Rules;
use crate::suggest::excerpt;

const LONGEST_NAME: usize = 200;
/// The built-in engine's options that name a file, relative to the bot's own.
const PATH_OPTIONS: [&str; 2] = ["EvalFile", "TablebasePath"];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Bot {
    pub(crate) name: String,
    /// Empty for the built-in engine.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) command: Vec<String>,
    /// Where the command runs.
    pub(crate) folder: Option<PathBuf>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) assist: bool,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) options: BTreeMap<String, String>,
    /// Unless empty, it replaces the run's.
    #[serde(skip_serializing_if = "Limit::is_empty")]
    pub(crate) limit: Limit,
    /// The file and line of each option, for messages.
    #[serde(skip)]
    pub(crate) places: BTreeMap<String, String>,
}

impl Bot {
    pub(crate) fn is_built_in(&self) -> bool {
        self.command.is_empty()
    }

    /// The bot's own limit, or else the run's.
    pub(crate) fn limit_or(&self, general: Limit) -> Limit {
        if self.limit.is_empty() { general } else { self.limit }
    }

    pub(crate) fn option(&self, name: &str) -> Option<&str> {
        self.options.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    /// Sets `nodes`, `depth`, `movetime` or `clock`, or else a protocol option.
    pub(crate) fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        if Limit::NAMES.iter().any(|limit| limit.eq_ignore_ascii_case(name)) {
            self.limit.set(name, value)
        } else {
            self.set_option(name, value)
        }
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), String> {
        if Options::is_rule(name) {
            return Err(format!("{name} belongs to the run, not to a bot: use --game or --rule"));
        }
        if name.contains(char::is_control) || value.contains(char::is_control) {
            return Err(format!("the option '{}' holds a control character", excerpt(name)));
        }
        if self.is_built_in() {
            Options::default().set(name, value).map_err(|error| error.to_string())?;
        }
        self.options.retain(|key, _| !key.eq_ignore_ascii_case(name));
        self.options.insert(name.into(), value.into());
        Ok(())
    }

    /// What the built-in engine is set to for this bot.
    pub(crate) fn engine_options(&self, rules: &Rules) -> Result<Options, String> {
        let mut options = Options { rules: *rules, ..Options::default() };
        for (name, value) in &self.options {
            options.set(name, value).map_err(|error| error.to_string())?;
        }
        Ok(options)
    }

    /// The file in the bot's folder that a word of its command names.
    pub(crate) fn file(&self, word: &str) -> Option<PathBuf> {
        Some(self.folder.as_deref()?.join(word)).filter(|path| path.is_file())
    }

    /// The command that starts an outside engine. A program in its folder comes before the `PATH`.
    pub(crate) fn launcher(&self) -> Command {
        let (program, arguments) = (&self.command[0], &self.command[1..]);
        let mut command = Command::new(self.file(program).unwrap_or_else(|| program.into()));
        command.args(arguments);
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command
    }

    /// Checks a bot that did not come from a bot file.
    pub(crate) fn validate(&self) -> Result<(), String> {
        check_name(&self.name)?;
        if !self.limit.is_empty() {
            self.limit.validate()?;
        }
        let mut copy = self.clone();
        self.options.iter().try_for_each(|(name, value)| copy.set_option(name, value))
    }

    /// The bot as the text of a bot file that is to be saved at `path`.
    pub(crate) fn to_file_text(&self, path: &Path) -> String {
        let mut text = format!("name = {}\n", toml::Value::from(self.name.as_str()));
        if !self.is_built_in() {
            let _ = writeln!(text, "command = {}", toml::Value::from(self.command.clone()));
        }
        if let Some(folder) = self.folder.as_ref().filter(|&folder| *folder != folder_of(path)) {
            let _ = writeln!(text, "folder = {}", toml::Value::from(&*folder.to_string_lossy()));
        }
        if self.assist {
            text.push_str("assist = true\n");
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
    let folder = file.parent().unwrap_or(&file);
    // Windows writes a canonical path in a form that many programs cannot start in.
    folder.canonicalize().ok().filter(|_| cfg!(unix)).unwrap_or_else(|| folder.into())
}

fn check_name(name: &str) -> Result<(), String> {
    let cause = match name {
        _ if name.trim().is_empty() => "is empty".into(),
        _ if name.contains(char::is_control) => "holds a control character".into(),
        _ if name.chars().count() > LONGEST_NAME => format!("is longer than {LONGEST_NAME} characters"),
        _ => return Ok(()),
    };
    Err(format!("the name '{}' {cause}", excerpt(name)))
}

/// Gives the second bot of a name the suffix `-2`, and so on.
fn tell_apart(bots: &mut [Bot]) {
    let mut taken: HashSet<_> = bots.iter().map(|bot| bot.name.to_lowercase()).collect();
    let mut seen = HashSet::new();
    for bot in bots {
        if !seen.insert(bot.name.to_lowercase()) {
            let mut names = (2..).map(|number| format!("{}-{number}", bot.name));
            bot.name = names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bot_written_to_another_folder_reads_back_the_same() {
        let text = "command = ['python3', 'my bot.py']\nassist = true\n[options]\n'Play Style' = '007'";
        let mut bot = file::parse(text, Path::new("a \"b\".toml")).unwrap().remove(0);
        bot.set("Risk", "0.25").unwrap();
        bot.set("clock", "1+0.01").unwrap();
        let path = Path::new("/elsewhere/out.toml");
        let again = file::parse(&bot.to_file_text(path), path).unwrap().remove(0);
        assert_eq!(Bot { places: bot.places.clone(), ..again }, bot);
    }

    #[test]
    fn a_suffix_never_takes_another_bots_name() {
        let mut bots = ["a", "A", "a-2", "a"].map(|name| Bot { name: name.into(), ..Bot::default() });
        tell_apart(&mut bots);
        assert_eq!(bots.map(|bot| bot.name), ["a", "A-3", "a-2", "a-4"]);
    }
}
