//! Why a match, a run or a study did not finish.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use thiserror::Error;

use crate::system::interrupt;

#[derive(Debug, Error)]
pub(crate) enum Error {
    /// The user's arguments or files are at fault.
    #[error("{0}")]
    BadInput(String),
    #[error("interrupted")]
    Interrupted,
    #[error("cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
    #[error("{0}")]
    Failed(String),
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// Marks an error as the user's.
    pub(crate) fn bad_input(cause: impl Display) -> Self {
        Self::BadInput(cause.to_string())
    }

    /// Fails once the user has asked the program to end.
    pub(crate) fn if_interrupted() -> Result<()> {
        if interrupt::requested() { Err(Self::Interrupted) } else { Ok(()) }
    }

    pub(crate) fn writing(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Write { path: path.into(), cause }
    }
}

/// Returns `Error::BadInput` with a formatted message.
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::arena::Error::BadInput(format!($($message)*)))
    };
}
pub(crate) use refuse;
