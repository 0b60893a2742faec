//! Whether an outside bot is told the position and every legal move, so that it needs no rules.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Declared;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Assist {
    /// The default only of stored runs, which leave it out.
    #[default]
    Off,
    On,
    /// The user has not said. The engine gets the position and the moves, and the history as well.
    Auto,
}

impl Assist {
    pub(crate) fn is_off(&self) -> bool {
        *self == Self::Off
    }

    /// What holds for an engine that has declared these options.
    pub(super) fn given(self, declared: &Declared) -> Self {
        let knows_rules = declared.has("KnowsRules") || self == Self::Auto && declared.has("Game");
        if knows_rules { Self::Off } else { self }
    }
}

impl From<bool> for Assist {
    fn from(is_on: bool) -> Self {
        if is_on { Self::On } else { Self::Off }
    }
}

impl Serialize for Assist {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if *self == Self::Auto { to.serialize_str("auto") } else { to.serialize_bool(*self == Self::On) }
    }
}

impl<'a> Deserialize<'a> for Assist {
    fn deserialize<D: Deserializer<'a>>(from: D) -> Result<Self, D::Error> {
        match toml::Value::deserialize(from)? {
            toml::Value::Boolean(is_on) => Ok(is_on.into()),
            value if value.as_str() == Some("auto") => Ok(Self::Auto),
            _ => Err(de::Error::custom("assist takes true, false or \"auto\"")),
        }
    }
}
