//! The list of games: the one place where a name becomes a type. It is the only module that others
//! above it may use.
//!
//! A game's module gives its `Position`, which is [`Searchable`](crate::search::Searchable), and its
//! `RULE_OPTIONS`.

use std::any::TypeId;
use std::fmt;

use crate::game::{Game, RuleOption, Rules};
use crate::search::{Searchable, Tunable};

/// Hands the list to the macro `$then`: each game's module, and its values of the option `Game`.
#[macro_export]
#[doc(hidden)]
macro_rules! list_games {
    ($then:ident $($arguments:tt)*) => {
        $crate::games::$then! { ($($arguments)*)
            yote: Yote "yote", YotePhased "yote-phased";
            yut: Yut "yut";
        }
    };
}

/// Evaluates `$body` with `$game` naming the position type that `$rules` asks for.
#[macro_export]
#[doc(hidden)]
macro_rules! with_game {
    ($rules:expr, $game:ident => $body:expr) => {
        $crate::list_games!(match_game $rules, $game, $body)
    };
}

#[macro_export]
#[doc(hidden)]
macro_rules! match_game {
    (($rules:expr, $game:ident, $body:expr) $($module:ident: $($name:ident $word:literal),+;)*) => {
        match $rules.game() {
            $($($crate::game::GameName::$name)|+ => {
                type $game = $crate::$module::Position;
                $body
            })*
            #[allow(unreachable_patterns, reason = "other crates see the enum as open")]
            _ => unreachable!("every name comes from the list"),
        }
    };
}
pub use {match_game, with_game};

macro_rules! declare {
    (() $($module:ident: $($name:ident $word:literal),+;)*) => {
        /// A value of the option `Game`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum GameName { $($(#[doc = concat!("`", $word, "`")] $name,)+)* }

        impl GameName {
            pub(crate) const ALL: &[Self] = &[$($(Self::$name,)+)*];
            pub(crate) const WORDS: &[&str] = &[$($($word,)+)*];
        }

        /// Each game's names, and its rule options.
        pub(crate) const RULES: &[(&[GameName], &[RuleOption])] =
            &[$((&[$(GameName::$name),+], crate::$module::RULE_OPTIONS)),*];

        /// The numbers of every game's searches.
        pub fn tunables() -> impl Iterator<Item = &'static Tunable> + Clone {
            [$(crate::$module::Position::TUNABLES),*].into_iter().flatten()
        }

        /// The text of the built-in book of this name, in the form of an openings file.
        pub fn book(name: &str) -> Option<&'static str> {
            let mut books = [$(crate::$module::Position::BOOKS),*].into_iter().flatten();
            books.find(|(known, _)| name.eq_ignore_ascii_case(known)).map(|&(_, text)| text)
        }
    };
}
use declare;

list_games!(declare);

/// Whether `G` is the position type that `rules` ask for.
pub fn is_played_with<G: Game>(rules: &Rules) -> bool {
    with_game!(rules, Named => TypeId::of::<Named>()) == TypeId::of::<G>()
}

impl fmt::Display for GameName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::WORDS[*self as usize])
    }
}
