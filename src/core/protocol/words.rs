//! Reading a command word by word.

use thiserror::Error;

use super::MAX_LINE;
use crate::suggest::{excerpt, nearest};

/// Why a line is no command. The word at fault is quoted.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum SyntaxError {
    #[error("unknown {kind} '{word}'; the nearest is '{nearest}'")]
    Unknown { kind: &'static str, word: String, nearest: &'static str },
    #[error("'{after}' must be followed by {expected}")]
    Missing { after: String, expected: &'static str },
    #[error("'{after}' must be followed by {expected}, not '{word}'")]
    Unexpected { after: String, expected: &'static str, word: String },
    #[error("unexpected '{word}' after '{after}'")]
    Extra { after: String, word: String },
    #[error("the line that begins '{0}' is longer than {max} MiB", max = MAX_LINE >> 20)]
    TooLong(String),
}

/// A cursor over the words of a line.
#[derive(Clone, Debug)]
pub(super) struct Words<'a> {
    rest: &'a str,
    last: &'a str,
}

impl<'a> Iterator for Words<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let text = self.rest.trim_start();
        let (word, rest) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
        if word.is_empty() {
            return None;
        }
        (self.last, self.rest) = (word, rest);
        Some(word)
    }
}

impl<'a> Words<'a> {
    pub(super) fn new(line: &'a str) -> Self {
        Self { rest: line, last: "" }
    }

    /// Reads the next word with `read`; `expected` says in words what that accepts.
    pub(super) fn expect<T>(
        &mut self,
        expected: &'static str,
        read: impl FnOnce(&'a str) -> Option<T>,
    ) -> Result<T, SyntaxError> {
        let after = self.last;
        match self.next() {
            None => Err(SyntaxError::Missing { after: excerpt(after), expected }),
            Some(word) => read(word).ok_or_else(|| SyntaxError::Unexpected {
                after: excerpt(after),
                expected,
                word: excerpt(word),
            }),
        }
    }

    /// Takes the next word if it is `keyword`.
    pub(super) fn accept(&mut self, keyword: &str) -> bool {
        let found = self.clone().next().is_some_and(|word| word.eq_ignore_ascii_case(keyword));
        if found {
            self.next();
        }
        found
    }

    /// Takes the text, inner spaces and all, up to the first word that `ends` it.
    pub(super) fn text_until(&mut self, ends: impl Fn(&str) -> bool) -> &'a str {
        let start = self.rest;
        while self.clone().next().is_some_and(|word| !ends(word)) {
            self.next();
        }
        start[..start.len() - self.rest.len()].trim()
    }

    /// Takes all the remaining text.
    pub(super) fn remainder(&mut self) -> &'a str {
        std::mem::take(&mut self.rest).trim()
    }

    pub(super) fn expect_end(&mut self) -> Result<(), SyntaxError> {
        let after = self.last;
        self.next()
            .map_or(Ok(()), |word| Err(SyntaxError::Extra { after: excerpt(after), word: excerpt(word) }))
    }
}

/// The words that may stand in one place, each with its meaning.
pub(super) struct Vocabulary<T: 'static> {
    /// What such a word is called in an error.
    pub(super) kind: &'static str,
    pub(super) entries: &'static [(&'static str, T)],
}

impl<T> Vocabulary<T> {
    pub(super) fn get(&self, word: &str) -> Option<&'static T> {
        self.entries.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|(_, meaning)| meaning)
    }

    pub(super) fn look_up(&self, word: &str) -> Result<&'static T, SyntaxError> {
        self.get(word).ok_or_else(|| SyntaxError::Unknown {
            kind: self.kind,
            word: excerpt(word),
            nearest: nearest(word, self.entries.iter().map(|&(name, _)| name)).unwrap_or_default(),
        })
    }
}
