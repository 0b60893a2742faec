//! A bot: who plays, with which options and limit.

use std::any::Any;
use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use std::process::Command;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Assist, Limit, MAX_BOTS};
use crate::engine::{OptionError, Options};
use crate::game::Rules;
use crate::suggest::excerpt;
use crate::system;

const LONGEST_NAME: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Bot {
    pub(crate) name: String,
    /// Empty for the built-in engine.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) command: Vec<String>,
    /// Whether it is a function of the Python program that plays the run.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) function: bool,
    /// That function, which no file can hold.
    #[serde(skip)]
    pub(crate) code: Option<Function>,
    /// Where the command runs.
    pub(crate) folder: Option<PathBuf>,
    #[serde(skip_serializing_if = "Assist::is_off")]
    pub(crate) assist: Assist,
    /// Further paths that it may read. An entrant has none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) read: Vec<PathBuf>,
    /// Paths from its folder that do not decide how it plays, such as its own logs.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) ignore: Vec<PathBuf>,
    /// The folder of bots in which it was found, which makes it an entrant.
    pub(crate) class: Option<PathBuf>,
    /// An entrant's own files and folders, with the helpers and data that it shares with others.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) own: Vec<PathBuf>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) options: BTreeMap<String, String>,
    /// Unless empty, it replaces the run's.
    #[serde(skip_serializing_if = "Limit::is_empty")]
    pub(crate) limit: Limit,
    /// The file and line of each option, for messages.
    #[serde(skip)]
    pub(crate) places: BTreeMap<String, String>,
}

#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "python"), allow(dead_code))]
pub(crate) struct Function {
    /// Of its code.
    pub(crate) hash: String,
    /// The `Maker` of its players, for the run's game.
    pub(crate) maker: Arc<dyn Any + Send + Sync>,
}

impl PartialEq for Function {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.maker, &other.maker)
    }
}

impl Bot {
    pub(crate) fn is_built_in(&self) -> bool {
        !self.is_program() && !self.function
    }

    pub(crate) fn is_program(&self) -> bool {
        !self.command.is_empty()
    }

    /// Takes out where its files lie, which may differ between machines.
    pub(crate) fn forget_places(&mut self) {
        (self.folder, self.class, self.read, self.own) = Default::default();
    }

    /// The bot's own limit, or else the run's.
    pub(crate) fn limit_or(&self, general: Limit) -> Limit {
        if self.limit.is_empty() { general } else { self.limit }
    }

    pub(crate) fn option(&self, name: &str) -> Option<&str> {
        self.options.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    /// How many threads its `Threads` option asks for.
    pub(crate) fn threads(&self) -> usize {
        self.option("Threads").and_then(|threads| threads.parse().ok()).unwrap_or(1).max(1)
    }

    /// Sets `nodes`, `depth`, `movetime` or `clock`, or else a protocol option.
    pub(crate) fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        if Limit::NAMES.iter().any(|limit| limit.eq_ignore_ascii_case(name)) {
            self.limit.set(name, value)
        } else {
            self.set_option(name, value)
        }
    }

    pub(crate) fn set_option(&mut self, name: &str, value: &str) -> Result<(), String> {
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
    pub(crate) fn engine_options(&self, rules: &Rules) -> Result<Options, OptionError> {
        let mut options = Options { rules: *rules, ..Options::default() };
        for (name, value) in &self.options {
            options.set(name, value)?;
        }
        Ok(options)
    }

    /// The words of its command that name its program and its scripts.
    pub(crate) fn code_words(&self) -> impl Iterator<Item = &String> {
        let scripts = self.command.iter().skip(1).filter(|word| system::is_script(word.as_ref()));
        self.command.iter().take(1).chain(scripts)
    }

    /// The file in the bot's folder that a word of its command names.
    pub(crate) fn file(&self, word: &str) -> Option<PathBuf> {
        system::file_in(self.folder.as_deref()?, word)
    }

    /// The command that starts an outside engine.
    pub(crate) fn launcher(&self) -> Command {
        system::launcher(&self.command, self.folder.as_deref())
    }

    pub(crate) fn validate_all(bots: &[Self]) -> Result<(), String> {
        if bots.len() > MAX_BOTS {
            return Err(format!("a run takes at most {MAX_BOTS} bots"));
        }
        let mut names = HashSet::new();
        match bots.iter().find(|bot| !names.insert(&bot.name)) {
            Some(bot) => Err(format!("two bots are named '{}'", excerpt(&bot.name))),
            None => bots.iter().try_for_each(Self::validate),
        }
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
}

pub(crate) fn check_name(name: &str) -> Result<(), String> {
    let cause = match name {
        _ if name.trim().is_empty() => "is empty".into(),
        _ if name.contains(char::is_control) => "holds a control character".into(),
        _ if name.chars().count() > LONGEST_NAME => format!("is longer than {LONGEST_NAME} characters"),
        _ => return Ok(()),
    };
    Err(format!("the name '{}' {cause}", excerpt(name)))
}
