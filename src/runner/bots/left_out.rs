//! An entry that does not play, and why.

use std::fmt::Display;

use crate::arena::Error;

/// Why an entry does not play, in words that are safe to publish.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Problem {
    NoBot,
    Unreadable,
    BadFile,
    Build,
    Start,
    NameTaken,
}

impl Problem {
    const ALL: [Self; 6] =
        [Self::NoBot, Self::Unreadable, Self::BadFile, Self::Build, Self::Start, Self::NameTaken];

    pub(crate) fn words(self) -> &'static str {
        match self {
            Self::NoBot => "no bot was found in it",
            Self::Unreadable => "it cannot be copied",
            Self::BadFile => "its bot file or its name is not valid",
            Self::Build => "its build failed",
            Self::Start => "it does not start",
            Self::NameTaken => "another entry has its name",
        }
    }

    /// The problem with which a stored cause begins.
    pub(crate) fn of(cause: &str) -> Self {
        Self::ALL.into_iter().find(|problem| cause.starts_with(problem.words())).unwrap_or(Self::Start)
    }

    pub(crate) fn because(self, detail: impl Display) -> Failure {
        Failure::Entry(Cause { problem: self, detail: detail.to_string() })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {detail}", problem.words())]
pub(crate) struct Cause {
    pub(crate) problem: Problem,
    /// For the organiser alone: it may hold paths, lines of source and a build's output.
    pub(crate) detail: String,
}

#[derive(Debug)]
pub(crate) enum Failure {
    Entry(Cause),
    /// Its files changed while they were being read.
    Changing,
    /// No fault of the entry: a full disk, or Ctrl-C.
    Runner(Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Runner(error)
    }
}
