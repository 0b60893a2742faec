//! The values of the options, from which a search is built. `engine` reads and writes them as text.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use crate::game::Rules;

/// A number that `setoption` and `yote-runner tune` can change, though `ugi` does not list it.
#[derive(Clone, Copy, Debug)]
pub struct Tunable {
    pub name: &'static str,
    pub default: i32,
    pub min: i32,
    pub max: i32,
}

/// Declares an enum whose variants are the choices of a `combo` option.
macro_rules! choices {
    ($(#[$doc:meta])* $vis:vis $name:ident { $($variant:ident = $word:literal),* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        $vis enum $name { $(#[doc = concat!("`", $word, "`")] $variant),* }

        impl $name {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant),*];
            pub(crate) const WORDS: &[&str] = &[$($word),*];
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(Self::WORDS[*self as usize])
            }
        }
    };
}

choices! {
    /// A value of the option `Search`.
    pub SearchName { Auto = "auto", AlphaBeta = "alphabeta", Expectimax = "expectimax", Mcts = "mcts", Random = "random" }
}

choices! {
    /// A value of the option `Eval`.
    pub EvalName { Net = "net", Classical = "classical", Rollout = "rollout" }
}

choices! {
    /// A value of the option `Style`.
    pub Style { Balanced = "balanced", Aggressive = "aggressive", Defensive = "defensive", Tricky = "tricky" }
}

/// Everything that `setoption` can set, by the names that `protocol.md` gives.
#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    #[doc(hidden)]
    pub rules: Rules,
    pub search: SearchName,
    #[doc(hidden)]
    pub eval: EvalName,
    pub eval_file: Option<PathBuf>,
    #[doc(hidden)]
    pub threads: usize,
    /// In MiB.
    #[doc(hidden)]
    pub hash: usize,
    pub seed: u64,
    /// `None` leaves the choice to the search.
    #[doc(hidden)]
    pub exploration: Option<f32>,
    pub level: u8,
    /// `None` when `Elo` is -1.
    #[doc(hidden)]
    pub elo: Option<u32>,
    pub style: Style,
    pub multipv: usize,
    #[doc(hidden)]
    pub move_overhead: Duration,
    pub ponder: bool,
    #[doc(hidden)]
    pub show_wdl: bool,
    pub tablebase_path: Option<PathBuf>,
    pub solve_endings: bool,
    /// The search parameters that were set, under their declared names.
    #[doc(hidden)]
    pub params: BTreeMap<&'static str, i32>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            rules: Rules::default(),
            search: SearchName::Auto,
            eval: EvalName::Net,
            eval_file: None,
            threads: 1,
            hash: 16,
            seed: 0,
            exploration: None,
            level: Self::TOP_LEVEL,
            elo: None,
            style: Style::Balanced,
            multipv: 1,
            move_overhead: Duration::from_millis(10),
            ponder: false,
            show_wdl: false,
            tablebase_path: None,
            solve_endings: false,
            params: BTreeMap::new(),
        }
    }
}

impl From<Rules> for Options {
    /// The default options, under these rules.
    fn from(rules: Rules) -> Self {
        Self { rules, ..Self::default() }
    }
}

impl Options {
    /// The `Level` that restricts nothing.
    pub(crate) const TOP_LEVEL: u8 = 10;

    /// The game and its rule options.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }
}
