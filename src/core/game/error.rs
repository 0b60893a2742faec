//! Why text was refused. Each error quotes the offending text.

use thiserror::Error;

use crate::suggest::excerpt;

/// Position text that is malformed or impossible under the rules.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("bad position '{text}': {cause}")]
pub struct PositionError {
    text: String,
    cause: String,
}

impl PositionError {
    pub(crate) fn new(text: &str, cause: impl Into<String>) -> Self {
        Self { text: excerpt(text), cause: cause.into() }
    }
}

/// Move text that is malformed or illegal in its position.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("illegal move '{text}': {cause}")]
pub struct MoveError {
    text: String,
    cause: String,
}

impl MoveError {
    pub(crate) fn new(text: &str, cause: impl Into<String>) -> Self {
        Self { text: excerpt(text), cause: cause.into() }
    }
}

/// A rule option that does not exist, or a value that it does not take.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum RuleError {
    /// No rule has this name.
    #[error("unknown rule '{name}'; the nearest is '{nearest}'")]
    #[non_exhaustive]
    Unknown {
        /// The name as given.
        name: String,
        /// The valid name most like it.
        nearest: &'static str,
    },
    /// The rule does not take this value.
    #[error("{name} cannot be '{value}': it takes {expected}")]
    #[non_exhaustive]
    Value {
        /// The rule.
        name: &'static str,
        /// The value as given.
        value: String,
        /// The values that it takes, in words.
        expected: String,
    },
    /// A word that is not of the form `Name=Value`.
    #[error("'{0}' is not a rule: write Name=Value")]
    Malformed(String),
}
