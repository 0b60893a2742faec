//! The choice of game and its rule options.

use std::fmt;
use std::str::FromStr;

use super::RuleError;
use crate::games::{GameName, RULES};
use crate::option_kind::OptionKind;
use crate::suggest::{excerpt, nearest};

/// One rule option.
#[derive(Clone, Copy, Debug)]
pub struct RuleOption {
    pub name: &'static str,
    pub(crate) kind: OptionKind,
    default: u16,
    /// The games that read it.
    games: &'static [GameName],
}

const COUNT: usize = {
    let (mut count, mut game) = (1, 0);
    while game < RULES.len() {
        (count, game) = (count + RULES[game].1.len(), game + 1);
    }
    count
};

/// Every rule option of every game, `Game` first.
#[doc(hidden)]
pub const RULE_OPTIONS: &[RuleOption; COUNT] = &{
    let mut all = [RuleOption { games: GameName::ALL, ..RuleOption::combo("Game", GameName::WORDS) }; COUNT];
    let (mut slot, mut game, mut own) = (1, 0, 0);
    while slot < COUNT {
        let (games, options) = RULES[game];
        if own < options.len() {
            all[slot] = RuleOption { games, ..options[own] };
            (slot, own) = (slot + 1, own + 1);
        } else {
            (game, own) = (game + 1, 0);
        }
    }
    all
};

impl RuleOption {
    pub(crate) const fn check(name: &'static str, default: bool) -> Self {
        Self { name, kind: OptionKind::Check, default: default as u16, games: &[] }
    }

    pub(crate) const fn spin(name: &'static str, default: u16, min: u16, max: u16) -> Self {
        Self { name, kind: OptionKind::Spin(min as i128, max as i128), default, games: &[] }
    }

    /// The first of `words` is the default.
    pub(crate) const fn combo(name: &'static str, words: &'static [&'static str]) -> Self {
        Self { name, kind: OptionKind::Combo(words), default: 0, games: &[] }
    }

    pub fn default_text(&self) -> String {
        self.text(self.default)
    }

    pub fn applies_to(&self, game: GameName) -> bool {
        self.games.contains(&game)
    }

    fn text(&self, value: u16) -> String {
        self.kind.text(value.into())
    }

    fn read(&self, text: &str) -> Result<u16, RuleError> {
        let refusal = |expected| RuleError::Value { name: self.name, value: excerpt(text), expected };
        self.kind.read(text).map(|value| value as u16).map_err(refusal)
    }
}

/// A game and its rule options. Options of another game are kept, and have no effect.
///
/// As text it is the game and each option that it uses and that differs from its default, as in
/// `yote MandatoryCapture=true`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules([u16; COUNT]);

impl Default for Rules {
    fn default() -> Self {
        Self(std::array::from_fn(|slot| RULE_OPTIONS[slot].default))
    }
}

impl Rules {
    /// Sets `Game` or a rule option. Names and values are read in any letter case.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), RuleError> {
        let slot = Self::slot(name).ok_or_else(|| RuleError::Unknown {
            name: excerpt(name),
            nearest: nearest(name, RULE_OPTIONS.iter().map(|option| option.name)).unwrap_or_default(),
        })?;
        self.0[slot] = RULE_OPTIONS[slot].read(value)?;
        Ok(())
    }

    /// The value of `Game` or a rule option as text, or `None` when there is no such option.
    pub fn get(&self, name: &str) -> Option<String> {
        Self::slot(name).map(|slot| RULE_OPTIONS[slot].text(self.0[slot]))
    }

    /// The game that is played.
    pub fn game(&self) -> GameName {
        GameName::ALL[usize::from(self.0[0])]
    }

    /// Sets an option from a word such as `Players=3`.
    #[doc(hidden)]
    pub fn assign(&mut self, word: &str) -> Result<(), RuleError> {
        let (name, value) = word.split_once('=').ok_or_else(|| RuleError::Malformed(excerpt(word)))?;
        self.set(name.trim(), value.trim())
    }

    /// The options, `Game` aside, that this game uses and that differ from their defaults.
    #[doc(hidden)]
    pub fn changed(&self) -> impl Iterator<Item = (&'static str, String)> {
        let game = self.game();
        (RULE_OPTIONS.iter().zip(self.0).skip(1))
            .filter(move |(option, value)| option.applies_to(game) && *value != option.default)
            .map(|(option, value)| (option.name, option.text(value)))
    }

    /// The value of a game's own rule option, as a number.
    pub(crate) fn number(&self, name: &str) -> u16 {
        self.0[RULE_OPTIONS.iter().position(|option| option.name == name).expect("the game declares it")]
    }

    pub(crate) fn is_on(&self, name: &str) -> bool {
        self.number(name) != 0
    }

    fn slot(name: &str) -> Option<usize> {
        RULE_OPTIONS.iter().position(|option| option.name.eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.game())?;
        self.changed().try_for_each(|(name, value)| write!(f, " {name}={value}"))
    }
}

impl FromStr for Rules {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let mut words = text.split_whitespace();
        let mut rules = Self::default();
        rules.set("Game", words.next().unwrap_or_default())?;
        words.try_for_each(|word| rules.assign(word))?;
        Ok(rules)
    }
}
