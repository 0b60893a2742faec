//! The engine's options as text: their names, ranges and declarations.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use thiserror::Error;

use super::memory;
use crate::game::{RULE_OPTIONS, RuleError, RuleKind};
use crate::games;
use crate::search::{EvalName, Options, OutOfMemory, SearchName, Tunable};
use crate::suggest::{excerpt, nearest};

/// Why an option was not set.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum OptionError {
    /// No option has this name.
    #[error("unknown option '{name}'; the nearest is '{nearest}'")]
    Unknown { name: String, nearest: &'static str },
    /// The option does not take this value.
    #[error("{name} cannot be '{value}': it takes {expected}")]
    Value { name: &'static str, value: String, expected: String },
    /// The machine cannot give this `Hash`.
    #[error(transparent)]
    Memory(#[from] OutOfMemory),
    /// A rule option does not take this value.
    #[error(transparent)]
    Rule(#[from] RuleError),
}

/// How an option's text is read and stored.
#[derive(Clone, Copy)]
enum Field {
    Check(fn(&mut Options, bool)),
    Spin(i128, i128, fn(&mut Options, i128)),
    Combo(&'static [&'static str], fn(&mut Options, usize)),
    Decimal(fn(&mut Options, Option<f32>)),
    Path(fn(&mut Options, Option<PathBuf>)),
}

struct Declaration {
    name: &'static str,
    field: Field,
    show: fn(&Options) -> String,
}

/// UCI's spelling of a string with nothing in it.
const EMPTY: &str = "<empty>";
const AUTO: &str = "auto";
const MAX_EXPLORATION: f32 = 100.0;

fn show_path(path: &Option<PathBuf>) -> String {
    path.as_ref().map_or(EMPTY.into(), |path| path.display().to_string())
}

const DECLARATIONS: &[Declaration] = &[
    Declaration {
        name: "Search",
        field: Field::Combo(SearchName::WORDS, |o, choice| o.search = SearchName::ALL[choice]),
        show: |o| o.search.to_string(),
    },
    Declaration {
        name: "Eval",
        field: Field::Combo(EvalName::WORDS, |o, choice| o.eval = EvalName::ALL[choice]),
        show: |o| o.eval.to_string(),
    },
    Declaration {
        name: "EvalFile",
        field: Field::Path(|o, path| o.eval_file = path),
        show: |o| show_path(&o.eval_file),
    },
    Declaration {
        name: "Threads",
        field: Field::Spin(1, 256, |o, n| o.threads = n as usize),
        show: |o| o.threads.to_string(),
    },
    Declaration {
        name: "Hash",
        field: Field::Spin(1, 1 << 20, |o, n| o.hash = n as usize),
        show: |o| o.hash.to_string(),
    },
    Declaration {
        name: "Seed",
        field: Field::Spin(0, u64::MAX as i128, |o, n| o.seed = n as u64),
        show: |o| o.seed.to_string(),
    },
    Declaration {
        name: "Exploration",
        field: Field::Decimal(|o, constant| o.exploration = constant),
        show: |o| o.exploration.map_or(AUTO.into(), |constant| constant.to_string()),
    },
    Declaration {
        name: "Level",
        field: Field::Spin(1, Options::TOP_LEVEL as i128, |o, n| o.level = n as u8),
        show: |o| o.level.to_string(),
    },
    Declaration {
        name: "Elo",
        field: Field::Spin(-1, 5000, |o, n| o.elo = n.try_into().ok()),
        show: |o| o.elo.map_or(-1, i64::from).to_string(),
    },
    Declaration {
        name: "MultiPV",
        field: Field::Spin(1, 500, |o, n| o.multipv = n as usize),
        show: |o| o.multipv.to_string(),
    },
    Declaration {
        name: "MoveOverhead",
        field: Field::Spin(0, 5000, |o, n| o.move_overhead = Duration::from_millis(n as u64)),
        show: |o| o.move_overhead.as_millis().to_string(),
    },
    Declaration {
        name: "Ponder",
        field: Field::Check(|o, on| o.ponder = on),
        show: |o| o.ponder.to_string(),
    },
    Declaration {
        name: "TablebasePath",
        field: Field::Path(|o, path| o.tablebase_path = path),
        show: |o| show_path(&o.tablebase_path),
    },
    Declaration {
        name: "ShowWDL",
        field: Field::Check(|o, on| o.show_wdl = on),
        show: |o| o.show_wdl.to_string(),
    },
    Declaration {
        name: "SolveEndings",
        field: Field::Check(|o, on| o.solve_endings = on),
        show: |o| o.solve_endings.to_string(),
    },
];

fn whole_number(text: &str, min: i128, max: i128) -> Result<i128, String> {
    let number = text.parse().ok().filter(|number| (min..=max).contains(number));
    number.ok_or_else(|| format!("a whole number from {min} to {max}"))
}

impl Field {
    /// Stores `text`, or says what the option takes.
    fn store(self, options: &mut Options, text: &str) -> Result<(), String> {
        let choose = |words: &[&str]| {
            let choice = words.iter().position(|word| word.eq_ignore_ascii_case(text));
            choice.ok_or_else(|| format!("one of {}", words.join(", ")))
        };
        let blank = text.is_empty() || text.eq_ignore_ascii_case(EMPTY);
        match self {
            Self::Check(store) => store(options, choose(&["false", "true"])? == 1),
            Self::Spin(min, max, store) => store(options, whole_number(text, min, max)?),
            Self::Combo(words, store) => store(options, choose(words)?),
            Self::Decimal(store) if blank || text.eq_ignore_ascii_case(AUTO) => store(options, None),
            Self::Decimal(store) => match text.parse() {
                Ok(number @ 0.0..=MAX_EXPLORATION) => store(options, Some(number)),
                _ => return Err(format!("a decimal from 0 to {MAX_EXPLORATION}, or {AUTO}")),
            },
            Self::Path(store) => store(options, (!blank).then(|| text.into())),
        }
        Ok(())
    }
}

fn declaration(name: &str) -> Option<&'static Declaration> {
    let name = if name.eq_ignore_ascii_case("UCI_ShowWDL") { "ShowWDL" } else { name };
    DECLARATIONS.iter().find(|declaration| declaration.name.eq_ignore_ascii_case(name))
}

impl Options {
    /// Sets any option, rule options included, by its name in any letter case. On an error nothing
    /// changes.
    pub fn set(&mut self, name: &str, value: impl fmt::Display) -> Result<(), OptionError> {
        self.set_text(name, &value.to_string())
    }

    /// The value of any option as text, or `None` when there is no such option.
    pub fn get(&self, name: &str) -> Option<String> {
        let tuned = |tunable: &Tunable| self.params.get(tunable.name).unwrap_or(&tunable.default).to_string();
        (self.rules.get(name))
            .or_else(|| declaration(name).map(|option| (option.show)(self)))
            .or_else(|| Self::tunable(name).map(tuned))
    }

    fn set_text(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        let refuse = |name, expected| OptionError::Value { name, value: excerpt(value), expected };
        if Self::is_rule(name) {
            Ok(self.rules.set(name, value)?)
        } else if let Some(option) = declaration(name) {
            let mut changed = self.clone();
            option.field.store(&mut changed, value).map_err(|expected| refuse(option.name, expected))?;
            if changed.hash > self.hash {
                memory::check_available(changed.hash)?;
            }
            *self = changed;
            Ok(())
        } else if let Some(tunable) = Self::tunable(name) {
            let number = whole_number(value, tunable.min.into(), tunable.max.into());
            self.params
                .insert(tunable.name, number.map_err(|expected| refuse(tunable.name, expected))? as i32);
            Ok(())
        } else {
            let nearest = nearest(name, Self::names()).unwrap_or_default();
            Err(OptionError::Unknown { name: excerpt(name), nearest })
        }
    }

    /// Whether `name` is `Game` or a rule option.
    pub fn is_rule(name: &str) -> bool {
        RULE_OPTIONS.iter().any(|option| option.name.eq_ignore_ascii_case(name))
    }

    /// Whether a search built from `self` also serves `other`, once it is reseeded and adjusted.
    pub(crate) fn builds_the_same_search(&self, other: &Self) -> bool {
        let Self { seed, multipv, move_overhead, ponder, show_wdl, .. } = *self;
        *self == Self { seed, multipv, move_overhead, ponder, show_wdl, ..other.clone() }
    }

    /// The numbers that `setoption` takes though `ugi` does not list them.
    fn unlisted() -> impl Iterator<Item = &'static Tunable> {
        games::tunables().chain([&crate::search::levels::DIAL])
    }

    fn tunable(name: &str) -> Option<&'static Tunable> {
        Self::unlisted().find(|tunable| tunable.name.eq_ignore_ascii_case(name))
    }

    pub(crate) fn names() -> impl Iterator<Item = &'static str> {
        (RULE_OPTIONS.iter().map(|option| option.name))
            .chain(DECLARATIONS.iter().map(|option| option.name))
            .chain(Self::unlisted().map(|tunable| tunable.name))
    }

    /// The `option` lines of the handshake.
    pub(crate) fn declarations() -> impl Iterator<Item = String> {
        let line =
            |name, kind, default, range| format!("option name {name} type {kind} default {default}{range}");
        let combo = |words: &[&str]| ("combo", words.iter().map(|word| format!(" var {word}")).collect());
        let spin = |min: i128, max: i128| ("spin", format!(" min {min} max {max}"));
        let rules = RULE_OPTIONS.iter().map(move |option| {
            let (kind, range) = match option.kind {
                RuleKind::Check => ("check", String::new()),
                RuleKind::Spin { min, max } => spin(min.into(), max.into()),
                RuleKind::Combo(words) => combo(words),
            };
            line(option.name, kind, option.default_text(), range)
        });
        rules.chain(DECLARATIONS.iter().map(move |option| {
            let (kind, range) = match option.field {
                Field::Check(_) => ("check", String::new()),
                Field::Spin(min, max, _) => spin(min, max),
                Field::Combo(words, _) => combo(words),
                Field::Decimal(_) | Field::Path(_) => ("string", String::new()),
            };
            line(option.name, kind, (option.show)(&Self::default()), range)
        }))
    }
}
