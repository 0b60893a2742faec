//! The engine's options as text: their names, ranges and declarations.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use thiserror::Error;

use self::Field::{Decimal, Number, Path};
use super::memory;
use crate::game::{RULE_OPTIONS, RuleError};
use crate::games;
use crate::option_kind::OptionKind::{self, Check, Combo, Spin};
use crate::search::{EvalName, Options, OutOfMemory, SearchName, Style, Tunable};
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
    Number(OptionKind, fn(&mut Options, i128)),
    Decimal(fn(&mut Options, Option<f32>)),
    Path(fn(&mut Options, Option<PathBuf>)),
}

/// An option's name, how it is stored, and how it is shown.
type Declaration = (&'static str, Field, fn(&Options) -> String);

/// UCI's spelling of a string with nothing in it.
const EMPTY: &str = "<empty>";
const AUTO: &str = "auto";
const MAX_EXPLORATION: f32 = 100.0;

fn show_path(path: &Option<PathBuf>) -> String {
    path.as_ref().map_or(EMPTY.into(), |path| path.display().to_string())
}

const DECLARATIONS: &[Declaration] = &[
    ("Search", Number(Combo(SearchName::WORDS), |o, n| o.search = SearchName::ALL[n as usize]), |o| {
        o.search.to_string()
    }),
    ("Eval", Number(Combo(EvalName::WORDS), |o, n| o.eval = EvalName::ALL[n as usize]), |o| {
        o.eval.to_string()
    }),
    ("EvalFile", Path(|o, path| o.eval_file = path), |o| show_path(&o.eval_file)),
    ("Threads", Number(Spin(1, 256), |o, n| o.threads = n as usize), |o| o.threads.to_string()),
    ("Hash", Number(Spin(1, 1 << 20), |o, n| o.hash = n as usize), |o| o.hash.to_string()),
    ("Seed", Number(Spin(0, u64::MAX as i128), |o, n| o.seed = n as u64), |o| o.seed.to_string()),
    ("Exploration", Decimal(|o, c| o.exploration = c), |o| {
        o.exploration.map_or(AUTO.into(), |c| c.to_string())
    }),
    ("Level", Number(Spin(1, Options::TOP_LEVEL as i128), |o, n| o.level = n as u8), |o| o.level.to_string()),
    ("Elo", Number(Spin(-1, 5000), |o, n| o.elo = n.try_into().ok()), |o| {
        o.elo.map_or(-1, i64::from).to_string()
    }),
    ("Style", Number(Combo(Style::WORDS), |o, n| o.style = Style::ALL[n as usize]), |o| o.style.to_string()),
    ("MultiPV", Number(Spin(1, 500), |o, n| o.multipv = n as usize), |o| o.multipv.to_string()),
    ("MoveOverhead", Number(Spin(0, 5000), |o, n| o.move_overhead = Duration::from_millis(n as u64)), |o| {
        o.move_overhead.as_millis().to_string()
    }),
    ("Ponder", Number(Check, |o, n| o.ponder = n == 1), |o| o.ponder.to_string()),
    ("TablebasePath", Path(|o, path| o.tablebase_path = path), |o| show_path(&o.tablebase_path)),
    ("ShowWDL", Number(Check, |o, n| o.show_wdl = n == 1), |o| o.show_wdl.to_string()),
    ("SolveEndings", Number(Check, |o, n| o.solve_endings = n == 1), |o| o.solve_endings.to_string()),
];

impl Field {
    /// Stores `text`, or says what the option takes.
    fn store(self, options: &mut Options, text: &str) -> Result<(), String> {
        let blank = text.is_empty() || text.eq_ignore_ascii_case(EMPTY);
        match self {
            Number(kind, store) => store(options, kind.read(text)?),
            Decimal(store) if blank || text.eq_ignore_ascii_case(AUTO) => store(options, None),
            Decimal(store) => match text.parse() {
                Ok(number @ 0.0..=MAX_EXPLORATION) => store(options, Some(number)),
                _ => return Err(format!("a decimal from 0 to {MAX_EXPLORATION}, or {AUTO}")),
            },
            Path(store) => store(options, (!blank).then(|| text.into())),
        }
        Ok(())
    }
}

fn declaration(name: &str) -> Option<&'static Declaration> {
    let name = if name.eq_ignore_ascii_case("UCI_ShowWDL") { "ShowWDL" } else { name };
    DECLARATIONS.iter().find(|(known, ..)| known.eq_ignore_ascii_case(name))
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
            .or_else(|| declaration(name).map(|(.., show)| show(self)))
            .or_else(|| Self::tunable(name).map(tuned))
    }

    fn set_text(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        let refuse = |name, expected| OptionError::Value { name, value: excerpt(value), expected };
        if Self::is_rule(name) {
            Ok(self.rules.set(name, value)?)
        } else if let Some(&(name, field, _)) = declaration(name) {
            let mut changed = self.clone();
            field.store(&mut changed, value).map_err(|expected| refuse(name, expected))?;
            if changed.hash > self.hash {
                memory::check_available(changed.hash)?;
            }
            *self = changed;
            Ok(())
        } else if let Some(tunable) = Self::tunable(name) {
            let number = Spin(tunable.min.into(), tunable.max.into()).read(value);
            self.params
                .insert(tunable.name, number.map_err(|expected| refuse(tunable.name, expected))? as i32);
            Ok(())
        } else {
            let nearest = nearest(name, Self::names()).unwrap_or_default();
            Err(OptionError::Unknown { name: excerpt(name), nearest })
        }
    }

    /// Whether `name` is `Game` or a rule option.
    #[doc(hidden)]
    pub fn is_rule(name: &str) -> bool {
        RULE_OPTIONS.iter().any(|option| option.name.eq_ignore_ascii_case(name))
    }

    /// Whether a search built from `self` also serves `other`, once it is reseeded and adjusted.
    #[doc(hidden)]
    pub fn builds_the_same_search(&self, other: &Self) -> bool {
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
            .chain(DECLARATIONS.iter().map(|&(name, ..)| name))
            .chain(Self::unlisted().map(|tunable| tunable.name))
    }

    /// The `option` lines of the handshake.
    #[doc(hidden)]
    pub fn declarations() -> impl Iterator<Item = String> {
        let rules =
            RULE_OPTIONS.iter().map(|option| (option.name, option.kind.declaration(&option.default_text())));
        let own = DECLARATIONS.iter().map(|&(name, field, show)| match (field, show(&Self::default())) {
            (Number(kind, _), default) => (name, kind.declaration(&default)),
            (Decimal(_) | Path(_), default) => (name, format!("type string default {default}")),
        });
        rules.chain(own).map(|(name, declaration)| format!("option name {name} {declaration}"))
    }
}
