//! Reads a bot file. Keys come in any letter case, and every error names its line.

use std::collections::HashSet;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::{env, slice};

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Bot, MAX_BOTS, check_name, folder_of, is_path_option};
use crate::arena::{Assist, Error, Result};
use crate::suggest::{excerpt, nearest};
use crate::{system, text_file};

const KEYS: [&str; 9] =
    ["name", "command", "build", "folder", "read", "ignore", "assist", "options", "limit"];

const LARGEST_FILE: u64 = 1 << 16;

type Value<'a> = Spanned<DeValue<'a>>;

struct Source<'a> {
    text: &'a str,
    path: &'a Path,
}

pub(super) struct BotFile {
    /// One for each choice of values from its lists.
    pub(super) bots: Vec<Bot>,
    /// Empty if there is nothing to build.
    pub(super) build: Vec<String>,
}

pub(super) fn read(path: &Path, default_name: &str) -> Result<BotFile> {
    parse(&text_file::read(path, LARGEST_FILE).map_err(Error::bad_input)?, path, default_name)
}

pub(super) fn parse(text: &str, path: &Path, default_name: &str) -> Result<BotFile> {
    // Text that was pasted from a web page has no-break spaces, which TOML allows only in strings.
    let text = &if DeTable::parse(text).is_ok() { text.into() } else { text.replace('\u{a0}', " ") };
    let source = Source { text, path };
    let table = DeTable::parse(text).map_err(|error| source.syntax_error(&error))?;
    let mut bot = Bot { name: default_name.trim().into(), ..Bot::default() };
    let (mut folder, mut build) = (folder_of(path), Vec::new());
    let (mut settings, mut read, mut assist) = (Vec::new(), Vec::new(), Assist::Auto);
    for (key, value) in source.entries(table.get_ref())? {
        match key.to_ascii_lowercase().as_str() {
            "name" => bot.name = source.name(value)?,
            "command" => bot.command = source.command(value)?,
            "build" => build = source.command(value)?,
            "folder" => folder = folder.join(source.scalar(value)?),
            "assist" => assist = source.truth(value)?.into(),
            "read" => read = source.paths(value)?,
            "ignore" => {
                bot.ignore = source.paths(value)?;
                if bot.ignore.iter().any(|path| path.to_string_lossy().contains('*')) {
                    return Err(source.error(value.span(), "ignore takes files and folders, with no *"));
                }
            }
            title @ ("options" | "limit") => {
                let not_table =
                    || source.error(value.span(), format!("write [{title}] on a line of its own"));
                let entries = source.entries(value.get_ref().as_table().ok_or_else(not_table)?)?;
                settings.extend(entries.into_iter().map(|(name, value)| (title == "limit", name, value)));
            }
            _ => return Err(source.error(value.span(), unknown_key(key))),
        }
    }
    if bot.is_built_in() && !build.is_empty() {
        return Err(source.error(0..0, "build needs a command too, which starts what it has built"));
    } else if !bot.is_built_in() {
        bot.read = read.iter().map(|path| folder.join(path)).collect();
        (bot.folder, bot.assist) = (Some(folder.clone()), assist);
    }
    let mut bots = vec![bot];
    for (is_limit, name, value) in settings {
        bots = source.vary(&bots, name, value, |bot, text| match is_limit {
            true => bot.limit.set(name, text),
            false if bot.is_built_in() && names_a_file(name, text) => {
                bot.set_option(name, &folder.join(text).to_string_lossy())
            }
            false => bot.set_option(name, text).map_err(|cause| with_placing_hint(name, cause)),
        })?;
    }
    bots.iter().try_for_each(|bot| check_name(&bot.name)).map_err(|cause| source.error(0..0, cause))?;
    Ok(BotFile { bots, build })
}

fn names_a_file(option: &str, value: &str) -> bool {
    is_path_option(option) && !["", "<empty>"].contains(&value)
}

fn is_limit(name: &str) -> bool {
    crate::arena::Limit::NAMES.contains(&name.to_ascii_lowercase().as_str())
}

fn unknown_key(key: &str) -> String {
    if is_limit(key) {
        return format!("'{key}' belongs under [limit]");
    }
    let nearest = nearest(key, KEYS).unwrap_or_default();
    format!(
        "unknown key '{}'; the nearest is '{nearest}' (an engine's options go under [options])",
        excerpt(key)
    )
}

fn with_placing_hint(name: &str, cause: String) -> String {
    match name {
        _ if is_limit(name) => unknown_key(name),
        _ if KEYS.contains(&name.to_ascii_lowercase().as_str()) => {
            format!("'{name}' belongs above [options]")
        }
        _ => cause,
    }
}

impl Source<'_> {
    fn place(&self, span: Range<usize>) -> String {
        let line = 1 + self.text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
        format!("{}, line {line}", self.path.display())
    }

    fn error(&self, span: Range<usize>, cause: impl AsRef<str>) -> Error {
        Error::BadInput(format!("{}: {}", self.place(span), cause.as_ref()))
    }

    fn syntax_error(&self, error: &toml::de::Error) -> Error {
        let span = error.span().unwrap_or_default();
        let (before, after) = self.text.split_at_checked(span.start).unwrap_or_default();
        let line = [before.rsplit('\n').next(), after.lines().next()].map(Option::unwrap_or_default).concat();
        let hint = match line.contains(['“', '”', '‘', '’']) {
            true => "; TOML needs straight quotes",
            false if line.contains('\\') => "; put a path with backslashes in 'single quotes'",
            false => "",
        };
        self.error(span, format!("{} in '{}'{hint}", error.message().trim(), excerpt(line.trim())))
    }

    /// A table's entries in the file's order.
    fn entries<'t, 'v>(&self, table: &'t DeTable<'v>) -> Result<Vec<(&'t str, &'t Value<'v>)>> {
        let mut entries: Vec<_> = table.iter().map(|(key, value)| (key.get_ref().trim(), value)).collect();
        entries.sort_by_key(|(_, value)| value.span().start);
        let mut seen = HashSet::new();
        match entries.iter().find(|(key, _)| !seen.insert(key.to_ascii_lowercase())) {
            Some((key, value)) => Err(self.error(value.span(), format!("'{}' is set twice", excerpt(key)))),
            None => Ok(entries),
        }
    }

    fn scalar(&self, value: &Value<'_>) -> Result<String> {
        match value.get_ref() {
            DeValue::String(text) => Ok(text.trim().into()),
            DeValue::Integer(number) => i128::from_str_radix(number.as_str(), number.radix())
                .map(|number| number.to_string())
                .map_err(|_| self.error(value.span(), "the number is too large")),
            DeValue::Float(number) => Ok(number.as_str().into()),
            DeValue::Boolean(truth) => Ok(truth.to_string()),
            other => Err(self.error(
                value.span(),
                format!("expected text in quotes, a number, true or false; found: {}", other.type_str()),
            )),
        }
    }

    fn name(&self, value: &Value<'_>) -> Result<String> {
        let name = self.scalar(value)?;
        check_name(&name).map_err(|cause| self.error(value.span(), cause))?;
        Ok(name)
    }

    fn truth(&self, value: &Value<'_>) -> Result<bool> {
        let text = self.scalar(value)?.to_ascii_lowercase();
        text.parse().map_err(|_| self.error(value.span(), "assist takes true or false"))
    }

    /// A list of paths, or one. `~/` is the user's home.
    fn paths(&self, value: &Value<'_>) -> Result<Vec<PathBuf>> {
        let path = |value| {
            let path = PathBuf::from(self.scalar(value)?);
            Ok(path.strip_prefix("~").ok().and_then(|rest| Some(env::home_dir()?.join(rest))).unwrap_or(path))
        };
        value.get_ref().as_array().map_or(slice::from_ref(value), |list| &list[..]).iter().map(path).collect()
    }

    /// A list of words, or one string that is a file or is split as a shell would.
    fn command(&self, value: &Value<'_>) -> Result<Vec<String>> {
        let word =
            |word: &Value<'_>| word.get_ref().as_str().map_or_else(|| self.scalar(word), |w| Ok(w.into()));
        let words = match value.get_ref() {
            DeValue::Array(words) => words.iter().map(word).collect::<Result<_>>()?,
            _ => match self.scalar(value)? {
                line if folder_of(self.path).join(&line).is_file() => vec![line],
                line => system::split_command(&line).unwrap_or_default(),
            },
        };
        match words.first() {
            Some(program) if !program.is_empty() => Ok(words),
            _ => Err(self.error(value.span(), "a command needs a program, as in [\"python3\", \"bot.py\"]")),
        }
    }

    /// Each bot with each value of a setting. A list's values go into the names.
    fn vary(
        &self,
        bots: &[Bot],
        name: &str,
        value: &Value<'_>,
        set: impl Fn(&mut Bot, &str) -> Result<(), String>,
    ) -> Result<Vec<Bot>> {
        let list = value.get_ref().as_array();
        let values = list.map_or(slice::from_ref(value), |list| &list[..]);
        if values.is_empty() {
            return Err(self.error(value.span(), format!("the list for '{}' is empty", excerpt(name))));
        }
        if bots.len() * values.len() > MAX_BOTS {
            return Err(self.error(value.span(), format!("the lists make more than {MAX_BOTS} bots")));
        }
        let mut varied = Vec::new();
        for (bot, value) in bots.iter().flat_map(|bot| values.iter().map(move |value| (bot, value))) {
            let (mut bot, text) = (bot.clone(), self.scalar(value)?);
            set(&mut bot, &text).map_err(|cause| self.error(value.span(), cause))?;
            bot.places.insert(name.into(), self.place(value.span()));
            if list.is_some() {
                bot.name = format!("{} {name}={text}", bot.name);
            }
            varied.push(bot);
        }
        Ok(varied)
    }
}
