//! Tools built on matches and their results.

pub(crate) mod book;
pub(crate) mod books;
pub(crate) mod calibrate;
mod output;
mod range;
pub(crate) mod rate;
mod result_files;
mod sheet;
pub(crate) mod show;
pub(crate) mod tune;

pub(crate) use output::NewFile;
pub(crate) use range::Range;
